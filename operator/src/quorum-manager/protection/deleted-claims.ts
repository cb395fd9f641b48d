// A claim beneath DRBD that was deleted past the guards stays only for as long as the holder pod uses it, and a
// deletion cannot be called off. So its volume is retained, and unprotecting gives that to the VM under a new claim.
import { CLUSTER_IDS, GROUP, Labels, type ClusterId, type ResourceVolume } from '@site-recovery/api';
import { fitName, PersistentVolume, PersistentVolumeClaim } from '@site-recovery/kube';
import type { Site } from '../estate/site';
import { waiting, type StepResult } from '../operations/step';
import { disksOf } from '../vm/disks';
import type { ProtectionRun } from './run';

const POLICY_ANNOTATION = `${GROUP}/reclaim-policy`;
/** The quorum manager watches no PVs. */
const POLL_MS = 500;

export interface DeletedClaim {
  volume: ResourceVolume;
  name: string;
  /** Undefined once the claim has gone. */
  volumeName: string | undefined;
}

export function deletedClaims(run: ProtectionRun, id: ClusterId): DeletedClaim[] {
  const { site, resource } = run.at(id);
  return (resource?.spec.volumes ?? []).flatMap((volume) => {
    const { backingClaimName: name } = volume;
    if (name === undefined) return [];
    const claim = site.claims.get({ name, namespace: run.ref.namespace });
    return claim && !claim.metadata.deletionTimestamp
      ? []
      : [{ volume, name, volumeName: claim?.spec?.volumeName }];
  });
}

export function successorName({ resourceName }: ProtectionRun, claimName: string): string {
  return fitName(claimName, `-kept-${resourceName.slice(-6)}`);
}

async function retain(run: ProtectionRun, { client }: Site, name: string): Promise<void> {
  const volume = await client.get(PersistentVolume, { name });
  if (!volume || volume.metadata.labels?.[Labels.retainedFor] === run.resourceName) return;
  await client.patch(PersistentVolume, volume, {
    metadata: {
      labels: { [Labels.retainedFor]: run.resourceName },
      annotations: { [POLICY_ANNOTATION]: volume.spec?.persistentVolumeReclaimPolicy },
    },
    spec: { persistentVolumeReclaimPolicy: 'Retain' },
  });
}

export async function retainDeletedClaims(run: ProtectionRun): Promise<void> {
  for (const id of CLUSTER_IDS) {
    const { site, resource } = run.at(id);
    if (!site.live || resource?.spec.state === 'Reserved') continue;
    for (const { volumeName } of deletedClaims(run, id)) if (volumeName) await retain(run, site, volumeName);
  }
}

/**
 * By frontend claim: the new claim of each of the VM's disks whose own is being deleted. Under the old name, CDI would
 * race us to make it again, from a fresh image.
 */
export async function successorClaims(run: ProtectionRun): Promise<[string, string][]> {
  await retainDeletedClaims(run);
  return deletedClaims(run, run.home).flatMap(({ volume, name, volumeName }): [string, string][] =>
    volumeName ? [[volume.claimName, successorName(run, name)]] : [],
  );
}

/** Binds each retained volume to the new claim that the VM names. Returns a wait until they all are. */
export async function bindSuccessors(run: ProtectionRun): Promise<StepResult | undefined> {
  const { site, vm } = run.at(run.home);
  const { namespace } = run.ref;
  const named = vm ? disksOf(vm).map(({ claimName }) => claimName) : [];
  if (!named.some((name) => name.includes('-kept-'))) return undefined;
  const labelSelector = `${Labels.retainedFor}=${run.resourceName}`;
  for (const volume of await site.client.list(PersistentVolume, { labelSelector })) {
    const reserved = volume.spec?.claimRef?.name ?? '';
    const name = [reserved, successorName(run, reserved)].find((it) => named.includes(it));
    if (name !== undefined && !(await bind(site, volume, { name, namespace })))
      return waiting(
        `Waiting for the volume ${volume.metadata.name} to pass from its deleted claim to ${name}.`,
        POLL_MS,
      );
  }
  return undefined;
}

/** Takes the next step. True once the claim is bound, and the volume has its own reclaim policy back. */
async function bind(
  { client, claims }: Site,
  volume: PersistentVolume,
  ref: { name: string; namespace: string },
): Promise<boolean> {
  const { metadata, spec = {}, status } = volume;
  const { resourceVersion } = metadata;
  const claim = claims.get(ref);
  if (status?.phase === 'Released') {
    const claimRef = { name: ref.name, uid: null, resourceVersion: null };
    await client.patch(PersistentVolume, volume, { spec: { claimRef } }, { resourceVersion });
  } else if (status?.phase === 'Available' && !claim) {
    const { accessModes, volumeMode, storageClassName = '', capacity } = spec;
    await client.create(PersistentVolumeClaim, {
      metadata: ref,
      spec: {
        accessModes,
        volumeMode,
        storageClassName,
        volumeName: metadata.name,
        resources: { requests: capacity },
      },
    });
  }
  if (claim?.status?.phase !== 'Bound' || claim.metadata.uid !== spec.claimRef?.uid) return false;
  await client.patch(PersistentVolume, volume, {
    metadata: { labels: { [Labels.retainedFor]: null }, annotations: { [POLICY_ANNOTATION]: null } },
    spec: { persistentVolumeReclaimPolicy: metadata.annotations?.[POLICY_ANNOTATION] ?? 'Retain' },
  });
  return true;
}
