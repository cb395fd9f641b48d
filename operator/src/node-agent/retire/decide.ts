// What becomes of a copy that a re-seed has replaced. Its data stays until the new copy is whole, or, when that
// is made on the same node, goes into snapshots first. Writes that exist nowhere else are never removed.
import { REPLACED_ANNOTATION, snapshotMemberName, type DRBDResource } from '@site-recovery/api';
import { dataVolumeName, type ResourceStatus } from '@site-recovery/drbd';
import { backingClaims } from '../replica/intent';
import type { Memory, SnapshotSet } from '../replica/memory';

/** Whether a re-seed is deleting this resource. */
export function isGivenUp({ metadata, spec }: DRBDResource): boolean {
  const isMarked = metadata.annotations?.[REPLACED_ANNOTATION] !== undefined;
  return isMarked && metadata.deletionTimestamp !== undefined && !spec.discardData;
}

/** A restored etcd can change a resource's uid, and a re-seed raises the active copy's number. Only a successor does both. */
export function supersedes({ metadata, spec }: DRBDResource, { intent }: Memory): boolean {
  return metadata.uid !== intent.uid && (spec.pairing ?? 0) > (intent.spec.pairing ?? 0);
}

/** The old data has served once its successor has been whole, or is being discarded itself. */
export function mayGo({ metadata, spec, status }: DRBDResource): boolean {
  return metadata.deletionTimestamp ? spec.discardData === true : status?.replica?.usable === 'Yes';
}

/** The peer's own disk has failed since the re-seed checked it, so the VM reads and writes this copy. */
export function servesPeer({ connection, peerRole, volumes }: ResourceStatus): boolean {
  return (
    connection === 'Connected' &&
    peerRole === 'Primary' &&
    volumes.some(({ disk, peerDisk }) => disk === 'UpToDate' && peerDisk !== 'UpToDate')
  );
}

export function isMemberOf(set: Pick<SnapshotSet, 'name'>, volume: string): boolean {
  return volume.startsWith(`${set.name}-`);
}

/** Whether this LV may hold acknowledged writes that no other copy has. */
export function isIrreplaceable({ intent, snapshots, wroteAlone }: Memory, volume: string): boolean {
  const { resourceName, volumes } = intent.spec;
  const isData = volumes.some(({ number }) => dataVolumeName(resourceName, number) === volume);
  return isData
    ? wroteAlone === true
    : snapshots.some((set) => set.purpose === 'Diverged' && isMemberOf(set, volume));
}

/** The snapshots to take before the data's LVs make way for a new copy on the same node. */
export function partingSnapshots(memory: Memory, resyncAllowed: boolean): SnapshotSet['purpose'] | undefined {
  const { wroteAlone, hasData, diskLost, unverified, fallback, joining, intent } = memory;
  if (wroteAlone) return 'Diverged';
  const isWhole = hasData && !diskLost && !unverified && !resyncAllowed && joining.length === 0;
  // The user's own claims stay as they are, and so are their own snapshot.
  return isWhole && !fallback && backingClaims(intent).length === 0 ? 'BeforeResync' : undefined;
}

/** What the new copy takes over of the old one's snapshots, given the node's LVs. */
export function heirlooms(
  { intent, snapshots, fallback }: Memory,
  present: string[],
): Pick<Memory, 'snapshots' | 'fallback'> {
  const isComplete = ({ name }: SnapshotSet): boolean =>
    intent.spec.volumes.every(({ number }) => present.includes(snapshotMemberName(name, number)));
  const whole = snapshots.find((set) => set.name === fallback && isComplete(set));
  const kept = snapshots.filter(
    (set) => set === whole || (set.purpose === 'Diverged' && present.some((name) => isMemberOf(set, name))),
  );
  return { snapshots: kept, fallback: whole?.name };
}
