/** Fewer keys than this keep nothing waiting. */
const CROWD = 10;
/** Shorter than the second after which stuck work is tried again, so that being stuck is no rush. */
const LULL_MS = 750;
/** The larger the crowd, the longer a busy server may go silent in the middle of it. */
const LULL_OF_NEWS = { perKeyMs: 25, longestMs: 4000 };

/** Tells when work is being done on many keys in quick succession. It lasts only while that work makes progress. */
export class Rush {
  private readonly keys = new Set<string>();
  private beganAt = 0;
  private lastAt = -Infinity;
  private isOfNews = false;

  constructor(private readonly clock: () => number = () => performance.now()) {}

  /** For things that happen once, and are never tried again. It outlasts a longer lull. */
  static ofNews(clock?: () => number): Rush {
    const rush = new Rush(clock);
    rush.isOfNews = true;
    return rush;
  }

  note(key: string): void {
    const now = this.clock();
    if (now - this.lastAt >= this.lullMs) {
      this.keys.clear();
      this.beganAt = now;
    }
    this.lastAt = now;
    this.keys.add(key);
  }

  /** How many keys are in it. 0 while there is no rush. */
  get size(): number {
    return this.keys.size >= CROWD && this.clock() - this.lastAt < this.lullMs ? this.keys.size : 0;
  }

  get lastedMs(): number {
    return this.size > 0 ? this.clock() - this.beganAt : 0;
  }

  private get lullMs(): number {
    const { perKeyMs, longestMs } = LULL_OF_NEWS;
    return this.isOfNews ? Math.max(LULL_MS, Math.min(longestMs, perKeyMs * this.keys.size)) : LULL_MS;
  }
}
