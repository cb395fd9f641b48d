// Gives a stopped VM the strategy RerunOnFailure without booting it. KubeVirt makes an instance whenever a VM
// takes that strategy, and leaves the VM off only after one was stopped. So it gets one that no node can run.
import { GROUP, VirtualMachineInstance, type VirtualMachine } from '@site-recovery/api';
import type { Site } from '../estate/site';
import { askKubeVirt, clearFromStatus } from './subresources';

/** No node has this label. Unlike a node selector, it can be added to a VM whose instancetype has one. */
const NOWHERE = { topologyKey: `${GROUP}/nowhere`, maxSkew: 1, whenUnsatisfiable: 'DoNotSchedule' };

const constraintsOf = (vm: VirtualMachine | undefined): { topologyKey: string }[] =>
  vm?.spec.template.spec.topologySpreadConstraints ?? [];

export function isParked(vm: VirtualMachine | undefined): boolean {
  return constraintsOf(vm).some(({ topologyKey }) => topologyKey === NOWHERE.topologyKey);
}

/** The part of a patch of the VM's spec that lets it be scheduled again. */
export function unparked(vm: VirtualMachine | undefined): object {
  if (!isParked(vm)) return {};
  const own = constraintsOf(vm).filter(({ topologyKey }) => topologyKey !== NOWHERE.topologyKey);
  return { template: { spec: { topologySpreadConstraints: own.length > 0 ? own : null } } };
}

/** Takes the next step. After `Done` or `Impossible`, the caller writes `unparked`. */
export async function advanceParking(
  site: Site,
  vm: VirtualMachine,
  instance: VirtualMachineInstance | undefined,
): Promise<'UnderWay' | 'Done' | 'Impossible'> {
  const { runStrategy, stateChangeRequests = [], conditions = [] } = vm.status ?? {};
  if (!isParked(vm)) {
    const template = { spec: { topologySpreadConstraints: [...constraintsOf(vm), NOWHERE] } };
    const spec = { running: null, runStrategy: 'RerunOnFailure', template };
    await site.client.patch(site.vms.type, vm, { spec }, { resourceVersion: vm.metadata.resourceVersion });
    return 'UnderWay';
  }
  if (!instance && conditions.some(({ type, status }) => type === 'Failure' && status === 'True'))
    return 'Impossible';
  if (runStrategy !== 'RerunOnFailure' || stateChangeRequests.length > 0) return 'UnderWay';
  // Past the cache, which may show the VM's new status before its instance.
  const current = await site.client.get(VirtualMachineInstance, vm);
  if (!current) {
    // KubeVirt counts that instance as a failed start, and would show CrashLoopBackOff until the next one.
    const cleared = vm.status?.startFailure && (await clearFromStatus(site, vm, 'startFailure'));
    return cleared ? 'UnderWay' : 'Done';
  }
  if (!current.metadata.deletionTimestamp) await askKubeVirt(site, vm, 'stop');
  return 'UnderWay';
}
