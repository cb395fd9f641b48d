import { expect, it } from 'vitest';
import { stamp } from './manifest';
import { heldUpgrade } from './rights';

it.each([
  ['an older manager, and a right missing', '0.1.0', 'dr', 'list jobs.batch', true],
  ['every right granted', '0.1.0', 'dr', undefined, false],
  ['a manager of this version', '0.2.0', 'dr', 'list jobs.batch', false],
  ['another zone’s older manager', '0.1.0', 'other', 'list jobs.batch', false],
])('holds an upgrade or not, with %s', (_case, version, zone, lacks, isHeld) => {
  const manager = stamp(
    { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'manager' } },
    version,
    zone,
  );
  const site: any = { cluster: { name: 'east', clusterID: 'cluster1' }, probe: { facts: { lacks } } };
  expect(heldUpgrade([site], [manager], { namespace: 'dr', version: '0.2.0' }) !== undefined).toBe(isHeld);
});
