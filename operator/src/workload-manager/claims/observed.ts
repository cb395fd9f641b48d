import type { DRBDResource, ResourceVolume } from '@site-recovery/api';
import type {
  KubeObject,
  Node,
  PersistentVolume,
  PersistentVolumeClaim,
  Pod,
  PodDisruptionBudget,
  ResourceType,
} from '@site-recovery/kube';

/** What has the names of one disk's PV and PVC, whoever made it. */
export interface Frontend {
  volume: ResourceVolume;
  pv?: PersistentVolume;
  pvc?: PersistentVolumeClaim;
}

/** A claim, and the pods that name it. */
export interface UsedClaim {
  name: string;
  claim?: PersistentVolumeClaim;
  users: Pod[];
  /** The PV of an earlier claim of this name, which was deleted beneath DRBD. */
  retained?: string;
}

/** One pod holds the claims that a resource began with. Each that is `added` later has a pod to itself. */
export interface Holding {
  added?: number;
  backings: UsedClaim[];
  holder?: Pod;
  budget?: PodDisruptionBudget;
}

/** What has to do with the VM's TPM and EFI state. */
export interface StateObjects {
  /** KubeVirt's own claim, at the site that has it. */
  source?: UsedClaim;
  sourceVolume?: PersistentVolume;
  /** That claim's PV, while it is kept without the claim. */
  setAside?: PersistentVolume;
  pod?: Pod;
  /** Every claim that KubeVirt would find by its label. */
  labelled: PersistentVolumeClaim[];
}

/** What has the names of a resource's objects, whoever made it. */
export interface Observed {
  resource: DRBDResource;
  node?: Node;
  frontends: Frontend[];
  /** The PVs of volumes that the spec no longer has, with their PVCs. */
  dropped: Omit<Frontend, 'volume'>[];
  /** The plain PV and PVC of each volume that is handed over. */
  plain: Frontend[];
  holdings: Holding[];
  state: StateObjects;
}

export type Write = { type: ResourceType<KubeObject>; object: KubeObject } & (
  { verb: 'create' | 'delete' } | { verb: 'patch'; patch: object }
);

/** The next step for one part, and what keeps that part from being ready. */
export interface Step {
  write?: Write;
  problem?: string;
}

/** The deletion of an object, unless that has begun. */
export function deletion(type: ResourceType<KubeObject>, object: KubeObject, problem?: string): Step {
  return object.metadata.deletionTimestamp
    ? { problem }
    : { problem, write: { verb: 'delete', type, object } };
}

export function nameTaken(kind: string, { metadata }: KubeObject): Step {
  return { problem: `${kind} ${metadata.name} exists and is not this resource's. Rename or delete it.` };
}
