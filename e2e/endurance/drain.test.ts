import {
  DRBDNode,
  DRBDResource,
  FailoverRequest,
  isPaired,
  NodeEvacuation,
  otherCluster,
  ProtectionGroup,
  ProtectionRequest,
  ReplicationGroupStatus,
  TestFailover,
  VirtualMachine,
  VirtualMachineInstance,
  type ClusterId,
  type VmRef,
} from '@site-recovery/api';
import { Drbd } from '@site-recovery/drbd';
import { Pod } from '@site-recovery/kube';
import { beforeAll, expect, test } from 'vitest';
import { useEstate, type Zone } from '../support';
import { tsrctl } from '../support/tsrctl';

const DISK_KIB = 2 ** 20;
const estate = useEstate();
let zone: Zone;

// Each VM has a group of its own name. db is on worker 1 of both sites, and web on worker 2.
const db = { namespace: 'apps', name: 'db' };
const web = { namespace: 'apps', name: 'web' };
const nodeOf = (vm: VmRef, site: ClusterId) => `${site}-worker-${vm === db ? 1 : 2}`;
const machineOf = (vm: VmRef, site: ClusterId) =>
  estate.machines[site].find(({ name }) => name === nodeOf(vm, site))!;

// No --force: every pod of ours must have a controller.
const drain = (vm: VmRef, site: ClusterId, timeout = '90s') =>
  estate.tryKubectl(site, [
    'drain',
    nodeOf(vm, site),
    '--ignore-daemonsets',
    '--delete-emptydir-data',
    `--timeout=${timeout}`,
  ]);
const uncordon = (vm: VmRef, site: ClusterId) => estate.kubectl(site, ['uncordon', nodeOf(vm, site)]);
const request = (vm: VmRef, goal: string, holds: (status: any) => unknown) =>
  estate.waitFor('quorum', ProtectionRequest, zone.requestRef(vm), goal, ({ status }) => holds(status));
const preview = async (vm: VmRef, site: ClusterId) =>
  JSON.parse((await tsrctl(estate, 'nodes', nodeOf(vm, site), '-o', 'json')).stdout);

async function drainWhole(vm: VmRef, site: ClusterId) {
  const result = await drain(vm, site);
  expect(result.exitCode, result.stderr).toBe(0);
  // The node can be switched off at this very moment.
  const { host } = machineOf(vm, site);
  expect([...(await new Drbd(host).freshState()).keys()]).toEqual([]);
  expect((await host.list('/dev/mapper')).filter((name) => name.includes('-gate-'))).toEqual([]);
  const pods = await estate.clients[site].list(Pod, { fieldSelector: `spec.nodeName=${nodeOf(vm, site)}` });
  expect(pods.map(({ metadata }) => metadata.ownerReferences?.[0]?.kind)).toEqual(['DaemonSet']);
}

async function healed(vm: VmRef) {
  await request(vm, 'to be paired', (it) => isPaired(it.witness) && it.hosts.every((host) => !host.drain));
  await zone.waitForGroup(vm.name);
  await estate.waitForWrites(vm);
  expect(await estate.writes(vm)).toMatchObject({ lost: 0, dualWriters: 0 });
}

/** Uncordons a standby's node, and gives the most that DRBD had to resync to it. */
async function bringBack(vm: VmRef, site: ClusterId) {
  const stop = new AbortController();
  const marked: number[] = [];
  const events = machineOf(vm, otherCluster(site)).host.follow(
    'drbdsetup',
    ['events2', '--statistics', 'all'],
    stop.signal,
  );
  const listening = (async () => {
    for await (const line of events) {
      const kib = /replication:SyncSource.* out-of-sync:(\d+)/.exec(line)?.[1];
      if (kib) marked.push(Number(kib));
    }
  })();
  await uncordon(vm, site);
  await healed(vm);
  stop.abort();
  await listening;
  return Math.max(0, ...marked);
}

beforeAll(async () => {
  zone = await estate.createZone();
  const atBothSites = (verb: string, vm: VmRef) =>
    Promise.all(
      (['cluster1', 'cluster2'] as const).map((site) => estate.kubectl(site, [verb, nodeOf(vm, site)])),
    );
  for (const [vm, other, mode] of [
    [db, web, 'Block'],
    [web, db, 'Filesystem'],
  ] as const) {
    await atBothSites('cordon', other);
    await estate.createVm({ ...vm, disks: [{ size: '1Gi', mode }], evictionStrategy: 'None' });
    await zone.protect(vm);
    await atBothSites('uncordon', other);
  }
  await Promise.all([db, web].map((vm) => zone.createGroup(vm.name, [vm])));
});

test('a cordon alone changes nothing', async () => {
  const before = await request(db, 'to be paired', ({ witness }) => isPaired(witness));
  await estate.kubectl('cluster2', ['cordon', nodeOf(db, 'cluster2')]);
  await request(db, 'to show the cordon', ({ hosts }) => hosts[1].cordoned);
  expect(await preview(db, 'cluster2')).toMatchObject({
    state: 'Cordoned',
    vms: [{ effect: 'PausesReplication' }],
  });
  expect((await tsrctl(estate, 'nodes')).stdout).toMatch(/cluster2-worker-1 +Cordoned +0 +1 /);
  expect((await tsrctl(estate, 'nodes', nodeOf(db, 'cluster1'))).stdout).toMatch(
    /apps\/db +Active +db [^]*db moves to cluster2[^]*It cannot yet: .* is cordoned/,
  );
  await estate.waitForWrites(db, 25);
  const after = await estate.clients.quorum.get(ProtectionRequest, before);
  expect(after?.status?.witness).toEqual(before.status?.witness);
  await uncordon(db, 'cluster2');
});

test('every node of both sites is drained and rebooted in turn, with no write lost', async () => {
  const drill = await estate.clients.quorum.create(TestFailover, {
    metadata: zone.ref('kept'),
    spec: { protectionGroupRef: { name: 'db' }, cleanupPolicy: 'Manual' },
  });
  await estate.waitFor(
    'quorum',
    TestFailover,
    drill,
    'to succeed',
    ({ status }) => status?.result === 'Succeeded',
  );
  expect((await preview(db, 'cluster2')).warnings).toEqual([expect.stringContaining('The drill kept uses')]);

  for (const site of ['cluster2', 'cluster1'] as const) {
    for (const vm of [db, web]) {
      const evacuation = await tsrctl(estate, 'evacuate', nodeOf(vm, site), '--yes');
      expect(evacuation.exitCode, evacuation.stderr).toBe(0);
      expect(evacuation.stdout).toContain(site === 'cluster1' ? `Moved ${vm.name} to` : 'No group was moved');
      const instanceUid = async () =>
        (await estate.clients[otherCluster(site)].get(VirtualMachineInstance, vm))!.metadata.uid;
      const running = await instanceUid();

      await drainWhole(vm, site);
      await request(vm, 'to be known as behind', ({ witness }) => !isPaired(witness));
      await estate.waitFor(
        'quorum',
        ReplicationGroupStatus,
        zone.ref(vm.name),
        'to say why',
        ({ status }) => status?.reason === 'NodeDrained',
      );
      await machineOf(vm, site).powerOff();
      await estate.waitForWrites(vm, 10);
      await machineOf(vm, site).powerOn();

      const resyncedKiB = await bringBack(vm, site);
      console.log(`${nodeOf(vm, site)}: resynced ${resyncedKiB} KiB of ${DISK_KIB}`);
      expect(resyncedKiB).toBeGreaterThan(0);
      expect(resyncedKiB).toBeLessThan(DISK_KIB / 16);
      expect(await instanceUid()).toBe(running);
      if (await estate.clients.quorum.delete(TestFailover, drill))
        await estate.waitForGone('quorum', TestFailover, drill);
    }
  }
  const failovers = await estate.clients.quorum.list(FailoverRequest, { namespace: zone.namespace });
  const [evacuation] = await estate.clients.quorum.list(NodeEvacuation, { namespace: zone.namespace });
  const made = { phase: 'Completed', dataLost: false, requestedBy: evacuation!.status!.requestedBy! };
  expect(failovers).toMatchObject([{ status: made }, { status: made }]);
});

test('both of a VM’s nodes are drained at once: it stops cleanly, and comes back whole', async () => {
  expect(await preview(db, 'cluster2')).toMatchObject({ summary: 'A drain would shut down 1 VM.' });
  await Promise.all([drainWhole(db, 'cluster1'), drainWhole(db, 'cluster2')]);
  await estate.waitForVm(db, 'cluster2', 'ErrorUnschedulable');
  await Promise.all([uncordon(db, 'cluster1'), uncordon(db, 'cluster2')]);
  await estate.waitForVm(db, 'cluster2');
  await healed(db);
});

test('a VM that a drain has stopped can still be failed over, with no loss', async () => {
  await drainWhole(db, 'cluster2');
  await zone.failover('db', 'cluster1');
  await estate.waitForWrites(db);
  expect(await bringBack(db, 'cluster2')).toBeLessThan(DISK_KIB / 16);
});

test('a standby is drained while the witness is out of reach: no write waits, and the witness hears later', async () => {
  await estate.fault('isolate', 'cluster1');
  await drainWhole(db, 'cluster2');
  await estate.waitForWrites(db, 10);
  const refused = await zone.waitForFailover(
    await zone.requestFailover('db', 'cluster2', { failoverType: 'unplanned' }),
  );
  expect(refused.status).toMatchObject({ phase: 'Failed', message: expect.stringContaining('is cordoned') });
  await estate.fault('rejoin', 'cluster1');
  await request(db, 'to be known as behind', ({ witness }) => !isPaired(witness));
  expect(await bringBack(db, 'cluster2')).toBeLessThan(DISK_KIB / 16);
});

test('with its drained node switched off, a VM is recovered without accepting data loss', async () => {
  await drainWhole(db, 'cluster1');
  await machineOf(db, 'cluster1').powerOff();
  await zone.failover('db', 'cluster2', { failoverType: 'unplanned' });
  await machineOf(db, 'cluster1').powerOn();
  expect(await bringBack(db, 'cluster1')).toBeLessThan(DISK_KIB / 16);
});

test('a drain waits for a VM with the cluster’s default strategy, says so, and ends after an evacuation', async () => {
  const site = estate.clients.cluster2;
  await site.patch(VirtualMachine, web, { spec: { template: { spec: { evictionStrategy: null } } } });
  await site.delete(VirtualMachineInstance, web);
  await request(web, 'to show the default', ({ hosts }) => hosts[1].evictionStrategy === 'LiveMigrate');
  expect(await preview(web, 'cluster2')).toMatchObject({ summary: 'A drain would wait for 1 VM.' });

  const draining = drainWhole(web, 'cluster2');
  await estate.waitFor(
    'cluster2',
    DRBDNode,
    { name: nodeOf(web, 'cluster2') },
    'to say why it waits',
    ({ status }) => status?.drain?.message.includes('apps/web: It is running'),
  );
  const { exitCode, stderr } = await drain(web, 'cluster2', '3s');
  expect(exitCode).toBe(1);
  expect(stderr).toContain('is not live-migratable');
  expect(stderr).toMatch(/Warning: .*apps\/web: It is running.*tsrctl evacuate/);
  await estate.waitForWrites(web);
  expect((await site.get(DRBDResource, web))?.status?.replica).toMatchObject({
    role: 'Primary',
    connection: 'Connected',
  });

  await zone.waitForGroup('web');
  const evacuation = await tsrctl(estate, 'evacuate', nodeOf(web, 'cluster2'), '--yes');
  expect(evacuation.exitCode, evacuation.stderr).toBe(0);
  await draining;
  expect(await bringBack(web, 'cluster2')).toBeLessThan(DISK_KIB / 16);
});

test('an evacuation moves nothing while a group cannot move or a VM is in none, and says so', async () => {
  const { quorum } = estate.clients;
  const create = (name: string, spec = {}) =>
    quorum.create(NodeEvacuation, {
      metadata: zone.ref(name),
      spec: { cluster: 'cluster2', nodeName: nodeOf(db, 'cluster2'), ...spec },
    });
  const until = async (name: string, holds: (status: any) => unknown) =>
    (
      await estate.waitFor(
        'quorum',
        NodeEvacuation,
        zone.ref(name),
        'to get there',
        ({ status }) => status && holds(status),
      )
    ).status;
  await expect(create('typo', { nodeName: 'wroker' })).rejects.toThrow('has no node wroker. Use one of:');

  await estate.kubectl('cluster1', ['cordon', nodeOf(db, 'cluster1')]);
  await estate.waitFor('quorum', ProtectionGroup, zone.ref('db'), 'to see the cordon', ({ status }) =>
    status?.checks?.some(({ reason }) => reason.includes('is cordoned')),
  );
  await create('blocked');
  await until('blocked', ({ message }) => /db cannot fail over: .* is cordoned/.test(message));
  await quorum.patch(NodeEvacuation, zone.ref('blocked'), { spec: { abort: true } });
  expect(await until('blocked', (it) => it.completedAt)).toMatchObject({
    phase: 'Aborted',
    message: 'Aborted on request. No group was moved.',
  });

  await quorum.patch(ProtectionGroup, zone.ref('db'), { spec: { virtualMachines: [] } });
  await request(db, 'to be in no group', ({ replication }) => replication);
  await create('refused');
  expect(await until('refused', (it) => it.completedAt)).toMatchObject({ phase: 'Failed', ungrouped: [db] });
  await create('left', { leaveUngrouped: true });
  expect(await until('left', (it) => it.completedAt)).toMatchObject({
    phase: 'Completed',
    message: expect.stringContaining('Left on the node, in no group: apps/db'),
  });
});
