import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { expect, it, onTestFinished, vi } from 'vitest';
import { connects, probe } from './probe';

type Network = (elapsedMs: number, call: number) => boolean;
const always: Network = () => true;
const never: Network = () => false;

it.each<[string, Network, Network, string]>([
  ['enforces the policy', always, never, 'Blocked'],
  ['ignores it', always, always, 'NotBlocked'],
  ['ignores it, and loses two packets of three', always, (_, call) => call % 3 === 2, 'NotBlocked'],
  ['carries nothing at all', never, never, 'NoControl'],
  ['fails just after the first connection', (_, call) => call === 0, never, 'NoControl'],
  ['is open to a new pod for a moment', always, (ms) => ms < 500, 'Blocked'],
  ['is shut to a new pod for a while, and then open', (ms) => ms > 9000, (ms) => ms > 9000, 'NotBlocked'],
])('judges a network that %s', async (_what, allowed, forbidden, verdict) => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const start = performance.now();
  const attempt = (network: Network) => {
    let call = 0;
    return () => Promise.resolve(network(performance.now() - start, call++));
  };
  const result = probe({ allowed: attempt(allowed), forbidden: attempt(forbidden) });
  await vi.runAllTimersAsync();
  expect(await result).toBe(verdict);
});

it('tells a listener from a refusal', async () => {
  const server = createServer((socket) => socket.destroy());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  expect(await connects('127.0.0.1', port, 30_000)).toBe(true);
  await once(server.close(), 'close');
  expect(await connects('127.0.0.1', port, 30_000)).toBe(false);
});
