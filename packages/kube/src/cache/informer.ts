import type { Client } from '../client/client';
import type { Selection } from '../client/options';
import { ConnectionError, errorMessage, isGone, isNotFound, isRestartError } from '../client/errors';
import { RESTART_RETRY } from '../client/transport';
import { backoffMs, sleep } from '../helpers/async';
import type { Logger } from '../process/logger';
import { decode, type KubeObject, keyOf, type ResourceType, type Target } from '../resource';
import { Mirror } from './mirror';
import { selects } from './selection';
import { type Indexer, Store } from './store';

export interface InformerOptions<T> extends Selection {
  log: Logger;
  indexes?: Record<string, Indexer<T>>;
  /** A kind whose CRD is not installed counts as live and empty. Either way it is tried until it appears. */
  optional?: boolean;
  /** Keeps only part of each object, to save memory. It must keep the name, namespace, uid and version. */
  trim?: (object: T) => T;
  pageSize?: number;
  /** How long each watch request lasts, which bounds how long one dead connection to a live server goes unnoticed. */
  watchSeconds?: number;
}

/** `previous` is undefined for a new object, and `current` for one that has gone. */
export type ChangeHandler<T> = (previous: T | undefined, current: T | undefined) => void;

// Recovery waits for a site's informers to come back, so the cap is low.
const RECONNECT = { baseMs: 100, maxMs: 3000 };
const SHORTEST_HEALTHY_WATCH_MS = 1000;
const NOT_LISTED = 'Not listed yet.';

/**
 * A cache of one kind that follows the server, and is never behind a write made through its client. Its objects
 * are shared: do not change them.
 */
export class Informer<T extends KubeObject> {
  /** Resolves once the first list is in the cache. With the server away, that may be never. */
  readonly synced: Promise<void>;
  private markSynced = (): void => undefined;
  private everSynced = false;
  private served = false;
  private stale: { since: Date; problem: string } | undefined;
  private readonly store: Store<T>;
  private readonly mirror: Mirror<T>;
  private readonly log: Logger;
  private readonly changeHandlers = new Set<ChangeHandler<T>>();
  private readonly servedHandlers = new Set<() => void>();
  private readonly liveHandlers = new Set<(live: boolean) => void>();

  constructor(
    private readonly client: Client,
    readonly type: ResourceType<T>,
    private readonly options: InformerOptions<T>,
  ) {
    this.log = options.log
      .child({ watching: type.kind })
      .withDefaults({ reconciler: 'cache', kind: type.kind });
    this.stale = { since: new Date(), problem: NOT_LISTED };
    this.synced = new Promise((resolve) => (this.markSynced = resolve));
    this.store = new Store(options.indexes);
    this.mirror = new Mirror(
      this.store,
      (raw) => this.read(raw),
      (previous, current) => this.notify(this.changeHandlers, previous, current),
    );
  }

  get hasSynced(): boolean {
    return this.everSynced;
  }

  /** Whether the cache is following the server. When it is not, it keeps what it last saw. */
  get live(): boolean {
    return this.stale === undefined;
  }

  /** Whether the cluster had this kind when last asked. Only an optional kind is live without. */
  get isServed(): boolean {
    return this.served;
  }

  /** Whether it is not live because an attempt failed, and not because the first is still under way. */
  get hasFailed(): boolean {
    return this.stale !== undefined && this.stale.problem !== NOT_LISTED;
  }

  get staleSince(): Date | undefined {
    return this.stale?.since;
  }

  /** Why it is not live. */
  get problem(): string | undefined {
    return this.stale?.problem;
  }

  get size(): number {
    return this.store.size;
  }

  /** By `namespace/name` key, by name and namespace, or by an earlier copy of the object. */
  get(target: Target | string): T | undefined {
    return this.store.get(typeof target === 'string' ? target : keyOf(target));
  }

  list(): T[] {
    return this.store.list();
  }

  byIndex(name: string, value: string): T[] {
    return this.store.byIndex(name, value);
  }

  /** Hears of changes from now on. Returns the function that unsubscribes. */
  onChange(handler: ChangeHandler<T>): () => void {
    this.changeHandlers.add(handler);
    return () => this.changeHandlers.delete(handler);
  }

  /** Hears when `live` changes. Returns the function that unsubscribes. */
  onLiveChange(handler: (live: boolean) => void): () => void {
    this.liveHandlers.add(handler);
    return () => this.liveHandlers.delete(handler);
  }

  /** Hears when the kind is first listed, and again whenever its CRD comes back. */
  onServed(handler: () => void): void {
    this.servedHandlers.add(handler);
  }

  /** Follows the server until the signal aborts. It never rejects. */
  async run(signal: AbortSignal): Promise<void> {
    const isSelected = selects(this.options);
    const unobserve = this.client.observeWrites({
      type: this.type,
      written: (object) => {
        if (isSelected(object)) this.mirror.written(object);
        else this.mirror.removed(keyOf(object), object.metadata.uid, object);
      },
      deleted: (ref, uid) => this.mirror.removed(keyOf(this.type.namespaced ? ref : { name: ref.name }), uid),
    });
    const stopped = (): boolean => signal.aborted;
    for (let failures = 1; !stopped(); failures++) {
      const startedAt = performance.now();
      try {
        await this.listAndWatch(signal);
      } catch (error) {
        if (!stopped()) this.failed(error);
      }
      const wasHealthy = this.everSynced && performance.now() - startedAt > RECONNECT.maxMs;
      if (wasHealthy) failures = 1;
      await sleep(backoffMs(RECONNECT, failures), signal);
    }
    unobserve();
    this.stale ??= { since: new Date(), problem: 'Stopped.' };
  }

  // A watch that breaks is resumed for about a second, so that a rolling restart of the API servers costs no list.
  // After that it takes a new list: a resumed watch would not say when it had caught up, nor notice that the
  // cluster had been restored from a backup.
  private async listAndWatch(signal: AbortSignal): Promise<never> {
    const { namespace, labelSelector, fieldSelector, pageSize, watchSeconds = 60 } = this.options;
    const selection = { namespace, labelSelector, fieldSelector, signal };
    const { credentials } = this.client;
    this.mirror.listBegins();
    const list = await this.client.listRaw(this.type, { ...selection, pageSize });
    const watch = { isFirst: true, openedAt: Infinity, failingSince: Infinity };
    const onOpen = (): void => {
      // Emptied, so that the raw objects are not kept for as long as the watch lasts.
      if (watch.isFirst) this.goLive(list.items.splice(0), list.resourceVersion);
      watch.isFirst = false;
      watch.openedAt = performance.now();
      if (this.served) return;
      this.served = true;
      this.notify(this.servedHandlers);
    };
    const hasLasted = (): boolean => performance.now() - watch.openedAt >= SHORTEST_HEALTHY_WATCH_MS;
    for (;;) {
      if (credentials !== this.client.credentials)
        throw new ConnectionError('The credentials were replaced.');
      watch.openedAt = Infinity;
      try {
        await this.client.watch(this.type, {
          ...selection,
          resourceVersion: watch.isFirst ? list.resourceVersion : this.mirror.position,
          timeoutSeconds: Math.ceil(watchSeconds * (1 - Math.random() / 4)),
          onOpen,
          onEvent: (event) => this.mirror.watched(event),
        });
        watch.failingSince = Infinity;
        if (!hasLasted()) await sleep(RECONNECT.baseMs, signal);
      } catch (error) {
        const now = performance.now();
        watch.failingSince = hasLasted() ? now : Math.min(now, watch.failingSince);
        if (!isRestartError(error) || now - watch.failingSince >= RESTART_RETRY.forMs) throw error;
        await sleep(RESTART_RETRY.pauseMs, signal);
      }
    }
  }

  private goLive(items: KubeObject[], resourceVersion: string): void {
    const wasStale = !this.live;
    if (wasStale && this.everSynced) this.log.info('The watch is back');
    this.stale = undefined;
    this.mirror.listed(items, resourceVersion);
    if (wasStale) this.notify(this.liveHandlers, true);
    this.everSynced = true;
    this.markSynced();
  }

  private failed(error: unknown): void {
    if (isGone(error)) {
      this.log.debug('The watch fell behind compaction; listing again');
      return;
    }
    if (isNotFound(error)) this.served = false;
    if (isNotFound(error) && this.options.optional) {
      this.goLive([], '0');
      return;
    }
    const problem = isNotFound(error)
      ? `The cluster does not serve ${this.type.kind} (${this.type.apiVersion}). Install its CRD.`
      : errorMessage(error);
    if (problem !== this.stale?.problem) this.log.warn({ problem }, 'Cannot watch; trying again');
    const wasLive = this.live;
    this.stale = { since: this.stale?.since ?? new Date(), problem };
    if (wasLive) this.notify(this.liveHandlers, false);
  }

  private read(raw: KubeObject): T | undefined {
    try {
      const object = decode(this.type, raw);
      return this.options.trim?.(object) ?? object;
    } catch (error) {
      this.log.error({ object: keyOf(raw), problem: errorMessage(error) }, 'Skipping an unreadable object');
      return undefined;
    }
  }

  private notify<Args extends unknown[]>(handlers: Set<(...args: Args) => void>, ...args: Args): void {
    for (const handler of handlers) {
      try {
        handler(...args);
      } catch (error) {
        this.log.error({ err: error }, 'A change handler failed');
      }
    }
  }
}
