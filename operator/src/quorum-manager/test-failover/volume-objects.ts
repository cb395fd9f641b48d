// What serves a snapshot to a copy. No PV here can name a replica: each stands on a snapshot's own LV or handle.
import { STATE_CLAIM_LABEL, stateClaimName, type ResourceVolume } from '@site-recovery/api';
import {
  VolumeSnapshot,
  type PersistentVolume,
  type PersistentVolumeClaim,
  type VolumeSnapshotContent,
} from '@site-recovery/kube';
import { STATE_MOUNT_OPTIONS } from '../../common/claims';

export const HOSTNAME_LABEL = 'kubernetes.io/hostname';

export interface CopiedVolume {
  source: ResourceVolume;
  snapshotName: string;
  copyName: string;
  namespace: string;
  labels: Record<string, string>;
}

export function claimNameFor({ source, snapshotName, copyName }: CopiedVolume): string {
  return source.holdsState ? stateClaimName(copyName) : snapshotName;
}

export function thinObjects(
  volume: CopiedVolume,
  where: { volumeGroup: string; hostname: string },
): { pv: PersistentVolume; claim: PersistentVolumeClaim } {
  const { source, snapshotName, namespace, labels, copyName } = volume;
  const name = claimNameFor(volume);
  const shape = { accessModes: ['ReadWriteOnce'], volumeMode: source.holdsState ? 'Filesystem' : 'Block' };
  const size = { storage: String(source.sizeBytes) };
  const onItsNode = { key: HOSTNAME_LABEL, operator: 'In', values: [where.hostname] };
  return {
    pv: {
      metadata: { name: snapshotName, labels },
      spec: {
        ...shape,
        capacity: size,
        persistentVolumeReclaimPolicy: 'Retain',
        local: {
          path: `/dev/${where.volumeGroup}/${snapshotName}`,
          fsType: source.holdsState ? 'ext4' : undefined,
        },
        mountOptions: source.holdsState ? STATE_MOUNT_OPTIONS : undefined,
        nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions: [onItsNode] }] } },
        claimRef: { namespace, name },
      },
    },
    claim: {
      metadata: {
        name,
        namespace,
        labels: { ...labels, ...(source.holdsState && { [STATE_CLAIM_LABEL]: copyName }) },
      },
      spec: {
        ...shape,
        storageClassName: '',
        selector: { matchLabels: labels },
        resources: { requests: size },
      },
    },
  };
}

/** A claim can be restored only from a snapshot in its own namespace, so the snapshot is imported there. */
export function importedSnapshot(
  { snapshotName: name, namespace, labels }: CopiedVolume,
  { spec, status }: VolumeSnapshotContent,
): { content: VolumeSnapshotContent; snapshot: VolumeSnapshot } {
  const { apiVersion, kind } = VolumeSnapshot;
  return {
    content: {
      metadata: { name, labels },
      spec: {
        driver: spec.driver,
        // The original owns the snapshot in the storage.
        deletionPolicy: 'Retain',
        source: { snapshotHandle: status?.snapshotHandle },
        sourceVolumeMode: spec.sourceVolumeMode,
        volumeSnapshotClassName: spec.volumeSnapshotClassName,
        volumeSnapshotRef: { apiVersion, kind, name, namespace },
      },
    },
    snapshot: {
      metadata: { name, namespace, labels },
      spec: { source: { volumeSnapshotContentName: name } },
    },
  };
}

export function restoredClaim(volume: CopiedVolume, backing: PersistentVolumeClaim): PersistentVolumeClaim {
  const { storageClassName, volumeMode, accessModes, resources } = backing.spec ?? {};
  return {
    metadata: { name: claimNameFor(volume), namespace: volume.namespace, labels: volume.labels },
    spec: {
      storageClassName,
      volumeMode,
      accessModes,
      resources: { requests: backing.status?.capacity ?? resources?.requests },
      dataSource: {
        apiGroup: 'snapshot.storage.k8s.io',
        kind: VolumeSnapshot.kind,
        name: volume.snapshotName,
      },
    },
  };
}
