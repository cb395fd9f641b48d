import { createHash } from 'node:crypto';
import type { VirtualMachine, VirtualMachineInstance } from '@site-recovery/api';
import type { Pod } from '@site-recovery/kube';
import { condition, holds, stamped, type Condition } from '../cluster/objects';
import { guestBehaviour } from './behaviour';
import { hasEnded, runStrategyOf } from './run-strategy';

export interface Problem {
  reason: string;
  message: string;
}

export const PAUSED: Condition = { type: 'Paused', status: 'True', reason: 'PausedByUser' };

type InstanceStatus = NonNullable<VirtualMachineInstance['status']>;

function instancePhase(vmi: VirtualMachineInstance, pod: Pod | undefined): string {
  const phase = vmi.status?.phase ?? 'Pending';
  if (hasEnded(vmi)) return phase;
  if (!pod) return phase === 'Pending' && !vmi.metadata.deletionTimestamp ? phase : 'Failed';
  const podPhase = pod.status?.phase ?? 'Pending';
  if (podPhase !== 'Pending') return podPhase;
  // After a loss of power, containerd may have forgotten that it started the launcher. virt-handler finds no guest.
  return phase === 'Running' ? 'Failed' : 'Scheduling';
}

export function interfacesOf(
  { metadata, spec }: VirtualMachineInstance,
  pod: Pod | undefined,
): InstanceStatus['interfaces'] {
  return spec.domain.devices.interfaces?.map(({ name, macAddress }) => {
    const random = createHash('sha256')
      .update(`${metadata.uid ?? ''}/${name}`)
      .digest('hex');
    const isOnPodNetwork = spec.networks?.some((network) => network.name === name && network.pod);
    const mac = macAddress ?? `02${random.slice(0, 10).replace(/../g, ':$&')}`;
    return { name, mac, ...(isOnPodNetwork && { ipAddress: pod?.status?.podIP }) };
  });
}

function readyCondition(phase: string, pod: Pod | undefined, booted: boolean): Condition {
  if (!pod) return condition('Ready', false, 'PodNotExists', 'virt-launcher pod has not yet been scheduled');
  if (pod.metadata.deletionTimestamp)
    return condition('Ready', false, 'PodTerminating', 'virt-launcher pod is terminating');
  return phase === 'Running'
    ? condition('Ready', booted, 'ContainersNotReady')
    : condition('Ready', false, 'GuestNotRunning', 'Guest VM is not reported as running');
}

/** A VMI's status, from its launcher pod or from what keeps that from being made. */
export function instanceStatus(
  vmi: VirtualMachineInstance,
  pod: Pod | undefined,
  problem: Problem | undefined,
  migratable = false,
): InstanceStatus {
  const phase = instancePhase(vmi, pod);
  const startsPaused = vmi.status?.phase !== 'Running' && vmi.spec.startStrategy === 'Paused';
  const paused = phase === 'Running' && (startsPaused || holds(vmi, PAUSED.type));
  const booted = phase === 'Running' && !paused && holds(pod, 'Ready');
  const conditions = [
    readyCondition(phase, pod, booted),
    ...(pod?.status?.conditions ?? []).filter((it) => it.type === 'PodScheduled' && it.status === 'False'),
    ...(paused ? [PAUSED] : []),
    ...(phase === 'Running' ? [condition('LiveMigratable', migratable, 'DisksNotLiveMigratable')] : []),
    ...(problem ? [condition('Synchronized', false, problem.reason, problem.message)] : []),
    ...(booted && !guestBehaviour(vmi.metadata.annotations).noGuestAgent
      ? [condition('AgentConnected', true)]
      : []),
  ];
  const placement = phase === 'Running' && {
    nodeName: pod?.spec?.nodeName,
    interfaces: interfacesOf(vmi, pod),
  };
  return { ...vmi.status, ...placement, phase, conditions: stamped(conditions, vmi.status?.conditions) };
}

export interface VmObservation {
  vmi: VirtualMachineInstance | undefined;
  /** Whether one of its DataVolumes is still being filled. */
  provisioning: boolean;
  /** Whether one of its claims is not bound. */
  unbound: boolean;
  /** Whether its instance is about to be created. */
  starting: boolean;
  failure: Problem | undefined;
}

/** The first that applies wins. */
export function printableStatus(vm: VirtualMachine, seen: VmObservation): string {
  const { vmi } = seen;
  const live = vmi !== undefined && !hasEnded(vmi);
  const stopAsked = runStrategyOf(vm) === 'Halted' || vm.status?.stateChangeRequests?.[0]?.action === 'Stop';
  const reasons = (vmi?.status?.conditions ?? []).map(({ reason }) => reason);
  const statuses: [string, boolean][] = [
    ['Terminating', vm.metadata.deletionTimestamp !== undefined],
    ['Stopping', live && (stopAsked || vmi.metadata.deletionTimestamp !== undefined)],
    ['Paused', live && holds(vmi, PAUSED.type)],
    ['Running', vmi?.status?.phase === 'Running'],
    ['ErrorPvcNotFound', reasons.includes('FailedPvcNotFound')],
    ['ErrorUnschedulable', reasons.includes('Unschedulable')],
    ['Provisioning', seen.provisioning],
    ['WaitingForVolumeBinding', seen.unbound && (live || seen.starting)],
    ['Starting', live || seen.starting],
    ['CrashLoopBackOff', vm.status?.startFailure !== undefined],
  ];
  return statuses.find(([, applies]) => applies)?.[0] ?? 'Stopped';
}

/** With no instance only Ready changes: the conditions copied from the last one stay, as in KubeVirt. */
export function vmConditions(
  vm: VirtualMachine,
  { vmi, failure }: VmObservation,
): ReturnType<typeof stamped> {
  const previous = vm.status?.conditions ?? [];
  const copied: Condition[] = vmi?.status?.conditions ?? [
    vmi
      ? condition('Ready', false, 'VMIConditionMissing', 'VMI is missing the Ready condition')
      : condition('Ready', false, 'VMINotExists', 'VMI does not exist'),
    ...previous.filter(({ type }) => !vmi && type !== 'Ready' && type !== 'Failure'),
  ];
  return stamped(
    [...copied, ...(failure ? [{ type: 'Failure', status: 'True', ...failure }] : [])],
    previous,
  );
}
