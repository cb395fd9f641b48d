import {
  Annotations,
  CHUNK_FIX,
  chunkWarning,
  kstatus,
  type ConditionUpdate,
  type DRBDNodeStatus,
  type NodePool,
} from '@site-recovery/api';
import { isOwnResource, type LogicalVolume, type ResourceStatus } from '@site-recovery/drbd';
import type { Node } from '@site-recovery/kube';
import ipaddr from 'ipaddr.js';
import { tooOld, type ModuleState, type NodeProblem } from './module';

export interface NodeFacts {
  node: Node;
  module: ModuleState;
  /** Why the kernel cannot run the helper. */
  helperProblem?: NodeProblem;
  kernel: ResourceStatus[];
  /** The resources that a DRBDResource places here. */
  placed: ReadonlySet<string>;
  volumes: LogicalVolume[];
  addresses: string[];
  /** A command that failed. */
  failure?: string;
  previous?: DRBDNodeStatus;
}

/** Use is reported anew only once it has moved by this share of the pool, so a busy node does not write all day. */
const USE_STEP = 0.01;

export function foreignResources(kernel: ResourceStatus[]): string[] {
  return kernel.map(({ name }) => name).filter((name) => !isOwnResource(name));
}

function poolsOf({ volumes, previous }: NodeFacts): NodePool[] {
  return volumes
    .filter(({ isThinPool }) => isThinPool)
    .map(
      ({ volumeGroup, name: thinPool, sizeBytes, usedBytes, metadataPercent, chunkBytes, sectorBytes }) => {
        const last = previous?.pools?.find(
          (pool) => pool.volumeGroup === volumeGroup && pool.thinPool === thinPool,
        );
        const hardlyMoved = last && Math.abs(last.usedBytes - usedBytes) < sizeBytes * USE_STEP;
        return {
          volumeGroup,
          thinPool,
          sizeBytes,
          usedBytes: hardlyMoved ? last.usedBytes : usedBytes,
          metadataPercent: Math.floor(metadataPercent),
          chunkBytes,
          sectorBytes,
        };
      },
    );
}

function addressOf({ node }: NodeFacts): string | undefined {
  const internal = node.status?.addresses?.find(({ type }) => type === 'InternalIP')?.address;
  return node.metadata.annotations?.[Annotations.replicationAddress] ?? internal;
}

function addressProblem(facts: NodeFacts): NodeProblem | undefined {
  const address = addressOf(facts) ?? '';
  const normal = (text: string): string =>
    ipaddr.isValid(text) ? ipaddr.parse(text).toNormalizedString() : text;
  if (facts.addresses.map(normal).includes(normal(address))) return undefined;
  return {
    reason: 'NoAddress',
    message: `${JSON.stringify(address)} is not an address of this node. Set the Node’s annotation ${Annotations.replicationAddress} to one of: ${facts.addresses.join(', ')}.`,
  };
}

function problemOf(facts: NodeFacts, pools: NodePool[]): NodeProblem | undefined {
  const foreign = foreignResources(facts.kernel);
  if (foreign.length > 0) {
    const message = `Other software runs DRBD resources on this node: ${foreign.slice(0, 5).join(', ')}. Take them down.`;
    return { reason: 'ForeignResources', message };
  }
  if (facts.failure) return { reason: 'CommandFailed', message: facts.failure };
  if (facts.module.problem) return facts.module.problem;
  // Its replicas are still served, but a forced demotion needs 9.1.7.
  const { version = '' } = facts.module;
  if (/^9\.(0\.|1\.[0-6]\b)/.test(version)) return tooOld(version);
  if (facts.helperProblem) return facts.helperProblem;
  if (pools.length === 0) {
    return {
      reason: 'NoThinPool',
      message:
        'The node has no active LVM thin pool. Create or activate the one that the zone’s `storage` names.',
    };
  }
  return addressProblem(facts);
}

function readyMessage(pools: NodePool[]): string {
  const warnings = pools.flatMap((pool) => chunkWarning(pool) ?? []);
  return ['The node can hold replicas.', ...warnings, ...(warnings.length > 0 ? [CHUNK_FIX] : [])].join(' ');
}

export function assessNode(facts: NodeFacts): { status: DRBDNodeStatus; conditions: ConditionUpdate[] } {
  const pools = poolsOf(facts);
  const problem = problemOf(facts, pools);
  const leftovers = facts.kernel.filter(({ name }) => !facts.placed.has(name));
  const ascending = (a: number, b: number): number => a - b;
  return {
    status: {
      drbdVersion: facts.module.version,
      address: addressOf(facts),
      addresses: [...facts.addresses].sort(),
      pools,
      minorsInUse: leftovers.flatMap(({ volumes }) => volumes.map(({ minor }) => minor)).sort(ascending),
      portsInUse: leftovers.flatMap(({ port }) => port ?? []).sort(ascending),
    },
    conditions: problem
      ? kstatus('Stalled', problem.reason, problem.message)
      : kstatus('Ready', 'Ready', readyMessage(pools)),
  };
}
