// What keeps a replica from its peer. Each function returns the reason, for the replica's status.
import { tunnelPort, SLOTS } from '@site-recovery/drbd';
import type { Verdicts } from './paths';
import type { Peer } from './peers';
import type { State } from './state';

/** A replica's zone and its peer's address. What is not known stands for any. */
export interface Pairing {
  zone?: string;
  peer?: string;
}

/** A zone that sends nothing in the clear waits while another zone's replicas keep two nodes on the clear path. */
export function sharedPathHold({ zones, enforced }: State, { zone, peer }: Pairing): string | undefined {
  const clear = Object.entries(zones)
    .filter(([namespace, { policy }]) => namespace === (zone ?? namespace) && policy.mode === 'Required')
    .flatMap(([, { links }]) => links)
    .find((link) => link.peer === (peer ?? link.peer) && !(link.peer in enforced));
  return (
    clear &&
    `Another zone replicates with ${clear.peer} in the clear, so this one waits until the tunnel to that node is proved. See the zone’s TunnelsReady condition.`
  );
}

/** No VM is protected over a tunnel that has not carried large packets. */
export function unprovedHold(
  state: State,
  peers: Peer[],
  verdictOf: Verdicts,
  { zone = '', peer: address = '' }: Pairing,
): string | undefined {
  const enforced = state.enforced[address];
  if (!enforced && state.zones[zone]?.policy.mode !== 'Required') return undefined;
  const shared = sharedPathHold(state, { zone, peer: address });
  if (shared) return shared;
  const peer = peers.find((each) => each.peer === address);
  const verdict = peer && enforced?.via !== undefined ? verdictOf(peer, enforced.via) : undefined;
  if (verdict === 'Works') return undefined;
  return verdict === 'LargePacketsLost'
    ? `The tunnel to ${address} loses large packets. Set the zone’s \`spec.encryption.pathMTU\` to the MTU between the sites.`
    : `The tunnel to ${address} has not answered yet. If that lasts, open UDP ports ${SLOTS.map(tunnelPort).join(' and ')} between the sites, and see the zone’s TunnelsReady condition.`;
}
