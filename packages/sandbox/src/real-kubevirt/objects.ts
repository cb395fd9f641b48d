// What the sandbox installs of KubeVirt, in virt-operator's place.
import { z } from 'zod';
import { groupOf, standIn, standInCrd } from '../cluster/stand-in-crds';
import { DataSource } from '../kubevirt/inference';
import { KUBEVIRT_NAMESPACE, type Manifest } from './install-strategy';

const AS_PRINTED = ['ServiceAccount', 'ClusterRole', 'ClusterRoleBinding', 'Role', 'RoleBinding'];
const VIRT_API_WEBHOOKS = ['virt-api-validator', 'virt-api-mutator'];

export const KubeVirt = standIn('kubevirt.io/v1', 'KubeVirt');
export const Cdi = standIn('cdi.kubevirt.io/v1beta1', 'CDI', { namespaced: false });
export const StorageProfile = standIn('cdi.kubevirt.io/v1beta1', 'StorageProfile', { namespaced: false });

/** The kinds that virt-controller watches, and whose CRDs virt-operator does not print. */
const WATCHED = [
  KubeVirt,
  Cdi,
  standIn('cdi.kubevirt.io/v1beta1', 'CDIConfig', { namespaced: false }),
  StorageProfile,
  DataSource,
];

export function definitions(printed: Manifest[]): object[] {
  const crds = printed.filter(({ kind }) => kind === 'CustomResourceDefinition');
  const names = crds.map(({ metadata }) => metadata.name);
  return [
    ...crds,
    ...WATCHED.filter((type) => !names.includes(`${type.plural}.${groupOf(type)}`)).map(standInCrd),
    ...printed.filter(({ kind }) => AS_PRINTED.includes(kind)),
  ];
}

/** Within its usual 15m of an emulated CPU, it would show a guest's last words only minutes later. */
const CONSOLE_LOG = { type: 'guest-console-log', resources: { limits: { cpu: '1' } } };

/** The KubeVirt object, as virt-operator leaves it. */
export function kubeVirtObject(): object {
  const developerConfiguration = {
    useEmulation: true,
    featureGates: ['Sidecar', 'HostDisk', 'HostDevices', 'HotplugVolumes', 'EnableVirtioFsStorageVolumes'],
    disabledFeatureGates: [
      // It needs a handler's token to be bound to a pod.
      'NodeRestriction',
      'LibvirtHooksServerAndClient',
      // Kubernetes 1.34 has image volumes off.
      'ImageVolume',
      // Each of these leaves work to a program that is not here.
      'Template',
      'ExternalNetResourceInjection',
    ],
  };
  return {
    metadata: { namespace: KUBEVIRT_NAMESPACE, name: 'kubevirt' },
    spec: {
      configuration: {
        developerConfiguration,
        supportContainerResources: [CONSOLE_LOG],
        // As on OpenShift, and in the simulator.
        evictionStrategy: 'LiveMigrate',
      },
    },
    status: { phase: 'Deployed', defaultArchitecture: 'amd64' },
  };
}

const webhooks = z.array(z.looseObject({ clientConfig: z.looseObject({}) }));

/** virt-api's webhooks and aggregated APIs, trusting this CA. */
export function registrations(printed: Manifest[], ca: string): Manifest[] {
  const caBundle = Buffer.from(ca).toString('base64');
  return printed.flatMap((object): Manifest[] => {
    if (object.kind === 'APIService')
      return [{ ...object, spec: { ...z.looseObject({}).parse(object.spec), caBundle } }];
    if (!VIRT_API_WEBHOOKS.includes(object.metadata.name)) return [];
    const trusting = webhooks
      .parse(object.webhooks)
      .map((webhook) => ({ ...webhook, clientConfig: { ...webhook.clientConfig, caBundle } }));
    return [{ ...object, webhooks: trusting }];
  });
}
