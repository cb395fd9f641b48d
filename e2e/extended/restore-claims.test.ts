import { Labels } from '@site-recovery/api';
import { PersistentVolumeClaim, Pod } from '@site-recovery/kube';
import { expect, test } from 'vitest';
import { Application, UNPLANNED } from '../disasters';
import { useEstate, waitFor } from '../support';

const estate = useEstate();

test('the active site dies in a resync onto the VM’s own claims: it boots from their VolumeSnapshots', async () => {
  const zone = await estate.createZone();
  const app = await Application.create(estate, zone, 'shop', [
    { name: 'db', disks: [{}, { mode: 'Filesystem' }] },
  ]);
  await app.failover('cluster2');
  await app.expectHealthyAt('cluster2');

  await app.limitResync('1Ki');
  const [before] = await app.writes();
  await estate.fault('link-down');
  await app.waitForDegraded();
  await app.waitForReplicas('cluster1', 'to keep snapshots', ({ snapshots }) => snapshots.length > 0);
  await app.waitForWrites(40);
  await estate.fault('link-up');
  await app.waitForReplicas('cluster1', 'to be torn', ({ usable }) => usable === 'FromSnapshot');
  await estate.fault('site-down', 'cluster2');
  const [atDeath] = await app.writes();

  expect(await app.tryFailover('cluster1', UNPLANNED)).toMatchObject({ undo: { reason: 'WouldLoseData' } });
  await app.failover('cluster1', { ...UNPLANNED, acceptDataLoss: true });
  await app.waitForWrites();
  // A torn disk would have lost the writes from before the cut too.
  const [after] = await app.writes();
  expect(after!.lost).toBeGreaterThanOrEqual(40);
  expect(after!.lost).toBeLessThanOrEqual(atDeath!.acknowledged - before!.acknowledged);
  await app.writeOffLosses();

  const made = { labelSelector: `${Labels.resource},app.kubernetes.io/component=snapshot-restore` };
  const { cluster1 } = estate.clients;
  await waitFor('the restore’s pod and PVCs to go', async () => {
    const left = [...(await cluster1.list(Pod, made)), ...(await cluster1.list(PersistentVolumeClaim, made))];
    return left.length === 0 || undefined;
  });

  await estate.fault('site-up', 'cluster2');
  await app.limitResync(null);
  await app.expectHealthyAt('cluster1');
  await app.failover('cluster2');
  await app.expectHealthyAt('cluster2');
}, 300_000);
