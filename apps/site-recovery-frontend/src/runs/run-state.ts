import { isGroupUp, type PlanRun, type PlanRunGroup, type PlanRunVm } from '@site-recovery/api';
import { countOf, formatDuration, listOf } from '../components/format';
import type { Shown } from '../components/status';
import type { Outcome } from '../operations/outcome';
import { stepTitle } from '../operations/steps';
import type { Moments } from '../operations/timeline';
import { keepsCopies } from './run-operation';

const GROUP_STATES: Record<PlanRunGroup['state'], Shown> = {
  Waiting: { tone: 'waiting', text: 'Waiting' },
  Running: { tone: 'busy', text: 'In progress' },
  Completed: { tone: 'good', text: 'Up' },
  AlreadyThere: { tone: 'good', text: 'Already there' },
  Failed: { tone: 'bad', text: 'Failed' },
  HeldBack: { tone: 'barred', text: 'Held back' },
  Aborted: { tone: 'undone', text: 'Aborted' },
};

export function showGroup({ state, steps, recoveryTimeSeconds }: PlanRunGroup): Shown {
  const step = state === 'Running' ? steps?.findLast(({ completedAt }) => !completedAt)?.name : undefined;
  if (step) return { tone: step.startsWith('Waiting') ? 'waiting' : 'busy', text: stepTitle(step) };
  const time =
    state === 'Completed' && recoveryTimeSeconds !== undefined
      ? ` after ${formatDuration(recoveryTimeSeconds)}`
      : '';
  return { ...GROUP_STATES[state], text: GROUP_STATES[state].text + time };
}

export function groupsLeft({ status }: PlanRun): PlanRunGroup[] {
  return status?.groups?.filter((group) => !isGroupUp(group)) ?? [];
}

export function refusedForDataLoss(run: PlanRun): string[] {
  return groupsLeft(run).flatMap(({ name, reason }) => (reason === 'WouldLoseData' ? [name] : []));
}

export function showCopies(run: PlanRun): Shown {
  const { status } = run;
  if (!keepsCopies(run)) return { tone: 'off', text: status?.testNamespace ? 'Cleaned up' : 'No copies' };
  if (!status?.completedAt) return { tone: 'busy', text: 'In use' };
  return status.inspection
    ? { tone: 'waiting', text: 'Kept for inspection' }
    : { tone: 'busy', text: 'Cleaning up' };
}

export function dataLossOf({ spec, status }: PlanRun): string {
  const lossy = status?.groups?.flatMap(({ name, dataLost }) => (dataLost ? [name] : [])) ?? [];
  if (lossy.length > 0) return `Writes may be missing from ${listOf(lossy, 3)}`;
  if (status?.completedAt) return 'None';
  return spec.acceptDataLossFor?.length
    ? `Accepted for ${listOf(spec.acceptDataLossFor, 3)}`
    : 'Not accepted';
}

function adviceOnFailure(run: PlanRun): string {
  const refused = refusedForDataLoss(run);
  if (run.spec.type === 'drill')
    return 'Open each group that failed, mend what it names, then run the drill again.';
  return refused.length > 0
    ? `If the source can be brought back, let the copies of ${listOf(refused)} resync. Only if it is lost, run again and accept data loss in the last step. What is up is left alone.`
    : 'Open each group that failed, mend what it names, then run again. What is up is left alone.';
}

export function runOutcome(run: PlanRun, target: string): Outcome {
  const { spec, status } = run;
  const drill = spec.type === 'drill';
  const all = countOf(status?.groups?.length ?? 0, 'group');
  const left = groupsLeft(run).length;
  switch (status?.phase) {
    case 'Completed':
      if (drill) return { variant: 'success', title: `The drill passed at ${target}` };
      return {
        variant: status.dataLost ? 'warning' : 'success',
        title: `Every group is up at ${target}${status.dataLost ? ', but recent writes may be missing' : ''}`,
      };
    case 'Failed':
      if (left === 0) return { variant: 'danger', title: 'The run failed' };
      return {
        variant: 'danger',
        title: drill ? 'The drill failed; production was not affected' : `${left} of ${all} did not complete`,
        next: { advice: adviceOnFailure(run) },
      };
    case 'Aborted':
      return {
        variant: 'info',
        title: `The run was aborted${drill ? '' : '; each group that had moved stays where it is'}`,
      };
    case 'InProgress':
      if (status.undo) return { variant: 'warning', title: `Ending the run: ${status.undo.message}` };
      return {
        variant: 'info',
        title: drill
          ? `Booting isolated copies at ${target}, while production runs on`
          : `Bringing the groups up at ${target}`,
      };
    default:
      return { variant: 'info', title: 'Waiting to start' };
  }
}

/** Before its turn, a group of a planned run is running at the source. */
function beforeItsTurn({ spec, status }: PlanRun): Moments {
  return [[spec.type === 'planned' ? 'Running' : 'Waiting', status?.startedAt]];
}

/** What a group went through in a run, by the steps of its operation. */
export function groupMoments(run: PlanRun, group: PlanRunGroup): Moments {
  const { state, steps = [], startedAt, completedAt } = group;
  const { type } = run.spec;
  if (state === 'AlreadyThere') return [['Running', run.status?.startedAt]];
  const step = (wanted: string): (typeof steps)[number] | undefined =>
    steps.find(({ name }) => name === wanted);
  const [stopping, starting, rollingBack] = [
    step('StoppingSource'),
    step('StartingVMs'),
    step('RollingBack'),
  ];
  const leaving: Moments =
    type === 'planned'
      ? [
          ['Stopping', stopping?.startedAt],
          ['Down', stopping?.completedAt],
        ]
      : [['Preparing', group.operation && startedAt]];
  const undone: Moments =
    type === 'planned'
      ? [
          ['Starting', stopping && rollingBack?.startedAt],
          ['Running', stopping && completedAt],
        ]
      : [['Waiting', completedAt]];
  const booted = starting?.failed ? undefined : starting?.completedAt;
  const end: Moments =
    state === 'Failed'
      ? [['Failed', completedAt]]
      : state === 'Aborted' || state === 'HeldBack'
        ? undone
        : [];
  return [...beforeItsTurn(run), ...leaving, ['Starting', starting?.startedAt], ['Running', booted], ...end];
}

/** The same for a VM, by what the run or its group's operation has recorded. */
export function vmMoments(run: PlanRun, group: PlanRunGroup, vm: PlanRunVm): Moments {
  if (vm.state === 'Off') return [['Down', run.status?.startedAt]];
  const failed = vm.state === 'Failed' || vm.state === 'NotRecovered';
  const last: Moments = failed
    ? [['Failed', vm.startedAt ?? group.committedAt ?? group.completedAt]]
    : [
        ['Starting', vm.startedAt],
        ['Running', vm.readyAt],
      ];
  const back: Moments = vm.state === 'RolledBack' && vm.stoppedAt ? [['Running', group.completedAt]] : [];
  return [...beforeItsTurn(run), ['Down', vm.stoppedAt], ...last, ...back];
}
