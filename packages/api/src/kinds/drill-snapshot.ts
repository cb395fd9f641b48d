import { z } from 'zod';
import { cel, count, frozenFields, namespaceName, objectName, storagePool, timestamp } from '../fields';
import { defineKind, type ObjectOf } from '../kind';

/** The Primary drops a peer whose disk has not answered for 10.5 s, so a hold must end well before that. */
export const MAX_HOLD_MS = 8000;

const volume = z.object({
  number: count.describe('The DRBD volume number.'),
  snapshotName: objectName.describe('The name of its thin snapshot or VolumeSnapshot.'),
  claim: z
    .object({
      name: objectName.describe('The PVC, in the VM’s namespace.'),
      snapshotClassName: objectName.describe('The VolumeSnapshotClass that serves it.'),
    })
    .optional()
    .describe('Its backing, unless that is a thin LV.'),
});
export type DrillVolume = z.infer<typeof volume>;

const replica = z.object({
  name: objectName.describe('The VM.'),
  namespace: namespaceName.describe('Its namespace.'),
  resourceName: z.string().max(19).describe('Its DRBD resource.'),
  nodeName: objectName.describe('The node that holds it.'),
  storage: storagePool.describe('The thin pool of its LVs.'),
  pairing: z.string().max(64).describe('Changes if the witness lets the active site write alone.'),
  volumes: z.array(volume).max(256).describe('Each volume.'),
});
export type DrillReplica = z.infer<typeof replica>;

const spec = z
  .object({
    holdLimitMs: z.int().min(1).max(MAX_HOLD_MS).describe('How long a node may keep its gates closed.'),
    replicas: z.array(replica).max(500).describe('What is snapshotted together.'),
    remove: z.boolean().optional().describe('Tells the nodes to open their gates and remove the snapshots.'),
  })
  .meta(cel(...frozenFields(['holdLimitMs'], 'Create a new TestFailover.')));

const nodeReport = z.object({
  state: z
    .enum(['Ready', 'Holding', 'Taken', 'Failed', 'Removed'])
    .describe('Gates close once every node is Ready, and snapshots are taken once every node is Holding.'),
  reason: z.string().optional().describe('Why it failed, as one CamelCase word.'),
  message: z.string().optional().describe('Why it failed, or what keeps it from removing its snapshots.'),
  heldAt: timestamp.optional().describe('When its gates had closed, by the node’s clock.'),
  heldSeconds: z.number().optional().describe('For how long they were closed.'),
});
export type DrillNodeReport = z.infer<typeof nodeReport>;

export const DrillSnapshot = defineKind({
  kind: 'DrillSnapshot',
  plural: 'drillsnapshots',
  namespaced: false,
  category: 'observed',
  chart: 'workload-control-plane',
  description: 'The snapshots of one drill, all of one moment. It is named after the drill’s group.',
  spec,
  status: z.object({
    nodes: z.record(z.string(), nodeReport).optional().describe('What each node’s agent reports.'),
  }),
  columns: [
    { name: 'Hold Limit Ms', jsonPath: '.spec.holdLimitMs', type: 'integer' },
    { name: 'Removing', jsonPath: '.spec.remove', type: 'boolean' },
  ],
});
export type DrillSnapshot = ObjectOf<typeof DrillSnapshot>;

/** Each node that takes part, with its report if it has made one. */
export function drillNodes({
  spec,
  status,
}: DrillSnapshot): { nodeName: string; report?: DrillNodeReport }[] {
  const reports = new Map(Object.entries(status?.nodes ?? {}));
  const names = new Set(spec.replicas.map(({ nodeName }) => nodeName));
  return [...names].map((nodeName) => ({ nodeName, report: reports.get(nodeName) }));
}
