import type { NodeEncryption, PeerProblem, ZoneTunnels } from '@site-recovery/api';
import { publicKeyOf, tunnelPort, type Slot } from '@site-recovery/drbd';
import { hasFailed, sharedSlots, type Verdicts } from './paths';
import { hasReplicas, keyIn, slotOf, type Peer } from './peers';
import { peersThrough, peersToWaitFor } from './rotation';
import type { State } from './state';

const PROBLEMS_NAMED = 5;

export interface Observed {
  state: State;
  peers: Peer[];
  verdictOf: Verdicts;
  bypassed: string[];
  failure?: string;
}

type Trouble = Pick<PeerProblem, 'reason' | 'port'>;

function troubleWith(peer: Peer, { state, verdictOf, bypassed }: Observed): Trouble | undefined {
  if (peer.mode === 'Disabled') {
    const isStuck = peer.peer in state.enforced && hasFailed(verdictOf(peer, 'clear'));
    return isStuck ? { reason: 'ClearPathClosed', port: peer.echoPorts[0] } : undefined;
  }
  if (bypassed.includes(peer.peer)) return { reason: 'Bypassed' };
  const shared = sharedSlots(state.keys, peer);
  if (shared.length === 0) return hasReplicas(peer) ? { reason: 'NoKey' } : undefined;
  return shared.flatMap((slot) => {
    const verdict = verdictOf(peer, slot);
    const port = verdict === 'PortRangeClosed' ? peer.echoPorts[0] : tunnelPort(slot);
    return hasFailed(verdict) ? { reason: verdict, port } : [];
  })[0];
}

function zoneReport(namespace: string, mode: ZoneTunnels['mode'], observed: Observed): ZoneTunnels {
  const { state, verdictOf, bypassed } = observed;
  const peers = observed.peers.filter(({ zones }) => zones.has(namespace));
  const isClear = ({ peer }: Peer): boolean => !(peer in state.enforced) || bypassed.includes(peer);
  const isProved = (peer: Peer): boolean =>
    sharedSlots(state.keys, peer).some((slot) => verdictOf(peer, slot) === 'Works');
  const problems = peers.flatMap((peer) => {
    const trouble = troubleWith(peer, observed);
    return trouble ? { address: peer.peer, node: peer.node, ...trouble } : [];
  });
  return {
    namespace,
    mode,
    provedPeers: peers.filter((peer) => !isClear(peer) && isProved(peer)).length,
    clearPeers: peers.filter((peer) => peer.zones.get(namespace) && isClear(peer)).length,
    problems: problems.length > 0 ? problems.slice(0, PROBLEMS_NAMED) : undefined,
  };
}

function lowestGeneration(peers: Peer[], slot: Slot): number | undefined {
  const generations = peers.map(({ keys }) => keyIn(keys, slot)?.generation ?? 0);
  return generations.length > 0 ? Math.min(...generations) : undefined;
}

/** The DRBDNode's `status.encryption`. It names no VM, so it changes only with nodes, keys and faults. */
export function reportOf(observed: Observed): NodeEncryption {
  const { state, peers, verdictOf, failure } = observed;
  const counted = state.keys.length > 1 ? peersToWaitFor(state, peers, verdictOf) : peers;
  return {
    keys: state.keys.map((key) => ({
      generation: key.generation,
      publicKey: publicKeyOf(key.privateKey),
      createdAt: key.createdAt,
      sendsTo: lowestGeneration(peersThrough(state, counted, slotOf(key)), slotOf(key)),
    })),
    failure,
    zones: Object.entries(state.zones).map(([namespace, { policy }]) =>
      zoneReport(namespace, policy.mode, observed),
    ),
  };
}
