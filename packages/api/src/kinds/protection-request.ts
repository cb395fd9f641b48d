import { z } from 'zod';
import { commonStatus } from '../conditions';
import { replicaHost } from '../drain-state';
import { cel, clusterId, count, frozenFields, onlyValue, timestamp, vmRef } from '../fields';
import { defineKind, type ObjectOf } from '../kind';
import { ticket, witnessRecord } from '../witness-record';
import { lapse, vmReplication } from './replication-health';
import { MAX_DISKS_PER_VM } from './drbd-volume';
import { listedSnapshot } from './snapshot-discard';

export const protectionPhase = z.enum([
  'Pending',
  'Validating',
  'CreatingDRBD',
  'Syncing',
  'ReadyToActivate',
  'Activating',
  'Protected',
  'Failed',
]);
export type ProtectionPhase = z.infer<typeof protectionPhase>;

const spec = z
  .object({
    virtualMachineRef: vmRef.describe('The VM to protect. It restarts once.'),
    sourceCluster: z
      .string()
      .min(1)
      .max(63)
      .optional()
      .describe('Where the VM is when first protected, by clusterID or name. Found if omitted.'),
    restartNotBefore: timestamp
      .optional()
      .describe(
        'Holds the restart of a running VM until this time, whether it protects, brings in disks or unprotects. Change or remove it to restart sooner or later.',
      ),
    replicationProtocol: onlyValue(
      'C',
      'Only protocol C is supported: A and B can lose acknowledged writes. Set replicationProtocol to C.',
    )
      .prefault('C')
      .describe('The DRBD protocol. Only `C`.'),
    includeDisks: z
      .array(z.string().min(1).max(253))
      .max(MAX_DISKS_PER_VM)
      .optional()
      .describe(
        'Volumes added after protection that are to be replicated too, by their names in the VM. Bringing them in restarts the VM once.',
      ),
  })
  .meta(
    cel(...frozenFields(['virtualMachineRef', 'sourceCluster'], 'Delete this request and create another.')),
  );

const status = z.object({
  ...commonStatus,
  phase: protectionPhase.optional().describe('How far protection has come.'),
  message: z.string().optional().describe('What is happening, or what went wrong and how to mend it.'),
  step: z
    .object({
      state: z.string().describe('The step’s name.'),
      deadline: timestamp.optional().describe('When the step gives up.'),
    })
    .optional()
    .describe('The step under way.'),
  failure: z.string().optional().describe('Why protection failed. Set while the VM is put back, and after.'),
  originCluster: clusterId.optional().describe('The site whose claims hold the VM’s disks in place.'),
  activeCluster: clusterId.optional().describe('The site that the VM belongs to now.'),
  resourceName: z.string().optional().describe('The DRBD resource’s name on both nodes.'),
  hosts: z.array(replicaHost).optional().describe('The node of each copy, as last seen.'),
  syncPercent: count.max(100).optional().describe('How much of the standby’s copy is current.'),
  replication: vmReplication
    .optional()
    .describe('Its health while it is in no group. A member’s is in its ReplicationGroupStatus.'),
  recentLapses: z
    .array(lapse)
    .optional()
    .describe('The last few times that it was not paired, kept so that a restart loses no RPOEvent.'),
  protectedAt: timestamp.optional().describe('When it first reached Protected.'),
  unreplicated: z
    .object({
      disks: z.array(z.string()).describe('The VM’s volumes.'),
      since: timestamp.describe('When the first was seen.'),
    })
    .optional()
    .describe(
      'Disks that were added or pointed elsewhere after protection. Their writes reach no other site.',
    ),
  warnings: z
    .array(
      z.object({
        reason: z.string().describe('One word for the VM’s trait.'),
        message: z.string().describe('What it means for a recovery.'),
      }),
    )
    .optional()
    .describe('What the VM’s owner should know. Set before the VM is touched, and kept current.'),
  obstacles: z
    .array(z.string())
    .optional()
    .describe('What would keep a protected VM from coming up whole at the other site, each with its mend.'),
  deleted: z
    .array(z.string())
    .optional()
    .describe('What the VM depends on and was deleted past the guards, each with what to do.'),
  recreating: z
    .array(
      z.object({
        cluster: clusterId.describe('The site.'),
        manifest: z.string().describe('The new DRBDResource, as JSON.'),
        problem: z.string().optional().describe('Why the site does not take it.'),
      }),
    )
    .optional()
    .describe('The DRBDResources that were deleted while in use, until each has been made again.'),
  including: z
    .object({
      cluster: clusterId.describe('Where the VM was when it began.'),
      firstVolume: count.describe('The DRBD volumes from this number on are the new ones.'),
      generation: count.describe('The generation that asked. After a failure, the next one tries again.'),
      failure: z.string().optional().describe('Why the disks were left as they were.'),
    })
    .optional()
    .describe('The bringing in of `spec.includeDisks` that is under way, or that failed.'),
  diskChange: z.string().optional().describe('What bringing in or growing a disk is waiting for.'),
  keepReplica: z
    .boolean()
    .optional()
    .describe('Unprotecting could not prove the VM’s own claims current, so the replica’s volumes stay.'),
  keptSnapshots: z
    .array(listedSnapshot)
    .optional()
    .describe('The snapshots that both sites keep of it, oldest first. A SnapshotDiscard removes one.'),
  reportedOverride: ticket.optional().describe('The newest emergency override that has its RPOEvent.'),
  witness: witnessRecord.optional().describe('Which site may write. Every change is a compare-and-set.'),
});
export type ProtectionRequestStatus = z.infer<typeof status>;

export const ProtectionRequest = defineKind({
  kind: 'ProtectionRequest',
  plural: 'protectionrequests',
  shortNames: ['pr'],
  namespaced: true,
  category: 'entity',
  chart: 'quorum-control-plane',
  description:
    'Replicates one VM’s disks and keeps a standby of it at the other site. Deleting it unprotects.',
  spec,
  status,
  columns: [
    { name: 'Phase', jsonPath: '.status.phase' },
    { name: 'VM Namespace', jsonPath: '.spec.virtualMachineRef.namespace' },
    { name: 'VM', jsonPath: '.spec.virtualMachineRef.name' },
    { name: 'Active', jsonPath: '.status.activeCluster' },
    { name: 'Synced %', jsonPath: '.status.syncPercent', type: 'integer' },
    { name: 'Message', jsonPath: '.status.message', wide: true },
  ],
});
export type ProtectionRequest = ObjectOf<typeof ProtectionRequest>;
