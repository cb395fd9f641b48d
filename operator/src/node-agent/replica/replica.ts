import { randomBytes } from 'node:crypto';
import type { ReplicaStatus, ResourceVolume } from '@site-recovery/api';
import { HelperChannel, type LogicalVolume } from '@site-recovery/drbd';
import { errorMessage, isSameJson, type Logger } from '@site-recovery/kube';
import { readModule } from '../node/module';
import { findPool, isNearlyFull, noPool } from '../node/pool';
import { Background } from './background';
import type { Cluster } from './cluster';
import { resourceFileFor, type ResourceFile } from './config';
import type { Context, Machine } from './context';
import { decide } from './decide';
import { backingClaims, newerIntent, wantsUp, type Intent } from './intent';
import { asOrdered, firstMemory, takeIn, volumesToAdd } from './layout';
import { measureGate, measureVolume, type Measurement } from './measure';
import { loadMemory, overlaidSet, saveMemory, type Memory } from './memory';
import { Pacing } from './pacing';
import { perform } from './perform';
import { Probe, type ProbeResult } from './probe';
import { rediscoverSnapshots } from './rediscover';
import { LinkWatch } from './scan';
import { bareStatus, replicaStatus } from './status';
import { ownAmong, ownGates } from './storage';
import { isDetached, volumesOf, type View } from './view';

const PROBE_RETRY_MS = 1_000;
const POOL_RETRY_MS = 10_000;

export interface ReplicaOptions {
  machine: Machine;
  cluster: Cluster;
  resource: string;
  allowDrbd8: boolean;
  /** Hears of each new status, and whether an action follows at once. It must not block: the API server may be away. */
  report: (status: ReplicaStatus, passing?: boolean) => void;
  /** The status that the API server has, which may be from before this node lost its state. */
  reported: () => ReplicaStatus | undefined;
  /** How many replicas the node has. */
  crowd: () => number;
  manyAreMoving: () => boolean;
  /** Why no VM should come to depend on this resource's tunnel yet. */
  tunnelProblem?: (resource: string) => string | undefined;
}

/** One resource on this node. It looks, decides, takes one action, and looks again. */
export class Replica {
  private memory?: Memory;
  private removedUid?: string;
  private readonly helper: HelperChannel;
  private readonly probe: Probe;
  private readonly background = new Background();
  private readonly pacing = new Pacing();
  private readonly linkWatch = new LinkWatch();
  private readonly measured = new Map<number, Measurement>();
  /** By volume: the sector size of each attached one whose spec has none. */
  private readonly gateSectors = new Map<number, Measurement>();
  private probed: ProbeResult = {};

  constructor(private readonly options: ReplicaOptions) {
    const { host, bootId } = options.machine;
    this.helper = new HelperChannel(host, options.resource, bootId);
    this.probe = new Probe(host, () => options.tunnelProblem?.(options.resource));
  }

  /** Whether it has spent snapshots that are yet to be removed. */
  get hasLitter(): boolean {
    return (this.memory?.litter.length ?? 0) > 0;
  }

  /**
   * Takes one step towards `delivered`, or without it towards the intent last seen. Returns when to take the
   * next one: undefined if only an event can call for that.
   */
  async step(delivered: Intent | undefined, log: Logger): Promise<number | undefined> {
    this.memory ??= await loadMemory(this.options.machine.host, this.options.resource);
    const seen = this.memory && asOrdered(this.memory);
    const intent = delivered ? newerIntent(seen, delivered) : seen;
    if (!intent) return undefined;
    if (intent.uid === this.removedUid) {
      this.options.report(bareStatus(intent, 'Removed'));
      return undefined;
    }
    if (wantsUp(intent) || intent.deleting) await this.probe.close();
    if (!this.memory && intent.spec.state === 'Reserved' && !intent.deleting) return this.reserve(intent);
    const present = this.memory ? [] : await this.options.machine.lvm.list();
    if (!this.memory && !intent.deleting && !findPool(intent.spec.storage, present))
      return this.awaitPool(intent);

    const context = await this.adopt(intent, present);
    const { view, file } = await this.observe(context);
    // The saved intent may be of a resource that was deleted meanwhile. It is enough to keep DRBD safe, not to start it.
    if (!delivered && !view.kernel) return undefined;
    let decision = decide(view);
    // Writing something down changes nothing that was read, so it needs no second look.
    for (let [first] = decision.actions; first?.type === 'remember'; [first] = decision.actions) {
      log.info(`Noting: ${first.what}`);
      await context.save(first.changes);
      view.memory = context.memory;
      decision = decide(view);
    }

    const { actions } = decision;
    const idleAndDown = !view.kernel && !wantsUp(intent) && !intent.deleting && actions.length === 0;
    // Measuring asks the API server, which must never keep frozen writes waiting.
    const idleAndUp = view.kernel?.frozen === false && actions.length === 0;
    if (!view.kernel) this.gateSectors.clear();
    else if (idleAndUp) await this.measureGates(context, view);
    const unmeasured = idleAndUp
      ? await this.measure(context, volumesToAdd(context.memory), true)
      : undefined;
    const unprepared = idleAndDown ? await this.prove(context) : unmeasured;
    const behind =
      delivered && delivered.spec.revision < intent.spec.revision
        ? `The spec’s revision ${delivered.spec.revision} is ignored, because this node has seen ${intent.spec.revision}.`
        : undefined;
    const measured = new Map([...this.measured, ...this.gateSectors]);
    const status = replicaStatus(view, actions.length === 0 && !decision.problem, measured);
    const failure = this.pacing.problemOf(actions);
    const problem = failure ?? decision.problem ?? unprepared ?? behind;
    const action = actions.find((candidate) => this.pacing.waitMs(candidate) === 0);
    const { peerReachable } = this.probed;
    this.options.report({ ...status, peerReachable, problem }, actions.length > 0 && !failure);

    if (!action) {
      const waits = [decision.recheckMs, unprepared ? PROBE_RETRY_MS : undefined];
      const soonest = Math.min(
        ...waits.map((ms) => ms ?? Infinity),
        ...actions.map((a) => this.pacing.waitMs(a)),
      );
      return Number.isFinite(soonest) ? soonest : undefined;
    }
    try {
      const result = await perform(action, context, view, file);
      this.pacing.succeeded(action, result, view.crowd);
      log[result.pending ? 'debug' : 'info']({ ...action, ...result }, `Done: ${action.type}`);
    } catch (error) {
      if (this.pacing.failed(action, error))
        log.error({ problem: errorMessage(error) }, `Failed: ${action.type}`);
      return 0;
    }
    if (action.type !== 'remove') return 0;
    this.memory = undefined;
    this.removedUid = intent.uid;
    this.options.report(bareStatus(intent, 'Removed'));
    return undefined;
  }

  /** Lets go of the probe's port, and lets LVM finish. DRBD is left as it is. */
  async close(): Promise<void> {
    await this.probe.close();
    await this.background.idle();
  }

  private async reserve(intent: Intent): Promise<number | undefined> {
    this.probed = await this.probe.run(intent.placement, intent.spec.peer);
    this.options.report({ ...bareStatus(intent, 'Reserved'), ...this.probed });
    return this.probed.problem ? PROBE_RETRY_MS : undefined;
  }

  /** Probes the peer and measures the claims. Returns what is amiss. */
  private async prove(context: Context): Promise<string | undefined> {
    const { spec, placement } = context.memory.intent;
    this.probed = await this.probe.run(placement, spec.peer);
    const volumes = spec.state === 'Prepared' ? spec.volumes : [];
    return (await this.measure(context, volumes, context.memory.metadata === 'Stale')) ?? this.probed.problem;
  }

  /** Measures those of these volumes that can be, and forgets all others. Returns what is amiss. */
  private async measure(
    context: Context,
    volumes: ResourceVolume[],
    areNew: boolean,
  ): Promise<string | undefined> {
    this.measured.clear();
    try {
      for (const volume of volumes)
        this.measured.set(volume.number, await measureVolume(context, volume, areNew));
    } catch (error) {
      return errorMessage(error);
    }
    return undefined;
  }

  private async measureGates(context: Context, view: View): Promise<void> {
    for (const { number, sectorBytes } of context.memory.intent.spec.volumes) {
      if (sectorBytes !== undefined || this.gateSectors.has(number)) continue;
      if (volumesOf(view).some((volume) => volume.number === number && isDetached(volume))) continue;
      // It is only reported, so a failure holds nothing up.
      const measured = await measureGate(context, number).catch(() => undefined);
      if (measured) this.gateSectors.set(number, { sectorBytes: measured });
    }
  }

  /** The pool may hold a copy from before the node was reinstalled, and a first memory would call that blank. */
  private awaitPool(intent: Intent): number {
    const status = bareStatus(intent, intent.spec.state === 'Up' ? 'Prepared' : 'Reserved');
    this.options.report({
      ...status,
      usable: 'No',
      letGoFor: intent.letGoAt,
      problem: noPool(intent.spec.storage),
    });
    return POOL_RETRY_MS;
  }

  private async firstMemory(intent: Intent, volumes: LogicalVolume[]): Promise<Memory> {
    const { cluster, reported } = this.options;
    const last = reported();
    const hasClaims = backingClaims(intent).length > 0;
    const mayHaveSome = hasClaims && (volumes.length > 0 || last?.usable !== undefined);
    const volumeSnapshots = mayHaveSome ? await cluster.snapshotNames(intent) : [];
    const names = volumes.map(({ name }) => name);
    return {
      ...firstMemory(intent, randomBytes(16).toString('hex'), names),
      ...rediscoverSnapshots({
        volumes,
        volumeSnapshots,
        hasClaims,
        reported: last?.snapshots,
        now: new Date(),
      }),
    };
  }

  /** Saves the intent before anything is read or done for it. */
  private async adopt(intent: Intent, present: LogicalVolume[]): Promise<Context> {
    const { machine, cluster } = this.options;
    const memory = this.memory ?? (await this.firstMemory(intent, ownAmong(present, intent)));
    let current = memory;
    const save = async (changes: Partial<Memory>): Promise<void> => {
      const next = { ...current, ...changes };
      if (!isSameJson(next, this.memory)) {
        // After a write that fails, only the disk knows which state holds.
        this.memory = undefined;
        await saveMemory(machine.host, next);
      }
      this.memory = current = next;
    };
    if (!isSameJson(intent, asOrdered(memory))) this.pacing.hurry();
    await save(takeIn(memory, intent));
    return {
      ...machine,
      cluster,
      helper: this.helper,
      background: this.background,
      save,
      get memory() {
        return current;
      },
    };
  }

  private async observe(context: Context): Promise<{ view: View; file?: ResourceFile }> {
    const { memory, drbd, lvm, hostname, bootId } = context;
    const { resource, allowDrbd8 } = this.options;
    const { loaded, dialect, problem } = await readModule(context, allowDrbd8);
    const helper = await this.helper.read();
    const kernel = loaded ? await drbd.freshStateOf(resource) : undefined;
    const inventory = kernel
      ? undefined
      : { volumes: await lvm.list(), gates: await ownGates(context, memory.intent) };
    const { storage, role } = memory.intent.spec;
    // Only a standby can wait for room, and a Primary must not wait for LVM.
    const isStandby = role === 'Secondary' && kernel?.role === 'Secondary';
    const pool = isStandby && overlaidSet(memory) ? findPool(storage, await lvm.list()) : undefined;
    const zoneSecret = context.cluster.linkSecret(memory.intent);
    const file =
      zoneSecret && dialect ? resourceFileFor(memory, { hostname, dialect, zoneSecret }) : undefined;
    const view = {
      memory,
      now: new Date(),
      bootId,
      unusedName: `${resource}-s${randomBytes(4).toString('hex')}`,
      nodeProblem: problem?.message,
      dialect,
      helper,
      kernel,
      inventory,
      config: file?.digest,
      crowd: this.options.crowd(),
      manyAreMoving: this.options.manyAreMoving(),
      poolIsFull: pool && isNearlyFull(pool),
      recent: this.pacing.observe({ memory, kernel, helper }),
      linkSession: this.linkWatch.observe(kernel, helper),
    };
    return { view, file };
  }
}
