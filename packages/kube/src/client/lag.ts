const REMEMBERED_MS = 2000;

function median(values: number[]): number {
  return values.sort((a, b) => a - b)[Math.floor(values.length / 2)] ?? 0;
}

/** Tells a server that is behind with its work from one that is far away, by comparing it with its own best. */
export class Lag {
  private bestMs = Infinity;
  private readonly recent: { at: number; tookMs: number }[] = [];
  private readonly unanswered = new Set<{ sentAt: number }>();

  async measure<T>(answer: Promise<T>): Promise<T> {
    const request = { sentAt: performance.now() };
    this.unanswered.add(request);
    const result = await answer.finally(() => this.unanswered.delete(request));
    const tookMs = performance.now() - request.sentAt;
    this.bestMs = Math.min(this.bestMs, tookMs);
    this.forgetOld();
    this.recent.push({ at: performance.now(), tookMs });
    return result;
  }

  /** By the answers of the last two seconds, or by the requests that still wait: a stalled server gives no answers. */
  get ms(): number {
    this.forgetOld();
    const tookMs = median(this.recent.map((answer) => answer.tookMs));
    const waitedMs = median([...this.unanswered].map(({ sentAt }) => performance.now() - sentAt));
    return Math.max(0, Math.max(tookMs, waitedMs) - (this.bestMs === Infinity ? 0 : this.bestMs));
  }

  private forgetOld(): void {
    const since = performance.now() - REMEMBERED_MS;
    while (this.recent[0] && this.recent[0].at < since) this.recent.shift();
  }
}
