import { expect, test } from 'vitest';
import { fittingPlan } from './fitting';

const plans: any[] = Object.entries({
  all: ['db', 'app', 'wiki'],
  outdated: ['wiki', 'gone'],
  shop: ['db', 'app'],
}).map(([name, groups]) => ({ metadata: { name }, spec: { groups: groups.map((name) => ({ name })) } }));

test.each([
  [['db'], 'shop'],
  [['wiki'], 'all'],
  [['db', 'mail'], undefined],
  [[], undefined],
])('the plan for a site with the groups %j is %s', (stranded, name) => {
  expect(fittingPlan(plans, stranded, ['db', 'app', 'wiki', 'mail'])?.metadata.name).toBe(name);
});
