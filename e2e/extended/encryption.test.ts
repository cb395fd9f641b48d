import {
  CLUSTER_IDS,
  DRBDNode,
  DRBDResource,
  ENCRYPTED,
  ENCRYPTION_POLICY_KEY,
  findCondition,
  ProtectionZone,
  replicationSecretName,
  SYSTEM_NAMESPACE,
  TUNNELS_READY,
  ZONE_CONFIG_MAP,
  type ClusterId,
} from '@site-recovery/api';
import { tunnelPort, TUNNELS_FOLDER } from '@site-recovery/drbd';
import { ConfigMap, Secret } from '@site-recovery/kube';
import { CLUSTER_NAMES, type LinkTap, type NetworkFaults } from '@site-recovery/sandbox';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Application, UNPLANNED } from '../disasters';
import {
  editZone,
  expectOptOutAndBack,
  expectRotation,
  expectUndisturbed,
  keysOf,
  marksOnLink,
  nodesOf,
  requestRotation,
  waitForCondition,
  waitForEncryption,
  waitForNodes,
  waitForOptOut,
} from '../encryption';
import { useEstate, waitFor } from '../support';
import { machinesOf } from '../support/drbd-events';
import { Zone } from '../support/zone';

const AGENT = 'drbd-node-agent';
const PORT_RANGE = { from: 7000, to: 7999 };
const BOTH_PORTS = [tunnelPort(0), tunnelPort(1)];

// The cases share one zone and one VM, and run in order.
const estate = useEstate();
const zone = new Zone(estate, 'dr-test');
const app = new Application(estate, zone, 'shop', [{ namespace: 'apps', name: 'db' }]);
const vm = app.vms[0]!;

const impair = (faults: NetworkFaults) => estate.sandbox.hardware.setNetworkFaults!(faults);
const namesAt = (site: ClusterId) => estate.machines[site].map(({ name }) => name);

async function messageOf(type: string, reason: string) {
  return findCondition(await waitForCondition(app, type, reason), type)!.message;
}

async function machineOf(site: ClusterId) {
  const { status } = (await estate.clients[site].get(DRBDResource, vm))!;
  return estate.machines[site].find(({ name }) => name === status!.placement!.nodeName)!;
}

async function privateKeys(): Promise<string[]> {
  const files = await Promise.all(
    machinesOf(estate).map(({ host }) => host.readFile(`${TUNNELS_FOLDER}/state.json`)),
  );
  return files.flatMap((text) => JSON.parse(text!).keys.map(({ privateKey }: any) => privateKey));
}

async function setKeyLifetime(encryptionKeyLifetime: string) {
  await estate.clients.quorum.patch(ConfigMap, zone.ref(ZONE_CONFIG_MAP), {
    data: { encryptionKeyLifetime },
  });
}

describe('a new zone', () => {
  let tap: LinkTap;
  beforeAll(async () => void (tap = await estate.sandbox.hardware.tapLink()));
  afterAll(async () => expect(await tap.stop()).toBe(0));

  test('is not Available while a site cannot encrypt, and says why', async () => {
    impair({ withoutWireGuard: namesAt('cluster2') });
    const available = estate.createZone();
    const { status } = await estate.waitFor('quorum', ProtectionZone, zone.ref('test'), 'to say why', (it) =>
      /No node at cluster2.*cannot encrypt/.test(it.status?.message ?? ''),
    );
    expect(status!.phase).toBe('Installing');
    expect(status!.message).toMatch(/Unknown device type.*wireguard module.*FIPS.*spec\.encryption\.mode/);
    impair({ blockedUdpPorts: BOTH_PORTS, withoutWireGuard: [namesAt('cluster2')[0]!] });
    await available;
  });

  test('protects no VM while UDP is blocked or large packets are lost, and then on a node that can encrypt', async () => {
    await estate.createVm(vm);
    await zone.requestProtection(vm);
    await app.waitForReplicas('cluster1', 'to name the ports', ({ problem }) => problem?.includes('UDP'));
    expect(await messageOf(TUNNELS_READY, 'NoAnswer')).toMatch(/open UDP port 9782 both ways/);
    expect((await machineOf('cluster2')).name).toBe(namesAt('cluster2')[1]);

    impair({ mtu: 1400 });
    await app.waitForReplicas(
      'cluster1',
      'to name the MTU',
      ({ problem, peerReachable, state }) =>
        problem?.includes('pathMTU') && !peerReachable && state === 'Reserved',
    );

    impair({});
    await zone.waitForProtection(vm);
    await zone.createGroup(app.name, app.vms);
    await waitForCondition(app, TUNNELS_READY, undefined);
    await waitForEncryption(app);
  });

  test('rotates its keys when asked, and shows the private ones to no API server and in no log', async () => {
    const before = await privateKeys();
    await expectRotation(app);
    const after = await privateKeys();
    expect(new Set([...before, ...after]).size).toBe(2 * machinesOf(estate).length);

    const secrets = await Promise.all(CLUSTER_NAMES.map((cluster) => estate.clients[cluster].list(Secret)));
    const values = secrets.flat().flatMap(({ data = {} }) => Object.values(data).map((it) => atob(it)));
    const nodes = await nodesOf(app);
    const told = [...values, JSON.stringify(nodes), await estate.logs(AGENT)].join();
    expect(values.join()).toContain(keysOf(nodes[0]!)[0]!.publicKey);
    expect([...before, ...after].filter((key) => told.includes(key))).toEqual([]);
  });

  test('rotates them by itself when they are old', () =>
    expectUndisturbed(app, async () => {
      const { generation } = keysOf((await nodesOf(app))[0]!)[0]!;
      await setKeyLifetime('1s');
      await waitForNodes(app, 'to rotate twice', (node) => keysOf(node)[0]!.generation >= generation + 2);
      await setKeyLifetime('720h');
      await waitFor(
        'the rotations to end',
        () => nodesOf(app),
        (nodes) => nodes.flatMap(keysOf).every(({ createdAt }) => Date.now() - Date.parse(createdAt) > 6000),
      );
    }));

  test('keeps its link through a rotation that meets a closed port, dead agents and lost API servers', () =>
    expectUndisturbed(app, async () => {
      const { generation } = keysOf((await nodesOf(app))[0]!)[0]!;
      const nextPort = BOTH_PORTS[(generation + 1) % 2]!;
      impair({ blockedUdpPorts: [nextPort] });
      const finished = await requestRotation(app);
      expect(await messageOf(TUNNELS_READY, 'NoAnswer')).toContain(`UDP port ${nextPort}`);

      const { host } = await machineOf('cluster1');
      const { address } = await machineOf('cluster2');
      // cluster1 moves to the new tunnel, and can tell nobody.
      await estate.fault('api-down', 'quorum');
      await estate.fault('isolate', 'cluster2');
      await estate.fault('kill', `cluster2/${AGENT}`);
      await estate.fault('api-down', 'cluster1');
      impair({});
      await waitFor(
        'the new tunnel to be taken',
        () => host.readFile(`${TUNNELS_FOLDER}/state.json`),
        (text) => JSON.parse(text!).enforced[address].via === BOTH_PORTS.indexOf(nextPort),
      );
      await app.waitForWrites(10);

      await Promise.all([estate.fault('api-up', 'cluster1'), estate.fault('api-up', 'quorum')]);
      await estate.fault('rejoin', 'cluster2');
      await finished();
    }));

  test('keeps it when the nodes lose their files, and when a DRBDNode is deleted', () =>
    expectUndisturbed(app, async () => {
      const before = await privateKeys();
      await estate.fault('hang', AGENT);
      for (const { host } of machinesOf(estate)) await host.remove(TUNNELS_FOLDER);
      await estate.clients.cluster2.delete(DRBDNode, { name: (await machineOf('cluster2')).name });
      await estate.fault('kill', AGENT);
      await waitFor(
        'the keys to be saved again',
        () => privateKeys().catch(() => []),
        (keys) => keys.length > 0,
      );
      expect((await privateKeys()).slice(0, 2)).toEqual(before.slice(0, 2));
      await waitForCondition(app, ENCRYPTED, 'WireGuard');
    }));

  test('sends nothing from nodes that reboot and cannot encrypt, and heals when they can', async () => {
    impair({ withoutWireGuard: machinesOf(estate).map(({ name }) => name) });
    for (const fault of ['site-down', 'site-up'] as const)
      await Promise.all(CLUSTER_IDS.map((site) => estate.fault(fault, site)));
    await waitForCondition(app, TUNNELS_READY, 'CannotEncrypt');
    await app.waitForDegraded();
    await app.expectWritingAt('cluster1');
    await app.waitForReplicas(
      'cluster2',
      'to try to connect',
      ({ connection }) => connection === 'Connecting',
    );

    // The keys are on the nodes, so this needs no quorum cluster.
    await estate.fault('isolate', 'cluster2');
    impair({});
    await app.waitForReplicas('cluster1', 'to connect', ({ connection }) => connection === 'Connected');
    await estate.fault('rejoin', 'cluster2');
    await app.expectHealthyAt('cluster1');
  });

  test('takes a node back that returns with no key', async () => {
    const before = await privateKeys();
    await estate.fault('hang', `cluster2/${AGENT}`);
    await (await machineOf('cluster2')).host.remove(TUNNELS_FOLDER);
    await estate.fault('site-down', 'cluster2');
    await app.waitForDegraded();
    await estate.fault('site-up', 'cluster2');
    await app.expectHealthyAt('cluster1');
    expect(await privateKeys()).not.toEqual(before);
  });
});

test('a zone opts out and back in under a writer', () => expectOptOutAndBack(app));

test.each([
  ['drops', { blocksTcp: true }],
  ['rejects', { rejectedTcpPorts: PORT_RANGE }],
])('an opt-out waits while a firewall %s the clear path', (_, faults) =>
  expectUndisturbed(app, async () => {
    await editZone(app, { spec: { encryption: null } });
    await waitForEncryption(app);
    impair(faults);
    await editZone(app, { spec: { encryption: { mode: 'Disabled' } } });
    expect(await messageOf(TUNNELS_READY, 'ClearPathClosed')).toContain('TCP port 7999');
    impair({});
    await waitForOptOut(app);
  }),
);

test('a zone of 0.2.0 replicates on, says that it is in the clear, and switches once the tunnel works', () =>
  expectUndisturbed(app, async () => {
    // What 0.2.0 leaves: no policy in the Secrets, no field in the spec, and no files or tunnels on the nodes.
    const processes = ['zone-controller', AGENT];
    for (const component of processes) await estate.fault('hang', component);
    const name = replicationSecretName(zone.namespace);
    for (const cluster of CLUSTER_NAMES) {
      const namespace = cluster === 'quorum' ? zone.namespace : SYSTEM_NAMESPACE;
      await estate.clients[cluster].patch(
        Secret,
        { namespace, name },
        { data: { [ENCRYPTION_POLICY_KEY]: null } },
      );
    }
    await editZone(app, { spec: { encryption: null } });
    for (const { host } of machinesOf(estate)) await host.remove(TUNNELS_FOLDER);
    impair({ mtu: 1400 });
    for (const component of processes) await estate.fault('kill', component);

    await waitForCondition(app, TUNNELS_READY, 'LargePacketsLost');
    const { status } = await waitForCondition(app, ENCRYPTED, 'TunnelsNotProved');
    expect(status!.message).toMatch(/Replication is not encrypted.*pathMTU/);
    expect(await marksOnLink(app)).toBeGreaterThan(0);

    impair({ mtu: 1400, rejectedTcpPorts: PORT_RANGE });
    await editZone(app, { spec: { encryption: { pathMTU: 1400 } } });
    expect(await messageOf(TUNNELS_READY, 'PortRangeClosed')).toContain('TCP port 7999');
    expect(await marksOnLink(app)).toBeGreaterThan(0);

    impair({ mtu: 1400 });
    await waitForEncryption(app);
  }));

test('a node that cannot set its routes is failed over to, runs its VM after a reboot, and does not connect', async () => {
  const expectAlone = async () => {
    await app.expectWritingAt('cluster2');
    await app.waitForReplicas(
      'cluster2',
      'to refuse to connect',
      ({ role, connection, problem }) =>
        role === 'Primary' && connection === 'StandAlone' && problem?.includes('would send in the clear'),
    );
  };
  await app.expectHealthyAt('cluster1');
  const tap = await estate.sandbox.hardware.tapLink();
  // So that neither site asks to write alone as the other goes down.
  await estate.fault('hang', AGENT);
  await Promise.all(CLUSTER_IDS.map((site) => estate.fault('site-down', site)));
  impair({ withoutIp: namesAt('cluster2') });
  await estate.fault('site-up', 'cluster2');
  expect((await app.failover('cluster2', UNPLANNED)).status!.dataLost).toBe(false);
  await expectAlone();

  for (const fault of ['site-down', 'site-up'] as const) await estate.fault(fault, 'cluster2');
  await estate.fault('site-up', 'cluster1');
  await app.waitForReplicas('cluster1', 'to try to connect', ({ connection }) => connection === 'Connecting');
  await expectAlone();

  impair({});
  await app.expectHealthyAt('cluster2');
  expect(await tap.stop()).toBe(0);
});
