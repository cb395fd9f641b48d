import { once } from 'node:events';
import { connect, createServer as createTcpServer, type Socket } from 'node:net';
import {
  ConfigMap,
  ConnectionError,
  credentialsFromKubeconfig,
  Informer,
  ServiceAccount,
} from '@site-recovery/kube';
import { waitFor } from '@site-recovery/sandbox';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import {
  admin,
  configMap,
  installKind,
  lines,
  log,
  names,
  namespace,
  newClient,
  server,
  typeOf,
  useApiServer,
} from './test/api-server';

useApiServer();

function follow(client, type, options = {}) {
  const informer = new Informer<any>(client, type, { namespace, log, ...options });
  const stop = new AbortController();
  const running = informer.run(stop.signal);
  onTestFinished(() => {
    stop.abort();
    return running;
  });
  return informer;
}

const holds = (informer, ...expected) =>
  waitFor(
    `the cache to hold ${expected}`,
    () => names(informer.list()),
    (seen) => `${seen}` === `${expected}`,
  );

describe('informer', () => {
  it('follows a selection, with indexes and both states of each change', async () => {
    for (const name of ['a', 'b', 'c'])
      await admin.create(ConfigMap, configMap(name, { colour: 'red' }, { mine: 'y' }));
    await admin.create(ConfigMap, configMap('unselected'));
    const indexes = { colour: ({ data }) => data?.colour };
    const informer = follow(newClient(), ConfigMap, { labelSelector: 'mine', pageSize: 2, indexes });
    await informer.synced;
    expect(names(informer.byIndex('colour', 'red'))).toEqual(['a', 'b', 'c']);

    const changes: unknown[] = [];
    informer.onChange((previous, current) => changes.push([previous?.data.colour, current?.data.colour]));
    await admin.patch(ConfigMap, configMap('a'), { data: { colour: 'grün' } });
    await admin.patch(ConfigMap, configMap('b'), { metadata: { labels: null } });
    await holds(informer, 'a', 'c');
    expect(changes).toEqual([
      ['red', 'grün'],
      ['red', undefined],
    ]);
    expect(names(informer.byIndex('colour', 'red'))).toEqual(['c']);
  });

  it('holds each of its client’s writes by the time that the write returns', async () => {
    const client = newClient();
    const informer = follow(client, ConfigMap, { labelSelector: 'mine' });
    await informer.synced;
    await client.create(ConfigMap, configMap('unselected'));
    for (let round = 0; round < 10; round++) {
      const created = await client.create(ConfigMap, configMap('a', {}, { mine: 'y' }));
      expect(informer.list()).toEqual([created]);
      if (round % 2) {
        const held = await client.addFinalizer(ConfigMap, created, 'example.com/hold');
        await client.delete(ConfigMap, held);
        expect(informer.get(held).metadata.deletionTimestamp).toBeDefined();
        await client.removeFinalizer(ConfigMap, informer.get(held), 'example.com/hold');
      } else await client.delete(ConfigMap, { name: 'a', namespace });
      expect(informer.list()).toEqual([]);
    }
  });

  it('skips and names an object that it cannot read', async () => {
    for (const name of ['bad', 'good']) await admin.create(ConfigMap, configMap(name));
    const parse = (raw) => {
      if (raw.metadata.name === 'bad') throw new Error('no good');
      return raw;
    };
    await holds(follow(admin, { ...ConfigMap, parse }), 'good');
    expect(lines).toMatchObject([{ level: 'error', object: `${namespace}/bad`, problem: 'no good' }]);
  });

  it('waits for a CRD, or counts it as empty if it is optional', async () => {
    const required = follow(newClient(), typeOf('Widget'));
    const optional = follow(newClient(), typeOf('Widget'), { optional: true });
    await optional.synced;
    await waitFor('the problem to be named', () => required.problem?.includes('Install its CRD'));
    expect([required.hasSynced, optional.live]).toEqual([false, true]);
    await admin.create<any>(await installKind('Widget'), { metadata: { name: 'a', namespace } });
    await Promise.all([holds(required, 'a'), holds(optional, 'a')]);
  });

  it('does not starve requests, with more watches than the request pool has connections', async () => {
    const client = newClient({ timeoutMs: 60_000 });
    await Promise.all(Array.from({ length: 40 }, () => follow(client, ConfigMap).synced));
    expect(await client.list(ConfigMap, { namespace })).toEqual([]);
  });

  it('recovers when its credentials are replaced', async () => {
    const good = credentialsFromKubeconfig(server.kubeconfig);
    const client = newClient();
    const informer = follow(client, ConfigMap);
    await informer.synced;
    client.setCredentials({ ...good, token: 'revoked' });
    await waitFor('the refusal', () => informer.problem === 'Unauthorized');
    client.setCredentials(good);
    await admin.create(ConfigMap, configMap('a'));
    await holds(informer, 'a');
  });

  it('lists again when compaction overtakes a quiet watch, and stays live', async () => {
    const informer = follow(newClient(), ConfigMap, { watchSeconds: 1 });
    await informer.synced;
    const liveness: boolean[] = [];
    informer.onLiveChange((live) => liveness.push(live));
    for (const name of ['x', 'y']) await admin.create(ServiceAccount, { metadata: { name, namespace } });
    await server.compact();
    await waitFor('a 410', () => lines.some(({ msg }) => msg.includes('compaction')));
    await admin.create(ConfigMap, configMap('after'));
    await holds(informer, 'after');
    expect(liveness).toEqual([]);
  });

  it('stays live, and lists nothing, while one API server behind a load balancer restarts', async () => {
    const { hostname, port } = new URL(server.url);
    const open = new Set<Socket>();
    let refusals = 0;
    const balancer = createTcpServer((socket) => {
      socket.on('error', () => undefined);
      if (refusals-- > 0) return void socket.resetAndDestroy();
      const upstream = connect(Number(port), hostname).on('error', () => undefined);
      open.add(socket.on('close', () => upstream.destroy()));
      socket.pipe(upstream).pipe(socket);
    }).listen(0, hostname);
    await once(balancer, 'listening');
    onTestFinished(() => void balancer.close());
    const address = `https://${hostname}:${(balancer.address() as any).port}`;
    const client = newClient(
      { heartbeatMs: 20 },
      { ...credentialsFromKubeconfig(server.kubeconfig), server: address },
    );
    const informer = follow(client, ConfigMap);
    await informer.synced;
    const lists = vi.spyOn(client, 'listRaw');
    const liveness: boolean[] = [];
    informer.onLiveChange((live) => liveness.push(live));

    refusals = 3;
    for (const socket of open) socket.resetAndDestroy();
    await admin.create(ConfigMap, configMap('meanwhile'));
    await holds(informer, 'meanwhile');
    expect([liveness, lists.mock.calls]).toEqual([[], []]);
  });

  it('goes stale while the server hangs, and requests time out', async () => {
    await admin.create(ConfigMap, configMap('a'));
    const client = newClient({ timeoutMs: 2000, heartbeatMs: 200 });
    const informer = follow(client, ConfigMap, { watchSeconds: 600 });
    await informer.synced;
    server.pause();
    try {
      const stop = new AbortController();
      const cancelled = expect(admin.list(ConfigMap, { signal: stop.signal })).rejects.toThrow('never mind');
      stop.abort(new Error('never mind'));
      await Promise.all([
        cancelled,
        expect(client.list(ConfigMap)).rejects.toBeInstanceOf(ConnectionError),
        // A new connection hangs earlier, in the TLS handshake.
        expect(newClient().list(ConfigMap, { timeoutMs: 500 })).rejects.toThrow(
          'did not answer within 0.5 s',
        ),
        waitFor('the cache to go stale', () => informer.staleSince),
      ]);
      expect(names(informer.list())).toEqual(['a']);
    } finally {
      server.resume();
    }
    await admin.create(ConfigMap, configMap('b'));
    await holds(informer, 'a', 'b');
    await waitFor('the cache to be live', () => informer.live);
  });

  it('catches up on what changed across a restart, and starts with the server away', async () => {
    for (const name of ['kept', 'removed']) await admin.create(ConfigMap, configMap(name));
    const informer = follow(newClient(), ConfigMap);
    await informer.synced;
    const changes: string[] = [];
    informer.onChange((previous, current) =>
      changes.push(`${previous?.metadata.name}>${current?.metadata.name}`),
    );

    await server.kill();
    const latecomer = follow(newClient(), ConfigMap);
    await waitFor('both to notice', () => !informer.live && latecomer.problem?.includes('ECONNREFUSED'));
    await server.restart();
    await admin.delete(ConfigMap, configMap('removed'));
    await admin.create(ConfigMap, configMap('added'));
    await Promise.all([holds(informer, 'added', 'kept'), holds(latecomer, 'added', 'kept')]);
    expect(changes.sort()).toEqual(['removed>undefined', 'undefined>added']);
    expect(informer.staleSince).toBeUndefined();
  });
});
