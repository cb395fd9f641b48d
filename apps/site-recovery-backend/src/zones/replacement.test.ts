import { expect, test } from 'vitest';
import { objectionToCluster } from './replacement';

const zone = (reachable: boolean): any => ({
  spec: {
    clusters: [
      { clusterID: 'cluster1', name: 'east' },
      { clusterID: 'cluster2', name: 'west' },
    ],
  },
  status: {
    clusters: [
      { clusterID: 'cluster1', uid: 'old', reachable },
      { clusterID: 'cluster2', uid: 'other', reachable: true },
    ],
  },
});

test.each([
  ['old', false, true, undefined],
  ['new', false, false, 'It leads to another cluster than east.'],
  ['new', true, false, undefined],
  ['new', true, true, 'east still answers, so it cannot be replaced by a new cluster.'],
  ['other', true, false, 'It leads to west, the zone’s other site.'],
])('the cluster %s, said to be new: %s, with the site reachable: %s', (uid, isNew, reachable, objection) => {
  expect(objectionToCluster(zone(reachable), 'cluster1', uid, isNew)).toBe(objection);
});
