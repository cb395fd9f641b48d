import type { Host } from '../host';
import type { Run } from '../runner';
import type { Ip, NetworkInterface } from './ip';
import { publicKeyOf } from './keys';
import { familyOf, tunnelName, tunnelPort, TUNNELS_FOLDER, type Slot, type Tunnel } from './plan';

/** The reverse path filter drops all that a tunnel brings, unless it is loose and the interface has an address. */
const LOOSE = '2';
const placeholderAddress = (slot: Slot): string => `127.97.82.${slot + 1}`;

const allowedIps = (addresses: string[]): string =>
  addresses
    .map((address) => `${address}/${familyOf(address) === 6 ? 128 : 32}`)
    .sort()
    .join();

function renderConfig({ slot, privateKey, peers }: Tunnel): string {
  const sections = peers.flatMap(({ publicKey, addresses }) => {
    const [first = ''] = addresses;
    return [
      '[Peer]',
      `PublicKey = ${publicKey}`,
      `Endpoint = ${familyOf(first) === 6 ? `[${first}]` : first}:${tunnelPort(slot)}`,
      `AllowedIPs = ${allowedIps(addresses)}`,
    ];
  });
  const own = ['[Interface]', `PrivateKey = ${privateKey}`, `ListenPort = ${tunnelPort(slot)}`];
  return [...own, ...sections, ''].join('\n');
}

/** The WireGuard interfaces. They are the kernel's, so they outlive the agent. */
export class WireGuard {
  constructor(
    private readonly host: Host,
    private readonly run: Run,
    private readonly ip: Ip,
  ) {}

  async privateKey(slot: Slot): Promise<string | undefined> {
    const [[key] = []] = await this.dump(slot);
    return key === '(none)' ? undefined : key;
  }

  /** Changes only what differs, so sessions with the other peers go on. */
  async provide(tunnel: Tunnel, mtu: number, present: NetworkInterface | undefined): Promise<void> {
    const name = tunnelName(tunnel.slot);
    const address = placeholderAddress(tunnel.slot);
    if (!present) await this.run('ip', ['link', 'add', name, 'type', 'wireguard']);
    if (!present || !(await this.holds(tunnel))) await this.configure(tunnel);
    await this.loosenFilter(tunnel.slot);
    const hasAddress = present?.addr_info.some(({ local }) => local === address);
    const isUp = present?.mtu === mtu && present.flags.includes('UP');
    await this.ip.change(4, [
      ...(hasAddress ? [] : [`address add ${address}/32 dev ${name} scope host`]),
      ...(isUp ? [] : [`link set ${name} mtu ${mtu} up`]),
    ]);
  }

  async remove(slot: Slot): Promise<void> {
    await this.run('ip', ['link', 'delete', tunnelName(slot)]);
  }

  /** systemd-sysctl makes it strict again: on a new interface, and whenever it is run. */
  async loosenFilter(slot: Slot): Promise<void> {
    const path = `/proc/sys/net/ipv4/conf/${tunnelName(slot)}/rp_filter`;
    const value = (await this.host.readFile(path))?.trim();
    if (value !== undefined && value !== LOOSE) await this.host.writeKernelSetting(path, LOOSE);
  }

  /** Endpoints are not compared: WireGuard itself follows a peer that answers from another address. */
  private async holds({ slot, privateKey, peers }: Tunnel): Promise<boolean> {
    const [[, publicKey, port] = [], ...rows] = await this.dump(slot);
    const present = rows.map(([key, , , allowed = '']) => `${key ?? ''} ${allowed.split(',').sort().join()}`);
    const wanted = peers.map((peer) => `${peer.publicKey} ${allowedIps(peer.addresses)}`);
    const isOwn = publicKey === publicKeyOf(privateKey) && Number(port) === tunnelPort(slot);
    return isOwn && present.sort().join() === wanted.sort().join();
  }

  /** By a file, since a command's arguments are shown to every user of the node. */
  private async configure(tunnel: Tunnel): Promise<void> {
    const name = tunnelName(tunnel.slot);
    const path = `${TUNNELS_FOLDER}/${name}.conf`;
    await this.host.writeFile(path, renderConfig(tunnel), { mode: 0o600 });
    await this.run('wg', ['syncconf', name, path]).finally(() => this.host.remove(path));
  }

  private async dump(slot: Slot): Promise<string[][]> {
    const lines = (await this.run('wg', ['show', tunnelName(slot), 'dump'])).trim().split('\n');
    return lines.map((line) => line.split('\t'));
  }
}
