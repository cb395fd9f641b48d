import { z } from 'zod';
import type { ConditionUpdate } from './conditions';
import { clusterId, count, portRange, timestamp } from './fields';

/** A zone's condition. */
export const ENCRYPTED = 'Encrypted';
/** Its reason while the spec opts out. */
export const OPTED_OUT = 'OptedOut';
/** A zone has this condition, as False, only while a tunnel does not work or a rotation does not end. */
export const TUNNELS_READY = 'TunnelsReady';
export const ROTATION_STALLED = 'RotationStalled';

/** Whether this condition says that disks may cross in the clear against the user's wish. */
export function isExposure(condition: ConditionUpdate | undefined): boolean {
  return condition?.type === ENCRYPTED && condition.status === 'False' && condition.reason !== OPTED_OUT;
}

const pathMtu = z.int().min(1360).max(9216);

export const zoneEncryption = z.object({
  mode: z
    .enum(['WireGuard', 'Disabled'])
    .default('WireGuard')
    .describe('`Disabled` sends disks in the clear, for a network that encrypts by itself.'),
  pathMTU: pathMtu
    .optional()
    .describe('The largest IP packet that crosses between the sites whole. 1500, if omitted.'),
});

const mode = z
  .enum(['Required', 'Preferred', 'Disabled'])
  .describe('Required: nothing is sent in the clear. Preferred: a peer is, until its tunnel has worked.');
export type EncryptionMode = z.infer<typeof mode>;

const publishedKey = z.object({
  generation: count.describe('Rises with each rotation. Even ones use UDP port 9782, and odd ones 9783.'),
  publicKey: z
    .string()
    .max(44)
    .regex(/^[A-Za-z0-9+/]{42}[AEIMQUYcgkosw048]=$/)
    .describe('The public half. The private half never leaves the node.'),
  createdAt: timestamp.describe('When the node made it.'),
  sendsTo: count
    .optional()
    .describe('The lowest generation of the peers’ keys that the node sends to through this tunnel, if any.'),
});
export type PublishedKey = z.infer<typeof publishedKey>;
const publishedKeys = z.array(publishedKey).max(2);

const peerProblem = z.object({
  address: z.string().describe('The peer’s replication address.'),
  node: z.string().optional().describe('Its name.'),
  port: count.optional().describe('The port that was tried.'),
  reason: z
    .enum(['NoKey', 'NoAnswer', 'LargePacketsLost', 'PortRangeClosed', 'Bypassed', 'ClearPathClosed'])
    .describe('What is wrong. The zone’s conditions say how to fix it.'),
});
export type PeerProblem = z.infer<typeof peerProblem>;

const zoneReport = z.object({
  namespace: z.string().describe('The zone’s namespace.'),
  mode,
  provedPeers: count.describe('Peers that a tunnel has been seen to reach.'),
  clearPeers: count.describe('Peers that this node replicates with in the clear.'),
  problems: z.array(peerProblem).optional().describe('The first few, those of peers with replicas first.'),
});
export type ZoneTunnels = z.infer<typeof zoneReport>;

export const nodeEncryption = z.object({
  keys: publishedKeys.describe('One, or two during a rotation.'),
  failure: z.string().optional().describe('Why the node cannot make its tunnel.'),
  zones: z.array(zoneReport).describe('Each zone that this cluster is a site of.'),
});
export type NodeEncryption = z.infer<typeof nodeEncryption>;

const listedNode = z.object({
  site: clusterId,
  name: z.string(),
  /** Where a new replica would be reached. None if the node can hold none. */
  address: z.string().optional(),
  addresses: z.array(z.string()),
  keys: publishedKeys,
});
export type ListedNode = z.infer<typeof listedNode>;

/** Whether these keys of a node look older than those, as the keys in a restored Secret do. Clocks may be wrong. */
export function areOlderKeys(these: PublishedKey[], those: PublishedKey[]): boolean {
  const [own, other] = [these.at(-1), those.at(-1)];
  if (!own || !other || these.some(({ publicKey }) => publicKey === other.publicKey)) return false;
  const isSuperseded = those.some(({ publicKey }) => publicKey === own.publicKey);
  return isSuperseded || Date.parse(own.createdAt) < Date.parse(other.createdAt);
}

export const isSameNode = (a: ListedNode, b: ListedNode): boolean => a.site === b.site && a.name === b.name;

/** What a zone tells its agents. It lies beside the shared secret, so no agent can have that without this. */
export const encryptionPolicy = z.object({
  mode,
  /** Whose copy this is. None at the quorum cluster. */
  site: clusterId.optional(),
  portRange,
  pathMtu,
  keyLifetimeMs: z.number(),
  rotation: z.string().optional(),
  nodes: z.array(listedNode),
});
export type EncryptionPolicy = z.infer<typeof encryptionPolicy>;
export const ENCRYPTION_POLICY_KEY = 'encryption.json';

/** Undefined for a replication Secret that has none, as those of 0.2.0 have not. */
export function readEncryptionPolicy(data: Record<string, string> = {}): EncryptionPolicy | undefined {
  const text = Buffer.from(data[ENCRYPTION_POLICY_KEY] ?? '', 'base64').toString();
  try {
    return encryptionPolicy.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

interface ReportingNode {
  status?: { encryption?: NodeEncryption };
}

export function tunnelsOf(node: ReportingNode | undefined, zoneNamespace: string): ZoneTunnels | undefined {
  return node?.status?.encryption?.zones.find(({ namespace }) => namespace === zoneNamespace);
}

/** Ends a message about a zone that cannot encrypt. */
export const OPT_OUT_HINT =
  'If the network encrypts by itself, set the zone’s `spec.encryption.mode` to Disabled.';

export function cannotEncrypt(failure: string): string {
  return `it cannot encrypt (${failure}). It needs the kernel’s wireguard module, which does not load in FIPS mode, and UDP ports 9782 and 9783 free. ${OPT_OUT_HINT}`;
}

/** Why a zone that sends nothing in the clear cannot use this node. */
export function encryptionObstacle(
  node: ReportingNode | undefined,
  zoneNamespace: string,
): string | undefined {
  const failure = node?.status?.encryption?.failure;
  return failure && tunnelsOf(node, zoneNamespace)?.mode === 'Required' ? cannotEncrypt(failure) : undefined;
}
