import { describe, expect, test } from 'vitest';
import { decide } from '../node-agent/replica/decide';
import { searchStandby, type Flaws, type StandbyScenario } from './test/standby';

const SCENARIOS = {
  'one disk': { disks: 1, budget: { writes: 2, linkCuts: 2 } },
  'two disks': { disks: 2, budget: { writes: 2, linkCuts: 1 } },
  'two disks and a flapping link': { disks: 2, budget: { writes: 2, linkCuts: 2 } },
  'two disks and a reboot': { disks: 2, budget: { writes: 2, linkCuts: 0, reboots: 1 } },
  'three disks': { disks: 3, budget: { writes: 3, linkCuts: 1 } },
  'one disk’s first sync': { disks: 1, syncing: 'all', budget: { writes: 2, linkCuts: 2 } },
  'an added disk': { disks: 2, syncing: 'added', budget: { writes: 2, linkCuts: 1 } },
  'a first sync': { disks: 2, syncing: 'all', budget: { writes: 2, linkCuts: 1 } },
} satisfies Record<string, StandbyScenario>;

describe('no order of events tears a standby’s only whole copy', { timeout: 180_000 }, () => {
  test.each(Object.entries(SCENARIOS))('%s', (_name, scenario) => {
    const { breach, path, goals } = searchStandby(scenario);
    expect(breach, path.join('\n')).toBeUndefined();
    expect(goals).toBeGreaterThan(0);
  });
});

const allowAll = {
  type: 'set-policy',
  policy: { resyncAllowed: true, allowedMinors: [], holdsReconnect: true },
} as const;

const WITHOUT: [rule: string, scenario: keyof typeof SCENARIOS, flaws: Flaws][] = [
  ['a lost link stays down until there are snapshots', 'two disks', { ignoresHold: true }],
  ['the same, in an added disk’s sync', 'an added disk', { ignoresHold: true }],
  ['a first sync lets no second one begin', 'one disk’s first sync', { keepsAllowances: true }],
  [
    'a resync waits however long its snapshots take',
    'one disk',
    { decide: (view) => (view.memory.taking ? { actions: [allowAll as any] } : decide(view)) },
  ],
  [
    'resyncs are barred before the snapshots go',
    'one disk',
    { decide: (view) => decide({ ...view, helper: { ...view.helper, resyncAllowed: false } }) },
  ],
];

describe('the search finds a breach as soon as one rule is taken out', { timeout: 180_000 }, () => {
  test.each(WITHOUT)('%s', (_rule, scenario, flaws) => {
    expect(searchStandby(SCENARIOS[scenario], flaws).breach).toBe('the only whole copy torn');
  });
});
