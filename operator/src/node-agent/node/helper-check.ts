import {
  HELPER_PATH,
  kernelRunsHelper,
  SELINUX_POLICY,
  SELINUX_POLICY_PATH,
  STATE_ROOT,
  type Host,
} from '@site-recovery/drbd';
import { errorMessage } from '@site-recovery/kube';
import type { NodeProblem } from './module';

/** Each test leaves a dozen lines in the kernel's log. */
const VALID_MS = { passed: 3_600_000, failed: 10_000 };
const REASON = 'HelperCannotRun';
const CANNOT_RUN =
  `The kernel cannot run DRBD’s helper ${HELPER_PATH}, so an unplanned failover to this node would fail. ` +
  `Under SELinux, run this on the node: semodule -i ${SELINUX_POLICY_PATH} && restorecon -R ${STATE_ROOT}. ` +
  'Otherwise see that the file is executable, that its filesystem is not mounted noexec, and that the host has sh, rm and sleep.';

/** Whether the kernel can run the installed helper, as last tested. */
export class HelperCheck {
  private last?: { problem?: NodeProblem; validUntil: number };

  constructor(private readonly host: Host) {}

  forget(): void {
    this.last = undefined;
  }

  async problem(): Promise<NodeProblem | undefined> {
    if (!this.last || performance.now() >= this.last.validUntil) {
      const problem = await this.test();
      this.last = { problem, validUntil: performance.now() + VALID_MS[problem ? 'failed' : 'passed'] };
    }
    return this.last.problem;
  }

  private async test(): Promise<NodeProblem | undefined> {
    try {
      // Written on every node, so that one unit can load it on all of them.
      if ((await this.host.readFile(SELINUX_POLICY_PATH)) !== SELINUX_POLICY)
        await this.host.writeFile(SELINUX_POLICY_PATH, SELINUX_POLICY);
      return (await kernelRunsHelper(this.host)) ? undefined : { reason: REASON, message: CANNOT_RUN };
    } catch (error) {
      // A slow command on a busy node does not undo what the last test proved.
      if (this.last && !this.last.problem) return undefined;
      return { reason: REASON, message: `DRBD’s helper could not be tested: ${errorMessage(error)}` };
    }
  }
}
