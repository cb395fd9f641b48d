import type { ObjectMeta } from '@site-recovery/api';
import type { z } from 'zod';

/** Reads an annotation that holds JSON. Undefined when absent; a damaged one is an error that names it. */
export function readAnnotation<T>(
  object: { metadata: ObjectMeta },
  key: string,
  schema: z.ZodType<T>,
): T | undefined {
  const text = object.metadata.annotations?.[key];
  if (text === undefined) return undefined;
  try {
    return schema.parse(JSON.parse(text));
  } catch (cause) {
    const { namespace = '', name } = object.metadata;
    throw new Error(`The annotation ${key} on ${namespace}/${name} is damaged. Restore or remove it`, {
      cause,
    });
  }
}
