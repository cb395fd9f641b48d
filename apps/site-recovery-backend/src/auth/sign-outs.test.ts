import { expect, it } from 'vitest';
import { withSignOuts } from './sign-outs';

it('forgets a sign-out only once its session has expired', () => {
  const record = { allUntilMs: 0, sessions: { expired: 100, open: 300 } };
  expect(withSignOuts(record, [{ id: 'new', expiresAtMs: 400 }], 200)).toEqual({
    allUntilMs: 0,
    sessions: { open: 300, new: 400 },
  });
});

it('ends every session up to the ones that it has no room for', () => {
  const flood = Array.from({ length: 10_000 }, (_, index) => ({ id: `s${index}`, expiresAtMs: 500 + index }));
  const { allUntilMs, sessions } = withSignOuts({ allUntilMs: 0, sessions: { admin: 300 } }, flood, 200);
  expect(Object.keys(sessions)).toHaveLength(10_000);
  expect(allUntilMs).toBe(300);
});
