// What the node agent reports in a DRBDResource.
import { z } from 'zod';
import { count, timestamp } from '../fields';
import { ticket } from '../witness-record';
import { volumeNumber } from './drbd-volume';
import { snapshotPurpose } from './snapshot-discard';
import { verificationReport } from './replica-verification';

const volumeState = z.object({
  number: volumeNumber,
  backingBytes: count.optional().describe('The measured size of a backing claim’s device or disk.img.'),
  sectorBytes: count
    .optional()
    .describe('The measured logical sector size of its backing, until the spec has one.'),
  sizeBytes: count.optional().describe('The size of the DRBD device.'),
  joining: z
    .boolean()
    .optional()
    .describe('It was added later, and this site could not yet be sure to boot with it.'),
  handedOver: z.boolean().optional().describe('The node has given its thin LV up, and will never remove it.'),
  disk: z.string().optional().describe('DRBD’s state of this site’s disk.'),
  peerDisk: z.string().optional().describe('Its view of the other site’s disk.'),
  replication: z.string().optional().describe('DRBD’s replication state.'),
  outOfSyncBytes: count.optional().describe('How much differs between the sites.'),
});
export type VolumeState = z.infer<typeof volumeState>;

const keptSnapshot = z.object({
  name: z.string().describe('The stem of its thin snapshots’ or VolumeSnapshots’ names.'),
  purpose: snapshotPurpose,
  createdAt: timestamp.describe('When it was taken.'),
  sizeBytes: count.optional().describe('The size of the disks in it.'),
  inUse: z.boolean().optional().describe('Whether it is this copy’s way back from a resync.'),
});
export type KeptSnapshot = z.infer<typeof keptSnapshot>;

export const replicaStatus = z.object({
  observedGeneration: count.describe('The agent read the kernel’s state after it had seen this generation.'),
  observedRevision: count.describe('The spec’s revision in that generation.'),
  state: z.enum(['Reserved', 'Prepared', 'Up', 'Removed']).describe('The state that the node has reached.'),
  problem: z.string().optional().describe('What keeps the node from the spec, and how to mend it.'),
  letGoFor: timestamp
    .optional()
    .describe('The `drain.orderedAt` for which DRBD is down, and the node holds none of its disks.'),
  peerReachable: z.boolean().optional().describe('Whether the probe of the peer’s port got through.'),
  role: z.string().optional().describe('DRBD’s role here.'),
  connection: z.string().optional().describe('DRBD’s connection state.'),
  frozen: z.boolean().optional().describe('Whether writes are suspended, waiting for the witness.'),
  usable: z
    .enum(['Yes', 'Outdated', 'FromSnapshot', 'No'])
    .optional()
    .describe('Whether a VM could boot from this copy. Outdated and FromSnapshot need acceptDataLoss.'),
  volumes: z.array(volumeState).optional().describe('Each volume.'),
  request: ticket
    .extend({
      epoch: count.describe('The epoch that it was asked in.'),
      reason: z.enum(['PeerLost', 'PeerDiskBehind', 'Promotion']).describe('Why it was asked.'),
      askedAt: timestamp.describe('When, by the node’s clock.'),
    })
    .optional()
    .describe('The newest request to write alone.'),
  released: ticket.optional().describe('The newest request given back.'),
  overridden: ticket
    .extend({ reason: z.string().describe('The stated reason.'), at: timestamp.describe('When.') })
    .optional()
    .describe('The newest request that the emergency override answered.'),
  snapshots: z.array(keptSnapshot).optional().describe('Snapshots that this site keeps.'),
  removingSnapshots: z
    .array(z.string())
    .optional()
    .describe('Snapshots that are given up, and not yet gone.'),
  verification: verificationReport.optional().describe('How far `spec.verification` has come.'),
  differs: z
    .boolean()
    .optional()
    .describe('At the owner: a verification found differences that are not known to be repaired.'),
  restoring: z
    .string()
    .optional()
    .describe('The stem of the VolumeSnapshots that this site is going back to.'),
  stateCopy: z
    .enum(['CopyingIn', 'Copied', 'CopyingBack', 'Returned'])
    .optional()
    .describe('How far the TPM and EFI state is on its way from `sourceClaimName`, or back to it.'),
});
export type ReplicaStatus = z.infer<typeof replicaStatus>;
