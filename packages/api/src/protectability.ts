// Whether a VM can be protected, and at what price. The operator and the console both ask here.
import { MAX_DISKS_PER_VM } from './kinds/drbd-volume';
import {
  claimNameOf,
  hookSidecarsOf,
  hostDevicesOf,
  isMigratable,
  isPaused,
  type VirtualMachine,
  type VirtualMachineInstance,
  type VmVolume,
} from './kubevirt';

export interface Finding {
  /** One word for the trait, such as `HostDisk`. */
  reason: string;
  /** Names the cause and the mend. */
  message: string;
}

export interface VmFacts {
  vm: VirtualMachine;
  instance?: VirtualMachineInstance;
  /** VMs of the same cluster that may use its claims. The VM itself and other namespaces' are ignored. */
  neighbours: VirtualMachine[];
}

export interface Protectability {
  /** What rules the VM out until someone changes it. */
  refusals: Finding[];
  /** What its owner should know first. None of it stops protection. */
  warnings: Finding[];
}

/** By reason: a message for each time that the trait is found. */
type Rules = Record<string, (facts: VmFacts) => (string | false | undefined)[]>;

const volumesOf = (vm: VirtualMachine): VmVolume[] => vm.spec.template.spec.volumes ?? [];
const claimedVolumes = (vm: VirtualMachine): VmVolume[] => volumesOf(vm).filter(claimNameOf);
const namesOfType = (vm: VirtualMachine, type: string): string[] =>
  volumesOf(vm).flatMap((volume) => (type in volume ? [volume.name] : []));

const REFUSALS: Rules = {
  HostDisk: ({ vm }) =>
    namesOfType(vm, 'hostDisk').map(
      (name) =>
        `Volume ${name} is a hostDisk, which lives on one node. Remove it, or move its data to a PVC.`,
    ),
  EphemeralClaim: ({ vm }) =>
    namesOfType(vm, 'ephemeral').map(
      (name) =>
        `Volume ${name} is an ephemeral volume, whose claim is not replicated. Use the claim as a disk, or a containerDisk.`,
    ),
  Virtiofs: ({ vm }) =>
    claimedVolumes(vm).map(
      ({ name }) =>
        vm.spec.template.spec.domain.devices.filesystems?.some((filesystem) => filesystem.name === name) &&
        `Volume ${name} is shared through virtiofs, which has no disk image to replicate. Attach it as a disk.`,
    ),
  ScsiPassthrough: ({ vm }) =>
    (vm.spec.template.spec.domain.devices.disks ?? []).map(
      (disk) =>
        'lun' in disk &&
        `Volume ${disk.name} is a LUN, and a replicated device takes no SCSI commands. Attach it as a disk.`,
    ),
  SharedDisk: (facts) => claimedVolumes(facts.vm).map((volume) => sharing(facts, volume)),
  UnsavedHotplug: ({ vm, instance }) =>
    (instance?.spec.volumes ?? []).map(
      (volume) =>
        claimNameOf(volume) !== undefined &&
        !volumesOf(vm).some(({ name }) => name === volume.name) &&
        `Volume ${volume.name} is a hotplug: attached but not saved in the VM. Add it to the VM’s spec, or detach it.`,
    ),
  SidecarClaim: ({ vm }) =>
    hookSidecarsOf(vm).map(
      ({ pvc }) =>
        pvc &&
        `A hook sidecar mounts the claim ${pvc.name}, which has no disk image to replicate. Put its files in a ConfigMap or the sidecar’s image.`,
    ),
  TooManyDisks: ({ vm }) => {
    const { length } = claimedVolumes(vm);
    return [length > MAX_DISKS_PER_VM && `It has ${length} disks. Reduce them to ${MAX_DISKS_PER_VM}.`];
  },
};

function sharing({ vm, neighbours }: VmFacts, volume: VmVolume): string | undefined {
  const { name, namespace = '' } = vm.metadata;
  const uses = (other: VirtualMachine): VmVolume[] =>
    volumesOf(other).filter((candidate) => claimNameOf(candidate) === claimNameOf(volume));
  const others = neighbours
    .filter((other) => other.metadata.namespace === namespace && other.metadata.name !== name)
    .filter((other) => uses(other).length > 0)
    .map(({ metadata }) => `${namespace}/${metadata.name}`);
  const shareable = vm.spec.template.spec.domain.devices.disks?.some(
    (disk) => disk.name === volume.name && disk.shareable,
  );
  if (others.length === 0 && uses(vm).length === 1 && !shareable) return undefined;
  const users = others.length > 0 ? `, also used by ${[...new Set(others)].join(', ')}` : '';
  return `Volume ${volume.name} is a shared disk${users}. Give each VM and volume its own claim.`;
}

const WARNINGS: Rules = {
  NoLiveMigration: ({ vm, instance }) => [
    claimedVolumes(vm).length > 0 &&
      (isMigratable(instance) || vm.spec.template.spec.evictionStrategy === 'LiveMigrate') &&
      'A protected VM is tied to one node and does not live-migrate. A drain that would have migrated it waits until it is failed over or stopped.',
  ],
  HostDevice: ({ vm, instance }) =>
    hostDevicesOf(instance?.spec ?? vm.spec.template.spec).map(
      (name) => `It needs the host device ${name}. The node that holds its replica must offer one.`,
    ),
  NodeSelector: ({ vm }) => {
    const { nodeSelector = {}, affinity } = vm.spec.template.spec;
    return [
      (Object.keys(nodeSelector).length > 0 ||
        affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution !== undefined) &&
        'It selects its nodes by label. A node of the other site must have the same labels.',
    ];
  },
  PodAffinity: ({ vm }) => [
    ['podAffinity', 'podAntiAffinity'].some((rule) => vm.spec.template.spec.affinity?.[rule]) &&
      'Its replica is placed without regard to its pod affinity rules, and it can start only on that node. Make required rules preferred.',
  ],
  SiteSpecific: ({ vm }) => {
    const { schedulerName = 'default-scheduler', resourceClaims = [] } = vm.spec.template.spec;
    return [
      schedulerName !== 'default-scheduler' &&
        `It uses the scheduler ${schedulerName}. Install that at the other site too.`,
      ...resourceClaims.map(
        ({ name }) =>
          `Its resource claim ${name} is for this site’s devices. Create it at the other site too.`,
      ),
    ];
  },
  ScratchDisk: ({ vm }) =>
    namesOfType(vm, 'emptyDisk').map(
      (name) => `Volume ${name} is an emptyDisk: it is blank after every restart, and after a failover.`,
    ),
  ContainerDisk: ({ vm }) =>
    namesOfType(vm, 'containerDisk').map(
      (name) =>
        `Volume ${name} is a containerDisk: writes to it are not replicated, and the other site must be able to pull its image.`,
    ),
  MemoryDump: ({ vm }) =>
    namesOfType(vm, 'memoryDump').map(
      (name) =>
        `Volume ${name} is a memory dump. Its claim stays at this site, and the standby goes without it.`,
    ),
  Paused: ({ instance }) => [
    isPaused(instance) &&
      'It is paused, so it cannot shut down cleanly. Protecting and unprotecting wait until it is unpaused or stopped. A failover loses what is in its memory, and leaves it paused before boot.',
  ],
  RunsOnce: ({ vm }) => [
    vm.spec.runStrategy === 'Once' &&
      'Its run strategy is Once. A restart or a failover boots it again if it is running, and leaves it Halted if it has finished.',
  ],
};

function apply(rules: Rules, facts: VmFacts): Finding[] {
  return Object.entries(rules).flatMap(([reason, find]) =>
    find(facts).flatMap((message) => (message ? [{ reason, message }] : [])),
  );
}

export function assessVm(facts: VmFacts): Protectability {
  return { refusals: apply(REFUSALS, facts), warnings: apply(WARNINGS, facts) };
}
