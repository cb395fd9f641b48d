// The state of the search: what the quorum cluster, both API servers, both agents and both kernels hold.
import { CLUSTER_IDS, isPaired, otherCluster, type ClusterId } from '@site-recovery/api';
import * as agent from '../../node-agent/replica/witness';
import * as rebuilding from '../../quorum-manager/witness/rebuild';
import * as witness from '../../quorum-manager/witness/record';
import type { Move as Step } from './explore';

/** The product's own decisions. A test may replace one, to see the search notice. */
export const PRODUCT = { ...agent, ...witness, ...rebuilding, sendsBeforeRecording: false };
export type Rules = typeof PRODUCT;

/** The rules use no clock, so the search has none. */
export const NOW = '';

/** How often each thing may happen on one path. */
export interface Budget {
  failovers?: number;
  plannedFailovers?: number;
  linkCuts?: number;
  powerLosses?: number;
  diskFailures?: number;
  gracefulDisconnects?: number;
  reinstalls?: number;
  lostRecords?: number;
  reseeds?: number;
}

export interface Scenario {
  vms: number;
  budget: Budget;
  /** A promotion can be asked for and fail any number of times, so each site's requests are bounded: by 2. */
  mostRequests?: number;
  linkStaysCut?: boolean;
  /** Every unplanned failover has acceptDataLoss. */
  consents?: boolean;
  /** cluster1 begins with one request behind it, given back before it was granted. */
  askedBefore?: boolean;
  /** Which hops take a step of their own, so that anything can happen in between. */
  lags: ('orders' | 'reports' | 'commands' | 'witness-cache')[];
}

export function newSite(record, id: ClusterId) {
  const orders = witness.ordersFor(record, id);
  return {
    orders,
    report: { observedRevision: record.revision, usable: 'Yes', role: orders.role } as any,
    /** The last report of an earlier incarnation, as a lagging replica of the quorum manager may still see it. */
    earlierReport: undefined as any,
    ledger: { incarnation: `${id}-0` } as agent.Ledger,
    history: { hasData: true } as agent.History,
    /** Decided on, and not yet done. */
    command: undefined as any,
    role: orders.role as string,
    frozen: false,
    connection: 'Connected',
    disk: 'UpToDate',
    peerDisk: 'UpToDate',
    calls: [] as string[],
    callsMade: 0,
    /** The truth, which no rule sees: whether this disk has every acknowledged write. */
    complete: true,
    /** A failover has announced that what this site writes until it stands down is given up. */
    givenUp: undefined as boolean | undefined,
    /** Its disk was forced in the middle of a resync. */
    torn: undefined as boolean | undefined,
    pairing: undefined as number | undefined,
  };
}

export function newWorld({ vms, budget }: Scenario) {
  const record: any = { revision: 1, epoch: 1, owner: 'cluster1', cluster1: {}, cluster2: {} };
  const newVm = () => ({
    record,
    cluster1: newSite(record, 'cluster1'),
    cluster2: newSite(record, 'cluster2'),
  });
  return {
    budget,
    link: true,
    power: { cluster1: true, cluster2: true },
    boots: { cluster1: 0, cluster2: 0 },
    failover: undefined as
      | undefined
      | { by: string; target: ClusterId; planned: boolean; state: 'open' | 'committed' | 'undoing' },
    reseed: undefined as
      undefined | { site: ClusterId; revision: number; state: 'open' | 'unpaired' | 'replaced' | 'resumed' },
    gaveUpNeededCopy: undefined as boolean | undefined,
    vms: Array.from({ length: vms }, newVm),
  };
}

export type World = ReturnType<typeof newWorld>;
export type Vm = World['vms'][number];

export type Move = Step<World>;

export function spend(world: World, what: keyof Budget) {
  if (!world.budget[what]) return false;
  world.budget[what]--;
  return true;
}

/** Whether packets really pass, whatever either kernel believes. */
export function isLinked(world: World, vm: Vm) {
  return world.link && CLUSTER_IDS.every((id) => world.power[id] && vm[id].connection === 'Connected');
}

/** Under protocol C, a Primary that believes in a peer that is gone acknowledges nothing. */
function acknowledges(world: World, vm: Vm, id: ClusterId) {
  const site = vm[id];
  return (
    world.power[id] &&
    site.role === 'Primary' &&
    !site.frozen &&
    (site.connection !== 'Connected' || isLinked(world, vm))
  );
}

/** Guests write whenever they can. Returns the promise that is broken, if one is. */
export function writeAndCheck(world: World): string | undefined {
  if (world.gaveUpNeededCopy) return 'the only good copy given up';
  for (const vm of world.vms) {
    const isBlank = (id: ClusterId) =>
      vm[id].disk === 'Inconsistent' && !vm[id].history.hasData && !vm[id].history.restorable;
    if (vm.record && isPaired(vm.record) && CLUSTER_IDS.some(isBlank))
      return 'a blank copy counted as paired';
    const writers = CLUSTER_IDS.filter((id) => acknowledges(world, vm, id) && !vm[id].givenUp);
    if (writers.length > 1) return 'two writers';
    for (const id of writers) {
      if (vm[id].torn) return 'a torn disk booted';
      if (!vm[id].complete) return 'a lost write';
      const peer = vm[otherCluster(id)];
      if (!isLinked(world, vm) || peer.disk === 'Diskless') peer.complete = false;
    }
  }
  const owners = new Set(world.vms.map(({ record }) => record?.owner));
  return !world.failover && owners.size > 1 ? 'a split group' : undefined;
}
