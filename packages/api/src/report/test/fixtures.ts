import { FailoverRequest, PlanRun, TestFailover } from '../..';

export const at = (seconds: number) =>
  new Date(Date.UTC(2027, 2, 9, 14, 0, 0) + seconds * 1000).toISOString();

const steps = (...spans: [string, number, number][]) =>
  spans.map(([name, from, to]) => ({ name, startedAt: at(from), completedAt: at(to) }));

const common = {
  requestedBy: 'operator@example.com',
  startedAt: at(0),
  completedAt: at(52),
  clusterNames: { cluster1: 'london', cluster2: 'dublin' },
  recoveryTimeTargetSeconds: 60,
  checks: [
    { name: 'CopiesPaired', result: 'pass', reason: 'Both sites hold every acknowledged write.' },
    { name: 'TargetCapacity', result: 'fail', reason: 'shop/web needs 2 GiB more than its node has free.' },
  ],
};

export const hook = {
  name: 'switch-dns',
  point: 'AfterCompletion',
  site: 'Target',
  cluster: 'cluster2',
  onFailure: 'Fail',
  timeoutSeconds: 300,
  state: 'Succeeded',
  message: 'It exited with 0.',
  author: 'operator@example.com',
  image: 'registry.example.com/dns:3',
  job: { namespace: 'site-recovery-hooks', name: 'hook-switch-dns', uid: '1' },
  startedAt: at(46),
  completedAt: at(52),
  log: ['shop.example.com now points at dublin'],
};

export const db = { namespace: 'shop', name: 'db', bootBatch: 1, startedAt: at(12), readyAt: at(30) };
export const web = { namespace: 'shop', name: 'web', bootBatch: 2, startedAt: at(30), readyAt: at(45.5) };

const moved = {
  ...common,
  committedAt: at(10),
  recoveryTimeSeconds: 45.5,
  dataLost: false,
  steps: steps(
    ['Checking', 0, 0.2],
    ['StoppingSource', 0.2, 10],
    ['StartingVMs', 12, 46],
    ['RunningLastHooks', 46, 52],
  ),
  vmStatuses: [db, web].map((vm) => ({ ...vm, state: 'Running', stoppedAt: at(8) })),
  hooks: [hook],
};

const object = (kind: string, spec: object, status: object) => ({
  apiVersion: FailoverRequest.apiVersion,
  kind,
  metadata: { namespace: 'dr-production', name: 'march', uid: 'c0ffee00-1', creationTimestamp: at(0) },
  spec,
  status,
});

export const failover = (status: object = {}, spec: object = {}) =>
  FailoverRequest.parse(
    object(
      'FailoverRequest',
      { failoverType: 'planned', targetCluster: 'dublin', protectionGroupRef: { name: 'shop' }, ...spec },
      {
        ...moved,
        phase: 'Completed',
        targetCluster: 'cluster2',
        message: 'Moved to dublin in 45.5 s.',
        ...status,
      },
    ),
  );

export const drill = (status: object = {}) =>
  TestFailover.parse(
    object(
      'TestFailover',
      { protectionGroupRef: { name: 'shop' } },
      {
        ...common,
        phase: 'Cleaned',
        result: 'Succeeded',
        cluster: 'cluster2',
        vmStatuses: [
          { ...db, copyName: 'db', state: 'Passed', evidence: 'GuestAgent' },
          { ...web, copyName: 'web', state: 'Passed', evidence: 'Started' },
        ],
        ...status,
      },
    ),
  );

export const group = (name: string, record: object = {}) => ({
  ...moved,
  name,
  stage: 1,
  state: 'Completed',
  vmCount: 2,
  vmsUp: 2,
  operation: { kind: 'FailoverRequest', name: `march-${name}` },
  ...record,
});

export const run = (groups: object[], status: object = {}, spec: object = {}) =>
  PlanRun.parse(
    object(
      'PlanRun',
      { type: 'unplanned', planRef: { name: 'site-loss' }, targetCluster: 'dublin', ...spec },
      {
        ...common,
        phase: 'Completed',
        targetCluster: 'cluster2',
        recoveryTimeSeconds: 45.5,
        groups,
        ...status,
      },
    ),
  );
