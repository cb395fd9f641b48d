import {
  isBeingRemoved,
  DRBDResource,
  snapshotMemberName,
  type DRBDResourceStatus,
} from '@site-recovery/api';
import { type Metadata, PersistentVolumeClaim, Pod } from '@site-recovery/kube';
import { holderPod, labelsFor } from '../claims/objects';
import type { Write } from '../claims/observed';
import { claimsOf, isFinished } from '../volumes';

export const RESTORE_LABELS = { 'app.kubernetes.io/component': 'snapshot-restore' };

export interface Observed {
  resource: DRBDResource;
  backingClaim: (name: string) => PersistentVolumeClaim | undefined;
  /** What was made for this resource's restores. */
  claims: PersistentVolumeClaim[];
  pods: Pod[];
}

export interface Plan {
  writes: Write[];
  restore: DRBDResourceStatus['restore'];
}

// These hold only copies, so the garbage collector may take them.
function metadataFor(resource: DRBDResource, name: string): Metadata {
  const { apiVersion, kind } = DRBDResource;
  const { namespace, uid = '' } = resource.metadata;
  const ownerReferences = [{ apiVersion, kind, name: resource.metadata.name, uid }];
  return { name, namespace, ownerReferences, labels: { ...labelsFor(resource), ...RESTORE_LABELS } };
}

function claimFromSnapshot(
  resource: DRBDResource,
  name: string,
  backing: PersistentVolumeClaim,
  node: string,
): PersistentVolumeClaim {
  const { storageClassName, volumeMode, accessModes, resources } = backing.spec ?? {};
  // The pod bypasses the scheduler, for whose choice a class may be waiting.
  const annotations = { 'volume.kubernetes.io/selected-node': node };
  return {
    metadata: { ...metadataFor(resource, name), annotations },
    spec: {
      storageClassName,
      volumeMode,
      accessModes,
      resources: { requests: backing.status?.capacity ?? resources?.requests },
      dataSource: { apiGroup: 'snapshot.storage.k8s.io', kind: 'VolumeSnapshot', name },
    },
  };
}

function removal(pods: Pod[], claims: PersistentVolumeClaim[]): Write[] {
  const writes: Write[] = [
    ...pods.map((object) => ({ verb: 'delete', type: Pod, object }) as const),
    ...claims.map((object) => ({ verb: 'delete', type: PersistentVolumeClaim, object }) as const),
  ];
  return writes.filter(({ object }) => !object.metadata.deletionTimestamp);
}

/** While the agent goes back to VolumeSnapshots, keeps a PVC of each attached to its node. */
export function planRestore({ resource, backingClaim, claims, pods }: Observed, image: string): Plan {
  const set = resource.status?.replica?.restoring;
  const node = resource.status?.placement?.nodeName;
  if (!set || !node || isBeingRemoved(resource)) return { writes: removal(pods, claims), restore: undefined };

  const wanted: PersistentVolumeClaim[] = [];
  for (const { number, backingClaimName } of resource.spec.volumes) {
    if (!backingClaimName) continue;
    const backing = backingClaim(backingClaimName);
    if (!backing)
      return { writes: [], restore: { problem: `The backing PVC ${backingClaimName} does not exist.` } };
    wanted.push(claimFromSnapshot(resource, snapshotMemberName(set, number), backing, node));
  }
  const names = wanted.map(({ metadata }) => metadata.name);
  const spent = pods.filter((pod) => isFinished(pod) || claimsOf(pod).some((name) => !names.includes(name)));
  const writes = removal(
    spent,
    claims.filter(({ metadata }) => !names.includes(metadata.name)),
  );
  for (const object of wanted) {
    const exists = claims.some(({ metadata }) => metadata.name === object.metadata.name);
    if (!exists) writes.push({ verb: 'create', type: PersistentVolumeClaim, object });
  }

  const [pod] = pods;
  const podName = `${resource.spec.resourceName}-restore`;
  if (!pod) {
    const holder = holderPod(resource, wanted, node, image);
    const metadata = { ...holder.metadata, ...metadataFor(resource, podName) };
    writes.push({ verb: 'create', type: Pod, object: { ...holder, metadata } });
  }
  const runs = pod?.status?.phase === 'Running' && !pod.metadata.deletionTimestamp && !spent.includes(pod);
  const problem = `Waiting for pod ${podName} to start on the PVCs made from VolumeSnapshots ${names.join(', ')}.`;
  return { writes, restore: runs ? { podUid: pod.metadata.uid } : { problem } };
}
