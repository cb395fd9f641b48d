// Leaving a drained node. It is a clean shutdown and no more: the metadata stays valid, so the copy comes back
// as after a reboot and resyncs only what it missed.
import { drainOrder } from '../intent';
import { blocked, holdsBackings, volumesOf, type Rule, type View } from '../view';

const SYNC_POLL_MS = 2_000;
const SENDING = ['WFBitMapS', 'StartingSyncS', 'SyncSource', 'PausedSyncS'];

/** Why DRBD cannot stop yet, though the node is drained. */
function whyStay(view: View): string | undefined {
  const { kernel, memory } = view;
  // This goes on beside the replica's loop, and uses the backings.
  if (memory.restore === 'Begun')
    return 'This copy is going back to its snapshots. The drain goes on after that.';
  if (kernel?.connection !== 'Connected') return undefined;

  const volumes = volumesOf(view);
  if (volumes.some(({ replication }) => SENDING.includes(replication))) {
    const mebibytes = Math.ceil(volumes.reduce((sum, { outOfSyncKiB }) => sum + outOfSyncKiB, 0) / 1024);
    return `The other site is catching up from this copy, with ${mebibytes} MiB to go. The drain goes on after that.`;
  }
  const feedsVm =
    kernel.peerRole === 'Primary' && volumes.some((v) => v.disk === 'UpToDate' && v.peerDisk !== 'UpToDate');
  return feedsVm
    ? 'The VM’s disk at the other site has failed, so the VM runs on this copy alone. Mend that disk before you drain this node.'
    : undefined;
}

/** From here on, nothing but what leads to DRBD's end is done. */
export function isLeaving(view: View): boolean {
  return drainOrder(view.memory.intent) !== undefined && whyStay(view) === undefined;
}

export function hasLeft(view: View): boolean {
  return isLeaving(view) && !view.kernel && !holdsBackings(view);
}

export const putOffLeaving: Rule = (view) => {
  const reason = drainOrder(view.memory.intent) && whyStay(view);
  return reason ? blocked(reason, SYNC_POLL_MS) : undefined;
};

/**
 * The link is closed gracefully, never by force. DRBD then marks this copy Outdated on disk before the Primary
 * writes alone, and the Primary's agent tells the witness. No write waits, even with the quorum cluster away.
 */
export const leave: Rule = (view) => {
  if (view.kernel) return view.kernel.role === 'Primary' ? undefined : { type: 'take-down' };
  return holdsBackings(view)
    ? { type: 'release-backings' }
    : blocked('Its node is drained. Uncordon that node to bring this copy back.');
};
