import { planOrderProblem, type PlanGroup } from '@site-recovery/api';
import { expect, test } from 'vitest';
import { toggleDependency, withSelection } from './draft';

const chain = [{ name: 'db' }, { name: 'api', dependsOn: ['db'] }, { name: 'web', dependsOn: ['api'] }];

test('a dependency that would close a cycle is not made', () => {
  expect(toggleDependency(chain, 'db', 'web')).toEqual(chain);
  expect(toggleDependency(chain, 'db', 'db')).toEqual(chain);
});

test('a dependency brings its groups in, and a second click takes it back', () => {
  const made = toggleDependency([], 'web', 'db');
  expect(made).toEqual([{ name: 'web', dependsOn: ['db'] }, { name: 'db' }]);
  expect(toggleDependency(made, 'web', 'db')).toEqual([{ name: 'web' }, { name: 'db' }]);
});

test('taking a group out keeps the order of the rest', () => {
  expect(withSelection(chain, new Set(['db', 'web']))).toEqual([
    { name: 'db' },
    { name: 'web', dependsOn: ['db'] },
  ]);
});

test('no run of clicks leads to an order that admission would refuse', () => {
  let seed = 7;
  const anyGroup = () => `g${(seed = (seed * 48_271) % 2_147_483_647) % 8}`;
  let groups: PlanGroup[] = [];
  let mostDependencies = 0;
  for (let click = 1; click <= 500; click++) {
    const name = anyGroup();
    const others = new Set(groups.map((group) => group.name).filter((other) => other !== name));
    groups = click % 9 ? toggleDependency(groups, name, anyGroup()) : withSelection(groups, others);
    expect(planOrderProblem(groups)).toBeUndefined();
    mostDependencies = Math.max(mostDependencies, groups.flatMap(({ dependsOn = [] }) => dependsOn).length);
  }
  expect(mostDependencies).toBeGreaterThan(10);
});
