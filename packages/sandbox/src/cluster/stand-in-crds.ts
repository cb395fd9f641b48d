interface StandIn {
  apiVersion: string;
  kind: string;
  plural: string;
  namespaced: boolean;
  hasStatus?: boolean;
  shortNames?: string[];
  /** Printer columns: heading to JSON path. */
  columns?: Record<string, string>;
}

const READY = '.status.conditions[?(@.type=="Ready")].status';

export function standIn(apiVersion: string, kind: string, rest: Partial<StandIn> = {}): StandIn {
  return { apiVersion, kind, plural: `${kind.toLowerCase()}s`, namespaced: true, ...rest };
}

/** The kinds of other projects that a workload cluster serves. */
export const STAND_INS: StandIn[] = [
  standIn('kubevirt.io/v1', 'VirtualMachine', {
    hasStatus: true,
    shortNames: ['vm', 'vms'],
    columns: { Status: '.status.printableStatus', Ready: READY },
  }),
  standIn('kubevirt.io/v1', 'VirtualMachineInstance', {
    shortNames: ['vmi', 'vmis'],
    columns: { Phase: '.status.phase', NodeName: '.status.nodeName', Ready: READY },
  }),
  standIn('cdi.kubevirt.io/v1beta1', 'DataVolume', {
    hasStatus: true,
    shortNames: ['dv', 'dvs'],
    columns: { Phase: '.status.phase', Progress: '.status.progress' },
  }),
  standIn('instancetype.kubevirt.io/v1beta1', 'VirtualMachineInstancetype'),
  standIn('instancetype.kubevirt.io/v1beta1', 'VirtualMachinePreference'),
  standIn('instancetype.kubevirt.io/v1beta1', 'VirtualMachineClusterInstancetype', { namespaced: false }),
  standIn('instancetype.kubevirt.io/v1beta1', 'VirtualMachineClusterPreference', { namespaced: false }),
  standIn('k8s.cni.cncf.io/v1', 'NetworkAttachmentDefinition', {
    plural: 'network-attachment-definitions',
    shortNames: ['net-attach-def'],
  }),
  standIn('snapshot.storage.k8s.io/v1', 'VolumeSnapshot', {
    hasStatus: true,
    shortNames: ['vs'],
    columns: { ReadyToUse: '.status.readyToUse', SourcePVC: '.spec.source.persistentVolumeClaimName' },
  }),
  standIn('snapshot.storage.k8s.io/v1', 'VolumeSnapshotContent', { namespaced: false, hasStatus: true }),
  standIn('snapshot.storage.k8s.io/v1', 'VolumeSnapshotClass', {
    namespaced: false,
    plural: 'volumesnapshotclasses',
  }),
];

export function groupOf({ apiVersion }: StandIn): string {
  return apiVersion.slice(0, apiVersion.indexOf('/'));
}

/** A CRD that accepts any fields. The simulated webhooks enforce the rules. */
export function standInCrd(type: StandIn): object {
  const { kind, plural, shortNames, columns = {} } = type;
  const group = groupOf(type);
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: {
      name: `${plural}.${group}`,
      // The API server demands this of any group under k8s.io.
      annotations: { 'api-approved.kubernetes.io': 'unapproved, a stand-in for the sandbox' },
    },
    spec: {
      group,
      scope: type.namespaced ? 'Namespaced' : 'Cluster',
      names: { kind, plural, shortNames },
      versions: [
        {
          name: type.apiVersion.slice(group.length + 1),
          served: true,
          storage: true,
          subresources: type.hasStatus ? { status: {} } : {},
          schema: { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } },
          additionalPrinterColumns: [
            { name: 'Age', type: 'date', jsonPath: '.metadata.creationTimestamp' },
            ...Object.entries(columns).map(([name, jsonPath]) => ({ name, type: 'string', jsonPath })),
          ],
        },
      ],
    },
  };
}
