import { z } from 'zod';
import { stringMap } from './fields';
import { objectMeta, type ObjectOf, type Resource } from './kind';
import { nodeSelectorTerm, toleration } from './kinds/drbd-resource';

// Every object here is loose: a standby is a copy of the whole VM, with the fields we do not know.

/** KubeVirt adds this node label, as `true`, to every VM's node selector. */
export const KUBEVIRT_SCHEDULABLE_LABEL = 'kubevirt.io/schedulable';

/** On a launcher pod: its instance's uid. */
export const INSTANCE_UID_LABEL = 'kubevirt.io/created-by';

const named = z.looseObject({ name: z.string() });

const volume = z.looseObject({
  name: z.string(),
  persistentVolumeClaim: z
    .looseObject({ claimName: z.string(), hotpluggable: z.boolean().optional() })
    .optional(),
  dataVolume: z.looseObject({ name: z.string(), hotpluggable: z.boolean().optional() }).optional(),
});
export type VmVolume = z.infer<typeof volume>;

const persistent = z.looseObject({ persistent: z.boolean().optional() }).optional();

const hostDevices = z.array(z.looseObject({ deviceName: z.string().optional() })).optional();

const memory = z
  .looseObject({
    guest: z.union([z.string(), z.number()]).optional(),
    hugepages: z.looseObject({ pageSize: z.string().optional() }).optional(),
  })
  .optional();

/** Of an instancetype's or a preference's spec, what bears on where and how a VM can start. */
export const presetSpec = z.object({
  cpu: z.object({ guest: z.number().optional() }).optional(),
  memory,
  gpus: hostDevices,
  hostDevices,
  nodeSelector: stringMap.optional(),
  devices: z.object({ preferredTPM: persistent }).optional(),
  firmware: z.object({ preferredEfi: persistent }).optional(),
  preferredTerminationGracePeriodSeconds: z.number().optional(),
});
export type PresetSpec = z.infer<typeof presetSpec>;

const instanceSpec = z.looseObject({
  domain: z.looseObject({
    devices: z.looseObject({
      disks: z.array(named.extend({ shareable: z.boolean().optional() })).optional(),
      filesystems: z.array(named).optional(),
      interfaces: z.array(named.extend({ macAddress: z.string().optional() })).optional(),
      tpm: persistent,
      gpus: hostDevices,
      hostDevices,
    }),
    firmware: z
      .looseObject({
        uuid: z.string().optional(),
        serial: z.string().optional(),
        bootloader: z.looseObject({ efi: persistent }).optional(),
      })
      .optional(),
    memory,
    resources: z
      .looseObject({ requests: z.record(z.string(), z.union([z.string(), z.number()])).optional() })
      .optional(),
  }),
  volumes: z.array(volume).optional(),
  networks: z
    .array(named.extend({ multus: z.looseObject({ networkName: z.string() }).optional() }))
    .optional(),
  nodeSelector: stringMap.optional(),
  affinity: z
    .looseObject({
      nodeAffinity: z
        .looseObject({
          requiredDuringSchedulingIgnoredDuringExecution: z
            .looseObject({ nodeSelectorTerms: z.array(nodeSelectorTerm) })
            .optional(),
        })
        .optional(),
    })
    .optional(),
  tolerations: z.array(toleration.loose()).optional(),
  topologySpreadConstraints: z.array(z.looseObject({ topologyKey: z.string() })).optional(),
  evictionStrategy: z.string().optional(),
  startStrategy: z.string().optional(),
  priorityClassName: z.string().optional(),
  schedulerName: z.string().optional(),
  resourceClaims: z.array(named).optional(),
  terminationGracePeriodSeconds: z.number().optional(),
});
export type VmInstanceSpec = z.infer<typeof instanceSpec>;

const conditions = z
  .array(
    z.looseObject({
      type: z.string(),
      status: z.string(),
      reason: z.string().optional(),
      message: z.string().optional(),
    }),
  )
  .optional();

const matcher = z
  .looseObject({
    name: z.string().optional(),
    kind: z.string().optional(),
    revisionName: z.string().optional(),
  })
  .optional();

const typed = { apiVersion: z.string(), kind: z.string(), metadata: objectMeta };

function resource<T>(apiVersion: string, kind: string, plural: string, schema: z.ZodType<T>): Resource<T> {
  return { apiVersion, kind, plural, namespaced: true, parse: (raw) => schema.parse(raw) };
}

export const VirtualMachine = resource(
  'kubevirt.io/v1',
  'VirtualMachine',
  'virtualmachines',
  z.object({
    ...typed,
    spec: z.looseObject({
      running: z.boolean().optional(),
      runStrategy: z.string().optional(),
      instancetype: matcher,
      preference: matcher,
      dataVolumeTemplates: z.array(z.looseObject({ metadata: named })).optional(),
      template: z.looseObject({
        metadata: z
          .looseObject({ labels: stringMap.optional(), annotations: stringMap.optional() })
          .optional(),
        spec: instanceSpec,
      }),
    }),
    status: z
      .looseObject({
        printableStatus: z.string().optional(),
        runStrategy: z.string().optional(),
        conditions,
        restoreInProgress: z.string().optional(),
        snapshotInProgress: z.string().optional(),
        startFailure: z.looseObject({ consecutiveFailCount: z.number().optional() }).optional(),
        changedBlockTracking: z.looseObject({ state: z.string().optional() }).optional(),
        stateChangeRequests: z
          .array(z.looseObject({ action: z.string(), uid: z.string().optional() }))
          .optional(),
      })
      .optional(),
  }),
);
export type VirtualMachine = ObjectOf<typeof VirtualMachine>;

export const VirtualMachineInstance = resource(
  'kubevirt.io/v1',
  'VirtualMachineInstance',
  'virtualmachineinstances',
  z.object({
    ...typed,
    spec: instanceSpec,
    status: z
      .looseObject({
        phase: z.string().optional(),
        nodeName: z.string().optional(),
        conditions,
        interfaces: z
          .array(z.looseObject({ name: z.string().optional(), mac: z.string().optional() }))
          .optional(),
      })
      .optional(),
  }),
);
export type VirtualMachineInstance = ObjectOf<typeof VirtualMachineInstance>;

export const DataVolume = resource(
  'cdi.kubevirt.io/v1beta1',
  'DataVolume',
  'datavolumes',
  z.object({
    ...typed,
    spec: z.looseObject({}),
    status: z.looseObject({ phase: z.string().optional(), progress: z.string().optional() }).optional(),
  }),
);
export type DataVolume = ObjectOf<typeof DataVolume>;

export const VirtualMachineRestore = resource(
  'snapshot.kubevirt.io/v1beta1',
  'VirtualMachineRestore',
  'virtualmachinerestores',
  z.object({
    ...typed,
    spec: z.looseObject({ target: named }),
    status: z
      .looseObject({
        complete: z.boolean().optional(),
        conditions,
        restores: z.array(z.looseObject({ persistentVolumeClaim: z.string() })).optional(),
      })
      .optional(),
  }),
);
export type VirtualMachineRestore = ObjectOf<typeof VirtualMachineRestore>;

/** KubeVirt's own settings. KubeVirt lets every account list them, but not watch them. */
export const KubeVirt = resource(
  'kubevirt.io/v1',
  'KubeVirt',
  'kubevirts',
  z.object({
    ...typed,
    spec: z
      .object({ configuration: z.object({ evictionStrategy: z.string().optional() }).optional() })
      .optional(),
  }),
);

const preset = z.object({ ...typed, spec: z.looseObject({}) });

export const VirtualMachineInstancetype = resource(
  'instancetype.kubevirt.io/v1beta1',
  'VirtualMachineInstancetype',
  'virtualmachineinstancetypes',
  preset,
);

export const VirtualMachinePreference = resource(
  'instancetype.kubevirt.io/v1beta1',
  'VirtualMachinePreference',
  'virtualmachinepreferences',
  preset,
);

export const NetworkAttachmentDefinition = resource(
  'k8s.cni.cncf.io/v1',
  'NetworkAttachmentDefinition',
  'network-attachment-definitions',
  z.object({ ...typed, spec: z.object({ config: z.string().optional() }).optional() }),
);
export type NetworkAttachmentDefinition = ObjectOf<typeof NetworkAttachmentDefinition>;

/** The PVC behind a volume, if it has one. A DataVolume's PVC has the DataVolume's name. */
export function claimNameOf(vmVolume: VmVolume): string | undefined {
  return vmVolume.persistentVolumeClaim?.claimName ?? vmVolume.dataVolume?.name;
}

/** The node resources that stand for a VM's GPUs and other host devices. */
export function hostDevicesOf({ domain: { devices } }: VmInstanceSpec): string[] {
  return [...(devices.gpus ?? []), ...(devices.hostDevices ?? [])].flatMap(
    ({ deviceName }) => deviceName ?? [],
  );
}

function trueCondition(
  instance: VirtualMachineInstance | undefined,
  wanted: string,
): { reason?: string } | undefined {
  return instance?.status?.conditions?.find(({ type, status }) => type === wanted && status === 'True');
}

export function isMigratable(instance: VirtualMachineInstance | undefined): boolean {
  return trueCondition(instance, 'LiveMigratable') !== undefined;
}

/** Paused on purpose. KubeVirt also pauses a guest on an I/O error, which is a fault and not a wish. */
export function isPaused(instance: VirtualMachineInstance | undefined): boolean {
  return trueCondition(instance, 'Paused')?.reason === 'PausedByUser';
}

/** Paused for any reason. Such a guest cannot answer the power button. */
export function isPausedAtAll(instance: VirtualMachineInstance | undefined): boolean {
  return trueCondition(instance, 'Paused') !== undefined;
}

const hookSidecars = z.array(z.object({ configMap: named.optional(), pvc: named.optional() }));

export function hookSidecarsOf(vm: VirtualMachine): z.infer<typeof hookSidecars> {
  const text = vm.spec.template.metadata?.annotations?.['hooks.kubevirt.io/hookSidecars'];
  try {
    return hookSidecars.parse(JSON.parse(text ?? '[]'));
  } catch {
    // KubeVirt cannot start such a VM at either site, and says why itself.
    return [];
  }
}
