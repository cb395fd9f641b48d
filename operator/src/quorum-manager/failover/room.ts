// The step at which a failover, as one of many, waits until the API servers can take it.
import { ROOM_WAIT_STEP } from '@site-recovery/api';
import { ROOM_FOR_VMS } from '../estate/turnstile';
import { done, waiting, withDeadline, type StepResult } from '../operations/step';
import { awaitOthersToStop, takesTurns } from '../plans/turns';
import { checkAndPlan } from './hooks';
import { checkTimeout, type FailoverRun } from './run';

export function needsRoom({ estate, entries, status }: FailoverRun): boolean {
  const hasWaited = status.steps?.some(({ name }) => name === ROOM_WAIT_STEP) ?? false;
  return hasWaited || estate.crowd.size - entries.length >= ROOM_FOR_VMS;
}

/** An unplanned failover never waits on its source. */
function lagMs({ estate, planned, source, target }: FailoverRun): number {
  const sites = (planned ? [source, target] : [target]).map((id) => estate.sites[id]);
  return Math.max(estate.client.lagMs, ...sites.map(({ client }) => client.lagMs));
}

export function awaitRoom(run: FailoverRun): StepResult {
  const { estate, object, status } = run;
  const waitMs = estate.turnstile.ask(object, lagMs(run));
  if (waitMs > 0)
    return waiting('Waiting until the API servers have room beside the other failovers.', waitMs);
  if (!run.planned) return done;

  // No VM is stopped on the strength of checks that may be minutes old.
  const turn = takesTurns(run) ? awaitOthersToStop(run) : done;
  if (turn.type !== 'done') return turn;
  return withDeadline(status.step, checkTimeout(run), checkAndPlan(run));
}
