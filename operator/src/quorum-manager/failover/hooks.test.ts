import { expect, test } from 'vitest';
import { runFirstHooks } from './hooks';

const runOf = (failoverType: string, lost: string): any => ({
  estate: {
    nameOf: (id: string) => id,
    sites: { cluster1: { isLost: lost === 'cluster1' }, cluster2: { isLost: lost === 'cluster2' } },
  },
  object: { spec: { failoverType } },
  planned: failoverType === 'planned',
  target: 'cluster2',
  status: {
    hooks: [
      { name: 'quiesce', point: 'BeforeSourceStop', cluster: lost, onFailure: 'Fail', state: 'Running' },
    ],
  },
});

test.each([
  ['planned', 'cluster2', { type: 'failed', reason: 'TargetLost' }],
  ['planned', 'cluster1', { type: 'done' }],
  ['unplanned', 'cluster2', { type: 'done' }],
])('the first hooks of a failover that is %s, with %s lost, end as %o', async (type, lost, expected) => {
  const run = runOf(type, lost);
  expect(await runFirstHooks(run)).toMatchObject(expected);
  expect(run.status.hooks).toMatchObject([{ state: 'Skipped', reason: 'SiteLost' }]);
});
