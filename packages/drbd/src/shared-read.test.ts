import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { sharedRead } from './shared-read';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Asks this often, 10 ms apart. Gives the number of reads, and the longest wait. */
async function ask(rows: number, times: number) {
  let reads = 0;
  const read = sharedRead(
    () => Promise.resolve({ number: ++reads, at: performance.now() }),
    () => rows,
  );
  const waits: Promise<number>[] = [];
  for (let index = 0; index < times; index++) {
    const askedAt = performance.now();
    waits.push(read().then(({ at }) => at - askedAt));
    await vi.advanceTimersByTimeAsync(10);
  }
  await vi.runAllTimersAsync();
  const waitsMs = await Promise.all(waits);
  expect(Math.min(...waitsMs)).toBeGreaterThanOrEqual(0);
  return { reads, longestMs: Math.max(...waitsMs) };
}

it('keeps nobody waiting on a small node, nor a few callers on a large one', async () => {
  expect(await ask(50, 1000)).toEqual({ reads: 1000, longestMs: 0 });
  expect(await ask(2500, 40)).toEqual({ reads: 40, longestMs: 0 });
});

it('makes a crowd on a large node share few reads', async () => {
  const { reads, longestMs } = await ask(2500, 1000);
  expect(reads).toBeLessThan(100);
  expect(longestMs).toBeLessThanOrEqual(250);
});
