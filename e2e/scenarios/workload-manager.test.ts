import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DRBDNode, DRBDResource, Finalizers, findCondition, SYSTEM_NAMESPACE } from '@site-recovery/api';
import {
  Client,
  credentialsFromKubeconfig,
  Namespace,
  Node,
  PersistentVolume,
  PersistentVolumeClaim,
  Pod,
  PodDisruptionBudget,
  ServiceAccount,
} from '@site-recovery/kube';
import { ensureToolchain, startApiServer, waitFor } from '@site-recovery/sandbox';
import { afterAll, beforeAll, expect, it, onTestFailed, beforeEach } from 'vitest';
import { drbdNode, GIB, node, resource } from '../../operator/src/workload-manager/test/fixtures';
import { registerVolumeCases } from './test/workload-volumes';

// The real bundle under the chart's own ServiceAccount, beside Kubernetes' real volume and disruption controllers.
// The tests play the kubelet and the node agent.

const root = join(import.meta.dirname, '../..');
const chart = join(root, 'charts/site-recovery-workload-control-plane');
const dir = mkdtempSync(join(tmpdir(), 'workload-manager-'));
const namespace = 'app';
let server, controllerManager, manager;
let admin: Client;
let output = '';

function startManager() {
  const { hostname, port } = new URL(server.url);
  const flags = [
    '--bind-address=127.0.0.1',
    '--health-port=0',
    '--metrics-port=0',
    '--holder-image=holder:1',
  ];
  manager = spawn(process.execPath, [join(dir, 'dist/main.mjs'), ...flags, `--service-account-dir=${dir}`], {
    env: {
      KUBERNETES_SERVICE_HOST: hostname,
      KUBERNETES_SERVICE_PORT: port,
      POD_NAMESPACE: SYSTEM_NAMESPACE,
      POD_NAME: 'manager',
      POD_UID: 'one-pod',
    },
  });
  for (const stream of [manager.stdout, manager.stderr]) stream.on('data', (chunk) => (output += chunk));
}

async function end(child, signal) {
  if (!child || child.exitCode !== null || child.signalCode) return undefined;
  child.kill(signal);
  return (await once(child, 'exit'))[0];
}

beforeAll(async () => {
  const toolchain = await ensureToolchain();
  server = await startApiServer();
  admin = new Client(credentialsFromKubeconfig(server.kubeconfig), { timeoutMs: 60_000 });
  const controllers = 'persistentvolume-binder,pvc-protection,pv-protection,disruption';
  controllerManager = spawn(
    toolchain['kube-controller-manager'],
    [
      `--kubeconfig=${server.kubeconfigPath}`,
      `--controllers=${controllers}`,
      '--leader-elect=false',
      '--secure-port=0',
    ],
    { stdio: 'ignore', cwd: dir },
  );
  const entry = join(root, 'operator/src/workload-manager/main.ts');
  execFileSync(process.execPath, [join(root, 'scripts/bundle.mjs'), `main=${entry}`], { cwd: dir });

  const images = ['controlPlane', 'nodeAgent'].map((name) => `--set=images.${name}=unused`);
  const template = [
    'template',
    chart,
    '-n',
    SYSTEM_NAMESPACE,
    ...images,
    '-s',
    'templates/manager-rbac.yaml',
  ];
  await admin.create(Namespace, { metadata: { name: SYSTEM_NAMESPACE } });
  // No controller makes it here, and the pods that watch for a drain are refused without it.
  await admin.create(ServiceAccount, { metadata: { name: 'default', namespace: SYSTEM_NAMESPACE } });
  await server.kubectl(
    ['create', '-f', join(chart, 'crds'), '-f', '-'],
    execFileSync(toolchain.helm, template).toString(),
  );
  const account = ['site-recovery-workload-control-plane', '-n', SYSTEM_NAMESPACE];
  writeFileSync(join(dir, 'token'), await server.kubectl(['create', 'token', ...account]));
  writeFileSync(join(dir, 'ca.crt'), server.ca);
  startManager();

  const labels = { 'pod-security.kubernetes.io/enforce': 'restricted' };
  await admin.create(Namespace, { metadata: { name: namespace, labels } });
  await admin.create(ServiceAccount, { metadata: { name: 'default', namespace } });
  await waitFor('the CRDs', () => Promise.all([admin.list(DRBDNode), admin.list(DRBDResource)]));
  for (const name of ['a', 'b']) {
    await admin.create(Node, node(name));
    const { status, ...object } = drbdNode(name, { portsInUse: [7001], minorsInUse: [1001] });
    await admin.patchStatus(DRBDNode, await admin.create(DRBDNode, object), status);
  }
});
afterAll(async () => {
  await Promise.all([end(manager, 'SIGKILL'), end(controllerManager, 'SIGKILL'), admin?.close()]);
  await server?.stop();
  rmSync(dir, { recursive: true });
});
beforeEach(() => onTestFailed(() => console.log(output)));

const until = (what, target, holds) =>
  waitFor<any>(
    what,
    () => admin.get(DRBDResource, target),
    (found) => holds(found?.status ?? {}, found),
  );
const gone = (target) => until('it to go', target, (_, found) => !found);
const named = (name) => ({ name, namespace });

async function letGo(target) {
  await waitFor('the agent to let go', async () => {
    await admin.removeFinalizer(DRBDResource, (await admin.get(DRBDResource, target))!, Finalizers.node);
    return true;
  });
}

async function createBackingClaim(name, volumeMode, labels = {}) {
  const spec = { accessModes: ['ReadWriteOnce'], volumeMode };
  const onB = { key: 'kubernetes.io/hostname', operator: 'In', values: ['b-host'] };
  const nodeAffinity = { required: { nodeSelectorTerms: [{ matchExpressions: [onB] }] } };
  await admin.create(PersistentVolume, {
    metadata: { name },
    spec: {
      ...spec,
      capacity: { storage: '1Gi' },
      local: { path: `/mnt/${name}` },
      persistentVolumeReclaimPolicy: 'Delete',
      nodeAffinity,
      claimRef: named(name),
    },
  });
  await waitFor(
    'the PV',
    () => admin.get(PersistentVolume, { name }),
    (pv) => pv?.status?.phase === 'Available',
  );
  await admin.create(PersistentVolumeClaim, {
    metadata: { ...named(name), labels },
    spec: { ...spec, resources: { requests: { storage: '1Gi' } } },
  });
}

it('gives two zones’ resources distinct ports and minors, though it is killed midway', async () => {
  const all = Array.from({ length: 30 }, (_, index) =>
    resource(100 + index, { zoneNamespace: `dr-${index % 2}`, disks: [{}, {}] }),
  );
  const creating = Promise.all(all.map((each) => admin.create(DRBDResource, each)));
  await waitFor('a first placement', () => output.includes('"Placed"'), Boolean, { intervalMs: 2 });
  await end(manager, 'SIGKILL');
  startManager();
  await creating;
  const placed = await waitFor(
    'all to be placed',
    () => admin.list(DRBDResource),
    (found) => found.every(({ status }) => status?.placement),
  );

  const placements = placed.map(({ status }) => status!.placement!);
  const ports = placements.map(({ nodeName, port }) => `${nodeName}:${port}`);
  const minors = placements.flatMap(({ nodeName, minors }) =>
    minors.map(({ minor }) => `${nodeName}:${minor}`),
  );
  expect(new Set([...ports, 'a:7001', 'b:7001']).size).toBe(32);
  expect(new Set([...minors, 'a:1001', 'b:1001']).size).toBe(62);
  expect(await admin.list(PersistentVolume)).toEqual([]);
});

it('says why no node fits, and places the resource once one does', async () => {
  const constraints = { nodeSelector: { rack: '7' } };
  const [waiting, abandoned] = await Promise.all(
    [1, 2].map((id) => admin.create(DRBDResource, resource(id, { constraints }))),
  );
  for (const each of [waiting, abandoned]) {
    expect(
      findCondition(await until('a reason', each, (status) => status.conditions), 'Ready'),
    ).toMatchObject({
      status: 'False',
      reason: 'NoNodeFits',
      message: "No node fits. a, b: it does not match the VM's nodeSelector.",
    });
  }
  await admin.delete(DRBDResource, abandoned);
  await gone(abandoned);

  await admin.patch(Node, { name: 'a' }, { metadata: { labels: { rack: '7' } } });
  const { status } = await until('a placement', waiting, ({ placement }) => placement);
  expect(status).toEqual({ placement: expect.objectContaining({ nodeName: 'a' }) });
});

const setReady = (pod, status) =>
  admin.patchStatus(Pod, pod, { ...pod.status, phase: 'Running', conditions: [{ type: 'Ready', status }] });

const evict = (metadata) =>
  admin.request({
    method: 'POST',
    path: `/api/v1/namespaces/${metadata.namespace}/pods/${metadata.name}/eviction`,
    body: { apiVersion: 'policy/v1', kind: 'Eviction', metadata },
  });

async function expectHeldWithoutAlert(ref, healthy) {
  const budget = await waitFor<any>(
    `the budget ${ref.name} to raise no alert`,
    () => admin.get(PodDisruptionBudget, ref),
    (it) => {
      const { observedGeneration, currentHealthy, desiredHealthy, expectedPods } = it?.status ?? {};
      // OpenShift's PodDisruptionBudgetAtLimit and PodDisruptionBudgetLimit.
      const alerts =
        (currentHealthy === desiredHealthy && expectedPods > 0) || currentHealthy < desiredHealthy;
      return observedGeneration === it?.metadata.generation && currentHealthy === healthy && !alerts;
    },
  );
  // The one refusal that `kubectl drain` tries again.
  await expect(evict(ref)).rejects.toMatchObject({ code: 429 });
  return budget;
}

it('keeps a holder and frontend claims until the agent has let go, and leaves the backing claims', async () => {
  await Promise.all([createBackingClaim('block', 'Block'), createBackingClaim('files', 'Filesystem')]);
  const disks = [{ backingClaimName: 'block' }, { backingClaimName: 'files' }];
  const vm = await admin.create(DRBDResource, resource(3, { state: 'Prepared', disks }));
  const holderRef = named(`${vm.spec.resourceName}-holder`);
  const runHolder = async (after?: string) => {
    const pod = await waitFor<any>(
      'a holder',
      () => admin.get(Pod, holderRef),
      (found) => found && found.metadata.uid !== after,
    );
    await setReady(pod, 'True');
    await until('its uid', vm, (status) => status.holderPodUid === pod.metadata.uid && !status.claimsProblem);
    return pod;
  };
  const holder = await runHolder();
  expect(holder.spec).toMatchObject({
    nodeName: 'b',
    containers: [{ volumeDevices: [{ name: 'disk-0' }], volumeMounts: [{ name: 'disk-1' }] }],
  });
  const { status } = await until('bound claims', vm, ({ claimsReady }) => claimsReady);
  const volumeRef = { name: `${vm.spec.resourceName}-0` };
  expect((await admin.get(PersistentVolume, volumeRef))?.spec).toMatchObject({
    local: { path: `/dev/drbd${status.placement.minors[0].minor}` },
    claimRef: named('vm-3-front0'),
  });

  const guardRef = { name: 'drain-guard-b', namespace: SYSTEM_NAMESPACE };
  await setReady(await waitFor('the guard', () => admin.get(Pod, guardRef)), 'True');
  for (const ref of [holderRef, guardRef]) {
    const { metadata } = await expectHeldWithoutAlert(ref, 1);
    // As release 0.2.0 made it.
    await admin.patch(PodDisruptionBudget, ref, { spec: { minAvailable: 1 } });
    await expect(evict(ref)).rejects.toMatchObject({ code: 429 });
    expect((await expectHeldWithoutAlert(ref, 1)).metadata.uid).toBe(metadata.uid);
  }
  await setReady((await admin.get(Pod, holderRef))!, 'False');
  await expectHeldWithoutAlert(holderRef, 0);

  await admin.delete(Pod, holder, { gracePeriodSeconds: 0 });
  await runHolder(holder.metadata.uid);
  const frontend = (await admin.get(PersistentVolumeClaim, named('vm-3-front0')))!;
  await admin.delete(PersistentVolumeClaim, frontend);
  await waitFor(
    'the claim to be bound again',
    () => admin.get(PersistentVolumeClaim, frontend),
    (claim) => claim?.status?.phase === 'Bound' && claim.metadata.uid !== frontend.metadata.uid,
  );
  await admin.jsonPatch(DRBDResource, vm, [
    { op: 'replace', path: '/spec/volumes/0/sizeBytes', value: GIB / 2 },
  ]);
  await waitFor(
    'the measured size',
    () => admin.get(PersistentVolume, volumeRef),
    (pv) => pv?.spec?.capacity?.storage === String(GIB / 2),
  );

  // That it mends the budget of a deleted resource shows that it has seen the deletion, and is not tearing down.
  await admin.delete(DRBDResource, vm);
  await admin.delete(PodDisruptionBudget, holderRef);
  await waitFor('a new budget', () => admin.get(PodDisruptionBudget, holderRef));
  expect(await admin.list(PersistentVolumeClaim, { namespace })).toHaveLength(4);

  await letGo(vm);
  await waitFor(
    'the holder to be deleted',
    async () => (await admin.get(Pod, holderRef))?.metadata.deletionTimestamp,
  );
  await admin.delete(Pod, holderRef, { gracePeriodSeconds: 0 });
  await gone(vm);
  const left = await Promise.all([
    admin.list(PersistentVolumeClaim),
    admin.list(PersistentVolume),
    admin.list(PodDisruptionBudget, { namespace }),
  ]);
  expect(left.flat().map(({ metadata }) => metadata.deletionTimestamp ?? metadata.name)).toEqual([
    'block',
    'files',
    'block',
    'files',
  ]);
});

it('never touches a claim that is in its way', async () => {
  const theirs = await admin.create(PersistentVolumeClaim, {
    metadata: named('vm-4-front0'),
    spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
  });
  const vm = await admin.create(DRBDResource, resource(4, { state: 'Prepared' }));
  const { status } = await until('the problem', vm, ({ claimsProblem }) => claimsProblem);
  expect(status).toMatchObject({
    claimsReady: false,
    claimsProblem: expect.stringContaining('PVC vm-4-front0 exists'),
  });
  await admin.delete(DRBDResource, vm);
  await letGo(vm);
  await gone(vm);
  expect(await admin.get(PersistentVolumeClaim, theirs)).toEqual(theirs);
});

registerVolumeCases({ admin: () => admin, namespace, until, letGo, createBackingClaim });

it('exits cleanly on SIGTERM, having logged no error', async () => {
  expect(await end(manager, 'SIGTERM')).toBe(0);
  expect(output.split('\n').filter((line) => line.includes('"level":"error"'))).toEqual([]);
});
