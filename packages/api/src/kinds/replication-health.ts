import { z } from 'zod';
import { commonStatus } from '../conditions';
import { count, groupRef, timestamp, vmRef } from '../fields';
import { defineKind, type ObjectOf } from '../kind';

const health = z.enum(['Healthy', 'Syncing', 'Degraded', 'Unknown']);
export type ReplicationHealth = z.infer<typeof health>;

/** Shares of a thin pool: from the first it is reported as filling, and from the second its VMs are Degraded. */
export const POOL_FILLING = 0.8;
export const POOL_FULL = 0.95;

const HEALTH_REASONS = [
  'Paired',
  'Preparing',
  'FirstSync',
  'Resyncing',
  'Reseeding',
  'NotProtected',
  'ObjectDeleted',
  'LinkDown',
  'NodeDrained',
  'Frozen',
  'DiskFailed',
  'DiskBehind',
  'CopiesDiffer',
  'UnreplicatedDisk',
  'SyncStalled',
  'PoolFull',
  'Unconfirmed',
  'SiteUnreachable',
  'AgentSilent',
] as const;
export type HealthReason = (typeof HEALTH_REASONS)[number];

const estimate = {
  totalBytes: count.describe('What it had to copy when it began.'),
  remainingBytes: count.describe('What is left.'),
  percent: count.max(100).describe('How much of what it has to copy is copied.'),
  bytesPerSecond: count.optional().describe('Its recent speed. Absent until measured, and while stalled.'),
  secondsLeft: count.optional().describe('The time that it still needs at that speed.'),
};

const syncProgress = z.object({
  ...estimate,
  progressedAt: timestamp.describe('When `remainingBytes` last fell.'),
});
export type SyncProgress = z.infer<typeof syncProgress>;

const diskHealth = z.object({
  name: z.string().describe('The VM’s volume.'),
  health: health.optional().describe('This disk’s health.'),
  sizeBytes: count.optional().describe('Its size.'),
  outOfSyncBytes: count.describe('How much the standby lacks, as last reported.'),
  state: z.string().optional().describe('DRBD’s state of the active site’s copy.'),
  standbyState: z.string().optional().describe('DRBD’s state of the standby’s copy.'),
  sync: syncProgress.optional().describe('Its sync, while one runs.'),
});
export type DiskHealth = z.infer<typeof diskHealth>;

export const vmReplication = z.object({
  health: health.describe('This VM’s health.'),
  reason: z.enum(HEALTH_REASONS).optional().describe('Why.'),
  message: z.string().optional().describe('Why, for a person.'),
  unpairedSince: timestamp
    .optional()
    .describe('Since when its standby copy may be behind. Its RPO counts from here. Absent in a first sync.'),
  outOfSyncBytes: count.optional().describe('How much the standby lacks. Absent when nobody can tell.'),
  sync: syncProgress.optional().describe('Its sync, while one runs.'),
  disks: z.array(diskHealth).describe('Each replicated disk.'),
});
export type VmReplication = z.infer<typeof vmReplication>;

const vmHealth = vmRef.extend({
  ...vmReplication.shape,
  rpoSeconds: count.optional().describe('The time since `unpairedSince`, or 0.'),
});
export type VmHealth = z.infer<typeof vmHealth>;

export const ReplicationGroupStatus = defineKind({
  kind: 'ReplicationGroupStatus',
  plural: 'replicationgroupstatuses',
  namespaced: true,
  category: 'observed',
  chart: 'quorum-control-plane',
  description:
    'The replication health of the group of the same name. Its condition PoolsHaveRoom names a filling pool.',
  spec: z.object({ protectionGroupRef: groupRef }),
  status: z.object({
    ...commonStatus,
    health: health.optional().describe('The worst of its VMs’ health: Unknown, Degraded, Syncing, Healthy.'),
    reason: z.enum(HEALTH_REASONS).optional().describe('Why.'),
    message: z.string().optional().describe('Why, for a person.'),
    rpoSeconds: count
      .optional()
      .describe('The time since the group was last paired. The target is always 0.'),
    unpairedSince: timestamp.optional().describe('When that was. Absent while the RPO is 0.'),
    outOfSyncBytes: count.optional().describe('How much the standbys lack. Absent when nobody can tell.'),
    sync: z.object(estimate).optional().describe('Its VMs’ syncs together, while any runs.'),
    virtualMachines: z.array(vmHealth).optional().describe('Each member.'),
  }),
  columns: [
    { name: 'Health', jsonPath: '.status.health' },
    { name: 'RPO Seconds', jsonPath: '.status.rpoSeconds', type: 'integer' },
    { name: 'Out Of Sync', jsonPath: '.status.outOfSyncBytes', type: 'integer' },
    { name: 'Reason', jsonPath: '.status.reason' },
    { name: 'Message', jsonPath: '.status.message', wide: true },
  ],
});
export type ReplicationGroupStatus = ObjectOf<typeof ReplicationGroupStatus>;

export const lapse = z.object({
  from: timestamp.describe('When the standby fell behind.'),
  to: timestamp.optional().describe('When it was paired again. Absent while it is not.'),
});
/** A time without a pairing. The RPO rises from 0 at `from`, by one second each second. */
export type Lapse = z.infer<typeof lapse>;

export const RPOEvent = defineKind({
  kind: 'RPOEvent',
  plural: 'rpoevents',
  namespaced: true,
  category: 'observed',
  chart: 'quorum-control-plane',
  description: 'One episode in which a standby copy was, or may have been, behind.',
  spec: z.object({
    rpoAtEvent: count.describe('The RPO in seconds when the episode was recorded.'),
    violationReason: z.string().describe('What began it, as one CamelCase word.'),
    message: z.string().optional().describe('What began it, for a person.'),
    protectionGroupRef: groupRef.optional().describe('The group. Absent for the VMs that are in none.'),
    virtualMachineRef: vmRef.optional().describe('The VM, for an emergency override.'),
    startedAt: timestamp.describe('When it began.'),
  }),
  status: z.object({
    ...commonStatus,
    resolvedAt: timestamp
      .optional()
      .describe('When the copies were paired again. A prompt relapse clears it.'),
    peakRpoSeconds: count.optional().describe('The highest RPO of the episode.'),
    peakOutOfSyncBytes: count.optional().describe('The most that the standby lacked.'),
    lapses: z
      .array(lapse)
      .optional()
      .describe(
        'Each time that it was behind, in order: several if the link flapped. Past 50, the closest merge.',
      ),
    virtualMachines: z.array(vmRef).optional().describe('The VMs that were behind; 500 at most.'),
  }),
  columns: [
    { name: 'Group', jsonPath: '.spec.protectionGroupRef.name' },
    { name: 'Reason', jsonPath: '.spec.violationReason' },
    { name: 'Started', jsonPath: '.spec.startedAt', type: 'date' },
    { name: 'Resolved', jsonPath: '.status.resolvedAt', type: 'date' },
    { name: 'Peak RPO', jsonPath: '.status.peakRpoSeconds', type: 'integer' },
    { name: 'Message', jsonPath: '.spec.message', wide: true },
  ],
});
export type RPOEvent = ObjectOf<typeof RPOEvent>;

/** When an event's copies were behind. Those of different events can overlap. */
export function lapsesOf({ spec, status }: RPOEvent): Lapse[] {
  return status?.lapses ?? [{ from: spec.startedAt, to: status?.resolvedAt }];
}
