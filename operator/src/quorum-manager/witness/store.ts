import {
  CLUSTER_IDS,
  ProtectionRequest,
  type ClusterId,
  type DRBDResource,
  type WitnessRecord,
} from '@site-recovery/api';
import type { Estate, VmView } from '../estate/estate';
import { now } from '../estate/text';
import { lapsesAfter } from '../replication-monitor/lapses';
import { isOlderThan, rebuild, type SiteMemory } from './rebuild';

/** A site's DRBDResource, unless it is a leftover of an earlier protection of a VM of that name. */
export function resourceAt({ request, at }: VmView, site: ClusterId): DRBDResource | undefined {
  const { resource } = at[site];
  return resource?.spec.resourceName === request?.status?.resourceName ? resource : undefined;
}

/** Whether a site knows more than the record does, as after the quorum cluster was restored from a backup. */
export function isOutdated(view: VmView): boolean {
  const { record } = view;
  return CLUSTER_IDS.some((site) => {
    const resource = resourceAt(view, site);
    return record !== undefined && resource !== undefined && isOlderThan(record, site, resource.spec);
  });
}

/** Stores a record, but only if the request is still exactly as the view saw it. */
export async function storeRecord(
  estate: Estate,
  { request, record }: VmView,
  next: WitnessRecord,
  { urgent = false } = {},
): Promise<void> {
  if (!request || next === record) return;
  const recentLapses = lapsesAfter(request, next, now());
  const status = { ...request.status, witness: next, activeCluster: next.owner, recentLapses };
  await estate.client.patchStatus(ProtectionRequest, request, status, { compareAndSet: true, urgent });
}

export async function changeRecord(
  estate: Estate,
  view: VmView,
  change: (record: WitnessRecord, now: string) => WitnessRecord,
): Promise<void> {
  if (!view.record) return;
  if (isOutdated(view)) throw new Error('its witness record is older than a site’s, and is being rebuilt');
  await storeRecord(estate, view, change(view.record, now()));
}

/** A record made from whichever sites can be read now. Caches will not do: they may be behind. */
export async function readRebuiltRecord(
  view: VmView,
  resourceName: string,
): Promise<WitnessRecord | undefined> {
  const memories = await Promise.all(
    CLUSTER_IDS.map(async (id): Promise<[ClusterId, SiteMemory | undefined]> => {
      const { site } = view.at[id];
      const resource = site.resources.live ? await site.client.get(site.resources.type, view.ref) : undefined;
      const isOurs = resource?.spec.resourceName === resourceName && resource.spec.site === id;
      return [id, isOurs ? { orders: resource.spec, report: resource.status?.replica ?? {} } : undefined];
    }),
  );
  const lastSeen = CLUSTER_IDS.flatMap((id) => view.at[id].resource?.spec ?? []).filter(
    (spec) => spec.resourceName === resourceName,
  );
  return rebuild(Object.fromEntries(memories), lastSeen);
}
