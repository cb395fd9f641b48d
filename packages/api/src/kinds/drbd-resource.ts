import { z } from 'zod';
import { commonStatus } from '../conditions';
import { replicaDrain } from '../drain-state';
import {
  bytesPerSecond,
  cel,
  cidr,
  clusterId,
  count,
  frozenFields,
  keyedBy,
  namespaceName,
  objectName,
  portRange,
  storagePool,
  stringMap,
  tcpPort,
} from '../fields';
import { defineKind, type ObjectOf } from '../kind';
import { Annotations, REPLACED_ANNOTATION } from '../names';
import { ticket } from '../witness-record';
import { replicaStatus } from './drbd-replica-status';
import { MAX_DISKS_PER_VM, resourceVolume, volumeNumber } from './drbd-volume';
import { verificationOrder } from './replica-verification';
import { snapshotSetName } from './snapshot-discard';

const ipAddress = z
  .string()
  .max(45)
  .regex(/^[0-9a-fA-F:.]+$/);

const nodeRequirement = z.object({
  key: z.string(),
  operator: z.string(),
  values: z.array(z.string()).optional(),
});
export const nodeSelectorTerm = z.object({
  matchExpressions: z.array(nodeRequirement).optional(),
  matchFields: z.array(nodeRequirement).optional(),
});
export const toleration = z.object({
  key: z.string().optional(),
  operator: z.string().optional(),
  value: z.string().optional(),
  effect: z.string().optional(),
});

const constraints = z.object({
  nodeSelector: stringMap.optional().describe('The VM’s node selector.'),
  nodeSelectorTerms: z.array(nodeSelectorTerm).optional().describe('The VM’s required node affinity.'),
  tolerations: z.array(toleration).optional().describe('The VM’s tolerations.'),
  preferredNode: z.string().optional().describe('Where the VM runs now.'),
});
export type PlacementConstraints = z.infer<typeof constraints>;

const spec = z
  .object({
    zoneNamespace: namespaceName.describe('The zone’s namespace on the quorum cluster.'),
    site: clusterId.describe('Which site this is.'),
    virtualMachineName: objectName.describe('The VM, in this namespace.'),
    resourceName: z
      .string()
      .max(19)
      .regex(/^sr-[0-9a-f]{16}$/)
      .describe('The DRBD resource’s name: the same at both sites, and never used again.'),
    state: z
      .enum(['Reserved', 'Prepared', 'Up'])
      .describe(
        'Reserved: placed and probed, with nothing made on the node. Prepared: volumes and claims exist, and DRBD is down. Up: DRBD runs.',
      ),
    volumes: z
      .array(resourceVolume)
      .min(1)
      .max(MAX_DISKS_PER_VM + 1)
      .meta(keyedBy('number'))
      .describe('One per disk, and one for TPM and EFI state.'),
    constraints: constraints.describe('What limits the choice of node.'),
    storage: storagePool.describe('The thin pool for replicas and metadata.'),
    replicationCIDR: cidr.optional().describe('The network to replicate from.'),
    portRange: portRange.describe('The ports to choose from.'),
    maxResyncRate: bytesPerSecond.optional().describe('The most that one volume resyncs per second.'),
    peer: z
      .object({ address: ipAddress.describe('Its address.'), port: tcpPort.describe('Its port.') })
      .optional()
      .describe('The other site’s endpoint, once it is placed.'),
    pairing: count
      .optional()
      .describe('Rises with each re-seed. Only copies with the same number can connect. 0, if omitted.'),
    resumesAt: count
      .optional()
      .describe(
        'While `pairing` has this value, the node takes up the copy that a re-seed had replaced there.',
      ),

    revision: count
      .meta(cel({ rule: 'self >= oldSelf', message: 'A newer witness record has already been delivered.' }))
      .describe('The revision of the witness record that the fields below were copied from.'),
    epoch: count.describe('The witness’s epoch.'),
    owner: clusterId.describe('The witness’s owner. Any other site stands down, by force if need be.'),
    role: z.enum(['Primary', 'Secondary']).describe('The wanted role. The owner is never demoted by force.'),
    grant: ticket.optional().describe('The newest request of this site that the witness has granted.'),
    acceptDataLoss: z
      .boolean()
      .optional()
      .describe('To promote in this epoch, an Outdated disk may be forced, or a snapshot restored.'),

    seed: z
      .boolean()
      .optional()
      .describe('This site’s data is the first copy. Cleared once it has promoted.'),
    override: ticket
      .extend({ reason: z.string().min(1).max(1024).describe('Why, in the administrator’s words.') })
      .optional()
      .describe('The emergency override: answers this one request in the witness’s place.'),
    verification: verificationOrder
      .optional()
      .describe('The comparison of the two copies that is under way.'),
    discardSnapshots: z
      .array(snapshotSetName)
      .max(256)
      .optional()
      .describe('Kept snapshots to remove. One that is in use stays.'),
    discardData: z
      .boolean()
      .optional()
      .describe('Deletion removes the thin LVs too. Without it they are kept.'),
  })
  .meta(
    cel(
      ...frozenFields(
        ['zoneNamespace', 'site', 'virtualMachineName', 'resourceName'],
        'Unprotect the VM and protect it again.',
      ),
    ),
  );
export type DRBDResourceSpec = z.infer<typeof spec>;

const placement = z.object({
  nodeName: z.string().describe('The node.'),
  address: ipAddress.describe('Its replication address.'),
  port: tcpPort.describe('The port that DRBD listens on.'),
  minors: z
    .array(
      z.object({
        number: volumeNumber,
        minor: count.describe('The N of /dev/drbdN.'),
        added: z.boolean().optional().describe('The volume came after the node was chosen.'),
      }),
    )
    .describe('The device of each volume that the resource has ever had.'),
});
export type Placement = z.infer<typeof placement>;

const status = z.object({
  ...commonStatus,
  placement: placement.optional().describe('Chosen once by the workload manager.'),
  drain: replicaDrain.optional().describe('Set by the workload manager while the node is drained.'),
  evictedInstance: z
    .string()
    .optional()
    .describe('The uid of the VM’s newest instance at this site, if that was evicted or preempted.'),
  holderPodUid: z
    .string()
    .optional()
    .describe('The running pod under which the node finds the backing claims.'),
  placementProblem: z.string().optional().describe('Why the node cannot take a volume that was added later.'),
  addedHolders: z
    .array(z.object({ number: volumeNumber, podUid: z.string().describe('The running pod.') }))
    .optional()
    .describe('The same for the backing claim of each volume that was added later.'),
  vmState: z
    .object({
      servedBy: z
        .enum(['Source', 'DRBD'])
        .optional()
        .describe('Which PVC KubeVirt would find. While this is absent, the VM must not start.'),
      podUid: z.string().optional().describe('The running pod under which the node finds the source PVC.'),
    })
    .optional()
    .describe('The PVC with the VM’s TPM and EFI state.'),
  handedOver: z.boolean().optional().describe('Whether the PVC of every `handOverAs` is bound.'),
  claimsReady: z.boolean().optional().describe('Whether every frontend PVC is bound.'),
  claimsProblem: z
    .string()
    .optional()
    .describe('What keeps the holder pod or the frontend PVCs from being ready.'),
  claimUsers: z
    .object({
      pods: z.array(z.string()).optional().describe('Those that do now.'),
      count: count.describe('Rises whenever one comes or goes, so that the node misses none.'),
    })
    .optional()
    .describe('Pods other than ours that can write to a backing claim, past DRBD.'),
  restore: z
    .object({
      podUid: z.string().optional().describe('The running pod under which the node finds them.'),
      problem: z.string().optional().describe('What keeps that pod from running.'),
    })
    .optional()
    .describe('The PVCs made from the VolumeSnapshots that `replica.restoring` names.'),
  replica: replicaStatus.optional().describe('Written by the node agent.'),
});
export type DRBDResourceStatus = z.infer<typeof status>;

export const DRBDResource = defineKind({
  kind: 'DRBDResource',
  plural: 'drbdresources',
  namespaced: true,
  category: 'observed',
  chart: 'workload-control-plane',
  description: 'One site’s half of a VM’s replicated disks.',
  spec,
  status,
  columns: [
    { name: 'VM', jsonPath: '.spec.virtualMachineName' },
    { name: 'Node', jsonPath: '.status.placement.nodeName' },
    { name: 'Role', jsonPath: '.status.replica.role' },
    { name: 'Connection', jsonPath: '.status.replica.connection' },
    { name: 'Usable', jsonPath: '.status.replica.usable' },
    { name: 'Frozen', jsonPath: '.status.replica.frozen', type: 'boolean' },
    { name: 'Resource', jsonPath: '.spec.resourceName', wide: true },
    { name: 'Problem', jsonPath: '.status.replica.problem', wide: true },
  ],
});
export type DRBDResource = ObjectOf<typeof DRBDResource>;

/** What the workload manager has decided and seen. A resource that is made again after a deletion begins with it. */
export const formerStatus = status
  .pick({
    placement: true,
    drain: true,
    holderPodUid: true,
    addedHolders: true,
    vmState: true,
    evictedInstance: true,
    claimUsers: true,
  })
  .required({ placement: true });

/** Whether a VM depends on it, and nobody has said that it may go. The workload chart's guards have the same rule. */
export function isInUse({
  metadata: { annotations = {} },
  spec: { state, discardData },
}: DRBDResource): boolean {
  return (
    state === 'Up' &&
    !discardData &&
    !(Annotations.released in annotations || REPLACED_ANNOTATION in annotations)
  );
}

/** A deletion while it is in use is a slip, as when its CRD is deleted, and nothing is taken down for it. */
export function isBeingRemoved(resource: DRBDResource | undefined): boolean {
  return resource?.metadata.deletionTimestamp !== undefined && !isInUse(resource);
}

/** A number that neither site has ever used, so that nothing left of an earlier volume is taken for the new one. */
export function nextVolumeNumber(resources: DRBDResource[]): number {
  const used = resources.flatMap(({ spec, status }) => [
    ...spec.volumes,
    ...(status?.placement?.minors ?? []),
  ]);
  return Math.max(-1, ...used.map(({ number }) => number)) + 1;
}
