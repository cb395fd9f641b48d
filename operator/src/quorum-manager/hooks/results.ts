// An operation's list of hook runs: how it is drawn up, ended early and summed up. Nothing here does I/O.
import {
  HOOK_POINTS,
  hookOccasions,
  otherCluster,
  parseDuration,
  type ClusterId,
  type Hook,
  type HookOccasion,
  type HookResult,
} from '@site-recovery/api';
import { listed, now } from '../estate/text';

/** Each run may keep 2 KiB of log, and the status must stay far below etcd's limit. */
export const MAX_HOOK_RUNS = 100;

export interface Ending {
  state: 'Succeeded' | 'Failed' | 'Skipped' | 'Cancelled';
  reason?: string;
  message: string;
}

export const skipped = (reason: string, message: string): Ending => ({ state: 'Skipped', reason, message });
export const failure = (reason: string, message: string): Ending => ({ state: 'Failed', reason, message });

export function isOpen({ state }: HookResult): boolean {
  return state === 'Pending' || state === 'Running';
}

export function end(result: HookResult, ending: Ending): void {
  Object.assign(result, { reason: undefined, ...ending, completedAt: now() });
}

export function timeoutSecondsOf({ spec }: Hook): number {
  return Math.ceil((parseDuration(spec.timeout) ?? 0) / 1000);
}

const isBatchPoint = (point: HookResult['point']): boolean =>
  point === 'BeforeBootBatch' || point === 'AfterBootBatch';

/** Every run that a group's hooks ask of an operation, in order. Undefined if there is none. */
export function planHooks(
  hooks: Hook[],
  occasion: HookOccasion,
  target: ClusterId,
  members: { bootBatch: number }[],
): HookResult[] | undefined {
  const batches = [...new Set(members.map(({ bootBatch }) => bootBatch))];
  const wanted = hooks
    .filter(({ spec }) => hookOccasions(spec).includes(occasion))
    .sort((a, b) => (a.metadata.name < b.metadata.name ? -1 : 1));
  let spare = MAX_HOOK_RUNS - wanted.length;

  const results = wanted.flatMap((hook) => {
    const { point, bootBatch, site, onFailure } = hook.spec;
    const result: HookResult = {
      name: hook.metadata.name,
      point,
      bootBatch,
      site,
      cluster: ({ Source: otherCluster(target), Target: target, Quorum: 'quorum' } as const)[site],
      onFailure,
      timeoutSeconds: timeoutSecondsOf(hook),
      state: 'Pending',
    };
    const forEachBatch = isBatchPoint(point) && bootBatch === undefined;
    const obstacle =
      obstacleTo(hook, occasion, batches) ??
      (forEachBatch && batches.length - 1 > spare ? tooManyRuns(batches.length) : undefined);
    if (obstacle) return [{ ...result, ...obstacle }];
    if (!forEachBatch) return [result];
    spare -= batches.length - 1;
    return batches.map((batch) => ({ ...result, bootBatch: batch }));
  });
  return results.length === 0 ? undefined : results.sort(inRunningOrder);
}

function obstacleTo({ spec }: Hook, occasion: HookOccasion, batches: number[]): Ending | undefined {
  if (spec.suspend) return skipped('Suspended', 'The Hook is suspended.');
  if (occasion === 'unplanned' && spec.site === 'Source')
    return skipped('SiteLost', 'An unplanned failover takes the source for lost, and never waits on it.');
  if (occasion === 'unplanned' && spec.point === 'BeforeSourceStop' && !spec.runOn)
    return skipped(
      'NotReached',
      'An unplanned failover does not stop the source, and runOn does not list it.',
    );
  if (spec.bootBatch !== undefined && !batches.includes(spec.bootBatch))
    return skipped('NotReached', `No VM of this operation is in boot batch ${spec.bootBatch}.`);
  return undefined;
}

function tooManyRuns(batches: number): Ending {
  return skipped(
    'TooManyRuns',
    `A run for each of ${batches} batches would pass the limit of ${MAX_HOOK_RUNS} in one operation. Set its bootBatch.`,
  );
}

function inRunningOrder(a: HookResult, b: HookResult): number {
  const byPoint = HOOK_POINTS.indexOf(a.point) - HOOK_POINTS.indexOf(b.point);
  const bothAtBatches = isBatchPoint(a.point) && isBatchPoint(b.point);
  return (bothAtBatches ? (a.bootBatch ?? 0) - (b.bootBatch ?? 0) : 0) || byPoint;
}

/** Ends those that are still open. The Job of one that was running is deleted once this is stored. */
export function callOff(results: HookResult[] | undefined, reason: string, message: string): void {
  for (const result of results?.filter(isOpen) ?? []) {
    end(result, { state: result.job ? 'Cancelled' : 'Skipped', reason, message });
  }
}

/** The run whose failure is the operation's. */
export function fatalHook(results: HookResult[] | undefined): HookResult | undefined {
  return results?.find(({ state, onFailure }) => state === 'Failed' && onFailure === 'Fail');
}

export function describeFailure({ name, point, message = '' }: HookResult): string {
  return `The hook ${name} failed at ${point}. ${message}`;
}

interface Conclusion {
  succeeded: boolean;
  reason: string;
  message: string;
}

/** Adds to how an operation ended whatever its hooks did not do. */
export function withHooks(conclusion: Conclusion, results: HookResult[] | undefined): Conclusion {
  if (!results) return conclusion;
  const fatal = fatalHook(results);
  const named = (label: string, ...states: HookResult['state'][]): string | false => {
    const found = results.filter((result) => result !== fatal && states.includes(result.state));
    const names = new Set(found.map(({ name, reason = '' }) => `${name} (${reason})`));
    return names.size > 0 && `${label}: ${listed([...names])}.`;
  };
  const sentences = [
    conclusion.message,
    fatal && describeFailure(fatal),
    named('Hooks that failed, and were gone past', 'Failed'),
    named('Hooks skipped', 'Skipped', 'Cancelled'),
  ];
  return {
    succeeded: conclusion.succeeded && !fatal,
    reason: conclusion.succeeded && fatal ? 'HookFailed' : conclusion.reason,
    message: sentences.filter(Boolean).join(' '),
  };
}
