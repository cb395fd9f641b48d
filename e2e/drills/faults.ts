import {
  DRBDResource,
  drillNodes,
  DrillSnapshot,
  Labels,
  TestFailover,
  VirtualMachine,
  ZONE_CONFIG_MAP,
} from '@site-recovery/api';
import {
  ConfigMap,
  Pod,
  StorageClass,
  VolumeSnapshotClass,
  VolumeSnapshotContent,
} from '@site-recovery/kube';
import { expect, test } from 'vitest';
import type { Application } from '../disasters';
import { waitFor } from '../support';
import type { Drills } from '.';

const AGENTS = 'cluster1/drbd-node-agent';

/** Cases that change a whole site, in order. The application runs at cluster2, and its claims are at cluster1. */
export function registerDrillFaults(context: () => { app: Application; drills: Drills }) {
  const site = () => context().app.estate.clients.cluster1;

  async function setSnapshotClass(fields: object | undefined) {
    await site().delete(VolumeSnapshotClass, { name: 'standard' });
    const { provisioner: driver } = (await site().get(StorageClass, { name: 'standard' }))!;
    const metadata = { name: 'standard' };
    if (fields)
      await site().create(VolumeSnapshotClass, { metadata, driver, deletionPolicy: 'Delete', ...fields });
    await context().app.waitForGroup('to see the class', ({ checks }) =>
      checks?.some(({ name, result }) => name === 'ResyncSnapshots' && result === (fields ? 'pass' : 'warn')),
    );
  }

  async function drillInHold(drillHoldLimit: string) {
    const { app, drills } = context();
    await app.estate.clients.quorum.patch(ConfigMap, app.zone.ref(ZONE_CONFIG_MAP), {
      data: { drillHoldLimit },
    });
    const drill = await drills.request(app.name);
    const closed = () => drills.closedGates('cluster1');
    await waitFor('the gates to close', closed, (gates) => gates.length > 0, { intervalMs: 20 });
    return drill;
  }

  /** The guest writes again, and the link was never dropped for it: the witness has heard nothing. */
  async function expectHoldOver(records: unknown) {
    const { app, drills } = context();
    await app.waitForWrites();
    expect(await drills.closedGates('cluster1')).toEqual([]);
    expect(await app.records()).toEqual(records);
    await app.expectPromisesKept();
  }

  const ended: TestFailover[] = [];

  test('a site that ignores NetworkPolicy fails the drill, and no copy is made', async () => {
    const { app, drills } = context();
    await app.estate.fault('policies-off', 'cluster1');
    const drill = await drills.request(app.name, { cleanupPolicy: 'Manual' });
    const status = await drills
      .expectFailure(
        drill,
        'NotIsolated',
        /does not enforce the drill’s NetworkPolicy: a pod on cluster1-worker-\d/,
      )
      .finally(() => app.estate.fault('policies-on', 'cluster1'));
    expect(status.isolationProvedAt).toBeUndefined();
    expect(await site().list(VirtualMachine, { namespace: status.testNamespace })).toEqual([]);
    const probes = () => site().list(Pod, { labelSelector: `${Labels.drill}=${drill.metadata.uid}` });
    await waitFor('its probes to go', probes, (pods) => pods.length === 0);
    await drills.edit(drill, { cleanupPolicy: 'Automatic' });
    ended.push(drill);
  });

  test('a PVC that stays Pending is named, with its cause', async () => {
    const { app, drills } = context();
    const { metadata, ...storageClass } = (await site().get(StorageClass, { name: 'standard' }))!;
    await site().delete(StorageClass, { name: 'standard' });
    const drill = await drills.request(app.name);
    const cause = /back\/vm \(PVC \S+ is Pending: there is no StorageClass standard\)/;
    expect(
      await drills.waitFor(drill, 'to say why', ({ message = '' }) => cause.test(message)),
    ).toMatchObject({ phase: 'CreatingVolumes' });
    await drills.edit(drill, { abort: true });
    await drills.waitForResult(drill);
    await site().create(StorageClass, { ...storageClass, metadata: { name: 'standard' } });
    ended.push(drill);
  });

  test('a class that cannot snapshot is refused before anything is made', async () => {
    const { app, drills } = context();
    await setSnapshotClass(undefined);
    const drill = await drills.request(app.name);
    const status = await drills.expectFailure(
      drill,
      'CannotSnapshot',
      /PVC .*-root .*class standard has no VolumeSnapshotClass/,
    );
    expect(status.testNamespace).toBeUndefined();
    await drills.expectCleaned(drill);
  });

  test('a slow snapshot fails the drill at the hold’s limit, even while the agent hangs', async () => {
    const { app, drills } = context();
    await setSnapshotClass({ deletionPolicy: 'Retain', parameters: { cutSeconds: '4' } });
    const records = await app.records();
    const drill = await drillInHold('1500ms');
    await app.estate.fault('hang', AGENTS);
    await expectHoldOver(records);
    await app.estate.fault('resume', AGENTS);
    await drills.expectFailure(
      drill,
      'HoldExpired',
      /on cluster1-worker-\d\. Writes were paused for the limit of 1\.5 s/,
    );
    ended.push(drill);
  });

  test('an agent that is killed in the hold opens the gates when it is back, with no quorum manager', async () => {
    const { app, drills } = context();
    const records = await app.records();
    const drill = await drillInHold('8s');
    const { status } = (await site().get(DRBDResource, app.vms[0]!))!;
    const { testNamespace } = await drills.waitFor(drill, 'to have its namespace', (it) => it.testNamespace);
    await app.estate.waitFor(
      'cluster1',
      DrillSnapshot,
      { name: testNamespace! },
      'to report the hold',
      (it) => drillNodes(it).some(({ report }) => report?.state === 'Holding'),
    );
    await app.estate.fault('hang', 'quorum-control-plane');
    await app.estate.fault('kill', AGENTS);
    await expectHoldOver(records);
    await app.estate.fault('resume', 'quorum-control-plane');
    await drills.expectFailure(drill, 'HoldInterrupted', new RegExp(status!.placement!.nodeName));
    ended.push(drill);
  });

  test('those drills leave no snapshot, though the class says Retain', async () => {
    for (const drill of ended) await context().drills.expectCleaned(drill);
    const { spec } = (await site().get(DRBDResource, context().app.vms[0]!))!;
    const stem = `${spec.resourceName}-drill-`;
    const contents = await site().list(VolumeSnapshotContent);
    expect(contents.filter((content) => content.spec.volumeSnapshotRef.name?.startsWith(stem))).toEqual([]);
  });
}
