// The two steps at which a failover of a planned run waits for the run's other groups.
import { parentOf, PlanRun, type PlanRunGroup } from '@site-recovery/api';
import { listed } from '../estate/text';
import type { FailoverRun } from '../failover/run';
import { done, failed, waiting, type StepResult } from '../operations/step';
import { awaitedToMove, awaitedToStop } from './order';

export function takesTurns({ planned, object }: FailoverRun): boolean {
  return planned && parentOf(object)?.kind === PlanRun.kind;
}

function turn(
  obstacle: (groups: PlanRunGroup[], own: PlanRunGroup) => string | undefined,
): (run: FailoverRun) => StepResult {
  return ({ estate, object }) => {
    const { name = '', uid } = parentOf(object) ?? {};
    const parent = estate.planRuns.get({ name, namespace: estate.namespace });
    const groups = parent?.status?.groups ?? [];
    const own = groups.find((group) => group.name === object.spec.protectionGroupRef.name);
    if (!parent || parent.metadata.uid !== uid || !own)
      return failed('RunDeleted', `PlanRun ${name}, which made this failover, has been deleted.`);
    if (parent.spec.abort || parent.status?.undo) return waiting(`PlanRun ${name} is being aborted.`);
    const wait = obstacle(groups, own);
    return wait ? waiting(wait) : done;
  };
}

export const awaitTurnToStop = turn((groups, own) => {
  const { toPass, toStop } = awaitedToStop(groups, own);
  if (toPass.length > 0) return `Waiting for the checks of ${listed(toPass)} to pass.`;
  return toStop.length > 0 ? `Waiting for ${listed(toStop)} to stop first.` : undefined;
});

export const awaitTurnToMove = turn((groups, own) => {
  const awaited = awaitedToMove(groups, own);
  return awaited.length > 0 ? `Stopped. Waiting for ${listed(awaited)} to be up.` : undefined;
});
