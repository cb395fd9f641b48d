import type { EncryptionMode, ListedNode, PublishedKey } from '@site-recovery/api';
import { canonicalAddress, familyOf, type Slot } from '@site-recovery/drbd';
import type { Link, State, Zone } from './state';
import { ownerOf } from './zones';

/** An address that this node replicates with, or may be asked to. */
export interface Peer extends Link {
  node?: string;
  keys: PublishedKey[];
  /** The strictest of its zones'. */
  mode: EncryptionMode;
  /** The zones that know it, each with whether a replica of that zone is paired with it. */
  zones: Map<string, boolean>;
}

const STRICTEST_FIRST: EncryptionMode[] = ['Required', 'Preferred', 'Disabled'];

export const slotOf = ({ generation }: { generation: number }): Slot => (generation % 2 === 0 ? 0 : 1);

export function keyIn<T extends { generation: number }>(keys: T[], slot: Slot): T | undefined {
  return keys.find((key) => slotOf(key) === slot);
}

export const hasReplicas = ({ port }: Peer): boolean => port !== undefined;

/** To each node of the other site, so that a tunnel is proved before a VM depends on it. */
function linksAhead(self: ListedNode | undefined, others: ListedNode[]): Link[] {
  const local = canonicalAddress(self?.address ?? '');
  return others.flatMap(({ site, address }) => {
    const peer = canonicalAddress(address ?? '');
    const fits = local && peer && peer !== local && familyOf(peer) === familyOf(local);
    return fits && site !== self?.site ? { local, peer } : [];
  });
}

function peersIn(namespace: string, { policy, links }: Zone, nodeName: string): Peer[] {
  const self = policy.nodes.find(({ site, name }) => site === policy.site && name === nodeName);
  const others = policy.nodes.filter((node) => node !== self);
  return [...links, ...linksAhead(self, others)].map((link) => {
    const owner = ownerOf(others, link.peer);
    const zones = new Map([[namespace, link.port !== undefined]]);
    return { ...link, node: owner?.name, keys: owner?.keys ?? [], mode: policy.mode, zones };
  });
}

/** One for each address, those with replicas first. Zones that share two nodes share their tunnel. */
export function peersOf({ zones }: State, nodeName: string): Peer[] {
  const all = Object.entries(zones).flatMap(([namespace, zone]) => peersIn(namespace, zone, nodeName));
  const peers = new Map<string, Peer>();
  for (const peer of [...all.filter(hasReplicas), ...all.filter((each) => !hasReplicas(each))]) {
    const first = peers.get(peer.peer) ?? peer;
    peers.set(peer.peer, {
      ...first,
      mode: STRICTEST_FIRST.find((mode) => mode === first.mode || mode === peer.mode) ?? peer.mode,
      zones: new Map([...peer.zones, ...first.zones]),
    });
  }
  return [...peers.values()];
}
