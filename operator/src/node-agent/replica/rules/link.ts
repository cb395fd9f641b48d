import { wantsUp } from '../intent';
import { fallbackSet } from '../memory';
import {
  blocked,
  lookAgain,
  ordersOf,
  remember,
  volumesOf,
  type Action,
  type Rule,
  type View,
} from '../view';
import { mayConnect, writeMark } from './snapshot-state';
import { keepFallbackAs } from './snapshots';
import { mayAdjust } from './storage';

const SYNC_POLL_MS = 2_000;
/** No event tells how much a Primary that writes alone is ahead. */
const ALONE_POLL_MS = 5_000;
/** Each look is a status write. Up to this many replicas look at that pace, and more of them share it. */
const POLLED_AT_FULL_PACE = 15;
/** Well inside the time after which a sync counts as stalled. */
const LONGEST_SYNC_POLL_MS = 45_000;
/** DRBD does not say why it refused a link, so each refusal is met with a stronger remedy. */
const REFUSALS_BEFORE = { discard: 1, fullResync: 3, complaint: 4 };

function keepDivergence(view: View): Action {
  return fallbackSet(view.memory)?.writeMark === writeMark(view)
    ? keepFallbackAs(view.memory, 'Diverged')
    : remember('this copy may have diverged', { wroteAlone: true });
}

function reconnect(view: View): Action {
  const { memory, recent } = view;
  const { isOwner, epoch } = ordersOf(view);
  // A copy that has followed this epoch's owner cannot have diverged from it. Some other fault is in the way.
  const mayHaveDiverged = !isOwner && memory.followedEpoch !== epoch;
  if (!mayHaveDiverged || recent.connects < REFUSALS_BEFORE.discard) {
    // An `adjust` that was cut short may have removed the old path to the peer, and not yet made the new one.
    return mayAdjust(view) ? { type: 'adjust' } : { type: 'connect', discardMyData: false };
  }

  const unrelated = recent.connects >= REFUSALS_BEFORE.fullResync;
  const harmless = !memory.hasData || memory.divergenceKept || (memory.stoodDownClean && !unrelated);
  if (!harmless) return keepDivergence(view);
  return unrelated
    ? remember('a full resync is needed', { metadata: 'Stale', hasData: false })
    : { type: 'connect', discardMyData: true };
}

/** Brings a link back from StandAlone. The owner's data always wins. */
export const rejoin: Rule = (view) => {
  const { memory, kernel, recent, crowd = 1 } = view;
  if (!kernel) return undefined;
  if (kernel.connection === 'StandAlone') {
    const standingDown = kernel.role === 'Primary' && !ordersOf(view).isOwner;
    const onItsWayDown = kernel.role !== 'Primary' && !wantsUp(memory.intent);
    const mayOpen = kernel.role === 'Primary' || mayConnect(view);
    return standingDown || onItsWayDown || memory.restore || !mayOpen ? undefined : reconnect(view);
  }
  if (recent.connects > REFUSALS_BEFORE.complaint) {
    return blocked(
      'DRBD keeps dropping the link. Check that both sites have the zone’s current link Secret, and see the kernel’s log on both nodes.',
    );
  }
  const volumes = volumesOf(view);
  const slowdown = Math.max(1, crowd / POLLED_AT_FULL_PACE);
  if (volumes.some(({ replication }) => replication.startsWith('Sync')))
    return lookAgain(Math.min(SYNC_POLL_MS * slowdown, LONGEST_SYNC_POLL_MS));
  const writesAlone = kernel.role === 'Primary' && volumes.some(({ peerDisk }) => peerDisk !== 'UpToDate');
  return writesAlone ? lookAgain(ALONE_POLL_MS * slowdown) : undefined;
};
