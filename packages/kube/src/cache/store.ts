/** Gives the values under which an object is found. */
export type Indexer<T> = (object: T) => string | undefined | (string | undefined)[];

/** Objects by key, and by named indexes. */
export class Store<T> {
  private readonly objects = new Map<string, T>();
  private readonly indexes = new Map<string, { indexer: Indexer<T>; buckets: Map<string, Map<string, T>> }>();

  constructor(indexers: Record<string, Indexer<T>> = {}) {
    for (const [name, indexer] of Object.entries(indexers)) {
      this.indexes.set(name, { indexer, buckets: new Map() });
    }
  }

  get size(): number {
    return this.objects.size;
  }

  get(key: string): T | undefined {
    return this.objects.get(key);
  }

  keys(): string[] {
    return [...this.objects.keys()];
  }

  list(): T[] {
    return [...this.objects.values()];
  }

  byIndex(name: string, value: string): T[] {
    const index = this.indexes.get(name);
    if (!index) throw new Error(`There is no index named ${name}.`);
    return [...(index.buckets.get(value)?.values() ?? [])];
  }

  /** Undefined removes the key. */
  set(key: string, object: T | undefined): void {
    const previous = this.objects.get(key);
    for (const { indexer, buckets } of this.indexes.values()) {
      for (const value of valuesOf(indexer, previous)) {
        const bucket = buckets.get(value);
        bucket?.delete(key);
        if (bucket?.size === 0) buckets.delete(value);
      }
      if (object === undefined) continue;
      for (const value of valuesOf(indexer, object)) {
        buckets.set(value, (buckets.get(value) ?? new Map<string, T>()).set(key, object));
      }
    }
    if (object === undefined) this.objects.delete(key);
    else this.objects.set(key, object);
  }
}

function valuesOf<T>(indexer: Indexer<T>, object: T | undefined): string[] {
  return object === undefined ? [] : [indexer(object)].flat().filter((value) => value !== undefined);
}
