// No write may tear a site's only whole copy. A resync does: its target is torn until it ends. With several disks a
// reconnect does too, since a disk that missed nothing takes new writes while another still waits for its resync.
// So both wait for a snapshot of every disk, for as long as that takes.
import { mayBeOnlyCopy } from '@site-recovery/api';
import { isSamePolicy, type ResyncPolicy, type VolumeStatus } from '@site-recovery/drbd';
import { wantsUp } from '../intent';
import { fallbackSet, overlaidSet, type Memory, type SnapshotSet } from '../memory';
import {
  historyOf,
  isDetached,
  lookAgain,
  ordersOf,
  sightOf,
  volumesOf,
  type Rule,
  type View,
} from '../view';
import { judgeDisks, type Sight } from '../witness';
import { CALL_POLL_MS, isSettled } from './role';

interface Behaviour {
  /** Which volumes DRBD may resync. `torn` are those that a resync cannot make worse. `as it is` changes nothing. */
  resync: 'all' | 'torn' | 'added' | 'none' | 'as it is';
  /** Whether DRBD may connect. `refusing` also turns down a resync that asks. */
  link: 'open' | 'refusing' | 'closed';
}

const STATES = {
  /** DRBD has not got every disk attached, or is about to be started afresh. It comes up unconnected. */
  Down: { resync: 'as it is', link: 'closed' },
  /** DRBD is being stopped, with the copy not known to be current. */
  Stopping: { resync: 'as it is', link: 'refusing' },
  /** This copy is about to be declared the right one. */
  Seeding: { resync: 'none', link: 'refusing' },
  /** No resync is under way or to come. The snapshots from before the last one go. */
  InSync: { resync: 'added', link: 'open' },
  /** The copy is whole, and nothing threatens it yet. */
  Watching: { resync: 'added', link: 'open' },
  /** The disks are still, and a set has to be begun. */
  Due: { resync: 'added', link: 'closed' },
  Taking: { resync: 'added', link: 'closed' },
  /** A whole set exists to go back to. */
  Covered: { resync: 'all', link: 'open' },
  /** The peer's writes go to an overlay, and would fill the pool. */
  PoolFull: { resync: 'as it is', link: 'closed' },
  /** The copy is not whole, and has no set that is. */
  NothingToKeep: { resync: 'torn', link: 'open' },
} satisfies Record<string, Behaviour>;

export type SnapshotState = keyof typeof STATES;

export function snapshotState(view: View): SnapshotState {
  const { memory } = view;
  const sight = establishedSight(view);
  if (!sight || memory.attachedInBoot !== view.bootId || memory.metadata === 'Stale') return 'Down';
  const overlaid = view.poolIsFull ? overlaidSet(memory) : undefined;
  // Unless its set is kept, the overlay of a copy that is in sync can be merged, which makes room.
  if (isSettled(sight)) return overlaid && mayBeOnlyCopy(overlaid) ? 'PoolFull' : 'InSync';
  if (!wantsUp(memory.intent))
    return judgeDisks(sight, historyOf(view)) === 'Current' ? 'InSync' : 'Stopping';
  if (memory.restore || (ordersOf(view).seed && !memory.hasData)) return 'Seeding';
  if (memory.taking) return 'Taking';
  if (duePurpose(view)) return 'Due';
  if (owedPurpose(view)) return 'Watching';
  if (overlaid) return 'PoolFull';
  if (memory.fallback) return 'Covered';
  const isTarget = resyncCall(view) !== undefined || sight.connection !== 'Connected';
  const hasLostWholeness = !memory.hasData || memory.diskLost || sight.volumes.some(isInconsistent);
  return hasLostWholeness || (isTarget && !isWhole(view)) || (sight.role === 'Primary' && resyncCall(view))
    ? 'NothingToKeep'
    : 'Watching';
}

const AWAITING_RESYNC = ['WFBitMapT', 'WFSyncUUID', 'StartingSyncT'];
const isInconsistent = ({ disk }: { disk: string }): boolean => disk === 'Inconsistent';

/** A disk that is still being added is no part of the copy: a failover can go without it. */
export function establishedVolumes(view: View): VolumeStatus[] {
  return volumesOf(view).filter(({ number }) => !view.memory.joining.includes(number));
}

function establishedSight(view: View): Sight | undefined {
  const sight = sightOf(view);
  return sight && { ...sight, volumes: establishedVolumes(view) };
}

function resyncCall({ helper }: View): string | undefined {
  return helper.calls.find(({ event }) => event === 'before-resync-target')?.id;
}

/** Equal before and after a set of snapshots, it proves that they are all of one moment. */
export function writeMark(view: View): string {
  return [view.bootId, ...establishedVolumes(view).map(({ writtenKiB }) => writtenKiB)].join(' ');
}

/** Whether a VM could boot from the disks as they are, while DRBD is up. */
export function isWhole(view: View): boolean {
  const { hasData, diskLost, intact } = view.memory;
  const sight = establishedSight(view);
  const volumes = establishedVolumes(view);
  if (!sight || diskLost || volumes.some(isDetached)) return false;
  if (intact || !hasData) return intact === true;
  if (sight.connection !== 'Connected') return judgeDisks(sight, historyOf(view)) !== 'Torn';
  return volumes.every((v) => !isInconsistent(v) && !(v.replication === 'Established' && v.receivedKiB > 0));
}

/** The same while DRBD is down, when only the policy says that no resync can have begun. */
export function wasLeftWhole(memory: Memory, { resyncAllowed, allowedMinors }: ResyncPolicy): boolean {
  const { hasData, diskLost, unverified, joining, intact } = memory;
  const mayBeTorn = resyncAllowed || allowedMinors.length > 0 || joining.length > 0;
  return intact === true || (hasData && !diskLost && !unverified && !mayBeTorn);
}

/** For a copy that may differ where DRBD has marked nothing. What it holds is kept, and a full resync replaces it. */
export function distrust(view: View): Partial<Memory> {
  const { memory, helper } = view;
  const state = snapshotState(view);
  const wasWhole = state === 'Down' ? wasLeftWhole(memory, helper) : state === 'InSync' || isWhole(view);
  return { metadata: 'Stale', hasData: false, intact: wasWhole || undefined, wroteAlone: true };
}

/**
 * Data that the peer lacks is kept for good, in whatever state it is. That is never owed by the owner: DRBD makes
 * it a sync target only of a peer that has all of its writes.
 */
function owedPurpose(view: View): SnapshotSet['purpose'] | undefined {
  if (ordersOf(view).isOwner) return undefined;
  if (view.memory.wroteAlone) return 'Diverged';
  return view.memory.awaitsRepair ? 'BeforeRepair' : undefined;
}

/** The set that should be begun now. */
export function duePurpose(view: View): SnapshotSet['purpose'] | undefined {
  const { memory, kernel } = view;
  const isCalled = resyncCall(view) !== undefined;
  if (kernel?.role === 'Primary' || (kernel?.connection === 'Connected' && !isCalled)) return undefined;
  const owed = owedPurpose(view);
  if (owed || !isWhole(view)) return owed;

  const fallback = fallbackSet(memory);
  // An owner is about to be promoted. It may have lost the VM unawares, but for one disk the call is soon enough.
  if (!fallback)
    return ordersOf(view).isOwner && !isCalled && !hasSeveralDisks(view) ? undefined : 'BeforeResync';
  const isOvertaken = !isCalled && fallback.writeMark !== writeMark(view);
  const canBeReplaced = fallback.purpose === 'BeforeResync' && memory.overlay?.set !== fallback.name;
  return isOvertaken && canBeReplaced ? 'BeforeResync' : undefined;
}

function hasSeveralDisks(view: View): boolean {
  return view.memory.intent.spec.volumes.length > 1;
}

export function mayConnect(view: View): boolean {
  return STATES[snapshotState(view)].link !== 'closed';
}

function wantedPolicy(view: View, { resync }: Behaviour): ResyncPolicy {
  const { memory, kernel, helper } = view;
  if (resync === 'as it is') return helper;
  const isAdded = (number: number): boolean =>
    memory.joining.includes(number) && !memory.intent.spec.volumes.some((v) => v.number === number && v.seed);
  const allowed = (kernel?.volumes ?? []).filter(({ number, disk, replication }) => {
    if (isAdded(number)) return resync !== 'none' && disk !== 'UpToDate';
    return resync === 'torn' && (disk === 'Inconsistent' || AWAITING_RESYNC.includes(replication));
  });
  return {
    resyncAllowed: resync === 'all',
    allowedMinors: allowed.map(({ minor }) => minor),
    holdsReconnect: kernel?.role !== 'Primary' && hasSeveralDisks(view),
  };
}

/** Makes the helper and the link do what the state says. The rules that change the state come after it. */
export const enforceSnapshotState: Rule = (view) => {
  const { kernel, helper } = view;
  const state = snapshotState(view);
  const behaviour: Behaviour = STATES[state];
  const policy = wantedPolicy(view, behaviour);
  if (!isSamePolicy(policy, helper)) return { type: 'set-policy', policy };
  if (!kernel || state === 'Down') return undefined;

  const call = resyncCall(view);
  const hold = helper.calls.find(({ event }) => event === 'disconnected')?.id;
  if (behaviour.link === 'closed') {
    // The Primary's writes queue behind a call, and must not wait for snapshots.
    const stallsPeer = call !== undefined && kernel.peerRole === 'Primary';
    const mayReturn = kernel.connection === 'Connecting' && hasSeveralDisks(view);
    const resyncs = state === 'PoolFull' && kernel.connection !== 'StandAlone';
    return stallsPeer || mayReturn || resyncs ? { type: 'cut-link' } : undefined;
  }
  if (hold && !policy.resyncAllowed) return { type: 'dismiss-call', call: hold };
  if (call && behaviour.link === 'refusing') return { type: 'dismiss-call', call };

  const isAboutToCall =
    volumesOf(view).some(({ replication }) => AWAITING_RESYNC.includes(replication)) ||
    (helper.holdsReconnect && !['Connected', 'Connecting', 'StandAlone'].includes(kernel.connection));
  return isAboutToCall && !policy.resyncAllowed && !call ? lookAgain(CALL_POLL_MS) : undefined;
};
