import { setMaxListeners } from 'node:events';
import {
  Informer,
  isNotFound,
  resourcePath,
  sleep,
  type Client,
  type InformerOptions,
  type KubeObject,
  type Logger,
  type ResourceType,
  type Selection,
} from '@site-recovery/kube';
import { z } from 'zod';

/** A way to one cluster. Its watches and requests end when the signal aborts. */
export interface Scope {
  client: Client;
  log: Logger;
  signal: AbortSignal;
}

/** For a signal that many watches will share. */
export function newLifetime(): AbortController {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  return controller;
}

export interface Cache<T> {
  /** Rejects with the reason if the kind cannot be followed. */
  list(): Promise<T[]>;
}

interface CacheOptions<T> extends Omit<InformerOptions<T>, 'log'> {
  /** Hear only of objects that come and go. */
  ignoreUpdates?: boolean;
}

const PATIENCE_MS = 10_000;

export function startCache<T extends KubeObject>(
  { client, log, signal }: Scope,
  type: ResourceType<T>,
  { ignoreUpdates, ...options }: CacheOptions<T>,
  onChange: (object: T) => void,
): Cache<T> {
  const informer = new Informer(client, type, { ...options, log });
  informer.onChange((previous, current) => {
    if (ignoreUpdates && previous && current) return;
    for (const object of [previous, current]) if (object) onChange(object);
  });
  void informer.run(signal);
  const firstList = Promise.race([informer.synced, sleep(PATIENCE_MS, signal)]);
  return {
    async list() {
      await firstList;
      signal.throwIfAborted();
      const staleMs = Date.now() - (informer.staleSince?.getTime() ?? Infinity);
      if (!informer.hasSynced || staleMs > PATIENCE_MS)
        throw new Error(`Cannot watch ${type.plural}: ${informer.problem ?? ''}`);
      return informer.list();
    },
  };
}

const discovery = z.object({ resources: z.array(z.object({ name: z.string() })) });

/** Whether the cluster has this kind. Every account may ask. */
export async function isServed(
  { client, signal }: Scope,
  { apiVersion, plural }: ResourceType<unknown>,
): Promise<boolean> {
  try {
    const answer = await client.request({ path: `/apis/${apiVersion}`, signal, timeoutMs: PATIENCE_MS });
    return discovery.parse(answer).resources.some(({ name }) => name === plural);
  } catch (error) {
    if (isNotFound(error)) return false;
    throw error;
  }
}

/** One object that exists now, read past every cache and left unparsed. A kind with no CRD has none. */
export async function findAny(
  { client, signal }: Scope,
  type: ResourceType<unknown>,
  { namespace, labelSelector }: Selection,
): Promise<KubeObject | undefined> {
  try {
    const request = { path: resourcePath(type, { namespace }), signal };
    // The server may end a page before it finds a match.
    for (let next: string | undefined; ;) {
      const page = (await client.request({
        ...request,
        query: { labelSelector, limit: 1, continue: next },
      })) as {
        items: KubeObject[] | null;
        metadata: { continue?: string };
      };
      next = page.metadata.continue;
      if (page.items?.[0] ?? !next) return page.items?.[0];
    }
  } catch (error) {
    if (isNotFound(error)) return undefined;
    throw error;
  }
}
