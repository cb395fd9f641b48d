import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer as createTlsServer, request } from 'node:https';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  aborted,
  Client,
  ConfigMap,
  createLogger,
  credentialsFromKubeconfig,
  LeaderElection,
  Lease,
  Manager,
  MutatingWebhookConfiguration,
  Outcome,
  Secret,
  WebhookServer,
} from '@site-recovery/kube';
import { startApiServer, waitFor } from '@site-recovery/sandbox';
import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { createAuthority } from '../../packages/sandbox/src/control-plane/pki';
import { readMetrics } from '../support/metrics';

const host = '127.0.0.1';
const namespace = 'default';
const dir = mkdtempSync(join(tmpdir(), 'kube-process-'));
let server;
let admin: Client;

beforeAll(async () => {
  server = await startApiServer();
  admin = new Client(credentialsFromKubeconfig(server.kubeconfig), { timeoutMs: 60_000 });
});
afterAll(async () => {
  await admin?.close();
  await server?.stop();
  rmSync(dir, { recursive: true });
});

async function occupyPort() {
  const listener = createServer();
  await new Promise<void>((resolve) => listener.listen(0, host, resolve));
  return { port: (listener.address() as any).port, free: () => new Promise((done) => listener.close(done)) };
}

async function freePorts(count) {
  const taken = await Promise.all(Array.from({ length: count }, occupyPort));
  await Promise.all(taken.map(({ free }) => free()));
  return taken.map(({ port }) => port);
}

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

describe('manager', () => {
  async function start(pod, setUp, { leaseName, metricsPort }: any = {}) {
    vi.stubEnv('POD_NAME', pod).stubEnv('POD_UID', 'uid').stubEnv('POD_NAMESPACE', namespace);
    const ports = await freePorts(2);
    const flags = {
      bindAddress: host,
      healthPort: ports[0],
      metricsPort: metricsPort ?? ports[1],
      serviceAccountDir: dir,
      kubeconfig: server.kubeconfigPath,
    };
    const lines: any[] = [];
    const log = createLogger('test', { write: (line) => lines.push(JSON.parse(line)) });
    const manager = new Manager({ component: 'test', flags, leaseName }, log);
    const stop = new AbortController();
    const ended = manager.run(stop.signal, setUp).catch((error) => error);
    onTestFinished(async () => {
      stop.abort();
      await ended;
    });
    const read = async (path) => {
      if (path === '/metrics') return readMetrics({ host, port: flags.metricsPort }, server.token);
      const response = await fetch(`http://${host}:${flags.healthPort}${path}`);
      return `${response.status} ${await response.text()}`;
    };
    const ready = () =>
      waitFor(
        `${pod} to be ready`,
        () => read('/readyz'),
        (text) => text === '200 ok\n',
      );
    return { manager, lines, stop, ended, read, ready };
  }

  it('reconciles only in the leader, keeps both ready, and hands over at shutdown', async () => {
    await admin.create(ConfigMap, { metadata: { name: 'work', namespace, labels: { work: 'y' } } });
    const reconciled: string[] = [];
    const replica = (pod) =>
      start(
        pod,
        (manager) => {
          const reconcile = async (key) => (reconciled.push(`${pod} ${key}`), Outcome.done);
          manager
            .controller({ name: 'work', kind: 'ConfigMap', reconcile })
            .watch(manager.informer(ConfigMap, { labelSelector: 'work' }));
        },
        { leaseName: 'leader' },
      );
    const first = await replica('first');
    await waitFor('the first to work', () => reconciled.length);
    const second = await replica('second');
    await Promise.all([first.ready(), second.ready()]);
    expect([first.manager.isLeader, second.manager.isLeader]).toEqual([true, false]);
    expect(await first.read('/metrics')).toMatch(/rest_client_requests_total\{code="200",method="GET",host=/);
    expect(new Set(reconciled)).toEqual(new Set(['first default/work']));

    first.stop.abort();
    expect(await first.ended).toBeUndefined();
    await waitFor('the second to work', () => reconciled.includes('second default/work'));
    expect((await admin.get(Lease, { name: 'leader', namespace }))?.spec?.holderIdentity).toBe('second_uid');
  });

  it('is not held up by a cluster that is away, but names its own check that fails', async () => {
    const [deadPort] = await freePorts(1);
    const away = new Client({ server: `https://${host}:${deadPort}` });
    onTestFinished(() => away.close());
    const reconcile = vi.fn(async () => Outcome.done);
    let mended = false;
    const { read, ready } = await start('pod', (manager) => {
      manager.addReadyCheck('certificate', () => mended);
      manager
        .controller({ name: 'sites', kind: 'Site', reconcile })
        .watch(manager.informer(Secret, { client: away }), { waitForSync: false })
        .enqueue('site');
    });
    await waitFor('the controller to work', () => reconcile.mock.calls.length);
    expect([await read('/healthz'), await read('/readyz')]).toEqual([
      '200 ok\n',
      '503 Not ready: certificate\n',
    ]);
    mended = true;
    await ready();
  });

  it('follows the log levels in a ConfigMap', async () => {
    const { manager, lines } = await start('pod', (it) =>
      it.followLogLevels({ namespace }, (name) => name === 'logging'),
    );
    const showsDebug = () => {
      const before = lines.length;
      manager.log.debug('probe');
      return lines.length > before;
    };
    expect(showsDebug()).toBe(false);
    const logging = await admin.create(ConfigMap, {
      metadata: { name: 'logging', namespace },
      data: { level: 'debug' },
    });
    await waitFor('debug lines', showsDebug);
    await admin.delete(ConfigMap, logging);
    await waitFor('no debug lines', () => !showsDebug());
  });

  it('stops everything, and says why, when a port is taken', async () => {
    const { port, free } = await occupyPort();
    onTestFinished(free);
    const stopped = vi.fn();
    const setUp = (manager) => void manager.add({ run: (signal) => aborted(signal).then(stopped) });
    const { ended } = await start('pod', setUp, { metricsPort: port });
    expect((await ended).message).toContain(`Cannot listen on ${host}:${port}`);
    expect(stopped).toHaveBeenCalled();
  });
});

describe('election', () => {
  beforeEach(() => admin.delete(Lease, { name: 'lock', namespace }));
  const log = createLogger('test', { write: () => undefined });
  // So long that only a release, or the same identity, can give the lease away within a test.
  const patient = { leaseMs: 600_000, renewDeadlineMs: 500_000, retryMs: 400_000 };

  function candidate(identity, timings = patient, lead = aborted) {
    const election = new LeaderElection(admin, { name: 'lock', namespace, identity, log, timings });
    const stop = new AbortController();
    const ended = election.run(lead, stop.signal).catch((error) => error);
    onTestFinished(async () => {
      stop.abort();
      await ended;
    });
    return {
      election,
      stop,
      ended,
      leads: () => waitFor(`${identity} to lead`, () => election.isLeader),
    };
  }
  const lease = async () => (await admin.get(Lease, { name: 'lock', namespace }))!.spec!;
  const heldBy = (holderIdentity, leaseDurationSeconds, renewTime) =>
    admin.apply(
      Lease,
      { metadata: { name: 'lock', namespace }, spec: { holderIdentity, leaseDurationSeconds, renewTime } },
      { fieldManager: 'test' },
    );

  it('elects one of several, which stops its work before it hands over', async () => {
    const holdersWhileStopping: unknown[] = [];
    const all = ['a', 'b', 'c'].map((identity) =>
      candidate(identity, patient, async (signal) => {
        await aborted(signal);
        holdersWhileStopping.push((await lease()).holderIdentity === identity);
      }),
    );
    for (let term = 0; term < all.length; term++) {
      const leaders = await waitFor(
        'a leader',
        () => all.filter(({ election }) => election.isLeader),
        (found) => found.length,
      );
      expect(leaders).toHaveLength(1);
      expect((await lease()).leaseTransitions).toBe(term);
      leaders[0].stop.abort();
      expect(await leaders[0].ended).toBeUndefined();
    }
    expect(holdersWhileStopping).toEqual([true, true, true]);
  });

  it('retakes its own pod’s lease at once, but not another’s that only looks old', async () => {
    await heldBy('a', 600, '2001-01-01T00:00:00.000000Z');
    const other = candidate('b', { ...patient, retryMs: 50 });
    await new Promise((resolve) => setTimeout(resolve, 500));
    await candidate('a').leads();
    expect(other.election.isLeader).toBe(false);
  });

  it('takes over a lease that stops changing, though it looks fresh', async () => {
    await heldBy('dead', 1, '2999-01-01T00:00:00.000000Z');
    await candidate('a', { ...patient, retryMs: 100 }).leads();
    expect(await lease()).toMatchObject({ holderIdentity: 'a', leaseDurationSeconds: 600 });
  });

  it('fails when another holds its lease', async () => {
    const { leads, ended, election } = candidate('a', { ...patient, retryMs: 100 });
    await leads();
    await heldBy('b', 600, '2001-01-01T00:00:00.000000Z');
    expect((await ended).message).toContain('another process holds it');
    expect(election.isLeader).toBe(false);
    expect((await lease()).holderIdentity).toBe('b');
  });

  it('stops its work and fails when it cannot renew in time', async () => {
    let term: AbortSignal | undefined;
    const { ended } = candidate('a', { leaseMs: 4000, renewDeadlineMs: 3000, retryMs: 100 }, (signal) =>
      aborted((term = signal)),
    );
    await waitFor('the work to start', () => term);
    server.pause();
    const error = await ended.finally(() => server.resume());
    expect(error.message).toContain('could not be renewed in time');
    expect(term!.aborted).toBe(true);
  });
});

describe('webhook server', () => {
  async function start() {
    const certDir = mkdtempSync(join(dir, 'certs-'));
    const [port] = await freePorts(1);
    const log = createLogger('test', { write: () => undefined });
    const webhooks = new WebhookServer({ host, port, certDir, log });
    const stop = new AbortController();
    const running = webhooks.run(stop.signal);
    onTestFinished(() => {
      stop.abort();
      return running;
    });
    const install = async (files = ['tls.crt', 'tls.key']) => {
      const authority = await createAuthority('webhook');
      const { cert, key } = await authority.issue([host]);
      for (const file of files) writeFileSync(join(certDir, file), file === 'tls.crt' ? cert : key);
      return authority.cert;
    };
    const post = (ca, path, body, headers = {}) =>
      new Promise((resolve, reject) => {
        request({ host, port, path, ca, headers, method: 'POST', agent: false }, (response) =>
          resolve(response.resume().statusCode),
        )
          .on('error', reject)
          .end(body);
      });
    return { webhooks, port, install, post };
  }

  it('mutates and refuses for a real API server', async () => {
    const { webhooks, port, install } = await start();
    webhooks
      .mutate('/stamp', Secret, ({ userInfo, operation }) =>
        operation === 'CREATE'
          ? { patch: [{ op: 'add', path: '/metadata/annotations', value: { by: userInfo.username } }] }
          : undefined,
      )
      .validate('/check', Secret, ({ object, oldObject }) => {
        if (object?.metadata.name === 'crash') throw new Error('handler broke');
        return object ? undefined : { deny: `${oldObject?.metadata.name} must stay` };
      });
    const caBundle = btoa(await install());
    const configuration = await admin.create(MutatingWebhookConfiguration, {
      metadata: { name: 'test' },
      webhooks: ['stamp', 'check'].map((name) => ({
        name: `${name}.example.com`,
        admissionReviewVersions: ['v1'],
        sideEffects: 'None',
        clientConfig: { url: `https://${host}:${port}/${name}`, caBundle },
        rules: [
          { apiGroups: [''], apiVersions: ['v1'], resources: ['secrets'], operations: ['CREATE', 'DELETE'] },
        ],
      })),
    });
    onTestFinished(async () => void (await admin.delete(MutatingWebhookConfiguration, configuration)));

    const create = () => admin.create(Secret, { metadata: { generateName: 'secret-', namespace } });
    const secret = await waitFor('the webhook to be called', create, ({ metadata }) => metadata.annotations);
    expect(secret.metadata.annotations).toEqual({ by: 'admin' });
    await expect(admin.delete(Secret, secret)).rejects.toThrow(`${secret.metadata.name} must stay`);
    await expect(admin.create(Secret, { metadata: { name: 'crash', namespace } })).rejects.toThrow(
      'handler broke',
    );
  });

  it('waits for a certificate, takes each new one, and keeps the last through half a renewal', async () => {
    const { webhooks, install, post } = await start();
    expect(webhooks.ready).toBe(false);
    const first = await install();
    await waitFor('it to be ready', () => webhooks.ready);
    await install(['tls.crt']);
    expect(await post(first, '/', '')).toBe(404);
    const second = await install();
    expect(await post(second, '/', '')).toBe(404);
    await expect(post(first, '/', '')).rejects.toThrow(/certificate/);
  });

  it('refuses what is not a review, or is too large', async () => {
    const { webhooks, install, post } = await start();
    webhooks.validate('/check', Secret, () => undefined);
    const ca = await install();
    expect(await post(ca, '/check', '{"request": 1')).toBe(400);
    expect(await post(ca, '/check', '', { 'content-length': 8 * 2 ** 20 })).toBe(413);
    expect(await post(ca, '/check', ' '.repeat(7 * 2 ** 20 + 1), { 'transfer-encoding': 'chunked' })).toBe(
      413,
    );
  });
});
