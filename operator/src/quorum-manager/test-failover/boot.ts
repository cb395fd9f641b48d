import {
  secondsBetween,
  VirtualMachine,
  vmKey,
  type BootEvidence,
  type DrillVmStatus,
} from '@site-recovery/api';
import type { SiteView } from '../estate/estate';
import { listed, now } from '../estate/text';
import { forEachMember, inBatches, type Wait } from '../operations/members';
import { done, instant, waiting, type StepResult } from '../operations/step';
import { describeVm } from '../vm/describe';
import { intendedRunState } from '../vm/mutex';
import { isBooted, isHalted, isReady } from '../vm/run-state';
import { evidenceGiven, weakest } from './evidence';
import { awaitHooks } from './hooks';
import type { DrillRun } from './run';

const LACKING: Record<BootEvidence, string> = {
  GuestAgent: 'it runs, but its guest agent has not connected',
  ReadinessProbe: 'it runs, but its readiness probe has not passed',
  Started: 'it runs, but KubeVirt does not call it Ready',
};

/** Each batch starts once the one before is ready, as in a failover. This step ends when the last one runs. */
export async function startVms(run: DrillRun): Promise<StepResult> {
  const batches = inBatches(run.entries);
  for (const [index, batch] of batches.entries()) {
    const next = batches[index + 1];
    if (next?.some(({ state }) => state !== 'Created' && state !== 'Failed')) continue;
    const number = batch[0]?.bootBatch ?? 1;
    const before = await awaitHooks(run, 'BeforeBootBatch', number);
    if (before) return before;
    const result = await attend(run, batch, async (entry) => {
      await start(run, entry);
      const wait = judge(run, entry);
      const { instance } = run.copyOf(entry);
      if (!next) return isBooted(instance) ? undefined : wait;
      const unready = entry.state === 'Passed' && !isReady(instance, 'Ready') && timeLeftMs(run, entry) > 0;
      return unready ? LACKING.ReadinessProbe : wait;
    });
    if (result.type === 'waiting')
      return waiting(`Batch ${number}: ${result.message ?? ''}`, result.wakeInMs);
    const after = next && (await awaitHooks(run, 'AfterBootBatch', number));
    if (after) return after;
  }
  return done;
}

export function verify(run: DrillRun): Promise<StepResult> {
  return attend(run, run.entries, (entry) => judge(run, entry));
}

/** Also comes back when the first of those that still wait runs out of time. */
async function attend(
  run: DrillRun,
  entries: DrillVmStatus[],
  work: (entry: DrillVmStatus) => Wait | Promise<Wait>,
): Promise<StepResult> {
  const result = await forEachMember(entries, work);
  if (result.type !== 'waiting') return result;
  const limits = entries.filter(({ state }) => state !== 'Failed').map((entry) => timeLeftMs(run, entry));
  return { ...result, wakeInMs: Math.min(result.wakeInMs ?? Infinity, ...limits.filter((ms) => ms > 0)) };
}

function timeLeftMs({ estate }: DrillRun, { startedAt }: DrillVmStatus): number {
  return estate.timeLeftMs(startedAt, instant(startedAt) + estate.tunables.batchBootTimeout);
}

async function start(run: DrillRun, entry: DrillVmStatus): Promise<void> {
  if (entry.state !== 'Created') return;
  const { site } = run;
  if (intendedRunState(run.estate.view(entry).at[site.id])?.on === false) {
    Object.assign(entry, { state: 'Off', evidence: undefined });
    return;
  }
  const startedAt = now();
  const ref = { name: entry.copyName, namespace: run.namespace };
  await site.client.patch(VirtualMachine, ref, { spec: { runStrategy: 'Always' } });
  Object.assign(entry, { state: 'Starting', startedAt });
}

function judge(run: DrillRun, entry: DrillVmStatus): Wait {
  if (entry.state !== 'Starting') return undefined;
  const copy = run.copyOf(entry);
  const wanted = entry.evidence ?? 'Started';
  const evidence = evidenceGiven(wanted, copy.instance);
  if (evidence) {
    const readyAt = now();
    const bootTimeSeconds = secondsBetween(entry.startedAt, readyAt);
    Object.assign(entry, { state: 'Passed', evidence, readyAt, bootTimeSeconds });
    return undefined;
  }
  const progress = describeCopy(copy, wanted);
  if (timeLeftMs(run, entry) > 0) return progress;
  Object.assign(entry, { state: 'Failed', message: `not ready within batchBootTimeout: ${progress}` });
  return undefined;
}

function describeCopy({ vm, instance }: SiteView, wanted: BootEvidence): string {
  if (!vm) return 'its copy has been deleted';
  if (isHalted(vm)) return 'its copy has been stopped';
  return isBooted(instance) ? LACKING[wanted] : describeVm(vm, instance);
}

export function conclude({ status, entries }: DrillRun): {
  succeeded: boolean;
  reason: string;
  message: string;
} {
  const passed = entries.filter(({ state }) => state === 'Passed');
  const failures = entries.filter(({ state }) => state === 'Failed');
  if (failures.length > 0) {
    const named = failures.map((entry) => `${vmKey(entry)} (${entry.message ?? ''})`);
    const message = `${failures.length} of ${entries.length} VMs failed: ${listed(named)}.`;
    return { succeeded: false, reason: 'NotBooted', message };
  }
  const times = passed.flatMap(({ startedAt = '', readyAt = '' }) => [startedAt, readyAt]).sort();
  status.bootTimeSeconds = secondsBetween(times[0], times.at(-1));
  status.evidence = weakest(passed.map(({ evidence }) => evidence));

  const unproven = passed.filter(({ evidence }) => evidence === 'Started').map(vmKey);
  const off = entries.filter(({ state }) => state === 'Off').map(vmKey);
  const sentences = [
    passed.length > 0 &&
      `${passed.length} of ${entries.length} VMs ${unproven.length > 0 ? 'started' : 'booted'} in ${status.bootTimeSeconds ?? 0} s.`,
    unproven.length > 0 &&
      `Nothing shows that the guest booted, for lack of a guest agent or a readiness probe: ${listed(unproven)}.`,
    off.length > 0 && `Off in production, and so not started: ${listed(off)}.`,
    status.writePauseSeconds !== undefined && `Writes paused for ${status.writePauseSeconds} s.`,
  ];
  return { succeeded: true, reason: 'Succeeded', message: sentences.filter(Boolean).join(' ') };
}
