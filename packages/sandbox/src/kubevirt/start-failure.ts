// An instance that ends without ever having run is a failed start. KubeVirt counts those, and backs off.
import type { VirtualMachine, VirtualMachineInstance } from '@site-recovery/api';
import { z } from 'zod';
import { hasEnded, runStrategyOf } from './run-strategy';

const BACKOFF_SECONDS = { first: 10, longest: 300 };
const RETRYING_STRATEGIES = ['Always', 'RerunOnFailure', 'Once'];

const startFailure = z.object({
  consecutiveFailCount: z.number(),
  lastFailedVMIUID: z.string().optional(),
  retryAfterTimestamp: z.string(),
});
type StartFailure = z.infer<typeof startFailure>;

const failureOf = (vm: VirtualMachine): StartFailure | undefined =>
  startFailure.safeParse(vm.status?.startFailure).data;

/** The simulator gives an instance its node when it begins to run. */
const hasRun = (vmi: VirtualMachineInstance | undefined): boolean => vmi?.status?.nodeName !== undefined;

export function nextStartFailure(
  vm: VirtualMachine,
  vmi: VirtualMachineInstance | undefined,
): StartFailure | undefined {
  const last = failureOf(vm);
  if (hasRun(vmi) || !RETRYING_STRATEGIES.includes(runStrategyOf(vm))) return undefined;
  if (!vmi || !hasEnded(vmi) || last?.lastFailedVMIUID === vmi.metadata.uid) return last;
  const consecutiveFailCount = (last?.consecutiveFailCount ?? 0) + 1;
  const seconds = Math.min(BACKOFF_SECONDS.first * consecutiveFailCount ** 2, BACKOFF_SECONDS.longest);
  const retryAfterTimestamp = new Date(Date.now() + seconds * 1000).toISOString();
  return { consecutiveFailCount, lastFailedVMIUID: vmi.metadata.uid, retryAfterTimestamp };
}

export function backoffLeftMs(vm: VirtualMachine): number {
  const failure = failureOf(vm);
  return failure ? Math.max(0, Date.parse(failure.retryAfterTimestamp) - Date.now()) : 0;
}
