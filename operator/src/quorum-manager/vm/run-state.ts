import { Annotations, isPaused, type VirtualMachine, type VirtualMachineInstance } from '@site-recovery/api';
import { z } from 'zod';
import { readAnnotation } from '../../common/annotations';

const runStateSchema = z.object({
  running: z.boolean().optional(),
  runStrategy: z.string().optional(),
  /** Whether the VM is meant to be up. For most strategies the spec alone does not say. */
  on: z.boolean(),
  /** Whether a user had paused it. */
  paused: z.boolean().optional(),
  /** Whether its guest was really running. */
  booted: z.boolean().optional(),
  /** What KubeVirt chose for this boot only: MAC addresses by interface name. */
  macAddresses: z.record(z.string(), z.string()).optional(),
});
export type RunState = z.infer<typeof runStateSchema>;

/** A merge patch of a VM's spec. KubeVirt wants exactly one of the two fields. */
export type RunFields = { running: boolean; runStrategy: null } | { running: null; runStrategy: string };

export const HALTED: RunFields = { running: null, runStrategy: 'Halted' };

function strategyOf({ running, runStrategy }: { running?: boolean; runStrategy?: string }): string {
  return runStrategy ?? (running ? 'Always' : 'Halted');
}

export function isHalted(vm: VirtualMachine): boolean {
  return strategyOf(vm.spec) === 'Halted';
}

export function hasStartQueued(vm: VirtualMachine | undefined): boolean {
  return vm?.status?.stateChangeRequests?.some(({ action }) => action === 'Start') ?? false;
}

export function runStateOf(vm: VirtualMachine, instance: VirtualMachineInstance | undefined): RunState {
  const strategy = strategyOf(vm.spec);
  // A Failed instance is a crash, perhaps the very disaster. Only a clean shutdown means off.
  const instanceIsUp =
    instance !== undefined &&
    instance.status?.phase !== 'Succeeded' &&
    !vm.status?.stateChangeRequests?.some(
      ({ action, uid }) => action === 'Stop' && uid === instance.metadata.uid,
    );
  return {
    running: vm.spec.running,
    runStrategy: vm.spec.runStrategy,
    on: strategy === 'Always' || (strategy !== 'Halted' && (instanceIsUp || hasStartQueued(vm))),
    paused: isPaused(instance) || undefined,
  };
}

/** Whether the VM has crashed, and KubeVirt will leave it down until someone starts it. */
export function staysCrashed(vm: VirtualMachine, instance: VirtualMachineInstance | undefined): boolean {
  return (
    instance?.status?.phase === 'Failed' &&
    ['Manual', 'Once'].includes(strategyOf(vm.spec)) &&
    !hasStartQueued(vm)
  );
}

/** The run state found by the mutex's owner. */
export function savedRunState(vm: VirtualMachine): RunState | undefined {
  return readAnnotation(vm, Annotations.savedSpec, runStateSchema);
}

/** On a standby: the run state of the VM at the active site. */
export function activeRunState(standby: VirtualMachine): RunState | undefined {
  return readAnnotation(standby, Annotations.standby, runStateSchema);
}

/** Every strategy starts by way of Always, because restoring Manual would start nothing. */
export function startFields(state: RunState): RunFields {
  // Always would start it unpaused. Under Manual it waits for a start request, which can ask for a pause.
  if (state.paused) return { running: null, runStrategy: 'Manual' };
  return state.running ? { running: true, runStrategy: null } : { running: null, runStrategy: 'Always' };
}

/** The VM's own strategy again, once its instance exists or if it was off. */
export function restoredFields(state: RunState): RunFields {
  // Once always boots a VM that has no instance, which is why KubeVirt's own `stop` makes it Halted too.
  if (!state.on && state.runStrategy === 'Once') return HALTED;
  return state.runStrategy === undefined
    ? { running: state.running ?? false, runStrategy: null }
    : { running: null, runStrategy: state.runStrategy };
}

export function hasRunFields(vm: VirtualMachine, fields: RunFields): boolean {
  return (vm.spec.running ?? null) === fields.running && (vm.spec.runStrategy ?? null) === fields.runStrategy;
}

/** "Stopped" is shown before the guest is off its disks, so this waits for the instance to be gone. */
export function isStopped(vm: VirtualMachine, instance: VirtualMachineInstance | undefined): boolean {
  return isHalted(vm) && instance === undefined && !vm.status?.stateChangeRequests?.length;
}

export function isBooted(instance: VirtualMachineInstance | undefined): boolean {
  return instance?.status?.phase === 'Running' && instance.metadata.deletionTimestamp === undefined;
}

export function isReady(
  instance: VirtualMachineInstance | undefined,
  readyWhen: 'Ready' | 'GuestAgent',
): boolean {
  const holds = (type: string): boolean =>
    instance?.status?.conditions?.some(
      (condition) => condition.type === type && condition.status === 'True',
    ) ?? false;
  return isBooted(instance) && holds('Ready') && (readyWhen === 'Ready' || holds('AgentConnected'));
}
