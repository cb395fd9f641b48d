// What the platform beneath can lack, and how that is told before a VM is touched.
import {
  DRBDNode,
  DRBDResource,
  findCondition,
  ProtectionGroup,
  ProtectionZone,
  ReplicaReseed,
  SYSTEM_NAMESPACE,
  VirtualMachine,
  VirtualMachineInstance,
  type VmRef,
} from '@site-recovery/api';
import { HELPER_PATH, resourceFolder, SELINUX_POLICY_PATH, STATE_ROOT } from '@site-recovery/drbd';
import { ConfigMap, PersistentVolume, PersistentVolumeClaim, Pod, Service } from '@site-recovery/kube';
import { beforeAll, describe, expect, test } from 'vitest';
import { ProtectedVm } from '../lifecycle/actions';
import { Route, serveKind } from '../packaging/openshift';
import { Reseeds } from '../reseed';
import { useEstate, vmManifest, waitFor, type Zone } from '../support';
import { tsrctl } from '../support/tsrctl';

const estate = useEstate();
let zone: Zone;
let db: ProtectedVm;

beforeAll(async () => {
  zone = await estate.createZone();
  db = new ProtectedVm(estate, zone, await estate.createVm({ name: 'db' }));
  await zone.protect(db.ref);
});

const siteOf = (node: string) => (node.startsWith('cluster1') ? 'cluster1' : 'cluster2');
const machineOf = (node: string): any => estate.machines[siteOf(node)].find(({ name }) => name === node);
const nodesOf = (site: 'cluster1' | 'cluster2') => estate.machines[site].map(({ name }) => name);
const standbyNode = async () => (await db.resourceAt('cluster2')).status!.placement!.nodeName;
const doctor = async () => (await tsrctl(estate, 'doctor')).stdout.replace(/\s+/g, ' ');
const instanceUid = async (vm: VmRef) =>
  (await estate.clients.cluster1.get(VirtualMachineInstance, vm))!.metadata.uid;
const nodeWhere = (name: string, goal: string, holds: (node: DRBDNode) => unknown) =>
  estate.waitFor(siteOf(name), DRBDNode, { name }, goal, holds);

async function restartAgent(node: string) {
  const client = estate.clients[siteOf(node)];
  const labelSelector = 'app.kubernetes.io/component=drbd-node-agent';
  const fieldSelector = `spec.nodeName=${node}`;
  for (const pod of await client.list(Pod, { namespace: SYSTEM_NAMESPACE, labelSelector, fieldSelector }))
    await client.delete(Pod, pod);
}

async function setPools(nodes: string[], facts: object) {
  const changes = nodes.map(async (node) => {
    Object.assign(machineOf(node).chassis.volumeGroup, facts);
    await restartAgent(node);
    await nodeWhere(node, 'to report its pool', ({ status }) =>
      Object.entries(facts).every(([key, value]) => (status?.pools?.[0] as any)?.[key] === value),
    );
  });
  await Promise.all(changes);
}

/** Changes the storage behind a claim at cluster1. */
async function setStorage(name: string, facts: object) {
  const { cluster1 } = estate.clients;
  const claim = await estate.waitFor(
    'cluster1',
    PersistentVolumeClaim,
    { namespace: db.ref.namespace, name },
    'to be bound',
    ({ status }) => status?.phase === 'Bound',
  );
  const volume = (await cluster1.get(PersistentVolume, { name: claim.spec!.volumeName! }))!;
  Object.assign(machineOf('cluster1-worker-1').chassis.storage.volume(volume.spec!.csi!.volumeHandle), facts);
}

/** Asks for protection, and gives the message that holds this text. The VM must not have been stopped. */
async function expectRefusal(vm: VmRef, text: string | RegExp) {
  const before = await instanceUid(vm);
  await zone.requestProtection(vm);
  const status = await new ProtectedVm(estate, zone, vm).waitForStatus(`to say ${text}`, ({ message }) =>
    message?.match(text),
  );
  expect(await instanceUid(vm)).toBe(before);
  expect((await estate.clients.cluster1.get(VirtualMachine, vm))!.spec.runStrategy).toBe('Always');
  return status;
}

describe('a claim', { concurrent: true }, () => {
  test.for([
    ['block', {}],
    ['image', { mode: 'Filesystem' }],
    ['sole', { accessMode: 'ReadWriteOncePod' }],
  ] as const)(
    'with other sectors than the pools’ is refused while its VM runs on: %s',
    async ([name, disk]) => {
      const vm = await estate.createVm({ name, disks: [disk] });
      const before = await instanceUid(vm);
      await setStorage(`${name}-root`, { sectorBytes: 4096 });
      await expectRefusal(
        vm,
        `PVC ${name}-root has 4096-byte sectors, the thin pool of cluster1-worker-. at \\w+ has 512-byte`,
      );
      await zone.waitForProtection(vm, 'Failed');
      expect(await instanceUid(vm)).toBe(before);
    },
  );

  test.for([
    ['nfs', 'ReadWriteMany'],
    ['nfs-sole', 'ReadWriteOncePod'],
  ] as const)('on NFS that squashes root is named while its VM runs on: %s', async ([name, accessMode]) => {
    const vm = await estate.createVm({ name, disks: [{ mode: 'Filesystem', accessMode }] });
    await setStorage(`${name}-root`, { squashesRoot: true });
    await expectRefusal(vm, `may not read and write disk.img in PVC ${name}-root.*no_root_squash`);
    await setStorage(`${name}-root`, { squashesRoot: false });
    await zone.waitForProtection(vm);
  });

  test('with TPM state on such NFS is named too', async () => {
    const vm = { ...db.ref, name: 'sealed' };
    const manifest: any = vmManifest(vm);
    manifest.spec.template.spec.domain.devices.tpm = { persistent: true };
    await estate.clients.cluster1.create(VirtualMachine, manifest);
    await estate.waitForVm(vm, 'cluster1');
    const claims = await estate.clients.cluster1.list(PersistentVolumeClaim, { namespace: vm.namespace });
    const { name } = claims.find(({ metadata }) =>
      metadata.name.startsWith('persistent-state-for-sealed'),
    )!.metadata;
    await setStorage(name, { squashesRoot: true });
    await expectRefusal(vm, `in PVC ${name}.*no_root_squash`);
  });

  test('that is added with other sectors is refused with no restart', async () => {
    const before = await instanceUid(db.ref);
    await db.addDisk('cluster1', 'logs');
    await setStorage('db-logs', { sectorBytes: 4096 });
    await db.include('logs');
    const { message } = await db.waitForStatus(
      'to refuse',
      ({ including, step }) => including?.failure && !step,
    );
    expect(message).toContain('PVC db-logs has 4096-byte sectors');
    expect(await instanceUid(db.ref)).toBe(before);
  });
});

test('a node whose kernel cannot run the helper says so, and its replicas stay up', async () => {
  const node = await standbyNode();
  const { host } = machineOf(node);
  const script = await host.readFile(HELPER_PATH);
  const reason = (wanted: string) =>
    nodeWhere(node, `to be ${wanted}`, (it) => findCondition(it, 'Ready')?.reason === wanted);
  await host.writeFile(HELPER_PATH, script, { mode: 0o644 });
  await restartAgent(node);
  expect(findCondition(await reason('HelperCannotRun'), 'Ready')).toMatchObject({ status: 'False' });
  expect(await doctor()).toContain(`semodule -i ${SELINUX_POLICY_PATH}`);
  expect(await host.readFile(SELINUX_POLICY_PATH)).toContain('(typetransition kernel_t');
  expect((await db.resourceAt('cluster2')).status!.replica).toMatchObject({
    connection: 'Connected',
    usable: 'Yes',
  });

  await host.writeFile(HELPER_PATH, script, { mode: 0o755 });
  await reason('Ready');
});

test('a reinstalled node whose pool is not active yet does not take its copy for blank', async () => {
  const machine = machineOf(await standbyNode());
  const folder = resourceFolder((await db.resourceAt('cluster2')).spec.resourceName);
  const replicaWhere = (goal: string, holds: (replica: any) => unknown) =>
    estate.waitFor('cluster2', DRBDResource, db.ref, goal, ({ status }) => holds(status?.replica));
  await estate.fault('site-down', 'cluster2');
  machine.chassis.files.remove(STATE_ROOT);
  machine.chassis.volumeGroup.isActive = false;
  await estate.fault('site-up', 'cluster2');
  await replicaWhere('to lack its pool', ({ problem }) => problem?.includes('has no thin pool'));
  expect(await machine.host.list(folder)).toEqual([]);

  machine.chassis.volumeGroup.isActive = true;
  await replicaWhere(
    'to be usable',
    ({ usable, connection }) => usable === 'Yes' && connection === 'Connected',
  );
  expect(await estate.waitForWrites(db.ref)).toMatchObject({ lost: 0, dualWriters: 0 });
});

test('a pool with other sectors takes neither a new VM nor a re-seed, and large chunks are named', async () => {
  const current = await standbyNode();
  const spare = nodesOf('cluster2').find((node) => node !== current)!;
  await setPools([spare], { sectorBytes: 4096, chunkBytes: 4 * 2 ** 20 });
  const misfit = /thin pool \S+ has 4096-byte sectors, and disk root needs 512-byte ones/;
  const reseed = await new Reseeds(estate, zone).request(db.ref, 'cluster2', spare);
  const { status } = await estate.waitFor('quorum', ReplicaReseed, reseed, 'to say why', (it) =>
    it.status?.message?.match(misfit),
  );
  expect(status!.committedAt).toBeUndefined();
  await estate.clients.quorum.patch(ReplicaReseed, reseed, { spec: { abort: true } });
  await nodeWhere(spare, 'to name its chunks', (it) =>
    findCondition(it, 'Ready')?.message.includes('chunks of 4096 KiB'),
  );

  await setPools([current], { sectorBytes: 4096 });
  await expectRefusal(await estate.createVm({ name: 'late' }), misfit);
  const report = await doctor();
  expect(report).toMatch(
    /No VM can be protected: the pools have 512-byte sectors at \w+, and 4096-byte ones/,
  );
  expect(report).toMatch(/chunks of 4096 KiB.*--chunksize 64k/);
});

test('copies that release 0.2.0 made with two sector sizes are named by the group and by doctor', async () => {
  await estate.clients.quorum.create(ProtectionGroup, {
    metadata: zone.ref('db'),
    spec: { virtualMachines: [db.ref] },
  });
  for (const volume of machineOf(await standbyNode()).chassis.volumeGroup.volumes.values())
    volume.sectorBytes = 4096;
  const { spec } = await db.resourceAt('cluster2');
  const volumes = spec.volumes.map((volume) => ({ ...volume, sectorBytes: undefined }));
  await estate.clients.cluster2.patch(DRBDResource, db.ref, { spec: { volumes } });
  await estate.waitFor('quorum', ProtectionGroup, zone.ref('db'), 'to warn', ({ status }) =>
    status?.checks?.some(
      ({ result, reason }) => result === 'warn' && reason.includes('differ in sector size'),
    ),
  );
  expect(await doctor()).toMatch(/The two copies of \S+db differ in sector size/);
});

test('a disk.img is served with 4 KiB sectors where everything has them', async () => {
  await setPools(nodesOf('cluster1'), { sectorBytes: 4096 });
  const vm = await estate.createVm({ name: 'native', disks: [{ mode: 'Filesystem' }] });
  await setStorage('native-root', { sectorBytes: 4096 });
  const { status } = await zone.protect(vm);
  for (const site of ['cluster1', 'cluster2'] as const) {
    const { host } = machineOf(
      (await estate.clients[site].get(DRBDResource, vm))!.status!.placement!.nodeName,
    );
    const gate = `/dev/mapper/${status!.resourceName}-gate-0`;
    expect((await host.run('blockdev', ['--getss', gate], { timeoutMs: 5000 })).stdout).toBe('4096\n');
  }
});

test('user workload monitoring that is off is named for each cluster, until it is on', async () => {
  const serve = async (cluster: 'quorum' | 'cluster2', namespace: string, name: string) => {
    await estate.kubectl(cluster, ['create', 'namespace', namespace]);
    await estate.clients[cluster].create(Service, {
      metadata: { namespace, name },
      spec: { clusterIP: 'None' },
    });
  };
  const warning = async () => {
    const [found] = await estate.clients.quorum.list(ProtectionZone, { namespace: zone.namespace });
    return findCondition(found, 'AlertsEvaluated')?.message ?? 'none';
  };
  expect(await warning()).toBe('none');
  for (const cluster of ['quorum', 'cluster2'] as const)
    await serve(cluster, 'openshift-monitoring', 'prometheus-k8s');
  await waitFor('the warning', warning, (message) => /off at the quorum cluster and \w+, so/.test(message));
  expect(await doctor()).toContain('enableUserWorkload: true');

  for (const cluster of ['quorum', 'cluster2'] as const)
    await serve(cluster, 'openshift-user-workload-monitoring', 'prometheus-user-workload');
  await waitFor('the warning to go', warning, (message) => message === 'none');
});

test('on OpenShift, the operator asks for the authorities that the cluster trusts', async () => {
  await serveKind(estate, 'quorum', Route);
  const ref = { namespace: SYSTEM_NAMESPACE, name: 'site-recovery-console-trusted-ca' };
  const { metadata } = await estate.waitFor('quorum', ConfigMap, ref, 'to exist', () => true);
  expect(metadata.labels).toHaveProperty(['config.openshift.io/inject-trusted-cabundle'], 'true');
});
