import { expect, test } from 'vitest';
import { crowdedFailover } from './queue';

test.each([
  ['finds no node', 'kubernetes.io/hostname', true],
  ['is only getting RerunOnFailure back', 'siterecovery.trilio.io/nowhere', false],
])('a drill makes way for a failover whose VM %s (%s): %s', (_case, topologyKey, makesWay) => {
  const vm = {
    spec: { template: { spec: { topologySpreadConstraints: [{ topologyKey }] } } },
    status: { printableStatus: 'ErrorUnschedulable' },
  };
  const failover = { status: { targetCluster: 'cluster2', vmStatuses: [{}] } };
  const estate: any = {
    sites: { cluster2: { vms: { get: () => vm } } },
    failovers: { list: () => [failover] },
  };
  const drill: any = { status: { cluster: 'cluster2' } };
  expect(crowdedFailover(estate, drill)).toBe(makesWay ? failover : undefined);
});
