// The real programs in the sandbox, and the simulated launcher beside theirs.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { DataVolume, VirtualMachine, VirtualMachineInstance, type VmRef } from '@site-recovery/api';
import { parseQuantity, PersistentVolumeClaim, Pod, requestedMemory } from '@site-recovery/kube';
import { kubeVirtBinDir, launcherPod } from '@site-recovery/sandbox';
import { expect, test } from 'vitest';
import { Subject } from '../kubevirt-faults/actions';
import { useEstate, vmManifest, Zone } from '../support';

const estate = useEstate();

/** KubeVirt's own plumbing, which the simulated launcher has no use for. */
const NOT_SIMULATED = /^(public|sockets|ephemeral-disks|libvirt-runtime|container-disks|hotplug-disks)$/;

function outline(pod: any) {
  const {
    securityContext,
    readinessGates,
    nodeSelector,
    initContainers = [],
    containers,
    volumes,
  } = pod.spec;
  const container = ({ name, image, command, args, restartPolicy, resources, ...rest }: any) => ({
    name,
    image,
    program: command[0],
    args,
    restartPolicy,
    devices: Object.keys(resources.limits ?? {}).filter((resource) => resource.includes('/')),
    volumeDevices: rest.volumeDevices ?? [],
    volumeMounts: rest.volumeMounts
      .filter((mount: any) => !NOT_SIMULATED.test(mount.name))
      .map((mount: any) => ({ ...mount, source: volumes.find((it: any) => it.name === mount.name) }))
      .toSorted((a: any, b: any) => a.mountPath.localeCompare(b.mountPath)),
  });
  return {
    securityContext,
    readinessGates,
    nodeSelector,
    initContainers: initContainers.map(container),
    containers: containers.map(container),
  };
}

async function launchersOf(vm: VmRef) {
  const client = estate.clients.cluster1;
  const instance = (await client.get(VirtualMachineInstance, vm))!;
  const pods = await client.list(Pod, { namespace: vm.namespace });
  const real = pods.find(({ metadata }) => metadata.ownerReferences![0]!.uid === instance.metadata.uid)!;
  const claims = await client.list(PersistentVolumeClaim, { namespace: vm.namespace });
  const isBlock = (name: string) =>
    claims.find((it) => it.metadata.name === name)!.spec!.volumeMode === 'Block';
  const state = real.spec!.volumes!.find(({ name }) => name === 'vm-state')?.persistentVolumeClaim?.claimName;
  return { real, simulated: launcherPod(instance, isBlock, state) as Pod };
}

test.concurrent.for<[string, object, object]>([
  ['plain', {}, {}],
  [
    'sealed',
    { firmware: { bootloader: { efi: { persistent: true, secureBoot: false } } } },
    { tpm: { persistent: true } },
  ],
  [
    'headless',
    { cpu: { sockets: 2, cores: 3 }, resources: { requests: { memory: '2Gi' } } },
    { autoattachGraphicsDevice: false, logSerialConsole: false },
  ],
])('the simulated launcher of a %s VM is like the real one', async ([name, domain, devices]) => {
  const vm = { namespace: 'launchers', name };
  const draft: any = vmManifest({ ...vm, memory: '2Gi', disks: [{}, { mode: 'Filesystem' }] });
  Object.assign(draft.spec.template.spec.domain, domain);
  Object.assign(draft.spec.template.spec.domain.devices, devices);
  await estate.createNamespace(vm.namespace);
  await estate.clients.cluster1.create(VirtualMachine, draft);
  await estate.waitForVm(vm, 'cluster1');

  const { real, simulated } = await launchersOf(vm);
  expect(outline(simulated)).toEqual(outline(real));
  // KubeVirt rounds the page tables in units of its own.
  expect(Math.abs(requestedMemory(simulated) - requestedMemory(real))).toBeLessThan(parseQuantity('4Ki'));
});

test('a VM starts once its first state claim is bound, however often KubeVirt has found it pending', async () => {
  const vm = new Subject(estate, new Zone(estate, 'none'), 'slow-state');
  const { cluster1 } = estate.clients;
  await estate.createNamespace(vm.name);
  const allow = await vm.forbid('cluster1', 'persistentvolumes', 'CREATE');
  const draft: any = vmManifest({ ...vm.ref, disks: [] });
  draft.spec.template.spec.domain.devices.tpm = { persistent: true };
  await cluster1.create(VirtualMachine, draft);
  await vm.waitUntil('cluster1', 'to wait for its state claim', ({ status }) =>
    status?.conditions?.some(({ reason }: any) => reason === 'BackendStorageNotReady'),
  );
  // Each change costs a retry. After these, the next is a quarter of an hour away.
  for (let change = 0; change < 50; change++) {
    await estate.kubectl('cluster1', ['annotate', 'vmi', vm.name, '-n', vm.name, `change-${change}=`]);
  }

  await allow();
  expect((await estate.waitForVm(vm.ref, 'cluster1')).status!.printableStatus).toBe('Running');
});

test('the real programs come back with their site’s power, and start its VMs again', async () => {
  const vm = await estate.createVm({ name: 'survivor' });
  const uid = async () => (await estate.clients.cluster1.get(VirtualMachineInstance, vm))?.metadata.uid;
  const before = await uid();
  await estate.fault('site-down', 'cluster1');
  await estate.fault('site-up', 'cluster1');
  expect((await estate.waitForWrites(vm)).lost).toBe(0);
  await estate.waitForVm(vm, 'cluster1');
  expect(await uid()).not.toBe(before);
});

test('after that CDI fills a new claim, adopts an old one, and both go with their VM', async () => {
  const { cluster1 } = estate.clients;
  const [filled, adopted] = ['heir-root', 'heir-data1'].map((name) => ({ namespace: 'apps', name }));
  const old = await cluster1.create(PersistentVolumeClaim, {
    metadata: adopted!,
    spec: {
      accessModes: ['ReadWriteOnce'],
      volumeMode: 'Block',
      resources: { requests: { storage: '64Mi' } },
    },
  });
  const vm = await estate.createVm({ name: 'heir', disks: [{}, {}] });

  for (const ref of [filled!, adopted!]) {
    const { metadata } = (await cluster1.get(DataVolume, ref))!;
    expect((await cluster1.get(PersistentVolumeClaim, ref))!.metadata.ownerReferences).toMatchObject([
      { uid: metadata.uid, controller: true },
    ]);
  }
  expect((await cluster1.get(PersistentVolumeClaim, adopted!))!.metadata.uid).toBe(old.metadata.uid);
  // Only the real one has populators.
  expect((await cluster1.get(PersistentVolumeClaim, filled!))!.spec!.dataSource?.kind).toBe(
    existsSync(join(kubeVirtBinDir(), 'cdi-controller')) ? 'VolumeImportSource' : undefined,
  );

  await cluster1.delete(VirtualMachine, vm);
  for (const ref of [filled!, adopted!]) await estate.waitForGone('cluster1', PersistentVolumeClaim, ref);
});
