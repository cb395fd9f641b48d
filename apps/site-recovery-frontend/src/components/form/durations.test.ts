import { expect, test } from 'vitest';
import { durationProblem, durationText, secondsOf } from './durations';

test.each([1, 59, 60, 3599, 5400, 604_800])('%i seconds survive a form', (seconds) => {
  expect(secondsOf(durationText(seconds))).toBe(seconds);
});

test('a duration needs its unit and its bounds', () => {
  expect(['', '90s', '1m 30s', '1h'].map((text) => durationProblem(text, 1, 3600))).toEqual(
    Array(4).fill(undefined),
  );
  for (const text of ['5', 'soon', '0', '61m', '-1s'])
    expect(durationProblem(text, 1, 3600)).toMatch(/from 1s to 1h/);
});
