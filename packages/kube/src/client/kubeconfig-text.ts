// What both readers of kubeconfigs share: the user's own, and one that was supplied for a zone.
import { z } from 'zod';

/** Trimming a longer address of its slashes would take quadratic time. */
export const MAX_SERVER_LENGTH = 2048;

/** Windows PowerShell's `>` writes UTF-16. */
export function decodeText(bytes: Buffer): string {
  const mark = bytes.subarray(0, 2).toString('hex');
  return new TextDecoder({ fffe: 'utf-16le', feff: 'utf-16be' }[mark] ?? 'utf-8').decode(bytes);
}

/** kubectl writes null or '' for what is not set. */
export function optional<T extends z.ZodType>(schema: T): z.ZodType<z.output<T> | undefined> {
  return z.preprocess((value) => (value === null || value === '' ? undefined : value), schema.optional());
}
