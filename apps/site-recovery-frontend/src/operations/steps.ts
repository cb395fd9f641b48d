import type {
  DrillStep,
  EvacuationStep,
  FAILOVER_HOOK_STEPS,
  FailoverStep,
  OperationStatus,
  PlanRunStep,
  RebuildStep,
  ReseedStep,
  StepRecord,
  VerificationStep,
} from '@site-recovery/api';
import { humanize } from '../components/format';

export type ShownStep = Pick<StepRecord, 'name'> & Partial<StepRecord>;

type HookStep = (typeof FAILOVER_HOOK_STEPS)[keyof typeof FAILOVER_HOOK_STEPS];

const TITLES: Partial<Record<string, string>> = {
  Checking: 'Check readiness',
  StoppingSource: 'Stop VMs',
  DemotingSource: 'Release disks',
  VerifyingTarget: 'Verify copies',
  PromotingTarget: 'Take over disks',
  StartingVMs: 'Start VMs',
  Finishing: 'Finish',
  RunningFirstHooks: 'Run first hooks',
  RunningLastHooks: 'Run last hooks',
  WaitingForRoom: 'Wait for other failovers',
  WaitingToStop: 'Wait to stop',
  WaitingToMove: 'Wait to move',
  RunningGroups: 'Bring groups up',
  RollingBack: 'Roll back',
  FailingOver: 'Fail groups over',
  Aborting: 'Abort failovers',
  Unpairing: 'Tell the witness',
  ReleasingOldCopy: 'Give up the old copy',
  RestoringOldCopy: 'Take the old copy up again',
  Placing: 'Place the new copy',
  Connecting: 'Connect',
  Syncing: 'Sync',
  Installing: 'Install',
  Reseeding: 'Re-seed VMs',
  PublishingStandbys: 'Publish standbys',
  Preparing: 'Prepare',
  Comparing: 'Compare',
  Repairing: 'Repair',
  PreparingEnvironment: 'Isolate a namespace',
  CreatingSnapshots: 'Take snapshots',
  CreatingVolumes: 'Create volumes',
  CreatingVMs: 'Create VMs',
  Verifying: 'Verify',
  CleaningUp: 'Clean up',
} satisfies Record<
  | FailoverStep
  | HookStep
  | DrillStep
  | PlanRunStep
  | EvacuationStep
  | ReseedStep
  | RebuildStep
  | VerificationStep
  | 'Aborting'
  | 'WaitingForRoom'
  | 'WaitingToStop'
  | 'WaitingToMove'
  | 'RollingBack'
  | 'RestoringOldCopy'
  | 'CleaningUp',
  string
>;

export function stepTitle(step: string): string {
  return TITLES[step] ?? humanize(step);
}

/** The steps so far, then the rest of `plan` while the operation is going forward. */
export function stepsOf(status: OperationStatus | undefined, plan: readonly string[]): ShownStep[] {
  const taken = status?.steps ?? [];
  if (status?.completedAt ?? status?.undo) return taken;
  const reached = plan.findLastIndex((step) => taken.some(({ name }) => name === step));
  return [...taken, ...plan.slice(reached + 1).map((name) => ({ name }))];
}

export function findStep(status: OperationStatus | undefined, name: string): StepRecord | undefined {
  return status?.steps?.find((step) => step.name === name);
}
