import {
  keyOf,
  Outcome,
  parseQuantity,
  PersistentVolume,
  PersistentVolumeClaim,
  StorageClass,
  VolumeSnapshot,
  type Informer,
} from '@site-recovery/kube';
import { keyIn, type Loops } from '../cluster/loops';
import { unlessExists } from '../cluster/objects';
import type { ClaimStorage } from '../hardware';
import { addSnapshotter, snapshotHandleOf } from './snapshots';

export const CSI_DRIVER = 'csi.sandbox.siterecovery.trilio.io';
export const DEFAULT_STORAGE_CLASS = 'standard';

const PROVISIONER = 'volume.kubernetes.io/storage-provisioner';

/** A CSI driver with its provisioner and resizer. kube-controller-manager does the binding. */
export function addCsiDriver(loops: Loops, storage: ClaimStorage): void {
  const { client, claims, volumes } = loops;
  const classes = loops.informer(StorageClass);
  const snapshots = loops.informer(VolumeSnapshot);
  addSnapshotter(loops, storage, snapshots, CSI_DRIVER);

  async function provision(key: string): Promise<Outcome> {
    const claim = claims.get(key);
    if (claim?.metadata.annotations?.[PROVISIONER] !== CSI_DRIVER) return Outcome.done;
    const { name, namespace, uid = '', deletionTimestamp } = claim.metadata;
    const { volumeName, storageClassName = '', accessModes, resources } = claim.spec ?? {};
    const handle = `pvc-${uid}`;
    const storageClass = classes.get(storageClassName);
    if (volumeName || deletionTimestamp || !storageClass || volumes.get(handle)) return Outcome.done;

    // CDI's populators bind such a claim to a volume that they have filled.
    if (claim.spec?.dataSource?.apiGroup === 'cdi.kubevirt.io') return Outcome.done;

    const mode = claim.spec?.volumeMode === 'Block' ? 'Block' : 'Filesystem';
    const size = resources?.requests?.storage ?? '0';
    const source = restoreSource(claim, snapshots);
    if ('problem' in source) return Outcome.giveUp(source.problem);

    await storage.createVolume(handle, { mode, sizeBytes: parseQuantity(size), ...source });
    await unlessExists(
      client.create(PersistentVolume, {
        metadata: { name: handle, annotations: { 'pv.kubernetes.io/provisioned-by': CSI_DRIVER } },
        spec: {
          accessModes,
          capacity: { storage: size },
          claimRef: { apiVersion: 'v1', kind: PersistentVolumeClaim.kind, name, namespace, uid },
          csi: { driver: CSI_DRIVER, volumeHandle: handle },
          persistentVolumeReclaimPolicy: storageClass.reclaimPolicy,
          storageClassName,
          volumeMode: mode,
        },
      }),
    );
    return Outcome.done;
  }

  /** The resizer and the kubelet's part in one. The API server has checked that the class allows it. */
  async function expand(key: string): Promise<Outcome> {
    const claim = claims.get(key);
    const volume = claim?.status?.phase === 'Bound' ? volumes.get(claim.spec?.volumeName ?? '') : undefined;
    const size = claim?.spec?.resources?.requests?.storage ?? '0';
    if (!claim || volume?.spec?.csi?.driver !== CSI_DRIVER) return Outcome.done;
    if (parseQuantity(size) <= parseQuantity(claim.status?.capacity?.storage ?? 0)) return Outcome.done;
    const capacity = { storage: size };
    await storage.expandVolume(volume.spec.csi.volumeHandle, parseQuantity(size));
    await client.patch(PersistentVolume, volume, { spec: { capacity } });
    await client.patchStatus(PersistentVolumeClaim, claim, { ...claim.status, capacity });
    return Outcome.done;
  }

  async function reclaim(key: string): Promise<Outcome> {
    const volume = volumes.get(key);
    const { csi, persistentVolumeReclaimPolicy: policy } = volume?.spec ?? {};
    if (volume?.status?.phase !== 'Released' || csi?.driver !== CSI_DRIVER || policy !== 'Delete') {
      return Outcome.done;
    }
    if (!volume.metadata.deletionTimestamp) {
      await storage.deleteVolume(csi.volumeHandle);
      await client.delete(PersistentVolume, volume);
    }
    return Outcome.done;
  }

  const pending = (): string[] => claims.byIndex('pending', '').map(keyOf);
  loops
    .controller({ name: 'csi-provisioner', kind: PersistentVolumeClaim.kind, reconcile: provision })
    .watch(claims)
    .watch(classes, { keys: pending })
    .watch(snapshots, { keys: pending });
  loops
    .controller({ name: 'csi-resizer', kind: PersistentVolumeClaim.kind, reconcile: expand })
    .watch(claims);
  loops.controller({ name: 'csi-reclaimer', kind: PersistentVolume.kind, reconcile: reclaim }).watch(volumes);
}

function restoreSource(
  claim: PersistentVolumeClaim,
  snapshots: Informer<VolumeSnapshot>,
): { fromSnapshot?: string } | { problem: string } {
  const { dataSource, resources } = claim.spec ?? {};
  if (!dataSource) return {};
  if (dataSource.kind !== VolumeSnapshot.kind)
    return { problem: 'Only a VolumeSnapshot can be a data source.' };
  const snapshot = snapshots.get(keyIn(claim, dataSource.name));
  if (!snapshot?.status?.readyToUse) return { problem: `VolumeSnapshot ${dataSource.name} is not ready.` };
  return parseQuantity(resources?.requests?.storage ?? 0) < parseQuantity(snapshot.status.restoreSize ?? 0)
    ? { problem: `The claim is smaller than VolumeSnapshot ${dataSource.name}.` }
    : { fromSnapshot: snapshotHandleOf(snapshot) };
}
