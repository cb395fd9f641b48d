import { Outcome } from '@site-recovery/kube';

const PATIENCE_MS = 2000;
/** A leader that gets through other jobs, and leaves one for this long, is failing at that one. */
const LONGEST_WAIT_MS = 30_000;
const IN_CHARGE_MS = 10_000;

/**
 * Lets the replica that does not lead do witness work that the leader has left undone. Guests are frozen
 * meanwhile, and a dead leader's lease takes minutes to expire. Both acting at once is safe, but doubles the
 * requests, so a leader that is working through a long queue is left to it.
 */
export class Deputy {
  private readonly waitingSince = new Map<string, number>();
  private leaderSeenAt = -Infinity;
  private inChargeUntil = 0;

  constructor(
    private readonly isLeader: () => boolean,
    private readonly clock: () => number = () => performance.now(),
  ) {}

  /** Runs the work if it is this replica's turn. Undefined means that there is none. */
  async handle(job: string, work: (() => Promise<unknown>) | undefined): Promise<Outcome> {
    if (!work) {
      if (this.waitingSince.delete(job)) this.leaderSeenAt = this.clock();
      return Outcome.done;
    }
    const waitMs = this.timeUntilTurn(job);
    if (waitMs > 0) return Outcome.later(waitMs);
    await work();
    this.waitingSince.delete(job);
    return Outcome.done;
  }

  private timeUntilTurn(job: string): number {
    const time = this.clock();
    if (this.isLeader() || time < this.inChargeUntil) return 0;
    const since = this.waitingSince.get(job) ?? time;
    this.waitingSince.set(job, since);
    const silentAt = Math.max(since, this.leaderSeenAt) + PATIENCE_MS;
    if (silentAt <= time) this.inChargeUntil = time + IN_CHARGE_MS;
    return Math.min(silentAt, since + LONGEST_WAIT_MS) - time;
  }
}
