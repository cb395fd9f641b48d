import { publicKeyOf } from '@site-recovery/drbd/tunnel-keys';
import type { WireGuardDevice } from '../ip-stack';
import { Exit, notSimulated, type Program } from './program';

const KEY = String.raw`[A-Za-z0-9+/]{42}[AEIMQUYcgkosw048]=`;
const OWN = new RegExp(String.raw`^\[Interface\]\nPrivateKey = (${KEY})\nListenPort = (\d+)\n$`);
const PEER = new RegExp(
  String.raw`^\[Peer\]\nPublicKey = (${KEY})\nEndpoint = ([\d.]+):(\d+)\nAllowedIPs = ((?:[\d.]+/32,?)+)\n$`,
);

function parse(section: string, pattern: RegExp): string[] {
  const match = pattern.exec(section);
  if (!match) throw new Exit(1, 'Configuration parsing error');
  return match.slice(1);
}

function configure(device: WireGuardDevice, text: string): void {
  const [own = '', ...sections] = text.split(/^(?=\[Peer\])/m);
  const [privateKey = '', port] = parse(own, OWN);
  const ownKey = publicKeyOf(privateKey);
  const peers: WireGuardDevice['peers'] = [];
  for (const section of sections) {
    const [publicKey = '', address = '', peerPort, networks = ''] = parse(section, PEER);
    const allowed = networks.replaceAll('/32', '').split(',');
    if (publicKey === ownKey) continue;
    // An address belongs to one peer: the last that names it.
    for (const peer of peers) peer.allowed = peer.allowed.filter((each) => !allowed.includes(each));
    peers.push({ publicKey, endpoint: { address, port: Number(peerPort) }, allowed });
  }
  Object.assign(device, { privateKey, publicKey: ownKey, port: Number(port), peers });
}

function dump({
  privateKey = '(none)',
  publicKey = '(none)',
  port = 0,
  peers,
}: WireGuardDevice): unknown[][] {
  const rows = peers.map(({ publicKey: key, endpoint, allowed }) => {
    const networks = allowed.map((address) => `${address}/32`).join() || '(none)';
    return [key, '(none)', `${endpoint.address}:${endpoint.port}`, networks, 0, 0, 0, 'off'];
  });
  return [[privateKey, publicKey, port, 'off'], ...rows];
}

export const wg: Program = ({ ip, files }, args, output) => {
  const [verb, name = '', last = ''] = args;
  const isDump = verb === 'show' && last === 'dump';
  if (args.length !== 3 || (!isDump && verb !== 'syncconf')) throw notSimulated(1, `wg ${args.join(' ')}`);
  const device = ip.tunnels.get(name);
  if (!device) throw new Exit(1, 'Unable to access interface: No such device');
  if (isDump) {
    for (const row of dump(device)) output.print(row.join('\t'));
    return;
  }
  const text = files.read(last);
  if (text === undefined) throw new Exit(1, 'fopen: No such file or directory');
  configure(device, text);
  ip.changed();
};
