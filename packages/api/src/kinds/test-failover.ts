import { z } from 'zod';
import { DURATION_PATTERN } from '../duration';
import { cel, clusterId, frozenFields, groupRef, timestamp } from '../fields';
import { defineKind, type ObjectOf } from '../kind';
import { abortField, operationStatus } from '../operation';
import { reportedStatus } from './hook';
import { bootEvidence, check, groupMember } from './protection-group';

const spec = z
  .object({
    protectionGroupRef: groupRef,
    cleanupPolicy: z
      .enum(['Manual', 'Automatic'])
      .default('Automatic')
      .describe('Manual keeps the copies for inspection until this is edited or the drill is deleted.'),
    timeout: z
      .string()
      .max(32)
      .regex(DURATION_PATTERN)
      .default('30m')
      .describe('How long the drill gets to reach a result, as a Go duration.'),
    abort: abortField,
  })
  .meta(cel(...frozenFields(['protectionGroupRef', 'timeout'], 'Create a new TestFailover.')));

/** In order. Each is also the phase while it runs. */
export const DRILL_STEPS = [
  'PreparingEnvironment',
  'CreatingSnapshots',
  'CreatingVolumes',
  'CreatingVMs',
  'StartingVMs',
  'Verifying',
] as const;
export type DrillStep = (typeof DRILL_STEPS)[number];

const vmStatus = groupMember.extend({
  copyName: z.string().describe('Its copy’s name in the test namespace.'),
  state: z
    .enum(['Pending', 'Snapshotted', 'VolumesReady', 'Created', 'Starting', 'Passed', 'Off', 'Failed'])
    .describe(
      'It ends Passed or Failed, or Off for a VM that is off in production: its copy is not started.',
    ),
  message: z.string().optional().describe('What it is waiting for, or why it failed.'),
  evidence: bootEvidence
    .optional()
    .describe('The strongest evidence that the VM offers, which its copy must give. Started proves no boot.'),
  startedAt: timestamp.optional().describe('When its copy was told to start.'),
  readyAt: timestamp.optional().describe('When its copy gave that evidence.'),
  bootTimeSeconds: z.number().optional().describe('From the one to the other.'),
  changes: z.array(z.string()).optional().describe('How the copy differs from the VM, to keep it isolated.'),
  consoleCommand: z
    .string()
    .optional()
    .describe('Opens the copy’s console, when run against the drill’s cluster. Set while the copy exists.'),
});
export type DrillVmStatus = z.infer<typeof vmStatus>;

const status = z.object({
  ...operationStatus,
  ...reportedStatus,
  phase: z
    .enum(['Queued', ...DRILL_STEPS, 'Succeeded', 'Failed', 'CleaningUp', 'Cleaned'])
    .optional()
    .describe('How far the drill has come. It stays Succeeded or Failed while the copies are kept.'),
  result: z
    .enum(['Succeeded', 'Failed', 'Aborted'])
    .optional()
    .describe('Set with `completedAt`. Outlives the clean-up, as `message` does.'),
  cluster: clusterId.optional().describe('The standby site, where the copies run.'),
  testNamespace: z.string().optional().describe('Where the copies run, at the standby site.'),
  checks: z.array(check).optional().describe('The checks that a drill needs, as they stood at its start.'),
  vmStatuses: z.array(vmStatus).optional().describe('Each VM’s progress.'),
  snapshotAt: timestamp.optional().describe('The moment that the copies’ disks show.'),
  isolationProvedAt: timestamp
    .optional()
    .describe('When probe pods showed that the test namespace is cut off. No copy is made before.'),
  writePauseSeconds: z.number().optional().describe('The longest that a VM’s writes were held for it.'),
  bootTimeSeconds: z.number().optional().describe('From the first copy’s start until the last was ready.'),
  evidence: bootEvidence.optional().describe('The weakest evidence that any copy passed on.'),
  inspection: z.string().optional().describe('While the copies are kept: how to reach and to remove them.'),
  cleanupMessage: z.string().optional().describe('What the clean-up is waiting for.'),
  cleanedAt: timestamp.optional().describe('When the last thing that the drill made was gone.'),
});
export type TestFailoverStatus = z.infer<typeof status>;

export const TestFailover = defineKind({
  kind: 'TestFailover',
  plural: 'testfailovers',
  shortNames: ['tfo'],
  namespaced: true,
  category: 'operation',
  chart: 'quorum-control-plane',
  description: 'A drill: boots isolated copies of a group at the standby site, while production runs on.',
  spec,
  status,
  columns: [
    { name: 'Phase', jsonPath: '.status.phase' },
    { name: 'Group', jsonPath: '.spec.protectionGroupRef.name' },
    { name: 'Result', jsonPath: '.status.result' },
    { name: 'Test Namespace', jsonPath: '.status.testNamespace' },
    { name: 'Boot Seconds', jsonPath: '.status.bootTimeSeconds', type: 'number' },
    { name: 'Evidence', jsonPath: '.status.evidence', wide: true },
    { name: 'Message', jsonPath: '.status.message', wide: true },
  ],
});
export type TestFailover = ObjectOf<typeof TestFailover>;
