import type { VirtualMachine, VirtualMachineInstance } from '@site-recovery/api';

/** A condition's type, and the status in which it says what is wrong. The most telling comes first. */
type Causes = [type: string, status: string][];

const VM_CAUSES: Causes = [
  ['Failure', 'True'],
  ['ManualRecoveryRequired', 'True'],
];

/** Ready is last because it only repeats that the VM is not up. Others, such as LiveMigratable, are no cause. */
const INSTANCE_CAUSES: Causes = [
  ['Synchronized', 'False'],
  ['PodScheduled', 'False'],
  ['DataVolumesReady', 'False'],
  ['Paused', 'True'],
  ['Ready', 'False'],
];

function causeIn(
  object: VirtualMachine | VirtualMachineInstance | undefined,
  causes: Causes,
): string | undefined {
  const conditions = object?.status?.conditions ?? [];
  return causes
    .map(([type, status]) => conditions.find((it) => it.type === type && it.status === status)?.message)
    .find(Boolean);
}

/** KubeVirt's own account of a VM that is not up, for messages. What a VM keeps of its last instance is left out. */
export function describeVm(vm: VirtualMachine, instance: VirtualMachineInstance | undefined): string {
  const { printableStatus = 'no status yet', startFailure, restoreInProgress } = vm.status ?? {};
  const cause = [
    causeIn(vm, VM_CAUSES),
    causeIn(instance, INSTANCE_CAUSES),
    restoreInProgress && `the VirtualMachineRestore ${restoreInProgress} is in progress`,
    startFailure &&
      `its instance failed before it ran (failures in a row: ${startFailure.consecutiveFailCount ?? 1})`,
  ].find(Boolean);
  return cause ? `${printableStatus}: ${cause}` : printableStatus;
}
