import {
  createLogger,
  Informer,
  type Client,
  type KubeObject,
  type ResourceType,
  type Selection,
} from '@site-recovery/kube';

const PATIENCE_MS = 1_800_000;
const log = createLogger('bench', { write: () => undefined });

/** A watch for timing one thing: polling would blur the time, and load the server that is being timed. */
export async function follow<T extends KubeObject>(
  client: Client,
  type: ResourceType<T>,
  selection: Selection = {},
) {
  const stop = new AbortController();
  const cache = new Informer(client, type, { ...selection, log });
  void cache.run(stop.signal);
  await cache.synced;

  const until = (holds: (changed?: T) => boolean) =>
    new Promise<void>((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`Gave up waiting on ${type.plural}.`)), PATIENCE_MS);
      const check = (changed?: T) => {
        if (!holds(changed)) return;
        clearTimeout(timer);
        unsubscribe();
        resolve();
      };
      const unsubscribe = cache.onChange((_previous, current) => check(current));
      check();
    });
  return { cache, until, stop: () => stop.abort() };
}
