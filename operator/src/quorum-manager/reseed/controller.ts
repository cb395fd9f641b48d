import { OperationEvents, ReplicaReseed, vmKey, type ReseedStep } from '@site-recovery/api';
import { keyOf, Outcome, type Informer, type KubeObject, type Manager } from '@site-recovery/kube';
import { oldestFirst, type Estate } from '../estate/estate';
import { listed, now } from '../estate/text';
import { watchReplication } from '../estate/watches';
import { OperationRunner, type Procedure } from '../operations/runner';
import { done, type Step, type StepResult } from '../operations/step';
import { Heartbeats } from '../replication-monitor/heartbeats';
import { goBack } from './go-back';
import { check, pairAgain, rivalOf, unpair } from './prepare';
import { awaitSync, connect, placeNewCopy, releaseOldCopy } from './replace';
import { ReseedRun } from './run';

type Rival = KubeObject & { status?: { startedAt?: string; completedAt?: string } };
type Work = Step<ReseedRun>['run'];

/** The runner lets no step fail after the commit. A re-seed can, since ending it harms nothing. */
function mayEnd(work: Work, { atDeadline } = { atDeadline: false }): Work {
  return async (run): Promise<StepResult> => {
    await run.claimRebuiltRecord();
    const result = await work(run);
    const { status } = run;
    if (result.type === 'failed') status.cutShort = { reason: result.reason, message: result.message };
    if (result.type === 'waiting' && atDeadline && run.outOfTime) {
      const message = `${status.step?.state ?? ''} passed its deadline. ${result.message ?? ''} Fix that, and create a new ReplicaReseed.`;
      status.cutShort = { reason: OperationEvents.deadlineExceeded, message };
    }
    if (!status.cutShort) return result;
    if (status.previousCopy && run.hasRecord) status.resumesAt = (status.pairing ?? 0) + 1;
    Object.assign(status.steps?.at(-1) ?? {}, { completedAt: now(), failed: true });
    return done;
  };
}

const checkTimeout = ({ estate }: ReseedRun): number => estate.tunables.checkTimeout;
const releaseTimeout = ({ estate }: ReseedRun): number => estate.tunables.roleChangeTimeout;
const prepareTimeout = ({ estate }: ReseedRun): number => estate.tunables.protectPrepareTimeout;

const STEPS: (Step<ReseedRun> & { name: ReseedStep })[] = [
  { name: 'Checking', run: check, timeoutMs: checkTimeout },
  { name: 'Unpairing', run: unpair, timeoutMs: checkTimeout },
  { name: 'ReleasingOldCopy', run: mayEnd(releaseOldCopy), timeoutMs: releaseTimeout },
  { name: 'Placing', run: mayEnd(placeNewCopy, { atDeadline: true }), timeoutMs: prepareTimeout },
  { name: 'Connecting', run: mayEnd(connect, { atDeadline: true }), timeoutMs: prepareTimeout },
  { name: 'Syncing', run: mayEnd(awaitSync) },
];

const GOING_BACK = { name: 'RestoringOldCopy', run: goBack, timeoutMs: prepareTimeout };

function stepsOf({ status }: ReseedRun): Step<ReseedRun>[] {
  if (!status.cutShort) return STEPS;
  const last = STEPS.filter(({ name }) => name === status.step?.state);
  return status.resumesAt === undefined ? last : [...last, GOING_BACK];
}

function conclude({ status, copy }: ReseedRun): { succeeded: boolean; reason: string; message: string } {
  if (status.undo) return { succeeded: false, reason: 'Undone', message: 'The old copy was not touched.' };
  if (status.cutShort) {
    const { reason, message } = status.cutShort;
    const isBack =
      status.previousCopy && status.resumesAt !== undefined && copy?.spec.pairing === status.resumesAt;
    const sequel = isBack
      ? ` The old copy on ${status.previousCopy?.nodeName ?? ''} is the standby again.`
      : '';
    return { succeeded: false, reason, message: message + sequel };
  }
  const { claims = [], snapshots = [] } = status.leftBehind ?? {};
  const sentences = [
    `The new copy on ${status.nodeName ?? ''} holds every acknowledged write.`,
    claims.length > 0 &&
      `These PVCs of yours are no longer used, and are kept for you to delete: ${listed(claims)}.`,
    snapshots.length > 0 && `The snapshots ${listed(snapshots)} from ${status.previousNode ?? ''} are kept.`,
  ];
  return { succeeded: true, reason: 'Reseeded', message: sentences.filter(Boolean).join(' ') };
}

function procedure(reseeds: Informer<ReplicaReseed>): Procedure<ReplicaReseed, ReseedRun> {
  return {
    type: ReplicaReseed,
    phases: {
      Queued: 'Pending',
      Running: 'InProgress',
      Succeeded: 'Completed',
      Failed: 'Failed',
      Aborted: 'Aborted',
    },
    // One that has committed keeps no other waiting: its new node may be the next to die.
    queued({ estate, view, uid }) {
      const [first] = reseeds
        .byIndex('openForVm', vmKey(view.ref))
        .filter(({ status }) => !status?.committedAt)
        .sort((a, b) => Number(!a.status?.startedAt) - Number(!b.status?.startedAt) || oldestFirst(a, b));
      const isNext = !first || first.metadata.uid === uid;
      const behind = isNext ? rivalOf(estate, view) : `${first.kind} ${first.metadata.name}`;
      return behind === undefined ? undefined : { behind };
    },
    steps: stepsOf,
    commitsAfter: 'Unpairing',
    undo: { name: 'RollingBack', run: pairAgain },
    successor({ estate, view, status }) {
      const name = status.committedAt ? undefined : rivalOf(estate, view);
      return name === undefined ? undefined : { name, inMs: 0 };
    },
    conclude,
  };
}

export function addReseedController(manager: Manager, estate: Estate): Informer<ReplicaReseed> {
  const reseeds = manager.informer(ReplicaReseed, {
    namespace: estate.namespace,
    indexes: {
      openForVm: ({ spec, status }) => (status?.completedAt ? undefined : vmKey(spec.virtualMachineRef)),
    },
  });
  const silenceMs = (): number => estate.tunables.agentSilenceTimeout;
  const heartbeats = {
    cluster1: new Heartbeats(estate.sites.cluster1.heartbeats, silenceMs),
    cluster2: new Heartbeats(estate.sites.cluster2.heartbeats, silenceMs),
  };
  const table = procedure(reseeds);
  const controller = manager.controller({
    name: 'reseed-controller',
    kind: ReplicaReseed.kind,
    workers: 16,
    backoff: { baseMs: 20, maxMs: 2000 },
    reconcile: async (key, { log }) => {
      const reseed = reseeds.get(key);
      if (!reseed) return Outcome.done;
      return new OperationRunner(
        estate,
        table,
        new ReseedRun(estate, reseed, heartbeats, reseeds),
        log,
      ).advance();
    },
  });
  const openFor = (vm: string): string[] => reseeds.byIndex('openForVm', vm).map(keyOf);
  const open = (): string[] =>
    reseeds
      .list()
      .filter(({ status }) => !status?.completedAt)
      .map(keyOf);
  const hasMovedOn = (before: Rival, after: Rival): boolean =>
    before.status?.startedAt !== after.status?.startedAt ||
    before.status?.completedAt !== after.status?.completedAt;
  controller
    .watch(reseeds, { keys: (reseed) => [keyOf(reseed), ...openFor(vmKey(reseed.spec.virtualMachineRef))] })
    .watch(estate.failovers, { keys: open, when: hasMovedOn })
    .watch(estate.drills, { keys: open, when: hasMovedOn });
  watchReplication(controller, estate, openFor);
  return reseeds;
}
