// KubeVirt finds a VM's state PVC by its name or label, so its own PVC has to make way for ours. The PVC is
// deleted, and its PV is kept with a note from which the PVC is made again.
import { Annotations, GROUP, type DRBDResource } from '@site-recovery/api';
import { PersistentVolume, PersistentVolumeClaim } from '@site-recovery/kube';
import { z } from 'zod';
import { SET_ASIDE_LABEL } from '../volumes';
import { isOurs } from './objects';
import { deletion, nameTaken, type Step } from './observed';

const NOTE_ANNOTATION = `${GROUP}/set-aside-claim`;
/** What the binder and the provisioner wrote about one binding. */
const BINDING_ANNOTATION = /^(pv|volume|volume\.beta)\.kubernetes\.io\//;

const stringMap = z.record(z.string(), z.string());
const note = z.object({
  reclaimPolicy: z.string().optional(),
  labels: stringMap.optional(),
  annotations: stringMap,
});

function isBoundTo(claim: PersistentVolumeClaim, volume: PersistentVolume): boolean {
  return claim.status?.phase === 'Bound' && volume.spec?.claimRef?.uid === claim.metadata.uid;
}

/** The next step towards a claim that is gone, and a PV that is safe. */
export function setAsideStep(
  resource: DRBDResource,
  claim: PersistentVolumeClaim,
  volume?: PersistentVolume,
): Step {
  const { name, labels, annotations = {} } = claim.metadata;
  const problem = `Waiting for PVC ${name} to make way for the replicated state. It stays while any pod uses it.`;
  if (!volume || !isBoundTo(claim, volume)) return { problem };
  const { persistentVolumeReclaimPolicy: reclaimPolicy } = volume.spec ?? {};
  const isNoted = volume.metadata.labels?.[SET_ASIDE_LABEL] === resource.spec.resourceName;
  if (isNoted && reclaimPolicy === 'Retain') return deletion(PersistentVolumeClaim, claim, problem);

  const kept = Object.fromEntries(
    Object.entries(annotations).filter(([key]) => !BINDING_ANNOTATION.test(key)),
  );
  const patch = {
    metadata: {
      labels: { [SET_ASIDE_LABEL]: resource.spec.resourceName },
      annotations: { [NOTE_ANNOTATION]: JSON.stringify({ reclaimPolicy, labels, annotations: kept }) },
    },
    spec: { persistentVolumeReclaimPolicy: 'Retain' },
  };
  return { problem, write: { verb: 'patch', type: PersistentVolume, object: volume, patch } };
}

function noteOn({ metadata }: PersistentVolume): z.infer<typeof note> {
  try {
    return note.parse(JSON.parse(metadata.annotations?.[NOTE_ANNOTATION] ?? ''));
  } catch {
    // The PV has all that binding needs, and without a note it stays Retain.
    return { annotations: {} };
  }
}

/** It has no owner, like the VM's other claims: deleting the VM must not take the keys to its disks. */
function claimFor({ metadata, spec }: DRBDResource, volume: PersistentVolume): PersistentVolumeClaim {
  const { labels, annotations } = noteOn(volume);
  const { claimRef, accessModes, volumeMode, storageClassName = '', capacity } = volume.spec ?? {};
  const isCopiedBack = spec.owner === spec.site && !metadata.deletionTimestamp;
  const stale = { [Annotations.stale]: 'It holds the TPM and EFI state from before the VM was protected.' };
  return {
    metadata: {
      name: claimRef?.name ?? '',
      namespace: claimRef?.namespace,
      labels,
      annotations: { ...annotations, ...(!isCopiedBack && stale) },
    },
    // The PV's claimRef makes the match. See `localClaim` for why volumeName is not set.
    spec: { accessModes, volumeMode, storageClassName, resources: { requests: capacity } },
  };
}

/** A re-seed gives the claim's name to the new copy. The PV stays, as Retain, for its owner to delete. */
export function leaveAsideStep(volume: PersistentVolume): Step {
  const stale = 'It holds the TPM and EFI state from before the VM was protected, and is no longer used.';
  const patch = {
    metadata: { labels: { [SET_ASIDE_LABEL]: null }, annotations: { [Annotations.stale]: stale } },
  };
  return { write: { verb: 'patch', type: PersistentVolume, object: volume, patch } };
}

/** The next step towards the claim as it was. `claim` is whatever has its name now. */
export function bringBackStep(
  resource: DRBDResource,
  volume: PersistentVolume,
  claim?: PersistentVolumeClaim,
): Step {
  const problem = `PVC ${volume.spec?.claimRef?.name ?? ''} is not bound to PV ${volume.metadata.name} again yet.`;
  const patched = (patch: object): Step => ({
    problem,
    write: { verb: 'patch', type: PersistentVolume, object: volume, patch },
  });
  if (!claim) {
    if (volume.status?.phase === 'Available')
      return {
        problem,
        write: { verb: 'create', type: PersistentVolumeClaim, object: claimFor(resource, volume) },
      };
    const isReleased = volume.status?.phase === 'Released' && volume.spec?.claimRef?.uid !== undefined;
    return isReleased ? patched({ spec: { claimRef: { uid: null, resourceVersion: null } } }) : { problem };
  }
  if (isOurs(claim, resource) || claim.metadata.deletionTimestamp)
    return deletion(PersistentVolumeClaim, claim, problem);
  if (!isBoundTo(claim, volume)) {
    const isAnothers = ![undefined, '', volume.metadata.name].includes(claim.spec?.volumeName);
    return isAnothers ? nameTaken('PVC', claim) : { problem };
  }
  return patched({
    metadata: { labels: { [SET_ASIDE_LABEL]: null }, annotations: { [NOTE_ANNOTATION]: null } },
    spec: { persistentVolumeReclaimPolicy: noteOn(volume).reclaimPolicy ?? 'Retain' },
  });
}
