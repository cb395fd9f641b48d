// What goes first when there is more to do than the API servers can take at once: grants, since guests are frozen
// until they have theirs; then failovers; and last whatever only reports on these.
import { Rush } from '@site-recovery/kube';

/** A group's report reads every member, so in a large zone it always waits a moment for more news. */
const GROUP_REPORT = { calm: { perVmMs: 3, longestMs: 500 }, inRush: { perVmMs: 30, longestMs: 20_000 } };
const VM_REPORT_MS = 60_000;

export class Precedence {
  /** Each of these is told of the VMs that its kind of work is being done on. */
  readonly grants = Rush.ofNews();
  readonly failovers = Rush.ofNews();
  readonly protections = new Rush();

  constructor(private readonly vmsInZone: () => number) {}

  /** How long the status of a whole group may lag. People watch these, so they are never kept back for long. */
  readonly groupReportMs = (): number => {
    const { calm, inRush } = GROUP_REPORT;
    return Math.max(
      Math.min(calm.longestMs, calm.perVmMs * this.vmsInZone()),
      Math.min(inRush.longestMs, inRush.perVmMs * this.vmsInRush),
    );
  };

  /** How long a report in a VM's ProtectionRequest may lag. Each can cost the witness a compare-and-set. */
  readonly vmReportMs = (): number => (this.vmsInRush > 0 ? VM_REPORT_MS : 0);

  private get vmsInRush(): number {
    return Math.max(this.grants.size, this.failovers.size, this.protections.size);
  }
}
