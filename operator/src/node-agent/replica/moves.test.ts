import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { Moves } from './moves';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function crowd() {
  const onEnd = vi.fn();
  const moves = new Moves(onEnd);
  for (let index = 0; index < 200; index++) moves.note(`sr-${index}`);
  return { moves, onEnd };
}

it('announces once that a crowd has passed', () => {
  const { moves, onEnd } = crowd();
  vi.advanceTimersByTime(29_000);
  expect([moves.areMany, onEnd.mock.calls.length]).toEqual([true, 0]);
  vi.advanceTimersByTime(60_000);
  expect([moves.areMany, onEnd.mock.calls.length]).toEqual([false, 1]);
});

it('ends after ten minutes, however restless one VM is', () => {
  const { moves, onEnd } = crowd();
  for (let second = 0; second <= 600; second++) {
    moves.note('sr-0');
    vi.advanceTimersByTime(1000);
  }
  expect([moves.areMany, onEnd.mock.calls.length]).toEqual([false, 1]);
});
