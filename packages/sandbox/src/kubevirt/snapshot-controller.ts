import { claimNameOf, VirtualMachine } from '@site-recovery/api';
import { Outcome, VolumeSnapshot, VolumeSnapshotClass } from '@site-recovery/kube';
import { keyIn, type Loops } from '../cluster/loops';
import { controlledBy, unlessExists } from '../cluster/objects';
import type { KubeVirtCaches } from './caches';
import { SnapshotContent, VirtualMachineSnapshot, type VolumeBackup } from './snapshot-kinds';

const FINALIZER = 'snapshot.kubevirt.io/vmsnapshot-protection';
const POLL_MS = 100;

/** Sets or clears the status field by which a snapshot or a restore locks a VM. */
export function setLock(
  { client }: Loops,
  vm: VirtualMachine,
  lock: 'snapshotInProgress' | 'restoreInProgress',
  name: string | undefined,
): Promise<VirtualMachine> {
  return client.patchStatus(VirtualMachine, vm, { ...vm.status, [lock]: name }, { compareAndSet: true });
}

/** KubeVirt's snapshot controller. It leaves out a volume that cannot be snapshotted, and succeeds all the same. */
export function addSnapshotController(loops: Loops, { vms }: KubeVirtCaches): void {
  const { client, claims, volumes } = loops;
  const snapshots = loops.informer(VirtualMachineSnapshot);

  async function createContent(
    snapshot: VirtualMachineSnapshot,
    vm: VirtualMachine,
    name: string,
  ): Promise<SnapshotContent> {
    const { namespace, uid = '' } = snapshot.metadata;
    const drivers = (await client.list(VolumeSnapshotClass)).map(({ driver }) => driver);
    const volumeBackups = (vm.spec.template.spec.volumes ?? []).flatMap((volume): VolumeBackup[] => {
      const claim = claims.get(keyIn(vm, claimNameOf(volume) ?? ''));
      const driver = volumes.get(claim?.spec?.volumeName ?? '')?.spec?.csi?.driver;
      if (!claim || !driver || !drivers.includes(driver)) return [];
      const volumeSnapshotName = `vmsnapshot-${uid}-volume-${volume.name}`;
      return [{ volumeName: volume.name, volumeSnapshotName, persistentVolumeClaim: claim }];
    });
    return client.create(SnapshotContent, {
      metadata: { name, namespace, ownerReferences: [controlledBy(VirtualMachineSnapshot, snapshot)] },
      spec: { source: { virtualMachine: { metadata: vm.metadata, spec: vm.spec } }, volumeBackups },
    });
  }

  /** Whether the backup is ready. */
  async function takeBackup(content: SnapshotContent, backup: VolumeBackup): Promise<boolean> {
    const ref = { name: backup.volumeSnapshotName, namespace: content.metadata.namespace };
    const labels = {
      'snapshot.kubevirt.io/source-vm-name': content.spec.source.virtualMachine.metadata.name,
    };
    await unlessExists(
      client.create(VolumeSnapshot, {
        metadata: { ...ref, labels, ownerReferences: [controlledBy(SnapshotContent, content)] },
        spec: { source: { persistentVolumeClaimName: backup.persistentVolumeClaim.metadata.name } },
      }),
    );
    return (await client.get(VolumeSnapshot, ref))?.status?.readyToUse === true;
  }

  async function reconcile(key: string): Promise<Outcome> {
    const found = snapshots.get(key);
    if (!found) return Outcome.done;
    const { name, namespace, uid = '', deletionTimestamp } = found.metadata;
    const vm = vms.get(keyIn(found, found.spec.source.name));
    if (deletionTimestamp || found.status?.readyToUse) {
      if (vm?.status?.snapshotInProgress === name) await setLock(loops, vm, 'snapshotInProgress', undefined);
      if (deletionTimestamp) await client.removeFinalizer(VirtualMachineSnapshot, found, FINALIZER);
      return Outcome.done;
    }
    const held = await client.addFinalizer(VirtualMachineSnapshot, found, FINALIZER);
    const snapshot = await client.patchStatus(VirtualMachineSnapshot, held, {
      phase: 'InProgress',
      readyToUse: false,
    });
    if (!vm || (vm.status?.snapshotInProgress ?? name) !== name) return Outcome.later(POLL_MS);
    await setLock(loops, vm, 'snapshotInProgress', name);

    const contentName = `vmsnapshot-content-${uid}`;
    const content =
      (await client.get(SnapshotContent, { name: contentName, namespace })) ??
      (await createContent(snapshot, vm, contentName));
    const { volumeBackups } = content.spec;
    const ready = await Promise.all(volumeBackups.map((backup) => takeBackup(content, backup)));
    if (ready.includes(false)) return Outcome.later(POLL_MS);

    const includedVolumes = volumeBackups.map(({ volumeName }) => volumeName);
    const excludedVolumes = (vm.spec.template.spec.volumes ?? [])
      .map((volume) => volume.name)
      .filter((volume) => !includedVolumes.includes(volume));
    await client.patchStatus(VirtualMachineSnapshot, snapshot, {
      phase: 'Succeeded',
      readyToUse: true,
      sourceUID: vm.metadata.uid,
      virtualMachineSnapshotContentName: contentName,
      snapshotVolumes: { includedVolumes, excludedVolumes },
    });
    return Outcome.later(0);
  }

  loops
    .controller({ name: 'virt-controller-snapshot', kind: VirtualMachineSnapshot.kind, reconcile })
    .watch(snapshots);
}
