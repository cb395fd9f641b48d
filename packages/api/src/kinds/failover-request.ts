import { z } from 'zod';
import { cel, clusterId, frozenFields, groupRef, timestamp } from '../fields';
import { defineKind, type ObjectOf } from '../kind';
import { abortField, operationStatus } from '../operation';
import { reportedStatus } from './hook';
import { check, groupMember, IGNORABLE_CHECKS } from './protection-group';

const seconds = z.int().min(1).max(86_400);

const request = {
  failoverType: z
    .enum(['planned', 'unplanned'])
    .describe('A planned failover stops the VMs at the source first. An unplanned one never waits on it.'),
  targetCluster: z.string().min(1).max(63).describe('Where the group should run, by clusterID or name.'),
  protectionGroupRef: groupRef,
  batchBootTimeoutSeconds: seconds.optional().describe('How long each boot batch gets to become ready.'),
  drainTimeoutSeconds: seconds.optional().describe('How long the source’s VMs get to stop.'),
  acceptDataLoss: z
    .boolean()
    .default(false)
    .describe('Lets an unplanned failover use a copy that may lack acknowledged writes.'),
  ignoreChecks: z
    .array(z.string().max(64))
    .max(16)
    .meta(
      cel({
        rule: `self.all(name, name in [${IGNORABLE_CHECKS.map((name) => `'${name}'`).join(', ')}])`,
        message: `Only ${IGNORABLE_CHECKS.join(', ')} can be ignored; a data-safety check never can. Remove the others.`,
      }),
    )
    .optional()
    .describe('Failing checks to go on despite. Never a data-safety check.'),
};

const spec = z.object({ ...request, abort: abortField }).meta(
  cel(...frozenFields(Object.keys(request), 'Set abort to true and create a new FailoverRequest.'), {
    rule: "!self.acceptDataLoss || self.failoverType == 'unplanned'",
    message: 'A planned failover never loses data. Remove acceptDataLoss, or set failoverType to unplanned.',
    fieldPath: '.acceptDataLoss',
  }),
);

/** In order. An unplanned failover skips the two at the source. */
export const FAILOVER_STEPS = [
  'Checking',
  'StoppingSource',
  'DemotingSource',
  'VerifyingTarget',
  'PromotingTarget',
  'StartingVMs',
  'Finishing',
] as const;
export type FailoverStep = (typeof FAILOVER_STEPS)[number];

/** The step, before any VM is touched, that a failover has only beside many others. */
export const ROOM_WAIT_STEP = 'WaitingForRoom';

const vmStatus = groupMember.extend({
  state: z
    .enum([
      'Pending',
      'Stopping',
      'Stopped',
      'Promoting',
      'Promoted',
      'Starting',
      'Running',
      'Off',
      'Failed',
      'NotRecovered',
      'RolledBack',
    ])
    .describe(
      'It ends Running, or Off for a VM that was off. NotRecovered has no usable copy at the target.',
    ),
  message: z.string().optional().describe('What it is waiting for, or why it failed.'),
  stoppedAt: timestamp.optional().describe('When it was seen stopped at the source.'),
  startedAt: timestamp.optional().describe('When it was told to start at the target.'),
  readyAt: timestamp.optional().describe('When it was seen ready there.'),
  dataLost: z.boolean().optional().describe('Whether it moved to a copy that may lack acknowledged writes.'),
  dataLostSince: timestamp
    .optional()
    .describe('Writes after this time may be missing. Absent when the time is unknown.'),
});
export type FailoverVmStatus = z.infer<typeof vmStatus>;

const status = z.object({
  ...operationStatus,
  ...reportedStatus,
  phase: z
    .enum(['Pending', 'InProgress', 'Completed', 'Failed', 'Aborted'])
    .optional()
    .describe('Completed only when every VM that was running runs at the target.'),
  sourceCluster: clusterId.optional().describe('The site that the group leaves.'),
  targetCluster: clusterId.optional().describe('The site that it moves to.'),
  checks: z.array(check).optional().describe('The readiness checks, as they stood when it was checked.'),
  vmStatuses: z.array(vmStatus).optional().describe('Each VM’s progress.'),
  recoveryTimeSeconds: z.number().optional().describe('From the start until the last VM was ready.'),
  dataLost: z
    .boolean()
    .optional()
    .describe('Whether any VM moved to a copy that may lack acknowledged writes.'),
});
export type FailoverRequestStatus = z.infer<typeof status>;

export const FailoverRequest = defineKind({
  kind: 'FailoverRequest',
  plural: 'failoverrequests',
  shortNames: ['fr'],
  namespaced: true,
  category: 'operation',
  chart: 'quorum-control-plane',
  description: 'Moves a group to the other site, once. A failback is a failover in the other direction.',
  spec,
  status,
  columns: [
    { name: 'Phase', jsonPath: '.status.phase' },
    { name: 'Group', jsonPath: '.spec.protectionGroupRef.name' },
    { name: 'Type', jsonPath: '.spec.failoverType' },
    { name: 'Target', jsonPath: '.spec.targetCluster' },
    { name: 'Step', jsonPath: '.status.step.state' },
    { name: 'Seconds', jsonPath: '.status.recoveryTimeSeconds', type: 'number' },
    { name: 'Message', jsonPath: '.status.message', wide: true },
  ],
});
export type FailoverRequest = ObjectOf<typeof FailoverRequest>;
