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
  timestamp,
} from '../fields';
import { defineKind, type ObjectOf } from '../kind';
import { ticket } from '../witness-record';
import { verificationOrder, verificationReport } from './replica-verification';
import { snapshotSetName } from './snapshot-discard';

export const MAX_DISKS_PER_VM = 32;

const volumeNumber = count.max(255).describe('The DRBD volume number.');
const ipAddress = z
  .string()
  .max(45)
  .regex(/^[0-9a-fA-F:.]+$/);

export const resourceVolume = z.object({
  number: volumeNumber,
  name: z.string().max(253).describe('The volume’s name in the VM.'),
  sizeBytes: count.describe(
    'The disk’s size, the same at both sites. An estimate until DRBD has the disk; after that it can only rise.',
  ),
  sectorBytes: count
    .optional()
    .describe('The logical sector size that its backing must have, the same at both sites.'),
  claimName: objectName.describe('The frontend PVC that serves the DRBD device to the VM.'),
  backingClaimName: objectName
    .optional()
    .describe('The PVC that holds the data in place. A thin LV if absent.'),
  holdsState: z
    .boolean()
    .optional()
    .describe('It is no disk, but a filesystem on a thin LV with the VM’s TPM and EFI state.'),
  sourceClaimName: objectName
    .optional()
    .describe('KubeVirt’s own state PVC at this site. It is copied in, and copied back when DRBD stops.'),
  seed: z
    .boolean()
    .optional()
    .describe('For a volume added later: this site’s data is its first copy. Cleared once it is UpToDate.'),
  handOverAs: objectName
    .optional()
    .describe(
      'Once the state is Prepared, its thin LV becomes a plain local volume under a PVC of this name.',
    ),
});
export type ResourceVolume = z.infer<typeof resourceVolume>;

/** The label by which KubeVirt 1.4 and later find a VM's state PVC. Its value is the VM's name. */
export const STATE_CLAIM_LABEL = 'persistent-state-for';
const STATE_VOLUME_BYTES = 64 * 2 ** 20;

/** The name by which every version of KubeVirt finds a VM's state PVC. */
export function stateClaimName(vmName: string): string {
  return `${STATE_CLAIM_LABEL}-${vmName}`;
}

/** The volume for a VM's TPM and EFI state, at the site that has KubeVirt's own PVC of it. */
export function stateVolume(number: number, vmName: string, sourceClaimName: string): ResourceVolume {
  const claimName = stateClaimName(vmName);
  // No volume of a VM can have this name, which is not a DNS label.
  return {
    number,
    name: 'vm.state',
    sizeBytes: STATE_VOLUME_BYTES,
    claimName,
    holdsState: true,
    sourceClaimName,
  };
}

/** The same volume at the other site, where a thin LV backs it. */
export function replicaVolume({
  number,
  name,
  sizeBytes,
  sectorBytes,
  claimName,
  holdsState,
}: ResourceVolume): ResourceVolume {
  return { number, name, sizeBytes, sectorBytes, claimName, holdsState };
}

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

const volumeState = z.object({
  number: volumeNumber,
  backingBytes: count.optional().describe('The measured size of a backing claim’s device or disk.img.'),
  sectorBytes: count
    .optional()
    .describe('The measured logical sector size of its backing, until the spec has one.'),
  sizeBytes: count.optional().describe('The size of the DRBD device.'),
  joining: z.boolean().optional().describe('It was added later, and has not yet been whole at this site.'),
  handedOver: z.boolean().optional().describe('The node has given its thin LV up, and will never remove it.'),
  disk: z.string().optional().describe('DRBD’s state of this site’s disk.'),
  peerDisk: z.string().optional().describe('Its view of the other site’s disk.'),
  replication: z.string().optional().describe('DRBD’s replication state.'),
  outOfSyncBytes: count.optional().describe('How much differs between the sites.'),
});
export type VolumeState = z.infer<typeof volumeState>;

const keptSnapshot = z.object({
  name: z.string().describe('The stem of its thin snapshots’ or VolumeSnapshots’ names.'),
  purpose: z
    .enum(['BeforeResync', 'Diverged'])
    .describe(
      'BeforeResync goes when the resync ends. Diverged holds writes that the owner lacks, and stays.',
    ),
  createdAt: timestamp.describe('When it was taken.'),
  sizeBytes: count.optional().describe('The size of the disks in it.'),
  inUse: z.boolean().optional().describe('Whether it is this copy’s way back from a resync.'),
});
export type KeptSnapshot = z.infer<typeof keptSnapshot>;

const replica = z.object({
  observedGeneration: count.describe('The agent read the kernel’s state after it had seen this generation.'),
  observedRevision: count.describe('The spec’s revision in that generation.'),
  state: z.enum(['Reserved', 'Prepared', 'Up', 'Removed']).describe('The state that the node has reached.'),
  problem: z.string().optional().describe('What keeps the node from the spec, and how to mend it.'),
  letGoFor: timestamp
    .optional()
    .describe('The `drain.orderedAt` for which DRBD is down, and the node holds none of its disks.'),
  peerReachable: z.boolean().optional().describe('Whether the probe of the peer’s port got through.'),
  role: z.string().optional().describe('DRBD’s role here.'),
  connection: z.string().optional().describe('DRBD’s connection state.'),
  frozen: z.boolean().optional().describe('Whether writes are suspended, waiting for the witness.'),
  usable: z
    .enum(['Yes', 'Outdated', 'FromSnapshot', 'No'])
    .optional()
    .describe('Whether a VM could boot from this copy. Outdated and FromSnapshot need acceptDataLoss.'),
  volumes: z.array(volumeState).optional().describe('Each volume.'),
  request: ticket
    .extend({
      epoch: count.describe('The epoch that it was asked in.'),
      reason: z.enum(['PeerLost', 'PeerDiskBehind', 'Promotion']).describe('Why it was asked.'),
      askedAt: timestamp.describe('When, by the node’s clock.'),
    })
    .optional()
    .describe('The newest request to write alone.'),
  released: ticket.optional().describe('The newest request given back.'),
  overridden: ticket
    .extend({ reason: z.string().describe('The stated reason.'), at: timestamp.describe('When.') })
    .optional()
    .describe('The newest request that the emergency override answered.'),
  snapshots: z.array(keptSnapshot).optional().describe('Snapshots that this site keeps.'),
  removingSnapshots: z
    .array(z.string())
    .optional()
    .describe('Snapshots that are given up, and not yet gone.'),
  verification: verificationReport.optional().describe('How far `spec.verification` has come.'),
  differs: z
    .boolean()
    .optional()
    .describe('At the owner: a verification found differences that are not known to be repaired.'),
  restoring: z
    .string()
    .optional()
    .describe('The stem of the VolumeSnapshots that this site is going back to.'),
  stateCopy: z
    .enum(['CopyingIn', 'Copied', 'CopyingBack', 'Returned'])
    .optional()
    .describe('How far the TPM and EFI state is on its way from `sourceClaimName`, or back to it.'),
});
export type ReplicaStatus = z.infer<typeof replica>;

const status = z.object({
  ...commonStatus,
  placement: placement.optional().describe('Chosen once by the workload manager.'),
  drain: replicaDrain.optional().describe('Set by the workload manager while the node is drained.'),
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
  restore: z
    .object({
      podUid: z.string().optional().describe('The running pod under which the node finds them.'),
      problem: z.string().optional().describe('What keeps that pod from running.'),
    })
    .optional()
    .describe('The PVCs made from the VolumeSnapshots that `replica.restoring` names.'),
  replica: replica.optional().describe('Written by the node agent.'),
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

/** A number that neither site has ever used, so that nothing left of an earlier volume is taken for the new one. */
export function nextVolumeNumber(resources: DRBDResource[]): number {
  const used = resources.flatMap(({ spec, status }) => [
    ...spec.volumes,
    ...(status?.placement?.minors ?? []),
  ]);
  return Math.max(-1, ...used.map(({ number }) => number)) + 1;
}

/** A volume's sector size at one site. One that release 0.2.0 made has it only in the status. */
export function sectorBytesOf(
  { status }: DRBDResource,
  { number, sectorBytes }: ResourceVolume,
): number | undefined {
  return status?.replica?.volumes?.find((it) => it.number === number)?.sectorBytes ?? sectorBytes;
}

/** Whether a VM's two copies differ in sector size, which release 0.2.0 allowed. */
export function sectorsDiffer(one: DRBDResource, other: DRBDResource): boolean {
  return one.spec.volumes.some((volume) => {
    const twin = other.spec.volumes.find(({ number }) => number === volume.number);
    const [here, there] = [sectorBytesOf(one, volume), twin && sectorBytesOf(other, twin)];
    return here !== undefined && there !== undefined && here !== there;
  });
}

/**
 * Why a pool cannot back these volumes. DRBD takes the larger of both sites' sector sizes whenever they connect,
 * and then fails the smaller I/O of a VM that is already running.
 */
export function sectorMisfit(
  { sectorBytes }: { sectorBytes?: number },
  volumes: ResourceVolume[],
): string | undefined {
  const other = volumes.find((volume) => (volume.sectorBytes ?? sectorBytes) !== sectorBytes);
  if (!other || sectorBytes === undefined) return undefined;
  if (new Set(volumes.flatMap((volume) => volume.sectorBytes ?? [])).size > 1)
    return 'cannot hold disks of two sector sizes; unprotect the VM, move them to one kind of storage, and protect it again';
  return `has ${sectorBytes}-byte sectors, and disk ${other.name} needs ${other.sectorBytes}-byte ones, as at the other site`;
}
