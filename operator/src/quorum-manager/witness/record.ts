// Every rule by which a witness record changes. Each function is pure, and returns the same object when
// nothing changes; the caller stores the result by compare-and-set.
import {
  closes,
  hasOpenGrant,
  isPaired,
  type ClusterId,
  type DRBDResourceSpec,
  type ReplicaStatus,
  type Ticket,
  type WitnessRecord,
} from '@site-recovery/api';
import { isSameJson } from '@site-recovery/kube';

/** The part of a DRBDResource's spec that is copied from the record. */
export type Orders = Pick<
  DRBDResourceSpec,
  'revision' | 'epoch' | 'owner' | 'role' | 'grant' | 'acceptDataLoss'
>;

/** What a site's agent has told the witness. */
export type SiteReport = Pick<ReplicaStatus, 'request' | 'released' | 'overridden'>;

/** An open grant that answers no request. Only a finished sync closes it. */
export const UNTIL_SYNCED: Ticket = { incarnation: 'first-sync', number: 0 };

/** Far enough to pass whatever epoch and revision a site that could not be read has seen. */
const LEAP = 1_000_000;

export function newRecord(origin: ClusterId, now: string): WitnessRecord {
  const blank = { revision: 1, epoch: 1, cluster1: {}, cluster2: {} };
  return { ...blank, owner: origin, [origin]: { granted: UNTIL_SYNCED }, unpairedSince: now };
}

export function ordersFor(record: WitnessRecord, site: ClusterId): Orders {
  const owns = record.owner === site;
  return {
    revision: record.revision,
    epoch: record.epoch,
    owner: record.owner,
    role: owns && !record.demotedBy ? 'Primary' : 'Secondary',
    grant: record[site].granted,
    acceptDataLoss: owns ? record.acceptDataLoss : undefined,
  };
}

/** Takes in a site's release, then grants its request if it may write alone. */
export function answer(
  record: WitnessRecord,
  site: ClusterId,
  report: SiteReport,
  now: string,
): WitnessRecord {
  if (record.awaiting) return record;
  const settled = withRelease(record, site, report, now);
  if (site !== record.owner) return settled;
  const isNew = (ticket: Ticket): boolean =>
    !closes(report.released, ticket) && !closes(settled[site].granted, ticket);
  const grant = (ticket: Ticket, since: string): WitnessRecord =>
    revise(settled, { [site]: { ...settled[site], granted: bare(ticket) } }, since < now ? since : now);

  const { request, overridden } = report;
  if (request && isNew(request) && request.epoch === record.epoch && !record.heldBy)
    return grant(request, request.askedAt);
  // The site is writing under an override already, so the record must show it even while it is held.
  return overridden && isNew(overridden) ? grant(overridden, overridden.at) : settled;
}

function withRelease(record: WitnessRecord, site: ClusterId, report: SiteReport, now: string): WitnessRecord {
  const { granted } = record[site];
  const { released, request } = report;
  if (!granted || !released || !hasOpenGrant(record, site)) return record;
  if (closes(released, granted)) return revise(record, { [site]: { granted, released } }, now);

  const syncedUnderNewIncarnation =
    released.incarnation !== granted.incarnation && request !== undefined && closes(released, request);
  return syncedUnderNewIncarnation
    ? revise(record, { [site]: { granted: released, released } }, now)
    : record;
}

/**
 * Numbers order one incarnation's requests, but nothing orders incarnations. So a change between them may
 * rest only on a report that was read after the record was.
 */
export function changesIncarnation(before: WitnessRecord, after: WitnessRecord, site: ClusterId): boolean {
  const known = before[site].granted;
  return known !== undefined && known.incarnation !== after[site].granted?.incarnation;
}

export function demote(record: WitnessRecord, by: string, now: string): WitnessRecord {
  return record.demotedBy ? record : revise(record, { demotedBy: by }, now);
}

export function hold(record: WitnessRecord, by: string, now: string): WitnessRecord {
  return record.heldBy ? record : revise(record, { heldBy: by }, now);
}

/** Takes back one operation's hold and demotion. */
export function lift(record: WitnessRecord, by: string, now: string): WitnessRecord {
  if (record.heldBy !== by && record.demotedBy !== by) return record;
  const others = (mark: string | undefined): string | undefined => (mark === by ? undefined : mark);
  return revise(record, { heldBy: others(record.heldBy), demotedBy: others(record.demotedBy) }, now);
}

export type MoveVerdict = 'Safe' | 'LosesData' | 'NoCopy';

/** What moving to a site would cost, given how that site's agent last found its disks. */
export function judgeMove(
  record: WitnessRecord,
  target: ClusterId,
  usable: ReplicaStatus['usable'],
): MoveVerdict {
  if (usable === undefined || usable === 'No' || record.reseeding?.site === target) return 'NoCopy';
  const current = record.owner === target ? !record.awaiting : isPaired(record);
  return current && usable === 'Yes' ? 'Safe' : 'LosesData';
}

/** Whether the target has read its disks since the record was last changed. */
export function hasReadAfresh(
  record: WitnessRecord,
  replica: Pick<ReplicaStatus, 'observedRevision'>,
): boolean {
  return replica.observedRevision === record.revision;
}

/** Makes the target the owner. Only the holder can, so that nothing was granted since it judged the move. */
export function move(
  record: WitnessRecord,
  { by, target, acceptDataLoss }: { by: string; target: ClusterId; acceptDataLoss: boolean },
  now: string,
): WitnessRecord {
  if (record.heldBy !== by) return record;
  const change = {
    ...nextEpoch(record, target),
    movedBy: by,
    heldBy: undefined,
    demotedBy: undefined,
    acceptDataLoss: acceptDataLoss || undefined,
  };
  return revise(record, change, now);
}

/** An administrator's word in place of the site that cannot be read. */
export function confirmOwner(record: WitnessRecord, owner: ClusterId, now: string): WitnessRecord {
  return record.awaiting && !record.heldBy ? revise(record, nextEpoch(record, owner), now) : record;
}

function nextEpoch(record: WitnessRecord, owner: ClusterId): Partial<WitnessRecord> {
  const rise = record.awaiting ? LEAP : 1;
  return { owner, epoch: record.epoch + rise, revision: record.revision + rise, awaiting: undefined };
}

/** Consent to lose data covers one promotion, and not some later one in the same epoch. */
export function spendConsent(record: WitnessRecord, now: string): WitnessRecord {
  return record.acceptDataLoss ? revise(record, { acceptDataLoss: undefined }, now) : record;
}

/** Changes only the revision, which both sites answer with a fresh read of their disks. */
export function touch(record: WitnessRecord, now: string): WitnessRecord {
  return revise(record, {}, now);
}

/** Whether the VM runs on a whole copy of its own, so that it does not depend on the other site's. */
export function isGoodSource({
  role,
  usable,
  volumes = [],
}: Pick<ReplicaStatus, 'role' | 'usable' | 'volumes'>): boolean {
  return role === 'Primary' && usable === 'Yes' && volumes.every(({ disk }) => disk === 'UpToDate');
}

/** Gives a standby's copy up, unless a failover or an unprotect has the record. It takes over an earlier re-seed. */
export function giveUpCopy(
  record: WitnessRecord,
  reseeding: NonNullable<WitnessRecord['reseeding']>,
  now: string,
): WitnessRecord {
  const isTaken = (record.heldBy ?? record.demotedBy ?? record.awaiting) !== undefined;
  if (isTaken || record.owner === reseeding.site || record.reseeding?.by === reseeding.by) return record;
  return revise(record, { reseeding }, now);
}

/** Gives a rebuilt record's mark, which is nobody's, back to its re-seed. */
export function claimReseed(
  record: WitnessRecord,
  reseeding: NonNullable<WitnessRecord['reseeding']>,
  now: string,
): WitnessRecord {
  const mark = record.reseeding;
  return mark?.by === '' && mark.pairing === reseeding.pairing ? revise(record, { reseeding }, now) : record;
}

/** Changes what a re-seed that still has the record waits for. */
export function amendReseed(
  record: WitnessRecord,
  by: string,
  change: { pairing?: number; canGoBack?: undefined },
  now: string,
): WitnessRecord {
  if (record.reseeding?.by !== by) return record;
  const reseeding = { ...record.reseeding, ...change };
  return isSameJson(reseeding, record.reseeding) ? record : revise(record, { reseeding }, now);
}

/** Takes that back. The owner's grants were recorded throughout, so they still say whether the copy is current. */
export function callOffReseed(record: WitnessRecord, by: string, now: string): WitnessRecord {
  return record.reseeding?.by === by ? revise(record, { reseeding: undefined }, now) : record;
}

/** Once the new copy can be booted, its own state and the grants say how current it is, as for any other. */
export function endReseed(
  record: WitnessRecord,
  copy: { pairing?: number; usable?: ReplicaStatus['usable'] },
  now: string,
): WitnessRecord {
  const isWhole =
    record.reseeding && record.reseeding.pairing === copy.pairing && (copy.usable ?? 'No') !== 'No';
  return isWhole ? revise(record, { reseeding: undefined }, now) : record;
}

function revise(record: WitnessRecord, change: Partial<WitnessRecord>, since: string): WitnessRecord {
  const revised = { ...record, revision: record.revision + 1, ...change };
  if (isPaired(revised)) return { ...revised, unpairedSince: undefined };
  return isPaired(record) || revised.owner !== record.owner ? { ...revised, unpairedSince: since } : revised;
}

export function bare({ incarnation, number }: Ticket): Ticket {
  return { incarnation, number };
}
