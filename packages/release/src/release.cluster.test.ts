import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SYSTEM_NAMESPACE } from '@site-recovery/api';
import { Hopeless, run, startApiServer, waitFor, type TestApiServer } from '@site-recovery/sandbox';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { CHARTS, inRepository, renderChart, VERSION } from './charts';
import { PROGRAM_IMAGES } from './image-names';
import { layOutImage, type Image } from './test/image';

// No outgoing connection takes its port at this address, so a port that is free stays free.
const HOST = '127.255.0.2';
const dir = mkdtempSync(join(tmpdir(), 'site-recovery-images-'));
const images: Record<string, Image> = {};
let server: TestApiServer;
let workloads: any[];

const create = (objects: object[], ...flags: string[]) =>
  server.kubectl(
    ['create', '-f', '-', ...flags],
    JSON.stringify({ apiVersion: 'v1', kind: 'List', items: objects }),
  );

async function freePort() {
  const listener = createServer().listen(0, HOST);
  await once(listener, 'listening');
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), 'close');
  return port;
}

/** Runs an image's entry point until the test ends, and gives its answer at `path` on the port of `portFlag`. */
async function serve(name: string, args: string[], portFlag: string, path: string, env = {}) {
  const { root, entry, env: ownEnv } = images[name]!;
  const port = await freePort();
  const flags = [`--bind-address=${HOST}`, `${portFlag}=${port}`, ...args];
  const child = spawn(join(root, entry), flags, { cwd: root, env: { ...ownEnv, ...env } });
  let log = '';
  for (const output of [child.stdout, child.stderr]) output.on('data', (text) => (log += text));
  onTestFinished(async () => void (child.kill() && (await once(child, 'exit'))));
  const ask = () => {
    if (child.exitCode !== null) throw new Hopeless(`${entry} ended:\n${log}`);
    return fetch(`http://${HOST}:${port}${path}`);
  };
  return (await waitFor(`${entry} to answer`, ask, ({ ok }) => ok)).text();
}

beforeAll(async () => {
  server = await startApiServer();
  for (const name of PROGRAM_IMAGES) images[name] = await layOutImage(name, join(dir, name));
  const charts = await Promise.all(CHARTS.map((chart) => renderChart(chart)));
  workloads = charts.flat().filter(({ kind }) => kind === 'Deployment' || kind === 'DaemonSet');
  await server.kubectl(['create', 'namespace', SYSTEM_NAMESPACE]);
  await create(charts[0]!);
});

afterAll(async () => {
  await server?.stop();
  rmSync(dir, { recursive: true, force: true });
});

describe('laid out as in their images, outside the checkout', () => {
  const inCluster = () => [`--kubeconfig=${server.kubeconfigPath}`, '--metrics-port=0'];

  test('every command of the charts starts, and only the agent’s image runs as root', async () => {
    const containers = workloads.flatMap(({ spec }) => spec.template.spec.containers);
    expect(containers).toHaveLength(6);
    for (const { image, command } of containers) {
      const name = /([^/]+):/.exec(image)![1]!;
      const { root, env, user } = images[name]!;
      expect(await run(join(root, command[0]), ['--help'], { cwd: root, env })).toContain('--bind-address');
      expect(user).toMatch(name === 'node-agent' ? /^0:/ : /^[1-9]\d*:/);
    }
  });

  test('the zone controller renders its charts with its helm, and becomes ready', async () => {
    const env = {
      POD_NAME: 'zone-controller',
      POD_UID: '1',
      POD_NAMESPACE: SYSTEM_NAMESPACE,
      RELATED_IMAGE_CONTROL_PLANE: 'mirror.example/control-plane:1',
      RELATED_IMAGE_NODE_AGENT: 'mirror.example/node-agent:1',
    };
    expect(await serve('control-plane', inCluster(), '--health-port', '/readyz', env)).toBe('ok\n');
  });

  test('the backend becomes ready', async () => {
    writeFileSync(join(dir, 'cookie-key'), 'k'.repeat(64));
    const args = [...inCluster(), '--port=0', `--cookie-key-file=${dir}/cookie-key`];
    expect(
      await serve('backend', args, '--health-port', '/readyz', { POD_NAMESPACE: SYSTEM_NAMESPACE }),
    ).toBe('ok\n');
  });

  test('the frontend serves the pages', async () => {
    expect(await serve('frontend', [`--backend-host=${HOST}`], '--port', '/')).toContain('/_next/static/');
  });

  test('gather writes what must-gather expects', async () => {
    const { root, entry, env } = images['tsr-gather']!;
    const args = [`--dest-dir=${dir}/gathered`, `--kubeconfig=${server.kubeconfigPath}`];
    await run(join(root, entry), args, { cwd: root, env });
    expect(readFileSync(join(dir, 'gathered/version'), 'utf8').split('\n')[1]).toBe(VERSION);
  });
});

test('the API server admits every pod but the agent’s at the restricted level', async () => {
  await server.kubectl(['create', 'namespace', 'strict']);
  await server.kubectl(['label', 'namespace', 'strict', 'pod-security.kubernetes.io/enforce=restricted']);
  await server.kubectl(['create', 'serviceaccount', 'default', '-n', 'strict']);
  const verdicts = workloads.map(async ({ metadata: { name }, spec }) => {
    const pod = { metadata: { name }, spec: { ...spec.template.spec, serviceAccountName: 'default' } };
    return create([{ apiVersion: 'v1', kind: 'Pod', ...pod }], '--dry-run=server', '-n', 'strict').then(
      // OpenShift's restricted-v2 refuses a pod that names its own ids.
      () => [name, /runAsUser|runAsGroup|fsGroup/.test(JSON.stringify(pod)) ? 'names an id' : 'admitted'],
      (error) => [name, /violates PodSecurity "restricted/.test(error.message) ? 'refused' : error.message],
    );
  });
  expect(Object.fromEntries(await Promise.all(verdicts))).toEqual({
    'protection-zone-controller': 'admitted',
    'site-recovery-console': 'admitted',
    'site-recovery-quorum-control-plane': 'admitted',
    'site-recovery-workload-control-plane': 'admitted',
    'drbd-node-agent': 'refused',
  });
});

test('the API server takes the Ingress, and the example that OperatorHub shows', async () => {
  const ingress = { enabled: true, host: 'dr.example', className: 'nginx', annotations: { a: 'b' } };
  const chart = await renderChart('operator', { console: { ingress } });
  expect(await create(chart.filter(({ kind }) => kind === 'Ingress'))).toContain('created');

  const csv = readFileSync(
    inRepository('olm/bundle/manifests/site-recovery.clusterserviceversion.yaml'),
    'utf8',
  );
  await server.kubectl(['create', 'namespace', 'dr-zone1']);
  expect(await create(JSON.parse(/alm-examples: '(.*)'/.exec(csv)![1]!))).toContain('zone1 created');
});

test.runIf(process.env.UPSTREAM_DATA)('OLM’s own CRDs take the bundle and its subscription', async () => {
  const crds = join(process.env.UPSTREAM_DATA!, 'crds');
  const files = readdirSync(crds).filter((file) => file.startsWith('operators.coreos.com_'));
  await server.kubectl(['create', ...files.map((file) => `--filename=${join(crds, file)}`)]);
  await server.kubectl(['wait', '--for=condition=Established', 'crd', '--all']);
  const paths = ['olm/install.yaml', 'olm/bundle/manifests'].map(
    (path) => `--filename=${inRepository(path)}`,
  );
  const flags = ['--server-side', '--dry-run=server', '--validate=strict', '-n', SYSTEM_NAMESPACE];
  const output = await server.kubectl(['apply', ...flags, ...paths]);
  for (const kind of ['catalogsource', 'operatorgroup', 'subscription', 'clusterserviceversion']) {
    expect(output).toContain(`${kind}.operators.coreos.com/`);
  }
});
