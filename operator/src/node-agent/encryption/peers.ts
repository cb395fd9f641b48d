import type { EncryptionMode, EncryptionPolicy, ListedNode, PublishedKey } from '@site-recovery/api';
import { canonicalAddress, echoPortOf, familyOf, type Slot } from '@site-recovery/drbd';
import type { Link, State, Zone } from './state';
import { ownerOf } from './zones';

/** An address that this node replicates with, or may be asked to. */
export interface Peer extends Link {
  node?: string;
  keys: PublishedKey[];
  /** What its zones come to, together. */
  mode: EncryptionMode;
  /** One port in the range of each zone whose replicas a switch into or out of the tunnel would move. */
  echoPorts: number[];
  /** The zones that know it, each with whether a replica of that zone is paired with it. */
  zones: Map<string, boolean>;
}

/** A link, as one zone knows it. */
interface ZoneLink extends Link {
  namespace: string;
  policy: EncryptionPolicy;
  owner?: ListedNode;
  /** No replica of the zone has been paired over it. */
  isAhead: boolean;
}

export const slotOf = ({ generation }: { generation: number }): Slot => (generation % 2 === 0 ? 0 : 1);

export function keyIn<T extends { generation: number }>(keys: T[], slot: Slot): T | undefined {
  return keys.find((key) => slotOf(key) === slot);
}

export const hasReplicas = ({ port }: Link): boolean => port !== undefined;

/** To each node of the other site, so that a tunnel is proved before a VM depends on it. */
function linksAhead(self: ListedNode | undefined, others: ListedNode[]): Link[] {
  const local = canonicalAddress(self?.address ?? '');
  return others.flatMap(({ site, address }) => {
    const peer = canonicalAddress(address ?? '');
    const fits = local && peer && peer !== local && familyOf(peer) === familyOf(local);
    return fits && site !== self?.site ? { local, peer } : [];
  });
}

function linksIn(namespace: string, { policy, links }: Zone, nodeName: string): ZoneLink[] {
  const self = policy.nodes.find(({ site, name }) => site === policy.site && name === nodeName);
  const others = policy.nodes.filter((node) => node !== self);
  return [...links, ...linksAhead(self, others)].map((link) => {
    return { ...link, namespace, policy, owner: ownerOf(others, link.peer), isAhead: !links.includes(link) };
  });
}

const mayBeClear = ({ policy }: ZoneLink): boolean => policy.mode !== 'Required';

/** A zone has no say between nodes that only others pair, and cuts no path that another zone's replicas take. */
function modeOf(links: ZoneLink[], hasClearReplicas: boolean): EncryptionMode {
  const paired = links.filter(({ isAhead }) => !isAhead);
  const deciding = paired.length > 0 ? paired : links;
  if (deciding.every(({ policy }) => policy.mode === 'Disabled')) return 'Disabled';
  if (hasClearReplicas) return 'Preferred';
  return !links.some(hasReplicas) && deciding.some(mayBeClear) ? 'Preferred' : 'Required';
}

/** One for each address, those with replicas first. Zones that share two nodes share their tunnel. */
export function peersOf({ zones, withoutPolicy = [] }: State, nodeName: string): Peer[] {
  const all = Object.entries(zones).flatMap(([namespace, zone]) => linksIn(namespace, zone, nodeName));
  const peers = new Map<string, Peer>();
  for (const { local, peer, port } of [...all.filter(hasReplicas), ...all]) {
    if (peers.has(peer)) continue;
    const links = all.filter((link) => link.peer === peer);
    const live = links.filter(hasReplicas);
    const owner = [...live, ...links].flatMap((link) => link.owner ?? [])[0];
    const echoPorts = [
      ...live.filter(mayBeClear).map(({ policy }) => echoPortOf(policy.portRange)),
      ...withoutPolicy.filter((each) => each.peer === peer).map(({ echoPort }) => echoPort),
    ];
    peers.set(peer, {
      ...{ local, peer, port, node: owner?.name, keys: owner?.keys ?? [] },
      mode: modeOf(links, echoPorts.length > 0),
      echoPorts: [...new Set(echoPorts)].sort(),
      zones: new Map([...links, ...live].map((link) => [link.namespace, hasReplicas(link)])),
    });
  }
  return [...peers.values()];
}
