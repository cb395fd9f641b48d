import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterEach, beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { Transport } from './transport';

const CONNECTIONS = 32;

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] }));
afterEach(() => void vi.useRealTimers());

/** A server that answers only when told to. */
async function setUp() {
  const held: ServerResponse[] = [];
  const sockets = new Set();
  const server = createServer((request, response) => {
    sockets.add(request.socket);
    held.push(response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const transport = new Transport({ server: address }, { timeoutMs: 1000 });
  onTestFinished(async () => {
    await transport.close();
    server.close().closeAllConnections();
  });
  const arrived = async (count: number) => {
    while (held.length < count) await once(server, 'request');
  };
  const send = (options = {}) =>
    transport.request({ path: '/', ...options }).then(
      () => 'answered',
      (error) => error.message.replace(/^\S+ /, ''),
    );
  const answerAfter = async (ms: number, results: Promise<string>[]) => {
    await arrived(results.length);
    vi.advanceTimersByTime(ms);
    for (const response of held.splice(0)) response.end();
    return new Set(await Promise.all(results));
  };
  return { transport, held, sockets, send, arrived, answerAfter };
}

it('does not count the wait for a connection while earlier requests are being answered', async () => {
  const { send, answerAfter } = await setUp();
  const results = Array.from({ length: 4 * CONNECTIONS }, () => send());
  const strict = send({ timeoutMs: 1000 });
  while (results.length > 0)
    expect(await answerAfter(900, results.splice(0, CONNECTIONS))).toEqual(new Set(['answered']));
  expect(await strict).toBe('did not answer within 1 s.');
});

it('fails the whole line within one time-out when the server goes silent', async () => {
  const { send, arrived } = await setUp();
  const results = Array.from({ length: 4 * CONNECTIONS }, () => send());
  await arrived(CONNECTIONS);
  vi.advanceTimersByTime(1000);
  expect(new Set(await Promise.all(results))).toEqual(new Set(['did not answer within 1 s.']));
});

it('does not take a server’s errors for progress', async () => {
  const { send, held, arrived, answerAfter } = await setUp();
  const first = Array.from({ length: CONNECTIONS }, () => send());
  const queued = send();
  await arrived(CONNECTIONS);
  for (const response of held) response.statusCode = 500;
  await answerAfter(900, first);
  vi.advanceTimersByTime(100);
  expect(await queued).toBe('did not answer within 1 s.');
});

it('gives up on one hung request while later ones are answered', async () => {
  const { send, arrived, answerAfter, held } = await setUp();
  const hung = send();
  await arrived(1);
  held.pop();
  for (let index = 0; index < 2; index++) await answerAfter(600, [send()]);
  expect(await hung).toBe('did not answer within 1 s.');
});

it('keeps its connection after a DELETE', async () => {
  const { sockets, send, answerAfter } = await setUp();
  for (let index = 0; index < 6; index++) await answerAfter(0, [send({ method: 'DELETE', body: {} })]);
  // The pool may open a second before it has seen that the first is free.
  expect(sockets.size).toBeLessThanOrEqual(2);
});

it('tells a server that has fallen behind from one that is far away', async () => {
  const { transport, send, answerAfter } = await setUp();
  const write = (ms: number) => answerAfter(ms, [send({ method: 'PATCH', body: {} })]);
  for (const ms of [200, 200]) await write(ms);
  await answerAfter(900, [send()]);
  expect(transport.lagMs).toBe(0);
  for (const ms of [700, 700]) await write(ms);
  expect(transport.lagMs).toBe(500);
  vi.advanceTimersByTime(2001);
  expect(transport.lagMs).toBe(0);
  void send({ method: 'PATCH', body: {} });
  vi.advanceTimersByTime(900);
  expect(transport.lagMs).toBe(700);
});
