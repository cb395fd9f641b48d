import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  aborted,
  Client,
  ConfigMap,
  createLogger,
  Lease,
  Manager,
  Outcome,
  Secret,
} from '@site-recovery/kube';
import { waitFor } from '@site-recovery/sandbox';
import { afterAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { readMetrics } from '../support/metrics';
import { admin, server, useApiServer } from './test/api-server';
import { freePorts, host, occupyPort } from './test/ports';

const namespace = 'default';
const dir = mkdtempSync(join(tmpdir(), 'kube-manager-'));
afterAll(() => rmSync(dir, { recursive: true }));
useApiServer();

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
