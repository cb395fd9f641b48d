import { z } from 'zod';
import { commonStatus } from '../conditions';
import { nodeDrain } from '../drain-state';
import { nodeEncryption } from '../encryption';
import { count } from '../fields';
import { defineKind, type ObjectOf } from '../kind';

const pool = z.object({
  volumeGroup: z.string().describe('The volume group.'),
  thinPool: z.string().describe('The thin pool.'),
  sizeBytes: count.describe('Its size.'),
  usedBytes: count.describe('How much of it holds data.'),
  metadataPercent: count.optional().describe('How full its metadata is.'),
  chunkBytes: count.optional().describe('How much it allocates, and zeroes, at a time.'),
  sectorBytes: count.optional().describe('The logical sector size of its disks.'),
});
export type NodePool = z.infer<typeof pool>;

/** From 0 to 1, by data or by metadata: the pool fails when either is full. */
export function poolFullness({ sizeBytes, usedBytes, metadataPercent = 0 }: NodePool): number {
  return Math.max(sizeBytes > 0 ? usedBytes / sizeBytes : 0, metadataPercent / 100);
}

/** From this size on, LVM itself warns that zeroing slows a pool down. */
const LARGE_CHUNK_BYTES = 512 * 1024;

export function chunkWarning({ volumeGroup, thinPool, chunkBytes = 0 }: NodePool): string | undefined {
  if (chunkBytes < LARGE_CHUNK_BYTES) return undefined;
  return `The thin pool ${volumeGroup}/${thinPool} has chunks of ${chunkBytes / 1024} KiB. A VM’s first write to each waits until all of it is zeroed.`;
}
export const CHUNK_FIX =
  'Make the pool anew with `lvcreate --chunksize 64k`, after re-seeding its replicas on other nodes (docs/prerequisites.md).';

const status = z.object({
  ...commonStatus,
  drbdVersion: z.string().optional().describe('The loaded kernel module’s version.'),
  address: z.string().optional().describe('The replication address for zones that set no replicationCIDR.'),
  addresses: z.array(z.string()).optional().describe('Every address of the node, for those that do.'),
  pools: z.array(pool).optional().describe('The node’s LVM thin pools.'),
  encryption: nodeEncryption.optional().describe('The node’s WireGuard tunnels.'),
  minorsInUse: z
    .array(count)
    .optional()
    .describe('DRBD minors in the kernel that no DRBDResource accounts for.'),
  drain: nodeDrain.optional().describe('Set by the workload manager from a drain until the uncordon.'),
  portsInUse: z.array(count).optional().describe('The ports of those leftover resources.'),
});
export type DRBDNodeStatus = z.infer<typeof status>;

export const DRBDNode = defineKind({
  kind: 'DRBDNode',
  plural: 'drbdnodes',
  namespaced: false,
  category: 'observed',
  chart: 'workload-control-plane',
  description: 'What the node of the same name offers. Its Ready condition says what it lacks.',
  spec: z.object({}).prefault({}),
  status,
  columns: [
    { name: 'Ready', jsonPath: '.status.conditions[?(@.type=="Ready")].status' },
    { name: 'Reason', jsonPath: '.status.conditions[?(@.type=="Ready")].reason' },
    { name: 'DRBD', jsonPath: '.status.drbdVersion' },
    { name: 'Address', jsonPath: '.status.address' },
    { name: 'Drain', jsonPath: '.status.drain.state' },
    { name: 'Message', jsonPath: '.status.drain.message', wide: true },
  ],
});
export type DRBDNode = ObjectOf<typeof DRBDNode>;

export function poolOf(
  node: DRBDNode | undefined,
  { volumeGroup, thinPool }: Pick<NodePool, 'volumeGroup' | 'thinPool'>,
): NodePool | undefined {
  return node?.status?.pools?.find((it) => it.volumeGroup === volumeGroup && it.thinPool === thinPool);
}
