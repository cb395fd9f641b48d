import { PARENT_ANNOTATION, PARENT_LABEL } from '@site-recovery/api';
import { afterEach, expect, test, vi } from 'vitest';
import { awaitTurnToMove, awaitTurnToStop } from './turns';

afterEach(() => vi.useRealTimers());

/** The failover of the only group of a run from cluster1 to cluster2, so it is always its turn. */
function failover(state = 'Running'): any {
  const site = (id) => ({ id, live: true, problem: 'timed out' });
  const parent = { metadata: { uid: '1' }, spec: {}, status: { groups: [{ name: 'db', state }] } };
  return {
    source: 'cluster1',
    target: 'cluster2',
    status: { step: {} },
    object: {
      metadata: { labels: { [PARENT_LABEL]: '1' }, annotations: { [PARENT_ANNOTATION]: 'PlanRun/move' } },
      spec: { protectionGroupRef: { name: 'db' } },
    },
    estate: {
      sites: { cluster1: site('cluster1'), cluster2: site('cluster2') },
      tunables: { checkTimeout: 30_000 },
      planRuns: { get: () => parent },
      nameOf: (id) => id,
    },
  };
}

test.each([
  ['stop', 'cluster1', awaitTurnToStop],
  ['stop', 'cluster2', awaitTurnToStop],
  ['move', 'cluster1', awaitTurnToMove],
])('a group does not %s while %s is away, and has a deadline for as long', (_, id, step) => {
  vi.useFakeTimers({ now: 0 });
  const run = failover();
  run.estate.sites[id].live = false;
  expect(step(run)).toMatchObject({ type: 'waiting', message: expect.stringContaining(id) });
  vi.setSystemTime(10_000);
  step(run);
  expect(Date.parse(run.status.step.deadline)).toBe(30_000);

  run.estate.sites[id].live = true;
  expect([step(run).type, run.status.step.deadline]).toEqual(['done', undefined]);
});

test('a failover that its run has lost track of ends, and frees its group', () => {
  expect(awaitTurnToStop(failover('HeldBack'))).toMatchObject({ type: 'failed', reason: 'RunEnded' });
});
