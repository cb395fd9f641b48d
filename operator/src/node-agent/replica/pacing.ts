import { isHeldOpen } from '@site-recovery/drbd';
import { errorMessage } from '@site-recovery/kube';
import type { Result } from './perform';
import { isDetached, unansweredCalls, type Action, type Recent, type View } from './view';

const RETRY = { firstMs: 250, longestMs: 5_000 };
/** A device gives no event when it is closed, and a planned failover is waiting for that. */
const HELD_OPEN_RETRY_MS = 300;
/** Each look may ask the API server, so a node's replicas share a pace. */
const PENDING_RETRY = { leastMs: 300, perReplicaMs: 15 };
const REATTACH_PAUSE_MS = 10_000;
/** Nothing tells the Primary when the other site's backing has grown. */
const GROW_PAUSE_MS = 1_000;

const backoff = (times: number): number =>
  Math.min(RETRY.longestMs, RETRY.firstMs * 2 ** Math.max(0, times - 1));

interface Pause {
  until: number;
  failures: number;
  problem?: string;
}

/** The timing of one replica's attempts: what failed, what must wait, and how long a state has lasted. */
export class Pacing {
  private readonly pauses = new Map<Action['type'], Pause>();
  private readonly since = new Map<string, number>();
  private connects = 0;
  private term = '';

  constructor(private readonly clock: () => number = () => performance.now()) {}

  /** Call once for each read of the kernel. */
  observe({ memory, kernel, helper }: Pick<View, 'memory' | 'kernel' | 'helper'>): Recent {
    const isPrimary = kernel?.role === 'Primary';
    const term = `${memory.intent.spec.epoch} ${String(isPrimary)}`;
    const linkHolds =
      kernel?.connection === 'Connected' && kernel.volumes.every((v) => v.replication !== 'Off');
    if (linkHolds || term !== this.term || memory.metadata === 'Stale') this.connects = 0;
    this.term = term;

    const withoutCall = isPrimary && kernel.frozen && unansweredCalls(helper).length === 0;
    return {
      connects: this.connects,
      frozenWithoutCallMs: this.lasted('frozen', withoutCall),
      disklessMs: this.lasted('diskless', kernel?.volumes.some(isDetached) ?? false),
    };
  }

  /** A new spec deserves an attempt at once. */
  hurry(): void {
    for (const pause of this.pauses.values()) pause.until = 0;
  }

  waitMs({ type }: Action): number {
    return Math.max(0, (this.pauses.get(type)?.until ?? 0) - this.clock());
  }

  /** Why one of these, when last tried, failed. */
  problemOf(actions: Action[]): string | undefined {
    return actions.map(({ type }) => this.pauses.get(type)?.problem).find(Boolean);
  }

  succeeded({ type }: Action, { pending }: Result, crowd = 1): void {
    if (type === 'connect') this.connects += 1;
    // A link that this end has closed was not refused.
    if (type === 'cut-link') this.connects = 0;
    if (type === 'resume') this.since.delete('frozen');
    const pauseMs: Partial<Record<Action['type'], number>> = {
      connect: backoff(this.connects),
      reattach: REATTACH_PAUSE_MS,
      'grow-devices': GROW_PAUSE_MS,
      'provide-volumes': RETRY.firstMs,
    };
    const pendingMs = Math.max(PENDING_RETRY.leastMs, PENDING_RETRY.perReplicaMs * crowd);
    this.pauses.set(type, {
      until: this.clock() + (pending ? pendingMs : (pauseMs[type] ?? 0)),
      failures: 0,
    });
  }

  /** Returns whether the failure is news. */
  failed({ type }: Action, error: unknown): boolean {
    const last = this.pauses.get(type);
    const failures = (last?.failures ?? 0) + 1;
    const heldOpen = isHeldOpen(error);
    const problem = heldOpen
      ? 'The VM’s disks are still open on this node. Stop the VM.'
      : errorMessage(error);
    const pauseMs = heldOpen && failures < 200 ? HELD_OPEN_RETRY_MS : backoff(failures);
    this.pauses.set(type, { until: this.clock() + pauseMs, failures, problem });
    return problem !== last?.problem;
  }

  private lasted(state: string, holds: boolean): number {
    if (!holds) {
      this.since.delete(state);
      return 0;
    }
    const since = this.since.get(state) ?? this.clock();
    this.since.set(state, since);
    return this.clock() - since;
  }
}
