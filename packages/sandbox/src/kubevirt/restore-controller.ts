import { claimNameOf, DataVolume, VirtualMachine, VirtualMachineRestore } from '@site-recovery/api';
import {
  ApiError,
  isConflict,
  keyOf,
  Outcome,
  PersistentVolumeClaim,
  VolumeSnapshot,
} from '@site-recovery/kube';
import { z } from 'zod';
import { keyIn, type Loops } from '../cluster/loops';
import { controlledBy, stamped } from '../cluster/objects';
import type { KubeVirtCaches } from './caches';
import { lifecycleOutcome } from './lifecycle';
import { strategyPatch } from './run-strategy';
import { setLock } from './snapshot-controller';
import { SnapshotContent, VirtualMachineSnapshot, type VolumeBackup } from './snapshot-kinds';

const FINALIZER = 'snapshot.kubevirt.io/vmrestore-protection';
const LAST_RESTORE = 'restore.kubevirt.io/lastRestoreUID';
const POLL_MS = 100;

const restoreSpec = z.object({
  virtualMachineSnapshotName: z.string(),
  targetReadinessPolicy: z.string().optional(),
  volumeRestorePolicy: z.string().optional(),
});
const progress = z.object({ deletedDataVolumes: z.array(z.string()) });

const markOf = ({ metadata }: VirtualMachineRestore): string => `${metadata.name}-${metadata.uid ?? ''}`;

function restoredClaimName(restore: VirtualMachineRestore, backup: VolumeBackup): string {
  return restoreSpec.parse(restore.spec).volumeRestorePolicy === 'InPlace'
    ? backup.persistentVolumeClaim.metadata.name
    : `restore-${restore.metadata.uid ?? ''}-${backup.volumeName}`;
}

/** The snapshot's spec on the restored claims, with the VM's own run strategy. */
function restoredSpec(
  restore: VirtualMachineRestore,
  { spec: { source, volumeBackups } }: SnapshotContent,
  vm: VirtualMachine,
): VirtualMachine['spec'] {
  const spec = structuredClone(source.virtualMachine.spec);
  for (const backup of volumeBackups) {
    const name = restoredClaimName(restore, backup);
    const volume = spec.template.spec.volumes?.find((candidate) => candidate.name === backup.volumeName);
    const template = spec.dataVolumeTemplates?.find(
      ({ metadata }) => volume && metadata.name === claimNameOf(volume),
    );
    if (template) template.metadata.name = name;
    if (volume?.dataVolume) volume.dataVolume.name = name;
    if (volume?.persistentVolumeClaim) volume.persistentVolumeClaim.claimName = name;
  }
  return {
    ...spec,
    running: vm.spec.running === undefined ? undefined : false,
    runStrategy: vm.spec.runStrategy,
  };
}

/** KubeVirt's restore controller. No restore times out. */
export function addRestoreController(loops: Loops, { vms, vmis }: KubeVirtCaches): void {
  const { client, claims } = loops;
  const restores = loops.informer(VirtualMachineRestore, { vm: (it) => [keyIn(it, it.spec.target.name)] });

  async function report(restore: VirtualMachineRestore, reason: string, complete = false): Promise<void> {
    const ready = { type: 'Ready', status: complete ? 'True' : 'False', reason };
    const conditions = stamped([ready], restore.status?.conditions);
    await client.patchStatus(VirtualMachineRestore, restore, { ...restore.status, complete, conditions });
  }

  /** Whether the claim is restored. In place, the present one is deleted first. */
  async function restoreClaim(restore: VirtualMachineRestore, backup: VolumeBackup): Promise<boolean> {
    const ref = { name: restoredClaimName(restore, backup), namespace: restore.metadata.namespace };
    const claim = claims.get(ref);
    if (claim?.metadata.annotations?.[LAST_RESTORE] === markOf(restore))
      return claim.status?.phase === 'Bound';
    if (claim) {
      const annotations = { 'cdi.kubevirt.io/storage.prePopulated': ref.name };
      if (await client.get(DataVolume, ref))
        await client.patch(DataVolume, ref, { metadata: { annotations } });
      await client.delete(PersistentVolumeClaim, claim);
      return false;
    }
    const { accessModes, resources, storageClassName, volumeMode } = backup.persistentVolumeClaim.spec ?? {};
    const annotations = { [LAST_RESTORE]: markOf(restore), 'cdi.kubevirt.io/storage.populatedFor': ref.name };
    const dataSource = {
      apiGroup: 'snapshot.storage.k8s.io',
      kind: VolumeSnapshot.kind,
      name: backup.volumeSnapshotName,
    };
    await client.create(PersistentVolumeClaim, {
      metadata: { ...ref, annotations },
      spec: { accessModes, resources, storageClassName, volumeMode, dataSource },
    });
    return false;
  }

  /** Takes the next step on a VM that is locked. */
  async function advance(
    restore: VirtualMachineRestore,
    vm: VirtualMachine,
    content: SnapshotContent,
  ): Promise<void> {
    const deleted = progress.safeParse(restore.status).data?.deletedDataVolumes;
    if (vm.metadata.annotations?.[LAST_RESTORE] === markOf(restore)) {
      for (const name of deleted ?? [])
        await client.delete(DataVolume, { name, namespace: vm.metadata.namespace });
      await setLock(loops, vm, 'restoreInProgress', undefined);
      return report(restore, 'Operation complete', true);
    }
    const restored = await Promise.all(
      content.spec.volumeBackups.map((backup) => restoreClaim(restore, backup)),
    );
    if (restored.includes(false)) return report(restore, 'Waiting for new PVCs');

    const spec = restoredSpec(restore, content, vm);
    const namesIn = ({ dataVolumeTemplates = [] }: VirtualMachine['spec']): string[] =>
      dataVolumeTemplates.map(({ metadata }) => metadata.name);
    const deletedDataVolumes = namesIn(vm.spec).filter((name) => !namesIn(spec).includes(name));
    await client.patchStatus(VirtualMachineRestore, restore, { ...restore.status, deletedDataVolumes });
    const annotations = { ...vm.metadata.annotations, [LAST_RESTORE]: markOf(restore) };
    await client.update(VirtualMachine, { ...vm, metadata: { ...vm.metadata, annotations }, spec });
  }

  async function contentOf({
    metadata: { namespace },
    spec,
  }: VirtualMachineRestore): Promise<SnapshotContent | undefined> {
    const snapshot = await client.get(VirtualMachineSnapshot, {
      name: restoreSpec.parse(spec).virtualMachineSnapshotName,
      namespace,
    });
    const name = snapshot?.status?.virtualMachineSnapshotContentName;
    return name ? client.get(SnapshotContent, { name, namespace }) : undefined;
  }

  /** With no target there is nothing to lock. The new VM is not simulated. */
  async function restoreClaimsAlone(restore: VirtualMachineRestore): Promise<Outcome> {
    const backups = (await contentOf(restore))?.spec.volumeBackups ?? [];
    const listed = backups.map((backup) => ({ persistentVolumeClaim: restoredClaimName(restore, backup) }));
    await client.patchStatus(VirtualMachineRestore, restore, { ...restore.status, restores: listed });
    const restored = await Promise.all(backups.map((backup) => restoreClaim(restore, backup)));
    return restored.includes(false) ? Outcome.later(POLL_MS) : Outcome.done;
  }

  async function stop(vm: VirtualMachine): Promise<void> {
    const outcome = lifecycleOutcome('stop', vm, vmis.get(vm));
    if ('strategy' in outcome)
      await client.patch(VirtualMachine, vm, { spec: strategyPatch(vm, outcome.strategy) });
    if ('requests' in outcome)
      await client.patchStatus(VirtualMachine, vm, { ...vm.status, stateChangeRequests: outcome.requests });
  }

  async function reconcile(key: string): Promise<Outcome> {
    let restore = restores.get(key);
    if (!restore) return Outcome.done;
    const { name, deletionTimestamp, resourceVersion, ownerReferences } = restore.metadata;
    let vm = vms.get(keyIn(restore, restore.spec.target.name));
    if (deletionTimestamp) {
      if (vm?.status?.restoreInProgress === name) await setLock(loops, vm, 'restoreInProgress', undefined);
      await client.removeFinalizer(VirtualMachineRestore, restore, FINALIZER);
      return Outcome.done;
    }
    if (restore.status?.complete) return Outcome.done;
    if (!vm) return restoreClaimsAlone(restore);
    if (!ownerReferences) {
      const metadata = { ownerReferences: [controlledBy(VirtualMachine, vm)], finalizers: [FINALIZER] };
      restore = await client.patch(VirtualMachineRestore, restore, { metadata }, { resourceVersion });
    }

    const { targetReadinessPolicy } = restoreSpec.parse(restore.spec);
    if (vmis.get(vm)) {
      if (targetReadinessPolicy === 'StopTarget') await stop(vm);
      await report(restore, 'Waiting for target VM to be powered off');
      return Outcome.done;
    }
    const content = await contentOf(restore);
    if (!content || (vm.status?.restoreInProgress ?? name) !== name) {
      await report(restore, content ? 'Another restore is in progress' : 'The snapshot is not ready');
      return Outcome.retry('It cannot begin');
    }

    vm = await setLock(loops, vm, 'restoreInProgress', name);
    try {
      await advance(restore, vm, content);
    } catch (error) {
      if (error instanceof ApiError && !isConflict(error))
        await report(restores.get(key) ?? restore, error.message);
      throw error;
    }
    return Outcome.later(POLL_MS);
  }

  const ofVm = { keys: (vm: { metadata: { name: string } }) => restores.byIndex('vm', keyOf(vm)).map(keyOf) };
  loops
    .controller({ name: 'virt-controller-restore', kind: VirtualMachineRestore.kind, reconcile })
    .watch(restores)
    .watch(vms, ofVm)
    .watch(vmis, ofVm);
}
