// What a VM needs, with its instancetype and preference taken into account: either can set what its spec does not.
import {
  hostDevicesOf,
  launcherOverheadBytes,
  type PresetSpec,
  type VirtualMachine,
} from '@site-recovery/api';
import { parseQuantity } from '@site-recovery/kube';
import type { Site } from '../estate/site';
import { revisionName } from './references';

/** KubeVirt's default. */
const GRACE_SECONDS = 30;

export interface Traits {
  /** What its launcher requests: the guest's memory and KubeVirt's overhead. */
  memoryBytes: number;
  nodeSelector?: Record<string, string>;
  /** The node resources that it cannot start without: host devices and huge pages. */
  devices: string[];
  /** Whether KubeVirt keeps its TPM or EFI state, or its changed block tracking, in a PVC. */
  persistsState: boolean;
  graceSeconds: number;
}

export function traitsOf(site: Site, vm: VirtualMachine): Traits {
  const frozen = (matcher: 'instancetype' | 'preference'): PresetSpec | undefined =>
    site.dependencies.ControllerRevision.get({
      name: revisionName(vm, matcher) ?? '',
      namespace: vm.metadata.namespace,
    })?.frozen;
  return combineTraits(vm, frozen('instancetype'), frozen('preference'));
}

/**
 * The cluster's KubeVirt turns this on by label, so only the status shows it. Bitmaps that stayed behind in a failover
 * would miss the other site's writes, and so would every incremental backup after the failback.
 */
export function tracksChangedBlocks({ status }: VirtualMachine): boolean {
  return ['PendingRestart', 'Initializing', 'Enabled'].includes(status?.changedBlockTracking?.state ?? '');
}

function combineTraits(
  vm: VirtualMachine,
  instancetype: PresetSpec = {},
  preference: PresetSpec = {},
): Traits {
  const { spec } = vm.spec.template;
  const { resources, memory = instancetype.memory, devices, firmware } = spec.domain;
  const { gpus = [], hostDevices = [] } = instancetype;
  const stateful = [
    devices.tpm,
    firmware?.bootloader?.efi,
    preference.devices?.preferredTPM,
    preference.firmware?.preferredEfi,
  ];
  const requestedBytes = parseQuantity(resources?.requests?.memory ?? 0);
  const overheadBytes = launcherOverheadBytes(spec, requestedBytes, instancetype, preference);
  return {
    memoryBytes: (requestedBytes || parseQuantity(memory?.guest ?? 0)) + overheadBytes,
    nodeSelector: spec.nodeSelector ?? instancetype.nodeSelector,
    devices: [
      ...hostDevicesOf(spec),
      ...[...gpus, ...hostDevices].flatMap(({ deviceName }) => deviceName ?? []),
      ...(memory?.hugepages?.pageSize ? [`hugepages-${memory.hugepages.pageSize}`] : []),
    ],
    // Even where the VM's own setting overrides its preference: a spare volume costs little, and lost keys much.
    persistsState: stateful.some((state) => state?.persistent) || tracksChangedBlocks(vm),
    graceSeconds:
      spec.terminationGracePeriodSeconds ??
      preference.preferredTerminationGracePeriodSeconds ??
      GRACE_SECONDS,
  };
}
