import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, it, onTestFinished, vi } from 'vitest';
import { ConfigMap } from '../builtins';
import { Client } from '../client/client';
import { recordingLogger } from '../test/logs';
import { Informer } from './informer';

const configMap = (name, resourceVersion) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, namespace: 'a', uid: name, resourceVersion },
});

/** A cluster of one ConfigMap. `first` is awaited before each answer. */
async function cluster(name, first = (_verb): unknown => undefined) {
  const server = createServer(async (request, response) => {
    const verb = request.method !== 'GET' ? 'write' : request.url!.includes('watch=') ? 'watch' : 'list';
    await first(verb);
    response.writeHead(200, { 'content-type': 'application/json' }).flushHeaders();
    if (verb === 'write') response.end(JSON.stringify(configMap(name, '99')));
    if (verb === 'list')
      response.end(JSON.stringify({ items: [configMap(name, '5')], metadata: { resourceVersion: '5' } }));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { server: `http://127.0.0.1:${server.address().port}` };
}

function follow(client) {
  const informer = new Informer(client, ConfigMap, { log: recordingLogger().log });
  const stop = new AbortController();
  void informer.run(stop.signal);
  onTestFinished(() => stop.abort());
  return { informer, names: () => informer.list().map(({ metadata }) => metadata.name) };
}

it('does not take one cluster’s list for that of the cluster which replaces it', async () => {
  const replacement = await cluster('new');
  const client = new Client(await cluster('old', () => client.setCredentials(replacement)));
  const { informer, names } = follow(client);
  await informer.synced;
  expect(names()).toEqual(['new']);
});

it('does not take in a write that the replaced cluster answers late', async () => {
  const replacement = await cluster('new');
  const client = new Client(
    await cluster('old', async (verb) => {
      if (verb !== 'write') return;
      client.setCredentials(replacement);
      await vi.waitUntil(() => names().includes('new'), 30_000);
    }),
  );
  const { informer, names } = follow(client);
  await informer.synced;
  await client.patch(ConfigMap, { name: 'old', namespace: 'a' }, { data: {} });
  expect(names()).toEqual(['new']);
});
