import { DRBDNode, DRBDResource, Labels, STATE_CLAIM_LABEL } from '@site-recovery/api';
import {
  type Informer,
  keyOf,
  type Manager,
  Node,
  PersistentVolume,
  PersistentVolumeClaim,
  Pod,
  PodDisruptionBudget,
} from '@site-recovery/kube';
import { isManaged } from './claims/objects';
import { claimsOf, drbdMinorOf, SET_ASIDE_LABEL } from './volumes';

export interface Caches {
  /** Indexes: `unplaced`, `node`, `resourceName`, and `claim` (any that a volume names, by key). */
  resources: Informer<DRBDResource>;
  nodes: Informer<Node>;
  drbdNodes: Informer<DRBDNode>;
  /** Indexes: `claim`, by key, and `managedOn`, by the node of a pod of ours. */
  pods: Informer<Pod>;
  /** Index: `stateOf`, by the key of the VM whose TPM and EFI state it is labelled as. */
  claims: Informer<PersistentVolumeClaim>;
  /** Indexes: `drbd`, and `setAsideFor` and `retainedFor`, by resource name. */
  volumes: Informer<PersistentVolume>;
  budgets: Informer<PodDisruptionBudget>;
}

/** The one value of an index that is a yes or a no. */
export const YES = 'yes';

export function addCaches(manager: Manager): Caches {
  return {
    resources: manager.informer(DRBDResource, {
      indexes: {
        unplaced: ({ status }) => (status?.placement ? undefined : YES),
        node: ({ status }) => status?.placement?.nodeName,
        resourceName: ({ spec }) => spec.resourceName,
        claim: ({ metadata: { namespace }, spec }) =>
          spec.volumes
            .flatMap((it) => [it.claimName, it.backingClaimName, it.sourceClaimName, it.handOverAs])
            .map((name) => name && keyOf({ name, namespace })),
      },
    }),
    nodes: manager.informer(Node, { trim: trimNode }),
    drbdNodes: manager.informer(DRBDNode),
    pods: manager.informer(Pod, {
      trim: trimPod,
      indexes: { claim: claimKeysOf, managedOn: (pod) => (isManaged(pod) ? pod.spec?.nodeName : undefined) },
    }),
    claims: manager.informer(PersistentVolumeClaim, {
      indexes: {
        stateOf: ({ metadata: { namespace, labels } }) => {
          const name = labels?.[STATE_CLAIM_LABEL];
          return name && keyOf({ name, namespace });
        },
      },
    }),
    volumes: manager.informer(PersistentVolume, {
      indexes: {
        drbd: (volume) => (drbdMinorOf(volume) === undefined ? undefined : YES),
        retainedFor: ({ metadata }) => metadata.labels?.[Labels.retainedFor],
        setAsideFor: ({ metadata }) => metadata.labels?.[SET_ASIDE_LABEL],
      },
    }),
    budgets: manager.informer(PodDisruptionBudget, { labelSelector: Labels.resource }),
  };
}

export function claimKeysOf(pod: Pod): string[] {
  return claimsOf(pod).map((name) => keyOf({ name, namespace: pod.metadata.namespace }));
}

/** The keys of the DRBDResources that name any of these claims. */
export function resourcesNaming(caches: Caches, claimKeys: string[]): string[] {
  return claimKeys.flatMap((key) => caches.resources.byIndex('claim', key)).map(keyOf);
}

// Every pod and node of the cluster is cached, so only what the controllers read is kept.

function trimPod({ metadata, spec, status }: Pod): Pod {
  const { name, namespace, uid, resourceVersion, labels, deletionTimestamp, ownerReferences } = metadata;
  const conditions = status?.conditions?.filter(({ type }) => type === 'DisruptionTarget');
  const waiting = status?.containerStatuses?.[0]?.state?.waiting;
  return {
    metadata: { name, namespace, uid, resourceVersion, labels, deletionTimestamp, ownerReferences },
    spec: {
      containers: [],
      nodeName: spec?.nodeName,
      volumes: spec?.volumes?.filter((volume) => volume.persistentVolumeClaim),
    },
    status: { phase: status?.phase, reason: status?.reason ?? waiting?.reason, conditions },
  };
}

function trimNode({ metadata, spec, status }: Node): Node {
  const conditions = status?.conditions
    ?.filter(({ type }) => type === 'Ready')
    .map((condition) => ({ type: condition.type, status: condition.status }));
  return { metadata, spec, status: { addresses: status?.addresses, conditions } };
}
