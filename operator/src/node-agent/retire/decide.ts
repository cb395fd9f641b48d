// What becomes of a copy that a re-seed has replaced. Its data stays until the new copy is whole, or, when that
// is made on the same node, goes into snapshots first. Writes that exist nowhere else are never removed.
import {
  mayBeOnlyCopy,
  REPLACED_ANNOTATION,
  snapshotMemberName,
  type DRBDResource,
} from '@site-recovery/api';
import {
  dataVolumeName,
  overlayVolumeName,
  type ResourceStatus,
  type ResyncPolicy,
} from '@site-recovery/drbd';
import { backingClaims } from '../replica/intent';
import { overlaidSet, setOfMember, type Memory, type SnapshotSet } from '../replica/memory';
import { wasLeftWhole } from '../replica/rules/snapshot-state';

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

export function isKeptForGood({ snapshots }: Memory, member: string): boolean {
  return snapshots.some((set) => mayBeOnlyCopy(set) && set.name === setOfMember(member));
}

/** Thin copies of claims, which may be unfinished. The claims themselves still are that set. */
export function unfinishedCopies(memory: Memory): string[] {
  const set = overlaidSet(memory);
  return memory.intent.spec.volumes.flatMap(({ number, backingClaimName }) =>
    set && backingClaimName ? snapshotMemberName(set.name, number) : [],
  );
}

/** What was written over the claims, where that may exist nowhere else. */
export function keptStores({ intent, overlay, snapshots }: Memory): string[] {
  return overlay && snapshots.some(mayBeOnlyCopy)
    ? intent.spec.volumes.map(({ number }) => overlayVolumeName(overlay.set, number))
    : [];
}

/** Whether this LV may hold data that no other copy has: writes made alone, or the right side of a difference. */
export function isIrreplaceable(memory: Memory, volume: string): boolean {
  const { intent, overlay, wroteAlone, awaitsRepair } = memory;
  const { resourceName, volumes } = intent.spec;
  const isData = volumes.some(({ number }) =>
    [dataVolumeName(resourceName, number), overlayVolumeName(overlay?.set ?? '', number)].includes(volume),
  );
  if (isData) return wroteAlone === true || awaitsRepair === true;
  return isKeptForGood(memory, volume) && !unfinishedCopies(memory).includes(volume);
}

/** The snapshots to take before the data's LVs make way for a new copy on the same node. */
export function partingSnapshots(memory: Memory, policy: ResyncPolicy): SnapshotSet['purpose'] | undefined {
  if (memory.wroteAlone) return 'Diverged';
  if (memory.awaitsRepair) return 'BeforeRepair';
  // The user's own claims stay as they are, and so are their own snapshot.
  const needsOne = !memory.fallback && backingClaims(memory.intent).length === 0;
  return needsOne && wasLeftWhole(memory, policy) ? 'BeforeResync' : undefined;
}

/**
 * The old copy's snapshots that a new one on the same node keeps, given the node's LVs. None becomes its fallback:
 * a copy is replaced in place because its disk is not trusted, so no failover may boot it.
 */
export function inheritedSnapshots({ snapshots, fallback }: Memory, present: string[]): SnapshotSet[] {
  return snapshots.filter(
    (set) =>
      (set.name === fallback || mayBeOnlyCopy(set)) && present.some((name) => setOfMember(name) === set.name),
  );
}
