// Under default settings, nothing destroys the copy that a recovery would need.
import {
  DRBDResource,
  ProtectionRequest,
  ReplicaReseed,
  ZONE_CONFIG_MAP,
  type ClusterId,
  type VmRef,
} from '@site-recovery/api';
import { Lvm } from '@site-recovery/drbd';
import { ConfigMap, Pod } from '@site-recovery/kube';
import { beforeAll, expect, test } from 'vitest';
import { Application, UNPLANNED } from '../disasters';
import { beginAddingDisk } from '../lab/changes';
import { Reseeds } from '../reseed';
import { useEstate, waitFor, type Zone } from '../support';

const estate = useEstate();
let zone: Zone;
let reseeds: Reseeds;
let app: Application;
let vm: VmRef;

beforeAll(async () => {
  zone = await estate.createZone();
  reseeds = new Reseeds(estate, zone);
  app = await Application.create(estate, zone, 'shop', [{ name: 'db', disks: [{}, { mode: 'Filesystem' }] }]);
  vm = app.vms[0]!;
});

/** Loses the active site, and recovers with all that had been written by `before`. */
async function expectRecoveryAt(
  target: ClusterId,
  source: ClusterId,
  before: { acknowledged: number; lost: number },
) {
  await estate.fault('site-down', source);
  await app.failover(target, { ...UNPLANNED, acceptDataLoss: true });
  const { acknowledged, lost } = await estate.waitForWrites(vm);
  expect(acknowledged - lost).toBeGreaterThan(before.acknowledged - before.lost);
  await app.writeOffLosses();
  await estate.fault('site-up', source);
  await app.limitResync(null);
  await app.expectHealthyAt(target);
}

test('a pool grows before it fills, while its volume group has room', async () => {
  const { machine } = await reseeds.copy(vm, 'cluster2');
  const { volumeGroup } = (machine as any).chassis;
  const { poolBytes } = volumeGroup;
  const pool = async () => (await new Lvm(machine.host).list()).find(({ isThinPool }) => isThinPool)!;
  Object.assign(volumeGroup, {
    poolBytes: Math.ceil(volumeGroup.poolUsedBytes / 2 ** 22) * 2 ** 22,
    freeBytes: 2 ** 30,
  });
  await waitFor('the pool to grow', pool, ({ usedBytes, sizeBytes }) => usedBytes < 0.8 * sizeBytes);
  Object.assign(volumeGroup, { poolBytes, freeBytes: 0 });
});

test('a pod that mounts the VM’s own claim makes the copies untrusted, until they have been compared', async () => {
  const { cluster1 } = estate.clients;
  const { node: nodeName } = await reseeds.copy(vm, 'cluster1');
  const { spec } = (await cluster1.get(DRBDResource, vm))!;
  const volumes = [
    { name: 'disk', persistentVolumeClaim: { claimName: spec.volumes[0]!.backingClaimName! } },
  ];
  const backup = {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { namespace: vm.namespace, name: 'backup' },
    spec: { nodeName, volumes, containers: [{ name: 'backup', image: 'backup' }] },
  };
  // Admission refuses it, unless it is down or an administrator goes round it.
  const asManager = '--field-manager=site-recovery-quorum-control-plane';
  await estate.kubectl('cluster1', ['create', asManager, '-f', '-'], JSON.stringify(backup));
  await app.waitForReplicas('cluster1', 'to name the pod', ({ problem }) =>
    problem?.includes('past DRBD, so this copy is not trusted: backup'),
  );
  await app.waitForDegraded();
  expect(await app.tryFailover('cluster2', UNPLANNED)).toMatchObject({ undo: { reason: 'WouldLoseData' } });

  await cluster1.delete(Pod, backup, { gracePeriodSeconds: 0 });
  await app.expectHealthyAt('cluster1');
});

test('the active site dies in a re-seed: the VM boots from the old copy', async () => {
  const old = await reseeds.copy(vm, 'cluster2');
  await app.limitResync('1Ki');
  const before = await estate.writes(vm);
  const reseed = await reseeds.request(vm, 'cluster2');
  await reseeds.atStep(reseed, 'Syncing');
  // The way back must outlive the witness record too.
  const record = async () => (await app.records())[0]?.reseeding;
  const { by } = (await record())!;
  const older = { status: { witness: { revision: 1, reseeding: null } } };
  await estate.clients.quorum.patch(ProtectionRequest, zone.requestRef(vm), older, { subresource: 'status' });
  await waitFor(
    'the re-seed to claim the rebuilt record',
    record,
    (mark) => mark?.by === by && mark.canGoBack,
  );
  await expectRecoveryAt('cluster2', 'cluster1', before);

  expect((await reseeds.copy(vm, 'cluster2')).node).toBe(old.node);
  expect((await reseeds.ended(reseed)).message).toContain(`The old copy on ${old.node} is the standby again`);
});

test('a re-seed that cannot connect takes up the old copy, on the user’s own claims', async () => {
  const old = await reseeds.copy(vm, 'cluster1');
  const tune = (protectPrepareTimeout: string | null) =>
    estate.clients.quorum.patch(ConfigMap, zone.ref(ZONE_CONFIG_MAP), { data: { protectPrepareTimeout } });
  await tune('15s');
  await estate.fault('link-down');
  const reseed = await reseeds.request(vm, 'cluster1', undefined, { acceptDataLoss: true });
  await reseeds.atStep(reseed, 'Connecting');
  await tune(null);
  await estate.waitFor('quorum', ReplicaReseed, reseed, 'to go back', ({ status }) => status?.resumesAt);
  expect(await reseeds.ended(reseed)).toMatchObject({
    phase: 'Failed',
    message: expect.stringContaining('standby again'),
  });

  await estate.fault('link-up');
  await app.expectHealthyAt('cluster2');
  expect(await reseeds.copy(vm, 'cluster1')).toMatchObject({
    node: old.node,
    spec: { volumes: old.spec.volumes.map(({ backingClaimName }) => ({ backingClaimName })) },
  });
  await app.failover('cluster1');
  await app.expectHealthyAt('cluster1');
});

test('the link is cut in an added disk’s first sync, and the active site dies in the resync: the VM boots without it', async () => {
  await app.limitResync('1Ki');
  const before = await estate.writes(vm);
  await beginAddingDisk(estate, zone, vm, { name: 'logs', mode: 'Block', size: '1Gi' });
  await app.waitForReplicas(
    'cluster2',
    'to sync the disk',
    ({ volumes }) => volumes[2]?.replication === 'SyncTarget',
  );
  await estate.waitForVm(vm, 'cluster1');
  await estate.fault('link-down');
  await app.waitForReplicas(
    'cluster1',
    'to write alone',
    ({ connection, frozen }) => connection !== 'Connected' && !frozen,
  );
  await app.waitForWrites(60);
  await estate.fault('link-up');
  await app.waitForReplicas('cluster2', 'to be torn', ({ volumes }) => volumes[0].disk === 'Inconsistent');
  await expectRecoveryAt('cluster2', 'cluster1', before);
});
