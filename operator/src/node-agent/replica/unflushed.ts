// DRBD counts a block as synced once the disk has taken it, and never flushes. A loss of power then leaves holes
// that its bitmap knows nothing of. So the helper marks each resync, and the mark stays until the agent has flushed.
import { gateName, type UnflushedResync } from '@site-recovery/drbd';
import type { Context } from './context';
import { ordersOf, type Rule, type View } from './view';

// In these states, no write of a resync is still on its way to the disk.
const UNLINKED = ['Connecting', 'StandAlone'];
const NOT_A_TARGET = ['Established', 'VerifyS', 'VerifyT', 'WFBitMapS', 'SyncSource'];

export const flushEndedResyncs: Rule = ({ helper, kernel }) => {
  const hasEnded = ({ minor }: UnflushedResync): boolean => {
    const volume = kernel?.volumes.find((each) => each.minor === minor);
    if (!kernel || !volume || volume.disk === 'Diskless') return false;
    return UNLINKED.includes(kernel.connection) || NOT_A_TARGET.includes(volume.replication);
  };
  const resyncs = helper.unflushed.filter((resync) => !resync.expired && hasEnded(resync));
  return resyncs.length > 0 ? { type: 'flush', resyncs } : undefined;
};

function volumeOf({ memory }: Context, resync: UnflushedResync): number | undefined {
  const { placement, spec } = memory.intent;
  const number = placement.minors.find(({ minor }) => minor === resync.minor)?.number;
  return spec.volumes.find((volume) => volume.number === number)?.number;
}

export async function flush(context: Context, resyncs: UnflushedResync[]): Promise<void> {
  for (const resync of resyncs.filter(({ expired }) => !expired)) {
    const volume = volumeOf(context, resync);
    if (volume !== undefined)
      await context.devices.flushGate(gateName(context.memory.intent.spec.resourceName, volume));
    await context.helper.forget(resync);
  }
}

/** Before DRBD starts: has each disk that may have such holes synced in full. */
export async function distrustUnflushed(context: Context, view: View): Promise<void> {
  // The peer's copy must never replace one that is ahead of it.
  const isAhead = ordersOf(view).isOwner && view.memory.wroteAlone === true;
  for (const resync of view.helper.unflushed.filter(({ expired }) => expired)) {
    const volume = volumeOf(context, resync);
    if (volume !== undefined && !isAhead)
      await context.drbd.resetMetadata(view.memory.intent.spec.resourceName, volume);
    await context.helper.forget(resync);
  }
}
