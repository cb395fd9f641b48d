// The VM mutex: only its owner changes a VM's run state. Every write is conditional on the version it saw.
import {
  Annotations,
  VirtualMachine,
  type FailoverRequest,
  type ProtectionRequest,
  type VirtualMachineInstance,
} from '@site-recovery/api';
import type { MergePatch } from '@site-recovery/kube';
import type { Estate, SiteView } from '../estate/estate';
import { macAddressesOf } from './identity';
import { advanceParking, isParked, unparked } from './parking';
import { matchPause } from './pause';
import {
  activeRunState,
  HALTED,
  hasRunFields,
  isBooted,
  restoredFields,
  runStateOf,
  savedRunState,
  startFields,
  type RunFields,
  type RunState,
} from './run-state';

const EVICTED_KIND = 'virtualmachineinstance';

export function mutexOwner({ kind, metadata }: ProtectionRequest | FailoverRequest): string {
  return `${kind.toLowerCase()}:${metadata.namespace ?? ''}:${metadata.uid ?? ''}`;
}

/** Owns a VM between the end of an evicted instance and the start of the next. Anyone may take over from it. */
export function evictedOwner({ namespace }: Estate, { metadata }: VirtualMachineInstance): string {
  return `${EVICTED_KIND}:${namespace}:${metadata.uid ?? ''}`;
}

export function lockedBy(vm: VirtualMachine | undefined): string | undefined {
  return vm?.metadata.annotations?.[Annotations.vmControlOwner];
}

/** Whether the owner was this zone's, and has finished or gone without letting go. */
export function isAbandoned(estate: Estate, owner: string, vm: VirtualMachine): boolean {
  const [kind, namespace, uid = ''] = owner.split(':');
  if (namespace !== estate.namespace) return false;
  if (kind === EVICTED_KIND) return true;
  if (kind === 'failoverrequest') return !isOpenFailover(estate, uid);
  const requests = estate.requestsFor({ name: vm.metadata.name, namespace: vm.metadata.namespace ?? '' });
  return kind === 'protectionrequest' && !requests.some(({ metadata }) => metadata.uid === uid);
}

export function isOpenFailover(estate: Estate, uid: string): boolean {
  return estate.failovers.byIndex('uid', uid).some(({ status }) => !status?.completedAt);
}

/** Who keeps `owner` from taking the mutex, if anyone. */
export function blocker(estate: Estate, vm: VirtualMachine | undefined, owner: string): string | undefined {
  const holder = lockedBy(vm);
  return vm && holder !== undefined && holder !== owner && !isAbandoned(estate, holder, vm)
    ? holder
    : undefined;
}

/** The run state that the VM is meant to have, wherever it is to run. */
export function intendedRunState({ vm, instance }: SiteView): RunState | undefined {
  return vm && (savedRunState(vm) ?? activeRunState(vm) ?? runStateOf(vm, instance));
}

export async function patchVm({ site, vm }: SiteView, patch: MergePatch<VirtualMachine>): Promise<void> {
  if (vm)
    await site.client.patch(VirtualMachine, vm, patch, { resourceVersion: vm.metadata.resourceVersion });
}

/** Takes the mutex and sets the run fields, in one write. The state to restore is saved only once. */
async function control(
  estate: Estate,
  at: SiteView,
  owner: string,
  fields: RunFields,
  found: RunState,
): Promise<void> {
  const { vm } = at;
  if (!vm) throw new Error(`the VM no longer exists at ${estate.nameOf(at.site.id)}`);
  const holder = blocker(estate, vm, owner);
  if (holder) throw new Error(`the VM is controlled by ${holder}`);
  if (lockedBy(vm) === owner && hasRunFields(vm, fields)) return;
  const saved = JSON.stringify(savedRunState(vm) ?? found);
  await patchVm(at, {
    metadata: { annotations: { [Annotations.vmControlOwner]: owner, [Annotations.savedSpec]: saved } },
    spec: { ...fields, ...unparked(vm) },
  });
}

/** `known` overrides what would be saved as the VM's run state. */
export async function stopVm(
  estate: Estate,
  at: SiteView,
  owner: string,
  known: Partial<RunState> = {},
): Promise<void> {
  const { instance } = at;
  const observed = { booted: isBooted(instance), macAddresses: macAddressesOf(instance) };
  await control(estate, at, owner, HALTED, { on: false, ...intendedRunState(at), ...observed, ...known });
}

/** Starts the VM if `state` says that it is on, and otherwise only takes the mutex. */
export async function startVm(estate: Estate, at: SiteView, owner: string, state: RunState): Promise<void> {
  // It is being given its own strategy back, which Halted would undo.
  if (!state.on && lockedBy(at.vm) === owner && isParked(at.vm)) return;
  await control(estate, at, owner, state.on ? startFields(state) : HALTED, state);
  if (state.on) await matchPause(at, state);
}

const UNLOCKED = { [Annotations.vmControlOwner]: null, [Annotations.savedSpec]: null };

/**
 * Gives the VM its own run state back and lets go of the mutex. False while that takes another call, as when
 * a strategy that does not start a VM by itself still waits for the instance.
 */
export async function releaseAsActive(at: SiteView): Promise<boolean> {
  const { vm, instance } = at;
  const state = intendedRunState(at);
  if (!vm || !state) return true;
  let restored = restoredFields(state);
  const startsItself = !state.paused && (restored.running === true || restored.runStrategy === 'Always');
  const hasInstance = instance !== undefined && instance.metadata.deletionTimestamp === undefined;
  if (state.on && !startsItself && !hasInstance) {
    if (hasRunFields(vm, startFields(state))) await matchPause(at, state);
    else await patchVm(at, { spec: startFields(state) });
    return false;
  }
  if (!state.on && restored.runStrategy === 'RerunOnFailure') {
    const parking = await advanceParking(at.site, vm, instance);
    if (parking === 'UnderWay') return false;
    if (parking === 'Impossible') restored = HALTED;
  }
  const annotations = { ...UNLOCKED, [Annotations.standby]: null, [Annotations.copyDigest]: null };
  await patchVm(at, { metadata: { annotations }, spec: { ...restored, ...unparked(vm) } });
  return true;
}

/** Leaves the VM halted, marked as the standby, and with no owner. */
export async function releaseAsStandby(at: SiteView): Promise<void> {
  const { running, runStrategy, on = false, paused } = intendedRunState(at) ?? {};
  const state = JSON.stringify({ running, runStrategy, on, paused });
  const annotations = { ...UNLOCKED, [Annotations.standby]: state };
  await patchVm(at, { metadata: { annotations }, spec: { ...HALTED, ...unparked(at.vm) } });
}
