/** Enough for one VM's failover among a thousand to wait for no read. */
const ROWS = { atOnce: 100_000, perMs: 10 };

/**
 * Makes callers that wait together share one read. Each still gets a read that began after it asked,
 * so the answer is as fresh as one of its own. A read lists the whole node, so a crowd on a large node could
 * keep a core busy with them: past an allowance of rows, reads are spaced out, and more callers share each.
 */
export function sharedRead<T>(read: () => Promise<T>, rowsIn: (result: T) => number): () => Promise<T> {
  let running: Promise<unknown> = Promise.resolve();
  let next: Promise<T> | undefined;
  let paidOffAt = 0;
  const pause = async (result: T): Promise<void> => {
    const now = performance.now();
    paidOffAt = Math.max(paidOffAt, now) + rowsIn(result) / ROWS.perMs;
    const ms = paidOffAt - now - ROWS.atOnce / ROWS.perMs;
    if (ms >= 1) await new Promise((resolve) => setTimeout(resolve, ms));
  };
  return () => {
    if (!next) {
      next = running.then(() => {
        next = undefined;
        return read();
      });
      running = next.then(pause, () => undefined);
    }
    return next;
  };
}
