// Every page of the console needs these. They import no schema, which keeps zod out of its first load.
import type { Condition } from './conditions';
import type { ClusterId, VmRef } from './fields';
import type { ProtectionZone, ZoneCluster } from './kinds/protection-zone';

export const CLUSTER_IDS = ['cluster1', 'cluster2'] as const;

export function otherCluster(id: ClusterId): ClusterId {
  return id === 'cluster1' ? 'cluster2' : 'cluster1';
}

/** `namespace/name`, as VMs are written in messages and keyed in caches. */
export function vmKey(ref: VmRef): string {
  return `${ref.namespace}/${ref.name}`;
}

export function findCondition(
  object: { status?: { conditions?: Condition[] } } | undefined,
  type: string,
): Condition | undefined {
  return object?.status?.conditions?.find((candidate) => candidate.type === type);
}

/** Reads a cluster as users may write it: by clusterID or by name. */
export function resolveCluster(zone: ProtectionZone, idOrName: string): ClusterId | undefined {
  return zone.spec.clusters.find(({ clusterID, name }) => clusterID === idOrName || name === idOrName)
    ?.clusterID;
}

export function zoneCluster(zone: ProtectionZone, id: ClusterId): ZoneCluster {
  const found = zone.spec.clusters.find(({ clusterID }) => clusterID === id);
  if (!found) throw new Error(`Zone ${zone.metadata.name} has no cluster with clusterID ${id}`);
  return found;
}
