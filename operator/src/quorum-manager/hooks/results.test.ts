import type { HookResult } from '@site-recovery/api';
import { expect, test } from 'vitest';
import { callOff, MAX_HOOK_RUNS, planHooks, withHooks } from './results';
import { hookOf } from './test/fixtures';

const batches = (...numbers: number[]) => numbers.map((bootBatch) => ({ bootBatch }));
const shown = (results: HookResult[] | undefined) =>
  results?.map(({ name, bootBatch = '', state, reason }) => `${name}${bootBatch} ${reason ?? state}`);

const HOOKS = [
  hookOf('dns', { site: 'Quorum' }),
  hookOf('check', { point: 'AfterBootBatch' }),
  hookOf('warm-b', { point: 'BeforeBootBatch', bootBatch: 10, runOn: ['planned', 'drill'] }),
  hookOf('warm-a', { point: 'BeforeBootBatch', bootBatch: 10 }),
  hookOf('verify', { point: 'VerifyDrill' }),
  hookOf('quiesce', { point: 'BeforeSourceStop', site: 'Source' }),
];

test('runs go by point, batch and name, each at its cluster', () => {
  const results = planHooks(HOOKS, 'planned', 'cluster2', batches(10, 2, 10))!;
  expect(results.map(({ name, bootBatch, cluster }) => [name, bootBatch, cluster])).toEqual([
    ['quiesce', undefined, 'cluster1'],
    ['check', 2, 'cluster2'],
    ['warm-a', 10, 'cluster2'],
    ['warm-b', 10, 'cluster2'],
    ['check', 10, 'cluster2'],
    ['dns', undefined, 'quorum'],
  ]);
});

test('a drill has only the hooks that ask for drills', () => {
  expect(shown(planHooks(HOOKS, 'drill', 'cluster2', batches(10)))).toEqual([
    'warm-b10 Pending',
    'verify Pending',
  ]);
  expect(planHooks([hookOf('dns', {})], 'drill', 'cluster2', batches(1))).toBeUndefined();
});

test('what cannot run is listed with why', () => {
  const hooks = [
    hookOf('banner', { point: 'BeforeSourceStop', site: 'Quorum' }),
    hookOf('fence', { point: 'BeforeSourceStop', site: 'Quorum', runOn: ['unplanned'] }),
    hookOf('late', { point: 'AfterBootBatch', bootBatch: 4 }),
    hookOf('off', { suspend: true }),
    hookOf('tidy', { site: 'Source' }),
  ];
  expect(shown(planHooks(hooks, 'unplanned', 'cluster1', batches(1)))).toEqual([
    'banner NotReached',
    'fence Pending',
    'late4 NotReached',
    'off Suspended',
    'tidy SiteLost',
  ]);
});

test('an operation never has more runs than its limit', () => {
  const hooks = ['a', 'b', 'z'].map((name) => hookOf(name, name === 'z' ? {} : { point: 'AfterBootBatch' }));
  const members = batches(...Array.from({ length: MAX_HOOK_RUNS - 2 }, (_, index) => index + 1));
  const results = planHooks(hooks, 'planned', 'cluster1', members);
  expect(results).toHaveLength(MAX_HOOK_RUNS);
  expect(shown(results)).toEqual(expect.arrayContaining(['a98 Pending', 'b TooManyRuns', 'z Pending']));
});

test('calling off cancels the one that has a Job, skips the rest, and leaves results alone', () => {
  const results = planHooks(HOOKS, 'planned', 'cluster2', batches(2))!;
  results[0]!.state = 'Succeeded';
  Object.assign(results[1]!, { state: 'Running', job: { namespace: 'a', name: 'b', uid: 'c' } });
  callOff(results, 'OperationEnded', '');
  expect(results.map(({ state, reason }) => `${state} ${reason}`)).toEqual([
    'Succeeded undefined',
    'Cancelled OperationEnded',
    'Skipped NotReached',
    'Skipped NotReached',
    'Skipped OperationEnded',
  ]);
});

test('only a failure under Fail changes how an operation ends, and it hides no worse reason', () => {
  const moved = { succeeded: true, reason: 'Completed', message: 'Moved.' };
  const [result] = planHooks([hookOf('dns', {})], 'planned', 'cluster1', batches(1))!;
  const failed = { ...result!, state: 'Failed', reason: 'ExitCode', message: 'It exited with 1.' } as const;
  expect(withHooks(moved, undefined)).toEqual(moved);
  expect(withHooks(moved, [{ ...failed, onFailure: 'Continue' }]).succeeded).toBe(true);
  expect(withHooks(moved, [{ ...failed, state: 'Skipped' }]).succeeded).toBe(true);
  expect(withHooks(moved, [failed])).toEqual({
    succeeded: false,
    reason: 'HookFailed',
    message: 'Moved. The hook dns failed at AfterCompletion. It exited with 1.',
  });
  expect(withHooks({ ...moved, succeeded: false, reason: 'PartlyRecovered' }, [failed]).reason).toBe(
    'PartlyRecovered',
  );
});
