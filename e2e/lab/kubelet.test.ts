// The shipped manifests on a real kubelet, containerd and scheduler. KubeVirt is simulated, and its launcher a script.
import { setTimeout as sleep } from 'node:timers/promises';
import {
  CLUSTER_IDS,
  DEFAULT_STORAGE,
  DRBDNode,
  DRBDResource,
  ProtectionRequest,
  STATE_CLAIM_LABEL,
  stateClaimName,
  SYSTEM_NAMESPACE,
  VirtualMachine,
  ZONE_CONFIG_MAP,
  type ClusterId,
} from '@site-recovery/api';
import { ConfigMap, Event, Node, PersistentVolume, PersistentVolumeClaim, Pod } from '@site-recovery/kube';
import { labNodes, NODE_SHELL_IMAGE } from '@site-recovery/sandbox/lab';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { Site } from '../acceptance/clusters';
import { GuestConsole } from '../acceptance/guest/console';
import { counterVm } from '../acceptance/guest/vm';
import { Drills } from '../drills';
import { isTrue, useEstate, waitFor, type Zone } from '../support';
import { allowHooks, createHook } from '../support/hooks';
import { onNode } from './disks';
import { expectPauseToEndWithoutAgent } from './drill';
import { showKernelLogsOnFailure } from './kernel-log';
import { clustersOf, onHost, runAcceptanceWithPowerLoss, showKubeletLogsOnFailure } from './real-nodes';

// Booting is what takes time here, so the cases share one sandbox and run in order.
const estate = useEstate({ hardware: labNodes(), realScheduler: true });
estate.timeoutMs = 400_000;
estate.intervalMs = 500;
showKernelLogsOnFailure(() => estate.sandbox.hardware);
showKubeletLogsOnFailure(estate);

const namespace = 'apps';
const nodeAt = (site: ClusterId) => estate.machines[site][0]!;
const wait = { timeoutMs: estate.timeoutMs, intervalMs: estate.intervalMs };

let zone: Zone;
beforeAll(async () => {
  zone = await estate.createZone();
  await estate.createNamespace(namespace);
});

async function agentAt(site: ClusterId) {
  const labelSelector = 'app.kubernetes.io/component=drbd-node-agent';
  const [pod] = await estate.clients[site].list(Pod, { namespace: SYSTEM_NAMESPACE, labelSelector });
  return pod!;
}

test.each(CLUSTER_IDS)('containerd runs the agent at %s, and its node is Ready', async (site) => {
  const node = await estate.clients[site].get(Node, nodeAt(site));
  expect(node!.status!.nodeInfo!.containerRuntimeVersion).toMatch(/^containerd:/);
  await estate.waitFor(site, DRBDNode, nodeAt(site), 'to be Ready', (found) => isTrue(found, 'Ready'));
  const { spec, status } = await agentAt(site);
  expect(spec).toMatchObject({ nodeName: nodeAt(site).name, containers: [{ livenessProbe: {} }] });
  expect(status!.containerStatuses).toMatchObject([{ containerID: expect.stringMatching(/^containerd:/) }]);
});

// SIGSTOP starves it with no CPU spent. Beside a pod that spins, it needs over three minutes of a core to start.
test('an agent that is starved for two minutes is not killed, while it starts or later', async () => {
  const isReady = async (site: ClusterId) => isTrue(await agentAt(site), 'Ready');
  const restarts = async (site: ClusterId) =>
    (await agentAt(site)).status!.containerStatuses![0]!.restartCount;
  const findAgent =
    'until pid=$(grep -ls "drbd-node-agent[.]mjs" /proc/*/cmdline | cut -d/ -f3); [ "$pid" ]; do :; done';

  await onHost(
    estate,
    'cluster1',
    `${findAgent}; kill -KILL $pid; while [ -e /proc/$pid ]; do sleep 0.1; done`,
  );
  const stopped = await Promise.all(
    CLUSTER_IDS.map((site) => onHost(estate, site, `${findAgent}; kill -STOP $pid; echo $pid`)),
  );
  await sleep(130_000);
  for (const [index, site] of CLUSTER_IDS.entries()) {
    expect(await isReady(site)).toBe(false);
    await onHost(estate, site, `kill -CONT ${stopped[index]} || true`);
  }
  for (const site of CLUSTER_IDS) await waitFor('the agent to be ready', () => isReady(site), Boolean, wait);
  expect([await restarts('cluster1'), await restarts('cluster2')]).toEqual([1, 0]);
});

describe('a VM with a TPM, on a CSI Block, a CSI Filesystem and a local Block claim', () => {
  const vm = { namespace, name: 'three' };
  let guest: GuestConsole;
  let clusters: ReturnType<typeof clustersOf>;
  beforeAll(() => {
    clusters = clustersOf(estate);
    guest = new GuestConsole(clusters, vm);
  });
  afterAll(() => {
    guest.stop();
    return clusters.close();
  });

  /** It has restarted once, with all its writes and the same TPM. */
  async function expectOneBootAt(site: Site) {
    const { tpm } = await guest.nextBoot(site);
    expect(tpm).toBe(guest.boots.length);
  }

  async function createClaims() {
    const { cluster1 } = estate.clients;
    const size = { storage: '16Mi' };
    const common = { accessModes: ['ReadWriteOnce'], volumeMode: 'Block' };
    await onNode(
      estate,
      'cluster1',
      'lvcreate --yes --size 16M --name own "$1"',
      DEFAULT_STORAGE.volumeGroup,
    );
    const onItsNode = { key: 'kubernetes.io/hostname', operator: 'In', values: [nodeAt('cluster1').name] };
    await cluster1.create(PersistentVolume, {
      metadata: { name: 'own' },
      spec: {
        ...common,
        capacity: size,
        storageClassName: 'local',
        local: { path: `/dev/${DEFAULT_STORAGE.volumeGroup}/own` },
        nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions: [onItsNode] }] } },
      },
    });
    const claims = { block: {}, image: { volumeMode: 'Filesystem' }, local: { storageClassName: 'local' } };
    for (const [name, own] of Object.entries(claims)) {
      const spec = { ...common, resources: { requests: size }, ...own };
      await cluster1.create(PersistentVolumeClaim, { metadata: { namespace, name }, spec });
    }
    return Object.keys(claims);
  }

  test('is protected while it writes', async () => {
    await estate.clients.cluster1.create(VirtualMachine, counterVm(vm, await createClaims()));
    await expectOneBootAt('source');
    await zone.protect(vm);
    await expectOneBootAt('source');
    await zone.createGroup('three', [vm]);
  });

  test('writes on at a drill’s limit, though the agent’s container is killed in the pause', () =>
    expectPauseToEndWithoutAgent(estate, zone, 'three', 'cluster2'));

  // The acceptance story drills where the policy is enforced.
  test('is not drilled on a node that ignores NetworkPolicy', async () => {
    await estate.clients.quorum.patch(ConfigMap, zone.ref(ZONE_CONFIG_MAP), {
      data: { drillHoldLimit: '8s' },
    });
    await estate.fault('policies-off', 'cluster2');
    const drills = new Drills(estate, zone);
    const drill = await drills.request('three');
    await drills.expectFailure(drill, 'NotIsolated', /a pod on cluster2-worker-1 connected/);
    await estate.fault('policies-on', 'cluster2');
    await drills.expectCleaned(drill);
  });

  test('keeps its keys through a failover, though the kubelet has tried the Secondary for them', async () => {
    const volumes = [{ name: 'state', persistentVolumeClaim: { claimName: stateClaimName(vm.name) } }];
    const volumeMounts = [{ name: 'state', mountPath: '/state' }];
    const containers = [{ name: 'early', image: NODE_SHELL_IMAGE, command: ['true'], volumeMounts }];
    const early = await estate.clients.cluster2.create(Pod, {
      metadata: { namespace, name: 'early' },
      spec: { nodeName: nodeAt('cluster2').name, restartPolicy: 'Never', containers, volumes },
    });
    const fieldSelector = `involvedObject.uid=${early.metadata.uid},reason=FailedMount`;
    const refusals = () => estate.clients.cluster2.list(Event, { namespace, fieldSelector });
    const [refusal] = await waitFor('the mount to fail', refusals, ({ length }) => length, wait);
    // Without the mount options it says "format of disk … failed", which it would not if DRBD had just been promoted.
    expect(refusal!.message).toContain('cannot mount unformatted disk');

    await allowHooks(estate, zone);
    const job = { image: NODE_SHELL_IMAGE };
    await createHook(estate, zone, 'where', 'three', 'echo "at $SR_TARGET"', {
      point: 'AfterCompletion',
      job,
    });
    const { status } = await zone.failover('three', 'cluster2');
    expect(status!.hooks).toMatchObject([{ state: 'Succeeded' }]);
    await expectOneBootAt('target');
    await estate.clients.cluster2.delete(Pod, early);
  });

  test('writes on while the node with its own claims is drained and rebooted, and that copy catches up', async () => {
    const node = nodeAt('cluster1');
    await estate.kubectl('cluster1', ['drain', node.name, '--ignore-daemonsets', '--delete-emptydir-data']);
    const left = await estate.clients.cluster1.list(Pod, { fieldSelector: `spec.nodeName=${node.name}` });
    expect(left.map(({ metadata }) => metadata.name)).toEqual([(await agentAt('cluster1')).metadata.name]);
    expect(await onNode(estate, 'cluster1', 'ls /sys/block')).not.toMatch(/drbd|sd[a-z]/);

    await node.powerOff();
    await guest.waitForWrites();
    await node.powerOn();
    await estate.kubectl('cluster1', ['uncordon', node.name]);
    await zone.waitForGroup('three', 'Protected');
    await zone.waitForGroup('three');
    await zone.failover('three', 'cluster1');
    await expectOneBootAt('source');
  });

  test('comes back by itself after its node reboots with no warning', async () => {
    await zone.waitForGroup('three');
    await nodeAt('cluster1').powerOff();
    await nodeAt('cluster1').powerOn();
    await expectOneBootAt('source');
    await zone.waitForGroup('three', 'Protected');
  });

  test('is shut down by a drain of its node, and fails over from there', async () => {
    const { name } = nodeAt('cluster1');
    await estate.kubectl('cluster1', ['drain', name, '--ignore-daemonsets', '--delete-emptydir-data']);
    await zone.failover('three', 'cluster2');
    await expectOneBootAt('target');
    await estate.kubectl('cluster1', ['uncordon', name]);
    await zone.waitForGroup('three', 'Protected');
  });

  test('is unprotected at the other site, and protected again from the local volumes that it has there', async () => {
    await estate.clients.quorum.delete(ProtectionRequest, zone.requestRef(vm));
    await estate.waitForGone('quorum', ProtectionRequest, zone.requestRef(vm));
    await expectOneBootAt('target');

    // The first site has kept the VM's stale claims, and KubeVirt there would take this one for its state.
    await estate.kubectl('cluster1', [
      '-n',
      namespace,
      'delete',
      'pvc',
      '-l',
      `${STATE_CLAIM_LABEL}=${vm.name}`,
    ]);
    await zone.protect(vm);
    await expectOneBootAt('target');
    const { spec } = (await estate.clients.cluster2.get(DRBDResource, vm))!;
    expect(spec.volumes.flatMap(({ backingClaimName }) => backingClaimName ?? [])).toHaveLength(3);
    // It would take its share of the CPU from the case below.
    await estate.clients.cluster2.patch(VirtualMachine, vm, { spec: { runStrategy: 'Halted' } });
  });
});

test('the acceptance story passes, with a loss of power added', { tags: ['story'] }, async () => {
  expect((await runAcceptanceWithPowerLoss(estate)).map(({ tpm }) => tpm)).toEqual([1, 2, 3, 4, 5, 6, 7]);
});
