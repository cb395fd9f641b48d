const QUEUEING = { everyVms: 100, addsMs: 15_000 };

/** The VMs in failovers that have not ended. They all share the same API servers. */
export class Crowd {
  size = 0;
  private largest = 0;

  count(vms: number): void {
    this.size = vms;
    // The last to be served have waited behind all the others, so the allowance stays until they are through.
    this.largest = vms === 0 ? 0 : Math.max(this.largest, vms);
  }

  /** What a default deadline gains, so that no step fails merely for having queued behind other VMs. */
  get queueingMs(): number {
    return Math.floor(this.largest / QUEUEING.everyVms) * QUEUEING.addsMs;
  }
}
