import {
  claimNameOf,
  hostDevicesOf,
  KUBEVIRT_SCHEDULABLE_LABEL,
  launcherOverheadBytes,
  VirtualMachineInstance,
} from '@site-recovery/api';
import { parseQuantity, type Draft, type Pod } from '@site-recovery/kube';
import { z } from 'zod';
import { controlledBy } from '../cluster/objects';
import { LAUNCHER_COMMAND, LAUNCHER_IMAGE } from '../kubelet/images';
import type { ContainerSpec, VolumeSpec } from '../kubelet/types';
import { isHotplugged } from './hotplug';
import { mountedObjects } from './references';

export const VM_NAME_ANNOTATION = 'kubevirt.io/domain';
/** The launcher's readiness gate. virt-controller sets this condition on the pod. */
export const UNPAUSED_GATE = 'kubevirt.io/virtual-machine-unpaused';
/** The launcher's volume with the TPM and EFI state. */
export const STATE_VOLUME = 'vm-state';
export const COMPUTE_CONTAINER = 'compute';
export const CONSOLE_CONTAINER = 'guest-console-log';
export const GRACE_SECONDS = 30;

const TUN_DEVICE = 'devices.kubevirt.io/tun';
const MACHINE_TYPE_LABEL = 'machine-type.node.kubevirt.io/';
const DEFAULT_MACHINE_TYPE = 'q35';

/** What virt-handler adds to its node. No launcher is scheduled to a node without them. */
export const VM_NODE = {
  labels: { [KUBEVIRT_SCHEDULABLE_LABEL]: 'true', [MACHINE_TYPE_LABEL + DEFAULT_MACHINE_TYPE]: 'true' },
  devices: { [TUN_DEVICE]: '1k' },
};

const QEMU_USER = 107;
const PRIVATE_DIR = '/var/run/kubevirt-private';

type Mount = NonNullable<ContainerSpec['volumeMounts']>[number];

const platform = z.object({
  architecture: z.string().default('amd64'),
  domain: z.object({ machine: z.object({ type: z.string().optional() }).optional() }),
});

/** Each part of the state is a folder of the one volume. An emptyDir stands at each folder above them. */
function stateMounts({ spec: { domain } }: VirtualMachineInstance): Mount[] {
  const part = (subPath: string, mountPath: string): Mount => ({ name: STATE_VOLUME, subPath, mountPath });
  return [
    part('meta', '/run/kubevirt-private/backend-storage-meta'),
    { name: 'private-libvirt', mountPath: `${PRIVATE_DIR}/libvirt` },
    { name: 'private-libvirt-qemu', mountPath: `${PRIVATE_DIR}/libvirt/qemu` },
    ...(domain.devices.tpm?.persistent
      ? [
          part('swtpm', `${PRIVATE_DIR}/libvirt/qemu/swtpm`),
          part('swtpm-localca', `${PRIVATE_DIR}/var/lib/swtpm-localca`),
        ]
      : []),
    ...(domain.firmware?.bootloader?.efi?.persistent
      ? [part('nvram', `${PRIVATE_DIR}/libvirt/qemu/nvram`)]
      : []),
  ];
}

/** The sidecar that copies the guest's serial console to its log. */
function consoleLog({ metadata, spec }: VirtualMachineInstance): ContainerSpec[] {
  const { autoattachSerialConsole, logSerialConsole } = spec.domain.devices;
  if (autoattachSerialConsole === false || logSerialConsole === false) return [];
  return [
    {
      name: CONSOLE_CONTAINER,
      image: LAUNCHER_IMAGE,
      imagePullPolicy: 'IfNotPresent',
      restartPolicy: 'Always',
      command: ['/usr/bin/virt-tail'],
      args: ['--logfile', `${PRIVATE_DIR}/${metadata.uid ?? ''}/virt-serial0-log`],
      resources: { requests: { cpu: '5m', memory: '35M' }, limits: { cpu: '15m', memory: '60M' } },
      volumeMounts: [{ name: 'private', mountPath: PRIVATE_DIR, readOnly: true }],
    },
  ];
}

function computeResources({ spec }: VirtualMachineInstance): ContainerSpec['resources'] {
  const { resources, memory, devices } = spec.domain;
  const requestedBytes = parseQuantity(resources?.requests?.memory ?? 0);
  const guestBytes = requestedBytes || parseQuantity(memory?.guest ?? 0);
  const isNetworked = Boolean(devices.interfaces?.length) || devices.autoattachPodInterface !== false;
  const wanted = [...hostDevicesOf(spec), ...(isNetworked ? [TUN_DEVICE] : [])];
  return {
    requests: { memory: String(guestBytes + launcherOverheadBytes(spec, requestedBytes)) },
    limits: Object.fromEntries(wanted.map((device) => [device, '1'])),
  };
}

/** The pod that runs a VMI. `isBlock` tells a claim's volume mode. */
export function launcherPod(
  vmi: VirtualMachineInstance,
  isBlock: (claimName: string) => boolean,
  stateClaim?: string,
): Draft<Pod> {
  const { name, namespace = '', uid = '', labels, annotations } = vmi.metadata;
  const { nodeSelector, affinity, tolerations, terminationGracePeriodSeconds = GRACE_SECONDS } = vmi.spec;
  const { architecture, domain } = platform.parse(vmi.spec);
  const hostname = name.replace(/\..*/, '').slice(0, 63).replace(/-+$/, '');

  const disks = (vmi.spec.volumes ?? []).flatMap((volume) => {
    const claimName = claimNameOf(volume);
    return claimName && !isHotplugged(volume)
      ? [{ name: volume.name, persistentVolumeClaim: { claimName } }]
      : [];
  });
  const devices = disks.filter((disk) => isBlock(disk.persistentVolumeClaim.claimName));
  const { secrets, configMaps } = mountedObjects(vmi.spec, annotations);
  const objects = [
    ...secrets.map((secretName, index) => ({ name: `launcher-secret-${index}`, secret: { secretName } })),
    ...configMaps.map((source, index) => ({ name: `launcher-config-${index}`, configMap: { name: source } })),
  ];
  const volumeMounts: Mount[] = [
    { name: 'private', mountPath: PRIVATE_DIR },
    ...disks
      .filter((disk) => !devices.includes(disk))
      .map((disk) => ({ name: disk.name, mountPath: `${PRIVATE_DIR}/vmi-disks/${disk.name}` })),
    ...(stateClaim ? stateMounts(vmi) : []),
    ...objects.map((volume) => ({ name: volume.name, mountPath: `${PRIVATE_DIR}/${volume.name}` })),
  ];
  const sourced: VolumeSpec[] = [
    ...disks,
    ...(stateClaim ? [{ name: STATE_VOLUME, persistentVolumeClaim: { claimName: stateClaim } }] : []),
    ...objects,
  ];
  const emptyDirs = volumeMounts
    .filter((mount) => !sourced.some((volume) => volume.name === mount.name))
    .map((mount) => ({ name: mount.name, emptyDir: {} }));

  return {
    metadata: {
      // Derived from the uid, so that a retried create cannot make a second pod.
      name: `virt-launcher-${name}-`.slice(0, 58) + uid.slice(0, 5),
      namespace,
      labels: {
        ...labels,
        'kubevirt.io': 'virt-launcher',
        'kubevirt.io/created-by': uid,
        'vm.kubevirt.io/name': hostname,
      },
      annotations: {
        ...annotations,
        [VM_NAME_ANNOTATION]: name,
        'kubectl.kubernetes.io/default-container': COMPUTE_CONTAINER,
      },
      ownerReferences: [controlledBy(VirtualMachineInstance, vmi)],
    },
    spec: {
      restartPolicy: 'Never',
      automountServiceAccountToken: false,
      terminationGracePeriodSeconds,
      securityContext: {
        fsGroup: QEMU_USER,
        runAsUser: QEMU_USER,
        runAsGroup: QEMU_USER,
        runAsNonRoot: true,
      },
      readinessGates: [{ conditionType: UNPAUSED_GATE }],
      nodeSelector: {
        [KUBEVIRT_SCHEDULABLE_LABEL]: 'true',
        'kubernetes.io/arch': architecture,
        ...nodeSelector,
        [MACHINE_TYPE_LABEL + (domain.machine?.type || DEFAULT_MACHINE_TYPE)]: 'true',
      },
      affinity,
      tolerations,
      topologySpreadConstraints: vmi.spec.topologySpreadConstraints,
      priorityClassName: vmi.spec.priorityClassName,
      volumes: [...emptyDirs, ...sourced],
      initContainers: consoleLog(vmi),
      containers: [
        {
          name: COMPUTE_CONTAINER,
          image: LAUNCHER_IMAGE,
          imagePullPolicy: 'IfNotPresent',
          command: [LAUNCHER_COMMAND, '--name', name, '--uid', uid, '--namespace', namespace],
          resources: computeResources(vmi),
          volumeDevices: devices.map((disk) => ({ name: disk.name, devicePath: `/dev/${disk.name}` })),
          volumeMounts,
        },
      ],
    },
  };
}
