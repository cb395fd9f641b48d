import { Rush } from '@site-recovery/kube';

/** A crowd that never comes to rest must not keep the thin pool filling. */
const LONGEST_MS = 600_000;
/** The VMs start after their last orders. */
const AFTERMATH_MS = 30_000;

/** Tells when the witness is sending this site new orders for a crowd of VMs, and announces the end of that. */
export class Moves {
  private readonly rush = Rush.ofNews();
  private crowd?: { since: number; timer: NodeJS.Timeout };

  constructor(private readonly onEnd: () => void) {}

  get areMany(): boolean {
    return this.crowd !== undefined;
  }

  note(resource: string): void {
    this.rush.note(resource);
    if (this.rush.size === 0 || this.rush.lastedMs > LONGEST_MS - AFTERMATH_MS) return;
    this.crowd ??= { since: performance.now(), timer: setTimeout(() => this.end(), AFTERMATH_MS).unref() };
    if (performance.now() - this.crowd.since <= LONGEST_MS - AFTERMATH_MS) this.crowd.timer.refresh();
  }

  private end(): void {
    this.crowd = undefined;
    this.onEnd();
  }
}
