import { keyOf, sleep, type KubeObject } from '@site-recovery/kube';

/** A snapshot replaces all that the client has. `removed` holds `namespace/name` keys. */
export type WatchEvent<T> =
  { type: 'snapshot'; items: T[] } | { type: 'changes'; upserted: T[]; removed: string[] };

export interface View<T> {
  /** What the client should have now. An object that has not changed is the same object as last time. */
  read: () => Promise<T[]>;
  /** Calls back when `read` may give something new. Returns the function that unsubscribes. */
  onChange: (notify: () => void) => () => void;
  /** Resolves when the client can take more. */
  caughtUp: () => Promise<void>;
  /** How often to read even though nothing is known to have changed. */
  rereadMs: number;
}

/** The pause after a batch. A view that is slow to read pauses for longer, so it takes a small share of the process. */
const PAUSE = { leastMs: 100, perReadMs: 8, longestMs: 1000 };

/**
 * A snapshot, then batches of changes. Nothing is queued: each batch is the difference between the view and
 * what was last sent, so a slow client costs no memory and is brought up to date in one step.
 */
export async function* follow<T extends KubeObject>(
  view: View<T>,
  signal: AbortSignal,
): AsyncGenerator<WatchEvent<T>, void> {
  let changed = new AbortController();
  const wake = (): void => changed.abort();
  const unsubscribe = view.onChange(wake);
  signal.addEventListener('abort', wake);
  try {
    let sent: Map<string, T> | undefined;
    for (;;) {
      await view.caughtUp();
      if (signal.aborted) return;
      changed = new AbortController();
      const startedAt = performance.now();
      const current = new Map((await view.read()).map((object) => [keyOf(object), object]));
      const event = difference(sent, current);
      sent = current;
      const pauseMs = PAUSE.perReadMs * (performance.now() - startedAt);
      if (event) yield event;
      await sleep(Math.min(Math.max(pauseMs, PAUSE.leastMs), PAUSE.longestMs), signal);
      await sleep(view.rereadMs, changed.signal);
    }
  } finally {
    unsubscribe();
    signal.removeEventListener('abort', wake);
  }
}

function difference<T>(sent: Map<string, T> | undefined, current: Map<string, T>): WatchEvent<T> | undefined {
  if (!sent) return { type: 'snapshot', items: [...current.values()] };
  const upserted = [...current]
    .filter(([key, object]) => sent.get(key) !== object)
    .map(([, object]) => object);
  const removed = [...sent.keys()].filter((key) => !current.has(key));
  return upserted.length + removed.length > 0 ? { type: 'changes', upserted, removed } : undefined;
}
