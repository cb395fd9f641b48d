import { DRBDResource, ProtectionZone, ReplicaReseed } from '@site-recovery/api';
import { dataVolumeName, metadataVolumeName, volumePath } from '@site-recovery/drbd';
import { expect } from 'vitest';
import type { Application } from '../disasters';
import { Verifier } from '../support/verifier';
import { onNode, type Disks } from './disks';

const MIB = 2 ** 20;

async function expectSameFilesystems(disks: Disks, same: boolean[]) {
  const [here, there] = await Promise.all([
    disks.copyFilesystemChecksums('cluster1'),
    disks.copyFilesystemChecksums('cluster2'),
  ]);
  expect(here.map((checksum, at) => checksum === there[at])).toEqual(same);
}

/** The VM runs at cluster1, and has two disks. */
export async function expectCorruptionRepaired(app: Application, disks: Disks) {
  const verifier = new Verifier(app.estate, app.zone, disks.vm);
  await verifier.corrupt('cluster2', 1, 3 * MIB);
  await expectSameFilesystems(disks, [true, false]);
  expect(await verifier.run()).toMatchObject({
    phase: 'Completed',
    result: 'Repaired',
    disks: [{ differingBytes: 0 }, { differingBytes: 4096 }],
  });
  await expectSameFilesystems(disks, [true, true]);
  await app.expectHealthyAt('cluster1');
}

/** The same VM. Its standby's data and metadata are zeroed beneath DRBD, which notices nothing. */
export async function expectWipedDiskReseeded(app: Application, disks: Disks) {
  const { estate, zone } = app;
  const { spec } = (await estate.clients.cluster2.get(DRBDResource, disks.vm))!;
  const paths = spec.volumes
    .flatMap(({ number }) =>
      [dataVolumeName, metadataVolumeName].map((name) => name(spec.resourceName, number)),
    )
    .map((name) => volumePath({ volumeGroup: spec.storage.volumeGroup, name }));
  const wipe =
    'for lv; do dd if=/dev/zero of="$lv" bs=1M count=$(($(blockdev --getsize64 "$lv") / 1048576)) oflag=direct status=none; done';
  await onNode(estate, 'cluster2', wipe, ...paths);
  await expectSameFilesystems(disks, [false, false]);

  // With another port, the Primary has to replace its path, as it does for a copy on another node.
  const [stored] = await estate.clients.quorum.list(ProtectionZone, { namespace: zone.namespace });
  await estate.clients.quorum.patch(ProtectionZone, stored!, { spec: { portRange: { from: 7100 } } });
  const reseed = await estate.clients.quorum.create(ReplicaReseed, {
    metadata: zone.ref('wiped'),
    spec: { virtualMachineRef: disks.vm, cluster: 'cluster2', acceptDataLoss: true },
  });
  const { status } = await estate.waitFor(
    'quorum',
    ReplicaReseed,
    reseed,
    'to end',
    (it) => it.status?.completedAt,
  );
  expect(status).toMatchObject({ phase: 'Completed' });
  await expectSameFilesystems(disks, [true, true]);
  await app.expectHealthyAt('cluster1');
}
