// KubeVirt's restores and snapshots. Either locks a VM's run state, and a restore deletes the claims that it replaces.
import { VirtualMachineRestore, type VirtualMachine } from '@site-recovery/api';
import { isNotFound, keyOf } from '@site-recovery/kube';
import type { SiteView } from '../estate/estate';
import type { Site } from '../estate/site';

function isUnfinished({ metadata, status }: VirtualMachineRestore): boolean {
  const hasFailed = status?.conditions?.some(({ type }) => type === 'Failure');
  return !metadata.deletionTimestamp && !status?.complete && !hasFailed;
}

/** One that waits for the VM to stop has left no mark on it yet. */
function restoreOf(vm: VirtualMachine, restores: VirtualMachineRestore[]): string | undefined {
  const name =
    vm.status?.restoreInProgress ??
    restores.find((restore) => restore.spec.target.name === vm.metadata.name && isUnfinished(restore))
      ?.metadata.name;
  return name && `the VirtualMachineRestore ${name}`;
}

/** The restore or snapshot that has locked the VM, or will once it stops. */
export function lockOn({ site, vm }: SiteView): string | undefined {
  if (!vm) return undefined;
  const snapshot = vm.status?.snapshotInProgress;
  return (
    restoreOf(vm, site.restores.byIndex('vm', keyOf(vm))) ??
    (snapshot && `the VirtualMachineSnapshot ${snapshot}`)
  );
}

export function describeLock(lock: string, siteName: string): string {
  return `${lock} at ${siteName} is unfinished, and KubeVirt cannot restore or snapshot a protected VM; delete it`;
}

/** Asks the API server, for a step that cannot be taken back. */
export async function readRestore({ client }: Site, vm: VirtualMachine): Promise<string | undefined> {
  try {
    return restoreOf(vm, await client.list(VirtualMachineRestore, { namespace: vm.metadata.namespace }));
  } catch (error) {
    if (isNotFound(error)) return restoreOf(vm, []);
    throw error;
  }
}
