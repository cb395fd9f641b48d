import {
  FAILOVER_HOOK_STEPS,
  FailoverRequest,
  PLAN_WAIT_STEPS,
  ROOM_WAIT_STEP,
  type FailoverStep,
} from '@site-recovery/api';
import { isSameJson, keyOf, Outcome, Priority, type Manager } from '@site-recovery/kube';
import type { Estate } from '../estate/estate';
import { watchVms } from '../estate/watches';
import { withHooks } from '../hooks/results';
import { OperationRunner, type Procedure } from '../operations/runner';
import type { Step, StepResult } from '../operations/step';
import { awaitTurnToMove, awaitTurnToStop, takesTurns } from '../plans/turns';
import {
  callOffHooks,
  checkAndPlan,
  hasHooksAt,
  runFirstHooks,
  runLastHooks,
  withHooksThatRan,
} from './hooks';
import { demoteSource, stopSource, verifyTarget } from './prepare';
import { successorOf } from './queue';
import { describeRollback, rollBack } from './roll-back';
import { awaitRoom, needsRoom } from './room';
import { checkTimeout, FailoverRun } from './run';
import { bootTimeoutMs, conclude, finish, promoteTarget, startBatches } from './take-over';

/** A pass reads every member and stores the whole status, so with many VMs on the move it waits for more news. */
const GATHER = { perVmMs: 2, longestMs: 1000 };

const roleChangeTimeout = ({ estate }: FailoverRun): number =>
  estate.tunables.roleChangeTimeout + estate.crowd.queueingMs;
const drainTimeout = ({ estate, object: { spec } }: FailoverRun): number =>
  spec.drainTimeoutSeconds === undefined
    ? estate.tunables.drainTimeout + estate.crowd.queueingMs
    : spec.drainTimeoutSeconds * 1000;

/** A copy that a re-seed was replacing is placed, attached and snapshotted anew. */
function verifyTimeout(run: FailoverRun): number {
  const goesBack = run.moving.some((entry) => {
    const mark = run.member(entry).view.record?.reseeding;
    return mark?.site === run.target && mark.canGoBack;
  });
  const isAwaited = goesBack && run.object.spec.acceptDataLoss;
  return checkTimeout(run) + (isAwaited ? run.estate.tunables.protectPrepareTimeout : 0);
}

type Row = Step<FailoverRun> & {
  name:
    | FailoverStep
    | typeof ROOM_WAIT_STEP
    | (typeof FAILOVER_HOOK_STEPS)[keyof typeof FAILOVER_HOOK_STEPS]
    | (typeof PLAN_WAIT_STEPS)['stop' | 'move'];
  /** Which failovers have this step. All, if absent. */
  only?: (run: FailoverRun) => boolean;
};

const ifPlanned = ({ planned }: FailoverRun): boolean => planned;

/** It has no deadline of its own: each hook has one. */
function hookStep(point: keyof typeof FAILOVER_HOOK_STEPS, run: Row['run']): Row {
  return { name: FAILOVER_HOOK_STEPS[point], run, only: (failover) => hasHooksAt(failover, point) };
}

const STEPS: Row[] = [
  { name: 'Checking', run: checkAndPlan, timeoutMs: checkTimeout },
  { name: PLAN_WAIT_STEPS.stop, run: awaitTurnToStop, only: takesTurns },
  { name: ROOM_WAIT_STEP, run: awaitRoom, only: needsRoom },
  hookStep('BeforeSourceStop', runFirstHooks),
  { name: 'StoppingSource', run: stopSource, timeoutMs: drainTimeout, only: ifPlanned },
  { name: PLAN_WAIT_STEPS.move, run: awaitTurnToMove, only: takesTurns },
  { name: 'DemotingSource', run: demoteSource, timeoutMs: roleChangeTimeout, only: ifPlanned },
  { name: 'VerifyingTarget', run: verifyTarget, timeoutMs: verifyTimeout },
  { name: 'PromotingTarget', run: promoteTarget, timeoutMs: roleChangeTimeout },
  { name: 'StartingVMs', run: startBatches, timeoutMs: bootTimeoutMs },
  { name: 'Finishing', run: finish, timeoutMs: checkTimeout },
  hookStep('AfterCompletion', runLastHooks),
];

const FAILOVER: Procedure<FailoverRequest, FailoverRun> = {
  type: FailoverRequest,
  phases: {
    Queued: 'Pending',
    Running: 'InProgress',
    Succeeded: 'Completed',
    Failed: 'Failed',
    Aborted: 'Aborted',
  },
  queued,
  steps: (run) => STEPS.filter(({ only }) => only?.(run) ?? true),
  commitsAfter: 'VerifyingTarget',
  undo: { name: 'RollingBack', run: undo, timeoutMs: ({ estate }) => estate.tunables.rollbackTimeout },
  successor: ({ estate, object, status }) => successorOf(estate, object, status),
  conclude: (run) =>
    run.status.undo
      ? { succeeded: false, reason: 'Undone', message: withHooksThatRan(run, describeRollback(run)) }
      : withHooks(conclude(run), run.status.hooks),
};

function undo(run: FailoverRun): Promise<StepResult> {
  callOffHooks(run);
  return rollBack(run);
}

function queued({ estate, object, uid }: FailoverRun): { behind?: string } | undefined {
  const group = estate.groups.get({ name: object.spec.protectionGroupRef.name, namespace: estate.namespace });
  const active = group?.status?.activeOperationRef;
  // With no such group there is no queue, and the first step says what is wrong.
  if (!group || active?.uid === uid) return undefined;
  // A drill has the group only until the group's controller has seen this failover.
  return { behind: active?.kind === FailoverRequest.kind ? `${active.kind} ${active.name}` : undefined };
}

export function addFailoverController(manager: Manager, estate: Estate): void {
  const controller = manager.controller({
    name: 'failover-controller',
    kind: 'FailoverRequest',
    workers: 16,
    backoff: { baseMs: 20, maxMs: 2000 },
    patienceMs: () => Math.min(GATHER.longestMs, GATHER.perVmMs * estate.crowd.size),
    isUrgent: (key) => !estate.failovers.get(key)?.status?.startedAt,
    reconcile: async (key, { log }) => {
      const failover = estate.failovers.get(key);
      if (!failover) return Outcome.done;
      return new OperationRunner(estate, FAILOVER, new FailoverRun(estate, failover), log).advance();
    },
  });
  const openIn = (group: string): string[] => estate.failovers.byIndex('openInGroup', group).map(keyOf);
  controller.watch(estate.failovers, {
    keys: (failover) => [keyOf(failover), ...openIn(failover.spec.protectionGroupRef.name)],
  });
  controller.watch(estate.failovers, {
    keys: () => estate.turnstile.line.slice(0, 1).map(keyOf),
    when: (before, after) => !isSameJson(before.status?.step, after.status?.step),
    priority: Priority.high,
  });
  controller.watch(estate.groups, { keys: ({ metadata }) => openIn(metadata.name) });
  controller.watch(estate.planRuns, {
    keys: ({ status }) => status?.groups?.flatMap(({ name }) => openIn(name)),
  });
  watchVms(controller, estate, (vm) => estate.failovers.byIndex('openForVm', vm).map(keyOf));
}
