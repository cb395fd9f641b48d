import {
  otherCluster,
  type ClusterId,
  type ReplicaVerification,
  type VerificationOrder,
} from '@site-recovery/api';
import type { VmView } from '../estate/estate';
import { isProtected } from '../protection/standing';
import { resourceAt } from '../witness/store';
import { isLinked } from './steps';

function isRepairing(view: VmView, owner: ClusterId, id: string): boolean {
  const { differs, verification: report } = resourceAt(view, owner)?.status?.replica ?? {};
  return differs === true && report?.id === id && report.state === 'Repairing';
}

/** The standby's order outlasts an abort for as long as the owner, which may not have heard, could begin a resync. */
function orderToKeep(view: VmView, site: ClusterId): VerificationOrder | undefined {
  const { record } = view;
  const given = resourceAt(view, site)?.spec.verification;
  if (!given?.keepSnapshot || given.epoch !== record?.epoch || site === record.owner) return undefined;
  const isOwnerAway = !view.at[record.owner].site.resources.live;
  return isOwnerAway || isRepairing(view, record.owner, given.id) ? given : undefined;
}

/** What a site's DRBDResource should be told, given the VM's verification whose turn it is. */
export function orderFor(
  view: VmView,
  verification: ReplicaVerification | undefined,
  site: ClusterId,
): VerificationOrder | undefined {
  const standing = orderToKeep(view, site);
  if (standing) return standing;
  const { epoch, activeCluster } = verification?.status ?? {};
  const id = verification?.metadata.uid;
  if (!verification || !id || epoch === undefined || !activeCluster) return undefined;
  const { reportOnly, onlyKnownDifferences } = verification.spec;
  const order = { id, epoch, repair: !reportOnly, onlyKnownDifferences };
  if (site !== activeCluster)
    return { ...order, keepSnapshot: isRepairing(view, activeCluster, id) || undefined };

  // The owner sets an option in the standby's kernel too, which only an agent that has the order lifts again.
  const standby = resourceAt(view, otherCluster(site));
  const replica = standby?.status?.replica;
  const hasBegun = resourceAt(view, site)?.spec.verification?.id === id;
  if (!hasBegun && replica?.verification?.id !== id) return undefined;
  const told = standby?.spec.verification;
  const willKeep =
    told?.id === id && told.keepSnapshot && replica?.observedGeneration === standby?.metadata.generation;
  if (!willKeep) return order;
  const kept = replica?.snapshots?.find(({ inUse }) => inUse);
  return { ...order, keepSnapshot: true, standbySnapshot: kept?.name };
}

/**
 * Differences were found, and DRBD marks none any more. A resync or a re-seed may have mended them, or DRBD 9
 * may only have forgotten them. Comparing those parts again tells which.
 */
export function needsRecheck(view: VmView): boolean {
  const resource = view.record && resourceAt(view, view.record.owner);
  const { differs, volumes = [] } = resource?.status?.replica ?? {};
  return (
    isProtected(view.request) &&
    !resource?.status?.claimUsers?.pods &&
    differs === true &&
    isLinked(resource) &&
    volumes.every(({ outOfSyncBytes }) => outOfSyncBytes === 0)
  );
}
