// Copies a stored record to one site.
import { DRBDResource, otherCluster, type ClusterId, type WitnessRecord } from '@site-recovery/api';
import { mergePatchBetween, UNTRACKED, type MergePatch } from '@site-recovery/kube';
import type { Estate, VmView } from '../estate/estate';
import { isOpenFailover } from '../vm/mutex';
import { ordersFor } from './record';
import { isOutdated, resourceAt } from './store';

export interface Delivery {
  /** Only the revision is new, and no failover waits for the site to answer it. */
  isFormality: boolean;
  send: () => Promise<unknown>;
}

/**
 * A planned failover first asks its source alone, and then its target alone. The other site's next orders follow
 * with the move or the rollback, so it is spared those that differ in nothing but their revision.
 */
function isLeftOut(estate: Estate, { demotedBy, heldBy, owner }: WitnessRecord, site: ClusterId): boolean {
  if (demotedBy === undefined || !isOpenFailover(estate, demotedBy)) return false;
  return site === owner ? heldBy === demotedBy : heldBy === undefined;
}

/** A re-seed may go back to the old copy while this site is away, and have ended by the time that it returns. */
function linkToResumed(own: DRBDResource, other: DRBDResource | undefined): Partial<DRBDResource['spec']> {
  const { pairing = 0, resumesAt } = other?.spec ?? {};
  const placement = other?.status?.placement;
  if (!placement || resumesAt !== pairing || pairing <= (own.spec.pairing ?? 0)) return {};
  return { pairing, peer: { address: placement.address, port: placement.port } };
}

/** Undefined when there is nothing to send. */
export function deliveryTo(estate: Estate, view: VmView, id: ClusterId): Delivery | undefined {
  const { record } = view;
  const { site } = view.at[id];
  const resource = resourceAt(view, id);
  if (!record || !resource || !site.resources.live || record.awaiting === id || isOutdated(view))
    return undefined;

  const orders = ordersFor(record, id);
  const link = linkToResumed(resource, resourceAt(view, otherCluster(id)));
  const wanted = { ...resource.spec, ...orders, ...link, maxResyncRate: estate.zone.spec.maxResyncRate };
  const change = mergePatchBetween(resource.spec, wanted) as MergePatch<DRBDResource['spec']> | undefined;
  if (!change) return undefined;
  const isRevisionAlone = Object.keys(change).join() === 'revision';
  if (isRevisionAlone && isLeftOut(estate, record, id)) return undefined;

  // The whole of the orders goes with its revision, which the API server lets only rise. So a late delivery
  // from the other replica is refused, and never mixes with a newer one.
  const { grant = null, acceptDataLoss = null } = orders;
  const spec = { ...change, ...orders, grant, acceptDataLoss };
  return {
    isFormality: isRevisionAlone && !record.heldBy,
    send: () => site.client.patch(DRBDResource, resource, { metadata: UNTRACKED, spec }, { urgent: true }),
  };
}
