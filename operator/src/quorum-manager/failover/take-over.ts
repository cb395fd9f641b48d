// The steps after the point of no return. They never fail as a whole: a VM that does not make it is named.
import { isPaired, isPaused, vmKey, type FailoverVmStatus, type HookPoint } from '@site-recovery/api';
import { errorMessage, isConflict } from '@site-recovery/kube';
import { listed, now } from '../estate/text';
import { inBatches, type Wait } from '../operations/members';
import { done, instant, waiting, type StepResult } from '../operations/step';
import { describeVm } from '../vm/describe';
import { intendedRunState, lockedBy, releaseAsActive, releaseAsStandby, startVm } from '../vm/mutex';
import { isBooted, isReady, savedRunState } from '../vm/run-state';
import { servesState } from '../vm/volumes';
import { hasPromoted } from '../witness/controller';
import { move } from '../witness/record';
import { changeRecord, resourceAt } from '../witness/store';
import { awaitHooks, batchHooksMs } from './hooks';
import { describeLoss, dropOut, type FailoverRun, type Member } from './run';

export function promoteTarget(run: FailoverRun): Promise<StepResult> {
  return run.forEach(run.moving, async ({ entry, view }) => {
    const { record } = view;
    if (record?.heldBy === run.uid) {
      // An emergency override is recorded even under a hold, and the witness may have heard of one just now.
      if (record.owner !== run.target && !isPaired(record) && !entry.dataLost) {
        Object.assign(entry, { dataLost: true, dataLostSince: record.unpairedSince });
        run.status.dataLost = true;
      }
      const order = { by: run.uid, target: run.target, acceptDataLoss: run.object.spec.acceptDataLoss };
      await changeRecord(run.estate, view, (current, time) => move(current, order, time));
      entry.state = 'Promoting';
      return 'promoting its disks';
    }
    if (record?.owner !== run.target)
      return dropOut(entry, 'Failed', 'its witness record was replaced before it had moved');

    const resource = resourceAt(view, run.target);
    entry.state =
      resource && hasPromoted(record, resource) && servesState(resource) ? 'Promoted' : 'Promoting';
    if (entry.state === 'Promoted') return undefined;
    const problem = resource?.status?.replica?.problem ?? resource?.status?.claimsProblem;
    if (!run.outOfTime) return problem ?? 'promoting its disks';
    return dropOut(
      entry,
      'Failed',
      `its disks were not promoted in time: ${problem ?? 'the node’s agent has not answered'}`,
    );
  });
}

function batchTimeoutMs({ object, estate }: FailoverRun): number {
  const seconds = object.spec.batchBootTimeoutSeconds;
  return seconds === undefined ? estate.tunables.batchBootTimeout : seconds * 1000;
}

/** A limit that the request itself sets is kept to the second. */
function batchLimitMs(run: FailoverRun): number {
  const isDefault = run.object.spec.batchBootTimeoutSeconds === undefined;
  return batchTimeoutMs(run) + (isDefault ? run.estate.crowd.queueingMs : 0);
}

/** Each batch has its own limit. This one only bounds the whole, with room for the last batch to report. */
export function bootTimeoutMs(run: FailoverRun): number {
  return (inBatches(run.moving).length + 1) * batchLimitMs(run) + batchHooksMs(run);
}

const isPending = ({ state }: FailoverVmStatus): boolean => state === 'Promoted' || state === 'Starting';

/** The step's deadline has room for hooks and VMs, unless no manager was there for long. Then the VMs come first. */
async function hooksAt(run: FailoverRun, point: HookPoint, batch: number): Promise<StepResult | undefined> {
  if (!run.status.hooks) return undefined;
  const batchesLeft = new Set(run.entries.filter(isPending).map(({ bootBatch }) => bootBatch)).size;
  const isLate =
    batchesLeft > 0 && Date.now() + batchesLeft * batchTimeoutMs(run) > instant(run.status.step?.deadline);
  const hurry = isLate ? 'The time that was left was needed to start the VMs.' : undefined;
  return awaitHooks(run, point, { batch, hurry });
}

export async function startBatches(run: FailoverRun): Promise<StepResult> {
  for (const members of inBatches(run.entries)) {
    const number = members[0]?.bootBatch ?? 1;
    const before = await hooksAt(run, 'BeforeBootBatch', number);
    if (before) return before;

    const batch = members.filter(isPending);
    const timeLeftMs = (entry: FailoverVmStatus): number =>
      run.estate.timeLeftMs(entry.startedAt, instant(entry.startedAt) + batchLimitMs(run));
    const result = await run.forEach(batch, (member) =>
      boot(run, member, run.outOfTime || timeLeftMs(member.entry) <= 0),
    );
    if (result.type === 'waiting') {
      const limits = batch.filter(({ state }) => state === 'Starting').map(timeLeftMs);
      return waiting(
        `Batch ${number}: ${result.message ?? ''}`,
        Math.min(result.wakeInMs ?? Infinity, ...limits),
      );
    }
    const after = await hooksAt(run, 'AfterBootBatch', number);
    if (after) return after;
  }
  return done;
}

async function boot(run: FailoverRun, { entry, source, target }: Member, late: boolean): Promise<Wait> {
  const { vm, instance, site } = target;
  const unreachable = 'the target cannot be reached';
  if (!site.live) return late ? dropOut(entry, 'Failed', unreachable) : unreachable;
  const stoppedByUs = source.vm && lockedBy(source.vm) === run.owner ? savedRunState(source.vm) : undefined;
  const state = stoppedByUs ?? intendedRunState(target);
  if (!vm || !state)
    return dropOut(entry, 'Failed', 'there is no standby VM at the target; its disks are there, and Primary');
  // A paused guest never becomes Ready.
  const arrived = state.paused ? isPaused(instance) : isReady(instance, entry.readyWhen);
  if (entry.state === 'Starting' && arrived) {
    Object.assign(entry, { state: 'Running', readyAt: now() });
    return undefined;
  }

  const progress = isReady(instance, 'Ready')
    ? 'its guest agent has not connected'
    : isBooted(instance)
      ? 'booted, not ready yet'
      : describeVm(vm, instance);

  if (late) {
    // The VM's status says nothing of a write that was refused, so that is tried once more.
    const refusal = await startVm(run.estate, target, run.owner, state).catch((error: unknown) =>
      isConflict(error) ? undefined : errorMessage(error),
    );
    return dropOut(entry, 'Failed', `it was not ready in time: ${refusal ?? progress}`);
  }
  if (state.on) Object.assign(entry, { state: 'Starting', startedAt: entry.startedAt ?? now() });

  await startVm(run.estate, target, run.owner, state);
  if (!state.on) entry.state = 'Off';
  return state.on ? progress : undefined;
}

/** Lets go of the VMs. What cannot be reached now is left to the standby controller, and not waited for. */
export async function finish(run: FailoverRun): Promise<StepResult> {
  if (run.outOfTime) return done;
  return run.forEach(run.entries, async ({ entry, view, source, target }) => {
    if (view.record?.owner !== run.target) return undefined;
    const isOurs = target.site.live && lockedBy(target.vm) === run.owner;
    const released = !isOurs || (await releaseAsActive(target));
    if (source.site.live && lockedBy(source.vm) === run.owner) await releaseAsStandby(source);
    return released || entry.state !== 'Off' || !target.vm
      ? undefined
      : `getting its run strategy back; ${describeVm(target.vm, target.instance)}`;
  });
}

export function conclude(run: FailoverRun): { succeeded: boolean; reason: string; message: string } {
  const { status, entries } = run;
  const lastReady =
    entries
      .flatMap(({ readyAt }) => readyAt ?? [])
      .sort()
      .at(-1) ?? now();
  status.recoveryTimeSeconds =
    Math.round((Date.parse(lastReady) - Date.parse(status.startedAt ?? lastReady)) / 10) / 100;

  const lossy = entries.filter(({ dataLost }) => dataLost).map(describeLoss);
  const cause = run.object.spec.acceptDataLoss
    ? 'Data loss was accepted'
    : 'The source used the emergency override';
  const data =
    lossy.length > 0
      ? `${cause}: writes may be missing from ${listed(lossy)}.`
      : 'No acknowledged write was lost.';
  const place = run.estate.nameOf(run.target);
  const casualties = entries.filter(({ state }) => state === 'Failed' || state === 'NotRecovered');
  if (casualties.length === 0) {
    return {
      succeeded: true,
      reason: 'Completed',
      message: `Moved to ${place} in ${status.recoveryTimeSeconds} s. ${data}`,
    };
  }
  const named = casualties.map(
    (entry) =>
      `${vmKey(entry)} ${entry.state === 'Failed' ? 'failed' : 'was not recovered'} (${entry.message ?? ''})`,
  );
  return {
    succeeded: false,
    reason: 'PartlyRecovered',
    message: `${entries.length - casualties.length} of ${entries.length} VMs were recovered at ${place}; ${listed(named)}. Of those that moved: ${data}`,
  };
}
