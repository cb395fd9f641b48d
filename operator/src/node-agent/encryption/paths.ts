// Which way replication takes to each peer. A path that may be working is left only for one that is proved.
import { publicKeyOf, SLOTS, type Path, type Slot, type Tunnel, type TunnelPlan } from '@site-recovery/drbd';
import { hasReplicas, keyIn, slotOf, type Peer } from './peers';
import type { Key, State } from './state';

/** Undefined until a test has passed, or has failed for some time. */
export type Verdict = 'Works' | 'NoAnswer' | 'LargePacketsLost' | 'PortRangeClosed' | undefined;
export type Verdicts = (peer: Peer, way: Slot | 'clear') => Verdict;

export const hasFailed = (verdict: Verdict): verdict is Exclude<Verdict, 'Works' | undefined> =>
  verdict !== undefined && verdict !== 'Works';

/** The slots in which both ends have a key, the newer pair first. Both ends rank them alike. */
export function sharedSlots(keys: Key[], peer: Peer): Slot[] {
  const age = (slot: Slot): number =>
    Math.min(keyIn(keys, slot)?.generation ?? -1, keyIn(peer.keys, slot)?.generation ?? -1);
  return SLOTS.filter((slot) => age(slot) >= 0).sort((a, b) => age(b) - age(a));
}

function choose({ keys, enforced }: State, peer: Peer, verdictOf: Verdicts): Path['enforced'] {
  const now = enforced[peer.peer];
  if (peer.mode === 'Disabled') {
    const isWanted = now && hasReplicas(peer) && verdictOf(peer, 'clear') !== 'Works';
    if (!isWanted) return undefined;
  }
  const shared = sharedSlots(keys, peer);
  const current = shared.find((slot) => slot === now?.via);
  const works = (slot: Slot): boolean => verdictOf(peer, slot) === 'Works';
  const proved = shared.find(
    (slot) => works(slot) || (slot === current && !hasFailed(verdictOf(peer, slot))),
  );
  if (!now && proved === undefined && peer.mode !== 'Required') return undefined;
  // With nothing proved, the older tunnel is the one that a peer is sure to have.
  return { via: proved ?? current ?? shared.at(-1) };
}

export function choosePaths(state: State, peers: Peer[], verdictOf: Verdicts): State['enforced'] {
  return Object.fromEntries(
    peers.flatMap((peer) => {
      const enforced = choose(state, peer, verdictOf);
      return enforced ? [[peer.peer, enforced]] : [];
    }),
  );
}

function tunnelOf(key: Key, peers: Peer[]): Tunnel {
  const slot = slotOf(key);
  const addresses = new Map<string, string[]>();
  for (const peer of peers) {
    const publicKey = keyIn(peer.keys, slot)?.publicKey;
    if (publicKey) addresses.set(publicKey, [...(addresses.get(publicKey) ?? []), peer.peer]);
  }
  // Nodes that were cloned from one disk have one key, and WireGuard takes no peer that has its own.
  addresses.delete(publicKeyOf(key.privateKey));
  return {
    slot,
    privateKey: key.privateKey,
    peers: [...addresses].map(([publicKey, own]) => ({ publicKey, addresses: own })),
  };
}

export function planOf({ keys, zones, enforced }: State, peers: Peer[]): TunnelPlan {
  const all = Object.values(zones);
  const hasTunnels = keys.length > 0 || Object.keys(enforced).length > 0;
  return {
    tunnels: keys.map((key) => tunnelOf(key, peers)),
    paths: (hasTunnels ? peers : []).map((peer) => ({
      local: peer.local,
      peer: peer.peer,
      enforced: enforced[peer.peer],
      testsClear: peer.mode === 'Disabled' && hasReplicas(peer),
    })),
    ports: all.flatMap(({ ports }) => ports),
    pathMtu: Math.min(...all.map(({ policy }) => policy.pathMtu)),
  };
}
