// Policy routing takes replication, and nothing else, into the tunnels. DRBD keeps its addresses, so a running
// connection changes its path without noticing.
import { z } from 'zod';
import type { Ip } from './ip';
import {
  CLEAR_TEST_PORT,
  familyOf,
  LAST_PORT,
  SLOTS,
  tunnelName,
  tunnelPort,
  tunnelTestPort,
  type Family,
  type Path,
  type PortRange,
  type Slot,
  type TunnelPlan,
} from './plan';

const REPLICATION_TABLE = '9784';
const testTable = (slot: Slot): string => String(tunnelPort(slot));
const TABLES = [...SLOTS.map(testTable), REPLICATION_TABLE];
/** Early, but with room before them: a rule that is added with no priority gets one less than the first. */
const PRIORITY = { test: 20, replication: 21, allPorts: 22 };
/** The route that refuses lies beneath the tunnel's, and outlives the interface. */
const METRIC = { tunnel: 1, refusal: 2 };
/** By number, since the image has no /etc/protocols. */
const TCP = 'ipproto 6';

interface Rule {
  priority: number;
  to?: string;
  ports?: { end: 'sport' | 'dport' } & PortRange;
  table: string;
}

interface Route {
  table: string;
  to: string;
  /** Without this, the route refuses. */
  via?: { device: string; source: string };
}

export interface Routing {
  rules: Rule[];
  routes: Route[];
}

/**
 * `iif lo` keeps the rule out of the reverse path filter, which would drop a peer's clear packets while only this end
 * has switched. systemd-networkd deletes foreign rules and routes, unless their protocol is `kernel`.
 */
function ruleText({ priority, to, ports, table }: Rule): string {
  const selectors = [to && `to ${to}`, 'iif lo', TCP, ports && `${ports.end} ${ports.from}-${ports.to}`];
  return `priority ${priority} ${selectors.filter(Boolean).join(' ')} table ${table} protocol kernel`;
}

function routeText({ table, to, via }: Route): string {
  const target = via ? `${to} dev ${via.device} src ${via.source}` : `unreachable ${to}`;
  return `${target} table ${table} metric ${METRIC[via ? 'tunnel' : 'refusal']} protocol kernel`;
}

function bothEnds(rule: Omit<Rule, 'ports'>, { from, to }: PortRange): Rule[] {
  // With a priority of its own, or deleting it would delete whichever of the others comes first.
  if (from === LAST_PORT) return [{ ...rule, priority: PRIORITY.allPorts }];
  const range = { from, to: Math.min(to, LAST_PORT - 1) };
  return (['sport', 'dport'] as const).map((end) => ({ ...rule, ports: { end, ...range } }));
}

const only = (port: number): PortRange => ({ from: port, to: port });

/** `plan` holds only the tunnels that are up. `own` are the node's addresses. */
export function wantedRouting(plan: TunnelPlan, family: Family, own: string[]): Routing {
  const paths = plan.paths.filter(({ peer }) => familyOf(peer) === family);
  if (paths.length === 0) return { rules: [], routes: [] };
  const through = (table: string, { local, peer }: Path, slot: Slot | undefined): Route[] => {
    const tunnel = plan.tunnels.find((candidate) => candidate.slot === slot);
    if (!own.includes(local) || !tunnel?.peers.some(({ addresses }) => addresses.includes(peer))) return [];
    return [{ table, to: peer, via: { device: tunnelName(tunnel.slot), source: local } }];
  };
  const enforced = paths.filter((path) => path.enforced);
  const { test, replication } = PRIORITY;
  return {
    rules: [
      ...SLOTS.flatMap((slot) =>
        [tunnelPort(slot), tunnelTestPort(slot)].flatMap((port) =>
          bothEnds({ priority: test, table: testTable(slot) }, only(port)),
        ),
      ),
      ...paths
        .filter(({ testsClear }) => testsClear)
        .flatMap(({ peer }) => bothEnds({ priority: test, to: peer, table: 'main' }, only(CLEAR_TEST_PORT))),
      ...plan.ports.flatMap((range) => bothEnds({ priority: replication, table: REPLICATION_TABLE }, range)),
    ],
    routes: [
      ...SLOTS.flatMap((slot) => paths.flatMap((path) => through(testTable(slot), path, slot))),
      ...enforced.flatMap((path) => through(REPLICATION_TABLE, path, path.enforced?.via)),
      ...enforced.map(({ peer }) => ({ table: REPLICATION_TABLE, to: peer })),
    ],
  };
}

const port = z.number().optional();
const shownRule = z.object({
  priority: z.number(),
  dst: z.string().optional(),
  table: z.string().default(''),
  ...{ sport: port, sport_start: port, sport_end: port },
  ...{ dport: port, dport_start: port, dport_end: port },
});
const shownRoute = z.object({
  type: z.string().optional(),
  dst: z.string(),
  dev: z.string().default(''),
  prefsrc: z.string().default(''),
  table: z.string().default('main'),
});

function ruleOf(shown: z.infer<typeof shownRule>): Rule {
  const [ports] = (['sport', 'dport'] as const).flatMap((end) => {
    const [from, to] = [shown[end] ?? shown[`${end}_start`], shown[end] ?? shown[`${end}_end`]];
    return from && to ? { end, from, to } : [];
  });
  return { priority: shown.priority, to: shown.dst, ports, table: shown.table };
}

function isOurs({ priority, ports, table }: Rule): boolean {
  return TABLES.includes(table) || (priority === PRIORITY.test && ports?.from === CLEAR_TEST_PORT);
}

export async function readRouting(ip: Ip, family: Family): Promise<Routing> {
  const rules = await ip.show(shownRule, [`-${family}`, 'rule', 'show']);
  const routes = await ip.show(shownRoute, `-${family} route show table all protocol kernel`.split(' '));
  return {
    rules: rules.map(ruleOf).filter(isOurs),
    routes: routes
      .filter(({ table }) => TABLES.includes(table))
      .map(({ type, table, dst, dev, prefsrc }) => ({
        table,
        to: dst,
        via: type === 'unreachable' ? undefined : { device: dev, source: prefsrc },
      })),
  };
}

/** The addresses that replication is kept from reaching in the clear, each with the tunnel that it takes. */
export function enforcedIn({ routes }: Routing): Record<string, { via?: Slot }> {
  const table = routes.filter((route) => route.table === REPLICATION_TABLE);
  const takes = (to: string, slot: Slot): boolean =>
    table.some((route) => route.to === to && route.via?.device === tunnelName(slot));
  return Object.fromEntries(table.map(({ to }) => [to, { via: SLOTS.find((slot) => takes(to, slot)) }]));
}

function missingFrom<T>(items: T[], others: T[], key: (item: T) => string): T[] {
  const present = new Set(others.map(key));
  return items.filter((item) => !present.has(key(item)) && present.add(key(item)));
}

/** In an order that at no moment refuses a packet that both routings carry, or bares one that both protect. */
export function routingChanges(present: Routing, wanted: Routing): string[] {
  const place = ({ table, to, via }: Route): string => [table, to, via !== undefined].join();
  const stale = missingFrom(present.routes, wanted.routes, place);
  const refusalsFirst = [...stale.filter(({ via }) => !via), ...stale.filter(({ via }) => via)];
  return [
    ...missingFrom(wanted.routes, present.routes, routeText).map((it) => `route replace ${routeText(it)}`),
    ...missingFrom(wanted.rules, present.rules, ruleText).map((it) => `rule add ${ruleText(it)}`),
    ...refusalsFirst.map((it) => `route delete ${routeText(it)}`),
    ...missingFrom(present.rules, wanted.rules, ruleText).map((it) => `rule delete ${ruleText(it)}`),
  ];
}

/** Asks the kernel which of these it would reach past the tunnels, as it does if another's rule comes before ours. */
export async function findBypassed(ip: Ip, family: Family, paths: Path[], port: number): Promise<string[]> {
  const commands = paths.map(({ local, peer }) => `route get ${peer} from ${local} ${TCP} dport ${port}`);
  const answers = await ip.lookUp(shownRoute, family, commands);
  return answers.filter(({ dev }) => !SLOTS.map(tunnelName).includes(dev)).map(({ dst }) => dst);
}
