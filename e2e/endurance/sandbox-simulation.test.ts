import { DataVolume, SYSTEM_NAMESPACE, VirtualMachine, VirtualMachineInstance } from '@site-recovery/api';
import {
  Client,
  ConfigMap,
  credentialsFromKubeconfigFile,
  Namespace,
  PersistentVolume,
  PersistentVolumeClaim,
  Pod,
  VolumeSnapshot,
} from '@site-recovery/kube';
import { describe, expect, test } from 'vitest';
import { Subject } from '../kubevirt-faults/actions';
import { isTrue, useEstate, vmManifest, waitFor, Zone } from '../support';

const estate = useEstate();
const namespace = 'apps';

const instanceUid = async (vm) =>
  (await estate.clients.cluster1.get(VirtualMachineInstance, vm))?.metadata.uid;

function lifecycle(verb, vm, client = estate.clients.cluster1) {
  const path = `/apis/subresources.kubevirt.io/v1/namespaces/${vm.namespace}/virtualmachines/${vm.name}/${verb}`;
  return client.request({ method: 'PUT', path, body: {} });
}

async function createClaim(name, spec = {}) {
  await estate.createNamespace(namespace);
  return estate.clients.cluster1.create(PersistentVolumeClaim, {
    metadata: { namespace, name },
    spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '8Mi' } }, ...spec },
  });
}

const waitForBound = (claim) =>
  estate.waitFor('cluster1', PersistentVolumeClaim, claim, 'to bind', (it) => it.status?.phase === 'Bound');

function createHolder(name, { claimName, nodeName, image = 'localhost/site-recovery/control-plane:1' }: any) {
  return estate.clients.cluster1.create(Pod, {
    metadata: { namespace, name },
    spec: {
      nodeName,
      containers: [{ name: 'holder', image, command: ['/usr/bin/sleep', 'infinity'] }],
      volumes: claimName && [{ name: 'disk', persistentVolumeClaim: { claimName } }],
    },
  });
}

const waitForPod = (pod, text) =>
  estate.waitFor('cluster1', Pod, pod, `to show ${text}`, (it) => JSON.stringify(it.status).includes(text));

describe.concurrent('KubeVirt and CDI', () => {
  test('a VM gets its defaults, boots and writes, and deleting it deletes its disks', async () => {
    const { cluster1 } = estate.clients;
    const vm = await estate.createVm({ name: 'plain', disks: [{}, { mode: 'Filesystem' }] });
    const created = await cluster1.get(VirtualMachine, vm);
    expect(created?.spec.template.spec.domain.firmware?.uuid).toMatch(/^[0-9a-f-]{36}$/);
    expect(isTrue(await cluster1.get(VirtualMachineInstance, vm), 'AgentConnected')).toBe(true);
    expect(await estate.waitForWrites(vm)).toMatchObject({ lost: 0, dualWriters: 0 });

    const claim = await cluster1.get(PersistentVolumeClaim, { namespace, name: 'plain-root' });
    expect(claim?.metadata.ownerReferences?.[0]?.kind).toBe(DataVolume.kind);
    await cluster1.delete(VirtualMachine, vm);
    await estate.waitForGone('cluster1', PersistentVolume, { name: claim!.spec!.volumeName! });
  });

  test('the webhook refuses what the CRD accepts', async () => {
    await estate.createNamespace(namespace);
    const manifest = vmManifest({ namespace, name: 'both' });
    await expect(
      estate.clients.cluster1.create(VirtualMachine, {
        ...manifest,
        spec: { ...manifest.spec, running: true },
      }),
    ).rejects.toThrow('Running and RunStrategy are mutually exclusive');
  });

  test('a Manual VM obeys start, restart and stop, for those who may ask', async () => {
    const vm = await estate.createVm({ name: 'manual', runStrategy: 'Manual' });
    const nobody = await estate.kubectl('cluster1', ['create', 'token', 'default', '-n', namespace]);
    await expect(lifecycle('start', vm, estate.clients.cluster1.withToken(nobody.trim()))).rejects.toThrow(
      'cannot update resource "virtualmachines/start"',
    );
    await expect(lifecycle('stop', vm)).rejects.toThrow('VM is not running');

    await lifecycle('start', vm);
    await estate.waitForVm(vm, 'cluster1');
    const first = await instanceUid(vm);
    await lifecycle('restart', vm);
    await waitFor(
      'a new instance',
      () => instanceUid(vm),
      (uid) => uid && uid !== first,
    );
    await estate.waitForVm(vm, 'cluster1');
    await lifecycle('stop', vm);
    await estate.waitForGone('cluster1', VirtualMachineInstance, vm);
  });

  test('a VM waits for the ConfigMap that it mounts', async () => {
    const { cluster1 } = estate.clients;
    const vm = { namespace, name: 'configured' };
    const manifest: any = vmManifest(vm);
    manifest.spec.template.spec.volumes.push({ name: 'settings', configMap: { name: 'settings' } });
    await estate.createNamespace(namespace);
    await cluster1.create(VirtualMachine, manifest);
    const launchers = () => cluster1.list(Pod, { labelSelector: 'vm.kubevirt.io/name=configured' });
    await waitFor('the launcher to wait', launchers, ([pod]) =>
      pod?.status?.containerStatuses?.[0]?.state?.waiting?.message?.includes('"settings" not found'),
    );
    await cluster1.create(ConfigMap, { metadata: { namespace, name: 'settings' } });
    await estate.waitForVm(vm, 'cluster1');
  });

  test('a guest that refuses to stop writes on until its pod is killed', async () => {
    const { cluster1 } = estate.clients;
    const guest = { refuseToStop: true, noGuestAgent: true };
    const vm = await estate.createVm({ name: 'stubborn', guest, terminationGracePeriodSeconds: 3600 });
    expect(isTrue(await cluster1.get(VirtualMachineInstance, vm), 'AgentConnected')).toBe(false);
    await lifecycle('stop', vm);
    await estate.waitForVm(vm, 'cluster1', 'Stopping');
    await estate.waitForWrites(vm);

    const [launcher] = await cluster1.list(Pod, { labelSelector: 'vm.kubevirt.io/name=stubborn' });
    await cluster1.delete(Pod, launcher!, { gracePeriodSeconds: 1 });
    await estate.waitForGone('cluster1', VirtualMachineInstance, vm);
  });

  test('a VM that fits no node says so', async () => {
    const vm = { namespace, name: 'huge' };
    await estate.createNamespace(namespace);
    await estate.clients.cluster1.create(VirtualMachine, vmManifest({ ...vm, memory: '1Ti' }));
    const { status } = await estate.waitForVm(vm, 'cluster1', 'ErrorUnschedulable');
    expect(JSON.stringify(status)).toContain('2 Insufficient memory');
  });

  test('a claim is restored from a snapshot, and one of an unknown class stays Pending', async () => {
    const { cluster1 } = estate.clients;
    const classless = await createClaim('classless', { storageClassName: 'missing' });
    await waitForBound(await createClaim('original'));
    const snapshot = await cluster1.create(VolumeSnapshot, {
      metadata: { namespace, name: 'snapshot' },
      spec: { source: { persistentVolumeClaimName: 'original' } },
    });
    const dataSource = { apiGroup: 'snapshot.storage.k8s.io', kind: 'VolumeSnapshot', name: 'snapshot' };
    await waitForBound(await createClaim('restored', { dataSource }));
    await cluster1.delete(VolumeSnapshot, snapshot);
    await estate.waitForGone('cluster1', VolumeSnapshot, snapshot);
    expect((await cluster1.get(PersistentVolumeClaim, classless))?.status?.phase).toBe('Pending');
  });

  test('a ReadWriteOnce claim serves one node at a time, and an unknown image never starts', async () => {
    const [one, two] = estate.machines.cluster1.map(({ name }) => name);
    await waitForBound(await createClaim('single'));
    const first = await createHolder('first', { claimName: 'single', nodeName: one });
    await waitForPod(first, 'Running');
    const second = await createHolder('second', { claimName: 'single', nodeName: two });
    await waitForPod(second, 'Multi-Attach');
    await estate.clients.cluster1.delete(Pod, first);
    await waitForPod(second, 'Running');

    await waitForPod(await createHolder('stranger', { image: 'localhost/unknown' }), 'ErrImagePull');
  });
});

describe('faults', () => {
  test('a killed process restarts, and kubectl shows the log of either run', async () => {
    const selection = {
      namespace: SYSTEM_NAMESPACE,
      labelSelector: 'app.kubernetes.io/component=zone-controller',
    };
    const [pod] = await estate.clients.quorum.list(Pod, selection);
    await estate.fault('kill', 'protection-zone-controller');
    const { status } = await estate.waitFor('quorum', Pod, pod!, 'to be ready again', (it) => {
      return it.status?.containerStatuses?.[0]?.restartCount === 1 && isTrue(it, 'Ready');
    });
    expect(status?.containerStatuses?.[0]?.lastState?.terminated?.exitCode).toBe(137);

    const logs = (...flags) =>
      estate.kubectl('quorum', ['logs', '-n', SYSTEM_NAMESPACE, pod!.metadata.name, ...flags]);
    const [previous, current] = [await logs('--previous'), await logs()];
    expect(previous).not.toBe('');
    expect(current).not.toBe('');
    expect((await estate.logs('zone-controller')).startsWith(previous + current)).toBe(true);
    await expect(estate.fault('kill', 'nobody')).rejects.toThrow('Nothing named "nobody" runs');
  });

  test('an isolated site is silent to the zone alone', async () => {
    const zone = new Client(await credentialsFromKubeconfigFile(estate.sandbox.zoneKubeconfigPaths.cluster1));
    await zone.list(Namespace);
    await estate.fault('isolate', 'cluster1');
    await expect(zone.list(Namespace, { timeoutMs: 500 })).rejects.toThrow(/answer/i);
    expect(await estate.clients.cluster1.list(Namespace)).not.toHaveLength(0);
    await estate.fault('rejoin', 'cluster1');
    expect(await zone.list(Namespace)).not.toHaveLength(0);
    await zone.close();
  });

  test('an instance ends though the API server got only halfway through deleting its pod', async () => {
    const { cluster1 } = estate.clients;
    const vm = await new Subject(estate, new Zone(estate, 'none'), 'halfway').create();
    // Admission runs before the grace period is set to 0, and again before the pod is removed.
    const halfway = 'oldObject.metadata.?deletionGracePeriodSeconds.orValue(1) == 0';
    const allow = await vm.forbid('cluster1', 'pods', 'DELETE', halfway);
    await cluster1.patch(VirtualMachine, vm.ref, { spec: { runStrategy: 'Halted' } });
    await waitFor(
      'its pod to be left with no grace period',
      () => cluster1.list(Pod, { namespace: vm.name }),
      ([pod]) => pod?.metadata.deletionGracePeriodSeconds === 0,
    );
    await allow();
    await estate.waitForGone('cluster1', VirtualMachineInstance, vm.ref);
  });

  test('a guest outlives its API server, and after a power loss its run strategy decides', async () => {
    const [always, manual] = await Promise.all([
      estate.createVm({ name: 'always' }),
      estate.createVm({ name: 'by-hand', runStrategy: 'Manual' }),
    ]);
    await lifecycle('start', manual);
    await estate.waitForVm(manual, 'cluster1');
    const before = await instanceUid(always);

    await estate.fault('api-down', 'cluster1');
    await expect(instanceUid(always)).rejects.toThrow();
    await estate.waitForWrites(always);
    await estate.fault('api-up', 'cluster1');
    expect(await instanceUid(always)).toBe(before);

    await estate.fault('site-down', 'cluster1');
    const atPowerLoss = await estate.writes(always);
    await expect(estate.clients.cluster1.list(Namespace, { timeoutMs: 500 })).rejects.toThrow(/answer/i);
    expect(await estate.writes(always)).toEqual(atPowerLoss);

    await estate.fault('site-up', 'cluster1');
    expect(await estate.waitForWrites(always)).toMatchObject({ lost: 0 });
    expect(await instanceUid(always)).not.toBe(before);
    await estate.waitFor(
      'cluster1',
      VirtualMachineInstance,
      manual,
      'to fail',
      (it) => it.status?.phase === 'Failed',
    );
  });
});
