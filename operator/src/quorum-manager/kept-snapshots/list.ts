import { CLUSTER_IDS, ProtectionRequest, type ListedSnapshot } from '@site-recovery/api';
import { Outcome, type Manager } from '@site-recovery/kube';
import type { Estate, VmView } from '../estate/estate';
import { refOfKey, requestedVms, watchReplication } from '../estate/watches';
import { resourceAt } from '../witness/store';

/** Oldest first. A site that is away keeps the entries that it last had. */
export function keptSnapshots(view: VmView): ListedSnapshot[] {
  const listed = view.request?.status?.keptSnapshots ?? [];
  return CLUSTER_IDS.flatMap((cluster): ListedSnapshot[] => {
    if (!view.at[cluster].site.resources.live) return listed.filter((each) => each.cluster === cluster);
    const { spec, status } = resourceAt(view, cluster) ?? {};
    const disksBytes = spec?.volumes.reduce((sum, { sizeBytes }) => sum + sizeBytes, 0) ?? 0;
    // An older agent does not say which it needs, and would not discard one.
    return (status?.replica?.snapshots ?? []).map(
      ({ sizeBytes = disksBytes, inUse = true, ...snapshot }) => ({
        ...snapshot,
        cluster,
        node: status?.placement?.nodeName,
        sizeBytes,
        inUse,
      }),
    );
  }).sort((a, b) => a.createdAt.localeCompare(b.createdAt));
}

/** Copies both sites' snapshots to the ProtectionRequest, so that nobody needs a site's API to list them. */
export function addSnapshotLister(manager: Manager, estate: Estate): void {
  const controller = manager.controller({
    name: 'kept-snapshots',
    kind: ProtectionRequest.kind,
    patienceMs: estate.precedence.vmReportMs,
    async reconcile(key) {
      const view = estate.view(refOfKey(key));
      const { request, record } = view;
      // Each write would cost a failover that holds the record a retry.
      if (!request?.status || record?.heldBy) return Outcome.done;
      const kept = keptSnapshots(view);
      const status = { ...request.status, keptSnapshots: kept.length > 0 ? kept : undefined };
      await estate.client.patchStatus(ProtectionRequest, request, status, { compareAndSet: true });
      return Outcome.done;
    },
  });
  watchReplication(controller, estate, requestedVms(estate));
}
