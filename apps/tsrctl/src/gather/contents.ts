// What is gathered from each sort of cluster.
import {
  DataVolume,
  GROUP,
  Labels,
  SYSTEM_NAMESPACE,
  VirtualMachine,
  VirtualMachineInstance,
  type VmRef,
  vmKey,
} from '@site-recovery/api';
import * as kube from '@site-recovery/kube';
import { QUORUM_KINDS, SITE_KINDS } from '../kinds';
import type { Collector } from './collector';

type AnyType = kube.ResourceType<kube.KubeObject>;

function typeOf(apiVersion: string, kind: string, plural: string, namespaced = true): AnyType {
  return { apiVersion, kind, plural, namespaced };
}

const ADMISSION = 'admissionregistration.k8s.io/v1';
const OLM = 'operators.coreos.com/v1alpha1';

const IN_OUR_NAMESPACES: AnyType[] = [
  kube.Deployment,
  kube.DaemonSet,
  kube.Service,
  kube.ServiceAccount,
  kube.Role,
  kube.RoleBinding,
  kube.PodDisruptionBudget,
  kube.Lease,
  kube.Event,
];
const OF_THE_INSTALL: AnyType[] = [
  typeOf(OLM, 'ClusterServiceVersion', 'clusterserviceversions'),
  typeOf(OLM, 'Subscription', 'subscriptions'),
  typeOf(OLM, 'CatalogSource', 'catalogsources'),
  typeOf('route.openshift.io/v1', 'Route', 'routes'),
];
const NAMED_AFTER_US: AnyType[] = [
  kube.ClusterRole,
  kube.ClusterRoleBinding,
  kube.ValidatingWebhookConfiguration,
  kube.MutatingWebhookConfiguration,
  typeOf(ADMISSION, 'ValidatingAdmissionPolicy', 'validatingadmissionpolicies', false),
  typeOf(ADMISSION, 'ValidatingAdmissionPolicyBinding', 'validatingadmissionpolicybindings', false),
  typeOf('security.openshift.io/v1', 'SecurityContextConstraints', 'securitycontextconstraints', false),
];
/** A zone's credential may not read these, and a site has none of ours. */
const ONLY_AT_QUORUM: AnyType[] = [kube.ValidatingWebhookConfiguration, kube.MutatingWebhookConfiguration];

const isNamedAfterUs = ({ metadata }: kube.KubeObject): boolean => metadata.name.includes('site-recovery');
const isOurPod = ({ metadata }: kube.KubeObject): boolean =>
  metadata.labels?.['app.kubernetes.io/part-of'] === 'site-recovery';
const isLabelled = ({ metadata }: kube.KubeObject): boolean =>
  Object.keys(metadata.labels ?? {}).some((key) => key.startsWith(`${GROUP}/`));
/** Anyone else's ConfigMap may be a sysprep answer file. */
const isOurConfig = ({ metadata: { name, labels } }: kube.KubeObject): boolean =>
  /^site-recovery-(zone-config$|logging($|-))/.test(name) || labels?.[Labels.leftover] !== undefined;

async function takeOurNamespace(cluster: Collector, namespace: string): Promise<void> {
  await Promise.all([
    ...IN_OUR_NAMESPACES.map((type) => cluster.take(type, { namespace })),
    cluster.take(kube.Namespace, { fieldSelector: `metadata.name=${namespace}` }),
    cluster.take(kube.ConfigMap, { namespace }, isOurConfig),
    // Their values are read so that they can be recognised elsewhere.
    cluster.take(kube.Secret, { namespace, fieldSelector: 'type!=helm.sh/release.v1' }),
    cluster.take(kube.Pod, { namespace }, isOurPod).then((pods) => cluster.pods.push(...pods)),
  ]);
}

async function takeCommon(cluster: Collector, namedTypes: AnyType[]): Promise<void> {
  await Promise.all([
    takeOurNamespace(cluster, SYSTEM_NAMESPACE),
    cluster.take(kube.Node),
    ...namedTypes.map((type) => cluster.take(type, {}, isNamedAfterUs)),
    ...[...QUORUM_KINDS, ...SITE_KINDS].map(({ plural }) =>
      cluster.take(kube.CustomResourceDefinition, { fieldSelector: `metadata.name=${plural}.${GROUP}` }),
    ),
  ]);
}

/** Gives the VMs that the zones name. */
export async function takeQuorum(cluster: Collector, zoneNamespaces: string[]): Promise<VmRef[]> {
  const [, , ...zones] = await Promise.all([
    takeCommon(cluster, NAMED_AFTER_US),
    Promise.all(
      OF_THE_INSTALL.map((type) => cluster.take(type, { namespace: SYSTEM_NAMESPACE }, isNamedAfterUs)),
    ),
    ...zoneNamespaces.map(async (namespace) => {
      await takeOurNamespace(cluster, namespace);
      return (await Promise.all(QUORUM_KINDS.map((type) => cluster.take(type, { namespace })))).flat();
    }),
  ]);
  return zones
    .flat()
    .flatMap(({ spec }: { spec?: { virtualMachineRef?: VmRef } }) => spec?.virtualMachineRef ?? []);
}

/** Of other people's namespaces, only those with a VM of ours, and of those only what bears on that VM. */
export async function takeSite(cluster: Collector, requested: VmRef[]): Promise<void> {
  const [, , ...ours] = await Promise.all([
    takeCommon(
      cluster,
      NAMED_AFTER_US.filter((type) => !ONLY_AT_QUORUM.includes(type)),
    ),
    Promise.all([cluster.take(kube.StorageClass), cluster.take(kube.VolumeSnapshotClass)]),
    cluster.take(kube.Namespace, { labelSelector: Labels.drill }),
    ...SITE_KINDS.map((type) => cluster.take(type)),
  ]);
  const namespaces = new Set([
    ...requested.map(({ namespace }) => namespace),
    ...ours
      .flat()
      .flatMap(({ kind, metadata }) => (kind === 'Namespace' ? metadata.name : (metadata.namespace ?? []))),
  ]);
  namespaces.delete(SYSTEM_NAMESPACE);
  const keys = new Set(requested.map(vmKey));
  await Promise.all([
    cluster.take(
      kube.PersistentVolume,
      {},
      (volume) => isLabelled(volume) || namespaces.has(volume.spec?.claimRef?.namespace ?? ''),
    ),
    ...[...namespaces].map(async (namespace) => {
      const vms = await cluster.take(
        VirtualMachine,
        { namespace },
        (vm) => isLabelled(vm) || keys.has(kube.keyOf(vm)),
      );
      const names = new Set(vms.map(({ metadata }) => metadata.name));
      const runsVm = ({ metadata }: kube.Pod): boolean =>
        !!metadata.ownerReferences?.some(
          ({ kind, name }) => kind === VirtualMachineInstance.kind && names.has(name),
        );
      await Promise.all([
        cluster.take(VirtualMachineInstance, { namespace }, ({ metadata }) => names.has(metadata.name)),
        cluster.take(kube.Pod, { namespace }, (pod) => isLabelled(pod) || runsVm(pod)),
        ...[kube.PersistentVolumeClaim, DataVolume, kube.VolumeSnapshot, kube.Event].map((type: AnyType) =>
          cluster.take(type, { namespace }),
        ),
      ]);
    }),
  ]);
}
