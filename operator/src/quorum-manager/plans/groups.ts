// A run's steps: fix what it covers, take each group to its end, or call off what is left.
import {
  isGroupUp,
  isPaused,
  otherCluster,
  planStages,
  RecoveryPlan,
  vmKey,
  type PlanRunGroup,
  type ProtectionGroup,
} from '@site-recovery/api';
import { errorMessage } from '@site-recovery/kube';
import { listed, now, sentence } from '../estate/text';
import { isRefusal } from '../operations/children';
import { done, failed, instant, RETRY_MS, waiting, type StepResult } from '../operations/step';
import { testNamespaceName } from '../test-failover/names';
import { intendedRunState } from '../vm/mutex';
import { isReady } from '../vm/run-state';
import { abridge } from './abridge';
import { lostEnvironment } from './drill';
import { awaitedToBegin, awaitedToMove, blockers, hasEnded, mayUndo } from './order';
import { recordOf } from './record';
import type { Child, PlanPass } from './run';
import { isAtTarget, scopeOf } from './scope';

export async function fixScope({ estate, object, status }: PlanPass): Promise<StepResult> {
  const { namespace } = estate;
  const { planRef, type } = object.spec;
  // Past the cache, which may lack an edit that was applied together with the run.
  const plan = planRef && (await estate.client.get(RecoveryPlan, { name: planRef.name, namespace }));
  const scope = scopeOf(estate, object.spec, { plan, groups: estate.groups.list() });
  if ('reason' in scope) return failed(scope.reason, scope.message);

  status.targetCluster = scope.target;
  status.sourceCluster = otherCluster(scope.target);
  status.clusterNames = { cluster1: estate.nameOf('cluster1'), cluster2: estate.nameOf('cluster2') };
  if (type === 'drill')
    status.testNamespace = testNamespaceName(object.metadata.name, object.metadata.uid ?? '');
  status.groups = planStages(scope.groups).flatMap((stage, index) =>
    stage.map((group) => ({
      ...group,
      stage: index + 1,
      state: 'Waiting',
      vmCount: estate.groups.get({ name: group.name, namespace })?.spec.virtualMachines.length ?? 0,
    })),
  );
  return done;
}

/** Groups are listed by stage, so one pass takes a group's end to all that waited for it. */
export async function runGroups(run: PlanPass): Promise<StepResult> {
  const loss = await lostEnvironment(run);
  if (loss) return failed('CopiesRemoved', loss);
  for (const group of run.groups.filter((it) => !hasEnded(it))) await advance(run, group);
  return summarise(run);
}

export async function callOffGroups(run: PlanPass): Promise<StepResult> {
  for (const group of run.groups.filter((it) => !hasEnded(it))) {
    // It may have been made just before a crash, and not recorded.
    const child = await run.childOf(group, true);
    if (child) {
      Object.assign(group, recordOf(child, run.status.startedAt));
      if (mayUndo(run.groups, group)) await run.abortChild(child);
    } else if (group.operation) loseTrack(group);
    else end(group, 'Aborted', 'Aborted', 'Not started.');
  }
  return summarise(run);
}

function summarise({ groups, status }: PlanPass): StepResult {
  abridge(groups);
  const up = groups.filter(isGroupUp).length;
  if (groups.length > 0) status.progress = `${up}/${groups.length}`;
  if (groups.some(({ dataLost }) => dataLost)) status.dataLost = true;
  if (groups.every(hasEnded)) return done;
  const running = groups.filter(({ state }) => state === 'Running').map(({ name }) => name);
  const message = `${up} of ${groups.length} groups are up. ${status.undo ? 'Ending' : 'Under way'}: ${listed(running)}.`;
  // The VMs of a group that was already there are not watched.
  return waiting(message, RETRY_MS);
}

function end(group: PlanRunGroup, state: PlanRunGroup['state'], reason: string, message: string): void {
  Object.assign(group, { state, reason, message, completedAt: now() });
}

function loseTrack(group: PlanRunGroup): void {
  const { kind = '', name = '' } = group.operation ?? {};
  end(group, 'Failed', 'Deleted', `${kind} ${name} was deleted before its end was seen. Run again.`);
}

function holdBack(group: PlanRunGroup, by: string[], afterwards: string): void {
  end(group, 'HeldBack', 'DependencyNotUp', `Held back by ${listed(by)}. ${afterwards}`);
}

async function advance(run: PlanPass, group: PlanRunGroup): Promise<void> {
  const child = await run.childOf(group, group.operation !== undefined);
  if (child) await follow(run, group, child);
  else if (group.operation) loseTrack(group);
  else await begin(run, group);
}

async function begin(run: PlanPass, group: PlanRunGroup): Promise<void> {
  const { estate, object } = run;
  const subject = estate.groups.get({ name: group.name, namespace: estate.namespace });
  // A failover that is under way may yet move it, either way. This run's own then queues behind that.
  const isThere =
    subject !== undefined &&
    estate.failovers.byIndex('openInGroup', group.name).length === 0 &&
    isAtTarget(estate, object.spec, subject, run.target);
  const by = blockers(run.groups, group);
  if (isThere && notUp(run, subject).length === 0) {
    awaitUp(run, group, subject);
  } else if (by.length > 0) {
    holdBack(group, by, 'Nothing was changed.');
  } else if (awaitedToBegin(object.spec.type, run.groups, group).length > 0) {
    group.message = `Waiting for ${listed(awaitedToMove(run.groups, group))} to be up.`;
  } else {
    group.startedAt ??= now();
    if (isThere) awaitUp(run, group, subject);
    else await startOperation(run, group);
  }
}

async function startOperation(run: PlanPass, group: PlanRunGroup): Promise<void> {
  try {
    Object.assign(group, recordOf(await run.createChild(group), run.status.startedAt));
  } catch (error) {
    if (!isRefusal(error)) throw error;
    end(group, 'Failed', 'Refused', `Its operation was refused: ${sentence(errorMessage(error))}`);
  }
}

async function follow(run: PlanPass, group: PlanRunGroup, child: Child): Promise<void> {
  const record = recordOf(child, run.status.startedAt);
  group.startedAt ??= child.metadata.creationTimestamp;
  const subject = run.estate.groups.get({ name: group.name, namespace: run.estate.namespace });
  if (record.reason === 'AlreadyThere' && subject) {
    Object.assign(group, { operation: record.operation, steps: undefined });
    awaitUp(run, group, subject, record.completedAt);
    return;
  }
  Object.assign(group, record);
  const by = blockers(run.groups, group);
  if (by.length === 0) return;
  if (group.state === 'Aborted') holdBack(group, by, group.message?.replace(/^Aborted[^.]*\. ?/, '') ?? '');
  else if (mayUndo(run.groups, group)) await run.abortChild(child);
}

/** The VMs that are meant to be on, and are not ready at the target. */
function notUp({ estate, target }: PlanPass, { spec }: ProtectionGroup): string[] {
  return spec.virtualMachines.flatMap((member) => {
    const at = estate.view(member).at[target];
    const state = at.site.live ? intendedRunState(at) : undefined;
    const isUp = state && (!state.on || isPaused(at.instance) || isReady(at.instance, member.readyWhen));
    return isUp ? [] : [vmKey(member)];
  });
}

/** Having moved is not enough: what depends on a group needs it up. It gets the time that a boot batch would. */
function awaitUp(
  run: PlanPass,
  group: PlanRunGroup,
  subject: ProtectionGroup,
  since = group.startedAt,
): void {
  const { estate, object } = run;
  const place = estate.nameOf(run.target);
  const down = notUp(run, subject);
  if (down.length === 0) {
    end(group, 'AlreadyThere', 'AlreadyThere', `Already up at ${place}, and left as it is.`);
    return;
  }
  const seconds = object.spec.batchBootTimeoutSeconds;
  const patienceMs = seconds === undefined ? estate.tunables.batchBootTimeout : seconds * 1000;
  const finding = `Already at ${place}, but not ready there: ${listed(down)}.`;
  if (estate.timeLeftMs(since, instant(since) + patienceMs) > 0)
    Object.assign(group, { state: 'Running', message: finding });
  else end(group, 'Failed', 'NotUp', `${finding} Mend them, or run the others without this dependency.`);
}
