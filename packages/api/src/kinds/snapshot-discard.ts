import { z } from 'zod';
import { cel, clusterId, count, frozenFields, timestamp, vmRef } from '../fields';
import { defineKind, type ObjectOf } from '../kind';
import { abortField, operationStatus } from '../operation';

export const snapshotSetName = z
  .string()
  .min(1)
  .max(63)
  .regex(/^[a-z0-9][-a-z0-9]*$/);

export const snapshotPurpose = z
  .enum(['BeforeResync', 'BeforeRepair', 'Diverged'])
  .describe(
    'BeforeResync goes when the resync ends. BeforeRepair has the standby’s side of a difference that a verification found, and Diverged has writes that the owner lacks. Those two stay.',
  );

/** Whether a snapshot may hold data that exists nowhere else, so that only a user's consent removes it. */
export function mayBeOnlyCopy({ purpose }: { purpose: z.infer<typeof snapshotPurpose> }): boolean {
  return purpose !== 'BeforeResync';
}

/** One snapshot of each of a VM's disks, as its ProtectionRequest lists it. */
export const listedSnapshot = z.object({
  name: z.string().describe('The stem of its thin snapshots’ or VolumeSnapshots’ names.'),
  cluster: clusterId.describe('The site that keeps it.'),
  node: z.string().optional().describe('The node of that site’s copy.'),
  purpose: snapshotPurpose,
  createdAt: timestamp.describe('When it was taken.'),
  sizeBytes: count.describe(
    'The size of the disks in it. It shares unchanged blocks with them, so discarding it frees at most this.',
  ),
  inUse: z.boolean().describe('It is the copy’s only way back from a resync, and cannot be discarded.'),
});
export type ListedSnapshot = z.infer<typeof listedSnapshot>;

const request = {
  virtualMachineRef: vmRef.describe('The protected VM.'),
  snapshotName: snapshotSetName.describe('A name from `status.keptSnapshots` of the VM’s ProtectionRequest.'),
  acceptDataLoss: z
    .boolean()
    .default(false)
    .describe(
      'Needed for a Diverged or BeforeRepair snapshot, which is the only copy of what it was kept for.',
    ),
};

const spec = z
  .object({ ...request, abort: abortField })
  .meta(cel(...frozenFields(Object.keys(request), 'Create a new SnapshotDiscard.')));

const status = z.object({
  ...operationStatus,
  phase: z
    .enum(['Pending', 'InProgress', 'Completed', 'Failed', 'Aborted'])
    .optional()
    .describe('Completed once the node has removed the snapshot of every disk.'),
  snapshot: listedSnapshot.optional().describe('What was discarded, as it was last listed.'),
});

export const SnapshotDiscard = defineKind({
  kind: 'SnapshotDiscard',
  plural: 'snapshotdiscards',
  namespaced: true,
  category: 'operation',
  chart: 'quorum-control-plane',
  description: 'Removes one of a VM’s kept snapshots for good.',
  spec,
  status,
  columns: [
    { name: 'Phase', jsonPath: '.status.phase' },
    { name: 'VM Namespace', jsonPath: '.spec.virtualMachineRef.namespace' },
    { name: 'VM', jsonPath: '.spec.virtualMachineRef.name' },
    { name: 'Snapshot', jsonPath: '.spec.snapshotName' },
    { name: 'Purpose', jsonPath: '.status.snapshot.purpose' },
    { name: 'Message', jsonPath: '.status.message', wide: true },
  ],
});
export type SnapshotDiscard = ObjectOf<typeof SnapshotDiscard>;

/** Why a snapshot may not be discarded. Admission, the operation, tsrctl and the console all say this. */
export function objectionToDiscard(snapshot: ListedSnapshot, acceptDataLoss: boolean): string | undefined {
  if (snapshot.inUse) {
    return `${snapshot.name} is the only way back for the copy at ${snapshot.cluster}, which a resync leaves torn until it ends. Let the resync finish.`;
  }
  if (!mayBeOnlyCopy(snapshot) || acceptDataLoss) return undefined;
  const what =
    snapshot.purpose === 'Diverged'
      ? `writes that were acknowledged at ${snapshot.cluster} and never reached the other site`
      : `blocks that a repair overwrote at ${snapshot.cluster}, which may have been the right ones`;
  return `${snapshot.name} is the only copy of ${what}. Copy out what you need, then set acceptDataLoss to give them up for good.`;
}
