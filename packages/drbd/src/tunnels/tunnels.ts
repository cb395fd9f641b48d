import type { Host } from '../host';
import { createRunner } from '../runner';
import { Ip, type NetworkInterface } from './ip';
import { familyOf, SLOTS, tunnelName, type Family, type Slot, type Tunnel, type TunnelPlan } from './plan';
import { enforcedIn, findBypassed, readRouting, routingChanges, wantedRouting } from './routing';
import { WireGuard } from './wireguard';

/** WireGuard's headers, over IPv6. */
const OVERHEAD_BYTES = 80;
/** With less, an interface loses IPv6. */
const LEAST_MTU = 1280;
/** An address for documentation, which no network uses. */
const SCRATCH_ADDRESS = '2001:db8:9782::1/128 dev lo';

export interface AppliedTunnels {
  /** The tunnels that are up. */
  slots: Slot[];
  /** Why another is not. Paths that are enforced through it carry nothing. */
  failure?: string;
  /** The enforced addresses that the kernel would reach in the clear all the same. */
  bypassed: string[];
}

export interface FoundTunnels {
  keys: { slot: Slot; privateKey: string }[];
  enforced: Record<string, { via?: Slot }>;
}

const addressesOf = ({ addr_info }: NetworkInterface): string[] =>
  addr_info.flatMap(({ local }) => local ?? []);

const interfaceOf = (interfaces: NetworkInterface[], slot: Slot): NetworkInterface | undefined =>
  interfaces.find(({ ifname }) => ifname === tunnelName(slot));

/** A node that has no IPv6 address may have no IPv6 at all, and then cannot be asked for its rules. */
function familiesOf(interfaces: NetworkInterface[]): Family[] {
  return interfaces.flatMap(addressesOf).some((address) => familyOf(address) === 6) ? [4, 6] : [4];
}

function tunnelMtu({ paths, pathMtu }: TunnelPlan, interfaces: NetworkInterface[]): number {
  const beneath = interfaces.filter((it) => paths.some(({ local }) => addressesOf(it).includes(local)));
  return Math.max(LEAST_MTU, Math.min(pathMtu, ...beneath.map(({ mtu }) => mtu)) - OVERHEAD_BYTES);
}

/** A node's WireGuard tunnels, and the routes that take replication through them. One call at a time. */
export class Tunnels {
  private readonly ip: Ip;
  private readonly wireGuard: WireGuard;
  /** Connections may still follow IPv6 routes that have changed. An earlier agent may have left them so. */
  private ipv6IsStale = true;

  constructor(host: Host) {
    const run = createRunner(host, { concurrency: 1, timeoutMs: 20_000, turnMs: 20_000 });
    this.ip = new Ip(host, run);
    this.wireGuard = new WireGuard(host, run, this.ip);
  }

  /** What the kernel holds, for an agent that has lost its files. */
  async find(): Promise<FoundTunnels> {
    const interfaces = await this.ip.interfaces();
    const found: FoundTunnels = { keys: [], enforced: {} };
    for (const slot of SLOTS.filter((each) => interfaceOf(interfaces, each))) {
      const privateKey = await this.wireGuard.privateKey(slot);
      if (privateKey) found.keys.push({ slot, privateKey });
    }
    for (const family of familiesOf(interfaces))
      Object.assign(found.enforced, enforcedIn(await readRouting(this.ip, family)));
    return found;
  }

  /** Makes the kernel match the plan: new tunnels, then routes, then removals. Rejects if a path may be left open. */
  async apply(plan: TunnelPlan): Promise<AppliedTunnels> {
    const interfaces = await this.ip.interfaces();
    const { tunnels, failure } = await this.provide(plan, interfaces);
    const own = interfaces.flatMap(addressesOf);
    const bypassed: string[] = [];
    for (const family of familiesOf(interfaces))
      bypassed.push(...(await this.route({ ...plan, tunnels }, family, own)));
    for (const slot of SLOTS.filter((each) => interfaceOf(interfaces, each))) {
      if (!plan.tunnels.some((tunnel) => tunnel.slot === slot)) await this.wireGuard.remove(slot);
    }
    return { slots: tunnels.map(({ slot }) => slot), failure, bypassed };
  }

  /** The part of `apply` that other software is known to undo. It starts no process, so it can be called often. */
  async keepOpen(): Promise<void> {
    for (const slot of SLOTS) await this.wireGuard.loosenFilter(slot);
  }

  private async provide(
    plan: TunnelPlan,
    interfaces: NetworkInterface[],
  ): Promise<{ tunnels: Tunnel[]; failure?: string }> {
    const tunnels: Tunnel[] = [];
    let failure: string | undefined;
    for (const tunnel of plan.tunnels) {
      const present = interfaceOf(interfaces, tunnel.slot);
      try {
        await this.wireGuard.provide(tunnel, tunnelMtu(plan, interfaces), present);
      } catch (error) {
        failure = (error as Error).message;
        // A command that is slow on a busy node must not take the routes from a tunnel that works.
        if (!present?.flags.includes('UP')) continue;
      }
      tunnels.push(tunnel);
    }
    return { tunnels, failure };
  }

  private async route(plan: TunnelPlan, family: Family, own: string[]): Promise<string[]> {
    const wanted = wantedRouting(plan, family, own);
    const changes = routingChanges(await readRouting(this.ip, family), wanted);
    if (family === 6 && changes.length > 0) this.ipv6IsStale = true;
    await this.ip.change(family, changes);
    if (family === 6 && this.ipv6IsStale && changes.length + wanted.rules.length > 0) {
      // An IPv6 connection keeps its route when another table changes. Deleting an address makes all look again.
      await this.ip.change(6, [`address replace ${SCRATCH_ADDRESS}`, `address delete ${SCRATCH_ADDRESS}`]);
      this.ipv6IsStale = false;
    }
    const checked = plan.paths.filter(
      ({ local, peer, enforced }) => enforced && familyOf(peer) === family && own.includes(local),
    );
    const [range] = plan.ports;
    return range ? findBypassed(this.ip, family, checked, range.from) : [];
  }
}
