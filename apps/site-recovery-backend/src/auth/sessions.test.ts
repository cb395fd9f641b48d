import { createLogger } from '@site-recovery/kube';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { Sessions } from './sessions';

function setUp() {
  const renew = vi.fn();
  const log = createLogger('test', { write: () => undefined });
  const sessions = new Sessions({
    secret: 'x'.repeat(32),
    publicOrigin: undefined,
    provider: { renew } as any,
    signOuts: {} as any,
    log,
  });
  const renewal = { refreshToken: 'first', dueAtMs: Date.now() };
  const session = { id: 'one', token: 'old', expiresAtMs: Date.now() + 3_600_000, renewal };
  return { renew, token: async () => (await sessions.current(session)).token };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

it('uses each refresh token once, though a socket still holds the first', async () => {
  const { renew, token } = setUp();
  renew.mockResolvedValueOnce({
    token: 'new',
    renewal: { refreshToken: 'second', dueAtMs: Date.now() + 1000 },
  });
  expect(await Promise.all([token(), token()])).toEqual(['new', 'new']);
  renew.mockResolvedValueOnce({ token: 'newer', renewal: undefined });
  vi.advanceTimersByTime(1000);
  expect([await token(), await token()]).toEqual(['newer', 'newer']);
  expect(renew.mock.calls).toEqual([['first'], ['second']]);
});

it('waits no more for an issuer that has failed, and takes its token once it is back', async () => {
  const { renew, token } = setUp();
  renew.mockRejectedValueOnce(new Error('timed out'));
  expect([await token(), await token()]).toEqual(['old', 'old']);
  expect(renew).toHaveBeenCalledOnce();

  renew.mockReturnValueOnce(
    new Promise((resolve) => setTimeout(resolve, 14_000, { token: 'new', renewal: undefined })),
  );
  vi.advanceTimersByTime(5000);
  expect(await token()).toBe('old');
  await vi.advanceTimersByTimeAsync(9000);
  expect(await token()).toBe('new');
});
