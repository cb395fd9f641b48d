import { z } from 'zod';
import { commonStatus } from '../conditions';
import { clusterId, count, keyedBy, timestamp, vmRef } from '../fields';
import { defineKind, type ObjectOf } from '../kind';
import { protectionPhase } from './protection-request';

export const MAX_GROUP_SIZE = 500;

export const groupMember = vmRef.extend({
  bootBatch: z.int().min(1).max(1000).default(1).describe('Lower batches start first and stop last.'),
  readyWhen: z
    .enum(['Ready', 'GuestAgent'])
    .default('Ready')
    .describe('What the next batch waits for: the VM’s Ready condition, or its guest agent.'),
});
export type GroupMember = z.infer<typeof groupMember>;

export const CHECK_NAMES = [
  'MembersProtected',
  'CopiesPaired',
  'TargetReachable',
  'TargetDisksUsable',
  'SourceReachable',
  'StandbyCurrent',
  'VMsUnlocked',
  'NetworksMapped',
  'TargetCapacity',
  'ResyncSnapshots',
] as const;
export type CheckName = (typeof CHECK_NAMES)[number];

/** Checks that `ignoreChecks` may name. The others guard data, or cannot be done without. */
export const IGNORABLE_CHECKS = [
  'StandbyCurrent',
  'VMsUnlocked',
  'NetworksMapped',
  'TargetCapacity',
] as const;

export const check = z.object({
  name: z.enum(CHECK_NAMES).describe('The check.'),
  result: z.enum(['pass', 'warn', 'fail']).describe('Only `fail` stops a failover.'),
  reason: z.string().describe('What was found.'),
  remedy: z.string().optional().describe('What to do about it.'),
});
export type Check = z.infer<typeof check>;

const memberStatus = vmRef.extend({
  phase: protectionPhase.optional().describe('Its ProtectionRequest’s phase. Absent when it has none.'),
  activeCluster: clusterId.optional().describe('The site that it belongs to now.'),
  paired: z.boolean().describe('Whether the other site holds every acknowledged write.'),
  power: z
    .enum(['Running', 'Starting', 'Stopping', 'Stopped', 'Unknown'])
    .describe('Its state at that site.'),
});
export type MemberStatus = z.infer<typeof memberStatus>;

/** What shows that a drill's copy came up, strongest first. */
export const bootEvidence = z.enum(['GuestAgent', 'ReadinessProbe', 'Started']);
export type BootEvidence = z.infer<typeof bootEvidence>;

const drillRecord = z.object({
  name: z.string().describe('The TestFailover, which may have been deleted since.'),
  completedAt: timestamp.describe('When it reached its result.'),
  bootTimeSeconds: z.number().optional().describe('How long its copies took to come up.'),
  evidence: bootEvidence.optional().describe('The weakest evidence that any copy passed on.'),
});

const status = z.object({
  ...commonStatus,
  activeCluster: clusterId.optional().describe('Where the group is. Absent while its members are split.'),
  activeOperationRef: z
    .object({
      kind: z.string().describe('The operation’s kind.'),
      name: z.string().describe('Its name.'),
      uid: z.string().describe('Its uid.'),
    })
    .optional()
    .describe('The one operation that may act on the group now.'),
  memberCount: count.optional().describe('How many VMs the group lists.'),
  members: z.array(memberStatus).optional().describe('Each VM’s state.'),
  checks: z.array(check).optional().describe('Readiness to fail over to the other site.'),
  lastSuccessfulDrill: drillRecord.optional().describe('The newest drill of this group that succeeded.'),
});
export type ProtectionGroupStatus = z.infer<typeof status>;

const conditionPath = (type: string): string => `.status.conditions[?(@.type=="${type}")].status`;

export const ProtectionGroup = defineKind({
  kind: 'ProtectionGroup',
  plural: 'protectiongroups',
  shortNames: ['pg'],
  namespaced: true,
  category: 'entity',
  chart: 'quorum-control-plane',
  description:
    'VMs that fail over together, in boot order. Its conditions are Protected, FailoverReady and Running.',
  spec: z.object({
    virtualMachines: z
      .array(groupMember)
      .max(MAX_GROUP_SIZE)
      .meta(keyedBy('namespace', 'name'))
      .describe('The members. A VM is in one group at most, and listing it does not protect it.'),
    recoveryTimeTargetSeconds: z
      .int()
      .min(1)
      .max(604_800)
      .optional()
      .describe('The recovery time that reports measure its failovers and drills against. It stops nothing.'),
  }),
  status,
  columns: [
    { name: 'Active', jsonPath: '.status.activeCluster' },
    { name: 'VMs', jsonPath: '.status.memberCount', type: 'integer' },
    { name: 'Protected', jsonPath: conditionPath('Protected') },
    { name: 'Failover Ready', jsonPath: conditionPath('FailoverReady') },
    { name: 'Running', jsonPath: conditionPath('Running') },
    { name: 'Operation', jsonPath: '.status.activeOperationRef.name' },
    { name: 'Last Drill', jsonPath: '.status.lastSuccessfulDrill.completedAt', type: 'date', wide: true },
  ],
});
export type ProtectionGroup = ObjectOf<typeof ProtectionGroup>;
