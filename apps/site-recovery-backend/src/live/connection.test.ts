import { expect, test } from 'vitest';
import { Connection } from './connection';

test('a stopped subscription gives up its place at once, and only once', () => {
  const connection = new Connection({ on() {} } as any);
  const admit = () => connection.admit(new AbortController().signal);
  const stopped = new AbortController();
  const release = connection.admit(stopped.signal);
  for (let count = 1; count < 32; count++) admit();
  expect(admit).toThrow('32 subscriptions');

  stopped.abort();
  admit();
  release();
  expect(admit).toThrow('32 subscriptions');
});
