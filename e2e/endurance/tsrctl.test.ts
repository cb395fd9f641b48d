import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { FailoverRequest, ProtectionGroup, ProtectionRequest, ProtectionZone } from '@site-recovery/api';
import {
  Client,
  ClusterRole,
  credentialsFromKubeconfig,
  Namespace,
  Secret,
  sleep,
  SubjectAccessReview,
} from '@site-recovery/kube';
import { createZone, createZoneCredentials } from '@site-recovery/sandbox';
import { beforeAll, expect, test } from 'vitest';
import { useEstate, waitFor, Zone } from '../support';
import { tsrctl } from '../support/tsrctl';
import { plantMarkers, readFolder, SECRET_MARKER } from '../tsrctl/markers';
import { startTsrctl } from '../tsrctl/running';

const estate = useEstate();
const zone = new Zone(estate, 'dr-test');
const zoneRef = zone.ref('test');
const ROLE = { name: 'site-recovery-zone-dr-test' };
const db = { namespace: 'apps', name: 'db' };

async function succeeds(...args: string[]) {
  const { exitCode, stdout, stderr } = await tsrctl(estate, ...args);
  expect(exitCode, stdout + stderr).toBe(0);
  return stdout;
}
async function fails(why: string, ...args: string[]) {
  const { exitCode, stdout, stderr } = await tsrctl(estate, ...args);
  expect(stderr).toContain(why);
  expect(exitCode).toBe(1);
  return stdout;
}
const json = async (...args: string[]) => JSON.parse(await succeeds(...args, '-o', 'json'));
const credential = (verb: string, site: string, context = site) => [
  'zone-credential',
  verb,
  site,
  '--site-context',
  context,
  '-n',
  zone.namespace,
];
const troubles = async () =>
  JSON.parse((await tsrctl(estate, 'doctor', '-o', 'json')).stdout).findings.filter(
    ({ result }: any) => result !== 'pass',
  );
const zoneIs = (phase: string) =>
  estate.waitFor(
    'quorum',
    ProtectionZone,
    zoneRef,
    `to be ${phase}`,
    ({ status }) => status?.phase === phase,
  );
const scratch = (name: string) => join(estate.sandbox.logDir, name);

async function stored(site: string) {
  const secret = await estate.clients.quorum.get(Secret, zone.ref(`${site}-kubeconfig`));
  return credentialsFromKubeconfig(atob(secret!.data!.kubeconfig!));
}

beforeAll(async () => {
  await Promise.all([
    createZone(estate.sandbox, zone.namespace, {}, { timeoutMs: 120_000 }, createZoneCredentials),
    estate.createVm({ name: 'db' }),
    estate.createVm({ name: 'mute', guest: { noGuestAgent: true } }),
  ]);
});

test('a zone runs on its own accounts, which are no administrators', async () => {
  const user = `system:serviceaccount:site-recovery-credentials:${ROLE.name}`;
  const working = { state: 'Working', user, dedicated: true, expires: expect.stringMatching(/^2\d{3}-/) };
  expect(await json('zone-credential', 'inspect')).toMatchObject([working, working]);
  const may = async (verb: string, group: string, resource: string, name?: string) => {
    const spec = { user, resourceAttributes: { verb, group, resource, name } };
    return (await estate.clients.cluster1.create(SubjectAccessReview, { spec })).status?.allowed;
  };
  expect(await may('patch', 'apps', 'daemonsets', 'drbd-node-agent')).toBe(true);
  expect(await may('patch', 'apps', 'daemonsets', 'another')).toBe(false);
  expect(await may('delete', '', 'nodes')).toBe(false);

  const before = await stored('cluster1');
  await Promise.all([
    fails('exists already', ...credential('create', 'cluster1')),
    fails('the zone’s other site', ...credential('rotate', 'cluster1', 'cluster2')),
    fails('Leave out --secret', ...credential('rotate', 'cluster1'), '--secret=another'),
    fails('leads to the quorum cluster', ...credential('rotate', 'cluster1', 'quorum')),
    fails('Delete the zone first', ...credential('delete', 'cluster1'), '--yes'),
    fails('Delete the zone first', ...credential('delete', 'cluster1'), '--secret=another', '--yes'),
    fails('was not stored', ...credential('rotate', 'cluster1'), '--server', estate.clients.cluster2.server),
  ]);
  expect(await stored('cluster1')).toEqual(before);
});

test('protect asks first, and restarts nothing if one name is wrong', async () => {
  await fails('add --yes', 'protect', 'apps/db');
  await fails('no zone in default', 'protect', 'apps/db', '-n', 'default', '--yes');
  await fails('apps/typo', 'protect', 'apps/db', 'apps/typo', '--yes');
  expect(await estate.clients.quorum.list(ProtectionRequest)).toEqual([]);

  const [output] = await Promise.all([
    succeeds('protect', 'apps/db', '--group', 'shop', '--boot-batch', '2', '--yes'),
    succeeds('protect', 'apps/mute', '--yes'),
  ]);
  expect(output).toContain('1 of 1 protected.');
  expect(output).not.toContain('\x1b');
  expect((await zone.waitForGroup('shop')).spec.virtualMachines).toMatchObject([{ ...db, bootBatch: 2 }]);
  await zone.createGroup('slow', [{ namespace: 'apps', name: 'mute', readyWhen: 'GuestAgent' }]);
  await waitFor(
    'status to show both groups healthy',
    () => json('status'),
    ({ groups }) => groups.every(({ health }: any) => health === 'Healthy'),
  );
  expect(await succeeds('status')).toMatch(/^shop +cluster1 +1 +Healthy +0s +yes +never$/m);
  expect(await troubles()).toEqual([]);
});

test('rotation revokes the old tokens, and the zone is Available throughout', async () => {
  const old = new Client(await stored('cluster1'));
  const phases = new Set();
  const done = new AbortController();
  const watching = (async () => {
    for (; !done.signal.aborted; await sleep(200))
      phases.add((await estate.clients.quorum.get(ProtectionZone, zoneRef))?.status?.phase);
  })();
  const rotations = await Promise.all(
    ['cluster1', 'cluster2'].map((site) => json(...credential('rotate', site))),
  );
  expect(rotations).toMatchObject([{ revokedTokens: 1, server: old.server }, { revokedTokens: 1 }]);
  await waitFor(
    'the old token to be refused',
    () => old.list(Namespace).catch(({ code }) => code),
    (answer) => answer === 401,
  );
  done.abort();
  await Promise.all([watching, old.close()]);
  expect([...phases]).toEqual(['Available']);
  expect(await estate.logs('quorum-manager')).not.toContain('Unauthorized');
});

test('a failover on a terminal asks, redraws in place, and loses no write', async () => {
  const declined = startTsrctl(estate, ['failover', 'shop', '--to', 'cluster2'], { terminal: true });
  await declined.waitForText('Type yes');
  declined.type('\x03');
  expect(await declined.ended()).toMatchObject({
    exitCode: 130,
    output: expect.stringContaining('Nothing was changed'),
  });
  expect(await estate.clients.quorum.list(FailoverRequest)).toEqual([]);

  const run = startTsrctl(estate, ['failover', 'shop', '--to', 'cluster2'], { terminal: true });
  await run.waitForText('Type yes');
  run.type('yes\n');
  const { exitCode, output } = await run.ended();
  appendFileSync(scratch('terminal.log'), output);
  expect(exitCode, output).toBe(0);
  const pictures = output.replaceAll('\x1b', 'ESC').split(/ESC\[\d+AESC\[J/);
  expect(pictures.length).toBeGreaterThan(2);
  expect(pictures.at(-1)).toMatch(
    /^Completed[^]*✓ StartingVMs[^]*apps\/db +batch 2 +Running[^]*Recovery time/,
  );
  await estate.waitForVm(db, 'cluster2');
  expect(await estate.writes(db)).toMatchObject({ lost: 0 });
  await fails('already at cluster2', 'failover', 'shop', '--to', 'cluster2', '--yes');
});

test('a drill passes and keeps its copies; another outlives Ctrl-C, and is aborted', async () => {
  expect(await json('drill', 'shop', '--keep')).toMatchObject({
    status: { result: 'Succeeded', cluster: 'cluster1' },
  });
  expect(await succeeds('drill', 'shop', '--clean-up', '--yes')).toContain('cleaned');

  const run = startTsrctl(estate, ['drill', 'slow'], { terminal: true });
  await run.waitForText('Verifying');
  run.type('\x03');
  const { exitCode, output } = await run.ended();
  expect(exitCode).toBe(130);
  const name = /Abort it: .* abort (\S+)/.exec(output)![1]!;
  expect((await json('status')).operations).toMatchObject([{ name, requestedBy: 'admin' }]);

  const follower = startTsrctl(estate, ['follow', name]);
  await follower.waitForText('Verifying started');
  await succeeds('abort', name.split('/')[1]!, '--yes');
  expect(await follower.ended()).toMatchObject({
    exitCode: 1,
    output: expect.stringContaining('ended Aborted'),
  });
  await fails('nothing to abort', 'abort', name, '--yes');
});

test('a rule that an upgrade needs is noticed by the zone and by doctor, and rotate grants it', async () => {
  const { rules } = (await estate.clients.cluster2.get(ClusterRole, ROLE))!;
  await estate.clients.cluster2.patch(ClusterRole, ROLE, {
    rules: rules!.filter(({ resources }) => !resources!.includes('networkpolicies')),
  });
  expect(await troubles()).toContainEqual(
    expect.objectContaining({
      result: 'fail',
      message: expect.stringMatching(/create.* networkpolicies/),
      mend: expect.stringContaining('rotate cluster2'),
    }),
  );
  expect((await zoneIs('Degraded')).status?.message).toContain('create networkpolicies');
  await succeeds(...credential('rotate', 'cluster2'));
  await zoneIs('Available');
});

test('gather holds no secret, and carries on with a cluster down', async () => {
  await plantMarkers(estate, zone.namespace);
  const { token } = await stored('cluster1');
  const link = (await estate.clients.quorum.get(Secret, zone.ref('site-recovery-link-dr-test')))!.data!
    .sharedSecret!;
  const [logFile] = estate.sandbox.logFiles('quorum-manager');
  appendFileSync(
    logFile!,
    `leaked: ${SECRET_MARKER} ${token as string} ${atob(link)} password=PLANTED-log\n`,
  );

  expect(await json('gather', '--dest-dir', scratch('whole'))).toMatchObject({
    clusters: ['quorum', 'cluster1', 'cluster2'],
    gaps: [],
  });
  const files = readFolder(scratch('whole'));
  const everything = Object.values(files).join('\n');
  for (const secret of [
    'PLANTED',
    btoa('PLANTED').slice(0, 8),
    token as string,
    link,
    atob((await estate.clients.quorum.get(Secret, zone.ref('site-recovery-webhook-caller')))!.data!.token!),
    atob(link),
    'PRIVATE KEY',
    'current-context',
  ]) {
    expect(
      Object.keys(files).filter((path) => files[path]!.includes(secret)),
      secret,
    ).toEqual([]);
  }
  expect(everything).toContain('leaked: [redacted] [redacted] [redacted] password=[redacted]');
  expect(files.version).toMatch(/^Site Recovery\n\d+\.\d+\.\d+\n$/);
  expect(files['cluster1/namespaces/apps/virtualmachines.yaml']).toContain('name: planted');
  expect(files['quorum/namespaces/dr-test/hooks.yaml']).toContain('name: planted');
  expect(files['quorum/namespaces/dr-test/configmaps.yaml']).toContain('drainTimeout');
  expect(files['cluster2/namespaces/apps/drbdresources.yaml']).toContain('role: Primary');
  expect(Object.keys(files)).toContainEqual(
    expect.stringMatching(/^cluster2\/.*\/logs\/drbd-node-agent.*\.log$/),
  );

  await estate.fault('api-down', 'cluster1');
  await zoneIs('Degraded');
  const [partial, findings] = await Promise.all([
    json('gather', '--dest-dir', scratch('partial')),
    troubles(),
  ]);
  expect(partial).toMatchObject({
    clusters: ['quorum', 'cluster2'],
    gaps: [expect.stringContaining('cluster1')],
  });
  expect(findings).toContainEqual(
    expect.objectContaining({ check: 'ApiServer', subject: 'cluster1', result: 'fail' }),
  );
  await estate.fault('api-up', 'cluster1');
  await zoneIs('Available');
});

test('unprotect empties the groups, and the credentials go after the zone', async () => {
  await fails('does not protect apps/typo', 'unprotect', 'apps/db', 'apps/typo', '--yes');
  expect(await succeeds('unprotect', 'apps/db', 'apps/mute', '--yes')).toContain(
    '2 unprotected, and taken out of shop, slow.',
  );
  expect(
    (await estate.clients.quorum.list(ProtectionGroup)).flatMap(({ spec }) => spec.virtualMachines),
  ).toEqual([]);
  await estate.waitForWrites(db);

  await estate.clients.quorum.delete(ProtectionZone, zoneRef);
  await estate.waitForGone('quorum', ProtectionZone, zoneRef);
  expect(await json(...credential('delete', 'cluster1'), '--yes')).toEqual({
    deleted: [`serviceaccount/${ROLE.name}`, 'secret/cluster1-kubeconfig'],
  });
  expect(await estate.clients.cluster1.get(ClusterRole, ROLE)).toBeUndefined();
  expect(await estate.clients.cluster1.list(Secret, { namespace: 'site-recovery-credentials' })).toEqual([]);
});

test('with the quorum cluster down, gather reads the sites by their own contexts', async () => {
  await estate.fault('api-down', 'quorum');
  expect(await json('gather', '--dest-dir', scratch('sites'), '--site-context', 'cluster1')).toMatchObject({
    clusters: ['cluster1'],
  });
  await fails('No cluster answered', 'gather', '--dest-dir', scratch('nothing'));
  expect(await troubles()).toMatchObject([{ check: 'ApiServer', subject: 'quorum', result: 'fail' }]);
});
