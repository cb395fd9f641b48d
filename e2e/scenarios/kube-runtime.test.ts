import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect, createServer as createTcpServer, type Socket } from 'node:net';
import {
  Client,
  ConfigMap,
  ConnectionError,
  createLogger,
  credentialsFromKubeconfig,
  CustomResourceDefinition,
  Event,
  EventRecorder,
  Informer,
  isConflict,
  isForbidden,
  isUnauthorized,
  Namespace,
  SelfSubjectReview,
  ServiceAccount,
} from '@site-recovery/kube';
import { startApiServer, waitFor } from '@site-recovery/sandbox';
import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';

let server;
let admin: Client;
let namespace: string;
let lines: any[];
let tests = 0;
const log = createLogger('test', { write: (line) => lines.push(JSON.parse(line)) });
log.setLevels([{ level: 'debug' }]);

beforeAll(async () => {
  server = await startApiServer();
  admin = new Client(credentialsFromKubeconfig(server.kubeconfig), { timeoutMs: 60_000 });
});
afterAll(async () => {
  await admin?.close();
  await server?.stop();
});
beforeEach(async () => {
  lines = [];
  namespace = `test-${++tests}`;
  await server.kubectl(['create', 'namespace', namespace]);
});

function newClient(options = {}, credentials = credentialsFromKubeconfig(server.kubeconfig)) {
  const client = new Client(credentials, options);
  onTestFinished(() => client.close());
  return client;
}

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

const configMap = (name, data = {}, labels = {}) => ({ metadata: { name, namespace, labels }, data });
const names = (objects) => objects.map(({ metadata }) => metadata.name).sort();
const holds = (informer, ...expected) =>
  waitFor(
    `the cache to hold ${expected}`,
    () => names(informer.list()),
    (seen) => `${seen}` === `${expected}`,
  );

async function installKind(kind) {
  const plural = `${kind.toLowerCase()}s`;
  const openAPIV3Schema = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
  await admin.request({
    method: 'POST',
    path: `/apis/${CustomResourceDefinition.apiVersion}/${CustomResourceDefinition.plural}`,
    body: {
      metadata: { name: `${plural}.example.com` },
      spec: {
        group: 'example.com',
        scope: 'Namespaced',
        names: { kind, plural },
        versions: [
          {
            name: 'v1',
            served: true,
            storage: true,
            subresources: { status: {} },
            schema: { openAPIV3Schema },
          },
        ],
      },
    },
  });
  await waitFor(`${kind} to be served`, () => admin.list(typeOf(kind)));
  return typeOf(kind);
}
const typeOf = (kind): any => ({
  apiVersion: 'example.com/v1',
  kind,
  plural: `${kind.toLowerCase()}s`,
  namespaced: true,
});

describe('client', () => {
  it('creates, lists in pages, patches, applies and deletes', async () => {
    const first = await admin.create(ConfigMap, configMap('a', { keep: '1', drop: '1' }));
    await admin.apply(ConfigMap, configMap('b', { x: '1' }), { fieldManager: 'test' });
    await admin.create(ConfigMap, configMap('c'));
    await admin.create(ConfigMap, configMap('dry'), { dryRun: true });
    expect(await admin.delete(ConfigMap, first, { dryRun: true })).toBe(true);
    const listed = await admin.list(ConfigMap, { namespace, pageSize: 2 });
    expect(names(listed)).toEqual(['a', 'b', 'c']);
    expect(listed[0]).toEqual(first);
    expect(first.metadata).not.toHaveProperty('managedFields');

    expect((await admin.patch(ConfigMap, first, { data: { drop: null } })).data).toEqual({ keep: '1' });
    expect((await admin.apply(ConfigMap, configMap('b', { y: '2' }), { fieldManager: 'test' })).data).toEqual(
      { y: '2' },
    );
    expect([await admin.delete(ConfigMap, first), await admin.delete(ConfigMap, first)]).toEqual([
      true,
      false,
    ]);
    expect(await admin.get(ConfigMap, first)).toBeUndefined();
  });

  it('fails every conditional write on a changed object as a conflict', async () => {
    const old = await admin.create(ConfigMap, configMap('a'));
    await admin.delete(ConfigMap, old);
    await admin.create(ConfigMap, configMap('a'));
    const { resourceVersion } = old.metadata;
    for (const write of [
      () => admin.update(ConfigMap, old),
      () => admin.patch(ConfigMap, old, { data: { x: '1' } }, { resourceVersion }),
      () =>
        admin.jsonPatch(ConfigMap, old, [{ op: 'add', path: '/data', value: { x: '1' } }], {
          resourceVersion,
        }),
      () => admin.addFinalizer(ConfigMap, old, 'example.com/hold'),
      () => admin.delete(ConfigMap, old),
    ]) {
      await expect(write()).rejects.toSatisfy(isConflict);
    }
  });

  it('refuses an unknown field, and a name that would address the whole collection', async () => {
    await admin.create(ConfigMap, configMap('a'));
    await expect(admin.create(ConfigMap, { ...configMap('b'), dat: {} } as any)).rejects.toThrow(
      'unknown field "dat"',
    );
    await expect(admin.delete(ConfigMap, { name: '', namespace })).rejects.toThrow(
      'not a valid Kubernetes name',
    );
    expect(names(await admin.list(ConfigMap, { namespace }))).toEqual(['a']);
  });

  it('patches a status by difference', async () => {
    const Gadget = await installKind('Gadget');
    const created = await admin.create<any>(Gadget, { metadata: { name: 'a', namespace } });
    const first = await admin.patchStatus<any>(Gadget, created, { phase: 'One', note: 'x' });
    await admin.patchStatus<any>(Gadget, first, { ...first.status, theirs: 1 });
    const second = await admin.patchStatus<any>(Gadget, first, { phase: 'Two' });
    expect(second.status).toEqual({ phase: 'Two', theirs: 1 });
    expect(await admin.patchStatus<any>(Gadget, second, { ...second.status })).toBe(second);
    await expect(
      admin.patchStatus<any>(Gadget, first, { phase: 'Three' }, { compareAndSet: true }),
    ).rejects.toSatisfy(isConflict);

    await admin.delete(Gadget, second);
    await admin.create<any>(Gadget, { metadata: { name: 'a', namespace } });
    await expect(admin.patchStatus<any>(Gadget, second, { phase: 'Late' })).rejects.toSatisfy(isConflict);
    expect((await admin.get<any>(Gadget, second)).status).toBeUndefined();
  });

  it('acts as the bearer of another token, with only their rights', async () => {
    await admin.create(ServiceAccount, { metadata: { name: 'guest', namespace } });
    const guest = admin.withToken(
      (await server.kubectl(['create', 'token', 'guest', '-n', namespace])).trim(),
    );
    const { status } = await guest.create(SelfSubjectReview, {});
    expect(status?.userInfo?.username).toBe(`system:serviceaccount:${namespace}:guest`);
    await expect(guest.list(Namespace)).rejects.toSatisfy(isForbidden);
    await expect(admin.withToken('wrong').list(Namespace)).rejects.toSatisfy(isUnauthorized);
    expect(() => admin.withToken('')).toThrow('not a bearer token');
  });

  it('keeps the path of a server URL, and waits out throttling', async () => {
    const seen: string[] = [];
    const gateway = createServer((request, response) => {
      seen.push(request.url!);
      response.writeHead(seen.length === 1 ? 429 : 200, { 'retry-after': '0' }).end('fine');
    });
    await new Promise<void>((resolve) => gateway.listen(0, '127.0.0.1', resolve));
    onTestFinished(() => void gateway.close());
    const client = newClient({}, { server: `http://127.0.0.1:${(gateway.address() as any).port}/k8s/c-1/` });
    expect(await client.request({ path: '/version' })).toBe('fine');
    expect(seen).toEqual(['/k8s/c-1/version', '/k8s/c-1/version']);
  });

  it('records an Event once, however often it is repeated at once', async () => {
    const object = await admin.create(ConfigMap, configMap('a.b'));
    const events = new EventRecorder(admin, 'test', log);
    for (const reason of ['Stuck', 'Stuck', 'Other']) events.warning(object, reason, 'x'.repeat(5000));
    await events.flush();
    const stored = await admin.list(Event, {
      namespace,
      fieldSelector: `involvedObject.uid=${object.metadata.uid}`,
    });
    expect(stored.map(({ reason }) => reason).sort()).toEqual(['Other', 'Stuck']);
  });
});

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
