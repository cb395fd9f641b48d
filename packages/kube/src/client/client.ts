import {
  decode,
  type Draft,
  type JsonPatchOperation,
  type KubeObject,
  type MergePatch,
  type ObjectRef,
  refOf,
  resourcePath,
  type ResourceType,
  type Target,
} from '../resource';
import type { Credentials } from './credentials';
import { mergePatchBetween } from './diff';
import { ApiError, isConflict, isGone, isNotFound } from './errors';
import type {
  DeleteOptions,
  ListOptions,
  PatchOptions,
  WatchEvent,
  WatchOptions,
  WriteOptions,
} from './options';
import { type RawRequest, type RequestOptions, Transport, type TransportOptions } from './transport';

const MAX_STATUS_ATTEMPTS = 10;

/** Hears of this client's own writes to one kind. */
interface WriteObserver {
  type: ResourceType<unknown>;
  written: (object: KubeObject) => void;
  deleted: (ref: ObjectRef, uid: string | undefined) => void;
}

/**
 * Plain JSON to one API server. Writes refuse unknown fields, and each one's result is in the cache of this
 * client's informers by the time it returns.
 */
export class Client {
  private readonly transport: Transport;
  private readonly observers = new Set<WriteObserver>();
  /** The server would derive it from the user agent, but admission policies see it only if it is sent. */
  private readonly fieldManager: string | undefined;
  private token: string | undefined;

  constructor(source: Credentials | Transport, options: TransportOptions = {}) {
    this.transport = source instanceof Transport ? source : new Transport(source, options);
    this.fieldManager = options.userAgent;
  }

  get server(): string {
    return this.transport.server;
  }

  /** Answers that were given to other credentials may have come from another cluster. */
  get credentials(): Credentials {
    return this.transport.credentials;
  }

  /** How much longer its writes take at present than at their best. 0 while it makes none. */
  get lagMs(): number {
    return this.transport.lagMs;
  }

  /** A client that acts as the bearer of this token and no one else, on the same connections. */
  withToken(token: string): Client {
    if (!/^[\x21-\x7e]+$/.test(token)) throw new ApiError(401, 'Unauthorized', 'That is not a bearer token.');
    const client = new Client(this.transport);
    client.token = token;
    return client;
  }

  /** Takes effect at once: informers reconnect and list again. */
  setCredentials(credentials: Credentials): void {
    this.transport.setCredentials(credentials);
  }

  /** Another token for the same cluster. Watches go on, and `credentials` stays as it was. */
  renewToken(token: Credentials['token']): void {
    this.transport.renewToken(token);
  }

  close(): Promise<void> {
    return this.transport.close();
  }

  /** Any path. Gives parsed JSON, or text. */
  request(request: RawRequest): Promise<unknown> {
    return this.transport.request(request, this.token);
  }

  /** Undefined if there is no such object. */
  async get<T>(type: ResourceType<T>, target: Target, options: RequestOptions = {}): Promise<T | undefined> {
    const raw = await unlessNotFound(this.request({ ...options, path: resourcePath(type, refOf(target)) }));
    return raw === undefined ? undefined : decode(type, raw as KubeObject);
  }

  async list<T>(type: ResourceType<T>, options: ListOptions = {}): Promise<T[]> {
    const { items } = await this.listRaw(type, options);
    return items.map((item) => decode(type, item));
  }

  /** Every page of one consistent list, unparsed, with the version to watch from. */
  async listRaw(
    type: ResourceType<unknown>,
    options: ListOptions = {},
  ): Promise<{ items: KubeObject[]; resourceVersion: string }> {
    const { namespace, labelSelector, fieldSelector, pageSize = 500 } = options;
    const items: KubeObject[] = [];
    for (let next: string | undefined; ;) {
      const query = { labelSelector, fieldSelector, limit: pageSize || undefined, continue: next };
      let page;
      try {
        page = (await this.request({
          ...howToSend(options),
          path: resourcePath(type, { namespace }),
          query,
        })) as {
          items: KubeObject[] | null;
          metadata: { resourceVersion: string; continue?: string };
        };
      } catch (error) {
        // Compacted between two pages. One unpaged list cannot be overtaken.
        if (next && isGone(error)) return this.listRaw(type, { ...options, pageSize: 0 });
        throw error;
      }
      for (const item of page.items ?? []) items.push(item);
      next = page.metadata.continue;
      if (!next) return { items, resourceVersion: page.metadata.resourceVersion };
    }
  }

  /** One watch request, until the server ends it. Most callers want an Informer. */
  watch(type: ResourceType<unknown>, options: WatchOptions): Promise<void> {
    const { namespace, labelSelector, fieldSelector, resourceVersion, timeoutSeconds } = options;
    const query = { labelSelector, fieldSelector, resourceVersion, timeoutSeconds };
    return this.transport.stream(
      {
        path: resourcePath(type, { namespace }),
        query: { ...query, watch: true, allowWatchBookmarks: true },
        signal: options.signal,
        lastsMs: timeoutSeconds * 1000,
        onOpen: options.onOpen,
        onLine: (line) => {
          const event = JSON.parse(line) as WatchEvent | { type: 'ERROR'; object: { code: number } };
          if (event.type === 'ERROR') throw ApiError.from(event.object.code, event.object);
          options.onEvent(event);
        },
      },
      this.token,
    );
  }

  create<T>(
    type: ResourceType<T>,
    object: Draft<NoInfer<T>>,
    options: RequestOptions & { dryRun?: boolean } = {},
  ): Promise<T> {
    const { namespace } = (object as Partial<KubeObject>).metadata ?? {};
    return this.write(type, { namespace }, { method: 'POST', body: typed(type, object) }, options);
  }

  /** Replaces the object, if it is still at the resourceVersion that it carries. */
  update<T extends KubeObject>(
    type: ResourceType<T>,
    object: NoInfer<T>,
    options: WriteOptions = {},
  ): Promise<T> {
    return this.write(type, refOf(object), { method: 'PUT', body: typed(type, object) }, options);
  }

  /** A merge patch. */
  patch<T>(
    type: ResourceType<T>,
    target: Target,
    patch: MergePatch<NoInfer<T>>,
    options: PatchOptions = {},
  ): Promise<T> {
    const { resourceVersion } = options;
    const fields = patch as Partial<KubeObject>;
    const body = resourceVersion ? { ...fields, metadata: { ...fields.metadata, resourceVersion } } : fields;
    const contentType = 'application/merge-patch+json';
    return this.write(type, refOf(target), { method: 'PATCH', contentType, body }, options);
  }

  jsonPatch<T>(
    type: ResourceType<T>,
    target: Target,
    operations: JsonPatchOperation[],
    options: PatchOptions = {},
  ): Promise<T> {
    // A `replace` of the version fails as a conflict, where a `test` would fail as invalid.
    const guard = { op: 'replace', path: '/metadata/resourceVersion', value: options.resourceVersion };
    const body = options.resourceVersion ? [guard, ...operations] : operations;
    const contentType = 'application/json-patch+json';
    return this.write(type, refOf(target), { method: 'PATCH', contentType, body }, options);
  }

  /** Server-side apply. It takes over fields that others manage, unless `force` is false. */
  apply<T>(
    type: ResourceType<T>,
    object: Draft<NoInfer<T>> & { metadata: ObjectRef },
    { fieldManager, force = true, ...options }: WriteOptions & { fieldManager: string; force?: boolean },
  ): Promise<T> {
    const request = { contentType: 'application/apply-patch+yaml', query: { fieldManager, force } };
    return this.write(
      type,
      refOf(object),
      { ...request, method: 'PATCH', body: typed(type, object) },
      options,
    );
  }

  /**
   * Makes `status` the object's whole status, by sending only what differs from `object.status`: nothing at
   * all if they are the same. To keep another writer's fields, pass `{ ...object.status, mine }`. With
   * `compareAndSet`, the write fails as a conflict if the object has changed since it was read; without, if
   * it has been replaced by another of its name.
   */
  async patchStatus<T extends KubeObject & { status?: unknown }>(
    type: ResourceType<T>,
    object: NoInfer<T>,
    status: NoInfer<T>['status'],
    { compareAndSet, ...options }: RequestOptions & { compareAndSet?: boolean } = {},
  ): Promise<T> {
    const change = mergePatchBetween(object.status ?? {}, status ?? {});
    if (change === undefined) return object;
    // A custom resource's status takes no uid precondition, so the version stands in for one.
    let { resourceVersion } = object.metadata;
    for (let attempt = 1; ; attempt++) {
      try {
        const patch = { status: change } as MergePatch<T>;
        return await this.patch(type, object, patch, { ...options, subresource: 'status', resourceVersion });
      } catch (error) {
        if (compareAndSet || !isConflict(error) || attempt === MAX_STATUS_ATTEMPTS) throw error;
        const current = await this.get(type, object, options);
        if (!current || current.metadata.uid !== object.metadata.uid) throw error;
        resourceVersion = current.metadata.resourceVersion;
      }
    }
  }

  /** Adds those that are missing. Fails as a conflict if the object has changed since it was read. */
  async addFinalizer<T extends KubeObject>(
    type: ResourceType<T>,
    object: NoInfer<T>,
    ...finalizers: string[]
  ): Promise<T> {
    const present = object.metadata.finalizers ?? [];
    const missing = finalizers.filter((finalizer) => !present.includes(finalizer));
    return missing.length === 0 ? object : this.setFinalizers(type, object, [...present, ...missing]);
  }

  /** Like addFinalizer. Undefined if the object had already gone. */
  async removeFinalizer<T extends KubeObject>(
    type: ResourceType<T>,
    object: NoInfer<T>,
    ...finalizers: string[]
  ): Promise<T | undefined> {
    const present = object.metadata.finalizers ?? [];
    const kept = present.filter((finalizer) => !finalizers.includes(finalizer));
    return kept.length === present.length ? object : unlessNotFound(this.setFinalizers(type, object, kept));
  }

  /**
   * False if there was no such object. Given an object rather than a name, it deletes only that one: a successor
   * of the same name makes it fail as a conflict.
   */
  async delete(
    type: ResourceType<unknown>,
    target: ObjectRef | KubeObject,
    options: DeleteOptions = {},
  ): Promise<boolean> {
    const { propagationPolicy = 'Background', gracePeriodSeconds } = options;
    const ref = refOf(target);
    const uid = 'metadata' in target ? target.metadata.uid : undefined;
    const preconditions = { uid, ...options.preconditions };
    const body = {
      propagationPolicy,
      gracePeriodSeconds,
      preconditions,
      dryRun: options.dryRun ? ['All'] : undefined,
    };
    const answer = (await unlessNotFound(
      this.request({ ...howToSend(options), method: 'DELETE', path: resourcePath(type, ref), body }),
    )) as (KubeObject & { details?: { uid?: string } }) | undefined;

    if (options.dryRun) return answer !== undefined;
    const lingers = answer?.metadata.deletionTimestamp !== undefined && !isFinalized(answer);
    for (const observer of this.observersOf(type)) {
      if (lingers) observer.written(answer);
      else observer.deleted(ref, answer?.metadata.uid ?? answer?.details?.uid ?? uid);
    }
    return answer !== undefined;
  }

  /** How informers hear of this client's writes. Returns the function that ends it. */
  observeWrites(observer: WriteObserver): () => void {
    this.observers.add(observer);
    return () => this.observers.delete(observer);
  }

  private setFinalizers<T extends KubeObject>(
    type: ResourceType<T>,
    object: T,
    finalizers: string[],
  ): Promise<T> {
    const { resourceVersion } = object.metadata;
    return this.patch(type, object, { metadata: { finalizers } } as MergePatch<T>, { resourceVersion });
  }

  private async write<T>(
    type: ResourceType<T>,
    ref: Partial<ObjectRef>,
    request: Omit<RawRequest, 'path'>,
    options: WriteOptions,
  ): Promise<T> {
    const { subresource, dryRun } = options;
    const { credentials } = this;
    const raw = (await this.request({
      ...request,
      path: resourcePath(type, ref) + (subresource ? `/${subresource}` : ''),
      query: {
        fieldManager: this.fieldManager,
        ...request.query,
        fieldValidation: 'Strict',
        dryRun: dryRun ? 'All' : undefined,
      },
      ...howToSend(options),
    })) as KubeObject;
    if (!dryRun && raw.kind === type.kind && credentials === this.credentials) {
      for (const observer of this.observersOf(type)) {
        if (isFinalized(raw)) observer.deleted(refOf(raw), raw.metadata.uid);
        else observer.written(raw);
      }
    }
    return decode(type, raw);
  }

  private observersOf({ apiVersion, plural }: ResourceType<unknown>): WriteObserver[] {
    return [...this.observers].filter(({ type }) => type.apiVersion === apiVersion && type.plural === plural);
  }
}

function howToSend({ signal, timeoutMs, patienceMs, urgent }: RequestOptions): RequestOptions {
  return { signal, timeoutMs, patienceMs, urgent };
}

function typed({ apiVersion, kind }: ResourceType<unknown>, object: unknown): object {
  return { ...(object as object), apiVersion, kind };
}

/** Whether this is the last state of an object that the server has now removed. */
function isFinalized({ metadata }: KubeObject): boolean {
  return metadata.deletionGracePeriodSeconds === 0 && !metadata.finalizers?.length;
}

async function unlessNotFound<T>(request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (isNotFound(error)) return undefined;
    throw error;
  }
}
