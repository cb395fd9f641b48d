import { vmKey, type VmRef } from '@site-recovery/api';
import { keyOf, parseKey, type Controller, type Informer, type KubeObject } from '@site-recovery/kube';
import { DEPENDENCY_KINDS } from '../vm/references';
import type { Estate } from './estate';

/** From a VM's `namespace/name` to the keys that a controller works on. */
export type KeysOfVm = (vm: string) => string[];

export function refOfKey(key: string): VmRef {
  const { name, namespace = '' } = parseKey(key);
  return { name, namespace };
}

/** For a controller whose keys are VMs: only those that a request names. */
export function requestedVms(estate: Estate): KeysOfVm {
  return (vm) => (estate.requests.byIndex('vm', vm).length > 0 ? [vm] : []);
}

/** Wakes a controller for a VM's request and its DRBDResources, and when a site comes or goes. */
export function watchReplication(controller: Controller, estate: Estate, keysOf: KeysOfVm): void {
  controller.watch(estate.requests, { keys: ({ spec }) => keysOf(vmKey(spec.virtualMachineRef)) });
  const everyVm = (): string[] =>
    estate.requests.list().flatMap(({ spec }) => keysOf(vmKey(spec.virtualMachineRef)));
  controller.watch(estate.zones, {
    keys: everyVm,
    when: (before, after) => before.metadata.generation !== after.metadata.generation,
  });
  for (const site of estate.bothSites) {
    controller.watch(site.resources, { keys: (resource) => keysOf(keyOf(resource)), waitForSync: false });
    site.onLiveChange(() => everyVm().forEach((key) => controller.enqueue(key)));
  }
}

/** The same, and also for the VM itself at both sites and for what it uses. */
export function watchVms(controller: Controller, estate: Estate, keysOf: KeysOfVm): void {
  watchReplication(controller, estate, keysOf);
  const watch = <T extends KubeObject>(informer: Informer<T>, vmsOf: (object: T) => KubeObject[]): void => {
    controller.watch(informer, {
      keys: (object) => vmsOf(object).flatMap((vm) => keysOf(keyOf(vm))),
      waitForSync: false,
    });
  };
  for (const site of estate.bothSites) {
    watch(site.vms, (vm) => [vm]);
    watch(site.instances, (instance) => [instance]);
    watch(site.claims, (claim) => site.vmsUsing('PersistentVolumeClaim', claim));
    // A VM that waits to be protected has no standby yet.
    watch(site.networks, () => estate.bothSites.flatMap(({ vms }) => vms.list()));
    watch(site.primaryNetworkNamespaces, ({ metadata }) =>
      estate.bothSites.flatMap(({ vms }) => vms.byIndex('namespace', metadata.name)),
    );
    watch(site.restores, ({ metadata }) => site.vms.byIndex('namespace', metadata.namespace ?? ''));
    watch(site.priorityClasses, () => site.vms.list());
    for (const kind of DEPENDENCY_KINDS) {
      watch(site.dependencies[kind], (object) =>
        estate.bothSites.flatMap((either) => either.vmsUsing(kind, object)),
      );
    }
  }
}
