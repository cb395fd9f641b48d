import { z } from 'zod';
import { cel, clusterId, frozenFields, objectName, vmRef } from '../fields';
import { defineKind, type ObjectOf } from '../kind';
import { abortField, operationStatus } from '../operation';

const seconds = z.int().min(1).max(86_400);

const request = {
  cluster: z.string().min(1).max(63).describe('The node’s cluster, by clusterID or name.'),
  nodeName: objectName.describe('The node.'),
  leaveUngrouped: z
    .boolean()
    .default(false)
    .describe(
      'Only a group can fail over. True leaves the protected VMs that are in none on the node; false fails if there are any, before anything moves.',
    ),
  batchBootTimeoutSeconds: seconds.optional().describe('Passed to each FailoverRequest.'),
  drainTimeoutSeconds: seconds.optional().describe('Passed to each FailoverRequest.'),
};

const spec = z
  .object({
    ...request,
    abort: abortField.describe(
      'Aborts the failovers that can still be undone. A group that has moved stays.',
    ),
  })
  .meta(cel(...frozenFields(Object.keys(request), 'Set abort to true and create a new NodeEvacuation.')));

export const EVACUATION_STEPS = ['Checking', 'FailingOver'] as const;
export type EvacuationStep = (typeof EVACUATION_STEPS)[number];

const evacuatedGroup = z.object({
  name: z.string().describe('The ProtectionGroup.'),
  failoverRequest: z.string().optional().describe('The FailoverRequest that moves it, once that is made.'),
  state: z
    .enum(['Pending', 'InProgress', 'Completed', 'Failed', 'Aborted'])
    .describe('That request’s phase.'),
  message: z.string().optional().describe('What it is waiting for, or how it ended.'),
  recoveryTimeSeconds: z.number().optional().describe('From its start until its last VM was ready.'),
});
export type EvacuatedGroup = z.infer<typeof evacuatedGroup>;

const status = z.object({
  ...operationStatus,
  phase: z
    .enum(['Pending', 'InProgress', 'Completed', 'Failed', 'Aborted'])
    .optional()
    .describe('Completed once no group has an active VM on the node.'),
  cluster: clusterId.optional().describe('The node’s site.'),
  targetCluster: clusterId.optional().describe('The site that the groups move to.'),
  groups: z.array(evacuatedGroup).optional().describe('Each group that had an active VM on the node.'),
  ungrouped: z.array(vmRef).optional().describe('The node’s active VMs that are in no group, and stay.'),
});
export type NodeEvacuationStatus = z.infer<typeof status>;

export const NodeEvacuation = defineKind({
  kind: 'NodeEvacuation',
  plural: 'nodeevacuations',
  shortNames: ['evac'],
  namespaced: true,
  category: 'operation',
  chart: 'quorum-control-plane',
  description:
    'Fails over, in a planned way, every group that has an active VM on a node, so that a drain of that node stops none of them.',
  spec,
  status,
  columns: [
    { name: 'Phase', jsonPath: '.status.phase' },
    { name: 'Cluster', jsonPath: '.spec.cluster' },
    { name: 'Node', jsonPath: '.spec.nodeName' },
    { name: 'Step', jsonPath: '.status.step.state' },
    { name: 'Message', jsonPath: '.status.message', wide: true },
  ],
});
export type NodeEvacuation = ObjectOf<typeof NodeEvacuation>;
