// What moves a replica from one state of `snapshot-state.ts` to the next: sets are begun, completed and released.
import { disksBytes, type Memory, type SnapshotSet } from '../memory';
import { blocked, ordersOf, remember, type Action, type Rule, type View, type Wait } from '../view';
import { duePurpose, establishedVolumes, isWhole, snapshotState, writeMark } from './snapshot-state';
import { keepsSnapshotForRepair } from './verify';

const POOL_POLL_MS = 10_000;

export function abandonTaking({ taking, litter }: Memory): Partial<Memory> {
  return { taking: undefined, litter: taking ? [...litter, taking.name] : litter };
}

type Sets = Pick<Memory, 'snapshots' | 'fallback' | 'litter'>;

/** Gives up the sets from before a resync that `isSpent` picks. The other kinds stay until a user discards them. */
function release({ snapshots, litter }: Memory, isSpent: (set: SnapshotSet) => boolean): Sets {
  const spent = snapshots.filter((set) => set.purpose === 'BeforeResync' && isSpent(set));
  return {
    fallback: undefined,
    snapshots: snapshots.filter((set) => !spent.includes(set)),
    litter: [...litter, ...spent.map(({ name }) => name)],
  };
}

export function withoutFallback(memory: Memory): Sets {
  return release(memory, ({ name }) => name === memory.fallback);
}

/** What is no longer owed once a set with this purpose exists. */
function settling(purpose: SnapshotSet['purpose']): Partial<Memory> {
  if (purpose === 'BeforeResync') return {};
  return {
    awaitsRepair: undefined,
    ...(purpose === 'Diverged' && { wroteAlone: undefined, divergenceKept: true }),
  };
}

export function keepFallbackAs({ snapshots, fallback }: Memory, purpose: SnapshotSet['purpose']): Action {
  return remember(`${fallback ?? ''} is kept as ${purpose}`, {
    snapshots: snapshots.map((set) => (set.name === fallback ? { ...set, purpose } : set)),
    ...settling(purpose),
  });
}

function begin(view: View, purpose: SnapshotSet['purpose']): Action | Wait {
  const { memory } = view;
  // A claim has one overlay at a time, and is not the disk while it has one.
  if (memory.overlay && memory.overlay.set === memory.fallback) {
    return isWhole(view)
      ? remember(`${memory.fallback} is overtaken`, withoutFallback(memory))
      : keepFallbackAs(memory, purpose);
  }
  if (memory.overlay) return blocked('The next resync waits until the last one is written to the VM’s PVCs.');
  const taking = {
    name: view.unusedName,
    purpose,
    createdAt: view.now.toISOString(),
    writeMark: writeMark(view),
    sizeBytes: disksBytes(memory),
    volumes: establishedVolumes(view).map(({ number }) => number),
    whole: isWhole(view),
  };
  return remember(`${purpose} snapshots ${taking.name}`, { taking });
}

function complete(view: View, { whole, made, ...set }: NonNullable<Memory['taking']>): Action {
  const { memory } = view;
  if (set.writeMark !== writeMark(view))
    return remember(`${set.name} is not of one moment`, abandonTaking(memory));
  const sets = whole ? { ...withoutFallback(memory), fallback: set.name } : { snapshots: memory.snapshots };
  return remember(`${set.name} is complete`, {
    ...sets,
    snapshots: [...sets.snapshots, set],
    taking: undefined,
    intact: undefined,
    ...settling(set.purpose),
  });
}

function releaseSpent(view: View): Action | undefined {
  const { memory, helper } = view;
  // The policy changes first, and the kernel is read again: a resync may have begun just before it did.
  if (helper.resyncAllowed || keepsSnapshotForRepair(view)) return undefined;
  const minors = establishedVolumes(view).map(({ minor }) => minor);
  if (helper.unflushed.some(({ minor }) => minors.includes(minor))) return undefined;
  const hasSpent = memory.fallback ?? memory.snapshots.find(({ purpose }) => purpose === 'BeforeResync');
  return hasSpent
    ? remember(
        'the snapshots have served',
        release(memory, () => true),
      )
    : undefined;
}

export const advanceSnapshots: Rule = (view) => {
  const { memory } = view;
  const { taking } = memory;
  const state = snapshotState(view);
  if (taking && state !== 'Taking') return remember(`${taking.name} is not needed`, abandonTaking(memory));
  if (taking) return taking.made ? complete(view, taking) : { type: 'take-snapshots' };
  if (state === 'InSync') return releaseSpent(view);
  if (state === 'PoolFull') {
    const { volumeGroup, thinPool } = memory.intent.spec.storage;
    const problem = `Replication waits for room in the thin pool ${volumeGroup}/${thinPool}. Add a disk to its volume group.`;
    return blocked(problem, POOL_POLL_MS);
  }
  const purpose = state === 'Due' ? duePurpose(view) : undefined;
  return purpose && begin(view, purpose);
};

/** An overlay that is no longer a way back has to be written to its claim. */
export function isMergeDue({ overlay, fallback, taking }: Memory): boolean {
  return overlay !== undefined && overlay.set !== fallback && overlay.set !== taking?.name;
}

/** Frozen writes and a promotion must not queue behind LVM. */
function isUrgent(view: View): boolean {
  return view.kernel?.frozen === true || (ordersOf(view).wantsPrimary && view.kernel?.role !== 'Primary');
}

export const mergeOverlay: Rule = (view) =>
  isMergeDue(view.memory) && snapshotState(view) !== 'Down' && !isUrgent(view)
    ? { type: 'merge-overlay' }
    : undefined;

export const removeLitter: Rule = (view) => {
  const { litter, intent } = view.memory;
  if (litter.length === 0 || isUrgent(view)) return undefined;
  const isAskedFor = litter.some((name) => intent.spec.discardSnapshots?.includes(name));
  // Removing them needs the LVM and the API server that the others' failovers are waiting for.
  return view.manyAreMoving && !isAskedFor ? undefined : { type: 'remove-snapshots' };
};
