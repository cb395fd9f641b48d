// What a user does to the disks of a protected VM at cluster1.
import {
  CLUSTER_IDS,
  DRBDResource,
  ProtectionRequest,
  VirtualMachine,
  type ClusterId,
  type VmRef,
} from '@site-recovery/api';
import { PersistentVolumeClaim } from '@site-recovery/kube';
import { isTrue, vmManifest, type Estate, type VmOptions, type Zone } from '../support';
import { recordDrbd } from '../support/drbd-events';

type Disk = NonNullable<VmOptions['disks']>[number] & { name: string };

export async function beginAddingDisk(estate: Estate, zone: Zone, vm: VmRef, disk: Disk) {
  const { spec }: any = vmManifest({ ...vm, disks: [disk] });
  const { volumes, domain } = spec.template.spec;
  await estate.clients.cluster1.jsonPatch(VirtualMachine, vm, [
    { op: 'add', path: '/spec/dataVolumeTemplates', value: spec.dataVolumeTemplates },
    { op: 'add', path: '/spec/template/spec/volumes/-', value: volumes[0] },
    { op: 'add', path: '/spec/template/spec/domain/devices/disks/-', value: domain.devices.disks[0] },
  ]);
  const request = zone.requestRef(vm);
  await estate.waitFor(
    'quorum',
    ProtectionRequest,
    request,
    'to report the disk',
    (it) => !isTrue(it, 'Ready'),
  );
  await estate.clients.quorum.patch(ProtectionRequest, request, { spec: { includeDisks: [disk.name] } });
}

/** Returns once the disk is protected too. */
export async function addDisk(estate: Estate, zone: Zone, vm: VmRef, disk: Disk) {
  await beginAddingDisk(estate, zone, vm, disk);
  await estate.waitFor('quorum', ProtectionRequest, zone.requestRef(vm), 'to be Ready again', (it) =>
    isTrue(it, 'Ready'),
  );
  await estate.waitForWrites(vm);
}

/** Expands the claims, and returns once DRBD's device of each is larger at both sites. */
export async function growDisks(estate: Estate, vm: VmRef, claims: string[], mebibytes: number) {
  const before = (await estate.clients.cluster1.get(DRBDResource, vm))!.spec.volumes;
  const growing = before.filter(({ backingClaimName = '' }) => claims.includes(backingClaimName));
  if (growing.length < claims.length) throw new Error(`Not all of ${claims.join(', ')} back a disk.`);
  const spec = { resources: { requests: { storage: `${mebibytes}Mi` } } };
  for (const name of claims)
    await estate.clients.cluster1.patch(PersistentVolumeClaim, { ...vm, name }, { spec });
  for (const site of CLUSTER_IDS) {
    await estate.waitFor(site, DRBDResource, vm, 'to have grown', ({ status }) =>
      growing.every(({ number, sizeBytes }) =>
        status!.replica!.volumes!.some((now) => now.number === number && now.sizeBytes! > sizeBytes),
      ),
    );
  }
}

/** The numbers of the volumes that are synced to a site while something runs, by the kernel's own events. */
export async function volumesSyncedDuring(estate: Estate, site: ClusterId, act: () => Promise<unknown>) {
  const { initial, changes, stop } = await recordDrbd(estate.machines[site]);
  await act().finally(stop);
  const numbers = [...initial, ...changes].flatMap(
    (line) => /volume:(\d+) .*replication:(WFBitMapT|SyncTarget)/.exec(line)?.[1] ?? [],
  );
  return [...new Set(numbers)].map(Number);
}
