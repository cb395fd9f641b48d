// The owner has DRBD compare the copies a part at a time. So progress outlives a restart or a lost link, and an
// abort needs no command, which DRBD lacks. Differences are written down here, because DRBD 9 can forget them.
import { sameTicket, type VerificationOrder, type VerificationReport } from '@site-recovery/api';
import { parseQuantity } from '@site-recovery/kube';
import { bytesIn, including, without, type Extent } from '../extents';
import { wantsUp } from '../intent';
import { fallbackSet, type Memory } from '../memory';
import type { Scan } from '../scan';
import {
  blocked,
  lookAgain,
  ordersOf,
  remember,
  sightOf,
  volumesOf,
  type Action,
  type Rule,
  type View,
} from '../view';
import { isInSync } from '../witness';
import { distrust } from './snapshot-state';

const MIB = 2 ** 20;
/** A part is what the zone's resync rate gets through in this time, within these sizes. */
const PART = { seconds: 10, leastBytes: MIB, mostBytes: 1024 * MIB };
const MOST_REPAIRS = 3;
const POLL_MS = 2_000;
/** A busy VM always has requests in flight, and DRBD counts them together with a comparison's. */
const LATE_RESULTS = { pollMs: 100, longestMs: 5_000 };

function orderOf({ memory: { intent } }: View): VerificationOrder | undefined {
  const { verification, epoch } = intent.spec;
  return wantsUp(intent) && verification?.epoch === epoch ? verification : undefined;
}

function isLinked(view: View): boolean {
  const sight = sightOf(view);
  return sight !== undefined && isInSync(sight);
}

function isComparing(view: View): boolean {
  return volumesOf(view).some(({ replication }) => replication.startsWith('Verify'));
}

/** Its marks are then also those of the writes that it missed. */
function isResyncing(view: View): boolean {
  return volumesOf(view).some(
    ({ disk, replication }) => disk === 'Inconsistent' || /^(WF|Sync)/.test(replication),
  );
}

const whole = (volume: number, sizeKiB: number): Extent => ({ volume, from: 0, to: sizeKiB * 1024 });

/** Takes in what DRBD has marked since the last look. */
function findings(view: View): Partial<Memory> {
  const { scan } = view.memory;
  let { differences = [] } = view.memory;
  const volumes = scan?.volumes.map((volume) => ({ ...volume })) ?? [];
  for (const { number, sizeKiB, outOfSyncKiB } of volumesOf(view)) {
    const tally = volumes.find((volume) => volume.number === number);
    const risen = Math.max(0, outOfSyncKiB * 1024 - (tally?.markedBytes ?? 0));
    if (tally) tally.markedBytes = outOfSyncKiB * 1024;
    if (tally && !scan?.repairing) tally.differingBytes += risen;
    if (risen > 0 && scan?.current?.volume === number) {
      const { volume, from, to } = scan.current;
      differences = including(differences, { volume, from, to });
    } else if (outOfSyncKiB > 0 && bytesIn(differences, number) === 0) {
      // Found by a comparison that this node did not begin, so there is no telling where.
      differences = including(differences, whole(number, sizeKiB));
    }
  }
  return {
    differences: differences.length > 0 ? differences : undefined,
    scan: scan && { ...scan, volumes },
  };
}

/** Comes before the witness is answered, which has to hear of differences. */
export const noteDifferences: Rule = (view) => {
  const { differences, scan, checksums, intent, awaitsRepair } = view.memory;
  if (!ordersOf(view).isOwner) {
    // The new owner knows nothing of the differences.
    if (differences)
      return remember('the owner’s copy differs', { differences: undefined, ...distrust(view) });
    if (scan) return remember('the verification is void', { scan: undefined });
    // DRBD marks the blocks at both ends, and any resync overwrites them here, whether or not it is meant as a repair.
    const isMarked = checksums === 'Set' && volumesOf(view).some(({ outOfSyncKiB }) => outOfSyncKiB > 0);
    const isNews =
      isMarked && !awaitsRepair && (fallbackSet(view.memory)?.purpose ?? 'BeforeResync') === 'BeforeResync';
    return isNews && !isResyncing(view) ? remember('this copy differs', { awaitsRepair: true }) : undefined;
  }
  if (awaitsRepair) return remember('this copy is the owner’s now', { awaitsRepair: undefined });
  const remaining = differences?.filter(({ volume }) => intent.spec.volumes.some((v) => v.number === volume));
  if (remaining?.length !== differences?.length) {
    return remember('a disk that differed is gone', {
      differences: remaining?.length ? remaining : undefined,
    });
  }
  if (!checksums || !isLinked(view)) return undefined;
  const found = findings(view);
  const tallies = (of: Scan | undefined): string => JSON.stringify(of?.volumes.map((v) => v.markedBytes));
  const isNews =
    JSON.stringify(found.differences) !== JSON.stringify(differences) ||
    tallies(found.scan) !== tallies(scan);
  return isNews ? remember('what the comparison has marked', found) : undefined;
};

/**
 * DRBD refuses a link whose ends name different verify-algs, so one in the resource file would part two agents
 * of different versions. The owner sets it while connected, its peer's kernel follows, and each end lifts it again.
 */
export const tendChecksums: Rule = (view) => {
  const { kernel, memory } = view;
  const { checksums } = memory;
  const ordered = orderOf(view) !== undefined;
  if (!kernel) return undefined;
  if (kernel.connection !== 'Connected') {
    if (checksums === 'Set' || checksums === 'Lifted') return { type: 'lift-checksums', leaving: 'Off' };
    return checksums && !ordered ? remember('checksums are off', { checksums: undefined }) : undefined;
  }
  if (checksums === 'Off' || (ordered && checksums !== 'Set'))
    return remember('checksums may be set', { checksums: 'Set' });
  const isOver = checksums === 'Set' && !ordered && !isComparing(view);
  return isOver ? { type: 'lift-checksums', leaving: 'Lifted' } : undefined;
};

function beginScan(view: View, { id, onlyKnownDifferences }: VerificationOrder): Action {
  const volumes = volumesOf(view);
  const todo = onlyKnownDifferences
    ? (view.memory.differences ?? [])
    : volumes.map(({ number, sizeKiB }) => whole(number, sizeKiB));
  const zeros = { comparedBytes: 0, differingBytes: 0, markedBytes: 0 };
  const tallies = volumes.map(({ number }) => ({ number, totalBytes: bytesIn(todo, number), ...zeros }));
  return remember(`verification ${id}`, { scan: { id, todo, volumes: tallies, repairs: 0 } });
}

function endPart(view: View, scan: Scan, part: NonNullable<Scan['current']>): ReturnType<Rule> {
  if (part.session !== view.linkSession)
    return remember('a comparison may have been cut short', { scan: { ...scan, current: undefined } });

  // DRBD 9 calls a part done at the result for its last block, which may overtake those for earlier ones.
  if (volumesOf(view).some((v) => v.number === part.volume && v.inFlight > 0)) {
    const now = view.now.getTime();
    if (part.endedAt === undefined)
      return remember('results may still be due', { scan: { ...scan, current: { ...part, endedAt: now } } });
    if (Math.abs(now - part.endedAt) < LATE_RESULTS.longestMs) return lookAgain(LATE_RESULTS.pollMs);
  }

  const isClean = volumesOf(view).some((v) => v.number === part.volume && v.outOfSyncKiB === 0);
  const known = view.memory.differences ?? [];
  const differences = isClean ? without(known, part) : known;
  const volumes = scan.volumes.map((tally) =>
    tally.number === part.volume && !scan.repairing
      ? { ...tally, comparedBytes: tally.comparedBytes + part.to - part.from }
      : tally,
  );
  return remember(`volume ${part.volume} is compared up to byte ${part.to}`, {
    differences: differences.length > 0 ? differences : undefined,
    scan: { ...scan, volumes, todo: without(scan.todo, part), current: undefined },
  });
}

function nextPart(view: View, scan: Scan, next: Extent): Action {
  const { maxResyncRate, volumes } = view.memory.intent.spec;
  if (!volumes.some(({ number }) => number === next.volume))
    return remember(`volume ${next.volume} is gone`, { scan: { ...scan, todo: without(scan.todo, next) } });
  const byRate = maxResyncRate === undefined ? Infinity : parseQuantity(maxResyncRate) * PART.seconds;
  const bytes = Math.min(Math.max(Math.floor(byRate / MIB) * MIB, PART.leastBytes), PART.mostBytes);
  return { type: 'compare', part: { ...next, to: Math.min(next.to, next.from + bytes) } };
}

/** Whether the witness has recorded that the standby's copy is not to be trusted. */
function witnessKnows(view: View): boolean {
  const { request, released = 0, incarnation } = view.memory;
  const { epoch, grant } = ordersOf(view);
  return (
    request?.epoch === epoch &&
    request.number > released &&
    sameTicket(grant, { incarnation, number: request.number })
  );
}

function afterPass(view: View, scan: Scan, { repair, keepSnapshot }: VerificationOrder): ReturnType<Rule> {
  const { differences } = view.memory;
  if (!differences || !repair)
    return remember('the verification is done', { scan: { ...scan, ending: 'Done' } });
  if (!scan.repairing) return remember('repairing', { scan: { ...scan, repairing: true } });
  // A resync copies only what DRBD has marked, and a reconnect may have cleared that.
  if (volumesOf(view).every(({ outOfSyncKiB }) => outOfSyncKiB === 0))
    return remember('comparing again', { scan: { ...scan, todo: differences } });
  if (scan.repairs >= MOST_REPAIRS)
    return remember('differences keep coming back', { scan: { ...scan, ending: 'Recurring' } });
  if (!witnessKnows(view))
    return blocked('The copies differ. Their repair waits until the witness has recorded that.');
  return keepSnapshot
    ? { type: 'begin-repair' }
    : blocked('The copies differ. Their repair waits for the node agent at the other site.');
}

export const verifyCopies: Rule = (view) => {
  const { kernel, memory } = view;
  const { scan } = memory;
  const order = orderOf(view);
  if (!ordersOf(view).isOwner || (!order && !scan)) return undefined;
  if (isComparing(view)) return lookAgain(POLL_MS);
  if (!order) return remember('the verification is over', { scan: undefined });
  if (!isLinked(view) || memory.checksums !== 'Set') return undefined;

  if (scan?.id !== order.id) return beginScan(view, order);
  if (scan.current) return endPart(view, scan, scan.current);
  if (scan.ending || kernel?.role !== 'Primary' || !ordersOf(view).wantsPrimary) return undefined;
  // DRBD refuses to grow a volume that is being compared.
  if (memory.growing.length > 0) return undefined;
  const [next] = scan.todo;
  return next ? nextPart(view, scan, next) : afterPass(view, scan, order);
};

export function verificationReport(view: View): VerificationReport | undefined {
  const { scan, checksums } = view.memory;
  const order = orderOf(view);
  if (!order || !checksums) return undefined;
  if (scan?.id !== order.id) return { id: order.id, state: 'Ready' };
  return {
    id: order.id,
    state: scan.ending ? 'Done' : scan.repairing ? 'Repairing' : 'Comparing',
    volumes: scan.volumes.map(({ number, totalBytes, comparedBytes, differingBytes }) => ({
      number,
      totalBytes,
      comparedBytes,
      differingBytes,
    })),
    recurring: scan.ending === 'Recurring' || undefined,
  };
}

/** `adjust` lifts verify-alg, which DRBD refuses in a comparison. The standby cannot tell when the next one begins. */
export function putsOffAdjust(view: View): boolean {
  const mayBeCompared = !ordersOf(view).isOwner && orderOf(view) !== undefined && isLinked(view);
  return mayBeCompared || isComparing(view);
}

/** A repair may resync more than once, and only before the first are the standby's disks still. */
export function keepsSnapshotForRepair(view: View): boolean {
  return !ordersOf(view).isOwner && orderOf(view)?.keepSnapshot === true;
}
