import { sleep } from '@site-recovery/kube';

const ATTENTION_MS = 500;

export const UNFINISHED = Symbol('unfinished');

/**
 * One slow job at a time, beside a replica's loop. When a site dies, every VM's snapshots queue up for LVM,
 * and the failover must not wait behind them.
 */
export class Background {
  private job?: { key: string; result: Promise<unknown> };

  /** Starts the job of this key unless one is under way, and gives its result if that comes soon. */
  async attend<T>(
    key: string,
    work: () => Promise<T>,
    { briefly = false } = {},
  ): Promise<T | typeof UNFINISHED> {
    const waitMs = briefly ? 1 : ATTENTION_MS;
    if (this.job && this.job.key !== key) {
      if (!(await this.endsWithin(waitMs))) return UNFINISHED;
      this.job = undefined;
    }
    const job = (this.job ??= { key, result: work() });
    if (!(await this.endsWithin(waitMs))) return UNFINISHED;
    this.job = undefined;
    return job.result as Promise<T>;
  }

  /** Whether a job is running that does not end soon. */
  async isBusy(): Promise<boolean> {
    return !(await this.endsWithin(ATTENTION_MS));
  }

  /** Resolves once no job is running, however it ends. */
  async idle(): Promise<void> {
    await Promise.allSettled([this.job?.result]);
  }

  /** Waits for the job, and drops its result. */
  async forget(): Promise<void> {
    await this.idle();
    this.job = undefined;
  }

  private async endsWithin(waitMs: number): Promise<boolean> {
    const stop = new AbortController();
    const ended = await Promise.race([
      this.idle().then(() => true),
      sleep(waitMs, stop.signal).then(() => false),
    ]);
    stop.abort();
    return ended;
  }
}
