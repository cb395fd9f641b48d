// A record that was lost, or restored from a backup, is made again from what the sites were last told.
import {
  closes,
  CLUSTER_IDS,
  hasOpenGrant,
  otherCluster,
  type ClusterId,
  type DRBDResourceSpec,
  type ReplicaStatus,
  type WitnessRecord,
} from '@site-recovery/api';
import { bare, UNTIL_SYNCED, type Orders, type SiteReport } from './record';

export interface SiteMemory {
  orders: Orders & Pick<DRBDResourceSpec, 'pairing'>;
  report: SiteReport & Pick<ReplicaStatus, 'usable'>;
}

/** Whether a site has been told something that this record does not know. */
export function isOlderThan(record: WitnessRecord, site: ClusterId, orders: Orders): boolean {
  if (orders.revision > record.revision || orders.epoch > record.epoch) return true;
  const { granted } = record[site];
  const { grant } = orders;
  return grant !== undefined && grant.incarnation === granted?.incarnation && grant.number > granted.number;
}

/**
 * The highest epoch wins, among the sites that were read and what the others were `lastSeen` to have been told.
 * Undefined when no site was read.
 */
export function rebuild(
  sites: Partial<Record<ClusterId, SiteMemory>>,
  lastSeen: Orders[] = [],
): WitnessRecord | undefined {
  const read = CLUSTER_IDS.flatMap((site) => sites[site]?.orders ?? []);
  const known = [...read, ...lastSeen];
  const [newest] = known.toSorted((a, b) => b.epoch - a.epoch || b.revision - a.revision);
  if (!newest || read.length === 0) return undefined;

  const record: WitnessRecord = {
    revision: Math.max(...known.map(({ revision }) => revision)) + 1,
    owner: newest.owner,
    epoch: newest.epoch,
    cluster1: ledgerOf(sites.cluster1),
    cluster2: ledgerOf(sites.cluster2),
    reseeding: unfinishedReseed(sites, otherCluster(newest.owner)),
    awaiting: CLUSTER_IDS.find((site) => !sites[site]),
  };
  const asked = hasOpenGrant(record, record.owner) ? sites[record.owner]?.report.request?.askedAt : undefined;
  return { ...record, unpairedSince: asked };
}

/** The standby's copy has been shut out by a newer number, or is a new one that has yet to be whole. */
function unfinishedReseed(
  sites: Partial<Record<ClusterId, SiteMemory>>,
  site: ClusterId,
): WitnessRecord['reseeding'] {
  const pairing = Math.max(...CLUSTER_IDS.map((id) => sites[id]?.orders.pairing ?? 0));
  const copy = sites[site];
  const isWhole = copy?.orders.pairing === pairing && (copy.report.usable ?? 'No') !== 'No';
  return copy && pairing > 0 && !isWhole ? { site, pairing, by: '' } : undefined;
}

function ledgerOf(site: SiteMemory | undefined): WitnessRecord['cluster1'] {
  if (!site) return { granted: UNTIL_SYNCED };
  const { grant } = site.orders;
  const { released, overridden } = site.report;
  const writingUnderOverride =
    overridden !== undefined && !closes(released, overridden) && !closes(grant, overridden);
  return { granted: writingUnderOverride ? bare(overridden) : grant, released };
}
