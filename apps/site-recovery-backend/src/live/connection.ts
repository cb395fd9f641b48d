import { sleep } from '@site-recovery/kube';
import { TRPCError } from '@trpc/server';
import type { WebSocket } from 'ws';
import { openSubscriptions } from '../metrics';

const MAX_SUBSCRIPTIONS = 32;
/** With this much still unsent, subscriptions pause. */
const PAUSE_BYTES = 256 * 1024;
/** Only a client that keeps asking and never reads gets this far. */
const DISCONNECT_BYTES = 64 * 1024 * 1024;
const DRAIN_CHECK_MS = 250;

/** What one WebSocket may cost. */
export class Connection {
  private subscriptions = 0;

  constructor(private readonly socket: WebSocket) {
    socket.on('message', () => {
      if (socket.bufferedAmount > DISCONNECT_BYTES) socket.terminate();
    });
  }

  /**
   * Counts a subscription until the signal aborts or the returned function is called. One that is stopped in the
   * middle of a read must not keep its place from the next page's.
   */
  admit(signal: AbortSignal): () => void {
    if (this.subscriptions >= MAX_SUBSCRIPTIONS) {
      const message = `A connection may have ${MAX_SUBSCRIPTIONS} subscriptions. End one first.`;
      throw new TRPCError({ code: 'TOO_MANY_REQUESTS', message });
    }
    this.subscriptions++;
    openSubscriptions.inc();
    let counted = true;
    const release = (): void => {
      if (!counted) return;
      counted = false;
      this.subscriptions--;
      openSubscriptions.dec();
    };
    signal.addEventListener('abort', release, { once: true });
    return release;
  }

  /** Resolves when the client has read nearly all that it was sent. `ws` has no event for that. */
  async caughtUp(signal: AbortSignal): Promise<void> {
    while (this.socket.bufferedAmount > PAUSE_BYTES && !signal.aborted) await sleep(DRAIN_CHECK_MS, signal);
  }
}
