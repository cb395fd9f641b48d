import { z } from 'zod';
import { cel, clusterId, count, frozenFields, objectName, vmRef } from '../fields';
import { defineKind, type ObjectOf } from '../kind';
import { abortField, operationStatus } from '../operation';
import { DRBDResource } from './drbd-resource';

const request = {
  virtualMachineRef: vmRef.describe('The protected VM. It keeps running.'),
  cluster: z
    .string()
    .min(1)
    .max(63)
    .describe('The site whose copy is replaced, by clusterID or name. It must be the VM’s standby site.'),
  nodeName: objectName
    .optional()
    .describe(
      'The node for the new copy, which may be the present one. If omitted, another node that fits, or else the present one.',
    ),
  acceptDataLoss: z
    .boolean()
    .optional()
    .describe('Gives up a usable copy even while its link is down, or for a new one on the same node.'),
};

const spec = z
  .object({ ...request, abort: abortField })
  .meta(cel(...frozenFields(Object.keys(request), 'Create a new ReplicaReseed.')));

/** In order. The end of Unpairing is the point of no return. */
export const RESEED_STEPS = [
  'Checking',
  'Unpairing',
  'ReleasingOldCopy',
  'Placing',
  'Connecting',
  'Syncing',
] as const;
export type ReseedStep = (typeof RESEED_STEPS)[number];

const status = z.object({
  ...operationStatus,
  phase: z
    .enum(['Pending', 'InProgress', 'Completed', 'Failed', 'Aborted'])
    .optional()
    .describe('Completed once the new copy is whole and the VM is paired again.'),
  cluster: clusterId.optional().describe('The site whose copy is replaced.'),
  resourceName: z.string().optional().describe('The DRBD resource’s name.'),
  previousCopy: z
    .object({
      nodeName: z.string().describe('Its node.'),
      peer: DRBDResource.spec.shape.peer,
      constraints: DRBDResource.spec.shape.constraints,
      volumes: DRBDResource.spec.shape.volumes,
    })
    .optional()
    .describe('The old copy, if it can be taken up again until the new one is whole.'),
  resumesAt: count.optional().describe('The pairing under which the old copy is being taken up again.'),
  previousNode: z.string().optional().describe('The node of the old copy, if there was one.'),
  nodeName: z.string().optional().describe('The node of the new copy, once it is placed.'),
  syncPercent: count.max(100).optional().describe('How much of the new copy is current.'),
  leftBehind: z
    .object({
      claims: z.array(z.string()).describe('Your own PVCs, which lay beneath the old copy.'),
      snapshots: z.array(z.string()).describe('Snapshots that may be the only copy of some data.'),
    })
    .optional()
    .describe('What the old copy leaves for you to remove.'),
  witnessRevision: count
    .optional()
    .describe('The active site must read its disks afresh at this revision of the witness record, or later.'),
  pairing: count.optional().describe('The number that the new copy and the active one share.'),
  cutShort: z
    .object({
      reason: z.string().describe('Why, as one CamelCase word.'),
      message: z.string().describe('Why, for a person.'),
    })
    .optional()
    .describe('Set when it cannot finish, though it is past its point of no return.'),
});
export type ReplicaReseedStatus = z.infer<typeof status>;

export const ReplicaReseed = defineKind({
  kind: 'ReplicaReseed',
  plural: 'replicareseeds',
  shortNames: ['reseed'],
  namespaced: true,
  category: 'operation',
  chart: 'quorum-control-plane',
  description: 'Replaces a VM’s standby copy with a new one, synced in full from the running VM.',
  spec,
  status,
  columns: [
    { name: 'Phase', jsonPath: '.status.phase' },
    { name: 'VM Namespace', jsonPath: '.spec.virtualMachineRef.namespace' },
    { name: 'VM', jsonPath: '.spec.virtualMachineRef.name' },
    { name: 'Cluster', jsonPath: '.spec.cluster' },
    { name: 'Node', jsonPath: '.status.nodeName' },
    { name: 'Step', jsonPath: '.status.step.state' },
    { name: 'Synced %', jsonPath: '.status.syncPercent', type: 'integer' },
    { name: 'Message', jsonPath: '.status.message', wide: true },
  ],
});
export type ReplicaReseed = ObjectOf<typeof ReplicaReseed>;
