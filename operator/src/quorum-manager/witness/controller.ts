import {
  Annotations,
  CLUSTER_IDS,
  DRBDResource,
  resolveCluster,
  type ClusterId,
  type WitnessRecord,
} from '@site-recovery/api';
import { Controller, isSameJson, keyOf, Outcome, type Logger, type Manager } from '@site-recovery/kube';
import type { Estate, VmView } from '../estate/estate';
import { now } from '../estate/text';
import { refOfKey, requestedVms, watchReplication } from '../estate/watches';
import { deliveryTo } from './delivery';
import { Deputy } from './deputy';
import { answer, changesIncarnation, confirmOwner, endReseed, spendConsent } from './record';
import { isOutdated, readRebuiltRecord, resourceAt, storeRecord } from './store';

/** How the standby's copy of a new revision waits for other VMs' grants. */
const FORMALITY = { leastMs: 500, reviewMs: 3000, longestMs: 60_000 };

type Work = (() => Promise<unknown>) | undefined;

/**
 * The witness runs in both replicas. One controller changes records; one for each site copies stored records
 * to it. So a grant is always recorded before it is sent, and a dead site never holds up the other's.
 * Of a site's cache it needs the DRBDResources alone, so no trouble with another kind keeps a guest frozen.
 */
export function addWitness(manager: Manager, estate: Estate): void {
  const { grants } = estate.precedence;
  noteGrants(estate);
  const add = (
    name: string,
    reconcile: (key: string, deputy: Deputy, log: Logger) => Promise<Outcome>,
  ): void => {
    const deputy = new Deputy(() => manager.isLeader);
    const controller = new Controller({
      name,
      kind: 'ProtectionRequest',
      log: manager.log,
      workers: 32,
      backoff: { baseMs: 20, maxMs: 1000 },
      reconcile: (key, { log }) => reconcile(key, deputy, log),
    });
    watchReplication(controller, estate, requestedVms(estate));
    manager.add({ run: (signal) => controller.run(signal) });
  };
  add('witness', (key, deputy, log) =>
    deputy.handle(key, recordWork(estate, estate.view(refOfKey(key)), log)),
  );
  for (const site of CLUSTER_IDS) {
    add(`witness-${site}`, async (key, deputy) => {
      const { isFormality, send } = deliveryTo(estate, estate.view(refOfKey(key)), site) ?? {};
      if (isFormality && grants.size > 0 && grants.lastedMs < FORMALITY.longestMs)
        return Outcome.later(Math.min(FORMALITY.reviewMs, grants.lastedMs + FORMALITY.leastMs));
      return deputy.handle(key, send);
    });
  }
}

/** From the caches, so that the replica that does not lead knows of a rush too, and keeps out of its way. */
function noteGrants({ bothSites, precedence }: Estate): void {
  for (const { resources } of bothSites) {
    resources.onChange((before, after) => {
      if (!before || !after) return;
      const asks = !isSameJson(before.status?.replica?.request, after.status?.replica?.request);
      if (asks || !isSameJson(before.spec.grant, after.spec.grant)) precedence.grants.note(keyOf(after));
    });
  }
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
    await storeRecord(estate, view, confirmed, { urgent: true });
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
