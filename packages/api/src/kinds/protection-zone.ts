import { z } from 'zod';
import { commonStatus } from '../conditions';
import { zoneEncryption } from '../encryption';
import {
  bytesPerSecond,
  cel,
  cidr,
  clusterId,
  count,
  labelSelector,
  objectName,
  onlyValue,
  portRange,
  storagePool,
} from '../fields';
import { defineKind, type ObjectOf } from '../kind';

const cluster = z.object({
  name: z.string().min(1).max(63).describe('What people call this cluster.'),
  clusterID: clusterId.describe('Which of the two sites it is.'),
  kubeconfigSecretRef: z
    .object({
      name: objectName.describe('The Secret’s name.'),
      key: z.string().min(1).max(253).default('kubeconfig').describe('The key that holds the kubeconfig.'),
    })
    .describe('A Secret in the zone’s namespace. Its kubeconfig may not run a program or name a file.'),
  storage: storagePool.prefault({}).describe('Where this site keeps replicas and DRBD metadata.'),
  replicationCIDR: cidr.optional().describe('Nodes replicate from their address in this network.'),
});
export type ZoneCluster = z.infer<typeof cluster>;

const network = z.string().min(1).max(317);

const spec = z.object({
  displayName: z.string().max(128).optional().describe('The zone’s name in the console.'),
  storageBackendMode: onlyValue(
    'DRBD',
    'Only DRBD is supported; Linstor is not. Set storageBackendMode to DRBD.',
  )
    .prefault('DRBD')
    .describe('How disks are replicated. Only `DRBD`.'),
  clusters: z
    .array(cluster)
    .max(16)
    .meta(
      cel(
        {
          rule: 'size(self) == 2',
          message: 'A zone has exactly two clusters. List one with clusterID cluster1 and one with cluster2.',
        },
        {
          rule: 'size(self) != 2 || self[0].clusterID != self[1].clusterID',
          message: 'Both clusters have the same clusterID. Give one cluster1 and the other cluster2.',
        },
        {
          rule: 'size(self) != 2 || self[0].name != self[1].name',
          message: 'Both clusters have the same name. Give each its own.',
        },
        {
          rule: "self.all(c, !(c.name in ['cluster1', 'cluster2']) || c.name == c.clusterID)",
          message:
            'A cluster is named after the other clusterID, which would make targetCluster ambiguous. Rename it.',
        },
      ),
    )
    .describe('The two workload clusters.'),
  networkMappings: z
    .array(
      z.object({
        cluster1: network.describe(
          'A NetworkAttachmentDefinition at cluster1, as `name` or `namespace/name`.',
        ),
        cluster2: network.describe('Its counterpart at cluster2.'),
      }),
    )
    .max(256)
    .optional()
    .describe('Secondary networks whose names differ between the sites.'),
  portRange: portRange.prefault({}).describe('The TCP ports that DRBD may use: one per VM on each node.'),
  encryption: zoneEncryption.optional().describe('Replication is encrypted unless this says otherwise.'),
  maxResyncRate: bytesPerSecond
    .optional()
    .describe('The most that one disk resyncs per second, such as `100Mi`.'),
  maxConcurrentRestarts: z
    .int()
    .min(1)
    .max(100)
    .optional()
    .describe(
      'How many running VMs are restarted at once to protect them, bring in disks or unprotect them. 4, if omitted.',
    ),
  namespaceSelector: labelSelector
    .optional()
    .describe('The namespaces whose VMs this zone may touch. All, if omitted.'),
});

const clusterStatus = z.object({
  clusterID: clusterId.describe('The site.'),
  name: z.string().describe('Its name in the spec.'),
  reachable: z.boolean().describe('Whether its API server answers with the zone’s credentials.'),
  version: z.string().optional().describe('Its Kubernetes version.'),
  uid: z.string().optional().describe('The uid of its `kube-system` namespace, which tells clusters apart.'),
  replacementUID: z
    .string()
    .optional()
    .describe('The uid of another, empty cluster that its Secret leads to now. A SiteRebuild confirms it.'),
  credential: z
    .object({
      expires: z.string().describe('A time, `never`, or `unknown` if it does not say.'),
      boundTo: z
        .string()
        .optional()
        .describe('While it works: the Secret at that site whose deletion revokes it.'),
    })
    .optional()
    .describe('The credential that the zone reaches it with.'),
  readyNodes: count.optional().describe('Nodes that can take volumes.'),
  nodes: count.optional().describe('Nodes that run the agent.'),
  message: z.string().optional().describe('What is wrong there, and how to mend it.'),
});
export type ZoneClusterStatus = z.infer<typeof clusterStatus>;

const status = z.object({
  ...commonStatus,
  phase: z
    .enum(['Pending', 'Installing', 'Available', 'Degraded', 'Failed'])
    .optional()
    .describe('Available once every component at all three clusters is ready.'),
  message: z.string().optional().describe('What the zone is waiting for, or what is wrong.'),
  clusterNames: z.string().optional().describe('Both names, joined by a comma.'),
  clusters: z.array(clusterStatus).optional().describe('Each workload cluster.'),
});

/** A zone has this condition, as False, only while a cluster is known not to evaluate the alerts. */
export const ALERTS_EVALUATED = 'AlertsEvaluated';

export const ProtectionZone = defineKind({
  kind: 'ProtectionZone',
  plural: 'protectionzones',
  shortNames: ['pz'],
  namespaced: true,
  category: 'entity',
  chart: 'operator',
  description: 'Pairs two workload clusters and installs Site Recovery on them. One per namespace.',
  spec,
  status,
  columns: [
    { name: 'Display Name', jsonPath: '.spec.displayName' },
    { name: 'Backend', jsonPath: '.spec.storageBackendMode' },
    { name: 'Clusters', jsonPath: '.status.clusterNames' },
    { name: 'Status', jsonPath: '.status.phase' },
  ],
});
export type ProtectionZone = ObjectOf<typeof ProtectionZone>;
