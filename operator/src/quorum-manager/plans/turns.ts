// The two steps at which a failover of a planned run waits for the run's other groups.
import { parentOf, PlanRun, type ClusterId, type PlanRunGroup } from '@site-recovery/api';
import { listed } from '../estate/text';
import type { FailoverRun } from '../failover/run';
import { awaitSites, done, failed, waiting, withDeadline, type StepResult } from '../operations/step';
import { awaitedToMove, awaitedToStop, hasEnded } from './order';

export function takesTurns({ planned, object }: FailoverRun): boolean {
  return planned && parentOf(object)?.kind === PlanRun.kind;
}

/** Its checks passed some time ago, so no VM is stopped unless both sites still answer. */
export function awaitTurnToStop(run: FailoverRun): StepResult {
  return awaitSitesBriefly(run, run.source, run.target) ?? awaitOthersToStop(run);
}

export function awaitOthersToStop(run: FailoverRun): StepResult {
  return awaitTurn(run, (groups, own) => {
    const { toPass, toStop } = awaitedToStop(groups, own);
    if (toPass.length > 0) return `Waiting for the checks of ${listed(toPass)} to pass.`;
    return toStop.length > 0 ? `Waiting for ${listed(toStop)} to stop first.` : undefined;
  });
}

/** A lost target fails its dependencies, and it then starts again after them. */
export function awaitTurnToMove(run: FailoverRun): StepResult {
  return (
    awaitSitesBriefly(run, run.source) ??
    awaitTurn(run, (groups, own) => {
      const awaited = awaitedToMove(groups, own);
      return awaited.length > 0 ? `Stopped. Waiting for ${listed(awaited)} to be up.` : undefined;
    })
  );
}

/** The other groups' deadlines bound a wait for them. A step has one of its own only while a site is away. */
function awaitSitesBriefly(
  { estate, status: { step } }: FailoverRun,
  ...ids: ClusterId[]
): StepResult | undefined {
  const wait = awaitSites(estate, ...ids);
  if (step && !wait) step.deadline = undefined;
  return wait && withDeadline(step, estate.tunables.checkTimeout, wait);
}

function awaitTurn(
  { estate, object }: FailoverRun,
  obstacle: (groups: PlanRunGroup[], own: PlanRunGroup) => string | undefined,
): StepResult {
  const { name = '', uid } = parentOf(object) ?? {};
  const parent = estate.planRuns.get({ name, namespace: estate.namespace });
  const groups = parent?.status?.groups ?? [];
  const own = groups.find((group) => group.name === object.spec.protectionGroupRef.name);
  if (!parent || parent.metadata.uid !== uid || !own)
    return failed('RunDeleted', `PlanRun ${name}, which made this failover, has been deleted.`);
  // As when the answer to its creation was lost. Nothing would ever abort it.
  if (hasEnded(own)) return failed('RunEnded', `PlanRun ${name} has gone on without this failover.`);
  if (parent.spec.abort || parent.status?.undo) return waiting(`PlanRun ${name} is being aborted.`);
  const wait = obstacle(groups, own);
  return wait ? waiting(wait) : done;
}
