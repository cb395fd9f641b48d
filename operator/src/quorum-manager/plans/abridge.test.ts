import { CHECK_NAMES, FAILOVER_STEPS, MAX_PLAN_GROUPS } from '@site-recovery/api';
import { expect, test } from 'vitest';
import { abridge, MAX_GROUPS_BYTES } from './abridge';

const time = '2027-01-01T00:00:00.000Z';
const times = { startedAt: time, completedAt: time };
const bytesOf = (value) => Buffer.byteLength(JSON.stringify(value));

function group(name, vms, more = {}): any {
  const vm = { namespace: 'production', bootBatch: 1, stoppedAt: time, startedAt: time, readyAt: time };
  return {
    name,
    stage: 1,
    state: 'Completed',
    ...times,
    operation: { kind: 'FailoverRequest', name: 'x'.repeat(63) },
    message: 'Moved to cluster2 in 4.2 s. No acknowledged write was lost.',
    steps: [...FAILOVER_STEPS, 'WaitingToStop', 'WaitingForRoom', 'WaitingToMove'].map((step) => ({
      name: step,
      ...times,
    })),
    checks: CHECK_NAMES.map((check) => ({ name: check, result: 'pass', reason: 'x'.repeat(50) })),
    vmStatuses: vms.map((state, index) => ({ ...vm, name: `application-${index}`, state })),
    ...more,
  };
}
const many = (count, make) => Array.from({ length: count }, (_, index) => make(`group-${index}`));

test('fifty groups of twenty VMs are kept whole', () => {
  const groups = many(50, (name) => group(name, Array(20).fill('Running')));
  const before = structuredClone(groups);
  abridge(groups);
  expect(groups).toEqual(before);
});

test('the largest groups lose the VMs that came up, keep those that did not, and say so', () => {
  const large = many(8, (name) => group(name, ['Failed', ...Array(499).fill('Running')]));
  const small = group('small', ['Running']);
  abridge([...large, small]);
  expect(bytesOf([...large, small])).toBeLessThanOrEqual(MAX_GROUPS_BYTES);
  const cut = large.filter(({ vmsOmitted }) => vmsOmitted);
  expect(cut[0]).toMatchObject({ abridged: true, vmsOmitted: 499, vmStatuses: [{ state: 'Failed' }] });
  expect(cut.length).toBeLessThan(large.length);
  expect(small.vmStatuses).toHaveLength(1);
});

test('the most groups, with the longest names and everything going wrong, still fit', () => {
  const hooks = Array(2).fill({ name: 'dns', state: 'Failed', log: ['x'.repeat(2000)] });
  const groups = many(MAX_PLAN_GROUPS, (name) =>
    group(name.padEnd(253, 'x'), Array(12).fill('Failed'), { hooks, message: '’'.repeat(2000) }),
  );
  abridge(groups);
  expect(bytesOf(groups)).toBeLessThanOrEqual(MAX_GROUPS_BYTES);
  expect(groups.every(({ vmStatuses, vmsOmitted }) => vmStatuses.length + vmsOmitted === 12)).toBe(true);
});
