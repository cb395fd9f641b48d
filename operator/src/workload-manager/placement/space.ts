import type { DRBDResource, NodePool, ResourceVolume, VolumeState } from '@site-recovery/api';
import { metadataBytes } from '@site-recovery/drbd';

const MIB = 2 ** 20;
const WRITTEN_DISK_STATES = ['UpToDate', 'Consistent', 'Outdated'];

function volumeUnwrittenBytes(volume: ResourceVolume, state: VolumeState | undefined): number {
  if (WRITTEN_DISK_STATES.includes(state?.disk ?? '')) return 0;
  if (volume.backingClaimName) return metadataBytes(volume.sizeBytes);
  const toSync = state?.replication === 'SyncTarget' ? state.outOfSyncBytes : undefined;
  return metadataBytes(volume.sizeBytes) + (toSync ?? volume.sizeBytes);
}

/** The most that a resource's sync may yet take from its pool. The pool's own figure covers the rest. */
export function unwrittenBytes({ spec, status }: DRBDResource): number {
  // A copy that is taken up again has its data in the pool already.
  if (status?.replica?.state === 'Removed' || (spec.resumesAt !== undefined && !status?.placement)) return 0;
  const stateOf = ({ number }: ResourceVolume): VolumeState | undefined =>
    status?.replica?.volumes?.find((state) => state.number === number);
  return spec.volumes.reduce((sum, volume) => sum + volumeUnwrittenBytes(volume, stateOf(volume)), 0);
}

function isPoolOf({ spec }: DRBDResource, pool: NodePool): boolean {
  return spec.storage.volumeGroup === pool.volumeGroup && spec.storage.thinPool === pool.thinPool;
}

/** What is left of a pool once the resources placed on its node have synced. */
export function freeBytes(pool: NodePool, placed: DRBDResource[]): number {
  const promised = placed
    .filter((resource) => isPoolOf(resource, pool))
    .reduce((sum, resource) => sum + unwrittenBytes(resource), 0);
  return Math.max(0, pool.sizeBytes - pool.usedBytes - promised);
}

export function formatBytes(bytes: number): string {
  return bytes < 1024 * MIB ? `${Math.round(bytes / MIB)} MiB` : `${(bytes / 1024 / MIB).toFixed(1)} GiB`;
}
