import { isIP, SocketAddress } from 'node:net';
import { STATE_ROOT } from '../layout';

/**
 * A node has up to two tunnels, since a WireGuard interface has one key and a new key must work before the old one
 * goes. Each talks to the same slot of its peers.
 */
export const SLOTS = [0, 1] as const;
export type Slot = (typeof SLOTS)[number];

export const TUNNELS_FOLDER = `${STATE_ROOT}/encryption`;
export const tunnelName = (slot: Slot): string => `sr-wg${slot}`;
/** The tunnel's UDP port. TCP to this port is routed through that tunnel alone, which is how it is tested. */
export const tunnelPort = (slot: Slot): number => 9782 + slot;
/** TCP from this port goes round the tunnels to a peer that `testsClear`. */
export const CLEAR_TEST_PORT = 9784;
/** TCP from this port takes that tunnel, whichever port it goes to. */
export const tunnelTestPort = (slot: Slot): number => 9785 + slot;
/** No routing rule can name this port. */
export const LAST_PORT = 65535;
/** No replica is given one of these. */
export const RESERVED_PORTS = [
  ...SLOTS.map(tunnelPort),
  CLEAR_TEST_PORT,
  ...SLOTS.map(tunnelTestPort),
  LAST_PORT,
];

export interface PortRange {
  from: number;
  to: number;
}

/** Where an agent answers the tests of a switch: the port of the range that is the last to be given to a replica. */
export function echoPortOf({ to }: PortRange): number {
  let port = to;
  while (RESERVED_PORTS.includes(port)) port--;
  return port;
}

export interface TunnelPeer {
  publicKey: string;
  /** The first is also where its UDP packets are sent. */
  addresses: string[];
}

export interface Tunnel {
  slot: Slot;
  privateKey: string;
  peers: TunnelPeer[];
}

/** How replication reaches one address. */
export interface Path {
  local: string;
  peer: string;
  /** Replication goes through the tunnel `via`, or nowhere. Without this it goes in the clear. */
  enforced?: { via?: Slot };
  testsClear?: boolean;
}

/** All that a node's kernel should hold. */
export interface TunnelPlan {
  tunnels: Tunnel[];
  paths: Path[];
  /** TCP from or to these ports is replication. */
  ports: PortRange[];
  /** The largest packet that crosses between the sites whole. */
  pathMtu: number;
}

export type Family = 4 | 6;
export const familyOf = (address: string): Family => (address.includes(':') ? 6 : 4);

/** An address as the kernel prints it. Undefined for any other text, so that none reaches a command. */
export function canonicalAddress(text: string): string | undefined {
  if (isIP(text) === 0 || text.includes('%')) return undefined;
  return new SocketAddress({ address: text, family: `ipv${familyOf(text)}` }).address;
}
