import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { ApiError, ConnectionError } from '../client/errors';
import { MetricsAccess } from './metrics-access';

function setUp() {
  const create = vi.fn().mockResolvedValue({ status: { allowed: true } });
  const access = new MetricsAccess({ withToken: () => ({ create }) as any }, 'dr');
  return { create, check: (token: string) => access.check(`Bearer ${token}`) };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

it('keeps a reader while the API server is away, admits no other, and drops it once it is refused', async () => {
  const { create, check } = setUp();
  expect(await check('prometheus')).toBe(200);
  create.mockRejectedValue(new ConnectionError('away'));
  vi.advanceTimersByTime(3_600_000);
  expect([await check('prometheus'), await check('stranger')]).toEqual([200, 503]);
  create.mockRejectedValue(new ApiError(401, 'Unauthorized', 'revoked'));
  vi.advanceTimersByTime(60_000);
  expect([await check('prometheus'), await check('prometheus')]).toEqual([401, 401]);
});

it('reviews few strangers at once, and serves a reader meanwhile', async () => {
  const { create, check } = setUp();
  await check('prometheus');
  create.mockReturnValue(new Promise(() => undefined));
  for (const stranger of ['a', 'b', 'c', 'd']) void check(stranger);
  expect([await check('e'), await check('prometheus')]).toEqual([429, 200]);
});
