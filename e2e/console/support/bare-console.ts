import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { SYSTEM_NAMESPACE } from '@site-recovery/api';
import { Client, credentialsFromKubeconfig } from '@site-recovery/kube';
import { ensureToolchain, startApiServer, waitFor } from '@site-recovery/sandbox';
import { readMetrics } from '../../support/metrics';

const inRepo = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

// No outgoing connection takes its port at this address, so a port that is free stays free.
const HOST = '127.255.0.1';

async function freePorts(count: number) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, HOST));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

export type BareConsole = Awaited<ReturnType<typeof startBareConsole>>;

/** Both built processes on one API server, with the operator chart's RBAC, no zone's CRDs, and no controller. */
export async function startBareConsole(backendFlags: string[] = [], apiServerFlags: string[] = []) {
  const server = await startApiServer({ flags: apiServerFlags });
  const { kubectl } = server;
  const admin = new Client(credentialsFromKubeconfig(server.kubeconfig));
  const dir = mkdtempSync(join(tmpdir(), 'site-recovery-console-'));
  const [frontendPort, backendPort, healthPort, metricsPort] = await freePorts(4);
  const url = `http://${HOST}:${frontendPort}`;
  const running = new Map<string, ChildProcess>();
  let log = '';

  const tokenOf = async (account: string) =>
    (await kubectl(['create', 'token', account, '-n', SYSTEM_NAMESPACE])).trim();

  async function start(name: string, flags: string[], probe: string, env = {}, id = name) {
    const program = inRepo(`apps/site-recovery-${name}/dist/${name}.mjs`);
    const child = spawn(process.execPath, [program, `--bind-address=${HOST}`, ...flags], {
      env: { ...process.env, POD_NAMESPACE: SYSTEM_NAMESPACE, ...env },
    });
    running.set(id, child);
    for (const output of [child.stdout, child.stderr]) output.on('data', (text) => (log += text));
    await waitFor(`the ${name}`, async () => (await fetch(probe)).ok).catch((cause) => {
      throw new Error(`The ${name} did not start:\n${log}`, { cause });
    });
  }
  async function end(name: string) {
    const child = running.get(name);
    running.delete(name);
    if (child?.kill()) await once(child, 'exit');
  }
  const startBackend = ({
    flags = [] as string[],
    env = {},
    id = 'backend',
    ports = [backendPort, healthPort, metricsPort],
  } = {}) =>
    start(
      'backend',
      [
        `--kubeconfig=${dir}/kubeconfig`,
        `--cookie-key-file=${dir}/cookie-key`,
        ...['port', 'health-port', 'metrics-port'].map((flag, index) => `--${flag}=${ports[index]}`),
        ...backendFlags,
        ...flags,
      ],
      `http://${HOST}:${ports[1]}/readyz`,
      env,
      id,
    );
  async function stop() {
    await Promise.all([...[...running.keys()].map(end), admin.close()]);
    await server.stop();
    rmSync(dir, { recursive: true });
  }

  try {
    const { helm } = await ensureToolchain();
    const chart = [inRepo('charts/site-recovery-operator'), '--include-crds', '-n', SYSTEM_NAMESPACE];
    await kubectl(['create', 'namespace', SYSTEM_NAMESPACE]);
    await kubectl(['create', '-f', '-'], execFileSync(helm, ['template', ...chart], { encoding: 'utf8' }));
    const kubeconfig = server.kubeconfig.replace(server.token, await tokenOf('site-recovery-console'));
    writeFileSync(join(dir, 'kubeconfig'), kubeconfig);
    writeFileSync(join(dir, 'cookie-key'), randomBytes(32).toString('hex'));
    const staticDir = inRepo('apps/site-recovery-frontend/out');
    await startBackend();
    await start(
      'frontend',
      [
        `--backend-host=${HOST}`,
        `--backend-port=${backendPort}`,
        `--port=${frontendPort}`,
        `--static-dir=${staticDir}`,
      ],
      `${url}/healthz`,
    );
  } catch (error) {
    await stop();
    throw error;
  }

  return {
    url,
    server,
    admin,
    log: () => log,
    metrics: () => readMetrics({ host: HOST, port: metricsPort! }, server.token),
    tokenOf,
    startBackend,
    stopBackend: () => end('backend'),
    async restartBackend(options: Parameters<typeof startBackend>[0]) {
      await end('backend');
      await startBackend(options);
    },
    /** Another backend with the same key. Each call starts it anew. */
    async startReplica() {
      await end('replica');
      const ports = await freePorts(3);
      await startBackend({ id: 'replica', ports });
      return `http://${HOST}:${ports[0]}`;
    },
    stopReplica: () => end('replica'),
    stop,
    /** Does what the first zone does. */
    async installZoneCrds() {
      await kubectl(['create', '-f', inRepo('charts/site-recovery-quorum-control-plane/crds')]);
      await kubectl(['wait', '--for=condition=Established', 'crd', '--all']);
    },
    /** A user with one of the chart's roles in one namespace, through a RoleBinding of the user's name. */
    async addUser(name: string, role: 'viewer' | 'operator' | 'admin', namespace: string) {
      await kubectl(['create', 'serviceaccount', name, '-n', SYSTEM_NAMESPACE]);
      const binding = [`--clusterrole=site-recovery-${role}`, `--serviceaccount=${SYSTEM_NAMESPACE}:${name}`];
      await kubectl(['create', 'rolebinding', name, '-n', namespace, ...binding]);
      return tokenOf(name);
    },
  };
}
