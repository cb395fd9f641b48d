import { dependantsOf } from '@site-recovery/api';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { awaitedToBegin, awaitedToMove, awaitedToStop, blockers, hasEnded, mayUndo } from './order';

const FATES = [
  'moves',
  'moves',
  'moves',
  'failsCheck',
  'failsToStop',
  'failsToBoot',
  'there',
  'thereButDown',
];
const fails = ({ fate }) => fate !== 'moves' && fate !== 'there';
const stepOf = (group) => group.steps.at(-1)?.name;

const plans = fc
  .array(fc.record({ fate: fc.constantFrom(...FATES), edges: fc.nat(127) }), { minLength: 1, maxLength: 7 })
  .map((rows) =>
    rows.map(({ fate, edges }, index) => ({
      name: `g${index}`,
      fate,
      dependsOn: rows.slice(0, index).flatMap((_, other) => (edges & (1 << other) ? [`g${other}`] : [])),
    })),
  );

/** One group's next move in a planned run, as the controllers make it. False if it has none. */
function move(groups, group, log) {
  const enter = (name) => group.steps.push({ name });
  const end = (state) => log.push(`${(group.state = state)} ${group.name}`);
  const { toPass, toStop } = awaitedToStop(groups, group);
  if (hasEnded(group)) return false;
  if (group.fate === 'there') return end('AlreadyThere');
  if (blockers(groups, group).length > 0) return mayUndo(groups, group) && end('HeldBack');
  if (group.fate === 'thereButDown' || group.fate === 'failsCheck') return end('Failed');
  if (!stepOf(group)) return enter('WaitingToStop');
  if (stepOf(group) === 'WaitingToStop') {
    if (toPass.length + toStop.length > 0) return false;
    log.push(`Stopped ${group.name}`);
    return group.fate === 'failsToStop' ? end('Failed') : enter('WaitingToMove');
  }
  if (awaitedToMove(groups, group).length > 0) return false;
  return end(group.fate === 'moves' ? 'Completed' : 'Failed');
}

test('whatever fails and whoever is quickest, a planned run ends, in order, holding back only dependants', () => {
  const property = fc.property(plans, fc.infiniteStream(fc.nat()), (plan, dice) => {
    const groups: any[] = plan.map((group) => ({ ...group, state: 'Running', steps: [] }));
    const log: string[] = [];
    for (let moved = true; moved;) {
      const first = dice.next().value % groups.length;
      moved = [...groups.slice(first), ...groups.slice(0, first)].some((group) => move(groups, group, log));
    }
    expect(groups.filter((group) => !hasEnded(group))).toEqual([]);

    const toGo = groups.filter(({ fate }) => fate !== 'there');
    const doomedBy = (test) => toGo.filter(test).flatMap(({ name }) => dependantsOf(toGo, name));
    for (const group of toGo) {
      const { name, dependsOn, state } = group;
      expect(state === 'Completed', name).toBe(!fails(group) && !doomedBy(fails).includes(name));
      if (doomedBy(({ fate }) => fate === 'failsCheck').includes(name))
        expect(log).not.toContain(`Stopped ${name}`);
      const endOf = (it) => log.findLastIndex((line) => line.endsWith(` ${it}`));
      if (state === 'HeldBack' && log.includes(`Stopped ${name}`))
        expect(Math.max(...dependsOn.map(endOf))).toBeLessThan(endOf(name));
      for (const other of dependsOn.filter((it) => state === 'Completed' && log.includes(`Stopped ${it}`))) {
        expect(log.indexOf(`Stopped ${name}`)).toBeLessThan(log.indexOf(`Stopped ${other}`));
        expect(log.indexOf(`Completed ${other}`)).toBeLessThan(log.indexOf(`Completed ${name}`));
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

const pair = (db, app = {}): any[] => [
  { name: 'db', ...db },
  { name: 'app', dependsOn: ['db'], state: 'Running', ...app },
];

test('an unplanned run or a drill begins a group only once its dependencies are up', () => {
  const awaited = (type, state) => awaitedToBegin(type, pair({ state }), pair({})[1]);
  expect([awaited('unplanned', 'Running'), awaited('drill', 'Waiting')]).toEqual([['db'], ['db']]);
  expect([awaited('unplanned', 'AlreadyThere'), awaited('planned', 'Running')]).toEqual([[], []]);
});

test('a group is not stopped for a dependency that is rolling back', () => {
  const groups = pair({
    state: 'Running',
    steps: [{ name: 'WaitingToStop', failed: true }, { name: 'RollingBack' }],
  });
  expect(awaitedToStop(groups, groups[1]).toPass).toEqual(['db']);
});

test('a group is not stopped while its dependency would still wait for another’s checks', () => {
  const awaited = (state) => {
    const groups = pair({ state: 'Running', steps: [{ name: 'WaitingToStop' }] });
    groups.push({ name: 'mail', dependsOn: ['db'], state }, { name: 'wiki', state: 'Running' });
    return awaitedToStop(groups, groups[1]).toPass;
  };
  expect([awaited('Running'), awaited('Failed')]).toEqual([['mail'], []]);
});

test('after an abort, a stopped group starts again after its dependencies', () => {
  const may = (state, step) => {
    const groups = pair({ state }, { steps: [{ name: step }] });
    return mayUndo(groups, groups[1]);
  };
  expect([may('Running', 'WaitingToMove'), may('Aborted', 'WaitingToMove')]).toEqual([false, true]);
  expect(may('Running', 'WaitingToStop')).toBe(true);
});
