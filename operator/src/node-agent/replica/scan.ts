import { randomUUID } from 'node:crypto';
import type { HelperFiles, ResourceStatus } from '@site-recovery/drbd';
import { z } from 'zod';
import { extent } from './extents';

/** What a node remembers of verification. */
export const verificationMemory = {
  /** Where the owner has found the copies to differ. Only a later comparison that finds none takes a part out. */
  differences: z.array(extent).optional(),
  /**
   * DRBD's verify-alg: it may be Set, was Lifted while connected, or is Off since the link was lost. Absent when
   * no verification has needed it since the link was last down.
   */
  checksums: z.enum(['Set', 'Lifted', 'Off']).optional(),
  /** The owner's work on one order. */
  scan: z
    .object({
      id: z.string(),
      /** What is left of this pass. */
      todo: z.array(extent),
      /** The part that DRBD was given, the `LinkWatch` session in which it was, and when DRBD called it done. */
      current: extent.extend({ session: z.string(), endedAt: z.number().optional() }).optional(),
      volumes: z.array(
        z.object({
          number: z.int(),
          totalBytes: z.int(),
          comparedBytes: z.int(),
          differingBytes: z.int(),
          /** What DRBD's bitmap marked at the last look. */
          markedBytes: z.int(),
        }),
      ),
      /** The first pass is over, and later ones go only over `differences`. */
      repairing: z.boolean().optional(),
      repairs: z.int(),
      ending: z.enum(['Done', 'Recurring']).optional(),
    })
    .optional(),
};
export type Scan = NonNullable<z.infer<typeof verificationMemory.scan>>;

/**
 * Names a stretch of time in which this process saw both disks stay connected and UpToDate. DRBD does not say
 * whether a verify ended or was cut short, so one counts only if it began and ended in the same session.
 */
export class LinkWatch {
  private session = randomUUID();

  /** Call once for each read of the kernel. */
  observe(kernel: ResourceStatus | undefined, helper: HelperFiles): string {
    const holds =
      kernel?.connection === 'Connected' &&
      kernel.volumes.every(({ disk, peerDisk }) => disk === 'UpToDate' && peerDisk === 'UpToDate');
    // A handler's call outlasts a loss of the link that was over between two reads.
    if (!holds || helper.calls.length > 0) this.session = randomUUID();
    return this.session;
  }
}
