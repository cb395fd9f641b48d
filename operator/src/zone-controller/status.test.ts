import { describe, expect, it } from 'vitest';
import { checkNodes, checkWorkloads } from './readiness';
import { zoneStatus } from './status';

const clusters = [
  { name: 'east', clusterID: 'cluster1' },
  { name: 'west', clusterID: 'cluster2' },
];
const zone = (status?: object): any => ({
  metadata: { name: 'z', generation: 3 },
  spec: { clusters },
  status,
});
const report = (installed: boolean, findings: object[], west = {}): any => ({
  installed,
  findings,
  sites: [
    { cluster: clusters[0], reachable: true, uid: 'east-uid', findings: [] },
    { cluster: clusters[1], reachable: true, uid: 'west-uid', findings: [], ...west },
  ],
});
const waiting = { reason: 'Waiting', message: 'Wait.' };
const broken = { reason: 'Broken', message: 'Mend it.', stalled: true };
const away = { reachable: false, uid: undefined, findings: [waiting] };
const now = new Date('2030-01-01T00:00:00Z');

describe('zoneStatus', () => {
  it.each([
    [undefined, report(false, [], away), 'Pending', 'Ready=False Reconciling=True'],
    [undefined, report(false, [broken]), 'Failed', 'Ready=False Stalled=True'],
    ['Failed', report(true, [waiting]), 'Installing', 'Ready=False Reconciling=True'],
    ['Installing', report(true, []), 'Available', 'Ready=True'],
    ['Available', report(true, [waiting]), 'Degraded', 'Ready=False Reconciling=True'],
    ['Available', report(true, [waiting, broken]), 'Degraded', 'Ready=False Stalled=True'],
    [undefined, report(true, [], away), 'Degraded', 'Ready=False Reconciling=True'],
  ])('goes from %s to the phase and conditions of case %#', (before, observed, phase, conditions) => {
    const status = zoneStatus(zone({ phase: before }), observed, now);
    expect(status.phase).toBe(phase);
    expect(status.conditions!.map(({ type, status }) => `${type}=${status}`).join(' ')).toBe(conditions);
  });

  it('does not change with time alone', () => {
    const first = zoneStatus(zone(), report(true, [waiting]), now);
    expect(zoneStatus(zone(first), report(true, [waiting]), new Date())).toEqual(first);
  });

  it('pins the clusters at installation, and remembers one that is away', () => {
    const uids = (status: any) => status.clusters.map(({ uid }: any) => uid);
    expect(uids(zoneStatus(zone(), report(false, [broken]), now))).toEqual([undefined, undefined]);
    const installed = zoneStatus(zone(), report(true, []), now);
    expect(uids(zoneStatus(zone(installed), report(true, [], away), now))).toEqual(['east-uid', 'west-uid']);
  });
});

describe('readiness', () => {
  const workload = (kind: string, status?: object) => ({
    apiVersion: 'apps/v1',
    kind,
    metadata: { name: 'w', namespace: 'n', generation: 2 },
    spec: { replicas: 2 },
    status,
  });
  const rolledOut = { observedGeneration: 2, updatedReplicas: 2, availableReplicas: 2 };

  it.each([
    ['a new Deployment', workload('Deployment'), 1],
    [
      'the status of an earlier generation',
      workload('Deployment', { ...rolledOut, observedGeneration: 1 }),
      1,
    ],
    ['a rollout under way', workload('Deployment', { ...rolledOut, updatedReplicas: 1 }), 1],
    ['a DaemonSet that fits no node', workload('DaemonSet', { observedGeneration: 2 }), 1],
    ['a finished rollout', workload('Deployment', rolledOut), 0],
  ])('judges %s', (_, object, findings) => {
    expect(checkWorkloads([object], 'east')).toHaveLength(findings);
  });

  it('needs one Ready node, and otherwise repeats what the nodes lack', () => {
    const node = (name: string, status: string): any => ({
      metadata: { name },
      status: {
        conditions: [{ type: 'Ready', status, message: 'No thin pool' }],
        encryption: { zones: [{ namespace: 'dr' }] },
      },
    });
    expect(checkNodes([node('a', 'False'), node('b', 'True')], 'east', 'dr')).toEqual({
      nodes: 2,
      readyNodes: 1,
      findings: [],
    });
    expect(checkNodes([node('a', 'False')], 'east', 'dr').findings[0]?.message).toContain('a: No thin pool');
  });
});
