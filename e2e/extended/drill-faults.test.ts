import { DRBDNode, TestFailover } from '@site-recovery/api';
import { Lease } from '@site-recovery/kube';
import { beforeAll, expect, test } from 'vitest';
import { Application } from '../disasters';
import { Drills } from '../drills';
import { useEstate, waitFor } from '../support';

const estate = useEstate();
const quorum = () => estate.clients.quorum;
let app: Application;
let drills: Drills;

beforeAll(async () => {
  const zone = await estate.createZone();
  drills = new Drills(estate, zone);
  app = await Application.create(estate, zone, 'shop', [{ name: 'db', guest: { bootSeconds: 0.3 } }]);
});

test('a pool that fills up ends an inspection, and refuses the next drill', async () => {
  const kept = await drills.request('shop', { cleanupPolicy: 'Manual' });
  await drills.expectSuccess(kept);
  const groups = estate.machines.cluster2.map((machine) => (machine as any).chassis.volumeGroup);
  const group = groups.find(({ volumes }) => volumes.size > 0);
  const { poolBytes } = group;
  group.poolBytes = group.poolUsedBytes;
  // A new agent reads its pools at once.
  await estate.fault('kill', 'cluster2/drbd-node-agent');
  expect((await drills.expectCleaned(kept)).message).toMatch(/removed to keep the replicas safe/);

  group.poolBytes = group.poolUsedBytes;
  const refused = await drills.request('shop');
  const status = await drills.expectFailure(refused, 'NoRoomInPool', /no room in the thin pool .*% full/);
  expect(status.writePauseSeconds).toBeUndefined();
  group.poolBytes = poolBytes;
  await estate.fault('kill', 'cluster2/drbd-node-agent');
  await drills.expectCleaned(refused);
  const pools = async () =>
    (await estate.clients.cluster2.list(DRBDNode)).flatMap((node) => node.status!.pools!);
  await waitFor('the pool to be large again', pools, (all) =>
    all.every((pool) => pool.sizeBytes === poolBytes),
  );
});

test('the quorum manager is killed in every phase, and what is left at a lost site is swept up', async () => {
  const lease = await quorum().get(Lease, app.zone.ref('site-recovery-quorum-manager'));
  const [leader] = lease!.spec!.holderIdentity!.split('_');
  const drill = await drills.request('shop', { cleanupPolicy: 'Manual' });
  const killedIn: unknown[] = [];
  let status = await drills.waitFor(drill, 'to start', ({ startedAt }) => startedAt);
  while (!status.result) {
    await estate.fault('kill', leader!);
    killedIn.push(status.phase);
    status = await drills.waitFor(drill, 'to move on', ({ phase }) => !killedIn.includes(phase));
  }
  await drills.expectSuccess(drill);
  expect(killedIn.length).toBeGreaterThan(1);
  expect(await drills.thinSnapshots('cluster2', status.testNamespace!)).toHaveLength(1);

  await estate.fault('site-down', 'cluster2');
  await quorum().delete(TestFailover, drill);
  await estate.waitForGone('quorum', TestFailover, drill);
  await estate.fault('site-up', 'cluster2');
  const remains = () => drills.remains(drill, status);
  await waitFor('nothing to remain', remains, (found) => found.length === 0, {
    intervalMs: 500,
    timeoutMs: estate.timeoutMs,
  });
  await app.expectHealthyAt('cluster1');
  await app.waitForGroup(
    'to remember it',
    ({ lastSuccessfulDrill }) => lastSuccessfulDrill?.name === drill.metadata.name,
  );
});
