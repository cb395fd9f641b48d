import { expect, test } from 'vitest';
import { layOut, NODE_HEIGHT } from './layout';

/** Forty groups, each after up to three earlier ones. */
const forty = (seed: number) =>
  Array.from({ length: 40 }, (_, index) => ({
    name: `g${index}`,
    dependsOn: [...new Set([3, 7, 11].map((step) => (index * step * seed + seed) % 41))]
      .filter((other) => other < index)
      .map((other) => `g${other}`),
  }));

test.each([1, 3])('no group of forty covers another, or an arrow on its way (%i)', (seed) => {
  const { stages, arrows, height } = layOut(forty(seed));
  expect(stages.flat()).toHaveLength(40);
  for (const stage of stages) {
    stage.slice(1).forEach(({ y }, index) => expect(y - stage[index]!.y).toBeGreaterThan(NODE_HEIGHT));
    expect(stage[0]!.y).toBeGreaterThanOrEqual(NODE_HEIGHT / 2);
    expect(stage.at(-1)!.y + NODE_HEIGHT / 2).toBeLessThanOrEqual(height);
  }
  for (const { stage, heights, to } of arrows) {
    expect(stages[stage + heights.length - 1]).toContainEqual({ name: to, y: heights.at(-1) });
    heights.slice(1, -1).forEach((passing, index) => {
      for (const { y } of stages[stage + index + 1]!)
        expect(Math.abs(y - passing)).toBeGreaterThan(NODE_HEIGHT / 2);
    });
  }
});

test('an arrow that others imply is left out', () => {
  const { arrows } = layOut([
    { name: 'db' },
    { name: 'api', dependsOn: ['db'] },
    { name: 'web', dependsOn: ['db', 'api'] },
  ]);
  expect(arrows.map(({ from, to }) => `${from} ${to}`)).toEqual(['db api', 'api web']);
});

test('an empty plan takes no room', () => {
  expect(layOut([])).toEqual({ height: 0, stages: [], arrows: [] });
});
