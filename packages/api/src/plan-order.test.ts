import { describe, expect, it } from 'vitest';
import { dependantsOf, findCycle, planOrderProblem, planStages } from './plan-order';

const plan = (graph) => Object.entries(graph).map(([name, dependsOn]) => ({ name, dependsOn }));
const SHOP = plan({ web: ['app', 'dns'], app: ['db'], db: ['dns'], dns: [], wiki: [] });

describe('the order of a plan', () => {
  it('puts each group one stage after its latest dependency', () => {
    expect(planStages(SHOP).map((stage) => stage.map(({ name }) => name))).toEqual([
      ['dns', 'wiki'],
      ['db'],
      ['app'],
      ['web'],
    ]);
    expect(planOrderProblem(SHOP)).toBeUndefined();
  });

  it('finds dependants through others', () => {
    expect(dependantsOf(SHOP, 'db')).toEqual(['app', 'web']);
    expect(dependantsOf(SHOP, 'wiki')).toEqual([]);
  });

  it('names a cycle without the groups that only wait behind it', () => {
    expect(findCycle(plan({ web: ['a'], a: ['dns', 'b'], b: ['a'], dns: [] }))).toEqual(['a', 'b', 'a']);
    expect(planOrderProblem(plan({ a: ['a'] }))).toContain('a → a');
  });

  it('refuses a dependency that is not listed', () => {
    expect(planOrderProblem(plan({ app: ['db'] }))).toContain('app depends on db, which is not listed');
  });

  it('orders the longest chain, and refuses a list that would crowd a run’s status', () => {
    const names = Array.from({ length: 200 }, (_, index) => `group-${index}`);
    const chain = names.map((name, index) => ({ name, dependsOn: names.slice(0, index).slice(-1) }));
    expect(planStages(chain)).toHaveLength(200);
    const dense = names.map((name, index) => ({ name, dependsOn: names.slice(0, index) }));
    expect(planOrderProblem(dense)).toContain('may take 65536');
  });
});
