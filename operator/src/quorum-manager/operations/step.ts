import type { ClusterId } from '@site-recovery/api';
import { errorMessage, isConflict, Outcome, type Logger } from '@site-recovery/kube';
import type { Estate } from '../estate/estate';
import { sentence } from '../estate/text';

export type StepResult =
  | { type: 'done' }
  | { type: 'waiting'; message: string | undefined; wakeInMs?: number }
  | { type: 'failed'; reason: string; message: string };

export const done: StepResult = { type: 'done' };
/** A watch event ends the wait. `wakeInMs` is for what no watch shows. */
export const waiting = (message: string, wakeInMs?: number): StepResult => ({
  type: 'waiting',
  message,
  wakeInMs,
});
export const failed = (reason: string, message: string): StepResult => ({ type: 'failed', reason, message });

/** A wait for the first of these sites that is away. */
export function awaitSites(estate: Estate, ...ids: ClusterId[]): StepResult | undefined {
  const away = ids.map((id) => estate.sites[id]).find(({ live }) => !live);
  return (
    away &&
    waiting(`Waiting for ${estate.nameOf(away.id)}, which cannot be reached: ${sentence(away.problem)}`)
  );
}

export const RETRY_MS = 1000;
export const RETRY_CONFLICT_MS = 50;

/** One row of a state machine. It may run any number of times, and after any crash. */
export interface Step<Run> {
  name: string;
  /** How long it may take. Without one, it waits for as long as it must. */
  timeoutMs?: (run: Run) => number;
  run: (run: Run) => StepResult | Promise<StepResult>;
}

/** Runs a step. An error is one more thing to wait for, so that it shows in the status and meets the deadline. */
export async function attempt<Run>(step: Step<Run>, run: Run, log: Logger): Promise<StepResult> {
  try {
    return await step.run(run);
  } catch (error) {
    if (isConflict(error)) return { type: 'waiting', message: undefined, wakeInMs: RETRY_CONFLICT_MS };
    log.error({ step: step.name, problem: errorMessage(error) }, 'A step failed; trying again');
    return waiting(`Trying again after an error: ${sentence(errorMessage(error))}`, RETRY_MS);
  }
}

export function entering<Run>(step: Step<Run>, run: Run): { state: string; deadline?: string } {
  const timeoutMs = step.timeoutMs?.(run);
  return {
    state: step.name,
    deadline: timeoutMs === undefined ? undefined : new Date(Date.now() + timeoutMs).toISOString(),
  };
}

/** Gives a step that began with no deadline one, from its first such wait. Any other result passes through. */
export function withDeadline(
  step: { deadline?: string } | undefined,
  timeoutMs: number,
  result: StepResult,
): StepResult {
  if (result.type !== 'waiting') return result;
  if (step) step.deadline ??= new Date(Date.now() + timeoutMs).toISOString();
  // The runner set its timer before there was a deadline.
  return { ...result, wakeInMs: RETRY_MS };
}

/** A time in a status, in milliseconds. One that is not set never comes. */
export function instant(time: string | undefined): number {
  return time === undefined ? Infinity : Date.parse(time);
}

/** Comes back at the earliest of these delays, if any is finite. */
export function wakeAfter(...delaysMs: (number | undefined)[]): Outcome {
  const earliest = Math.min(...delaysMs.map((delay) => delay ?? Infinity));
  return earliest === Infinity ? Outcome.done : Outcome.later(Math.max(earliest, RETRY_CONFLICT_MS));
}
