import type { NodeEncryption } from '@site-recovery/api';
import { Tunnels, type AppliedTunnels, type Host, type Slot, type TunnelPlan } from '@site-recovery/drbd';
import { errorMessage, isSameJson, type Logger } from '@site-recovery/kube';
import pLimit from 'p-limit';
import { choosePaths, planOf, sharedSlots, type Verdicts } from './paths';
import { hasReplicas, keyIn, peersOf, type Peer } from './peers';
import { Prober, type Test } from './prober';
import { reportOf } from './report';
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

/** A verdict holds for one pair of keys and one packet size. */
function testId({ keys, zones }: State, peer: Peer, way: Slot | 'clear'): string {
  if (way === 'clear') return `${peer.peer} clear`;
  const sizes = Object.values(zones).map(({ policy }) => policy.pathMtu);
  const pair = [keyIn(keys, way)?.createdAt, keyIn(peer.keys, way)?.publicKey];
  return [peer.local, peer.peer, way, ...pair, Math.min(...sizes)].join(' ');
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

  /** Resolves once DRBD may connect to this address, or to any if it is not known. It waits for no peer. */
  async secure(peer: string | undefined): Promise<void> {
    await this.reconcile();
    if (!this.state || !this.applied)
      throw new Error('DRBD is not connected until the agent has read whether its zone is encrypted.');
    const { isOpen, bypassed, failure = 'another routing rule comes before the tunnel’s' } = this.applied;
    const atRisk = isOpen ? Object.keys(this.state.enforced) : bypassed;
    if (atRisk.some((address) => address === (peer ?? address)))
      throw new Error(
        `DRBD is not connected, since it would send in the clear: ${failure}. See the zone’s conditions.`,
      );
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
    let state = delivered ? takeIn(this.state ?? (await this.adopt(delivered)), delivered) : this.state;
    if (!state) return;

    const peers = peersOf(state, nodeName);
    if (delivered) state = { ...state, keys: nextKeys(state, peers, this.verdicts(state), new Date()) };
    const verdictOf = this.verdicts(state);
    state = { ...state, enforced: choosePaths(state, peers, verdictOf) };
    if (!isSameJson(state, this.state)) await this.save(state);

    const { slots, bypassed, failure, isOpen } = await this.apply(planOf(state, peers));
    const busy = await this.prober.answer([...new Set(peers.map(({ local }) => local))], slots);
    // Without its route, a test would go round the tunnel.
    if (!isOpen) this.prober.test(testsOf(state, peers, slots));
    if (delivered) this.report = reportOf({ state, peers, verdictOf, bypassed, failure: failure ?? busy });
  }

  private verdicts(state: State): Verdicts {
    return (peer, way) => this.prober.verdict(testId(state, peer, way));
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
      bypassed: [],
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
    return ways.map((way): [string, Test] => [testId(state, peer, way), { ...peer, way }]);
  });
  return new Map(tests);
}
