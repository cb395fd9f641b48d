import { z } from 'zod';
import { DURATION_PATTERN } from '../duration';
import { cel, clusterId, count, frozenFields, objectName, timestamp, vmRef } from '../fields';
import { defineKind, type ObjectOf } from '../kind';
import { abortField, operationStatus } from '../operation';
import { FailoverRequest } from './failover-request';
import { reportedStatus } from './hook';
import { bootEvidence, check } from './protection-group';
import { MAX_PLAN_GROUPS, planGroup, planGroups, planRef, planStage } from './recovery-plan';

export const PLAN_RUN_TYPES = ['planned', 'unplanned', 'drill'] as const;
export type PlanRunType = (typeof PLAN_RUN_TYPES)[number];

const { batchBootTimeoutSeconds, drainTimeoutSeconds, ignoreChecks } = FailoverRequest.spec.shape;

const request = {
  type: z.enum(PLAN_RUN_TYPES).describe('A planned failover, an unplanned failover or a drill.'),
  planRef: planRef.optional().describe('The plan to run. Give this, `groups` or `allGroups`.'),
  groups: planGroups.optional().describe('The groups to run, with no plan.'),
  allGroups: z
    .boolean()
    .optional()
    .describe('Runs every group with a protected VM at the site that is not `targetCluster`, in no order.'),
  targetCluster: z
    .string()
    .min(1)
    .max(63)
    .optional()
    .describe('Where the groups should run, by clusterID or name. A drill finds it if they are at one site.'),
  acceptDataLossFor: z
    .array(objectName)
    .max(MAX_PLAN_GROUPS)
    .optional()
    .describe('The groups that an unplanned run may move to a copy that lacks acknowledged writes.'),
  ignoreChecks,
  batchBootTimeoutSeconds,
  drainTimeoutSeconds,
  timeout: z
    .string()
    .max(32)
    .regex(DURATION_PATTERN)
    .optional()
    .describe('How long each group’s drill gets to reach a result, as a Go duration. 30m if left out.'),
};

const FAILOVER_FIELDS = ['ignoreChecks', 'batchBootTimeoutSeconds', 'drainTimeoutSeconds'];
const DRILL_FIELDS = ['timeout', 'cleanupPolicy'];

const spec = z
  .object({
    ...request,
    cleanupPolicy: z
      .enum(['Manual', 'Automatic'])
      .optional()
      .describe('Manual keeps a drill’s copies until this is edited or the run is deleted.'),
    abort: abortField.describe(
      'Starts no further group, and undoes each that is before its own point of no return.',
    ),
  })
  .meta(
    cel(
      ...frozenFields(Object.keys(request), 'Set abort to true and create a new PlanRun.'),
      {
        rule: '[has(self.planRef), has(self.groups), has(self.allGroups) && self.allGroups].exists_one(given, given)',
        message: 'Say what to run with exactly one of planRef, groups and allGroups.',
      },
      {
        rule: "has(self.targetCluster) || (self.type == 'drill' && !(has(self.allGroups) && self.allGroups))",
        message: 'Set targetCluster to the site where the groups should run.',
        fieldPath: '.targetCluster',
      },
      {
        rule: "!has(self.acceptDataLossFor) || size(self.acceptDataLossFor) == 0 || self.type == 'unplanned'",
        message: 'Only an unplanned run can lose data. Remove acceptDataLossFor, or set type to unplanned.',
        fieldPath: '.acceptDataLossFor',
      },
      ...FAILOVER_FIELDS.map((field) => ({
        rule: `!has(self.${field}) || self.type != 'drill'`,
        message: `${field} is for a failover, not a drill. Remove it.`,
        fieldPath: `.${field}`,
      })),
      ...DRILL_FIELDS.map((field) => ({
        rule: `!has(self.${field}) || self.type == 'drill'`,
        message: `${field} is for a drill, not a failover. Remove it.`,
        fieldPath: `.${field}`,
      })),
    ),
  );

export const PLAN_RUN_STEPS = ['Checking', 'RunningGroups'] as const;
export type PlanRunStep = (typeof PLAN_RUN_STEPS)[number];

/** The steps that a planned run's failovers have besides: after Checking, and after StoppingSource. */
export const PLAN_WAIT_STEPS = { stop: 'WaitingToStop', move: 'WaitingToMove' } as const;

const vmRecord = vmRef.extend({
  bootBatch: z.int().min(1).describe('Its boot batch.'),
  state: z.string().describe('As in the group’s operation.'),
  message: z.string().optional().describe('Why it failed.'),
  stoppedAt: timestamp.optional().describe('When it was seen stopped at the source.'),
  startedAt: timestamp.optional().describe('When it, or its copy, was told to start.'),
  readyAt: timestamp.optional().describe('When that was seen ready.'),
  dataLost: z.boolean().optional().describe('Whether it moved to a copy that may lack acknowledged writes.'),
  dataLostSince: timestamp.optional().describe('Writes after this time may be missing.'),
  evidence: bootEvidence.optional().describe('What showed that its copy came up.'),
});
export type PlanRunVm = z.infer<typeof vmRecord>;

const groupRecord = planGroup.extend({
  stage: planStage,
  state: z
    .enum(['Waiting', 'Running', 'Completed', 'AlreadyThere', 'Failed', 'HeldBack', 'Aborted'])
    .describe('Only Completed and AlreadyThere let its dependants go. HeldBack: a dependency is not up.'),
  reason: z.string().optional().describe('Why it ended so, as one CamelCase word, such as WouldLoseData.'),
  message: z.string().optional().describe('What it is waiting for, or how it ended.'),
  operation: z
    .object({
      kind: z.enum(['FailoverRequest', 'TestFailover']).describe('Its kind.'),
      name: z.string().describe('Its name.'),
    })
    .optional()
    .describe('The operation that was made for it, which may have been deleted since.'),
  startedAt: timestamp.optional().describe('When its turn came.'),
  committedAt: timestamp.optional().describe('When its failover passed the point of no return.'),
  completedAt: timestamp.optional().describe('When it ended.'),
  steps: operationStatus.steps.describe('Its operation’s steps so far.'),
  vmCount: count.describe('How many VMs it has.'),
  vmsUp: count.optional().describe('How many of them, or of their copies, have come up.'),
  recoveryTimeSeconds: z.number().optional().describe('From the run’s start until its last VM was ready.'),
  recoveryTimeTargetSeconds: reportedStatus.recoveryTimeTargetSeconds,
  dataLost: z.boolean().optional().describe('Whether any VM moved to a copy that may lack writes.'),
  snapshotAt: timestamp.optional().describe('The moment that its copies’ disks show.'),
  writePauseSeconds: z.number().optional().describe('The longest that its drill held a VM’s writes.'),
  evidence: bootEvidence.optional().describe('The weakest evidence that any of its copies passed on.'),
  checks: z.array(check).optional().describe('Its readiness checks. Set when it ends.'),
  hooks: reportedStatus.hooks.describe('Each run of a hook. Set when it ends.'),
  vmStatuses: z.array(vmRecord).optional().describe('Each VM’s result. Set when it ends.'),
  vmsOmitted: count.optional().describe('How many VMs are left out of `vmStatuses` for lack of room.'),
  abridged: z.boolean().optional().describe('True if details were left out for lack of room.'),
});
export type PlanRunGroup = z.infer<typeof groupRecord>;

const status = z.object({
  ...operationStatus,
  phase: z
    .enum(['Pending', 'InProgress', 'Completed', 'Failed', 'Aborted'])
    .optional()
    .describe('Completed only when every group is up.'),
  sourceCluster: clusterId.optional().describe('The site that the groups leave, or that a drill copies.'),
  targetCluster: clusterId.optional().describe('The site where they, or their copies, start.'),
  clusterNames: reportedStatus.clusterNames,
  groups: z.array(groupRecord).optional().describe('What it runs, by stage, as fixed when it started.'),
  progress: z.string().optional().describe('Groups that are up, out of all, such as `3/5`.'),
  recoveryTimeSeconds: z.number().optional().describe('From the start until the last VM was ready.'),
  dataLost: z.boolean().optional().describe('Whether any group moved to a copy that may lack writes.'),
  testNamespace: z.string().optional().describe('Where all of a drill’s copies run.'),
  inspection: z.string().optional().describe('While the copies are kept: how to reach and to remove them.'),
  cleanupMessage: z.string().optional().describe('What a drill’s clean-up is waiting for.'),
  cleanedAt: timestamp.optional().describe('When the last thing that a drill made was gone.'),
});
export type PlanRunStatus = z.infer<typeof status>;

export const PlanRun = defineKind({
  kind: 'PlanRun',
  plural: 'planruns',
  shortNames: ['prun'],
  namespaced: true,
  category: 'operation',
  chart: 'quorum-control-plane',
  description: 'Fails over or drills several groups, once, in the order of their dependencies.',
  spec,
  status,
  columns: [
    { name: 'Phase', jsonPath: '.status.phase' },
    { name: 'Plan', jsonPath: '.spec.planRef.name' },
    { name: 'Type', jsonPath: '.spec.type' },
    { name: 'Target', jsonPath: '.status.targetCluster' },
    { name: 'Groups Up', jsonPath: '.status.progress' },
    { name: 'Seconds', jsonPath: '.status.recoveryTimeSeconds', type: 'number' },
    { name: 'Message', jsonPath: '.status.message', wide: true },
  ],
});
export type PlanRun = ObjectOf<typeof PlanRun>;

/** Whether those that depend on this group may go. */
export function isGroupUp({ state }: Pick<PlanRunGroup, 'state'>): boolean {
  return state === 'Completed' || state === 'AlreadyThere';
}
