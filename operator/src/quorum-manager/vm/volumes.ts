// Which DRBD volumes a VM needs: one for each disk, and one for its TPM and EFI state.
import {
  STATE_CLAIM_LABEL,
  stateClaimName,
  stateVolume,
  VirtualMachine,
  type DRBDResource,
  type ResourceVolume,
} from '@site-recovery/api';
import { fitName, parseQuantity, PersistentVolumeClaim } from '@site-recovery/kube';
import type { SiteView } from '../estate/estate';
import type { Site } from '../estate/site';
import { disksOf, unreplicatedDisks, volumesOf, type Disk } from './disks';
import { tracksChangedBlocks, traitsOf } from './traits';

/** Neither is a DNS label, so no volume of a VM can have these names. */
const ANCHOR = 'vm.anchor';
export const STATE = 'vm.state';
const ANCHOR_BYTES = 4 * 2 ** 20;
const GIB = 2 ** 30;
/** A qcow2 overlay's tables take an eighth of this. The rest is for its bitmaps, and for disks that grow. */
const TRACKING_BYTES_PER_GIB = 2 ** 20;

/** A VM with nothing to replicate gets one empty volume that it never uses, so that it has a witness like any other. */
export function isAnchor({ name }: ResourceVolume): boolean {
  return name === ANCHOR;
}

/** Whether the VM uses any of these volumes, and so has to stop for DRBD to come or go. */
export function needsRestart(volumes: ResourceVolume[]): boolean {
  return !volumes.every(isAnchor);
}

export function diskVolume(
  number: number,
  disk: Disk,
  site: Site,
  namespace: string | undefined,
): ResourceVolume {
  const { name, claimName } = disk;
  const capacity = site.claims.get({ name: claimName, namespace })?.status?.capacity?.storage;
  return {
    number,
    name,
    sizeBytes: Math.ceil(parseQuantity(capacity ?? 0)),
    claimName: fitName(claimName, '-drbd'),
    backingClaimName: claimName,
  };
}

export async function stateVolumeOf(number: number, site: Site, vm: VirtualMachine): Promise<ResourceVolume> {
  const { name, namespace } = vm.metadata;
  const volume = stateVolume(number, name, await ensureStateClaim(site, vm));
  const tracked = tracksChangedBlocks(vm) ? disksOf(vm) : [];
  const trackedBytes = tracked.reduce((sum, disk) => sum + diskVolume(0, disk, site, namespace).sizeBytes, 0);
  return { ...volume, sizeBytes: volume.sizeBytes + Math.ceil(trackedBytes / GIB) * TRACKING_BYTES_PER_GIB };
}

export async function volumesToReplicate(site: Site, vm: VirtualMachine): Promise<ResourceVolume[]> {
  const { name, namespace } = vm.metadata;
  const volumes = disksOf(vm).map((disk, number) => diskVolume(number, disk, site, namespace));
  if (traitsOf(site, vm).persistsState) volumes.push(await stateVolumeOf(volumes.length, site, vm));
  const anchor = {
    number: 0,
    name: ANCHOR,
    sizeBytes: ANCHOR_BYTES,
    claimName: fitName(name, '-anchor-drbd'),
  };
  return volumes.length > 0 ? volumes : [anchor];
}

/** The PVC that KubeVirt would take the VM's state from: since 1.4 by its label, and otherwise by its name. */
export async function findStateClaim({ client }: Site, vm: VirtualMachine): Promise<string | undefined> {
  const { name, namespace } = vm.metadata;
  const claims = (await client.list(PersistentVolumeClaim, { namespace }))
    .map(({ metadata }) => metadata)
    .filter(({ deletionTimestamp }) => !deletionTimestamp);
  const labelled = claims.find(({ labels }) => labels?.[STATE_CLAIM_LABEL] === name);
  return (labelled ?? claims.find((claim) => claim.name === stateClaimName(name)))?.name;
}

/** A VM that has never run has none yet, and gets the empty one that KubeVirt would make. */
async function ensureStateClaim(site: Site, vm: VirtualMachine): Promise<string> {
  const found = await findStateClaim(site, vm);
  if (found) return found;
  const { name, namespace, uid = '' } = vm.metadata;
  const { apiVersion, kind } = VirtualMachine;
  const { metadata } = await site.client.create(PersistentVolumeClaim, {
    metadata: {
      name: stateClaimName(name),
      namespace,
      ownerReferences: [{ apiVersion, kind, name, uid, controller: true }],
    },
    spec: {
      accessModes: ['ReadWriteOnce'],
      volumeMode: 'Filesystem',
      resources: { requests: { storage: '10Mi' } },
    },
  });
  return metadata.name;
}

/** Until it is, KubeVirt would start the VM with other keys than the replicated ones, or with none. */
export function servesState({ spec, status }: DRBDResource): boolean {
  return !spec.volumes.some(({ holdsState }) => holdsState) || status?.vmState?.servedBy === 'DRBD';
}

/** What a protected VM writes to and DRBD does not carry: disks, and state that was turned on later. */
export function unreplicatedAt({ site, vm, instance, resource }: SiteView): string[] {
  if (!vm || !resource) return [];
  const { volumes } = resource.spec;
  const disks = unreplicatedDisks([...volumesOf(vm), ...(instance?.spec.volumes ?? [])], volumes);
  const lacksState = traitsOf(site, vm).persistsState && !volumes.some(({ holdsState }) => holdsState);
  return lacksState ? [...disks, STATE] : disks;
}
