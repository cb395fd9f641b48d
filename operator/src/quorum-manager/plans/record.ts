// What a run keeps of each group's operation, so that its report outlives them.
import { findCondition, secondsBetween, type PlanRunGroup, type PlanRunVm } from '@site-recovery/api';
import { clip } from './abridge';
import { isFailover, type Child } from './run';

const MESSAGE_LENGTH = { running: 300, ended: 2000 };

function vmsOf(child: Child): PlanRunVm[] {
  if (isFailover(child)) return child.status?.vmStatuses?.map(({ readyWhen, ...vm }) => vm) ?? [];
  return (child.status?.vmStatuses ?? []).map(
    ({ name, namespace, bootBatch, state, message, startedAt, readyAt, evidence }) => {
      return { name, namespace, bootBatch, state, message, startedAt, readyAt, evidence };
    },
  );
}

function stateOf(child: Child): PlanRunGroup['state'] {
  if (!child.status?.completedAt) return 'Running';
  const ending = isFailover(child) ? child.status.phase : child.status.result;
  if (ending === 'Completed' || ending === 'Succeeded') return 'Completed';
  return ending === 'Aborted' ? ending : 'Failed';
}

function particularsOf(child: Child): Partial<PlanRunGroup> {
  if (isFailover(child)) {
    const { committedAt, dataLost } = child.status ?? {};
    return { committedAt, dataLost: committedAt ? dataLost : undefined };
  }
  const { snapshotAt, writePauseSeconds, evidence } = child.status ?? {};
  return { snapshotAt, writePauseSeconds, evidence };
}

/** The long lists wait for its end: until then they change often, and the operation itself has them. */
export function recordOf(child: Child, runStartedAt: string | undefined): Partial<PlanRunGroup> {
  const {
    message = 'Waiting for its turn.',
    steps,
    completedAt,
    checks,
    hooks,
    ...status
  } = child.status ?? {};
  const vms = vmsOf(child);
  const readyTimes = vms.flatMap(({ readyAt }) => readyAt ?? []).sort();
  const record: Partial<PlanRunGroup> = {
    state: stateOf(child),
    message: clip(message, completedAt ? MESSAGE_LENGTH.ended : MESSAGE_LENGTH.running),
    operation: { kind: isFailover(child) ? 'FailoverRequest' : 'TestFailover', name: child.metadata.name },
    steps,
    vmsUp: readyTimes.length,
    recoveryTimeTargetSeconds: status.recoveryTimeTargetSeconds,
    ...(vms.length > 0 && { vmCount: vms.length }),
    ...particularsOf(child),
  };
  if (!completedAt) return record;
  return {
    ...record,
    reason: findCondition(child, 'Ready')?.reason,
    completedAt,
    recoveryTimeSeconds: secondsBetween(runStartedAt, readyTimes.at(-1)),
    checks,
    hooks,
    vmStatuses: vms,
  };
}
