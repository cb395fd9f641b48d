import { VirtualMachineRestore, type VirtualMachine } from '@site-recovery/api';
import type { KubeObject, PersistentVolumeClaim, ResourceType } from '@site-recovery/kube';

function kindOf(apiVersion: string, kind: string): ResourceType<never> {
  return { apiVersion, kind, plural: `${kind.toLowerCase()}s`, namespaced: true };
}

export interface VirtualMachineSnapshot extends KubeObject {
  spec: { source: { name: string } };
  status?: {
    phase?: string;
    readyToUse?: boolean;
    sourceUID?: string;
    virtualMachineSnapshotContentName?: string;
    snapshotVolumes?: { includedVolumes?: string[]; excludedVolumes?: string[] };
  };
}
export const VirtualMachineSnapshot: ResourceType<VirtualMachineSnapshot> = kindOf(
  VirtualMachineRestore.apiVersion,
  'VirtualMachineSnapshot',
);

export interface VolumeBackup {
  volumeName: string;
  volumeSnapshotName: string;
  persistentVolumeClaim: PersistentVolumeClaim;
}

export interface SnapshotContent extends KubeObject {
  spec: {
    source: { virtualMachine: Pick<VirtualMachine, 'metadata' | 'spec'> };
    volumeBackups: VolumeBackup[];
  };
}
export const SnapshotContent: ResourceType<SnapshotContent> = kindOf(
  VirtualMachineRestore.apiVersion,
  'VirtualMachineSnapshotContent',
);

/** A clone is stored, and nothing acts on it. */
export const SNAPSHOT_KINDS = [
  VirtualMachineSnapshot,
  SnapshotContent,
  VirtualMachineRestore,
  kindOf('clone.kubevirt.io/v1beta1', 'VirtualMachineClone'),
].map(({ apiVersion, kind, plural }) => ({ apiVersion, kind, plural, namespaced: true, hasStatus: true }));
