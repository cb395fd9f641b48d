import { findCondition } from '@site-recovery/api';
import { expect, test } from 'vitest';
import { planStatus } from './readiness';

const plan: any = {
  metadata: { name: 'shop' },
  spec: { groups: [{ name: 'app', dependsOn: ['db'] }, { name: 'db' }] },
};
const group = (name, result, activeCluster = 'cluster1') => ({
  metadata: { name },
  spec: { virtualMachines: [{}] },
  status: { activeCluster, checks: [{ name: 'CopiesPaired', result, reason: `Found in ${name}.` }] },
});
const statusOf = (groups, runs = []) =>
  planStatus(plan, (name) => groups.find(({ metadata }) => metadata.name === name), runs, new Date());

test('one failing group makes the plan not ready, and is named', () => {
  const status = statusOf([group('db', 'warn'), group('app', 'fail', 'cluster2')]);
  expect(findCondition({ status }, 'FailoverReady')).toMatchObject({
    status: 'False',
    message: 'Not ready to fail over: app (CopiesPaired).',
  });
  expect(status.checks).toEqual([{ name: 'CopiesPaired', result: 'fail', reason: 'In app: Found in app.' }]);
  expect(status.activeCluster).toBeUndefined();
});

test('a warning leaves it ready, and a deleted group stalls it', () => {
  expect(statusOf([group('db', 'warn'), group('app', 'pass')])).toMatchObject({
    activeCluster: 'cluster1',
    conditions: [{ type: 'Ready', status: 'True' }, { status: 'True' }],
  });
  expect(findCondition({ status: statusOf([group('db', 'pass')]) }, 'Stalled')?.message).toContain(
    'Deleted: app',
  );
});

test('a plan whose groups are all empty is not ready', () => {
  const empty = (name) => ({ ...group(name, 'pass'), spec: { virtualMachines: [] } });
  const readiness = (...groups) => findCondition({ status: statusOf(groups) }, 'FailoverReady');
  expect(readiness(empty('db'), empty('app'))).toMatchObject({
    status: 'False',
    reason: 'NoVirtualMachines',
  });
  expect(readiness(empty('db'), group('app', 'pass'))?.status).toBe('True');
});

test('a drill that left a group out is no proof of the plan', () => {
  const run = (name, completedAt, state): any => ({
    metadata: { name },
    spec: { type: 'drill', planRef: { name: 'shop' } },
    status: { phase: 'Completed', completedAt, groups: [{ state: 'Completed' }, { state }] },
  });
  const runs: any = [run('whole', '2027-01-01', 'Completed'), run('part', '2027-01-02', 'AlreadyThere')];
  expect(statusOf([], runs).lastSuccessfulDrill?.name).toBe('whole');
});
