import type { DRBDResource, ReplicaStatus } from '@site-recovery/api';
import { HelperChannel } from '@site-recovery/drbd';
import { errorMessage, Outcome, type EventRecorder, type Informer, type Logger } from '@site-recovery/kube';
import { Background } from '../replica/background';
import type { Cluster } from '../replica/cluster';
import type { Context, Machine } from '../replica/context';
import { ANYWHERE } from '../replica/indexes';
import { intentOf, type Intent } from '../replica/intent';
import { loadMemory, newMemory, saveMemory, type Memory } from '../replica/memory';
import { bareStatus } from '../replica/status';
import { rediscoverSnapshots } from '../replica/rediscover';
import { ownVolumes } from '../replica/storage';
import { isGivenUp, mayGo, supersedes } from './decide';
import { letGo, makeWay, resume, sweep } from './perform';

/** A change of another node's status wakes nothing here. */
const SUCCESSOR_POLL_MS = 2000;

interface Dependencies {
  machine: Machine;
  cluster: Cluster;
  resources: Informer<DRBDResource>;
  events: EventRecorder;
  allowDrbd8: boolean;
  /** Ends all other work on a resource, and drops what the process knows of it. */
  forget: (resource: string) => Promise<void>;
  publish: (resource: string, uid: string, status: ReplicaStatus) => void;
}

/**
 * Retires this node's copy of a resource that has been re-seeded. A re-seed does not wait for a dead node, so
 * the successor's DRBDResource is all that tells such a node when it returns.
 */
export class Retirement {
  /** By resource: the uid of the DRBDResource that has been dealt with, and how far. */
  private readonly progress = new Map<string, { uid?: string; stage: 'LetGo' | 'Clear' }>();

  constructor(private readonly dependencies: Dependencies) {}

  /** `here` is the resource if it is placed on this node. Undefined when there is no old copy to deal with. */
  async step(name: string, here: DRBDResource | undefined, log: Logger): Promise<Outcome | undefined> {
    const { resources, publish } = this.dependencies;
    const object = here ?? resources.byIndex(ANYWHERE, name)[0];
    if (!object) this.progress.delete(name);
    const intent = here && intentOf(here);
    try {
      if (here && intent && isGivenUp(here)) return await this.release(name, intent, log);
      return object?.spec.pairing ? await this.follow(name, object, intent, log) : undefined;
    } catch (error) {
      const problem = `The old copy on this node: ${errorMessage(error)}`;
      if (intent) publish(name, intent.uid, { ...bareStatus(intent, 'Reserved'), problem });
      return Outcome.retry(error);
    }
  }

  private async release(name: string, intent: Intent, log: Logger): Promise<Outcome> {
    const { allowDrbd8, publish } = this.dependencies;
    const context = await this.open(name);
    if (context) await letGo(context, allowDrbd8);
    log.info('Let go of the copy that is being replaced');
    publish(name, intent.uid, bareStatus(intent, 'Removed'));
    return Outcome.done;
  }

  private async follow(
    name: string,
    successor: DRBDResource,
    placedHere: Intent | undefined,
    log: Logger,
  ): Promise<Outcome | undefined> {
    const { machine, allowDrbd8, events } = this.dependencies;
    const { uid } = successor.metadata;
    const known = this.progress.get(name);
    const stage = known?.uid === uid ? known?.stage : undefined;
    // A new copy stays Reserved until its node has made way. One that is further on may be the VM's own.
    if (stage === 'Clear' || (placedHere && placedHere.spec.state !== 'Reserved')) return undefined;
    const waits = !placedHere && !mayGo(successor);
    if (waits && stage === 'LetGo') return Outcome.later(SUCCESSOR_POLL_MS);

    const memory = (await loadMemory(machine.host, name)) ?? (await this.strayCopy(placedHere));
    const context = memory && supersedes(successor, memory) ? await this.open(name) : undefined;
    if (context) {
      await letGo(context, allowDrbd8);
      this.progress.set(name, { uid, stage: 'LetGo' });
      if (waits) return Outcome.later(SUCCESSOR_POLL_MS);
      const takeOver = successor.spec.resumesAt === successor.spec.pairing ? resume : makeWay;
      const kept = placedHere ? await takeOver(context, placedHere).then(() => []) : await sweep(context);
      log.info({ kept }, 'Dealt with the copy that was replaced');
      if (kept.length > 0) {
        const message = `The LVs ${kept.join(', ')} stay on ${machine.hostname}: they may hold writes that exist nowhere else.`;
        events.warning(successor, 'DataKept', message);
      }
    }
    // One that is not placed yet may still come here.
    if (successor.status?.placement) this.progress.set(name, { uid, stage: 'Clear' });
    return undefined;
  }

  /**
   * LVs that are there before the new copy has made any, on a node that was reinstalled over its pool. Nothing
   * says what they hold, so they count as divergent.
   */
  private async strayCopy(intent: Intent | undefined): Promise<Memory | undefined> {
    const { machine } = this.dependencies;
    const present = intent ? await ownVolumes(machine, intent) : [];
    if (!intent || present.length === 0) return undefined;
    const memory: Memory = {
      ...newMemory({ ...intent, uid: 'unknown', spec: { ...intent.spec, pairing: 0 } }, 'unknown', true),
      wroteAlone: true,
      // The copy may have been on claims, whose overlay then has to stay.
      ...rediscoverSnapshots({ volumes: present, volumeSnapshots: [], hasClaims: true, now: new Date() }),
    };
    await saveMemory(machine.host, memory);
    return memory;
  }

  private async open(name: string): Promise<Context | undefined> {
    const { machine, cluster, forget } = this.dependencies;
    await forget(name);
    const saved = await loadMemory(machine.host, name);
    if (!saved) return undefined;
    let current = saved;
    return {
      ...machine,
      cluster,
      helper: new HelperChannel(machine.host, name, machine.bootId),
      background: new Background(),
      get memory() {
        return current;
      },
      async save(changes) {
        await saveMemory(machine.host, { ...current, ...changes });
        current = { ...current, ...changes };
      },
    };
  }
}
