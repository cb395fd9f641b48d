// A resync tears its target, so one starts only while the helper's `resync-allowed` file exists. The
// snapshots are taken as soon as the link is lost: the disks are still then, and the Primary is not kept
// waiting when it returns. The before-resync-target handler catches the cases where that was too late.
import { wantsUp } from '../intent';
import { disksBytes, type Memory, type SnapshotSet } from '../memory';
import {
  blocked,
  historyOf,
  isDetached,
  lookAgain,
  ordersOf,
  remember,
  sightOf,
  volumesOf,
  type Action,
  type Rule,
  type View,
} from '../view';
import { judgeDisks } from '../witness';
import { CALL_POLL_MS, isSettled } from './role';
import { keepsSnapshotForRepair } from './verify';

const AWAITING_RESYNC = ['WFBitMapT', 'WFSyncUUID', 'StartingSyncT'];

function resyncCall({ helper }: View): string | undefined {
  return helper.calls.find(({ event }) => event === 'before-resync-target')?.id;
}

/** Equal before and after a set of snapshots, it proves that they are all of one moment. */
function writeMark(view: View): string {
  return [view.bootId, ...volumesOf(view).map(({ writtenKiB }) => writtenKiB)].join(' ');
}

/** Whether a VM could boot from the disks as they are. */
export function isWhole(view: View): boolean {
  const { memory, helper } = view;
  const sight = sightOf(view);
  if (!memory.hasData || memory.diskLost || memory.joining.length > 0) return false;
  if (!sight) return !helper.resyncAllowed && !memory.unverified;
  if (sight.connection !== 'Connected') return judgeDisks(sight, historyOf(view)) !== 'Torn';
  // A volume that needed no resync may already have taken new writes, ahead of one that waits for its.
  return volumesOf(view).every(
    (v) =>
      !isDetached(v) && v.disk !== 'Inconsistent' && !(v.replication === 'Established' && v.receivedKiB > 0),
  );
}

/**
 * The copy holds acknowledged writes that are about to be overwritten. That never happens to the owner:
 * DRBD makes it a sync target only of a peer that has all of its writes.
 */
function mustKeepDivergence(view: View): boolean {
  return view.memory.wroteAlone === true && !ordersOf(view).isOwner;
}

export function beginSnapshots(view: View, purpose: SnapshotSet['purpose']): Action {
  const set = {
    name: view.unusedName,
    purpose,
    createdAt: view.now.toISOString(),
    writeMark: writeMark(view),
    sizeBytes: disksBytes(view.memory),
  };
  return remember(`${purpose} snapshots ${set.name}`, { taking: { ...set, whole: isWhole(view) } });
}

export function abandonTaking({ taking, litter }: Memory): Partial<Memory> {
  return { taking: undefined, litter: taking ? [...litter, taking.name] : litter };
}

function withoutFallback({
  snapshots,
  fallback,
  litter,
}: Memory): Pick<Memory, 'snapshots' | 'fallback' | 'litter'> {
  const spent = snapshots.find(({ name, purpose }) => name === fallback && purpose === 'BeforeResync');
  return {
    fallback: undefined,
    snapshots: snapshots.filter((set) => set !== spent),
    litter: spent ? [...litter, spent.name] : litter,
  };
}

function finishTaking(view: View, { whole, made, failing, ...set }: NonNullable<Memory['taking']>): Action {
  const { memory } = view;
  const ofOneMoment = set.writeMark === writeMark(view);
  const diverged = set.purpose === 'Diverged';
  const bootable = whole && ofOneMoment;
  // A waiting resync cannot be put off for another try, and divergent data is worth keeping in any state.
  if (!bootable && !(diverged && (ofOneMoment || resyncCall(view) !== undefined))) {
    return remember(`${set.name} is not of one moment`, abandonTaking(memory));
  }
  const kept = bootable
    ? { ...withoutFallback(memory), fallback: set.name }
    : { snapshots: memory.snapshots };
  return remember(`${set.name} is complete`, {
    ...kept,
    snapshots: [...kept.snapshots, set],
    taking: undefined,
    ...(diverged && { wroteAlone: undefined, divergenceKept: true }),
  });
}

/** The set that should be begun now. A resync, or bringing DRBD up, waits for it. */
export function dueSnapshots(view: View): SnapshotSet['purpose'] | undefined {
  const { memory, kernel, recent } = view;
  const calling = resyncCall(view) !== undefined;
  const still = kernel?.role !== 'Primary' && (calling || kernel?.connection !== 'Connected');
  if (!still || !wantsUp(memory.intent) || memory.restore || isAtRest(view)) return undefined;
  if (mustKeepDivergence(view)) return 'Diverged';

  if (!isWhole(view) || recent.snapshotProblem || (ordersOf(view).isOwner && !calling)) return undefined;
  const fallback = memory.snapshots.find(({ name }) => name === memory.fallback);
  if (!fallback) return 'BeforeResync';
  const overtaken =
    kernel && !calling && fallback.purpose === 'BeforeResync' && fallback.writeMark !== writeMark(view);
  return overtaken ? 'BeforeResync' : undefined;
}

/** No resync is under way or to come, so nothing is needed to go back to. */
function isAtRest(view: View): boolean {
  const sight = sightOf(view);
  if (!sight) return false;
  return (
    isSettled(sight) || (!wantsUp(view.memory.intent) && judgeDisks(sight, historyOf(view)) === 'Current')
  );
}

export const keepSnapshots: Rule = (view) => {
  const { memory, helper } = view;
  const { taking } = memory;
  if (taking) {
    const { isOwner, wantsPrimary } = ordersOf(view);
    const inTheWay = taking.purpose === 'Diverged' ? isOwner : wantsPrimary && resyncCall(view) === undefined;
    const sight = sightOf(view);
    if (inTheWay || !wantsUp(memory.intent) || (sight && isSettled(sight))) {
      return remember(`${taking.name} is not needed`, abandonTaking(memory));
    }
    return taking.made ? finishTaking(view, taking) : { type: 'take-snapshots' };
  }
  // The file goes first, and the kernel is read again: a resync may have begun just before it went.
  if (isAtRest(view) && memory.fallback && !helper.resyncAllowed && !keepsSnapshotForRepair(view)) {
    return remember(`${memory.fallback} has served`, withoutFallback(memory));
  }
  const purpose = dueSnapshots(view);
  return purpose && beginSnapshots(view, purpose);
};

function nothingToGoBackTo(view: View): string | undefined {
  const { memory, recent } = view;
  const sight = sightOf(view);
  if (!sight || !memory.hasData || judgeDisks(sight, historyOf(view)) !== 'Torn') return undefined;
  return recent.snapshotProblem && !memory.fallback
    ? `This copy is not whole until its resync ends, and no snapshot was taken before it: ${recent.snapshotProblem}`
    : undefined;
}

export const guardResync: Rule = (view) => {
  const { memory, helper, recent } = view;
  const { seed } = ordersOf(view);
  const call = resyncCall(view);
  const volumes = volumesOf(view);
  const isFirstCopy = memory.restore !== undefined || (seed === true && !memory.hasData);

  if (isFirstCopy || mustKeepDivergence(view) || isAtRest(view)) {
    if (helper.resyncAllowed) return { type: 'allow-resync', allowed: false };
    const snapshotsFirst = memory.taking !== undefined || dueSnapshots(view) !== undefined;
    if (call && !snapshotsFirst) return { type: 'dismiss-call', call };
  } else if (!helper.resyncAllowed && wantsUp(memory.intent) && !memory.taking && !dueSnapshots(view)) {
    const nothingToLose =
      !memory.hasData || memory.diskLost || volumes.some(({ disk }) => disk === 'Inconsistent');
    if (memory.fallback || nothingToLose || call || (recent.snapshotProblem && view.kernel)) {
      return { type: 'allow-resync', allowed: true };
    }
  } else if (call && !wantsUp(memory.intent)) {
    return { type: 'dismiss-call', call };
  }

  if (
    !helper.resyncAllowed &&
    !call &&
    volumes.some(({ replication }) => AWAITING_RESYNC.includes(replication))
  ) {
    return lookAgain(CALL_POLL_MS);
  }
  const problem = nothingToGoBackTo(view);
  return problem ? blocked(problem) : undefined;
};

export const removeLitter: Rule = (view) => {
  const promotionIsDue = ordersOf(view).wantsPrimary && view.kernel?.role !== 'Primary';
  const { litter, intent } = view.memory;
  if (litter.length === 0 || promotionIsDue) return undefined;
  const isAskedFor = litter.some((name) => intent.spec.discardSnapshots?.includes(name));
  // Removing them needs the LVM and the API server that the others' failovers are waiting for.
  return view.manyAreMoving && !isAskedFor ? undefined : { type: 'remove-snapshots' };
};
