import { z } from 'zod';
import { cel, clusterId, count, frozenFields, vmRef } from '../fields';
import { defineKind, type ObjectOf } from '../kind';
import { abortField, operationStatus } from '../operation';

const request = {
  virtualMachineRef: vmRef.describe('The protected VM whose two copies are compared.'),
  reportOnly: z
    .boolean()
    .default(false)
    .describe('Repairs nothing. A VM whose copies differ then stays Degraded until they are repaired.'),
  onlyKnownDifferences: z
    .boolean()
    .default(false)
    .describe('Compares only the parts in which an earlier verification found differences.'),
};

const spec = z
  .object({ ...request, abort: abortField })
  .meta(cel(...frozenFields(Object.keys(request), 'Create a new ReplicaVerification.')));

/** In order. With `reportOnly`, the last is left out. */
export const VERIFICATION_STEPS = ['Preparing', 'Comparing', 'Repairing'] as const;
export type VerificationStep = (typeof VERIFICATION_STEPS)[number];

const progress = {
  totalBytes: count.describe('How much is to be compared.'),
  comparedBytes: count.describe('How much of that has been.'),
  differingBytes: count.describe('How much was found to differ, in whole blocks of 4 KiB.'),
};

const status = z.object({
  ...operationStatus,
  phase: z
    .enum(['Pending', 'InProgress', 'Completed', 'Failed', 'Aborted'])
    .optional()
    .describe('Completed only when the copies were the same, or are now.'),
  result: z
    .enum(['Identical', 'Repaired', 'Different', 'Recurring'])
    .optional()
    .describe(
      'Set at the end, if there is one. Different: not repaired. Recurring: repaired, but it differed again each time.',
    ),
  activeCluster: clusterId.optional().describe('The site whose copy counts as right.'),
  epoch: count.optional().describe('The witness’s epoch at the start. A failover ends the verification.'),
  percent: count.max(100).optional().describe('How much of the VM has been compared.'),
  differingBytes: count.optional().describe('How much was found to differ, on all disks.'),
  disks: z
    .array(z.object({ name: z.string().describe('The VM’s volume.'), ...progress }))
    .optional()
    .describe('Each disk’s progress and findings.'),
});
export type ReplicaVerificationStatus = z.infer<typeof status>;

export const ReplicaVerification = defineKind({
  kind: 'ReplicaVerification',
  plural: 'replicaverifications',
  namespaced: true,
  category: 'operation',
  chart: 'quorum-control-plane',
  description:
    'Compares a VM’s two copies block by block while it runs, and repairs the standby’s from the active site.',
  spec,
  status,
  columns: [
    { name: 'Phase', jsonPath: '.status.phase' },
    { name: 'VM Namespace', jsonPath: '.spec.virtualMachineRef.namespace' },
    { name: 'VM', jsonPath: '.spec.virtualMachineRef.name' },
    { name: 'Compared %', jsonPath: '.status.percent', type: 'integer' },
    { name: 'Differing Bytes', jsonPath: '.status.differingBytes', type: 'integer' },
    { name: 'Result', jsonPath: '.status.result' },
    { name: 'Message', jsonPath: '.status.message', wide: true },
  ],
});
export type ReplicaVerification = ObjectOf<typeof ReplicaVerification>;

/** In a DRBDResource's spec. The standby has it first, and only prepares; the owner does the work. */
export const verificationOrder = z.object({
  id: z.string().max(64).describe('The ReplicaVerification’s uid.'),
  epoch: count.describe('The order is void in any other epoch.'),
  repair: z.boolean().describe('Whether differences are repaired.'),
  onlyKnownDifferences: z.boolean().describe('Whether only the parts that differed before are compared.'),
  keepSnapshot: z
    .boolean()
    .optional()
    .describe(
      'The standby keeps its snapshot between the resyncs of a repair. The owner is told once the standby knows, and repairs only then.',
    ),
  standbySnapshot: z
    .string()
    .optional()
    .describe('The snapshot that the standby could go back to, which a repair waits for.'),
});
export type VerificationOrder = z.infer<typeof verificationOrder>;

/** In a DRBDResource's status. */
export const verificationReport = z.object({
  id: z.string().describe('The order that this answers.'),
  state: z
    .enum(['Ready', 'Comparing', 'Repairing', 'Done'])
    .describe('The standby is only ever Ready. Repairing includes comparing the repaired parts again.'),
  volumes: z
    .array(z.object({ number: count.describe('The DRBD volume number.'), ...progress }))
    .optional()
    .describe('Each volume’s progress and findings.'),
  recurring: z.boolean().optional().describe('Differences came back after every repair.'),
});
export type VerificationReport = z.infer<typeof verificationReport>;
