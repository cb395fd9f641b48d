import { PARENT_ANNOTATION, PARENT_LABEL } from '@site-recovery/api';
import { expect, test, vi } from 'vitest';
import { done, waiting } from '../operations/step';
import { checkAndPlan } from './hooks';
import { awaitRoom } from './room';

vi.mock('./hooks');

/** The source lags, and the turnstile lets nobody in while anything does. */
const runOf = (planned: boolean, sourceLagMs: number): any => ({
  estate: {
    client: { lagMs: 0 },
    sites: { cluster1: { client: { lagMs: sourceLagMs } }, cluster2: { client: { lagMs: 0 } } },
    turnstile: { ask: (_failover, lagMs) => (lagMs > 0 ? 100 : 0) },
    crowd: { queueingMs: 150_000 },
    planRuns: new Map(),
    tunables: { checkTimeout: 30_000 },
  },
  object: { metadata: {} },
  planned,
  source: 'cluster1',
  target: 'cluster2',
  status: { step: { state: 'WaitingForRoom' } },
});

test('a slow source holds up a planned failover, with no deadline, and never an unplanned one', () => {
  const planned = runOf(true, 5000);
  expect(awaitRoom(planned)).toMatchObject({ type: 'waiting', wakeInMs: 100 });
  expect(planned.status.step.deadline).toBeUndefined();
  expect(awaitRoom(runOf(false, 5000))).toEqual(done);
});

test('a planned failover whose checks no longer pass stops no VM, and waits for them until a deadline', () => {
  vi.mocked(checkAndPlan).mockReturnValue(waiting('CopiesPaired: behind.'));
  const run = runOf(true, 0);
  expect(awaitRoom(run)).toMatchObject({ type: 'waiting', message: 'CopiesPaired: behind.' });
  expect(Date.parse(run.status.step.deadline)).toBeGreaterThan(Date.now() + 150_000);
  vi.mocked(checkAndPlan).mockReturnValue(done);
  expect(awaitRoom(run)).toEqual(done);
});

test('a failover whose run was deleted while it waited stops no VM', () => {
  const run = runOf(true, 0);
  run.object = {
    metadata: { labels: { [PARENT_LABEL]: 'uid' }, annotations: { [PARENT_ANNOTATION]: 'PlanRun/gone' } },
  };
  expect(awaitRoom(run)).toMatchObject({ type: 'failed', reason: 'RunDeleted' });
});
