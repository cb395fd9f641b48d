import {
  findCondition,
  parentOf,
  type BootEvidence,
  type DrillVmStatus,
  type TestFailover,
} from '@site-recovery/api';
import { routes } from '../client/routes';
import type { Shown } from '../components/status';
import type { Outcome } from '../operations/outcome';
import { findStep } from '../operations/steps';
import type { Moments } from '../operations/timeline';

const RESULT_TONES = { Succeeded: 'good', Failed: 'bad', Aborted: 'undone' } as const;

export const EVIDENCE: Record<BootEvidence, string> = {
  GuestAgent: 'Guest agent answered',
  ReadinessProbe: 'Readiness probe passed',
  Started: 'Started; boot not proven',
};

export function hasCopies({ status }: TestFailover): boolean {
  return status?.testNamespace !== undefined && status.phase !== 'Cleaned';
}

function isCleaningUp({ spec, status }: TestFailover): boolean {
  if (status?.phase === 'CleaningUp') return true;
  return status?.result !== undefined && (spec.cleanupPolicy === 'Automatic' || status.result === 'Aborted');
}

/** What has become of the drill's copies. */
export function showCopies(drill: TestFailover): Shown {
  if (drill.status?.phase === 'Cleaned') return { tone: 'off', text: 'Cleaned up' };
  if (!hasCopies(drill)) return { tone: 'off', text: 'No copies' };
  if (isCleaningUp(drill)) return { tone: 'busy', text: 'Cleaning up' };
  return drill.status?.result
    ? { tone: 'waiting', text: 'Kept for inspection' }
    : { tone: 'busy', text: 'In use' };
}

export function showDrill({ status }: TestFailover): Shown & { detail?: string | undefined } {
  if (status?.result) {
    const unproven = status.result === 'Succeeded' && status.evidence === 'Started';
    return {
      tone: RESULT_TONES[status.result],
      text: status.result,
      detail: unproven ? EVIDENCE.Started : undefined,
    };
  }
  return status?.startedAt ? { tone: 'busy', text: 'In progress' } : { tone: 'waiting', text: 'Pending' };
}

export function whyNoDrillAbort({ spec, status }: TestFailover): string | undefined {
  if (status?.result) return 'This drill has ended.';
  return spec.abort ? 'This drill is already being aborted.' : undefined;
}

export function whyNoCleanUp(drill: TestFailover): string | undefined {
  if (!drill.status?.result) return 'This drill has no result yet. To stop it, abort it.';
  if (!hasCopies(drill)) return 'Nothing is left of this drill’s copies.';
  if (isCleaningUp(drill)) return 'The clean-up is under way.';
  const parent = parentOf(drill);
  return parent?.kind === 'PlanRun'
    ? `All the groups of ${parent.name} share one namespace. Clean up that run.`
    : undefined;
}

function adviceOnFailure(drill: TestFailover): string {
  if (findCondition(drill, 'Ready')?.reason === 'HookFailed')
    return 'Read the hook’s log below. Mend the application or the hook, then run another drill.';
  if (drill.status?.vmStatuses?.some(({ state, startedAt }) => state === 'Failed' && startedAt)) {
    return whyNoCleanUp(drill)
      ? 'Run another drill that keeps its copies, and open the console of each VM that fails.'
      : 'Open the console of each VM that failed to see why. Mend the VM itself, clean up, and run another drill.';
  }
  return findCondition(drill, 'Ready')?.reason === 'StepDeadlineExceeded'
    ? 'Mend what it was waiting for, or run another drill with a longer time limit.'
    : 'Mend what is named above, then run another drill.';
}

export function drillOutcome(drill: TestFailover, site: string): Outcome {
  const { metadata, spec, status } = drill;
  const { name } = spec.protectionGroupRef;
  const again = { title: 'Run another drill', href: routes.startDrill({ ...metadata, name }) };
  switch (status?.result) {
    case 'Succeeded':
      if (status.evidence !== 'Started')
        return { variant: 'success', title: `The copies of ${name} booted at ${site}` };
      return {
        variant: 'success',
        title: `The copies of ${name} started at ${site}, but not all could prove that they booted`,
        next: { advice: 'Give each such VM a guest agent or a readiness probe, so that a drill can tell.' },
      };
    case 'Failed':
      return {
        variant: 'danger',
        title: 'The drill failed; production was not affected',
        next: { advice: adviceOnFailure(drill), link: again },
      };
    case 'Aborted':
      return { variant: 'info', title: 'The drill was aborted' };
    case undefined:
      return {
        variant: 'info',
        title: status?.startedAt
          ? `Booting isolated copies at ${site}, while production runs on`
          : 'Waiting to start',
      };
  }
}

const COPY_STATES: Record<DrillVmStatus['state'], Shown> = {
  Pending: { tone: 'waiting', text: 'Waiting' },
  Snapshotted: { tone: 'busy', text: 'Snapshot taken' },
  VolumesReady: { tone: 'busy', text: 'Volumes ready' },
  Created: { tone: 'waiting', text: 'Waiting to start' },
  Starting: { tone: 'busy', text: 'Starting' },
  Passed: { tone: 'good', text: 'Passed' },
  Off: { tone: 'off', text: 'Off, as in production' },
  Failed: { tone: 'bad', text: 'Failed' },
};

export function showCopy({ status }: TestFailover, { state }: DrillVmStatus): Shown {
  const shown = COPY_STATES[state];
  const cutShort = status?.result && (shown.tone === 'waiting' || shown.tone === 'busy');
  return cutShort ? { tone: 'off', text: 'Not tested' } : shown;
}

/** What a VM's copy went through in a drill. */
export function drillMoments({ status }: TestFailover, vm: DrillVmStatus): Moments {
  const prepared = findStep(status, 'StartingVMs')?.startedAt;
  const preparation: Moments = [
    ['Preparing', status?.startedAt],
    ['Waiting', prepared],
  ];
  if (vm.state === 'Failed') return [...preparation, ['Failed', vm.startedAt ?? status?.completedAt]];
  const cutShortAt = vm.readyAt ? undefined : status?.completedAt;
  return [...preparation, ['Starting', vm.startedAt], ['Running', vm.readyAt], ['Waiting', cutShortAt]];
}
