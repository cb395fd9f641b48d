const REMEMBERED_MS = 2000;

/** Tells a server that is behind with its work from one that is far away, by comparing it with its own best. */
export class Lag {
  private bestMs = Infinity;
  private readonly recent: { at: number; tookMs: number }[] = [];

  constructor(private readonly clock: () => number = () => performance.now()) {}

  note(tookMs: number): void {
    this.bestMs = Math.min(this.bestMs, tookMs);
    this.forgetOld();
    this.recent.push({ at: this.clock(), tookMs });
  }

  /** By how much the median of the last two seconds exceeds the best. 0 if nothing was noted in them. */
  get ms(): number {
    this.forgetOld();
    const times = this.recent.map(({ tookMs }) => tookMs).sort((a, b) => a - b);
    const median = times[Math.floor(times.length / 2)];
    return median === undefined ? 0 : median - this.bestMs;
  }

  private forgetOld(): void {
    const since = this.clock() - REMEMBERED_MS;
    while (this.recent[0] && this.recent[0].at < since) this.recent.shift();
  }
}
