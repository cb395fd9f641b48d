// A site's Secret leads to another cluster than the one that the zone was installed on.
import { DRBDResource, Labels, SiteRebuild, type ClusterId } from '@site-recovery/api';
import { isNotFound, keyOf, PersistentVolume, PersistentVolumeClaim } from '@site-recovery/kube';
import { findAny, type Scope } from './scope';

/**
 * Something of the zone's that the cluster holds already, as the lost cluster would on its return, or one restored
 * from its backup. A failback would take such a claim for a replica, and boot from old data.
 */
export async function findRemnant(site: Scope, zoneNamespace: string): Promise<string | undefined> {
  const labelSelector = `${Labels.zone}=${zoneNamespace}`;
  for (const type of [DRBDResource, PersistentVolumeClaim, PersistentVolume]) {
    const found = await findAny(site, type, { labelSelector });
    if (found) return `${type.kind} ${keyOf(found)}`;
  }
  return undefined;
}

/** Whether a SiteRebuild for exactly this change has passed its point of no return, and is under way. */
export async function isConfirmed(
  { client, signal }: Scope,
  namespace: string,
  change: { site: ClusterId; from: string; to: string },
): Promise<boolean> {
  const rebuilds = await client.list(SiteRebuild, { namespace, signal }).catch((error: unknown) => {
    if (isNotFound(error)) return [];
    throw error;
  });
  return rebuilds.some(
    ({ spec, status }) =>
      status?.committedAt !== undefined &&
      !status.completedAt &&
      status.cluster === change.site &&
      status.previousClusterUID === change.from &&
      spec.clusterUID === change.to,
  );
}
