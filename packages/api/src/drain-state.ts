import { z } from 'zod';
import { clusterId, timestamp } from './fields';

export const replicaDrain = z.object({
  state: z
    .enum(['Waiting', 'LettingGo', 'LetGo'])
    .describe('Waiting: DRBD is still needed. LettingGo: the agent is told to stop it. LetGo: it has.'),
  message: z.string().optional().describe('What the drain waits for, and what to do.'),
  orderedAt: timestamp.optional().describe('When the agent was told. It answers with this time.'),
});
/** How far a node's drain has come with one replica. */
export type ReplicaDrain = z.infer<typeof replicaDrain>;

export const nodeDrain = z.object({
  state: z.enum(['Draining', 'Drained']).describe('Drained once every replica has let go of its disks.'),
  message: z.string().describe('What the drain waits for, and what to do.'),
});
export type NodeDrain = z.infer<typeof nodeDrain>;

export const replicaHost = z.object({
  cluster: clusterId.describe('The site.'),
  nodeName: z.string().describe('The node that holds the VM’s copy there.'),
  cordoned: z.boolean().optional().describe('Whether that node takes no new pods.'),
  drain: replicaDrain.omit({ orderedAt: true }).optional().describe('Set while that node is drained.'),
  evictionStrategy: z
    .string()
    .optional()
    .describe('Set while the VM runs on that node: its instance’s strategy, or the cluster’s default.'),
  migratable: z
    .boolean()
    .optional()
    .describe('Whether that instance can live-migrate, as one with no disk can.'),
  evictionHeld: z
    .boolean()
    .optional()
    .describe(
      'Whether a disruption budget makes a drain wait for that instance, though its strategy would not.',
    ),
});
export type ReplicaHost = z.infer<typeof replicaHost>;
