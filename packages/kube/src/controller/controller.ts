import type { Informer } from '../cache/informer';
import { ApiError, ConnectionError, errorMessage, isConflict } from '../client/errors';
import { aborted, type Backoff } from '../helpers/async';
import { reconcileErrors, reconcileSeconds, reconcileTotal } from '../metrics';
import type { Logger } from '../process/logger';
import { type KubeObject, keyOf } from '../resource';
import { Backlog } from './backlog';
import { type EnqueueOptions, Priority, WorkQueue } from './queue';

export type Outcome =
  | { type: 'done' }
  | { type: 'later'; afterMs: number }
  | { type: 'retry'; cause: unknown }
  | { type: 'giveUp'; cause: unknown };

/** How a reconciliation ends. Whichever it is, a watch event brings the key back at once. */
export const Outcome = {
  done: { type: 'done' } as Outcome,
  /** Nothing is wrong; look again by then. This never climbs the backoff. */
  later: (afterMs: number): Outcome => ({ type: 'later', afterMs }),
  /** Try again with backoff. Throwing does the same. */
  retry: (cause: unknown): Outcome => ({ type: 'retry', cause }),
  /** Trying again cannot help until something changes. */
  giveUp: (cause: unknown): Outcome => ({ type: 'giveUp', cause }),
};

export interface ReconcileContext {
  /** Names the reconciler, its kind and the key. */
  log: Logger;
  /** Aborts at shutdown, and when leadership is lost. */
  signal: AbortSignal;
}

export interface ControllerOptions {
  /** The reconciler's name in logs, metrics and `level.<name>`. */
  name: string;
  /** The kind that it works on. */
  kind: string;
  log: Logger;
  reconcile: (key: string, context: ReconcileContext) => Promise<Outcome>;
  /** How many keys are worked on at once: 4. */
  workers?: number;
  /** After failures: from 50 ms to 10 s. */
  backoff?: Backoff;
  /** How long a change may wait for more, as things are now. Those of high priority do not wait. */
  patienceMs?: () => number;
  /** Nor do those of these keys. */
  isUrgent?: (key: string) => boolean;
}

export interface WatchOptions<T> {
  /** The keys to reconcile for an object, asked of its old and new state. The default is its own key. */
  keys?: (object: T) => string | undefined | (string | undefined)[];
  /** Whether an update matters. Creations and deletions always do. */
  when?: (previous: T, current: T) => boolean;
  priority?: number;
  /** False for a server that may be away: work then starts without this informer. */
  waitForSync?: boolean;
}

/** Calls a reconciler with the key of whatever changed, never twice at once for one key. */
export class Controller {
  readonly needsLeadership = true;
  readonly log: Logger;
  private readonly queue: WorkQueue;
  private readonly backlog: Backlog | undefined;
  private readonly prerequisites: Promise<void>[] = [];

  constructor(private readonly options: ControllerOptions) {
    this.log = options.log.child({ reconciler: options.name, kind: options.kind });
    this.queue = new WorkQueue(options.name, options.backoff);
    this.backlog =
      options.patienceMs &&
      new Backlog(options.patienceMs, (key, priority) => this.queue.add(key, { priority }));
    // A rate misses the first error of a series that begins with it.
    reconcileErrors.inc({ controller: options.name }, 0);
  }

  /** Reconciles on every change, and once more for each cached object when the informer goes stale or live. */
  watch<T extends KubeObject>(informer: Informer<T>, options: WatchOptions<T> = {}): this {
    const { keys = keyOf, when, priority = Priority.normal, waitForSync = true } = options;
    const enqueue = (objects: (T | undefined)[], at: number): void => {
      for (const key of new Set(objects.flatMap((object) => object && keys(object)))) {
        if (key !== undefined) this.enqueue(key, { priority: at });
      }
    };
    const inBulk = priority + Priority.low;
    informer.onChange((previous, current) => {
      if (previous && current && when && !when(previous, current)) return;
      enqueue([previous, current], informer.hasSynced ? priority : inBulk);
    });
    informer.onLiveChange(() => enqueue(informer.list(), inBulk));
    enqueue(informer.list(), inBulk);
    if (waitForSync) this.prerequisites.push(informer.synced);
    return this;
  }

  enqueue(key: string, { priority = Priority.normal, delayMs }: EnqueueOptions = {}): void {
    const mayWait = !delayMs && priority < Priority.high && !this.options.isUrgent?.(key);
    if (this.backlog && mayWait) this.backlog.add(key, priority);
    else this.queue.add(key, { priority, delayMs });
  }

  /** Works until the signal aborts, then waits for the reconciliations under way. */
  async run(signal: AbortSignal): Promise<void> {
    await Promise.race([Promise.all(this.prerequisites), aborted(signal)]);
    await this.queue.run(
      this.options.workers ?? 4,
      (key, priority) => this.work(key, priority, signal),
      signal,
    );
  }

  private async work(key: string, priority: number, signal: AbortSignal): Promise<void> {
    const controller = this.options.name;
    const log = this.log.child({ key });
    this.backlog?.drop(key);
    const stopTimer = reconcileSeconds.startTimer({ controller });
    let outcome: Outcome;
    try {
      outcome = await this.options.reconcile(key, { log, signal });
    } catch (error) {
      outcome = Outcome.retry(error);
    }
    log.trace({ outcome: outcome.type, seconds: stopTimer() }, 'Reconciled');
    if (signal.aborted) return;

    if (outcome.type === 'retry') this.queue.retry(key, priority);
    else this.queue.forget(key);
    if (outcome.type === 'later') {
      // A deadline is no less urgent for having been found in the first list.
      this.queue.add(key, { priority: Math.max(priority, Priority.normal), delayMs: outcome.afterMs });
    }
    const result = resultOf(outcome);
    reconcileTotal.inc({ controller, result });
    if (!('cause' in outcome)) return;
    if (result === 'requeue') {
      log.debug('The object changed meanwhile; trying again');
      return;
    }
    reconcileErrors.inc({ controller });
    log.error(
      describe(outcome.cause),
      outcome.type === 'retry' ? 'Failed; trying again' : 'Failed; giving up',
    );
  }
}

function resultOf(outcome: Outcome): 'success' | 'requeue_after' | 'requeue' | 'error' {
  if (outcome.type === 'done') return 'success';
  if (outcome.type === 'later') return 'requeue_after';
  return outcome.type === 'retry' && isConflict(outcome.cause) ? 'requeue' : 'error';
}

/** A stack helps only with an error that nobody expected. */
function describe(cause: unknown): object {
  const expected = !(cause instanceof Error) || cause instanceof ApiError || cause instanceof ConnectionError;
  return expected ? { problem: errorMessage(cause) } : { err: cause };
}
