// A VM on DRBD cannot migrate, so whatever evicts it shuts it down.
import { otherCluster, type WitnessRecord } from '@site-recovery/api';
import { keyOf } from '@site-recovery/kube';
import type { Estate, SiteView, VmView } from '../estate/estate';
import { deschedulerOptOut } from '../vm/descheduler';
import { isSwitched } from '../vm/disks';
import { lockedBy, patchVm } from '../vm/mutex';
import { activeRunState, runStateOf, type RunState } from '../vm/run-state';
import { needsRestart } from '../vm/volumes';
import { isStandby } from './standby-plan';

/** The strategies under which KubeVirt leaves a VM off after a clean shutdown, but takes a request to start it. */
const STARTED_ON_REQUEST = ['RerunOnFailure', 'Manual'];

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
  const { site, vm, instance } = at;
  if (!vm || !standby || !isActiveOnDrbd(at) || !STARTED_ON_REQUEST.includes(vm.spec.runStrategy ?? ''))
    return undefined;
  if (
    !site.evictedVms.has(keyOf(vm)) ||
    runStateOf(vm, instance).on ||
    vm.status?.stateChangeRequests?.length
  )
    return undefined;
  const before = activeRunState(standby);
  return before?.on && before.runStrategy === vm.spec.runStrategy ? before : undefined;
}
