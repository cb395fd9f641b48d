import { isDeepStrictEqual } from 'node:util';
import type { PortRange } from '@site-recovery/drbd';
import type { Route, Rule, WireGuardDevice } from '../ip-stack';
import type { Kernel } from '../kernel';
import { EPHEMERAL_PORT } from '../network';
import { Exit, notSimulated, type Program } from './program';

type Fields = Partial<Record<string, string>>;
/** What it returns is printed as JSON. */
type Command = (kernel: Kernel, fields: Fields) => unknown;

const refusal = (reason: string): Exit => new Exit(2, `RTNETLINK answers: ${reason}`);

function deviceOf({ ip }: Kernel, name = ''): WireGuardDevice {
  const device = ip.tunnels.get(name);
  if (!device) throw new Exit(1, `Cannot find device "${name}"`);
  return device;
}

function ruleOf({ priority, to, end, from, until, table = '' }: Fields): Rule {
  const ports = { from: Number(from), to: Number(until) };
  if (end && !(ports.from > 0 && ports.from <= ports.to && ports.to < 65535))
    throw new Exit(2, `Error: Invalid ${end} range.`);
  return { priority: Number(priority), to, table, ...(end && { [end]: ports }) };
}

function showPorts(end: string, range: PortRange | undefined): object {
  if (!range) return {};
  return range.from === range.to
    ? { [end]: range.from }
    : { [`${end}_start`]: range.from, [`${end}_end`]: range.to };
}

function showRule({ priority, to, sport, dport, table }: Rule): object {
  return { priority, src: 'all', dst: to, ...showPorts('sport', sport), ...showPorts('dport', dport), table };
}

function showRoute({ table, to, device, source, metric }: Route): object {
  return { type: device ? undefined : 'unreachable', dst: to, dev: device, table, prefsrc: source, metric };
}

function showInterface(ifname: string, mtu: number, up: boolean, addresses: Iterable<string>): object {
  return { ifname, flags: up ? ['UP'] : [], mtu, addr_info: [...addresses].map((local) => ({ local })) };
}

const routeOf = ({ table = '', to = '', metric, device, source }: Fields): Route => ({
  table,
  to,
  metric: Number(metric),
  device,
  source,
});

const ADDRESS = String.raw`\d+\.\d+\.\d+\.\d+`;
// A rule on ports without `iif lo` would change what the reverse path filter lets in, which is not simulated.
const RULE = String.raw`priority (?<priority>\d+)( to (?<to>${ADDRESS}))?( iif lo ipproto 6( (?<end>[sd]port) (?<from>\d+)-(?<until>\d+))?)? table (?<table>\d+|main)( protocol kernel)?`;
const ROUTE = String.raw`(?<refuses>unreachable )?(?<to>${ADDRESS})( dev (?<device>\S+) src (?<source>${ADDRESS}))? table (?<table>\d+) metric (?<metric>\d+) protocol kernel`;

const COMMANDS: Record<string, Command> = {
  'address show': ({ ip, chassis }) => [
    showInterface('lo', 65536, true, ['127.0.0.1']),
    showInterface('eth0', 1500, true, [chassis.address]),
    ...[...ip.tunnels].map(([name, { mtu, up, addresses }]) => showInterface(name, mtu, up, addresses)),
  ],
  [`address add (?<address>${ADDRESS})/32 dev (?<name>\\S+) scope host`]: (
    kernel,
    { name, address = '' },
  ) => {
    const { addresses } = deviceOf(kernel, name);
    if (addresses.has(address)) throw refusal('File exists');
    addresses.add(address);
  },
  'link add (?<name>\\S{1,15}) type wireguard': ({ ip, chassis }, { name = '' }) => {
    if (ip.tunnels.has(name)) throw refusal('File exists');
    if (!chassis.network.hasWireGuard(chassis.name)) throw new Exit(2, 'Error: Unknown device type.');
    ip.addTunnel(name);
  },
  'link set (?<name>\\S+) mtu (?<mtu>\\d+) up': (kernel, { name, mtu }) => {
    Object.assign(deviceOf(kernel, name), { mtu: Number(mtu), up: true });
  },
  'link delete (?<name>\\S+)': (kernel, { name = '' }) => {
    deviceOf(kernel, name);
    kernel.ip.removeTunnel(name);
  },
  'rule show': ({ ip }) =>
    [{ priority: 0, table: 'local' }, ...ip.rules, { priority: 32766, table: 'main' }].map(showRule),
  [`rule add ${RULE}`]: ({ ip }, fields) => {
    const rule = ruleOf(fields);
    if (ip.rules.some((other) => isDeepStrictEqual(other, rule))) throw refusal('File exists');
    ip.rules = [...ip.rules, rule].sort((a, b) => a.priority - b.priority);
  },
  [`rule delete ${RULE}`]: ({ ip }, fields) => {
    const at = ip.rules.findIndex((rule) => isDeepStrictEqual(rule, ruleOf(fields)));
    if (at < 0) throw refusal('No such file or directory');
    ip.rules.splice(at, 1);
  },
  'route show table all protocol kernel': ({ ip }) => ip.routes.map(showRoute),
  [`route replace ${ROUTE}`]: (kernel, fields) => {
    const { ip, chassis } = kernel;
    const route = routeOf(fields);
    if (!fields.refuses) {
      if (!deviceOf(kernel, route.device).up) throw new Exit(2, 'Error: Device for nexthop is not up.');
      if (route.source !== chassis.address) throw new Exit(2, 'Error: Invalid prefsrc address.');
    }
    const isOther = ({ table, to, metric }: Route): boolean =>
      table !== route.table || to !== route.to || metric !== route.metric;
    ip.routes = [...ip.routes.filter(isOther), route].sort((a, b) => a.metric - b.metric);
  },
  [`route delete ${ROUTE}`]: ({ ip }, fields) => {
    const at = ip.routes.findIndex((route) => isDeepStrictEqual(route, routeOf(fields)));
    if (at < 0) throw refusal('No such process');
    ip.routes.splice(at, 1);
  },
  [`route get (?<to>${ADDRESS}) from (?<source>${ADDRESS}) ipproto 6 dport (?<port>\\d+)`]: (
    { ip, chassis },
    { to = '', source, port },
  ) => {
    if (source !== chassis.address) throw refusal('Network is unreachable');
    const route = ip.lookUp({ to, sport: EPHEMERAL_PORT, dport: Number(port) });
    if (route && !route.device) throw refusal('No route to host');
    return [{ dst: to, from: source, dev: route?.device ?? 'eth0', table: route?.table }];
  },
};
const PATTERNS = Object.entries(COMMANDS).map(([text, run]) => ({ pattern: new RegExp(`^${text}$`), run }));

function execute(kernel: Kernel, line: string, inJson: boolean): string | undefined {
  const command = PATTERNS.find(({ pattern }) => pattern.test(line));
  const isQuestion = /^\w+ (show|get)/.test(line);
  if (!command || isQuestion !== inJson) throw notSimulated(255, `ip ${line}`);
  const answer = command.run(kernel, command.pattern.exec(line)?.groups ?? {});
  if (isQuestion) return JSON.stringify(answer);
  kernel.ip.changed();
  return undefined;
}

/** IPv4 only, like the machines. */
export const ip: Program = (kernel, args, output) => {
  if (!kernel.chassis.network.hasIp(kernel.chassis.name))
    throw new Exit(1, 'Cannot open netlink socket: Permission denied');
  const flags = args.filter((arg) => arg.startsWith('-'));
  const words = args.slice(flags.length).join(' ');
  if (flags.some((flag) => !['-4', '-json', '-force', '-batch'].includes(flag)))
    throw notSimulated(255, `ip ${args.join(' ')}`);
  const run = (line: string): void => {
    const answer = execute(kernel, line, flags.includes('-json'));
    if (answer) output.print(answer);
  };
  if (!flags.includes('-batch')) {
    run(words);
    return;
  }

  const lines = kernel.files.read(words)?.trimEnd().split('\n');
  if (!lines) throw new Exit(1, `Cannot open file "${words}" for reading: No such file or directory`);
  const failures: string[] = [];
  for (const [index, line] of lines.entries()) {
    try {
      run(line);
    } catch (error) {
      if (!(error instanceof Exit)) throw error;
      failures.push(error.message, `Command failed ${words}:${index + 1}`);
      if (!flags.includes('-force')) break;
    }
  }
  if (failures.length > 0) throw new Exit(1, failures.join('\n'));
};
