import { vmKey, type DrillReplica, type DrillVmStatus } from '@site-recovery/api';
import {
  Event,
  PersistentVolume,
  PersistentVolumeClaim,
  VolumeSnapshot,
  VolumeSnapshotContent,
} from '@site-recovery/kube';
import type { Site } from '../estate/site';
import { forEachMember, type Wait } from '../operations/members';
import { waiting, type StepResult } from '../operations/step';
import { resourceAt } from '../witness/store';
import type { DrillRun } from './run';
import {
  claimNameFor,
  HOSTNAME_LABEL,
  importedSnapshot,
  restoredClaim,
  thinObjects,
  type CopiedVolume,
} from './volume-objects';

/** Neither VolumeSnapshots nor events are watched. */
const POLL_MS = 1000;

type Snapshotted = CopiedVolume & { replica: DrillReplica };

/** Each volume of a VM that was snapshotted. It throws if one has gone since, rather than boot without it. */
export function copiedVolumes(run: DrillRun, entry: DrillVmStatus): Snapshotted[] {
  const { namespace, labels, snapshot } = run;
  if (run.status.snapshotAt && !snapshot)
    throw new Error(`the DrillSnapshot ${run.ownName} has been deleted`);
  const replica = snapshot?.spec.replicas.find((candidate) => vmKey(candidate) === vmKey(entry));
  if (!replica) return [];
  const sources = resourceAt(run.estate.view(entry), run.site.id)?.spec.volumes;
  return replica.volumes.map(({ number, snapshotName }) => {
    const source = sources?.find((volume) => volume.number === number);
    if (!source) throw new Error(`its volume ${number} is no longer protected`);
    return { source, snapshotName, copyName: entry.copyName, namespace, labels, replica };
  });
}

export async function createVolumes(run: DrillRun): Promise<StepResult> {
  const pending = run.entries.filter(({ state }) => state !== 'VolumesReady');
  const result = await forEachMember(pending, async (entry) => {
    const waits = await Promise.all(copiedVolumes(run, entry).map((volume) => provide(run, volume)));
    const wait = waits.find(Boolean);
    if (!wait) entry.state = 'VolumesReady';
    return wait;
  });
  return result.type === 'waiting' ? waiting(result.message ?? '', POLL_MS) : result;
}

async function provide(run: DrillRun, volume: Snapshotted): Promise<Wait> {
  const { site } = run;
  const { replica, source } = volume;
  const name = claimNameFor(volume);
  const claim = site.claims.get({ name, namespace: run.namespace });
  if (claim) return whyPending(site, claim);

  if (source.backingClaimName) {
    const wait = await restore(run, volume, source.backingClaimName);
    if (wait) return wait;
  } else {
    const hostname = site.nodes.get(replica.nodeName)?.metadata.labels?.[HOSTNAME_LABEL] ?? replica.nodeName;
    const objects = thinObjects(volume, { volumeGroup: replica.storage.volumeGroup, hostname });
    await run.ensure(PersistentVolume, objects.pv);
    await run.ensure(PersistentVolumeClaim, objects.claim);
  }
  return `PVC ${name} is Pending`;
}

async function restore(run: DrillRun, volume: Snapshotted, backingName: string): Promise<Wait> {
  const { client, claims } = run.site;
  const { snapshotName: name, replica } = volume;
  const backing = claims.get({ name: backingName, namespace: replica.namespace });
  if (!backing) return `PVC ${backingName} does not exist`;

  const { status } = (await client.get(VolumeSnapshot, { name, namespace: replica.namespace })) ?? {};
  const contentName = status?.readyToUse ? status.boundVolumeSnapshotContentName : undefined;
  const original = contentName ? await client.get(VolumeSnapshotContent, { name: contentName }) : undefined;
  if (!original?.status?.snapshotHandle)
    return [`VolumeSnapshot ${name} is not ready`, status?.error?.message].filter(Boolean).join(': ');

  const { content, snapshot } = importedSnapshot(volume, original);
  await run.ensure(VolumeSnapshotContent, content);
  await run.ensure(VolumeSnapshot, snapshot);
  await run.ensure(PersistentVolumeClaim, restoredClaim(volume, backing));
  return undefined;
}

async function whyPending(site: Site, claim: PersistentVolumeClaim): Promise<Wait> {
  const { name, namespace } = claim.metadata;
  const className = claim.spec?.storageClassName;
  const storageClass = className ? site.storageClasses.get(className) : undefined;
  // Such a claim is bound only once its VM starts.
  if (claim.status?.phase === 'Bound' || storageClass?.volumeBindingMode === 'WaitForFirstConsumer')
    return undefined;
  if (className && !storageClass) return `PVC ${name} is Pending: there is no StorageClass ${className}`;
  const fieldSelector = `involvedObject.name=${name},type=Warning`;
  const warnings = await site.client.list(Event, { namespace, fieldSelector });
  return [`PVC ${name} is Pending`, warnings.at(-1)?.message].filter(Boolean).join(': ');
}
