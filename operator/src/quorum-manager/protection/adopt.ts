import { CLUSTER_IDS, isBeingRemoved, otherCluster, type ProtectionRequestStatus } from '@site-recovery/api';
import { isStandby } from '../pg-sync/standby-plan';
import { isSwitched } from '../vm/disks';
import { readRebuiltRecord } from '../witness/store';
import type { ProtectionRun } from './run';

export interface Adoption {
  /** How far the earlier protection had come. */
  progress: 'Protected' | 'Switched' | 'Interrupted';
  status: Partial<ProtectionRequestStatus>;
}

/**
 * Picks up a VM that this zone already replicates, as after the quorum cluster's objects were lost and applied
 * again. Nothing is made or synced anew. Undefined when there is nothing to adopt, or too little is known yet.
 */
export async function adopt({ view }: ProtectionRun): Promise<Adoption | undefined> {
  const visible = CLUSTER_IDS.map((id) => view.at[id]).filter(({ site }) => site.live);
  const found = visible.find(({ resource }) => resource && !isBeingRemoved(resource));
  if (!found?.resource) return undefined;

  const { resourceName, volumes } = found.resource.spec;
  const switched = visible.filter(({ vm }) => isSwitched(vm, resourceName));
  if (switched.length === 0 && visible.length < CLUSTER_IDS.length) return undefined;
  const witness = await readRebuiltRecord(view, resourceName);
  if (!witness) return undefined;

  // Only the first volume tells: a later one may have been added while the VM ran at the other site.
  const holdsClaims = (volumes[0]?.backingClaimName ?? volumes[0]?.sourceClaimName) !== undefined;
  const byClaims = holdsClaims ? found.site.id : otherCluster(found.site.id);
  const originCluster = witness.epoch === 1 ? witness.owner : byClaims;
  const hadStandby =
    switched.some(({ site, vm }) => isStandby(vm) || site.id !== originCluster) || witness.epoch > 1;
  return {
    progress: switched.length === 0 ? 'Interrupted' : hadStandby ? 'Protected' : 'Switched',
    status: { resourceName, originCluster, activeCluster: witness.owner, witness },
  };
}
