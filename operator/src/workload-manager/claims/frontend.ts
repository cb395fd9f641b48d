import { isSameJson, parseQuantity, PersistentVolume, PersistentVolumeClaim } from '@site-recovery/kube';
import { STATE_MOUNT_OPTIONS } from '../../common/claims';
import { HOSTNAME_LABEL } from '../volumes';
import { frontendClaim, frontendVolume, isOurs } from './objects';
import { deletion, type Frontend, nameTaken, type Observed, type Step } from './observed';

export const NO_HOSTNAME = `The resource's node is gone, or has no label ${HOSTNAME_LABEL}.`;

function isOnDevice({ spec }: PersistentVolume, { spec: wanted }: PersistentVolume): boolean {
  return spec?.local?.path === wanted?.local?.path && isSameJson(spec?.nodeAffinity, wanted?.nodeAffinity);
}

/** The next step towards a bound PVC that serves one disk's DRBD device. With no problem, it is bound. */
export function frontendStep({ resource, node }: Observed, { volume, pv, pvc }: Frontend): Step {
  // Before any PV is made: one that names someone else's claim could be bound to it.
  if (pvc && !isOurs(pvc, resource)) return nameTaken('PVC', pvc);
  if (pv && !isOurs(pv, resource)) return nameTaken('PV', pv);
  if (pvc?.metadata.deletionTimestamp) {
    return { problem: `PVC ${volume.claimName} is being deleted. Stop the VM, and it will be made again.` };
  }
  const problem = `PVC ${volume.claimName} is not bound yet.`;

  const minor = resource.status?.placement?.minors.find(({ number }) => number === volume.number)?.minor;
  const hostname = node?.metadata.labels?.[HOSTNAME_LABEL];
  if (!pv) {
    if (minor === undefined)
      return { problem: resource.status?.placementProblem ?? `Disk ${volume.name} has no device yet.` };
    if (!hostname) return { problem: NO_HOSTNAME };
    const object = frontendVolume(resource, volume, { minor, hostname });
    return { problem, write: { verb: 'create', type: PersistentVolume, object } };
  }

  // A copy whose DRBDResource went without its finalizers leaves its PV to the re-seeded one, on the old device.
  if (
    resource.spec.pairing &&
    minor !== undefined &&
    hostname &&
    !isOnDevice(pv, frontendVolume(resource, volume, { minor, hostname }))
  ) {
    const stale = `PV ${pv.metadata.name} is on an earlier copy’s device, and is made again once no pod uses it.`;
    return pvc ? deletion(PersistentVolumeClaim, pvc, stale) : deletion(PersistentVolume, pv, stale);
  }

  // A PV stays Released from a deleted claim until that claim's uid is cleared.
  const boundUid = pv.spec?.claimRef?.uid;
  if (boundUid && boundUid !== pvc?.metadata.uid) {
    const patch = { spec: { claimRef: { uid: null, resourceVersion: null } } };
    return { problem, write: { verb: 'patch', type: PersistentVolume, object: pv, patch } };
  }

  const isBound = pvc?.status?.phase === 'Bound';
  const change = (spec: object): Step => ({
    write: { verb: 'patch', type: PersistentVolume, object: pv, patch: { spec } },
    ...(!isBound && { problem }),
  });
  if (volume.holdsState && !isSameJson(pv.spec?.mountOptions, STATE_MOUNT_OPTIONS))
    return change({ mountOptions: STATE_MOUNT_OPTIONS });

  // The first size was an estimate. Until they are bound, the PV has to cover what its claim asked for.
  const asked = isBound ? 0 : parseQuantity(pvc?.spec?.resources?.requests?.storage ?? 0);
  const sizeBytes = Math.max(volume.sizeBytes, asked);
  if (parseQuantity(pv.spec?.capacity?.storage ?? 0) !== sizeBytes)
    return change({ capacity: { storage: String(sizeBytes) } });

  // A claim that Kubernetes' binder sees before its volume waits for the binder's next pass, 15 s away.
  if (!pvc && pv.status?.phase === 'Available') {
    const object = frontendClaim(resource, volume);
    return { problem, write: { verb: 'create', type: PersistentVolumeClaim, object } };
  }
  return isBound ? {} : { problem };
}
