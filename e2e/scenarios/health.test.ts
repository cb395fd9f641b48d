import {
  DrillSchedule,
  findCondition,
  ProtectionGroup,
  ProtectionRequest,
  ProtectionZone,
  ReplicationGroupStatus,
  RPOEvent,
  DRBDResource,
  SYSTEM_NAMESPACE,
  ZONE_CONFIG_MAP,
  type VmRef,
} from '@site-recovery/api';
import { gateName } from '@site-recovery/drbd';
import { ConfigMap, CustomResourceDefinition, Event, Lease, requestToken, Secret } from '@site-recovery/kube';
import { CLUSTER_NAMES } from '@site-recovery/sandbox';
import { beforeAll, describe, expect, test } from 'vitest';
import { standInCrd } from '../../packages/sandbox/src/cluster/stand-in-crds';
import { useEstate, waitFor, type Zone } from '../support';
import { writeCounts } from '../support/meters';
import { getMetrics } from '../support/metrics';
import { alertsOf, dashboardQueries, scrape, scrapeTargets, unknownNames } from './test/monitoring';

/** Long enough for every agent to read its pool. */
const QUIET_MS = 16_000;

const estate = useEstate();
const namespace = 'dr-test';
let zone: Zone, db: VmRef, web: VmRef;

const tune = (data: Record<string, string>) =>
  estate.clients.quorum.patch(ConfigMap, zone.ref(ZONE_CONFIG_MAP), { data });
const events = () => estate.clients.quorum.list(RPOEvent, { namespace });
const metrics = async () => (await scrape(estate.clients.quorum, namespace)).join('');
const group = async (goal: string, holds: (status: any) => unknown) =>
  (await estate.waitFor('quorum', ReplicationGroupStatus, zone.ref('shop'), goal, (it) => holds(it.status)))
    .status!;
const groupIs = (health: string, reason?: string) =>
  group(`to be ${health}`, (status) => status?.health === health && (!reason || status.reason === reason));

async function standbyOf(vm: VmRef) {
  const { spec, status } = (await estate.clients.cluster2.get(DRBDResource, vm))!;
  const machine = estate.machines.cluster2.find(({ name }) => name === status!.placement!.nodeName)!;
  return { machine, resourceName: spec.resourceName };
}

async function fillPool(vm: VmRef, share: number) {
  const { machine } = await standbyOf(vm);
  const pool = (machine as any).chassis.volumeGroup;
  const size = ['--virtualsize', `${pool.poolBytes}b`, '--thin', `${pool.name}/${pool.poolName}`];
  await machine.host.run('lvcreate', ['--name', 'ballast', ...size], { timeoutMs: 5000 });
  pool.volumes.get('ballast').content.filledBytes = share * pool.poolBytes;
}

beforeAll(async () => {
  [zone, db, web] = await Promise.all([
    estate.createZone(namespace, { maxResyncRate: '512Ki' }),
    estate.createVm({ name: 'db', runStrategy: 'Halted' }),
    estate.createVm({ name: 'web' }),
  ]);
  await tune({ healthUpdateInterval: '500ms', syncStallTimeout: '3s' });
});

describe.concurrent('at first', () => {
  test('a first sync shows its progress and a stall, and is no violation', async () => {
    await Promise.all([db, web].map((vm) => zone.requestProtection(vm)));
    const replication = async (vm: VmRef, goal: string, holds: (replication: any) => unknown) => {
      const reached = ({ status }: ProtectionRequest) => holds(status?.replication);
      return (await estate.waitFor('quorum', ProtectionRequest, zone.requestRef(vm), goal, reached)).status!
        .replication!;
    };
    const running = await replication(db, 'to have an estimate', (it) => it?.sync?.secondsLeft > 0);
    expect(running).toMatchObject({ health: 'Syncing', reason: 'FirstSync', disks: [{ name: 'root' }] });
    expect(running.sync!.percent).toBeGreaterThan(0);

    const { machine, resourceName } = await standbyOf(db);
    const gate = (verb: string) =>
      machine.host.run('dmsetup', [verb, '--noudevsync', gateName(resourceName, 0)], { timeoutMs: 5000 });
    expect(await gate('suspend')).toMatchObject({ exitCode: 0 });
    const stalled = await replication(db, 'to be stalled', (it) => it?.reason === 'SyncStalled');
    expect(stalled.health).toBe('Degraded');
    expect(stalled.unpairedSince).toBeUndefined();
    expect(await metrics()).toContain('site_recovery_group_stalled_syncs{group=""}');
    await gate('resume');
    await estate.clients.quorum.patch(ProtectionZone, zone.ref('test'), { spec: { maxResyncRate: '1Gi' } });

    await Promise.all([db, web].map((vm) => zone.waitForProtection(vm)));
    await zone.createGroup('shop', [db, web]);
    expect(await groupIs('Healthy')).toMatchObject({ rpoSeconds: 0, outOfSyncBytes: 0 });
    await replication(db, 'to leave its health to the group', (it) => it === undefined);
    expect(await events()).toEqual([]);
  });

  test('Prometheus Operator, installed later, finds alerts in each cluster, and a token that reads metrics as no stranger’s does', async () => {
    const [monitors, rules] = ['ServiceMonitor', 'PrometheusRule'].map((kind) => ({
      apiVersion: 'monitoring.coreos.com/v1',
      kind,
      plural: `${kind.toLowerCase()}s`,
      namespaced: true,
    }));
    for (const cluster of ['quorum', 'cluster1'] as const) {
      for (const type of [monitors!, rules!])
        await estate.clients[cluster].create(CustomResourceDefinition, standInCrd(type));
    }
    for (const [cluster, home, name, chart] of [
      ['quorum', SYSTEM_NAMESPACE, 'operator', 'operator'],
      ['quorum', namespace, 'quorum', 'quorum-control-plane'],
      ['cluster1', SYSTEM_NAMESPACE, 'workload', 'workload-control-plane'],
    ] as const) {
      const target = { namespace: home, name: `site-recovery-${name}-metrics` };
      const monitor: any = await estate.waitFor(cluster, monitors!, target, 'to exist', () => true);
      const selector = Object.entries(monitor.spec.selector.matchLabels).map((pair) => pair.join('='));
      const selected = await estate.kubectl(cluster, [
        'get',
        'svc',
        '-n',
        home,
        '-l',
        selector.join(),
        '-oname',
      ]);
      expect(selected.trim()).toBe(`service/${target.name}`);

      const client = estate.clients[cluster];
      const [{ scheme, authorization }] = monitor.spec.endpoints;
      const { name: secret, key } = authorization.credentials;
      const { data } = await estate.waitFor(
        cluster,
        Secret,
        { namespace: home, name: secret },
        'to be filled',
        (it) => it.data?.[key],
      );
      const reader = atob(data![key]!);
      const stranger = await requestToken(
        client,
        { namespace: home, name: 'default' },
        { expirationSeconds: 600 },
      );
      const targets = await scrapeTargets(client, home);
      expect([scheme, targets.length > 1]).toEqual(['https', true]);
      for (const address of targets) {
        const answers = await Promise.all(
          [reader, undefined, 'made-up', stranger].map((token) => getMetrics(address, token)),
        );
        expect(answers.map(({ status }) => status)).toEqual([200, 401, 401, 403]);
        expect(answers.map(({ body }) => body.includes('process_cpu'))).toEqual([true, false, false, false]);
      }
      await expect(client.withToken(reader).request({ path: '/metrics' })).rejects.toThrow('forbidden');

      const rule: any = await estate.waitFor(cluster, rules!, target, 'to exist', () => true);
      expect(rule.spec.groups[0].rules).toHaveLength(alertsOf(chart).length);
      for (const { expr } of rule.spec.groups[0].rules) expect(expr).toContain(`namespace="${home}"`);
    }
  });
});

test('the alerts and the dashboard read only what the processes export', async () => {
  await tune({ syncStallTimeout: '2m', rpoEventMergeWindow: '10m' });
  await estate.clients.quorum.create(DrillSchedule, {
    metadata: zone.ref('yearly'),
    spec: { protectionGroupRef: { name: 'shop' }, schedule: '@yearly', suspend: true },
  });
  for (const site of ['cluster2', 'cluster1']) await zone.failover('shop', site);
  await groupIs('Healthy');
  expect(await events(), 'a planned failover is no violation').toEqual([]);
  const { quorum, cluster1 } = estate.clients;
  const queriesOf = (chart: string) => alertsOf(chart).map(({ expr }) => expr);
  const readers: [string[], string[]][] = [
    [queriesOf('operator'), await scrape(quorum, SYSTEM_NAMESPACE)],
    [[...queriesOf('quorum-control-plane'), ...dashboardQueries()], await scrape(quorum, namespace)],
    [queriesOf('workload-control-plane'), await scrape(cluster1, SYSTEM_NAMESPACE)],
  ];
  for (const [queries, pages] of readers) {
    expect(queries.flatMap((query) => unknownNames(query, pages))).toEqual([]);
    for (const page of pages) expect(page).toMatch(/^process_cpu_seconds_total /m);
  }
  expect(await metrics()).toContain('site_recovery_group_vms{group="shop",health="Healthy"} 2');
});

test('a healthy, idle estate writes only leases', async () => {
  await groupIs('Healthy');
  const count = () => Promise.all(CLUSTER_NAMES.map((name) => writeCounts(estate.clients[name])));
  let quiet = { counts: await count(), since: performance.now() };
  // The failovers may still be tidying up, so a write begins the time again.
  const observe = async () => {
    const quietMs = performance.now() - quiet.since;
    const counts = await count();
    const written = counts.map((now, index) =>
      Object.keys(now).filter((it) => now[it] !== quiet.counts[index]![it]),
    );
    if (written.flat().every((it) => it === 'leases')) return { written, quietMs };
    quiet = { counts, since: performance.now() };
    return { written, quietMs: 0 };
  };
  const { written } = await waitFor('quiet', observe, ({ quietMs }) => quietMs >= QUIET_MS, {
    intervalMs: 1500,
    timeoutMs: 2 * QUIET_MS,
  });
  expect(written[1]).toEqual(['leases']);
});

test('an outage is one event, across a restart and a relapse that no leader sees', async () => {
  await estate.fault('link-down');
  const hasAsked = ({ status }: DRBDResource) => status?.replica?.request?.reason === 'PeerLost';
  for (const vm of [db, web]) await estate.waitFor('cluster1', DRBDResource, vm, 'to report it', hasAsked);
  const reportedBy = Date.now();
  const [opened] = await waitFor('an event', events, (all) => all[0]?.status?.virtualMachines?.length === 2);
  expect(opened!.spec).toMatchObject({ violationReason: 'PeerLost', protectionGroupRef: { name: 'shop' } });
  expect(Date.parse(opened!.metadata.creationTimestamp!) - reportedBy).toBeLessThanOrEqual(2000);
  await groupIs('Degraded', 'LinkDown');

  await estate.fault('kill', 'quorum-manager');
  const killedAt = (await groupIs('Degraded')).rpoSeconds!;
  const behind = await group('to go on', (it) => it.rpoSeconds > killedAt + 1 && it.outOfSyncBytes > 0);
  expect(behind.virtualMachines![1]!.disks[0]).toMatchObject({ outOfSyncBytes: behind.outOfSyncBytes });
  await estate.fault('link-up');
  await waitFor('its resolution', events, ([event]) => event!.status!.resolvedAt);

  const lease = await estate.clients.quorum.get(Lease, zone.ref('site-recovery-quorum-manager'));
  const leader = lease!.spec!.holderIdentity!.split('_')[0]!;
  const witnessed = (goal: string, holds: (status: any) => unknown) =>
    estate.waitFor('quorum', ProtectionRequest, zone.requestRef(web), goal, ({ status }) => holds(status));
  await witnessed('to have its lapse taken', (status) => !status.recentLapses);
  await estate.fault('hang', leader);
  await estate.fault('link-down');
  await witnessed('to fall behind', (status) => status.witness.unpairedSince);
  await estate.fault('link-up');
  const missed = await witnessed('to be paired again', (status) => !status.witness.unpairedSince);
  await estate.fault('kill', leader);

  const [event, ...others] = await waitFor(
    'the missed lapse',
    events,
    ([it]) => it!.status!.lapses!.length > 1 && it!.status!.resolvedAt,
  );
  expect(others).toEqual([]);
  expect(event!.status!.lapses![1]!.from <= missed.status!.recentLapses![0]!.from).toBe(true);
  expect(event!.status!.peakOutOfSyncBytes).toBeGreaterThanOrEqual(behind.outOfSyncBytes!);
  expect(await groupIs('Healthy')).toMatchObject({ rpoSeconds: 0 });
  await tune({ rpoEventRetention: '1s' });
});

test('a filling pool is named before any disk fails', async () => {
  // Not while managers are killed: one that dies just after it has written the status sends no Event.
  await fillPool(db, 0.85);
  const { machine } = await standbyOf(db);
  const status = await group(
    'to name it',
    (status) => findCondition({ status }, 'PoolsHaveRoom')?.status === 'False',
  );
  expect(findCondition({ status }, 'PoolsHaveRoom')!.message).toContain(
    `${machine.name} at cluster2 is 85% full`,
  );
  const warnings = () =>
    estate.clients.quorum.list(Event, { namespace, fieldSelector: 'reason=PoolFilling' });
  await waitFor('a warning', warnings, (all) => all.length > 0);
  expect(await metrics()).toMatch(new RegExp(`site_recovery_pool_use_ratio.*"${machine.name}".* 0.85`));
});

test('a silent agent gives Unknown, and so does an unreachable site', async () => {
  await tune({ agentSilenceTimeout: '6s' });
  await estate.fault('hang', 'cluster1/drbd-node-agent');
  // On a busy machine the other site's agent may miss so short a limit first.
  const blind = await group('to lose its count', (status) => status.outOfSyncBytes === undefined);
  expect(blind).toMatchObject({ health: 'Unknown', reason: 'AgentSilent' });
  expect(await metrics()).toMatch(/site_recovery_agent_up\{site="cluster1",.*\} 0/);

  await estate.fault('api-down', 'cluster2');
  expect(await groupIs('Unknown', 'SiteUnreachable')).toMatchObject({ rpoSeconds: 0 });
  expect(await metrics()).toContain('site_recovery_site_reachable{site="cluster2"} 0');
  await estate.fault('resume', 'cluster1/drbd-node-agent');
});

test('old events are pruned, and a status goes with its group', async () => {
  await waitFor('no event to be left', events, (all) => all.length === 0);
  await estate.clients.quorum.patch(ProtectionGroup, zone.ref('shop'), { spec: { virtualMachines: [] } });
  await groupIs('Healthy');
  await estate.clients.quorum.delete(ProtectionGroup, zone.ref('shop'));
  await estate.waitForGone('quorum', ReplicationGroupStatus, zone.ref('shop'));
  await waitFor('its series to go', metrics, (page) => !page.includes('group="shop"'));
});
