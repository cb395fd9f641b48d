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
    tunables: { checkTimeout: 30_000 },
  },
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
  expect(Date.parse(run.status.step.deadline)).toBeGreaterThan(Date.now());
  vi.mocked(checkAndPlan).mockReturnValue(done);
  expect(awaitRoom(run)).toEqual(done);
});
