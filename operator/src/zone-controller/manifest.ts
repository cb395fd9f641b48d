import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { GROUP, Labels } from '@site-recovery/api';
import semver from 'semver';
import { z } from 'zod';

const stringMap = z.record(z.string(), z.string());

/** Any Kubernetes object, with every field kept. */
export const manifestSchema = z.looseObject({
  apiVersion: z.string(),
  kind: z.string(),
  metadata: z.looseObject({
    name: z.string(),
    namespace: z.string().optional(),
    uid: z.string().optional(),
    resourceVersion: z.string().optional(),
    generation: z.number().optional(),
    deletionTimestamp: z.string().optional(),
    labels: stringMap.optional(),
    annotations: stringMap.optional(),
  }),
  /** A ConfigMap's, or a Secret's in base64. */
  data: stringMap.optional(),
});
export type Manifest = z.infer<typeof manifestSchema>;

export const CONTROLLER_NAME = 'protection-zone-controller';
const MANAGED_BY = 'app.kubernetes.io/managed-by';
export const MANAGED_SELECTOR = `${MANAGED_BY}=${CONTROLLER_NAME}`;
const VERSION = `${GROUP}/version`;
const DIGEST = `${GROUP}/digest`;

export function digestOf(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

export function identify({ kind, metadata: { namespace, name } }: Manifest): string {
  return `${kind} ${namespace ? `${namespace}/` : ''}${name}`;
}

/** The namespace of the zone that an object belongs to. None if zones share it. */
export function zoneOf(object: Manifest): string | undefined {
  return object.metadata.labels?.[Labels.zone];
}

/** Marks an object as ours. The digest reveals a field that a newer chart has dropped. */
export function stamp(object: Manifest, version: string, zoneNamespace?: string): Manifest {
  const { labels, annotations } = object.metadata;
  // Annotations are shown where a Secret's data is hidden.
  const digest = digestOf(JSON.stringify(object.kind === 'Secret' ? object.metadata : object));
  return {
    ...object,
    metadata: {
      ...object.metadata,
      labels: {
        ...labels,
        [MANAGED_BY]: CONTROLLER_NAME,
        ...(zoneNamespace && { [Labels.zone]: zoneNamespace }),
      },
      annotations: { ...annotations, [VERSION]: version, [DIGEST]: digest.slice(0, 16) },
    },
  };
}

export function isNewerThan(version: string, object: Manifest): boolean {
  const theirs = semver.valid(object.metadata.annotations?.[VERSION]);
  return theirs !== null && semver.gt(theirs, version);
}

export function isOlderThan(version: string, object: Manifest): boolean {
  const theirs = semver.valid(object.metadata.annotations?.[VERSION]);
  return theirs !== null && semver.lt(theirs, version);
}

/** In a selector, an added key is as much a change as an edited one. */
function selectsAlike(name: string, live: unknown, wanted: unknown): boolean {
  return !/selector$/i.test(name) || isDeepStrictEqual(live ?? {}, wanted);
}

/** Whether `live` has everything in `wanted`. The API server adds defaults and omits what is empty. */
export function satisfies(live: unknown, wanted: unknown): boolean {
  if (Array.isArray(wanted)) {
    const items: unknown = live ?? [];
    return (
      Array.isArray(items) &&
      items.length === wanted.length &&
      wanted.every((item, index) => satisfies(items[index], item))
    );
  }
  if (typeof wanted === 'object' && wanted !== null) {
    const fields = (live ?? {}) as Record<string, unknown>;
    return Object.entries(wanted).every(
      ([name, value]) => satisfies(fields[name], value) && selectsAlike(name, fields[name], value),
    );
  }
  return live === wanted || (live === undefined && !wanted);
}

export function toBase64(text: string): string {
  return Buffer.from(text).toString('base64');
}
