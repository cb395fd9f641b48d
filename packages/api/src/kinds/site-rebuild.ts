import { z } from 'zod';
import { cel, clusterId, count, frozenFields, vmRef } from '../fields';
import { defineKind, type ObjectOf } from '../kind';
import { abortField, operationStatus } from '../operation';

const request = {
  cluster: z.string().min(1).max(63).describe('The site that was lost, by clusterID or name.'),
  clusterUID: z
    .string()
    .min(1)
    .max(64)
    .describe(
      'The uid of the new cluster’s `kube-system` namespace. The zone shows it as `status.clusters[].replacementUID`.',
    ),
  maxConcurrentReseeds: z.int().min(1).max(32).default(4).describe('How many VMs sync at once.'),
};

const spec = z
  .object({ ...request, abort: abortField })
  .meta(cel(...frozenFields(Object.keys(request), 'Create a new SiteRebuild.')));

/** In order. The end of Unpairing is the point of no return. */
export const REBUILD_STEPS = [
  'Checking',
  'Unpairing',
  'Installing',
  'Reseeding',
  'PublishingStandbys',
] as const;
export type RebuildStep = (typeof REBUILD_STEPS)[number];

const vmStatus = vmRef.extend({
  state: z
    .enum(['Pending', 'Reseeding', 'Protected', 'Skipped', 'Failed'])
    .describe('It ends Protected, or Skipped if it was unprotected meanwhile.'),
  reseedName: z.string().optional().describe('Its ReplicaReseed.'),
  nodeName: z.string().optional().describe('The node of its new copy.'),
  syncPercent: count.max(100).optional().describe('How much of that copy is current.'),
  message: z.string().optional().describe('What it is waiting for, or why it failed.'),
});
export type RebuildVmStatus = z.infer<typeof vmStatus>;

const status = z.object({
  ...operationStatus,
  phase: z
    .enum(['Pending', 'InProgress', 'Completed', 'Failed', 'Aborted'])
    .optional()
    .describe('Completed once every VM has a whole copy and a standby at the new cluster.'),
  cluster: clusterId.optional().describe('The site that is rebuilt.'),
  previousClusterUID: z.string().optional().describe('The uid of the cluster that it replaces.'),
  progress: z.string().optional().describe('The VMs that are protected again, out of all, such as `3/12`.'),
  problem: z
    .string()
    .optional()
    .describe('Why the zone could not install itself at the new cluster in time.'),
  vmStatuses: z.array(vmStatus).optional().describe('Each VM’s progress.'),
});
export type SiteRebuildStatus = z.infer<typeof status>;

export const SiteRebuild = defineKind({
  kind: 'SiteRebuild',
  plural: 'siterebuilds',
  shortNames: ['rebuild'],
  namespaced: true,
  category: 'operation',
  chart: 'quorum-control-plane',
  description:
    'Confirms that a new, empty cluster takes a lost site’s place, and re-seeds every VM of the zone there.',
  spec,
  status,
  columns: [
    { name: 'Phase', jsonPath: '.status.phase' },
    { name: 'Cluster', jsonPath: '.spec.cluster' },
    { name: 'Step', jsonPath: '.status.step.state' },
    { name: 'VMs', jsonPath: '.status.progress' },
    { name: 'Message', jsonPath: '.status.message', wide: true },
  ],
});
export type SiteRebuild = ObjectOf<typeof SiteRebuild>;
