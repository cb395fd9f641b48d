// Lets failovers in as fast as the API servers can take them. All at once they would end no sooner, and every VM
// would be down until the last was up. Slow guests hold up nobody, since they ask nothing of the API servers.
import { PLAN_WAIT_STEPS, ROOM_WAIT_STEP, type FailoverRequest } from '@site-recovery/api';
import type { Informer } from '@site-recovery/kube';

/** This many VMs may always be under way. */
export const ROOM_FOR_VMS = 100;
/** More join them while writes take at most this much longer than at their best. */
const MOST_LAG_MS = 100;
/** Time for the work of those that were let in to show in the lag. */
const PAUSE_PER_VM_MS = 10;
/** A server that is slow for reasons of its own does not stop the line. */
const LONGEST_PAUSE_MS = 10_000;
/** Nothing announces that a server has caught up. */
const REVIEW_MS = { next: 100, others: 5000 };

const WAITING_STEPS: string[] = ['Checking', ROOM_WAIT_STEP, ...Object.values(PLAN_WAIT_STEPS)];

const vmsOf = (failovers: FailoverRequest[]): number =>
  failovers.reduce((sum, { status }) => sum + (status?.vmStatuses?.length ?? 0), 0);

/** The VMs of an unplanned failover are down already. So are the dependants of a plan's group that comes late. */
function placeOf({ metadata, spec, status }: FailoverRequest): string {
  return [spec.failoverType === 'unplanned' ? 0 : 1, status?.startedAt, metadata.name].join();
}

export class Turnstile {
  /** By uid, those that were let in and whose status does not say so yet. */
  private readonly admitted = new Set<string | undefined>();
  private last = { at: -Infinity, vms: 0 };

  constructor(
    private readonly failovers: Pick<Informer<FailoverRequest>, 'byIndex' | 'onChange'>,
    private readonly clock: () => number = () => performance.now(),
  ) {
    failovers.onChange((previous, current) => {
      if (current?.status?.step?.state !== ROOM_WAIT_STEP) this.admitted.delete(previous?.metadata.uid);
    });
  }

  /** Those that wait, the next one first. */
  get line(): FailoverRequest[] {
    return this.open
      .filter((failover) => this.isWaiting(failover))
      .sort((a, b) => (placeOf(a) < placeOf(b) ? -1 : 1));
  }

  /** Lets it in and gives 0, or gives when to ask again. */
  ask(failover: FailoverRequest, lagMs: number): number {
    if (!this.isWaiting(failover)) return 0;
    const ahead = this.line.filter((other) => placeOf(other) < placeOf(failover));
    const underWay = this.open.filter(
      ({ metadata, status }) =>
        this.admitted.has(metadata.uid) || !WAITING_STEPS.includes(status?.step?.state ?? 'Checking'),
    );
    if (vmsOf(underWay) + vmsOf(ahead) >= ROOM_FOR_VMS) {
      if (ahead.length > 0) return REVIEW_MS.others;
      const pauseMs = lagMs > MOST_LAG_MS ? LONGEST_PAUSE_MS : PAUSE_PER_VM_MS * this.last.vms;
      const leftMs = this.last.at + pauseMs - this.clock();
      if (leftMs > 0) return Math.min(leftMs, REVIEW_MS.next);
    }
    this.admitted.add(failover.metadata.uid);
    this.last = { at: this.clock(), vms: vmsOf([failover]) };
    return 0;
  }

  private get open(): FailoverRequest[] {
    return this.failovers.byIndex('open', '');
  }

  /** The step has a deadline only once the failover has been let in. */
  private isWaiting({ metadata, status }: FailoverRequest): boolean {
    return (
      status?.step?.state === ROOM_WAIT_STEP && !status.step.deadline && !this.admitted.has(metadata.uid)
    );
  }
}
