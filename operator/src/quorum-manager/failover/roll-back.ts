import { vmKey, type FailoverVmStatus } from '@site-recovery/api';
import { listed } from '../estate/text';
import { inBatches, type Wait } from '../operations/members';
import { done, type StepResult } from '../operations/step';
import { describeVm } from '../vm/describe';
import { lockedBy, releaseAsActive } from '../vm/mutex';
import { runStateOf, savedRunState } from '../vm/run-state';
import { hasPromoted } from '../witness/controller';
import { lift } from '../witness/record';
import { changeRecord, resourceAt } from '../witness/store';
import type { FailoverRun, Member } from './run';

/** Lifts the holds, and starts what was stopped where it was, in boot order. */
export async function rollBack(run: FailoverRun): Promise<StepResult> {
  run.status.dataLost = false;
  const lifted = await run.forEach(run.entries, async ({ entry, view }) => {
    Object.assign(entry, { dataLost: undefined, dataLostSince: undefined });
    const marked = view.record?.heldBy === run.uid || view.record?.demotedBy === run.uid;
    if (marked) await changeRecord(run.estate, view, (record, time) => lift(record, run.uid, time));
    return undefined;
  });
  // The standby controller finishes whatever is left here, once this operation has ended.
  if (run.outOfTime) return done;
  if (lifted.type !== 'done') return lifted;

  for (const batch of inBatches(run.entries.filter((entry) => wasTouched(run, run.member(entry))))) {
    if (!run.estate.sites[run.source].live) return done;
    const result = await run.forEach(batch, (member) => resume(run, member));
    if (result.type !== 'done') return result;
  }
  return done;
}

function isDown({ state, stoppedAt }: FailoverVmStatus): boolean {
  return state === 'Stopping' || (stoppedAt !== undefined && state !== 'RolledBack');
}

function wasTouched(run: FailoverRun, { entry, source }: Member): boolean {
  return isDown(entry) || lockedBy(source.vm) === run.owner;
}

async function resume(run: FailoverRun, { entry, view, source }: Member): Promise<Wait> {
  const { vm, instance } = source;
  const resource = resourceAt(view, run.source);
  // Nothing starts on a drained node. The standby controller gives the VM its run state back.
  if (resource?.status?.drain?.orderedAt) return undefined;
  const writable = view.record && resource?.spec.role === 'Primary' && hasPromoted(view.record, resource);
  if (!writable) return resource?.status?.replica?.problem ?? 'promoting its disks again';

  // A guest that would not stop is running where it was. KubeVirt starts it again if it does stop after all.
  const neverStopped = instance?.status?.phase === 'Running';
  if (vm && lockedBy(vm) === run.owner) {
    const wasRunning = savedRunState(vm)?.booted;
    await releaseAsActive(source);
    if (wasRunning && !neverStopped) return `starting again; ${describeVm(vm, instance)}`;
  } else if (vm && runStateOf(vm, instance).on && !neverStopped) {
    return `starting again; ${describeVm(vm, instance)}`;
  }
  entry.state = 'RolledBack';
  return undefined;
}

export function describeRollback({ entries, estate, status }: FailoverRun): string {
  const stopped = entries.filter(isDown).map(vmKey);
  const place = status.sourceCluster ? estate.nameOf(status.sourceCluster) : '';
  if (stopped.length > 0)
    return `Nothing has moved. ${listed(stopped)} will start again at ${place} as soon as that is possible.`;
  return entries.some(({ state }) => state === 'RolledBack')
    ? `The group runs at ${place}, where it was.`
    : 'Nothing was changed.';
}
