import {
  poolOf,
  sectorMisfit,
  type DRBDNode,
  type DRBDResource,
  type Placement,
  type ResourceVolume,
} from '@site-recovery/api';
import { matchesNodeSelectorTerms, type Node, type PersistentVolume } from '@site-recovery/kube';
import { drbdMinorOf, unplacedVolumes } from '../volumes';
import { RESERVED_PORTS } from '@site-recovery/drbd';
import { replicationAddress } from './address';
import { type Backing, backingVolumes, reasonsAgainst } from './filters';
import { formatBytes, freeBytes, unwrittenBytes } from './space';

export interface Candidate {
  node: Node;
  drbdNode?: DRBDNode;
  /** Of every zone, including those being deleted. */
  placed: DRBDResource[];
}

export interface Observed {
  resource: DRBDResource;
  /** Of the volumes that have no device yet. */
  backings: Backing[];
  candidates: Candidate[];
  /** Every PV on a /dev/drbdN. */
  drbdVolumes: PersistentVolume[];
}

export type Decision = { placement: Placement } | { problem: string };

interface Offer {
  placement: Placement;
  freeBytes: number;
  resources: number;
}

/** Low minors are left for whatever an administrator sets up by hand. */
const MINORS = { from: 1000, to: 2 ** 20 - 1 };
const NO_MINOR = 'it has no free DRBD minor';
/** Well inside the 32 KiB that a condition's message may have. */
const MAX_MESSAGE_LENGTH = 4000;

/** The node where the VM runs now if it fits, else the one with most room. If none fits, each node's reasons. */
export function place(observed: Observed): Decision {
  const { resource, backings, candidates } = observed;
  const problem = backingProblem(backings);
  if (problem) return { problem };

  const offers: Offer[] = [];
  const refusals = new Map<string, string[]>();
  for (const candidate of candidates.toSorted((a, b) => nameOf(a).localeCompare(nameOf(b)))) {
    const answer = offerOf(candidate, observed);
    if (typeof answer === 'string')
      refusals.set(answer, [...(refusals.get(answer) ?? []), nameOf(candidate)]);
    else offers.push(answer);
  }
  const best =
    offers.find(({ placement }) => placement.nodeName === resource.spec.constraints.preferredNode) ??
    offers.toSorted((a, b) => b.freeBytes - a.freeBytes || a.resources - b.resources)[0];
  return best ? { placement: best.placement } : { problem: explain(refusals) };
}

/** Gives minors to the volumes that were added since. The node is the one that the resource has. */
export function placeAdded(
  { resource, backings, candidates, drbdVolumes }: Observed,
  placement: Placement,
): Decision {
  const volumes = unplacedVolumes(resource);
  const candidate = candidates.find((each) => nameOf(each) === placement.nodeName);
  const problem = backingProblem(backings);
  if (problem) return { problem };
  if (!candidate?.drbdNode?.status)
    return { problem: `Node ${placement.nodeName} is gone, or has no agent.` };

  const having = (some: ResourceVolume[]): DRBDResource => ({
    ...resource,
    spec: { ...resource.spec, volumes: some },
  });
  const others = candidate.placed.filter(({ spec }) => spec.resourceName !== resource.spec.resourceName);
  const placed = [...others, having(resource.spec.volumes.filter((volume) => !volumes.includes(volume)))];
  const minors = takeMinors(volumes, takenOn({ ...candidate, placed }, drbdVolumes).minors);
  const reason =
    backingVolumes({ node: candidate.node, backings }) ??
    roomIn(candidate.drbdNode, having(volumes), placed).reason ??
    (minors.length < volumes.length ? NO_MINOR : undefined);
  if (reason) {
    const names = volumes.map(({ name }) => name).join(', ');
    return { problem: `Node ${placement.nodeName} cannot take disk ${names}: ${reason}.` };
  }
  return {
    placement: {
      ...placement,
      minors: [...placement.minors, ...minors.map((it) => ({ ...it, added: true }))],
    },
  };
}

function backingProblem(backings: Backing[]): string | undefined {
  for (const { name, claim, volume } of backings) {
    if (!claim) return `PVC ${name} does not exist.`;
    if (claim.metadata.deletionTimestamp) return `PVC ${name} is being deleted.`;
    if (!volume) return `PVC ${name} is not bound to a volume. Start the VM once to bind it.`;
  }
  return undefined;
}

function roomIn(
  drbdNode: DRBDNode,
  resource: DRBDResource,
  placed: DRBDResource[],
): { free: number; reason?: string } {
  const { volumeGroup, thinPool } = resource.spec.storage;
  const poolName = `${volumeGroup}/${thinPool}`;
  const pool = poolOf(drbdNode, resource.spec.storage);
  if (!pool) return { free: 0, reason: `it has no thin pool ${poolName}` };
  const misfit = sectorMisfit(pool, resource.spec.volumes);
  if (misfit) return { free: 0, reason: `thin pool ${poolName} ${misfit}` };
  const [free, needed] = [freeBytes(pool, placed), unwrittenBytes(resource)];
  const shortfall = `thin pool ${poolName} has ${formatBytes(free)} free, and ${formatBytes(needed)} is needed`;
  return { free, reason: free < needed ? shortfall : undefined };
}

function takeMinors(volumes: ResourceVolume[], taken: Set<number>): Placement['minors'] {
  return volumes.flatMap(({ number }) => {
    const minor = take(MINORS, taken);
    return minor === undefined ? [] : { number, minor };
  });
}

function nameOf({ node }: Candidate): string {
  return node.metadata.name;
}

/** What the node can give, or why it cannot. */
function offerOf(candidate: Candidate, { resource, backings, drbdVolumes }: Observed): Offer | string {
  const { node, drbdNode, placed } = candidate;
  const { portRange, replicationCIDR, volumes } = resource.spec;
  const reasons = reasonsAgainst({ resource, backings, node, drbdNode });
  if (!drbdNode?.status) return reasons.join('; ');

  const { free, reason: shortfall } = roomIn(drbdNode, resource, placed);
  if (shortfall) reasons.push(shortfall);

  const endpoint = replicationAddress(node, drbdNode, replicationCIDR);
  if ('reason' in endpoint) reasons.push(endpoint.reason);

  const taken = takenOn(candidate, drbdVolumes);
  const port = take(portRange, taken.ports);
  if (port === undefined) {
    reasons.push(`ports ${portRange.from}-${portRange.to} are all in use (widen the zone's portRange)`);
  }
  const minors = takeMinors(volumes, taken.minors);
  if (minors.length < volumes.length) reasons.push(NO_MINOR);

  if (reasons.length > 0 || port === undefined || 'reason' in endpoint) return reasons.join('; ');
  const placement = { nodeName: node.metadata.name, address: endpoint.address, port, minors };
  return { placement, freeBytes: free, resources: placed.length };
}

function takenOn(
  { node, drbdNode, placed }: Candidate,
  drbdVolumes: PersistentVolume[],
): { ports: Set<number>; minors: Set<number> } {
  const placements = placed.flatMap(({ status }) => status?.placement ?? []);
  // A PV that outlived its resource would serve the next disk on that minor to whoever holds its claim.
  const served = drbdVolumes
    .filter(({ spec }) =>
      matchesNodeSelectorTerms(spec?.nodeAffinity?.required?.nodeSelectorTerms ?? [], node),
    )
    .flatMap((volume) => drbdMinorOf(volume) ?? []);
  return {
    ports: new Set([
      ...RESERVED_PORTS,
      ...placements.map(({ port }) => port),
      ...(drbdNode?.status?.portsInUse ?? []),
    ]),
    minors: new Set([
      ...placements.flatMap(({ minors }) => minors.map(({ minor }) => minor)),
      ...(drbdNode?.status?.minorsInUse ?? []),
      ...served,
    ]),
  };
}

/** Marks the lowest free number in the range as taken. */
function take({ from, to }: { from: number; to: number }, taken: Set<number>): number | undefined {
  for (let number = from; number <= to; number++) {
    if (taken.has(number)) continue;
    taken.add(number);
    return number;
  }
  return undefined;
}

/** Nodes that share their reasons share a sentence. The smallest groups lead: a near miss is the one to mend. */
function explain(refusals: Map<string, string[]>): string {
  if (refusals.size === 0) return 'No node fits: the cluster has none.';
  const sentences = [...refusals]
    .toSorted(([, a], [, b]) => a.length - b.length)
    .map(([reasons, names]) => {
      const more = names.length > 10 ? ` and ${names.length - 10} more` : '';
      return `${names.slice(0, 10).join(', ')}${more}: ${reasons}.`;
    });
  const message = `No node fits. ${sentences.join(' ')}`;
  return message.length > MAX_MESSAGE_LENGTH ? `${message.slice(0, MAX_MESSAGE_LENGTH - 1)}…` : message;
}
