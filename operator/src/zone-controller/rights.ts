// Whether each site's credential may do all that this version needs. A newer version may need more.
import { REQUIRED_ZONE_RULES, type ZoneCluster } from '@site-recovery/api';
import { type Client, describeRights, missingRights, type RequestOptions } from '@site-recovery/kube';
import { isOlderThan, type Manifest, zoneOf } from './manifest';
import { isWorkload } from './readiness';
import type { SiteObservation } from './site-checks';
import type { Finding } from './status';

/** What the account may not do, in words. Undefined if it lacks nothing. */
export async function lackedRights(client: Client, options: RequestOptions): Promise<string | undefined> {
  return describeRights(await missingRights(client, REQUIRED_ZONE_RULES, options)) || undefined;
}

function rightsMissing({ name, clusterID }: ZoneCluster, lacks: string): Finding {
  return {
    reason: 'RightsMissing',
    stalled: true,
    message: `The zone’s account at ${name} may not ${lacks}. Run \`tsrctl zone-credential rotate ${clusterID}\` with this version’s tsrctl.`,
  };
}

export function checkRights({ cluster, probe }: SiteObservation): Finding[] {
  return probe?.facts?.lacks ? [rightsMissing(cluster, probe.facts.lacks)] : [];
}

/**
 * A quorum manager that may not watch something counts that site as lost, and fails nothing over to it. So the
 * older one, whose rights suffice, stays until the newer one's are granted.
 */
export function heldUpgrade(
  sites: SiteObservation[],
  installed: Manifest[],
  { namespace, version }: { namespace: string; version: string },
): Finding | undefined {
  const isDue = installed.some(
    (object) => zoneOf(object) === namespace && isWorkload(object) && isOlderThan(version, object),
  );
  if (!isDue || sites.flatMap(checkRights).length === 0) return undefined;
  return {
    reason: 'RightsMissing',
    message: `The upgrade to ${version} waits for that, and the zone runs on as it is.`,
  };
}
