import { wantsUp } from '../intent';
import { sameVolume } from '../layout';
import type { Memory } from '../memory';
import {
  blocked,
  historyOf,
  isDetached,
  lookAgain,
  ordersOf,
  remember,
  sightOf,
  volumesOf,
  type Action,
  type Rule,
  type View,
} from '../view';
import {
  isInSync,
  judgeDisks,
  mayAnswerCalls,
  nextLedgerStep,
  nextRoleStep,
  writesAlone,
  type Request,
  type Sight,
} from '../witness';

/** DRBD announces a handler just before the handler has written down its call. */
export const CALL_POLL_MS = 100;

/** DRBD itself vouches for the copy: the peer has the same, or the VM runs on it. */
export function isSettled(sight: Sight): boolean {
  return (
    isInSync(sight) || (sight.role === 'Primary' && sight.volumes.every(({ disk }) => disk === 'UpToDate'))
  );
}

function factsIn(view: View, sight: Sight): Partial<Memory> {
  const { memory, bootId } = view;
  const { isOwner, epoch } = ordersOf(view);
  const facts: Partial<Memory> = {};
  const detached = volumesOf(view).filter((v) => isDetached(v) && !memory.joining.includes(v.number));
  if (detached.length > 0) {
    // A Primary with no good peer acknowledges nothing without this disk, so the disk misses nothing.
    const missesNothing =
      isOwner && sight.role === 'Primary' && detached.every(({ peerDisk }) => peerDisk !== 'UpToDate');
    if (memory.attachedInBoot === bootId && !missesNothing) facts.diskLost = true;
  } else if (memory.metadata !== 'Stale' && memory.restore !== 'Begun' && wantsUp(memory.intent)) {
    facts.attachedInBoot = bootId;
    if (judgeDisks(sight, historyOf(view)) !== 'Torn') facts.hasData = true;
  }
  if (writesAlone(sight)) facts.wroteAlone = true;
  if (isSettled(sight) && memory.metadata !== 'Stale') {
    Object.assign(facts, {
      diskLost: undefined,
      unverified: undefined,
      intact: undefined,
      restore: undefined,
      divergenceKept: undefined,
    });
  }
  if (isInSync(sight) && memory.metadata !== 'Stale') facts.wroteAlone = undefined;
  if (isInSync(sight) && !isOwner && sight.peerRole === 'Primary') {
    Object.assign(facts, { followedEpoch: epoch, stoodDownClean: undefined });
  }
  if (sight.role !== 'Primary') facts.changingRole = undefined;
  if (!isOwner && memory.restore === 'Done') facts.restore = undefined;
  return facts;
}

/** Writes down what DRBD shows now and would not show after a reboot. */
export const noteFacts: Rule = (view) => {
  const sight = sightOf(view);
  if (!sight) return undefined;
  const facts = factsIn(view, sight);
  const news = (Object.keys(facts) as (keyof Memory)[]).filter((key) => facts[key] !== view.memory[key]);
  return news.length > 0 ? remember(news.join(', '), facts) : undefined;
};

export const dismissCalls: Rule = (view) => {
  if (view.helper.promotionAnswered) return { type: 'end-promotion' };
  const sight = sightOf(view);
  const pointless = view.helper.calls.find(
    ({ event }) =>
      event === 'expired' || !sight || (event === 'fence-peer' && !mayAnswerCalls(ordersOf(view), sight)),
  );
  return pointless && { type: 'dismiss-call', call: pointless.id };
};

function recordRequest({ now }: View, request: Request): Action {
  return remember(`request ${request.number} (${request.reason})`, {
    request: { ...request, askedAt: now.toISOString() },
  });
}

export const answerWitness: Rule = (view) => {
  const sight = sightOf(view);
  if (!sight) return undefined;
  const orders = ordersOf(view);
  const step = nextLedgerStep(orders, view.memory, sight);
  if (step?.type === 'ask') return recordRequest(view, step.request);
  if (step?.type === 'release') {
    // While an answer lies in the helper's files, a handler could still resume on the strength of the grant.
    const answerAtLarge = view.helper.promotionAnswered || view.helper.calls.some(({ granted }) => granted);
    return answerAtLarge
      ? undefined
      : remember(`release of request ${step.number}`, { released: step.number });
  }
  if (step || !mayAnswerCalls(orders, sight)) return step;
  if (sight.waitingCalls.length === 0) return lookAgain(CALL_POLL_MS);
  return blocked(
    'Writes are frozen: the other site is out of reach, and the witness has not answered. ' +
      'Restore the link or the quorum cluster, or see `tsrctl force-resume`.',
  );
};

/** Too small a metadata volume or peer makes DRBD truncate a disk, with no error. */
export function sizeProblem(view: View): string | undefined {
  const volumes = volumesOf(view);
  for (const [at, { number, name, sizeBytes }] of view.memory.intent.spec.volumes.entries()) {
    const actual = volumes[at];
    const leastBytes = sameVolume(view.memory.growing, { number })?.fromBytes ?? sizeBytes;
    if (!actual || isDetached(actual)) continue;
    if (actual.sizeKiB < Math.floor(leastBytes / 1024) || actual.sizeKiB > Math.floor(sizeBytes / 1024)) {
      return `DRBD gives disk ${name} ${actual.sizeKiB * 1024} bytes instead of ${sizeBytes}. Unprotect the VM and protect it again.`;
    }
  }
  return undefined;
}

const REFUSALS = {
  Syncing: 'This copy is being resynced from the other site. It is promoted when that ends.',
  Outdated: 'This copy may be behind. Reconnect the other site, or fail over with acceptDataLoss.',
  Torn: 'This copy is not whole and cannot be booted. It needs a resync from the other site.',
};

export const changeRole: Rule = (view) => {
  const { memory } = view;
  const sight = sightOf(view);
  if (!sight) return undefined;
  const step = nextRoleStep(
    ordersOf(view),
    memory,
    historyOf(view),
    sight,
    memory.changingRole !== undefined,
  );
  if (!step || step.type === 'demote' || step.type === 'stand-down') return step;
  if (memory.metadata === 'Stale' || memory.restore === 'Begun') return undefined;

  if (step.type === 'restore') {
    return remember('going back to the snapshots', { restore: 'Begun', metadata: 'Stale', hasData: false });
  }
  if (step.type === 'refuse') return blocked(REFUSALS[step.because]);
  if (sight.volumes.some(isDetached)) return undefined;
  const problem = view.nodeProblem ?? sizeProblem(view);
  if (problem) return blocked(problem, 10_000);
  return step.type === 'ask' ? recordRequest(view, step.request) : step;
};
