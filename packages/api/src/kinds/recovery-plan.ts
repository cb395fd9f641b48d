import { z } from 'zod';
import { commonStatus } from '../conditions';
import { clusterId, count, keyedBy, objectName, timestamp } from '../fields';
import { defineKind, type ObjectOf } from '../kind';
import { check, CHECK_NAMES } from './protection-group';

export const MAX_PLAN_GROUPS = 200;

export const planGroup = z.object({
  name: objectName.describe('The ProtectionGroup’s name.'),
  dependsOn: z
    .array(objectName)
    .max(MAX_PLAN_GROUPS)
    .meta({ 'x-kubernetes-list-type': 'set' })
    .optional()
    .describe('The groups of this list that must be up before it starts.'),
});
export type PlanGroup = z.infer<typeof planGroup>;

export const planGroups = z.array(planGroup).min(1).max(MAX_PLAN_GROUPS).meta(keyedBy('name'));

export const planRef = z.object({ name: objectName.describe('The RecoveryPlan’s name.') });

export const planStage = z
  .int()
  .min(1)
  .describe('1 for a group that depends on none, else one more than its latest dependency’s.');

const groupReadiness = z.object({
  name: z.string().describe('The group.'),
  stage: planStage,
  readiness: z
    .enum(['pass', 'warn', 'fail', 'missing'])
    .describe('The worst of its checks, or `missing` if the group has been deleted.'),
  checks: z.array(z.enum(CHECK_NAMES)).optional().describe('Its checks that do not pass.'),
  activeCluster: clusterId.optional().describe('Where it is. Absent while its members are split.'),
  vmCount: count.describe('How many VMs it lists.'),
});
export type PlanGroupReadiness = z.infer<typeof groupReadiness>;

const status = z.object({
  ...commonStatus,
  activeCluster: clusterId.optional().describe('Where its groups are. Absent unless all are at one site.'),
  groupCount: count.optional().describe('How many groups it lists.'),
  vmCount: count.optional().describe('How many VMs they list.'),
  groups: z.array(groupReadiness).optional().describe('Each group’s readiness, by stage.'),
  checks: z.array(check).optional().describe('Each check’s worst result in any group.'),
  lastSuccessfulDrill: z
    .object({
      name: z.string().describe('The PlanRun, which may have been deleted since.'),
      completedAt: timestamp.describe('When it reached its result.'),
      recoveryTimeSeconds: z.number().optional().describe('How long all its copies took to come up.'),
    })
    .optional()
    .describe('The newest drill of this plan that succeeded.'),
});
export type RecoveryPlanStatus = z.infer<typeof status>;

export const RecoveryPlan = defineKind({
  kind: 'RecoveryPlan',
  plural: 'recoveryplans',
  shortNames: ['rplan'],
  namespaced: true,
  category: 'entity',
  chart: 'quorum-control-plane',
  description: 'Groups that are recovered together, and which needs which. A PlanRun runs it.',
  spec: z.object({
    description: z.string().max(1024).optional().describe('What it is for, for whoever has to run it.'),
    groups: planGroups.describe('The groups. A group may be in several plans.'),
  }),
  status,
  columns: [
    { name: 'Active', jsonPath: '.status.activeCluster' },
    { name: 'Groups', jsonPath: '.status.groupCount', type: 'integer' },
    { name: 'VMs', jsonPath: '.status.vmCount', type: 'integer' },
    { name: 'Ready', jsonPath: '.status.conditions[?(@.type=="Ready")].status' },
    { name: 'Last Drill', jsonPath: '.status.lastSuccessfulDrill.completedAt', type: 'date' },
    { name: 'Message', jsonPath: '.status.conditions[?(@.type=="Ready")].message', wide: true },
  ],
});
export type RecoveryPlan = ObjectOf<typeof RecoveryPlan>;
