// KubeVirt's restores and snapshots. Either locks a VM's run state, and a restore deletes the claims that it replaces.
import { VirtualMachineRestore, type VirtualMachine } from '@site-recovery/api';
import { isNotFound } from '@site-recovery/kube';
import type { SiteView } from '../estate/estate';
import type { Site } from '../estate/site';
import { disksOf } from './disks';

function isUnfinished({ metadata, status }: VirtualMachineRestore): boolean {
  const hasFailed = status?.conditions?.some(({ type }) => type === 'Failure');
  return !metadata.deletionTimestamp && !status?.complete && !hasFailed;
}

function claimsOf(site: Site, vm: VirtualMachine): string[] {
  const volumes = site.resources.get(vm)?.spec.volumes ?? [];
  return [
    ...disksOf(vm).map(({ claimName }) => claimName),
    ...volumes.flatMap((it) => it.backingClaimName ?? it.sourceClaimName ?? []),
  ];
}

/**
 * One that waits for the VM to stop has left no mark on it yet. Nor has one that makes a VM of another name in place,
 * although it deletes this VM's claims for that.
 */
function restoreOf(site: Site, vm: VirtualMachine, restores: VirtualMachineRestore[]): string | undefined {
  const concernsVm = ({ spec, status }: VirtualMachineRestore): boolean =>
    spec.target.name === vm.metadata.name ||
    (status?.restores ?? []).some(({ persistentVolumeClaim }) =>
      claimsOf(site, vm).includes(persistentVolumeClaim),
    );
  const name =
    vm.status?.restoreInProgress ??
    restores.find((restore) => isUnfinished(restore) && concernsVm(restore))?.metadata.name;
  return name && `the VirtualMachineRestore ${name}`;
}

/** The restore or snapshot that has locked the VM, or will once it stops. */
export function lockOn({ site, vm }: SiteView): string | undefined {
  if (!vm) return undefined;
  const snapshot = vm.status?.snapshotInProgress;
  return (
    restoreOf(site, vm, site.restores.byIndex('namespace', vm.metadata.namespace ?? '')) ??
    (snapshot && `the VirtualMachineSnapshot ${snapshot}`)
  );
}

export function describeLock(lock: string, siteName: string): string {
  return `${lock} at ${siteName} is unfinished, and KubeVirt cannot restore or snapshot a protected VM; delete it`;
}

/** Asks the API server, for a step that cannot be taken back. */
export async function readRestore(site: Site, vm: VirtualMachine): Promise<string | undefined> {
  try {
    return restoreOf(
      site,
      vm,
      await site.client.list(VirtualMachineRestore, { namespace: vm.metadata.namespace }),
    );
  } catch (error) {
    if (isNotFound(error)) return restoreOf(site, vm, []);
    throw error;
  }
}
