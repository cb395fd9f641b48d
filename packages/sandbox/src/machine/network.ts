import type { Endpoint } from '@site-recovery/drbd';
import type { NetworkFaults } from '../hardware';
import type { IpStack, Packet } from './ip-stack';
import type { Resource } from './drbd/resource';
import { SystemError } from './system-error';

/** A machine that is powered on, as the network sees it. */
export interface Station {
  readonly site: string;
  readonly address: string;
  /** Listening TCP ports, each with the DRBD resource that holds it, if one does. */
  readonly ports: Map<number, Resource | undefined>;
  readonly ip: IpStack;
  networkChanged(): void;
}

/** The source port of a connection that names none. */
export const EPHEMERAL_PORT = 40000;
const WIREGUARD_OVERHEAD_BYTES = 60;

interface Delivery {
  station: Station;
  isClear: boolean;
}

/** The replication network. It is lossless, or, between the sites, silent. */
export class Network {
  private readonly stations = new Map<string, Station>();
  private linkUp = true;
  private faults: NetworkFaults = {};
  /** Rises whenever DRBD uses a connection of which some packets cross in the clear. */
  clearUses = 0;

  setFaults(faults: NetworkFaults): void {
    this.faults = faults;
    this.announce();
  }

  hasWireGuard(machine: string): boolean {
    return !this.faults.withoutWireGuard?.includes(machine);
  }

  hasIp(machine: string): boolean {
    return !this.faults.withoutIp?.includes(machine);
  }

  rejects(port: number): boolean {
    const range = this.faults.rejectedTcpPorts;
    return range !== undefined && range.from <= port && port <= range.to;
  }

  setLink(up: boolean): void {
    this.linkUp = up;
    this.announce();
  }

  join(station: Station): void {
    this.stations.set(station.address, station);
    this.announce();
  }

  leave(station: Station): void {
    this.stations.delete(station.address);
    this.announce();
  }

  /** The station that answers a TCP connection from `from`, if packets pass both ways. */
  connect(from: Station, packet: Packet, { isLarge = false } = {}): Delivery | undefined {
    const there = this.send(from, packet, isLarge);
    const answer = { to: from.address, sport: packet.dport, dport: packet.sport };
    const back = there && this.send(there.station, answer, isLarge);
    return back && { station: there.station, isClear: there.isClear || back.isClear };
  }

  /** The same for DRBD, each end of which connects to the other's port. */
  replicate(from: Station, local: Endpoint, peer: Endpoint, isConnected: boolean): Station | undefined {
    const large = { isLarge: true };
    const out = this.connect(from, { to: peer.address, sport: EPHEMERAL_PORT, dport: peer.port }, large);
    const home = this.connect(from, { to: peer.address, sport: local.port, dport: EPHEMERAL_PORT }, large);
    if (!out || !home) return undefined;
    // An attempt to connect carries no data, and may be refused in the clear.
    if (isConnected && (out.isClear || home.isClear)) this.clearUses += 1;
    return out.station;
  }

  /** Returns a function that frees the port. */
  listen(station: Station, { address, port }: Endpoint, owner?: Resource): () => void {
    if (address !== station.address && address !== '0.0.0.0' && address !== '::') {
      throw new SystemError('EADDRNOTAVAIL', `${address}:${port}`);
    }
    if (station.ports.has(port)) throw new SystemError('EADDRINUSE', `${address}:${port}`);
    station.ports.set(port, owner);
    let open = true;
    return () => {
      if (open) station.ports.delete(port);
      open = false;
    };
  }

  announce(): void {
    for (const station of this.stations.values()) station.networkChanged();
  }

  private send(from: Station, packet: Packet, isLarge: boolean): Delivery | undefined {
    const route = from.ip.lookUp(packet);
    if (!route) {
      const station = this.cross(from, packet.to, this.faults.blocksTcp);
      return station && { station, isClear: true };
    }
    const tunnel = from.ip.tunnels.get(route.device ?? '');
    const peer = tunnel?.peers.find(({ allowed }) => allowed.includes(packet.to));
    if (!tunnel || !peer) return undefined;
    const { blockedUdpPorts = [], mtu = Infinity } = this.faults;
    const isLost =
      blockedUdpPorts.includes(peer.endpoint.port) ||
      (isLarge && tunnel.mtu + WIREGUARD_OVERHEAD_BYTES > mtu);
    const station = this.cross(from, peer.endpoint.address, isLost);
    const far = [...(station?.ip.tunnels.values() ?? [])].find(({ port }) => port === peer.endpoint.port);
    const sender = far?.peers.find(({ publicKey }) => publicKey === tunnel.publicKey);
    const passesFilter = far?.rpFilter === '0' || (far?.rpFilter === '2' && far.addresses.size > 0);
    const isTaken = far?.up && far.publicKey === peer.publicKey && sender?.allowed.includes(from.address);
    return station && isTaken && passesFilter ? { station, isClear: false } : undefined;
  }

  private cross(from: Station, address: string, isBlocked = false): Station | undefined {
    const to = this.stations.get(address);
    return to && ((this.linkUp && !isBlocked) || to.site === from.site) ? to : undefined;
  }
}
