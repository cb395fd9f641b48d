import { describe, expect, test } from 'vitest';
import {
  choicesOf,
  heldBackBy,
  likelyTarget,
  membersOf,
  offersFor,
  whyNotStart,
  type RunDraft,
} from './draft';

function group(name: string, activeCluster = 'cluster1', paired = true): any {
  const vm = { namespace: 'apps', name };
  return {
    metadata: { name },
    spec: { virtualMachines: [vm] },
    status: {
      activeCluster,
      members: [{ ...vm, phase: 'Protected', activeCluster, paired }],
      checks: [{ name: 'CopiesPaired', result: paired ? 'pass' : 'fail', reason: '' }],
    },
  };
}
const plan = (name: string, ...groups: any[]): any => ({
  metadata: { name },
  spec: { groups: groups.map((it) => (typeof it === 'string' ? { name: it } : it)) },
});
const zone = {
  groups: [group('db', 'cluster1', false), group('web'), group('mail', 'cluster2', false)],
  plans: [plan('all', 'db', { name: 'web', dependsOn: ['db'] }, 'mail')],
  replication: [],
};
const draft = (change: Partial<RunDraft>): RunDraft => ({
  source: { planRef: { name: 'all' } },
  type: 'unplanned',
  targetCluster: 'cluster2',
  ignoreChecks: [],
  accepted: new Map(),
  drainLimit: '',
  bootLimit: '',
  cleanupPolicy: 'Automatic',
  timeout: '30m',
  ...change,
});
function judge(change: Partial<RunDraft>) {
  const members = membersOf(draft(change), zone);
  return { members, sent: choicesOf(draft(change), members), whyNot: whyNotStart(draft(change), members) };
}

describe('data loss', () => {
  test('is accepted for no group by default, and the run may still start', () => {
    const { sent, whyNot, members } = judge({});
    expect(sent).not.toHaveProperty('acceptDataLossFor');
    expect(whyNot).toBeUndefined();
    expect(heldBackBy(['db'], members)).toEqual(['web']);
  });

  test('takes each group’s own name', () => {
    const { sent, whyNot } = judge({
      accepted: new Map([
        ['db', 'db'],
        ['web', 'db'],
      ]),
    });
    expect(sent.acceptDataLossFor).toEqual(['db']);
    expect(whyNot).toBe('Type web to accept data loss for it.');
  });

  test('is not sent for another type, or for a group that the run no longer has', () => {
    const accepted = new Map([['mail', 'mail']]);
    expect(judge({ accepted }).sent.acceptDataLossFor).toEqual(['mail']);
    expect(judge({ accepted, type: 'planned' }).sent).not.toHaveProperty('acceptDataLossFor');
    expect(judge({ accepted, source: { allGroups: true } }).sent).not.toHaveProperty('acceptDataLossFor');
  });
});

test('a planned run waits for the checks of the groups that would move, and of no other', () => {
  expect(judge({ type: 'planned' }).whyNot).toMatch(/checks to pass: see db\.$/);
});

test('a drill sends none of a failover’s fields', () => {
  const { sent } = judge({ type: 'drill', bootLimit: '5', ignoreChecks: ['TargetCapacity'] });
  expect(Object.keys(sent).sort()).toEqual(['cleanupPolicy', 'planRef', 'targetCluster', 'timeout', 'type']);
});

test('with no plan, a run has the groups at the other site', () => {
  expect(judge({ source: { allGroups: true } }).members.map(({ name }) => name)).toEqual(['db', 'web']);
});

test('the target is away from a lost site, wherever most groups are', () => {
  expect(likelyTarget(draft({}).source, zone, undefined)).toBe('cluster2');
  expect(likelyTarget(draft({}).source, zone, 'cluster2')).toBe('cluster1');
});

test('a plan fits a site if it has all of that site’s groups and none that is gone', () => {
  const plans = [
    ...zone.plans,
    plan('part', 'db'),
    plan('elsewhere', 'mail'),
    plan('stale', 'db', 'web', 'gone'),
    plan('exact', 'db', 'web'),
  ];
  const offers = offersFor('cluster1', { ...zone, plans });
  expect(offers.map(({ plan, fits, leavesOut }) => [plan.metadata.name, fits, leavesOut])).toEqual([
    ['exact', true, []],
    ['all', true, []],
    ['stale', false, []],
    ['part', false, ['web']],
  ]);
});
