import {
  Annotations,
  DRILL_STEPS,
  DrillSnapshot,
  GROUP,
  Labels,
  TestFailover,
  VirtualMachine,
  VirtualMachineInstance,
  ZONE_CONFIG_MAP,
} from '@site-recovery/api';
import { ConfigMap, Event, NetworkPolicy, PersistentVolumeClaim, Pod, Secret } from '@site-recovery/kube';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { Application } from '../disasters';
import { SHORT_DEADLINE_SECONDS, useEstate, waitFor, type Zone } from '../support';
import { registerDrillFaults } from '../drills/faults';
import { createShop, installOvn, MAC, SHOP, tpmKeysOf } from '../drills/shop';
import { Drills } from '../drills';

const { UPSTREAM_DATA } = process.env;
const MANIFEST = UPSTREAM_DATA
  ? join(UPSTREAM_DATA, 'manifests/drill.yaml')
  : fileURLToPath(new URL('../../examples/drill.yaml', import.meta.url));

const estate = useEstate();
let zone: Zone;
let drills: Drills;
let back: Application;

beforeAll(async () => {
  zone = await estate.createZone('dr-production');
  drills = new Drills(estate, zone);
  await quorum().patch(ConfigMap, zone.ref(ZONE_CONFIG_MAP), { data: { drillHoldLimit: '8s' } });
});

const quorum = () => estate.clients.quorum;
const standby = () => estate.clients.cluster2;
const uidsOf = async (app: Application) =>
  Promise.all(
    app.vms.map(async (vm) => (await estate.clients.cluster1.get(VirtualMachineInstance, vm))!.metadata.uid),
  );

async function eventsOf({ metadata }: TestFailover, count: number) {
  const fieldSelector = `involvedObject.uid=${metadata.uid}`;
  const read = () => quorum().list(Event, { namespace: zone.namespace, fieldSelector });
  const events = await waitFor('its Events', read, (found) => found.length >= count);
  return events.map(({ reason }) => reason).sort();
}

describe.concurrent('on groups of their own', () => {
  test('a drill boots isolated copies in batches, keeps them, and leaves production as it was', async () => {
    const shop = new Application(estate, zone, SHOP, await createShop(estate, zone));
    const [instances, records] = [await uidsOf(shop), await shop.records()];
    const name = await estate.kubectl('quorum', ['apply', '-f', MANIFEST, '-o=jsonpath={.metadata.name}']);
    const drill = (await quorum().get(TestFailover, zone.ref(name.trim())))!;
    const status = await drills.expectSuccess(drill);
    const namespace = status.testNamespace!;

    expect(status).toMatchObject({
      phase: 'Succeeded',
      cluster: 'cluster2',
      testNamespace: expect.stringMatching(/^site-recovery-production-pg-[0-9a-f]{5}$/),
      requestedBy: drill.metadata.annotations![Annotations.requestedBy],
      steps: DRILL_STEPS.map((name) => ({ name, completedAt: expect.any(String) })),
      evidence: 'Started',
      message: expect.stringMatching(
        /^3 of 4 VMs started .* Nothing shows that the guest booted.*: east\/web\./,
      ),
      inspection: expect.stringContaining(`virtctl console --namespace ${namespace} db-east`),
      vmStatuses: [
        { copyName: 'db-east', state: 'Passed', evidence: 'GuestAgent' },
        { copyName: 'db-west', state: 'Passed', evidence: 'GuestAgent' },
        { copyName: 'web', state: 'Passed', evidence: 'Started' },
        { copyName: 'spare', state: 'Off' },
      ],
    });
    const [db, , web] = status.vmStatuses!;
    expect(status.requestedBy).toBeTruthy();
    expect(status.isolationProvedAt! <= db!.startedAt!).toBe(true);
    expect(db!.bootTimeSeconds).toBeGreaterThanOrEqual(0.5);
    expect(web!.startedAt! >= db!.readyAt!).toBe(true);
    expect(status.bootTimeSeconds).toBeGreaterThan(db!.bootTimeSeconds!);
    expect(status.writePauseSeconds).toBeGreaterThan(0);
    expect(await eventsOf(drill, 2)).toEqual(['OperationStarted', 'OperationSucceeded']);
    await shop.waitForGroup(
      'to record it',
      (group) => group.lastSuccessfulDrill?.name === drill.metadata.name && !group.activeOperationRef,
    );

    const {
      status: hold,
      spec: { replicas },
    } = (await standby().get(DrillSnapshot, { name: namespace }))!;
    expect(Object.values(hold!.nodes!)).toMatchObject([{ state: 'Taken' }, { state: 'Taken' }]);
    expect(await drills.thinSnapshots('cluster2', namespace)).toHaveLength(5);
    expect((await standby().list(NetworkPolicy, { namespace })).map(({ spec }) => spec)).toEqual([
      {
        podSelector: {},
        policyTypes: ['Ingress', 'Egress'],
        ingress: [{ from: [{ podSelector: {} }] }],
        egress: [{ to: [{ podSelector: {} }] }],
      },
    ]);
    for (const side of ['east', 'west']) {
      const copy = (await standby().get(VirtualMachine, { namespace, name: `db-${side}` }))!;
      const original = (await estate.clients.cluster1.get(VirtualMachine, { namespace: side, name: 'db' }))!;
      const { networks, domain, volumes } = copy.spec.template.spec;
      expect(networks).toEqual([{ name: 'default', pod: {} }]);
      expect(JSON.stringify(copy)).not.toContain(MAC);
      const { nodeName } = replicas.find((it) => it.namespace === side && it.name === 'db')!;
      expect(JSON.stringify(copy.spec.template.spec.affinity)).toContain(`"values":["${nodeName}"]`);
      const hasTpm = side === 'west';
      expect(domain.firmware!.uuid === original.spec.template.spec.domain.firmware!.uuid).toBe(hasTpm);
      const marks = Object.keys({ ...copy.metadata.labels, ...copy.metadata.annotations });
      expect(marks.filter((key) => key.startsWith(GROUP))).toEqual([Labels.drill]);
      const secret = await standby().get(Secret, {
        namespace,
        ...(volumes!.at(-1) as any).cloudInitNoCloud.secretRef,
      });
      expect(atob(secret!.data!.userdata!)).toBe(`#cloud-config of ${side}`);
      await estate.waitForWrites({ namespace, name: `db-${side}` });
    }
    const pods = await standby().list(Pod, { namespace });
    expect(
      pods.flatMap(({ spec }) => spec!.volumes ?? []).filter(({ name }) => name === 'vm-state'),
    ).toMatchObject([{ persistentVolumeClaim: { claimName: 'persistent-state-for-db-west' } }]);
    const keys = await tpmKeysOf(estate, { namespace, name: 'db-west' });
    expect(keys.inherited).toBeGreaterThanOrEqual(estate.sandbox.hardware.keys('west/db')!.sealed);
    expect(keys).toMatchObject({ missing: 0, own: 1 });
    expect([await uidsOf(shop), await shop.records()]).toEqual([instances, records]);
    await expect(drills.edit(drill, { abort: true })).rejects.toThrow(/already ended.*cleanupPolicy/);

    // Kept copies give way to a failover, but stay.
    await shop.failover('cluster2');
    await estate.waitForVm({ namespace, name: 'db-east' }, 'cluster2', 'Stopped');
    await drills.waitFor(drill, 'to say why', ({ inspection }) => inspection?.includes('to make way for'));
    await drills.edit(drill, { cleanupPolicy: 'Automatic' });

    // Now the standby has claims and LVs, and can make networks.
    await Promise.all([shop.expectHealthyAt('cluster2'), installOvn(estate)]);
    const second = await drills.expectSuccess(await drills.request(SHOP, { cleanupPolicy: 'Manual' }));
    const inSecond = { namespace: second.testNamespace! };
    const copy = await estate.clients.cluster1.get(VirtualMachine, { ...inSecond, name: 'db-east' });
    expect(copy!.spec.template.spec.networks![1]).toEqual({
      name: 'lan',
      multus: { networkName: 'vlan-east' },
    });
    expect(
      await estate.kubectl('cluster1', [
        'get',
        'net-attach-def/vlan-east',
        '-n',
        inSecond.namespace,
        '-o=jsonpath={.spec.config}',
      ]),
    ).toContain('"topology":"layer2"');

    expect(await drills.expectCleaned(drill)).toMatchObject({ result: 'Succeeded', message: status.message });
    await shop.expectHealthyAt('cluster2');
  });

  test('drills queue, time out naming the cause, abort, and give way to a failover', async () => {
    const app = await Application.create(estate, zone, 'slow', [{ name: 'vm' }]);
    const setGuest = async (annotations: Record<string, string | null>, nodeSelector: any = null) => {
      const template = { metadata: { annotations }, spec: { nodeSelector } };
      const { spec } = await estate.clients.cluster1.patch(VirtualMachine, app.vms[0]!, {
        spec: { template },
      });
      const marks = (it: typeof spec) =>
        JSON.stringify([it.template.metadata, it.template.spec.nodeSelector]);
      await estate.waitFor(
        'cluster2',
        VirtualMachine,
        app.vms[0]!,
        'to follow',
        (vm) => marks(vm.spec) === marks(spec),
      );
    };
    const waitsFor = (drill: TestFailover, cause: RegExp) =>
      drills.waitFor(drill, `to say ${cause}`, ({ message }) => cause.test(message ?? ''));
    const neverReady = 'sandbox.siterecovery.trilio.io/never-ready';

    await setGuest({}, { rack: 'none' });
    const aborted = await drills.request('slow', { cleanupPolicy: 'Manual' });
    await waitsFor(aborted, /slow\/vm \(ErrorUnschedulable: .+\)/);
    const failed = await drills.request('slow', {
      cleanupPolicy: 'Manual',
      timeout: `${3 * SHORT_DEADLINE_SECONDS}s`,
    });
    expect(await waitsFor(failed, /Waiting for TestFailover slow-drill/)).toMatchObject({ phase: 'Queued' });
    await setGuest({ [neverReady]: 'true' });
    await drills.edit(aborted, { abort: true });

    const status = await drills.expectFailure(
      failed,
      'StepDeadlineExceeded',
      /^Verifying .*slow\/vm .*guest agent has not connected/,
    );
    expect(status).toMatchObject({ phase: 'Failed', vmStatuses: [{ state: 'Failed' }] });
    expect(await eventsOf(failed, 4)).toEqual([
      'OperationFailed',
      'OperationQueued',
      'OperationStarted',
      'StepDeadlineExceeded',
    ]);
    await estate.waitForVm({ namespace: status.testNamespace!, name: 'vm' }, 'cluster2', 'Running');
    await quorum().delete(TestFailover, failed);

    const superseded = await drills.request('slow', { cleanupPolicy: 'Manual' });
    await waitsFor(superseded, /guest agent has not connected/);
    await setGuest({ [neverReady]: null });
    await app.failover('cluster2');
    expect(await drills.expectCleaned(superseded)).toMatchObject({
      result: 'Aborted',
      message: expect.stringMatching(/^FailoverRequest slow-\d took over\.$/),
    });
    expect(await drills.expectCleaned(aborted)).toMatchObject({ result: 'Aborted' });
    await estate.waitForGone('quorum', TestFailover, failed);
    expect(await drills.remains(failed, status)).toEqual([]);
    await app.expectHealthyAt('cluster2');
  });

  test('in the other direction, copies boot from VolumeSnapshots of the original claims', async () => {
    back = await Application.create(estate, zone, 'back', [
      { name: 'vm', disks: [{}, { mode: 'Filesystem' }] },
    ]);
    await back.failover('cluster2');
    await back.expectHealthyAt('cluster2');
    const drill = await drills.request('back', { cleanupPolicy: 'Manual' });
    const { testNamespace: namespace, ...status } = await drills.expectSuccess(drill);
    expect(status).toMatchObject({
      cluster: 'cluster1',
      message: expect.stringMatching(/^1 of 1 VMs booted in/),
    });
    expect(await estate.clients.cluster1.list(PersistentVolumeClaim, { namespace })).toMatchObject(
      ['Block', 'Filesystem'].map((volumeMode) => ({
        spec: { volumeMode, dataSource: { kind: 'VolumeSnapshot' } },
      })),
    );
    await estate.waitForWrites({ namespace: namespace!, name: 'vm' });

    // Gone with no clean-up, as when its site is lost: the zone sweeps up by itself.
    await quorum().delete(TestFailover, drill);
    await quorum().patch(TestFailover, drill, { metadata: { finalizers: [] } });
    const remains = () => drills.remains(drill, { ...status, testNamespace: namespace });
    await waitFor('nothing to remain', remains, (found) => found.length === 0, {
      intervalMs: 500,
      timeoutMs: estate.timeoutMs,
    });
    await back.expectHealthyAt('cluster2');
  });

  test.for([
    [{ protectionGroupRef: { name: 'none' } }, /no ProtectionGroup none in dr-production/],
    [{ protectionGroupRef: { name: SHOP, namespace: 'dr-other' } }, /cannot act on another’s group/],
    [{ timeout: '0' }, /spec.timeout: 0 is not between 1s and 24h/],
  ] as const)('%j is refused', async ([spec, message]) => {
    await expect(drills.request(SHOP, spec)).rejects.toThrow(message);
  });
});

describe('with faults at the standby site', () => {
  registerDrillFaults(() => ({ app: back, drills }));
});
