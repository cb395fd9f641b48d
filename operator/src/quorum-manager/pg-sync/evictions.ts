// A VM on DRBD cannot migrate, so an eviction that is not refused shuts it down.
import { otherCluster, type WitnessRecord } from '@site-recovery/api';
import { keyOf } from '@site-recovery/kube';
import type { Estate, SiteView, VmView } from '../estate/estate';
import { deschedulerOptOut } from '../vm/descheduler';
import { isSwitched } from '../vm/disks';
import { evictedOwner, lockedBy, patchVm, stopVm } from '../vm/mutex';
import { activeRunState, runStateOf, staysCrashed, type RunState } from '../vm/run-state';
import { askKubeVirt } from '../vm/subresources';
import { needsRestart } from '../vm/volumes';
import { isStandby } from './standby-plan';

/** The strategies under which KubeVirt leaves a VM off after a clean shutdown. */
const LEFT_OFF = ['RerunOnFailure', 'Manual', 'Once'];

function isActiveOnDrbd({ site, vm, resource }: SiteView): boolean {
  if (!site.live || !resource || lockedBy(vm) || isStandby(vm)) return false;
  return isSwitched(vm, resource.spec.resourceName) && needsRestart(resource.spec.volumes);
}

/** KubeVirt passes the annotation on to a running VM's pod. */
export async function optOutOfDescheduling(
  _estate: Estate,
  view: VmView,
  record: WitnessRecord,
): Promise<void> {
  const at = view.at[record.owner];
  const metadata = at.vm && !record.awaiting && isActiveOnDrbd(at) && deschedulerOptOut(at.vm);
  if (metadata) await patchVm(at, { spec: { template: { metadata } } });
}

/**
 * The state that a VM was in before an eviction shut it down, which KubeVirt takes for its owner's wish. The standby
 * still has that state. A VM that was asked to stop counts as off from the request on, so its standby has not.
 */
export function stateBeforeEviction(view: VmView, record: WitnessRecord): RunState | undefined {
  const [at, { vm: standby }] = [view.at[record.owner], view.at[otherCluster(record.owner)]];
  const { site, vm, instance, resource } = at;
  if (!vm || !standby || !isActiveOnDrbd(at) || !LEFT_OFF.includes(vm.spec.runStrategy ?? ''))
    return undefined;
  const evicted = site.evictedInstances.get(keyOf(vm)) ?? resource?.status?.evictedInstance;
  if (evicted === undefined || (instance && instance.metadata.uid !== evicted)) return undefined;
  // A guest that outlasts its grace period is killed, which counts as a crash.
  const isOff = !runStateOf(vm, instance).on || staysCrashed(vm, instance);
  if (!isOff || vm.status?.stateChangeRequests?.length) return undefined;
  const before = activeRunState(standby);
  return before?.on && before.runStrategy === vm.spec.runStrategy ? before : undefined;
}

/**
 * KubeVirt takes no request to start a Once VM. That one is halted under the mutex, which ends its finished instance,
 * and is then resumed like any VM whose lock owner has gone.
 */
export async function startAfterEviction(estate: Estate, at: SiteView, before: RunState): Promise<void> {
  const { site, vm, instance } = at;
  if (vm && before.runStrategy !== 'Once') await askKubeVirt(site, vm, 'start', { paused: before.paused });
  else if (instance) await stopVm(estate, at, evictedOwner(estate, instance), before);
}
