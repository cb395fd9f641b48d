/** Patience can end at any time, and nothing announces that. */
const REVIEW_MS = 100;

/** Keeps keys back for a while, so that many changes to one cost a single reconciliation. */
export class Backlog {
  /** Oldest first. */
  private readonly held = new Map<string, { since: number; priority: number }>();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    /** How long a key may wait, counted from its first change. It is asked again while keys wait. */
    private readonly patienceMs: () => number,
    private readonly release: (key: string, priority: number) => void,
  ) {}

  add(key: string, priority: number): void {
    const { since = performance.now(), priority: earlier = priority } = this.held.get(key) ?? {};
    this.held.set(key, { since, priority: Math.max(priority, earlier) });
    if (!this.timer) this.review();
  }

  drop(key: string): void {
    this.held.delete(key);
  }

  private review(): void {
    this.timer = undefined;
    const patienceMs = this.patienceMs();
    for (const [key, { since, priority }] of this.held) {
      const waitMs = since + patienceMs - performance.now();
      if (waitMs >= 1) {
        this.timer = setTimeout(() => this.review(), Math.min(waitMs, REVIEW_MS)).unref();
        return;
      }
      this.held.delete(key);
      this.release(key, priority);
    }
  }
}
