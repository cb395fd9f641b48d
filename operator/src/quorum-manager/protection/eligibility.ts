// Whether a VM can be protected, found out before anything is touched.
import { DataVolume, type VirtualMachine, type VirtualMachineInstance } from '@site-recovery/api';
import { ApiError } from '@site-recovery/kube';
import type { Site } from '../estate/site';
import { disksOf } from '../vm/disks';
import { lockOn } from '../vm/locks';
import { revisionName } from '../vm/references';
import { assessAt } from './recoverability';

/** What rules the VM out until someone changes it. Each names the cause and the mend. */
export function refusals(
  site: Site,
  vm: VirtualMachine,
  instance: VirtualMachineInstance | undefined,
): string[] {
  return assessAt(site, vm, instance).refusals.map(({ message }) => message);
}

/** The fields of a standby that this site's KubeVirt is too old to know, in its API server's words. */
export async function unknownFields(site: Site, standby: VirtualMachine): Promise<string | undefined> {
  try {
    await site.client.create(site.vms.type, standby, { dryRun: true });
    return undefined;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    // Admission comes after decoding, and may well object while the namespace and the revisions are not there.
    return /unknown field .*/.exec(error.message)?.[0];
  }
}

/** What is not ready yet, and may well become so by itself. */
export async function pendingPrerequisite(site: Site, vm: VirtualMachine): Promise<string | undefined> {
  const { namespace } = vm.metadata;
  const lock = lockOn({ site, vm });
  if (lock) return `${lock} to end or be deleted`;
  for (const matcher of ['instancetype', 'preference'] as const) {
    const name = revisionName(vm, matcher);
    if (vm.spec[matcher] && !(name && site.dependencies.ControllerRevision.get({ name, namespace })))
      return `KubeVirt to resolve the VM’s ${matcher}${name ? `, whose ControllerRevision ${name} is missing` : ''}`;
  }
  for (const { claimName: name } of disksOf(vm)) {
    const dataVolume = await site.client.get(DataVolume, { name, namespace });
    const phase = dataVolume?.status?.phase;
    if (dataVolume && phase !== 'Succeeded')
      return `the DataVolume ${name} to finish (it is ${phase ?? 'new'})`;
    if (site.claims.get({ name, namespace })?.status?.phase !== 'Bound')
      return `the claim ${name} to exist and be Bound`;
  }
  return undefined;
}
