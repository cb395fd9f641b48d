import {
  Annotations,
  DRBDNode,
  DRBDResource,
  Finalizers,
  Labels,
  ProtectionRequest,
  SYSTEM_NAMESPACE,
  TestFailover,
  type ProtectionZone,
  WORKLOAD_MANAGER_LEASE,
} from '@site-recovery/api';
import { ConfigMap, errorMessage, keyOf, Lease, Secret } from '@site-recovery/kube';
import { holdsOthers } from './changes';
import type { Context } from './context';
import { reportSite } from './install';
import { allFinished } from './inventory';
import { MANAGED_SELECTOR, zoneOf } from './manifest';
import { findAny } from './scope';
import { checkIdentity } from './site-checks';
import type { SiteConnection } from './site-monitor';
import { sentence, type Finding, type SiteReport } from './status';
import { CERTIFICATE_SECRET, isGenerated } from './webhook-certificate';
import type { Site } from './zone-session';

const QUORUM_MANAGER_LEASE = 'site-recovery-quorum-manager';

type Removal =
  | { state: 'Done' }
  /** The zone must keep running. */
  | { state: 'InUse'; finding: Finding }
  | { state: 'Waiting'; sites: SiteReport[] };

/** Removes a zone from all three clusters, but only once all of them show that it protects nothing. */
export async function uninstall(
  context: Context,
  namespace: string,
  zone: ProtectionZone,
  sites: Site[],
): Promise<Removal> {
  const request = await findAny(context.quorum, ProtectionRequest, { namespace });
  if (request)
    return inUse(
      `ProtectionRequest ${request.metadata.name} exists. Delete every ProtectionRequest to unprotect its VM.`,
    );
  const drill = await endDrills(context, namespace);
  if (drill) return keepsRunning(`until the drill ${drill} has been cleaned up.`, false);

  const abandoned = (zone.metadata.annotations?.[Annotations.abandonSites] ?? '')
    .split(',')
    .map((name) => name.trim());
  const obstacles = new Map<Site, string>();
  const connections = new Map<Site, SiteConnection>();
  const stuckAt = (site: Site, why: string): void => {
    const { clusterID, name } = site.cluster;
    if (!abandoned.includes(clusterID) && !abandoned.includes(name)) obstacles.set(site, why);
  };
  for (const site of sites) {
    const doubt = checkIdentity(
      site,
      sites.find((other) => other !== site),
      context.quorumUid,
    );
    if (doubt) stuckAt(site, doubt.message);
    else if (site.connection) connections.set(site, site.connection);
  }
  for (const [site, { scope }] of connections) {
    const labelSelector = `${Labels.zone}=${namespace}`;
    const disks = await findAny(scope, DRBDResource, { labelSelector }).catch((error: unknown) => {
      connections.delete(site);
      stuckAt(site, sentence(errorMessage(error)));
      return undefined;
    });
    if (disks) {
      return inUse(
        `${site.cluster.name} still has its DRBDResource ${keyOf(disks)}. Apply that VM’s ProtectionRequest again, then delete it to unprotect the VM.`,
      );
    }
  }
  if (obstacles.size === 0) {
    await Promise.all(
      [...connections].map(([site, connection]) =>
        leaveSite(connection, namespace).catch((error: unknown) =>
          stuckAt(site, sentence(errorMessage(error))),
        ),
      ),
    );
  }
  if (obstacles.size > 0)
    return { state: 'Waiting', sites: sites.map((site) => reportStuck(site, obstacles)) };
  await leaveQuorum(context, namespace);
  return { state: 'Done' };
}

function keepsRunning(howLong: string, stalled: boolean): Removal {
  const message = `The zone is being deleted, but keeps running ${howLong}`;
  return { state: 'InUse', finding: { reason: 'ZoneInUse', message, stalled, polled: true } };
}

function inUse(why: string): Removal {
  return keepsRunning(`while it protects a VM: ${why}`, true);
}

/** Only the quorum manager can clean a drill up and lift its finalizer. Names one that it still has to. */
async function endDrills({ quorum }: Context, namespace: string): Promise<string | undefined> {
  const { client, signal } = quorum;
  if (!(await findAny(quorum, TestFailover, { namespace }))) return undefined;
  const drills = await client.list(TestFailover, { namespace, signal });
  const unfinished = drills.filter(({ metadata }) => metadata.finalizers?.includes(Finalizers.operation));
  await allFinished(unfinished.map((drill) => client.delete(TestFailover, drill, { signal })));
  return unfinished[0]?.metadata.name;
}

function reportStuck(site: Site, obstacles: Map<Site, string>): SiteReport {
  const why = obstacles.get(site);
  if (why === undefined) return reportSite(site, []);
  const { clusterID, name } = site.cluster;
  const message = `Cannot uninstall from ${name}. ${why} If that site is gone for good, annotate the zone with ${Annotations.abandonSites}=${clusterID} (or cluster1,cluster2 for both).`;
  return reportSite(site, [{ reason: 'UninstallBlocked', message, stalled: true, polled: true }]);
}

async function leaveSite({ scope, inventory }: SiteConnection, zoneNamespace: string): Promise<void> {
  await inventory.remove((await inventory.objects()).filter((object) => zoneOf(object) === zoneNamespace));

  // Each zone has a ConfigMap here. Ours went first, so of two zones that leave at once, one sees none.
  const otherZone = await findAny(scope, ConfigMap, {
    namespace: SYSTEM_NAMESPACE,
    labelSelector: `${MANAGED_SELECTOR},${Labels.zone}`,
  });
  if (otherZone ?? (await findAny(scope, DRBDResource, {}))) return;

  await inventory.remove(
    (await inventory.objects()).filter((object) => !zoneOf(object) && !holdsOthers(object)),
  );
  const { client, signal } = scope;
  // The manager has lost the right to release it, and the next zone's would wait for it to expire.
  const lease = await client.get(
    Lease,
    { namespace: SYSTEM_NAMESPACE, name: WORKLOAD_MANAGER_LEASE },
    { signal },
  );
  if (lease) await client.patch(Lease, lease, { spec: { holderIdentity: '' } }, { signal });
  if (!(await findAny(scope, DRBDNode, {}))) return;
  const nodes = await client.list(DRBDNode, { signal });
  await allFinished(nodes.map((node) => client.delete(DRBDNode, node, { signal })));
}

export async function leaveQuorum({ quorum, inventory }: Context, namespace: string): Promise<void> {
  const { client, signal } = quorum;
  const certificate = await client.get(Secret, { namespace, name: CERTIFICATE_SECRET }, { signal });
  if (certificate && isGenerated({ ...certificate, apiVersion: Secret.apiVersion, kind: Secret.kind })) {
    const { resourceVersion } = certificate.metadata;
    await client.delete(Secret, certificate, { preconditions: { resourceVersion }, signal });
  }
  await inventory.remove((await inventory.objects()).filter((object) => zoneOf(object) === namespace));
  // The leader has lost the right to release it, and the next zone here would wait for it to expire.
  await client.delete(Lease, { namespace, name: QUORUM_MANAGER_LEASE }, { signal });
}
