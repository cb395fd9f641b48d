import {
  Annotations,
  CLUSTER_IDS,
  DRBDResource,
  resolveCluster,
  type ClusterId,
  type WitnessRecord,
} from '@site-recovery/api';
import {
  Controller,
  mergePatchBetween,
  type Logger,
  type Manager,
  type MergePatch,
} from '@site-recovery/kube';
import type { Estate, VmView } from '../estate/estate';
import { now } from '../estate/text';
import { refOfKey, requestedVms, watchReplication } from '../estate/watches';
import { Deputy } from './deputy';
import { answer, changesIncarnation, confirmOwner, endReseed, ordersFor, spendConsent } from './record';
import { isOutdated, readRebuiltRecord, resourceAt, storeRecord } from './store';

type Work = (() => Promise<unknown>) | undefined;

/**
 * The witness runs in both replicas. One controller changes records; one for each site copies stored records
 * to it. So a grant is always recorded before it is sent, and a dead site never holds up the other's.
 * Of a site's cache it needs the DRBDResources alone, so no trouble with another kind keeps a guest frozen.
 */
export function addWitness(manager: Manager, estate: Estate): void {
  const deputy = new Deputy(() => manager.isLeader);
  const add = (name: string, findWork: (view: VmView, log: Logger) => Work): void => {
    const controller = new Controller({
      name,
      kind: 'ProtectionRequest',
      log: manager.log,
      workers: 32,
      backoff: { baseMs: 20, maxMs: 1000 },
      reconcile: (key, { log }) => deputy.handle(`${name}/${key}`, findWork(estate.view(refOfKey(key)), log)),
    });
    watchReplication(controller, estate, requestedVms(estate));
    manager.add({ run: (signal) => controller.run(signal) });
  };
  add('witness', (view, log) => recordWork(estate, view, log));
  for (const site of CLUSTER_IDS) add(`witness-${site}`, (view) => deliveryWork(estate, view, site));
}

function recordWork(estate: Estate, view: VmView, log: Logger): Work {
  const { record, request } = view;
  const resourceName = request?.status?.resourceName;
  if (!record || !resourceName) return undefined;

  const { awaiting, heldBy } = record;
  const awaitedSiteIsBack =
    awaiting && !heldBy && view.at[awaiting].site.resources.live && resourceAt(view, awaiting);
  if (awaitedSiteIsBack || isOutdated(view)) {
    return async () => {
      const rebuilt = await readRebuiltRecord(view, resourceName);
      if (!rebuilt) throw new Error('No site can be read to rebuild the witness record');
      await storeRecord(estate, view, rebuilt);
      log.info({ record: rebuilt }, 'Rebuilt the witness record from the sites');
    };
  }

  const cached = (site: ClusterId): DRBDResource | undefined => resourceAt(view, site);
  const next = decide(estate, view, record, cached);
  if (next === record) return undefined;
  return async () => {
    const toRead = CLUSTER_IDS.filter((site) => changesIncarnation(record, next, site));
    const fresh = new Map<ClusterId, DRBDResource | undefined>();
    for (const site of toRead) fresh.set(site, await view.at[site].site.client.get(DRBDResource, view.ref));
    const confirmed = decide(estate, view, record, (site) =>
      fresh.has(site) ? fresh.get(site) : cached(site),
    );
    await storeRecord(estate, view, confirmed);
    log.info({ record: confirmed }, 'Changed the witness record');
  };
}

function decide(
  estate: Estate,
  { request, at }: VmView,
  record: WitnessRecord,
  resourceOf: (site: ClusterId) => DRBDResource | undefined,
): WitnessRecord {
  const time = now();
  const named = request?.metadata.annotations?.[Annotations.confirmOwner];
  const namedOwner = named === undefined ? undefined : resolveCluster(estate.zone, named);
  let next = namedOwner ? confirmOwner(record, namedOwner, time) : record;
  for (const site of CLUSTER_IDS.filter((id) => at[id].site.resources.live)) {
    next = answer(next, site, resourceOf(site)?.status?.replica ?? {}, time);
  }
  const copy = next.reseeding && resourceOf(next.reseeding.site);
  if (copy)
    next = endReseed(next, { pairing: copy.spec.pairing, usable: copy.status?.replica?.usable }, time);
  return hasPromoted(next, resourceOf(next.owner)) ? spendConsent(next, time) : next;
}

/** Whether the owner is Primary and writing under the record's epoch. */
export function hasPromoted(record: WitnessRecord, resource: DRBDResource | undefined): boolean {
  const replica = resource?.status?.replica;
  return (
    resource?.spec.epoch === record.epoch &&
    replica?.observedRevision === resource.spec.revision &&
    replica.role === 'Primary' &&
    !replica.frozen
  );
}

function deliveryWork(estate: Estate, view: VmView, id: ClusterId): Work {
  const { record } = view;
  const { site } = view.at[id];
  const resource = resourceAt(view, id);
  if (!record || !resource || !site.resources.live || record.awaiting === id || isOutdated(view))
    return undefined;

  const wanted = {
    ...resource.spec,
    ...ordersFor(record, id),
    maxResyncRate: estate.zone.spec.maxResyncRate,
  };
  const change = mergePatchBetween(resource.spec, wanted) as MergePatch<DRBDResource['spec']> | undefined;
  if (!change) return undefined;
  // The whole of the orders goes with its revision, which the API server lets only rise. So a late delivery
  // from the other replica is refused, and never mixes with a newer one.
  const { grant = null, acceptDataLoss = null, ...orders } = ordersFor(record, id);
  return () =>
    site.client.patch(DRBDResource, resource, { spec: { ...change, ...orders, grant, acceptDataLoss } });
}
