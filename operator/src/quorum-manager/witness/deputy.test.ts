import { expect, it } from 'vitest';
import { Deputy } from './deputy';

function setUp() {
  const state = { now: 0, done: [] };
  const deputy = new Deputy(
    () => false,
    () => state.now,
  );
  const see = (job) => deputy.handle(job, async () => state.done.push(job));
  const seeLeaderDo = async (job) => {
    await see(job);
    await deputy.handle(job, undefined);
  };
  return Object.assign(state, { see, seeLeaderDo });
}

it('answers a request that has waited for 2 s, and the next at once', async () => {
  const state = setUp();
  expect(await state.see('a')).toEqual({ type: 'later', afterMs: 2000 });
  state.now = 2000;
  await state.see('a');
  await state.see('b');
  expect(state.done).toEqual(['a', 'b']);
});

it('leaves a long queue to a leader that works through it, until that falls silent for 2 s', async () => {
  const state = setUp();
  for (; state.now < 10_000; state.now += 1000) {
    await state.seeLeaderDo(`other-${state.now}`);
    await state.see('last');
  }
  expect(state.done).toEqual([]);
  state.now = 11_000;
  await state.see('last');
  expect(state.done).toEqual(['last']);
});

it('takes the one job that a busy leader never gets done', async () => {
  const state = setUp();
  for (; state.now <= 30_000; state.now += 1000) {
    await state.seeLeaderDo(`other-${state.now}`);
    await state.see('stuck');
  }
  expect(state.done).toEqual(['stuck']);
});
