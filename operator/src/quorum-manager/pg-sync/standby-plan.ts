import {
  Annotations,
  otherCluster,
  type ClusterId,
  type ProtectionZone,
  type VirtualMachine,
} from '@site-recovery/api';
import { memoize } from '@site-recovery/kube';
import type { SiteView, VmView } from '../estate/estate';
import type { Fingerprint } from '../estate/fingerprints';
import type { Site } from '../estate/site';
import { isSwitched } from '../vm/disks';
import { macAddressesOf } from '../vm/identity';
import { lockedBy } from '../vm/mutex';
import { dependenciesOf, networkKey, type Dependency } from '../vm/references';
import { runStateOf } from '../vm/run-state';
import { isCurrentStandby, standbyOf } from '../vm/standby';
import { unreplicatedAt } from '../vm/volumes';
import { resourceAt } from '../witness/store';

/** What separates a VM's standby from being current. The controller acts on it, and the check reports it. */
export interface StandbyPlan {
  /** The standby to store, if the one there is missing or differs. */
  vm?: VirtualMachine;
  /** What to copy from the active site. */
  copies: Dependency[];
  /** What only a person can mend. */
  obstacles: string[];
  /** What the standby lacks and cannot be given. It keeps that one VM from starting, and no other. */
  missing: Dependency[];
}

/** Every cluster has its own. */
const isLocal = ({ kind, name }: Dependency): boolean => kind === 'ConfigMap' && name === 'kube-root-ca.crt';

export function isStandby(vm: VirtualMachine | undefined): boolean {
  return vm?.metadata.annotations?.[Annotations.standby] !== undefined;
}

/** Why the other site refused a wanted standby. It lasts until another standby is wanted. */
export const standbyRefusals = new WeakMap<VirtualMachine, string>();

// Every check of a group asks these two about each member, and few members have changed since the last.
const standbyFor = memoize(
  (vm: VirtualMachine, instance: SiteView['instance'], zone: ProtectionZone, from: ClusterId) =>
    standbyOf(vm, { ...runStateOf(vm, instance), macAddresses: macAddressesOf(instance) }, zone, from),
);
const isUpToDate = memoize((wanted: VirtualMachine, actual: VirtualMachine) =>
  isCurrentStandby(actual, wanted),
);

export function wantedStandby(
  vm: VirtualMachine,
  { site, instance }: SiteView,
  zone: ProtectionZone,
): VirtualMachine {
  return standbyFor(vm, instance, zone, site.id);
}

export function planStandby(view: VmView, zone: ProtectionZone, standbySite: ClusterId): StandbyPlan {
  const from = otherCluster(standbySite);
  const [active, standby] = [view.at[from], view.at[standbySite]];
  const blocked = (obstacle: string): StandbyPlan => ({ copies: [], missing: [], obstacles: [obstacle] });
  if (standby.vm && !isSwitched(standby.vm, view.request?.status?.resourceName))
    return blocked('a VM of that name that is not ours is there; remove or rename it');

  // While a VM is being moved, or its site is away, its last copy is the best there is.
  const settled = active.site.live && !lockedBy(active.vm) && !isStandby(active.vm);
  const source = settled ? active.vm : undefined;
  if (!source) {
    return standby.vm
      ? planDependencies(standby.vm, standby.site)
      : blocked('it has no standby, and the active VM cannot be read');
  }
  const strays = unreplicatedAt({ ...active, instance: undefined, resource: resourceAt(view, from) });
  if (strays.length > 0)
    return blocked(
      `its disk ${strays.join(', ')} is not replicated; list it in the ProtectionRequest’s spec.includeDisks, or take that change back`,
    );

  const wanted = wantedStandby(source, active, zone);
  const isCurrent = standby.vm && isUpToDate(wanted, standby.vm);
  const plan = planDependencies(wanted, standby.site, active.site);
  if (isCurrent) return plan;
  const refusal = standbyRefusals.get(wanted);
  if (refusal) plan.obstacles.push(`its standby cannot be stored: ${refusal}`);
  return { ...plan, vm: wanted };
}

/** What a VM refers to, as the site `to` has it. Without `from`, nothing can be copied or compared. */
export function planDependencies(vm: VirtualMachine, to: Site, from?: Site): StandbyPlan {
  const plan: StandbyPlan = { copies: [], obstacles: [], missing: [] };
  for (const dependency of dependenciesOf(vm).filter((candidate) => !isLocal(candidate))) {
    const { kind, name, optional } = dependency;
    const ref = { name, namespace: vm.metadata.namespace };
    const [original, copy] = [from?.dependencies[kind].get(ref), to.dependencies[kind].get(ref)];
    if (!original) {
      if (!copy && !optional) plan.missing.push(dependency);
    } else if (!copy || needsCopy(original, copy)) {
      plan.copies.push(dependency);
    } else if (copy.digest !== original.digest) {
      plan.obstacles.push(
        `${kind} ${name} differs there and was not put there by us; make the two equal, or delete that one`,
      );
    }
  }
  return plan;
}

/** By `namespace/name`. A standby names its networks as its own site does. */
export function missingNetworks(site: Site, standby: VirtualMachine): string[] {
  return (standby.spec.template.spec.networks ?? [])
    .flatMap(({ multus }) =>
      multus ? [networkKey(standby.metadata.namespace ?? '', multus.networkName)] : [],
    )
    .filter((key) => !site.networks.get(key));
}

/**
 * An object is overwritten only if it still holds what was last copied, so nobody's edit is lost. After a
 * failover our copy is the active one, and it is what remembers that.
 */
export function needsCopy(active: Fingerprint, standby: Fingerprint): boolean {
  const lastCopied = standby.copiedDigest ?? active.copiedDigest;
  if (lastCopied === undefined || lastCopied === active.digest) return false;
  return standby.digest === lastCopied || standby.digest === active.digest;
}
