import type * as k8s from '@kubernetes/client-node';
import type { KubeObject, Metadata, ResourceType, Wire } from './resource';

type Model<M> = Omit<Wire<M>, 'metadata'> & { metadata: Metadata };

function namespaced<T>(apiVersion: string, kind: string, plural: string): ResourceType<T> {
  return { apiVersion, kind, plural, namespaced: true };
}

function clusterWide<T>(apiVersion: string, kind: string, plural: string): ResourceType<T> {
  return { apiVersion, kind, plural, namespaced: false };
}

const RBAC = 'rbac.authorization.k8s.io/v1';
const ADMISSION = 'admissionregistration.k8s.io/v1';
const AUTHENTICATION = 'authentication.k8s.io/v1';
const AUTHORIZATION = 'authorization.k8s.io/v1';
const SNAPSHOT = 'snapshot.storage.k8s.io/v1';

export type Pod = Model<k8s.V1Pod>;
export const Pod = namespaced<Pod>('v1', 'Pod', 'pods');

export type Node = Model<k8s.V1Node>;
export const Node = clusterWide<Node>('v1', 'Node', 'nodes');

export type Namespace = Model<k8s.V1Namespace>;
export const Namespace = clusterWide<Namespace>('v1', 'Namespace', 'namespaces');

export type Secret = Model<k8s.V1Secret>;
export const Secret = namespaced<Secret>('v1', 'Secret', 'secrets');

export type ConfigMap = Model<k8s.V1ConfigMap>;
export const ConfigMap = namespaced<ConfigMap>('v1', 'ConfigMap', 'configmaps');

export type ServiceAccount = Model<k8s.V1ServiceAccount>;
export const ServiceAccount = namespaced<ServiceAccount>('v1', 'ServiceAccount', 'serviceaccounts');

export type Service = Model<k8s.V1Service>;
export const Service = namespaced<Service>('v1', 'Service', 'services');

export type PersistentVolume = Model<k8s.V1PersistentVolume>;
export const PersistentVolume = clusterWide<PersistentVolume>('v1', 'PersistentVolume', 'persistentvolumes');

export type PersistentVolumeClaim = Model<k8s.V1PersistentVolumeClaim>;
export const PersistentVolumeClaim = namespaced<PersistentVolumeClaim>(
  'v1',
  'PersistentVolumeClaim',
  'persistentvolumeclaims',
);

export type Event = Model<k8s.CoreV1Event>;
export const Event = namespaced<Event>('v1', 'Event', 'events');

export type StorageClass = Model<k8s.V1StorageClass>;
export const StorageClass = clusterWide<StorageClass>('storage.k8s.io/v1', 'StorageClass', 'storageclasses');

export type PriorityClass = Model<k8s.V1PriorityClass>;
export const PriorityClass = clusterWide<PriorityClass>(
  'scheduling.k8s.io/v1',
  'PriorityClass',
  'priorityclasses',
);

export type Deployment = Model<k8s.V1Deployment>;
export const Deployment = namespaced<Deployment>('apps/v1', 'Deployment', 'deployments');

export type DaemonSet = Model<k8s.V1DaemonSet>;
export const DaemonSet = namespaced<DaemonSet>('apps/v1', 'DaemonSet', 'daemonsets');

export type Job = Model<k8s.V1Job>;
export const Job = namespaced<Job>('batch/v1', 'Job', 'jobs');

export type ControllerRevision = Model<k8s.V1ControllerRevision>;
export const ControllerRevision = namespaced<ControllerRevision>(
  'apps/v1',
  'ControllerRevision',
  'controllerrevisions',
);

export type PodDisruptionBudget = Model<k8s.V1PodDisruptionBudget>;
export const PodDisruptionBudget = namespaced<PodDisruptionBudget>(
  'policy/v1',
  'PodDisruptionBudget',
  'poddisruptionbudgets',
);

export type NetworkPolicy = Model<k8s.V1NetworkPolicy>;
export const NetworkPolicy = namespaced<NetworkPolicy>(
  'networking.k8s.io/v1',
  'NetworkPolicy',
  'networkpolicies',
);

export type Lease = Model<k8s.V1Lease>;
export const Lease = namespaced<Lease>('coordination.k8s.io/v1', 'Lease', 'leases');

export type CustomResourceDefinition = Model<k8s.V1CustomResourceDefinition>;
export const CustomResourceDefinition = clusterWide<CustomResourceDefinition>(
  'apiextensions.k8s.io/v1',
  'CustomResourceDefinition',
  'customresourcedefinitions',
);

export type Role = Model<k8s.V1Role>;
export const Role = namespaced<Role>(RBAC, 'Role', 'roles');

export type RoleBinding = Model<k8s.V1RoleBinding>;
export const RoleBinding = namespaced<RoleBinding>(RBAC, 'RoleBinding', 'rolebindings');

export type ClusterRole = Model<k8s.V1ClusterRole>;
export const ClusterRole = clusterWide<ClusterRole>(RBAC, 'ClusterRole', 'clusterroles');

export type ClusterRoleBinding = Model<k8s.V1ClusterRoleBinding>;
export const ClusterRoleBinding = clusterWide<ClusterRoleBinding>(
  RBAC,
  'ClusterRoleBinding',
  'clusterrolebindings',
);

export type ValidatingWebhookConfiguration = Model<k8s.V1ValidatingWebhookConfiguration>;
export const ValidatingWebhookConfiguration = clusterWide<ValidatingWebhookConfiguration>(
  ADMISSION,
  'ValidatingWebhookConfiguration',
  'validatingwebhookconfigurations',
);

export type MutatingWebhookConfiguration = Model<k8s.V1MutatingWebhookConfiguration>;
export const MutatingWebhookConfiguration = clusterWide<MutatingWebhookConfiguration>(
  ADMISSION,
  'MutatingWebhookConfiguration',
  'mutatingwebhookconfigurations',
);

export type TokenReview = Model<k8s.V1TokenReview>;
export const TokenReview = clusterWide<TokenReview>(AUTHENTICATION, 'TokenReview', 'tokenreviews');

export type SelfSubjectReview = Model<k8s.V1SelfSubjectReview>;
export const SelfSubjectReview = clusterWide<SelfSubjectReview>(
  AUTHENTICATION,
  'SelfSubjectReview',
  'selfsubjectreviews',
);

export type SubjectAccessReview = Model<k8s.V1SubjectAccessReview>;
export const SubjectAccessReview = clusterWide<SubjectAccessReview>(
  AUTHORIZATION,
  'SubjectAccessReview',
  'subjectaccessreviews',
);

export type SelfSubjectAccessReview = Model<k8s.V1SelfSubjectAccessReview>;
export const SelfSubjectAccessReview = clusterWide<SelfSubjectAccessReview>(
  AUTHORIZATION,
  'SelfSubjectAccessReview',
  'selfsubjectaccessreviews',
);

export interface VolumeSnapshot extends KubeObject {
  spec: {
    source: { persistentVolumeClaimName?: string; volumeSnapshotContentName?: string };
    volumeSnapshotClassName?: string;
  };
  status?: {
    boundVolumeSnapshotContentName?: string;
    creationTime?: string;
    readyToUse?: boolean;
    restoreSize?: string;
    error?: { message?: string; time?: string };
  };
}
export const VolumeSnapshot = namespaced<VolumeSnapshot>(SNAPSHOT, 'VolumeSnapshot', 'volumesnapshots');

export interface VolumeSnapshotClass extends KubeObject {
  driver: string;
  deletionPolicy: 'Delete' | 'Retain';
  parameters?: Record<string, string>;
}
export const VolumeSnapshotClass = clusterWide<VolumeSnapshotClass>(
  SNAPSHOT,
  'VolumeSnapshotClass',
  'volumesnapshotclasses',
);

export interface VolumeSnapshotContent extends KubeObject {
  spec: {
    driver: string;
    deletionPolicy: 'Delete' | 'Retain';
    source: { volumeHandle?: string; snapshotHandle?: string };
    sourceVolumeMode?: string;
    volumeSnapshotClassName?: string;
    volumeSnapshotRef: Wire<k8s.V1ObjectReference>;
  };
  status?: {
    creationTime?: number;
    readyToUse?: boolean;
    restoreSize?: number;
    snapshotHandle?: string;
    error?: { message?: string; time?: string };
  };
}
export const VolumeSnapshotContent = clusterWide<VolumeSnapshotContent>(
  SNAPSHOT,
  'VolumeSnapshotContent',
  'volumesnapshotcontents',
);
