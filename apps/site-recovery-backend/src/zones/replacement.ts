import {
  otherCluster,
  zoneCluster,
  type ClusterId,
  type ProtectionZone,
  type ZoneClusterStatus,
} from '@site-recovery/api';

/** Why a working kubeconfig that leads to the cluster `clusterUid` may not become a site's. */
export function objectionToCluster(
  zone: ProtectionZone,
  site: ClusterId,
  clusterUid: string | undefined,
  isNewCluster: boolean,
): string | undefined {
  const statusOf = (id: ClusterId): ZoneClusterStatus | undefined =>
    zone.status?.clusters?.find(({ clusterID }) => clusterID === id);
  const { name } = zoneCluster(zone, site);
  const { uid: pinned = clusterUid, reachable, replacementUID } = statusOf(site) ?? {};
  if (pinned === clusterUid) return undefined;
  if (!isNewCluster) return `It leads to another cluster than ${name}.`;
  const other = otherCluster(site);
  if (statusOf(other)?.uid === clusterUid)
    return `It leads to ${zoneCluster(zone, other).name}, the zone’s other site.`;
  return reachable && !replacementUID
    ? `${name} still answers, so it cannot be replaced by a new cluster.`
    : undefined;
}
