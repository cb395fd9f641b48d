import { createServer as createTlsServer } from 'node:https';
import { createServer } from 'node:http';
import {
  Client,
  ConfigMap,
  Event,
  EventRecorder,
  isConflict,
  isForbidden,
  isUnauthorized,
  Namespace,
  SelfSubjectReview,
  ServiceAccount,
} from '@site-recovery/kube';
import { createAuthority } from '@site-recovery/sandbox';
import { describe, expect, it, onTestFinished } from 'vitest';
import {
  admin,
  configMap,
  installKind,
  log,
  names,
  namespace,
  newClient,
  server,
  useApiServer,
} from './test/api-server';
import { host } from './test/ports';

useApiServer();

it('shows its client certificate for itself, and never beside someone else’s token', async () => {
  const authority = await createAuthority('mock');
  const pair = await authority.issue(['api.test']);
  const mock = createTlsServer(
    { ...pair, requestCert: true, rejectUnauthorized: false },
    (asked, response) => {
      const certificate = (asked.socket as any).getPeerCertificate().subject
        ? 'certificate'
        : 'no certificate';
      response.end(`${certificate}, ${asked.headers.authorization ?? 'no token'}`);
    },
  );
  await new Promise<void>((resolve) => mock.listen(0, host, resolve));
  const tls = { ...pair, ca: authority.cert, servername: 'api.test' };
  const client = new Client({ server: `https://${host}:${(mock.address() as any).port}`, tls });
  onTestFinished(() => client.close().then(() => void mock.close()));
  expect(await client.request({ path: '/' })).toBe('certificate, no token');
  expect(await client.withToken('theirs').request({ path: '/' })).toBe('no certificate, Bearer theirs');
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
