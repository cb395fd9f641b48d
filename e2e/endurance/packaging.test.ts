import { ProtectionZone, SYSTEM_NAMESPACE, type VmRef } from '@site-recovery/api';
import { ClusterRole, Deployment, Pod, Secret } from '@site-recovery/kube';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { installBundle } from '../packaging/olm';
import { admitRoute, CONSOLE, ConsoleLink, OAuthClient, Route, Scc, serveKind } from '../packaging/openshift';
import { CHART, helm, identitiesOf, imageFlags, isIdle, waitForRollout } from '../packaging/upgrade';
import { useEstate, waitFor, type Zone } from '../support';
import { machinesOf, recordDrbd } from '../support/drbd-events';

const estate = useEstate();
const AGENT_SCC = { name: 'site-recovery-node-agent' };
const SESSION = { namespace: SYSTEM_NAMESPACE, name: 'site-recovery-console-session' };
let zone: Zone;
let vm: VmRef;
let identities: string[];
let drbd: Awaited<ReturnType<typeof recordDrbd>> | undefined;

const kubectl = (...args: string[]) => estate.kubectl('quorum', args);

async function expectUndisturbed() {
  await estate.waitFor('quorum', ProtectionZone, zone.ref('test'), 'to be Available', (found) => {
    return found.status?.phase === 'Available';
  });
  await estate.waitForWrites(vm);
  expect(await identitiesOf(estate, vm)).toEqual(identities);
  expect(drbd!.changes).toEqual([]);
  expect(await estate.writes(vm)).toMatchObject({ lost: 0, dualWriters: 0 });
}

async function expectPublishedAt(host: string) {
  const redirectURIs = [`https://${host}/api/auth/callback`];
  const client = await estate.waitFor('quorum', OAuthClient, CONSOLE, `to lead to ${host}`, (found) => {
    return found.redirectURIs[0] === redirectURIs[0];
  });
  const secret = await estate.clients.quorum.get(Secret, { ...CONSOLE, name: `${CONSOLE.name}-openshift` });
  expect(client.secret).toBe(atob(secret!.data!['client-secret']!));
  expect((await estate.clients.quorum.get(ConsoleLink, CONSOLE)).spec.href).toBe(`https://${host}`);
  await waitFor(
    'the console to offer OpenShift’s sign-in',
    async () => (await fetch(`${estate.sandbox.consoleUrl}/api/trpc/session.get`)).text(),
    (text) => text.includes('OpenShift'),
  );
}

// The quorum cluster and cluster1 are OpenShift, and cluster2 is plain Kubernetes.
beforeAll(async () => {
  await Promise.all([
    ...[Route, ConsoleLink, OAuthClient].map((type) => serveKind(estate, 'quorum', type)),
    serveKind(estate, 'cluster1', Scc),
  ]);
  [zone, vm] = await Promise.all([estate.createZone(), estate.createVm({ name: 'db' })]);
  await zone.protect(vm);
  await zone.createGroup('databases', [vm]);
  // Every pod that is made from here on passes this.
  await kubectl(
    'label',
    'ns',
    SYSTEM_NAMESPACE,
    zone.namespace,
    'pod-security.kubernetes.io/enforce=restricted',
  );
  identities = await identitiesOf(estate, vm);
  drbd = await recordDrbd(machinesOf(estate));
});
afterAll(() => drbd?.stop());

test('an OpenShift site gets an SCC, which only the agent may use', async () => {
  expect(await estate.clients.cluster1.get(Scc, AGENT_SCC)).toMatchObject({
    allowHostPID: true,
    allowHostIPC: false,
  });
  const mayUse = async (account: string) => {
    const as = `--as=system:serviceaccount:${SYSTEM_NAMESPACE}:${account}`;
    const question = ['auth', 'can-i', 'use', `${Scc.plural}/${AGENT_SCC.name}`, '-n', SYSTEM_NAMESPACE, as];
    return (await estate.tryKubectl('cluster1', question)).stdout.trim();
  };
  expect(await mayUse('drbd-node-agent')).toBe('yes');
  expect(await mayUse('site-recovery-workload-control-plane')).toBe('no');
});

test('the pods that the workload manager makes meet the restricted level', async () => {
  const { cluster1 } = estate.clients;
  const specs = (await cluster1.list(Pod)).filter(isIdle).map(({ spec }) => spec!);
  expect(specs.map(({ containers }) => containers[0]!.name)).toContain('holder');
  await estate.kubectl('cluster1', [
    'label',
    'ns',
    'default',
    'pod-security.kubernetes.io/enforce=restricted',
  ]);
  const metadata = { namespace: 'default', name: 'copy' };
  const create = (spec: object) => cluster1.create(Pod, { metadata, spec }, { dryRun: true });
  const refusal = () => create({ ...specs[0], hostPID: true }).catch(String);
  await expect.poll(refusal, { timeout: 30_000 }).toMatch(/PodSecurity/);
  for (const spec of specs) await expect(create(spec)).resolves.toMatchObject({ kind: 'Pod' });
});

test('helm upgrade rolls the zone forward with no VM restart and no resync', async () => {
  await helm(estate, 'upgrade', 'site-recovery', CHART, '--reset-then-reuse-values', ...imageFlags('next'));
  await waitForRollout(estate, zone.namespace, 'next');
  await expectUndisturbed();
});

test('under Helm the console is published once a router admits its Route', async () => {
  expect(await estate.clients.quorum.get(OAuthClient, CONSOLE)).toBeUndefined();
  await admitRoute(estate, 'first.apps.example.com');
  await expectPublishedAt('first.apps.example.com');
});

test('helm uninstall takes all of that away, and leaves the zone running', async () => {
  await helm(estate, 'uninstall', 'site-recovery');
  for (const type of [Route, ConsoleLink, OAuthClient, Deployment])
    await estate.waitForGone('quorum', type, CONSOLE);
  expect(await estate.clients.quorum.get(Secret, SESSION)).toBeUndefined();
  // Its account may have gone before it could release its lease, which would keep the next one waiting.
  await kubectl('delete', 'lease', 'protection-zone-controller', '-n', SYSTEM_NAMESPACE);
  await expectUndisturbed();
});

test('the OLM bundle takes the zone over, and the operator adds what the bundle cannot hold', async () => {
  const version = await installBundle(estate);
  await admitRoute(estate, 'second.apps.example.com');
  await expectPublishedAt('second.apps.example.com');
  await waitForRollout(estate, zone.namespace, version);
  await expectUndisturbed();

  const tokenSecret = ['secret', 'generic', 'site-recovery-cluster1-kubeconfig', '--type=example.com/other'];
  await expect(kubectl('create', ...tokenSecret, '--dry-run=server')).rejects.toThrow(/the type Opaque/);
  const policies = () => kubectl('get', 'networkpolicies', '-n', SYSTEM_NAMESPACE, '-o', 'name');
  await waitFor('both NetworkPolicies', policies, (names) =>
    /protection-zone-controller\n.*console/.test(names),
  );
});

test('the zone then fails over', async () => {
  await zone.waitForGroup('databases');
  await zone.failover('databases', 'cluster2');
  await estate.waitForWrites(vm);
  expect(await estate.writes(vm)).toMatchObject({ lost: 0, dualWriters: 0 });
  expect(drbd!.changes.join('\n')).toContain('role:Primary');
});

test('what the operator added goes with its roles', async () => {
  await kubectl('delete', 'deployments', '--all', '-n', SYSTEM_NAMESPACE);
  await estate.clients.quorum.delete(ClusterRole, { name: 'site-recovery-admin' });
  for (const type of [Route, ConsoleLink, OAuthClient]) await estate.waitForGone('quorum', type, CONSOLE);
  await estate.waitForGone('quorum', Secret, SESSION);
  const policies = () => kubectl('get', 'validatingadmissionpolicies', '-o', 'name');
  await waitFor('the roles’ guards to go', policies, (names) => !names.includes('kubeconfig-secrets'));
});
