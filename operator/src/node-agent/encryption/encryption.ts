import type { NodeEncryption } from '@site-recovery/api';
import {
  echoPortOf,
  Tunnels,
  type AppliedTunnels,
  type Host,
  type Slot,
  type TunnelPlan,
} from '@site-recovery/drbd';
import { errorMessage, isSameJson, type Logger } from '@site-recovery/kube';
import pLimit from 'p-limit';
import { sharedPathHold, unprovedHold, type Pairing } from './holds';
import { choosePaths, planOf, sharedSlots, type Verdicts } from './paths';
import { hasReplicas, keyIn, peersOf, type Peer } from './peers';
import { Prober, type Test } from './prober';
import { reportOf } from './report';
import type { KeyTrial } from './restored-keys';
import { adoptKeys, nextKeys } from './rotation';
import { loadState, saveState, type State } from './state';
import { takeIn, type Delivered } from './zones';

/** How long the kernel is trusted to hold what it was given. Looking starts half a dozen processes. */
const TRUSTED_MS = 30_000;

export interface EncryptionOptions {
  host: Host;
  nodeName: string;
  log: Logger;
  /** Undefined until the API server has been read. */
  delivered: () => Promise<Delivered | undefined>;
  /** A test has changed its verdict, so a pass is due. */
  wake: () => void;
}

interface Applied extends AppliedTunnels {
  plan: TunnelPlan;
  at: number;
  /** The routes could not be set. */
  isOpen?: boolean;
}

/** Those that replication's path is about to change for. */
const echoPortsOf = ({ enforced }: State, peer: Peer, way: Slot | 'clear'): number[] =>
  way === 'clear' || !(peer.peer in enforced) ? peer.echoPorts : [];

/** A verdict holds for one pair of keys, one packet size and one set of ports. */
function testId(state: State, peer: Peer, way: Slot | 'clear'): string {
  const path = [peer.local, peer.peer, way, ...echoPortsOf(state, peer, way)];
  if (way === 'clear') return path.join(' ');
  const sizes = Object.values(state.zones).map(({ policy }) => policy.pathMtu);
  const pair = [keyIn(state.keys, way)?.createdAt, keyIn(peer.keys, way)?.publicKey];
  return [...path, ...pair, Math.min(...sizes)].join(' ');
}

/** A zone that may switch has its peers' tests answered on a port of its range, unless a replica has that port. */
function portsToEcho({ zones }: State, { resources }: Delivered): number[] {
  return Object.values(zones)
    .filter(({ policy }) => policy.mode !== 'Required')
    .map(({ policy }) => echoPortOf(policy.portRange))
    .filter((port) => !resources.some(({ status }) => status?.placement?.port === port));
}

/** Keeps this node's replication encrypted. */
export class Encryption {
  /** As of the last pass that knew what the zones want. */
  report?: NodeEncryption;
  private state?: State;
  private applied?: Applied;
  private readonly tunnels: Tunnels;
  private readonly prober: Prober;
  private readonly inTurn = pLimit(1);
  private waiting?: Promise<void>;

  constructor(private readonly options: EncryptionOptions) {
    this.tunnels = new Tunnels(options.host);
    this.prober = new Prober(options.host, options.wake);
  }

  /** Runs a pass that begins after this call. Callers that wait together share one. */
  reconcile(): Promise<void> {
    return (this.waiting ??= this.inTurn(async () => {
      await Promise.resolve();
      this.waiting = undefined;
      await this.pass();
    }));
  }

  /** Resolves once DRBD may connect this replica. It waits for no peer. */
  async secure({ zone, peer }: Pairing): Promise<void> {
    await this.reconcile();
    if (!this.state || !this.applied)
      throw new Error('DRBD is not connected until the agent has read whether its zone is encrypted.');
    const { isOpen, bypassed, failure = 'another routing rule comes before the tunnel’s' } = this.applied;
    const atRisk = isOpen ? Object.keys(this.state.enforced) : bypassed;
    if (atRisk.some((address) => address === (peer ?? address)))
      throw new Error(
        `DRBD is not connected, since it would send in the clear: ${failure}. See the zone’s conditions.`,
      );
    const hold = sharedPathHold(this.state, { zone, peer });
    if (hold) throw new Error(hold);
  }

  /** Why no VM should come to depend on this pairing yet. */
  unproved(pairing: Pairing): string | undefined {
    const { state } = this;
    if (!state) return 'The agent has not read whether the zone is encrypted yet.';
    return unprovedHold(state, peersOf(state, this.options.nodeName), this.verdicts(state), pairing);
  }

  /** The tunnels stay. */
  close(): Promise<void> {
    return this.inTurn(async () => {
      this.prober.test(new Map());
      await this.prober.answer([], []);
    });
  }

  private async pass(): Promise<void> {
    const { host, nodeName } = this.options;
    const delivered = await this.options.delivered();
    this.state ??= await loadState(host);
    let state = this.state ?? (delivered && (await this.adopt(delivered)));
    if (!state) return;
    if (delivered) state = takeIn(state, delivered, this.trials(state));

    const peers = peersOf(state, nodeName);
    if (delivered) state = { ...state, keys: nextKeys(state, peers, this.verdicts(state), new Date()) };
    const verdictOf = this.verdicts(state);
    state = { ...state, enforced: choosePaths(state, peers, verdictOf) };
    if (!isSameJson(state, this.state)) await this.save(state);

    const { slots, bypassed, failure, isOpen } = await this.apply(planOf(state, peers));
    const addresses = [...new Set(peers.map(({ local }) => local))];
    const busy = await this.prober.answer(addresses, slots, delivered && portsToEcho(state, delivered));
    // Without its route, a test would go round the tunnel.
    if (!isOpen) this.prober.test(testsOf(state, peers, slots));
    if (delivered) this.report = reportOf({ state, peers, verdictOf, bypassed, failure: failure ?? busy });
  }

  private verdicts(state: State): Verdicts {
    return (peer, way) => this.prober.verdict(testId(state, peer, way));
  }

  private trials(state: State): KeyTrial {
    const verdictOf = this.verdicts(state);
    return ({ addresses }) => {
      const peers = peersOf(state, this.options.nodeName).filter(({ peer }) => addresses.includes(peer));
      if (peers.length === 0) return 'Unused';
      const verdicts = peers.flatMap((peer) =>
        sharedSlots(state.keys, peer).map((slot) => verdictOf(peer, slot)),
      );
      if (verdicts.every((verdict) => verdict === 'NoAnswer')) return 'Fails';
      // Whatever else is wrong, an answer has come through the tunnel.
      return verdicts.some((verdict) => verdict && verdict !== 'NoAnswer') ? 'Works' : 'Pending';
    };
  }

  /** A first start, or one after the node's files were lost. Tunnels that are running go on. */
  private async adopt(delivered: Delivered): Promise<State> {
    const { keys, enforced } = await this.tunnels.find();
    const state = takeIn({ keys: [], zones: {}, enforced }, delivered);
    return { ...state, keys: adoptKeys(state, keys, new Date()) };
  }

  /** Before the kernel or a peer hears of it, so that a reboot comes back to the same. */
  private async save(state: State): Promise<void> {
    const summary = ({ keys, enforced }: State): object => ({
      generations: keys.map(({ generation }) => generation),
      enforced,
    });
    await saveState(this.options.host, state);
    if (!this.state || !isSameJson(summary(state), summary(this.state))) {
      this.options.log.info(summary(state), 'The tunnels change');
      // One step of a rotation may allow the next.
      this.options.wake();
    }
    this.state = state;
  }

  private async apply(plan: TunnelPlan): Promise<Applied> {
    const last = this.applied;
    const isSound = last && !last.failure && last.bypassed.length === 0;
    if (isSound && isSameJson(plan, last.plan) && performance.now() - last.at < TRUSTED_MS) {
      await this.tunnels.keepOpen();
      return last;
    }
    const result = await this.tunnels.apply(plan).catch((error: unknown) => ({
      slots: last?.slots ?? [],
      bypassed: last?.bypassed ?? [],
      failure: errorMessage(error),
      isOpen: true,
    }));
    if (result.failure && result.failure !== last?.failure)
      this.options.log.error({ problem: result.failure }, 'This node cannot encrypt');
    return (this.applied = { ...result, plan, at: performance.now() });
  }
}

function testsOf(state: State, peers: Peer[], up: Slot[]): Map<string, Test> {
  const tests = peers.flatMap((peer) => {
    const isLeaving = peer.mode === 'Disabled' && hasReplicas(peer) && peer.peer in state.enforced;
    const slots = sharedSlots(state.keys, peer).filter((slot) => up.includes(slot));
    const ways = isLeaving ? [...slots, 'clear' as const] : slots;
    return ways.map((way): [string, Test] => [
      testId(state, peer, way),
      { ...peer, way, echoPorts: echoPortsOf(state, peer, way) },
    ]);
  });
  return new Map(tests);
}
