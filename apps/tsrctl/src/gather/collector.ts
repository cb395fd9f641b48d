import {
  type Client,
  ConnectionError,
  errorMessage,
  type KubeObject,
  type Pod,
  type ResourceType,
  type Selection,
} from '@site-recovery/kube';
import pLimit from 'p-limit';
import { listIfServed } from '../kinds';

const REQUESTS_AT_ONCE = 6;
/** A cluster that has stopped answering is given up, so that each further request does not sit out its deadline. */
const MAX_SILENCES = 3;

/** Reads one cluster. What it cannot read becomes a gap, and never an error. */
export class Collector {
  /** By `namespace/plural`, and then by name. Nothing here is redacted yet. */
  readonly objects = new Map<string, Map<string, KubeObject>>();
  /** Those whose logs are wanted. */
  readonly pods: Pod[] = [];
  readonly gaps: string[] = [];
  version: unknown;
  private readonly limit = pLimit(REQUESTS_AT_ONCE);
  private silences = 0;

  constructor(
    /** Its folder. */
    readonly name: string,
    readonly client: Client,
  ) {}

  /** Undefined if it fails. */
  attempt<T>(what: string, read: () => Promise<T>): Promise<T | undefined> {
    return this.limit(async () => {
      if (this.silences >= MAX_SILENCES) return undefined;
      try {
        const result = await read();
        this.silences = 0;
        return result;
      } catch (error) {
        this.gaps.push(`${what}: ${errorMessage(error)}`);
        if (error instanceof ConnectionError && ++this.silences === MAX_SILENCES)
          this.gaps.push('It stopped answering, so the rest is missing.');
        return undefined;
      }
    });
  }

  /** Objects are kept as the server sent them: one that our schemas refuse is the most worth seeing. */
  async take<T extends KubeObject>(
    type: ResourceType<T>,
    selection: Selection = {},
    wanted: (object: T) => boolean = () => true,
  ): Promise<T[]> {
    const what = selection.namespace ? `${type.plural} in ${selection.namespace}` : type.plural;
    const found = await this.attempt(what, async () =>
      (await listIfServed<T>(this.client, { ...type, parse: undefined }, selection)).filter(wanted),
    );
    for (const object of found ?? []) {
      const key = `${object.metadata.namespace ?? ''}/${type.plural}`;
      this.objects.set(
        key,
        (this.objects.get(key) ?? new Map<string, KubeObject>()).set(object.metadata.name, object),
      );
    }
    return found ?? [];
  }
}
