/** Fewer keys than this keep nothing waiting. */
const CROWD = 10;
/** Shorter than the second after which stuck work is tried again, so that being stuck is no rush. */
const LULL_MS = 750;

/** Tells when work is being done on many keys in quick succession. It lasts only while that work makes progress. */
export class Rush {
  private readonly keys = new Set<string>();
  private beganAt = 0;
  private lastAt = -Infinity;

  constructor(private readonly clock: () => number = () => performance.now()) {}

  note(key: string): void {
    const now = this.clock();
    if (now - this.lastAt >= LULL_MS) {
      this.keys.clear();
      this.beganAt = now;
    }
    this.lastAt = now;
    this.keys.add(key);
  }

  /** How many keys are in it. 0 while there is no rush. */
  get size(): number {
    return this.keys.size >= CROWD && this.clock() - this.lastAt < LULL_MS ? this.keys.size : 0;
  }

  get lastedMs(): number {
    return this.size > 0 ? this.clock() - this.beganAt : 0;
  }
}
