// A node's share of the witness protocol. The safety promises rest on these functions, so they read
// nothing but their arguments, and no clock.
import { sameTicket, type ReplicaStatus, type Ticket } from '@site-recovery/api';

/** The witness record, as last delivered to this site. */
export interface Orders {
  isOwner: boolean;
  epoch: number;
  /** Only ever true for the owner. */
  wantsPrimary: boolean;
  grant?: Ticket;
  override?: Ticket;
  acceptDataLoss?: boolean;
  seed?: boolean;
}

export type RequestReason = NonNullable<ReplicaStatus['request']>['reason'];

export interface Request {
  number: number;
  epoch: number;
  reason: RequestReason;
  bootId: string;
  /** The fence-peer call that it was made for. */
  call?: string;
  /** Its grant has been acted on. */
  spent?: boolean;
}

/** What the node remembers, durably, of its requests. */
export interface Ledger {
  incarnation: string;
  request?: Request;
  /** The number of the newest request given back. */
  released?: number;
}

/** What the node remembers, durably, of its copy, beyond what DRBD does. */
export interface History {
  /** It has been whole at some time since its metadata was made. */
  hasData: boolean;
  /** A disk was Diskless or Failed, and has not been resynced. */
  diskLost?: boolean;
  /** The node's state is newer than the copy, so a lost disk may have been forgotten. */
  unverified?: boolean;
  /** Snapshots from before the resync exist, and the agent can go back to them. */
  restorable?: boolean;
  /** It has gone back to them, and DRBD does not yet know that the data is good. */
  restored?: boolean;
  /** The positions of volumes that were added later, and whose first copy is here. */
  seeded?: readonly number[];
}

/** One fresh read of the kernel, begun after `waitingCalls` were listed. */
export interface Sight {
  bootId: string;
  role: string;
  frozen: boolean;
  connection: string;
  peerRole: string;
  volumes: readonly { disk: string; peerDisk: string; replication: string }[];
  /** The fence-peer calls that have no answer. */
  waitingCalls: readonly string[];
  /** A verification has shown the peer's copy to differ, though DRBD calls it UpToDate. */
  differs?: boolean;
}

export type LedgerStep =
  | { type: 'ask'; request: Request }
  | { type: 'resume'; call: string; by: Answer }
  | { type: 'release'; number: number };

export type RoleStep =
  | { type: 'ask'; request: Request }
  | { type: 'cut-link' }
  | { type: 'promote'; force: boolean; by?: Answer }
  | { type: 'restore' }
  | { type: 'demote' }
  | { type: 'stand-down' }
  | { type: 'refuse'; because: 'Syncing' | 'Outdated' | 'Torn' };

export type Answer = 'grant' | 'override';
export type Usable = NonNullable<ReplicaStatus['usable']>;

const CURRENT = ['UpToDate', 'Consistent'];
const IN_PASSING = ['Attaching', 'Negotiating', 'Detaching'];
const NOT_SYNCING = ['Established', 'VerifyS', 'VerifyT'];

/** Every volume is connected and UpToDate on both sides. */
export function isInSync({ connection, frozen, volumes }: Sight): boolean {
  return (
    connection === 'Connected' &&
    !frozen &&
    volumes.every(
      (v) => v.disk === 'UpToDate' && v.peerDisk === 'UpToDate' && NOT_SYNCING.includes(v.replication),
    )
  );
}

/** Writes are being acknowledged that the peer may lack. */
export function writesAlone({ role, frozen, volumes }: Sight): boolean {
  return (
    role === 'Primary' && !frozen && volumes.some((v) => v.disk === 'UpToDate' && v.peerDisk !== 'UpToDate')
  );
}

/** A VM's disks count only together: some Outdated and some current is a resync that stopped between them. */
export function judgeDisks({ volumes }: Sight, history: History): 'Current' | 'Outdated' | 'Torn' {
  if (history.diskLost) return 'Torn';
  if (volumes.every(({ disk }) => CURRENT.includes(disk))) return 'Current';
  return volumes.every(({ disk }) => disk === 'Outdated') ? 'Outdated' : 'Torn';
}

/** Whether a VM could boot from this copy. */
export function usability(sight: Sight, history: History): Usable {
  const disks = judgeDisks(sight, history);
  if (disks === 'Torn') return history.restorable ? 'FromSnapshot' : 'No';
  return disks === 'Outdated' || history.unverified ? 'Outdated' : 'Yes';
}

function openRequest({ request, released = 0 }: Ledger): Request | undefined {
  return request && request.number > released ? request : undefined;
}

/** The open request, if it was made for this very purpose, in this epoch and this boot, and is unspent. */
function requestFor(
  reason: RequestReason,
  orders: Orders,
  ledger: Ledger,
  sight: Sight,
): Request | undefined {
  const request = openRequest(ledger);
  const serves =
    request?.reason === reason &&
    !request.spent &&
    request.epoch === orders.epoch &&
    request.bootId === sight.bootId;
  return serves ? request : undefined;
}

function answerTo(request: Request, orders: Orders, { incarnation }: Ledger): Answer | undefined {
  const ticket = { incarnation, number: request.number };
  if (sameTicket(orders.grant, ticket)) return 'grant';
  return sameTicket(orders.override, ticket) ? 'override' : undefined;
}

function ask(
  reason: RequestReason,
  orders: Orders,
  ledger: Ledger,
  sight: Sight,
  call?: string,
): { type: 'ask'; request: Request } {
  // Above every answer already delivered, in case the node's state came back from a backup.
  const answered = [orders.grant, orders.override].map((ticket) =>
    ticket?.incarnation === ledger.incarnation ? ticket.number : 0,
  );
  const number = Math.max(ledger.request?.number ?? 0, ...answered) + 1;
  return { type: 'ask', request: { number, epoch: orders.epoch, reason, bootId: sight.bootId, call } };
}

/** A fence-peer call that this is false for is ended without resuming I/O. */
export function mayAnswerCalls(orders: Orders, sight: Sight): boolean {
  return orders.isOwner && sight.role === 'Primary' && sight.frozen;
}

function mayRelease(orders: Orders, ledger: Ledger, sight: Sight): boolean {
  const promotionWaits =
    orders.wantsPrimary &&
    sight.role !== 'Primary' &&
    requestFor('Promotion', orders, ledger, sight) !== undefined;
  return isInSync(sight) && sight.waitingCalls.length === 0 && !promotionWaits && !sight.differs;
}

/** When to ask, resume and release. */
export function nextLedgerStep(orders: Orders, ledger: Ledger, sight: Sight): LedgerStep | undefined {
  const [firstCall] = sight.waitingCalls;
  if (firstCall !== undefined && mayAnswerCalls(orders, sight)) {
    const request = requestFor('PeerLost', orders, ledger, sight);
    if (request?.call === undefined || !sight.waitingCalls.includes(request.call)) {
      return ask('PeerLost', orders, ledger, sight, firstCall);
    }
    const by = answerTo(request, orders, ledger);
    return by && { type: 'resume', call: request.call, by };
  }

  const open = openRequest(ledger);
  if (orders.isOwner && (writesAlone(sight) || sight.differs) && open?.epoch !== orders.epoch) {
    return ask('PeerDiskBehind', orders, ledger, sight);
  }
  if (!mayRelease(orders, ledger, sight)) return undefined;
  if (open) return { type: 'release', number: open.number };
  // Only a release of this incarnation can close a grant to an earlier one.
  const inherited = !ledger.request && orders.grant && orders.grant.incarnation !== ledger.incarnation;
  return inherited ? ask('PeerDiskBehind', orders, ledger, sight) : undefined;
}

/** All that is not current is a new disk, of which no other copy exists. */
function lacksOnlySeeds({ volumes }: Sight, { seeded = [], diskLost, unverified }: History): boolean {
  const isReady = ({ disk, peerDisk }: Sight['volumes'][number], at: number): boolean =>
    CURRENT.includes(disk) || (seeded.includes(at) && disk === 'Inconsistent' && peerDisk !== 'UpToDate');
  return seeded.length > 0 && !diskLost && !unverified && volumes.every(isReady);
}

function nextPromotionStep(
  orders: Orders,
  ledger: Ledger,
  history: History,
  sight: Sight,
): RoleStep | undefined {
  if (sight.volumes.some(({ disk }) => IN_PASSING.includes(disk))) return undefined;
  const disks = judgeDisks(sight, history);
  if (disks === 'Current' && isInSync(sight) && sight.peerRole === 'Secondary') {
    return { type: 'promote', force: false };
  }

  const connected = sight.connection === 'Connected';
  const seeds = (orders.seed === true && !history.hasData) || lacksOnlySeeds(sight, history);
  const knownGood = history.restored === true || seeds;
  if (disks !== 'Current' && !knownGood) {
    // The peer is alive and has the better copy, so waiting loses nothing.
    if (connected && sight.volumes.some((v) => v.disk !== 'UpToDate' && v.peerDisk === 'UpToDate')) {
      return { type: 'refuse', because: 'Syncing' };
    }
    if (disks === 'Torn' && orders.acceptDataLoss && history.restorable) return { type: 'restore' };
    if (disks === 'Torn' || !orders.acceptDataLoss) return { type: 'refuse', because: disks };
  }

  if (history.unverified && !knownGood && !isInSync(sight) && !orders.acceptDataLoss) {
    return { type: 'refuse', because: 'Outdated' };
  }

  const request = requestFor('Promotion', orders, ledger, sight);
  if (!request) return ask('Promotion', orders, ledger, sight);
  const by = answerTo(request, orders, ledger);
  if (!by) return undefined;

  const force = disks !== 'Current';
  // Were the link to return from a site that is ahead, its writes could tear the disks just before the promotion.
  const mayBeBehind = (force || orders.acceptDataLoss === true) && !orders.seed && !seeds;
  const mustBeAlone = mayBeBehind || (connected && sight.peerRole === 'Primary');
  return mustBeAlone && sight.connection !== 'StandAlone'
    ? { type: 'cut-link' }
    : { type: 'promote', force, by };
}

/** When to promote, demote and stand down. `halfPromoted` says that only some volumes may be Primary. */
export function nextRoleStep(
  orders: Orders,
  ledger: Ledger,
  history: History,
  sight: Sight,
  halfPromoted = false,
): RoleStep | undefined {
  if (sight.role === 'Primary') {
    if (!orders.isOwner) return { type: 'stand-down' };
    if (!orders.wantsPrimary) return { type: 'demote' };
    if (!halfPromoted || sight.frozen) return undefined;
  }
  return orders.isOwner && orders.wantsPrimary
    ? nextPromotionStep(orders, ledger, history, sight)
    : undefined;
}
