import type { Endpoint, PortRange } from '@site-recovery/drbd';
import type { FileSystem } from './file-system';

/** Of TCP. */
export interface Packet {
  to: string;
  sport: number;
  dport: number;
}

export interface Rule {
  priority: number;
  to?: string;
  sport?: PortRange;
  dport?: PortRange;
  table: string;
}

export interface Route {
  table: string;
  to: string;
  metric: number;
  /** None for an unreachable route. */
  device?: string;
  source?: string;
}

export interface WireGuardDevice {
  up: boolean;
  mtu: number;
  addresses: Set<string>;
  rpFilter: string;
  privateKey?: string;
  publicKey?: string;
  port?: number;
  peers: { publicKey: string; endpoint: Endpoint; allowed: string[] }[];
}

const within = (port: number, range?: PortRange): boolean =>
  !range || (range.from <= port && port <= range.to);
const settingsOf = (name: string): string => `/proc/sys/net/ipv4/conf/${name}`;

/** One boot's IPv4 rules, routes and WireGuard interfaces. Its main table reaches every machine through eth0. */
export class IpStack {
  readonly tunnels = new Map<string, WireGuardDevice>();
  /** By priority. */
  rules: Rule[] = [];
  /** By metric. */
  routes: Route[] = [];
  /** By port: whether the last listener there sent back what it received. */
  readonly echoes = new Map<number, boolean>();

  constructor(
    private readonly files: FileSystem,
    readonly changed: () => void,
  ) {}

  /** Undefined if the main table decides. */
  lookUp({ to, sport, dport }: Packet): Route | undefined {
    for (const rule of this.rules) {
      if ((rule.to ?? to) !== to || !within(sport, rule.sport) || !within(dport, rule.dport)) continue;
      if (rule.table === 'main') return undefined;
      const route = this.routes.find((candidate) => candidate.table === rule.table && candidate.to === to);
      if (route) return route;
    }
    return undefined;
  }

  /** Its reverse path filter is strict, as on RHCOS. */
  addTunnel(name: string): void {
    const device: WireGuardDevice = { up: false, mtu: 1420, addresses: new Set(), rpFilter: '1', peers: [] };
    this.tunnels.set(name, device);
    this.files.put(`${settingsOf(name)}/rp_filter`, {
      type: 'setting',
      read: () => `${device.rpFilter}\n`,
      write: (value) => {
        device.rpFilter = value.trim();
        this.changed();
      },
    });
  }

  removeTunnel(name: string): void {
    this.tunnels.delete(name);
    this.routes = this.routes.filter(({ device }) => device !== name);
    this.files.remove(settingsOf(name));
  }
}
