import {
  Annotations,
  Finalizers,
  OperationEvents,
  OWNER_DELETED,
  ProtectionRequest,
  vmKey,
} from '@site-recovery/api';
import {
  isSameJson,
  keyOf,
  Outcome,
  type Controller,
  type KubeObject,
  type Logger,
  type Manager,
} from '@site-recovery/kube';
import type { Estate, VmView } from '../estate/estate';
import { now } from '../estate/text';
import { refOfKey, requestedVms, watchVms } from '../estate/watches';
import { attempt, instant, RETRY_MS, wakeAfter } from '../operations/step';
import { unreplicatedAt } from '../vm/volumes';
import { ADD_DISKS, isHalfAttached } from './add-disks';
import { disksToInclude, newInclusion } from './added-volumes';
import { adopt } from './adopt';
import { repairDeletions } from './deletions';
import { growDisks, noteCapacities } from './grow-disks';
import { isGivenUp, Leftovers, vmOfLeftover } from './leftovers';
import { beginUndo, enter, procedureOf, UNDOING, type Change } from './procedures';
import { giveUpHome } from './remove';
import { awaitUnpaused, forgetAdmission, STOPPING_VM } from './restart-queue';
import { ProtectionRun } from './run';
import { PUBLISHING_DISKS } from './standing';
import { INSPECTING, REMOVING, RESTORING_VM, STARTING_VM } from './steps';
import { summarise } from './summary';
import { haltIfSwitched } from './undo';

const UNTOLD_WAIT = { reviewMs: 5000, longestMs: 120_000 };

/** What one pass stores, and how to pause afterwards. With no pause, the next pass follows at once. */
interface Pass {
  change: Change;
  pause?: Outcome;
}

interface PassContext {
  log: Logger;
  mayAdopt: boolean;
}

/** Its keys are VMs, so two requests for one VM are never worked on at once. */
export function addProtectionController(manager: Manager, estate: Estate): void {
  const leftovers = new Leftovers(manager, estate);
  const controller = manager.controller({
    name: 'protection-controller',
    kind: 'ProtectionRequest',
    workers: 16,
    backoff: { baseMs: 20, maxMs: 5000 },
    patienceMs: estate.precedence.vmReportMs,
    isUrgent: (key) => !onlyReports(estate.view(refOfKey(key))),
    reconcile: async (key, { log }) => {
      await leftovers.resume(key);
      const [first, ...others] = estate.requestsFor(refOfKey(key));
      if (!first) return Outcome.done;
      for (const other of others) await turnAway(estate, other, first);
      // What an earlier protection left at a lost site must not be adopted as this one's.
      const mayAdopt = !leftovers.existFor(key);
      return advance(estate, first, { log, mayAdopt });
    },
  });
  watchVms(controller, estate, (vm) => (leftovers.existFor(vm) ? [vm] : requestedVms(estate)(vm)));
  watchLeftovers(controller, estate, leftovers);
  watchBackingClaims(controller, estate);
  controller.watch(estate.failovers, {
    keys: ({ status }) => status?.vmStatuses?.map(vmKey),
    when: (before, after) => before.status?.completedAt !== after.status?.completedAt,
  });
}

/** Whether a pass would do no more than reword the status. A disk with no replica must be known to a failover. */
function onlyReports({ request, record, at }: VmView): boolean {
  const { phase, step, including, unreplicated } = request?.status ?? {};
  if (!request || !record || phase !== 'Protected' || (step ?? including ?? unreplicated)) return false;
  const { deletionTimestamp, annotations } = request.metadata;
  return (
    !deletionTimestamp &&
    Object.values(at).every(({ resource }) => resource && !resource.metadata.deletionTimestamp) &&
    !annotations?.[Annotations.confirmOwner] &&
    unreplicatedAt(at[record.owner]).length === 0
  );
}

function watchLeftovers(controller: Controller, estate: Estate, { cache }: Leftovers): void {
  controller.watch(cache, { keys: vmOfLeftover });
  for (const site of estate.bothSites) {
    site.onLiveChange(() => cache.list().forEach((leftover) => controller.enqueue(vmOfLeftover(leftover))));
  }
}

/** No VM names these claims any more. Their capacity is what makes a disk grow, and they can be deleted. */
function watchBackingClaims(controller: Controller, estate: Estate): void {
  const fateDiffers = ({ metadata: a }: KubeObject, { metadata: b }: KubeObject): boolean =>
    a.deletionTimestamp !== b.deletionTimestamp || !isSameJson(a.ownerReferences, b.ownerReferences);
  for (const { claims, dataVolumes, resources } of estate.bothSites) {
    const keys = (claim: KubeObject): string[] => resources.byIndex('backingClaim', keyOf(claim)).map(keyOf);
    controller.watch(dataVolumes, { keys, when: fateDiffers, waitForSync: false }).watch(claims, {
      keys,
      when: (before, after) =>
        before.status?.capacity?.storage !== after.status?.capacity?.storage || fateDiffers(before, after),
      waitForSync: false,
    });
  }
}

/** A second request for a VM fails, unless the first is on its way out. */
async function turnAway(estate: Estate, request: ProtectionRequest, first: ProtectionRequest): Promise<void> {
  if (request.metadata.deletionTimestamp) {
    await estate.client.removeFinalizer(ProtectionRequest, request, Finalizers.unprotect);
  } else if (request.status?.phase !== 'Failed' && !first.metadata.deletionTimestamp) {
    const failure = 'spec.virtualMachineRef: another ProtectionRequest already names this VM.';
    await save(new ProtectionRun(estate, request), { phase: 'Failed', failure, step: undefined });
  }
}

async function advance(estate: Estate, start: ProtectionRequest, context: PassContext): Promise<Outcome> {
  const { client } = estate;
  let request = start;
  for (;;) {
    if (!request.metadata.deletionTimestamp) {
      request = await client.addFinalizer(ProtectionRequest, request, Finalizers.unprotect);
    } else if (!request.status?.resourceName) {
      await client.removeFinalizer(ProtectionRequest, request, Finalizers.unprotect);
      return Outcome.done;
    }
    const run = new ProtectionRun(estate, request);
    const repairs = mayRepair(request) ? await repairDeletions(run, context.log) : undefined;
    const recreating = repairs?.recreating;
    // Stored before anything else happens, so that every step knows of it.
    const { change, pause } = isSameJson(recreating, request.status?.recreating)
      ? await pass(run, context)
      : { change: { recreating }, pause: undefined };
    request = await save(run, change).finally(() => forgetAdmission(run));
    if (!pause) estate.precedence.protections.note(vmKey(run.ref));
    announce(estate, run.request, request, context.log);
    if (pause) {
      await dropSpentConfirmation(estate, request);
      return repairs?.isUnfinished ? Outcome.later(RETRY_MS) : pause;
    }
  }
}

/** From the VM's return to plain claims on, we delete its DRBDResources ourselves and give its owners back. */
function mayRepair({ status }: ProtectionRequest): boolean {
  return status?.resourceName !== undefined && ![RESTORING_VM, REMOVING].includes(status.step?.state ?? '');
}

async function pass(run: ProtectionRun, { log, mayAdopt }: PassContext): Promise<Pass> {
  const { metadata, status = {} } = run.request;
  if (!status.phase) return { change: { phase: 'Pending' } };
  if (status.phase === 'Pending') return { change: enter(run, INSPECTING) };

  const procedure = procedureOf(status);
  if (metadata.deletionTimestamp && procedure !== UNDOING && !isHalfAttached(run))
    return { change: beginUndo(run) };
  const index = procedure.steps.findIndex(({ name }) => name === status.step?.state);
  const step = procedure.steps[index];
  if (!step) return status.phase === 'Protected' ? tend(run, log) : { change: {}, pause: Outcome.done };

  const adopted = step === INSPECTING && mayAdopt ? await tryAdoption(run) : undefined;
  if (adopted) return { change: adopted };
  if (status.phase === 'Syncing') await noteCapacities(run);

  const homeIsLost = procedure === UNDOING && isGivenUp(run, run.home);
  // The disks have not been touched yet, so the VM can still be failed over.
  if (homeIsLost && step.run === haltIfSwitched) return { change: beginUndo(run) };
  const result = await attempt(homeIsLost ? { ...step, run: giveUpHome } : step, run, log);
  // Paused since it got its turn, so it goes back to the step before, where it waits with no deadline.
  const wouldStop = step.name === STOPPING_VM || step.run === haltIfSwitched;
  if (result.type === 'waiting' && wouldStop && awaitUnpaused(run))
    return { change: enter(run, procedure.steps[index - 1]) };
  if (result.type === 'failed') return { change: procedure.failing(run, result.message) };
  if (result.type === 'done') {
    const next = homeIsLost ? undefined : procedure.steps[index + 1];
    return { change: { ...run.findings, ...enter(run, next), ...(next ? {} : procedure.ending(status)) } };
  }

  const deadline = step.goesOnAtDeadline ? undefined : status.step?.deadline;
  const timeLeftMs = run.estate.timeLeftMs(metadata.creationTimestamp, instant(deadline));
  if (timeLeftMs <= 0 && result.message !== undefined) {
    const failure = `${step.name} passed its deadline. ${result.message}`;
    run.estate.events.warning(run.request, OperationEvents.deadlineExceeded, failure);
    return { change: procedure.failing(run, failure) };
  }
  if (isOneOfMany(run))
    return { change: {}, pause: wakeAfter(result.wakeInMs, timeLeftMs, UNTOLD_WAIT.reviewMs) };
  const message = result.message === undefined ? status.message : procedure.purpose(status) + result.message;
  return { change: { message }, pause: wakeAfter(result.wakeInMs, timeLeftMs) };
}

/** While many VMs are protected at once, most waits are over before anyone could read about them. */
function isOneOfMany({ estate, request }: ProtectionRun): boolean {
  const ageMs = Date.now() - instant(request.metadata.creationTimestamp);
  return estate.precedence.protections.size > 0 && ageMs < UNTOLD_WAIT.longestMs;
}

/** Follows the disks of a VM that is protected. */
async function tend(run: ProtectionRun, log: Logger): Promise<Pass> {
  const { metadata, status: { including, diskChange } = {} } = run.request;
  // A failure costs a restart, so it is tried again only when someone asks anew.
  if (including && including.generation !== metadata.generation) return { change: { including: undefined } };
  if (!including && disksToInclude(run).length > 0)
    return { change: { including: newInclusion(run), ...enter(run, ADD_DISKS[0]) } };

  const result = await attempt({ name: 'GrowingDisks', run: growDisks }, run, log);
  return result.type === 'waiting'
    ? { change: { diskChange: result.message ?? diskChange }, pause: wakeAfter(result.wakeInMs) }
    : { change: { diskChange: undefined }, pause: Outcome.done };
}

async function tryAdoption(run: ProtectionRun): Promise<Change | undefined> {
  const { progress, status } = (await adopt(run)) ?? {};
  switch (progress) {
    case 'Protected':
      return { ...status, phase: 'Protected', protectedAt: now(), step: undefined };
    case 'Switched':
      return { ...status, ...enter(run, STARTING_VM) };
    case 'Interrupted':
      return {
        ...status,
        ...beginUndo(run),
        failure: 'An earlier request for this VM was lost halfway.',
      };
    case undefined:
      return undefined;
  }
}

/** By compare-and-set: the witness and failovers write the same status, and a step's end must not outrun them. */
function save(run: ProtectionRun, change: Change): Promise<ProtectionRequest> {
  const status = summarise(run, { ...run.request.status, ...change });
  return run.estate.client.patchStatus(ProtectionRequest, run.request, status, { compareAndSet: true });
}

function announce(estate: Estate, before: ProtectionRequest, after: ProtectionRequest, log: Logger): void {
  const { phase, step, message = '' } = after.status ?? {};
  if (step?.state !== before.status?.step?.state) log.info({ phase, step: step?.state }, 'Moved on');
  const [was, is] = [before, after].map(({ status }) => status?.including);
  if (is?.failure !== undefined && was?.failure === undefined)
    estate.events.warning(after, 'DisksNotIncluded', is.failure);
  if (before.status?.step?.state === PUBLISHING_DISKS && !step)
    estate.events.normal(after, 'DisksIncluded', 'The added disks are replicated.');
  const told = [
    ...(before.status?.deleted ?? []),
    ...(before.status?.warnings ?? []).map((it) => it.message),
  ];
  for (const text of after.status?.deleted ?? [])
    if (!told.includes(text)) estate.events.warning(after, 'ObjectDeleted', text);
  for (const { reason, message: text } of after.status?.warnings ?? [])
    if (reason === OWNER_DELETED && !told.includes(text)) estate.events.warning(after, reason, text);
  if (phase === before.status?.phase) return;
  if (phase === 'Protected') estate.events.normal(after, 'Protected', message);
  if (phase === 'Failed') estate.events.warning(after, 'ProtectionFailed', message);
}

/** An administrator's word on the owner is good for one rebuild, and must not decide a later one. */
async function dropSpentConfirmation(estate: Estate, request: ProtectionRequest): Promise<void> {
  const { witness } = request.status ?? {};
  if (!witness || witness.awaiting || request.metadata.annotations?.[Annotations.confirmOwner] === undefined)
    return;
  await estate.client.patch(ProtectionRequest, request, {
    metadata: { annotations: { [Annotations.confirmOwner]: null } },
  });
}
