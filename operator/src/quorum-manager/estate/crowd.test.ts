import { expect, test } from 'vitest';
import { Crowd } from './crowd';

test('deadlines gain with each full hundred of VMs, and keep the gain until the last has moved', () => {
  const crowd = new Crowd();
  const allowances = [99, 100, 1000, 20, 0, 20].map((vms) => {
    crowd.count(vms);
    return crowd.queueingMs / 1000;
  });
  expect(allowances).toEqual([0, 15, 150, 150, 0, 0]);
});
