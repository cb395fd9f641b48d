// Keys are rotated by the nodes themselves. One makes a key in its free slot, its peers follow, each moves to the new
// tunnel once it has tested it, and a key goes only when neither end sends through it. So a rotation that is
// interrupted, anywhere and for however long, leaves a tunnel that works.
import type { ListedNode, PublishedKey } from '@site-recovery/api';
import { newPrivateKey, publicKeyOf, type FoundTunnels, type Slot } from '@site-recovery/drbd';
import { hasFailed, sharedSlots, type Verdicts } from './paths';
import { hasReplicas, keyIn, slotOf, type Peer } from './peers';
import type { Key, State } from './state';

/** A node that is down, and that shares no replica with this one, holds up no rotation. It catches up later. */
export function peersToWaitFor({ keys }: State, peers: Peer[], verdictOf: Verdicts): Peer[] {
  const mayAnswer = (peer: Peer): boolean =>
    sharedSlots(keys, peer).some((slot) => !hasFailed(verdictOf(peer, slot)));
  return peers.filter((peer) => hasReplicas(peer) || mayAnswer(peer));
}

/** Its replicas are about to take whichever tunnel works first. */
function isUndecided({ enforced }: State, peer: Peer): boolean {
  return peer.mode !== 'Disabled' && hasReplicas(peer) && enforced[peer.peer]?.via === undefined;
}

/** Those that this node sends to through that tunnel, or may begin to without a word. */
export function peersThrough(state: State, peers: Peer[], slot: Slot): Peer[] {
  return peers.filter((peer) => state.enforced[peer.peer]?.via === slot || isUndecided(state, peer));
}

function isNeeded(state: State, awaited: Peer[], key: Key): boolean {
  const slot = slotOf(key);
  const maySendToIt = ({ keys }: Peer): boolean => (keyIn(keys, slot)?.sendsTo ?? Infinity) <= key.generation;
  return peersThrough(state, awaited, slot).length > 0 || awaited.some(maySendToIt);
}

/** The keys of the node that is furthest ahead. */
function leadingKeys(nodes: { keys: PublishedKey[] }[]): PublishedKey[] {
  const newest = (keys: PublishedKey[]): number => keys.at(-1)?.generation ?? -1;
  return nodes.map(({ keys }) => keys).sort((a, b) => newest(b) - newest(a))[0] ?? [];
}

const listedNodes = ({ zones }: State): ListedNode[] =>
  Object.values(zones).flatMap(({ policy }) => policy.nodes);

function isDue({ zones }: State, key: Key, now: Date): boolean {
  const lifetimeMs = Math.min(...Object.values(zones).map(({ policy }) => policy.keyLifetimeMs));
  return key.expired === true || now.getTime() - Date.parse(key.createdAt) >= lifetimeMs;
}

export function nextKeys(state: State, peers: Peer[], verdictOf: Verdicts, now: Date): Key[] {
  const { keys, zones } = state;
  const awaited = peersToWaitFor(state, peers, verdictOf);
  if (Object.values(zones).every(({ policy }) => policy.mode === 'Disabled'))
    return keys.some((key) => isNeeded(state, awaited, key)) ? keys : [];

  const make = (generation: number): Key => ({
    generation,
    privateKey: newPrivateKey(),
    createdAt: now.toISOString(),
  });
  const [old, next] = keys;
  // During a rotation a new node begins with the old tunnel, which is known to work.
  if (!old) return [make(leadingKeys(listedNodes(state))[0]?.generation ?? 0)];
  if (next) {
    const lacking = awaited.filter((peer) => peer.keys.length > 0 && !keyIn(peer.keys, slotOf(next)));
    if (lacking.length === 0) return isNeeded(state, awaited, old) ? keys : [next];
    // Peers follow only a generation above their own.
    const theirs = leadingKeys(lacking).at(-1)?.generation ?? -1;
    return [old, { ...next, generation: Math.max(next.generation, theirs + 1) }];
  }
  const newest = leadingKeys(peers).at(-1)?.generation ?? -1;
  if (newest > old.generation) {
    // A node that has missed a rotation may be in the right slot already.
    const isInSlot = slotOf({ generation: newest }) === slotOf(old);
    return isInSlot ? [{ ...old, generation: newest }] : [old, make(newest)];
  }
  const isSettled = awaited.every((peer) => peer.keys.length < 2 && !isUndecided(state, peer));
  return isSettled && isDue(state, old, now) ? [old, make(old.generation + 1)] : keys;
}

/** Keys that were found in the kernel. One that no zone lists is of an unknown age, so it is replaced. */
export function adoptKeys(state: State, found: FoundTunnels['keys'], now: Date): Key[] {
  const listed = listedNodes(state).flatMap(({ keys }) => keys);
  return found
    .map(({ slot, privateKey }): Key => {
      const known = listed.find(({ publicKey }) => publicKey === publicKeyOf(privateKey));
      if (known) return { generation: known.generation, privateKey, createdAt: known.createdAt };
      return { generation: slot, privateKey, createdAt: now.toISOString(), expired: true };
    })
    .sort((a, b) => a.generation - b.generation);
}
