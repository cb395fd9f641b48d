import type { V1ObjectMeta } from '@kubernetes/client-node';

/** A client-node model as it is on the wire, where times are strings. */
export type Wire<T> = T extends Date ? string : T extends object ? { [K in keyof T]: Wire<T[K]> } : T;

export type Metadata = Wire<V1ObjectMeta> & { name: string };

export interface KubeObject {
  apiVersion?: string;
  kind?: string;
  metadata: Metadata;
}

/** Where a kind is served, and how to read one. Without `parse`, the server's answer is trusted. */
export interface ResourceType<T> {
  apiVersion: string;
  kind: string;
  plural: string;
  namespaced: boolean;
  parse?: (raw: unknown) => T;
}

export interface ObjectRef {
  name: string;
  namespace?: string;
}

/** An object, or its name. */
export type Target = ObjectRef | { metadata: ObjectRef };

/** An object to be written. The client fills in `apiVersion` and `kind`, and the server the defaults. */
export type Draft<T> = T extends (infer Item)[]
  ? Draft<Item>[]
  : T extends object
    ? { [K in keyof T]?: Draft<T[K]> }
    : T;

/** An RFC 7386 patch: null removes a key, and a list is replaced whole. */
export type MergePatch<T> = T extends unknown[]
  ? Draft<T>
  : T extends object
    ? { [K in keyof T]?: MergePatch<T[K]> | null }
    : T;

/** One step of an RFC 6902 patch. */
export type JsonPatchOperation =
  { op: 'add' | 'replace' | 'test'; path: string; value: unknown } | { op: 'remove'; path: string };

/**
 * As a patch's `metadata`, makes the server stop recording who wrote which field. That halves the object and the
 * work of each write. Only for an object that nobody applies server-side.
 */
export const UNTRACKED: object = { managedFields: [{}] };

export function refOf(target: Target): ObjectRef {
  const { name, namespace } = 'metadata' in target ? target.metadata : target;
  return { name, namespace };
}

/** `namespace/name`, or the name alone for a cluster-scoped object. */
export function keyOf(target: Target): string {
  const { name, namespace } = refOf(target);
  return namespace ? `${namespace}/${name}` : name;
}

export function parseKey(key: string): ObjectRef {
  const slash = key.indexOf('/');
  return slash < 0 ? { name: key } : { namespace: key.slice(0, slash), name: key.slice(slash + 1) };
}

/** The URL path of a collection, or of one object in it. */
export function resourcePath(type: ResourceType<unknown>, ref: Partial<ObjectRef> = {}): string {
  const parts = [type.apiVersion.includes('/') ? '/apis' : '/api', type.apiVersion];
  if (type.namespaced && ref.namespace !== undefined) parts.push('namespaces', segment(ref.namespace));
  parts.push(type.plural);
  if (ref.name === undefined) return parts.join('/');
  if (type.namespaced && ref.namespace === undefined) {
    throw new Error(`${type.kind} ${ref.name} needs a namespace.`);
  }
  return [...parts, segment(ref.name)].join('/');
}

// An empty name would address the whole collection, and a DELETE would then empty it.
function segment(name: string): string {
  if (['', '.', '..'].includes(name) || /[/%]/.test(name)) {
    throw new Error(`${JSON.stringify(name)} is not a valid Kubernetes name.`);
  }
  return encodeURIComponent(name);
}

/** Reads an object as the server sent it. List items of built-in kinds come without `apiVersion` and `kind`. */
export function decode<T>(type: ResourceType<T>, raw: KubeObject): T {
  const { managedFields, ...metadata } = raw.metadata;
  const object = { apiVersion: type.apiVersion, kind: type.kind, ...raw, metadata };
  return type.parse ? type.parse(object) : (object as T);
}
