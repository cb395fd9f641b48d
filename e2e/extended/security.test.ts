// A zone's credentials, who is believed about a deletion, and which ports are open.
import {
  CredentialAnnotations,
  CREDENTIALS_CURRENT,
  CREDENTIALS_NAMESPACE,
  findCondition,
  ProtectionGroup,
  ProtectionZone,
  SYSTEM_NAMESPACE,
  WEBHOOK_CALLER_SECRET,
  zoneAccount,
  type ClusterId,
} from '@site-recovery/api';
import {
  claimsOf,
  Client,
  ClusterRole,
  credentialsFromKubeconfig,
  Event,
  Namespace,
  NetworkPolicy,
  Pod,
  requestToken,
  Role,
  Secret,
  type Credentials,
} from '@site-recovery/kube';
import { CLUSTER_NAMES, createZone, createZoneCredentials, request } from '@site-recovery/sandbox';
import { beforeAll, describe, expect, test } from 'vitest';
import { allowsConnection, type Peer } from '../../packages/sandbox/src/network/policies';
import { useEstate, waitFor, Zone } from '../support';
import { tsrctl } from '../support/tsrctl';

const DAY = 86_400;
const estate = useEstate();
const namespace = 'dr-test';
const zone = new Zone(estate, namespace);
const account = zoneAccount(namespace);
const db = { namespace: 'apps', name: 'db' };
const quorum = () => estate.clients.quorum;
const wait = { timeoutMs: estate.timeoutMs };

beforeAll(async () => {
  await Promise.all([
    createZone(estate.sandbox, namespace, {}, { timeoutMs: 120_000 }, createZoneCredentials),
    estate.createVm(db),
  ]);
  await zone.protect(db);
  await zone.createGroup('shop', [db]);
});

test('the charts’ policies open each port to those who need it, and to nobody else', async () => {
  const open: Record<string, Record<string, number[]>> = {};
  for (const cluster of CLUSTER_NAMES) {
    const client = estate.clients[cluster];
    const network = { policies: await client.list(NetworkPolicy), namespaces: await client.list(Namespace) };
    for (const pod of await client.list(Pod, { labelSelector: 'app.kubernetes.io/part-of=site-recovery' })) {
      const ports = pod.spec!.containers.flatMap((it) => it.ports ?? []).map((it) => it.containerPort);
      const openTo = (peer: Peer) =>
        ports.filter((port) => allowsConnection(network, peer, pod, port)).sort();
      if (ports.length === 0 || pod.spec!.hostNetwork) continue;
      expect(allowsConnection(network, pod, undefined, 6443)).toBe(true);
      open[`${cluster} ${pod.metadata.labels!['app.kubernetes.io/component']}`] = {
        pods: openTo({ metadata: { namespace: 'default', name: 'prometheus' } }),
        outside: openTo(undefined),
      };
    }
  }
  expect(open).toEqual({
    'quorum zone-controller': { pods: [8080], outside: [] },
    'quorum console': { pods: [8000, 8080], outside: [8000] },
    'quorum quorum-control-plane': { pods: [8080, 9443], outside: [9443] },
    'cluster1 workload-control-plane': { pods: [8080], outside: [] },
    'cluster2 workload-control-plane': { pods: [8080], outside: [] },
  });
});

test('only the API server is believed about who deleted something', async () => {
  const group = await quorum().create(ProtectionGroup, {
    metadata: zone.ref('spare'),
    spec: { virtualMachines: [] },
  });
  const review = {
    uid: 'one',
    operation: 'DELETE',
    userInfo: { username: 'someone-else' },
    oldObject: group,
  };
  const labelSelector = 'app.kubernetes.io/component=quorum-control-plane';
  const managers = await quorum().list(Pod, { namespace, labelSelector });
  const post = async (ending: string, dryRun = false) => {
    const path = `/validate-siterecovery-trilio-io-v1alpha1-deletion${ending}`;
    const answers = managers.map(({ status }) =>
      request(
        { host: status!.podIP, port: 9443, method: 'POST', path, rejectUnauthorized: false },
        { request: { ...review, dryRun } },
      ),
    );
    return (await Promise.all(answers)).map(({ status }) => status);
  };
  const { data } = (await quorum().get(Secret, zone.ref(WEBHOOK_CALLER_SECRET.name)))!;
  expect(await post(`/${atob(data!.token!)}`, true)).toEqual([200, 200]);
  for (const ending of ['', '/', '/unset', `/${'0'.repeat(48)}`])
    expect(await post(ending)).toEqual([404, 404]);

  await quorum().delete(ProtectionGroup, group);
  const events = () => quorum().list(Event, { namespace, fieldSelector: 'reason=GroupDeleted' });
  expect(await waitFor('the record', events, (found) => found.length > 0)).toMatchObject([
    { message: 'admin deleted the group spare.' },
  ]);
});

test.for([CREDENTIALS_NAMESPACE, SYSTEM_NAMESPACE])(
  'a VM in %s is not protected, since its copy could carry a token away',
  async (home) => {
    const vm = await estate.createVm({ namespace: home, name: 'courier', runStrategy: 'Halted' });
    await zone.requestProtection(vm);
    expect((await zone.waitForProtection(vm, 'Failed')).status!.message).toContain('Move the VM');
  },
);

describe('a zone’s credentials', () => {
  const secretRef = (site: ClusterId) => zone.ref(`${site}-kubeconfig`);
  const kubeconfigOf = async (site: ClusterId) =>
    atob((await quorum().get(Secret, secretRef(site)))!.data!.kubeconfig!);
  const stored = async (site: ClusterId) => credentialsFromKubeconfig(await kubeconfigOf(site));
  const replaced = (site: ClusterId, { token }: Credentials) =>
    waitFor(
      'another token',
      () => stored(site),
      (now) => now.token !== token,
      wait,
    );
  const lifetimeOf = (credentials: Credentials) => claimsOf(credentials)!.exp! - claimsOf(credentials)!.iat!;

  async function rotate(site: ClusterId, ...flags: string[]) {
    const command = ['zone-credential', 'rotate', site, `--site-context=${site}`, '-n', namespace, ...flags];
    const { exitCode, stderr } = await tsrctl(estate, ...command);
    expect(exitCode, stderr).toBe(0);
    return stored(site);
  }
  async function works(credentials: Credentials) {
    const client = new Client(credentials);
    const answer = await client.get(Namespace, { name: 'default' }).catch(({ code }) => code);
    await client.close();
    return answer !== 401;
  }
  const revoked = (credentials: Credentials) =>
    waitFor('a token to be refused', async () => !(await works(credentials)));
  const warns = (cause: RegExp) =>
    estate.waitFor(
      'quorum',
      ProtectionZone,
      zone.ref('test'),
      `to say ${cause}`,
      (found) =>
        found.status?.phase === 'Available' &&
        cause.test(findCondition(found, CREDENTIALS_CURRENT)?.message ?? 'nothing'),
    );
  async function storeToken(site: ClusterId, token: string) {
    const kubeconfig = (await kubeconfigOf(site)).replace(/token: .*/, `token: ${token}`);
    await quorum().patch(Secret, secretRef(site), { stringData: { kubeconfig } });
    return credentialsFromKubeconfig(kubeconfig);
  }

  test('last 90 days, and the zone says until when', async () => {
    const credentials = await stored('cluster1');
    expect(lifetimeOf(credentials)).toBe(90 * DAY);
    const { status } = await warns(/^nothing$/);
    expect(Date.parse(status!.clusters![0]!.credential!.expires)).toBe(claimsOf(credentials)!.exp! * 1000);
  });

  test.concurrent(
    'are renewed unnoticed, say when they cannot be, and are all revoked by rotate',
    async () => {
      const first = await rotate('cluster1', '--lifetime=10m');
      const second = await replaced('cluster1', first);
      expect(claimsOf(second)!.exp).toBeGreaterThan(claimsOf(first)!.exp!);
      expect([lifetimeOf(second), await works(first), await works(second)]).toEqual([600, true, true]);
      await warns(/credential for cluster1 expires at .* nothing can fail over/);

      await estate.clients.cluster1.delete(Role, account);
      await warns(/credential for cluster1 expires at .* cannot be renewed: .*forbidden/);
      const last = await stored('cluster1');
      expect(lifetimeOf(await rotate('cluster1'))).toBe(90 * DAY);
      await Promise.all([revoked(first), revoked(last)]);
    },
  );

  test.concurrent('of release 0.2.0 go on working, and give way to expiring ones once they may', async () => {
    const site = estate.clients.cluster2;
    const { rules } = (await site.get(ClusterRole, { name: account.name }))!;
    const renewsItself = (await site.get(Role, account))!;
    const old = await rotate('cluster2', '--no-expiry');
    await site.delete(Role, account);
    await site.patch(
      ClusterRole,
      { name: account.name },
      {
        rules: rules!.filter(
          ({ resources, verbs }) => resources![0] !== 'networkpolicies' || verbs.join() === 'create',
        ),
      },
    );
    await quorum().patch(Secret, secretRef('cluster2'), {
      metadata: { annotations: { [CredentialAnnotations.noExpiry]: null } },
    });
    await warns(/credential for cluster2 never expires/);
    expect(await stored('cluster2')).toEqual(old);

    // As the rotation before an upgrade leaves it: the new rights, and another token with no expiry.
    await site.patch(ClusterRole, { name: account.name }, { rules });
    await site.create(Role, { metadata: account, rules: renewsItself.rules });
    const { metadata, type } = (await site.get(Secret, { ...account, name: claimsOf(old)!.secret! }))!;
    const annotations = { 'kubernetes.io/service-account.name': account.name };
    const ref = { ...account, name: 'before-upgrade' };
    await site.create(Secret, { metadata: { ...ref, labels: metadata.labels, annotations }, type });
    const { data } = await estate.waitFor('cluster2', Secret, ref, 'to have a token', (it) => it.data?.token);
    const lasting = await storeToken('cluster2', atob(data!.token!));
    const expiring = await replaced('cluster2', lasting);
    expect([lifetimeOf(expiring), await works(lasting)]).toEqual([90 * DAY, true]);

    // A token with a short life brings the first renewal forward.
    const boundObjectRef = { apiVersion: 'v1', kind: 'Secret', name: claimsOf(expiring)!.secret };
    await storeToken(
      'cluster2',
      await requestToken(site, account, { expirationSeconds: 600, boundObjectRef }),
    );
    await revoked(lasting);
  });

  test('carried the zone through all that, with no site ever away, and fail a group over', async () => {
    expect(await estate.logs('quorum-manager')).not.toMatch(/Unauthorized|"site":.*The watch is back/);
    await zone.failover('shop', 'cluster2');
    expect(await estate.writes(db)).toMatchObject({ lost: 0, dualWriters: 0 });
  });

  test('that ended at the only site left are replaced with no help from the lost one', async () => {
    await estate.waitForWrites(db, 4);
    await zone.waitForGroup('shop', 'Protected');
    await estate.fault('site-down', 'cluster2');
    // To the API server a revoked token is as an expired one, and needs no wait of ten minutes.
    const ended = await stored('cluster1');
    await estate.clients.cluster1.delete(Secret, { ...account, name: claimsOf(ended)!.secret! });
    await revoked(ended);

    await rotate('cluster1');
    await zone.failover('shop', 'cluster1', { failoverType: 'unplanned' });
    expect(await estate.writes(db)).toMatchObject({ lost: 0, dualWriters: 0 });
  });
});
