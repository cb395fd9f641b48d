import {
  type Client,
  errorMessage,
  isForbidden,
  isUnauthorized,
  keyOf,
  type KubeObject,
  type ResourceType,
  type Selection,
  sleep,
} from '@site-recovery/kube';

const WATCH_SECONDS = 60;
const RETRY_MS = 1000;
/** An API server that has just started forbids everything until it has loaded its roles. */
const MAX_REFUSALS = 15;

export interface Watcher<T> {
  /** Gets all that is selected, at first and after each change. */
  onChange: (objects: T[]) => void;
  onTrouble: (problem: string) => void;
  signal: AbortSignal;
}

/** Follows objects until the signal aborts, and lists afresh after any break. Only a refusal makes it give up. */
export async function watchObjects<T extends KubeObject>(
  client: Client,
  type: ResourceType<T>,
  selection: Selection,
  { onChange, onTrouble, signal }: Watcher<T>,
): Promise<void> {
  const read = ({ metadata: { managedFields, ...metadata }, ...rest }: KubeObject): T =>
    type.parse ? type.parse({ ...rest, metadata }) : ({ ...rest, metadata } as T);
  const stopped = (): boolean => signal.aborted;
  let refusals = 0;
  while (!stopped()) {
    try {
      const { items, resourceVersion } = await client.listRaw(type, { ...selection, signal });
      const objects = new Map(items.map((item) => [keyOf(item), read(item)]));
      onChange([...objects.values()]);
      await client.watch(type, {
        ...selection,
        resourceVersion,
        timeoutSeconds: WATCH_SECONDS,
        signal,
        onOpen: () => (refusals = 0),
        onEvent: ({ type: change, object }) => {
          if (change === 'BOOKMARK' || stopped()) return;
          objects.set(keyOf(object), read(object));
          // An object's last state may come only with its deletion.
          onChange([...objects.values()]);
          if (change !== 'DELETED' || stopped()) return;
          objects.delete(keyOf(object));
          onChange([...objects.values()]);
        },
      });
    } catch (error) {
      if (stopped()) return;
      if (isUnauthorized(error) || (isForbidden(error) && ++refusals > MAX_REFUSALS)) throw error;
      onTrouble(errorMessage(error));
    }
    await sleep(RETRY_MS, signal);
  }
}
