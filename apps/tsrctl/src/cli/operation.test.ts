import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type ServerResponse } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { followOperation } from './operation';
import { Session } from './session';

const type = { apiVersion: 'example.com/v1', kind: 'Move', plural: 'moves', namespaced: true };
const move = (status: object = {}, uid = '1') => ({
  metadata: { name: 'm', namespace: 'dr', uid },
  spec: { abort: false },
  status,
});
const completed = { phase: 'Completed', completedAt: '2030-01-01T00:00:00Z' };

type Answer = (response: ServerResponse) => void;
const json =
  (code: number, body: object): Answer =>
  (response) =>
    void response.writeHead(code, { 'content-type': 'application/json' }).end(JSON.stringify(body));
const list = (...items: object[]) => json(200, { items, metadata: { resourceVersion: '1' } });
const watch =
  (...events: object[]): Answer =>
  (response) =>
    void response.end(events.map((event) => `${JSON.stringify(event)}\n`).join(''));
const drop: Answer = (response) => void response.destroy();

/** A session whose API server gives these answers, in order. */
async function sessionWith(answers: Answer[], namespace?: string) {
  const server = createServer((request, response) =>
    (request.url === '/version' ? json(200, {}) : answers.shift()!)(response),
  ).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const dir = mkdtempSync(join(tmpdir(), 'tsrctl-'));
  const kubeconfig = join(dir, 'config');
  const cluster = { server: `http://127.0.0.1:${(server.address() as any).port}` };
  writeFileSync(
    kubeconfig,
    JSON.stringify({
      clusters: [{ name: 'c', cluster }],
      contexts: [{ name: 'c', context: { cluster: 'c', namespace } }],
    }),
  );
  const session = new Session({ kubeconfig });
  let printed = '';
  const stdout = vi
    .spyOn(process.stdout, 'write')
    .mockImplementation((text) => !!(printed += text as string));
  onTestFinished(async () => {
    stdout.mockRestore();
    await session.client.close();
    server.close();
    rmSync(dir, { recursive: true });
  });
  return { session, printed: () => printed };
}

it('follows an operation through a dropped watch and a server that restarts', async () => {
  const { session, printed } = await sessionWith([
    list(move({ phase: 'InProgress' })),
    drop,
    json(403, { message: 'starting' }),
    list(move(completed)),
  ]);
  expect(await followOperation(session, type, move())).toMatchObject({ status: completed });
  expect(printed()).toMatch(/InProgress\n.*Lost touch[^]*In touch.*\n.*Completed\n$/);
});

it('sees an end that comes only with the deletion', async () => {
  const { session } = await sessionWith([list(move()), watch({ type: 'DELETED', object: move(completed) })]);
  expect(await followOperation(session, type, move())).toMatchObject({ status: completed });
});

it.each([
  ['ended Failed. No room.', [list(move({ ...completed, phase: 'Failed', message: 'No room.' }))]],
  ['was deleted before it ended', [list(move()), watch({ type: 'DELETED', object: move() })]],
  ['was deleted before it ended', [list(move(completed, 'another of its name'))]],
  ['move/m goes on in the cluster', [json(401, { message: 'Unauthorized' })]],
])('fails: %s', async (message, answers) => {
  const { session } = await sessionWith(answers);
  await expect(followOperation(session, type, move())).rejects.toThrow(message);
});

const clusters = ['cluster1', 'cluster2'].map((id) => ({
  name: id,
  clusterID: id,
  kubeconfigSecretRef: { name: id },
}));
const zoneIn = (namespace: string) => ({ metadata: { name: 'z', namespace }, spec: { clusters } });

it.each([
  ['the only one', 'default', [list(zoneIn('dr-b'))]],
  ['that of the context', 'dr-b', [list(zoneIn('dr-a'), zoneIn('dr-b'))]],
  [
    'that of the context, for a user who may not list them',
    'dr-b',
    [json(403, { message: 'forbidden' }), list(zoneIn('dr-b'))],
  ],
])('finds the zone: %s', async (_case, namespace, answers) => {
  expect(await (await sessionWith(answers, namespace)).session.namespace()).toBe('dr-b');
});

it('does not guess between zones', async () => {
  const { session } = await sessionWith([list(zoneIn('dr-a'), zoneIn('dr-b'))], 'default');
  await expect(session.namespace()).rejects.toThrow('Choose one with -n: dr-a, dr-b.');
});
