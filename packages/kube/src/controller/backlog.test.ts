import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { Backlog } from './backlog';

beforeEach(() => vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] }));
afterEach(() => vi.useRealTimers());

function setUp(patienceMs) {
  const state = { patienceMs, released: [] };
  const backlog = new Backlog(
    () => state.patienceMs,
    (key, priority) => state.released.push([key, priority]),
  );
  return Object.assign(state, { backlog });
}

it('keeps nothing back without patience', () => {
  const { backlog, released } = setUp(0);
  backlog.add('a', 0);
  expect(released).toEqual([['a', 0]]);
});

it('gives a key once, at its highest priority, however long it goes on changing', () => {
  const { backlog, released } = setUp(1000);
  for (let change = 0; change < 10; change++) {
    expect(released).toEqual([]);
    backlog.add('a', change === 3 ? 5 : 0);
    vi.advanceTimersByTime(100);
  }
  expect(released).toEqual([['a', 5]]);
});

it('gives up what it holds when patience ends early, but for what was dropped', () => {
  const state = setUp(60_000);
  for (const key of ['a', 'b', 'c']) state.backlog.add(key, 0);
  state.backlog.drop('b');
  state.patienceMs = 0;
  vi.advanceTimersByTime(100);
  expect(state.released.map(([key]) => key)).toEqual(['a', 'c']);
});
