// From an operation as it is stored to its report. It reads no clock and no other object.
import { findCondition } from '../lookups';
import { secondsBetween } from '../duration';
import type { ClusterId } from '../fields';
import { otherCluster } from '../lookups';
import type { FailoverRequest } from '../kinds/failover-request';
import type { PlanRun, PlanRunGroup, PlanRunVm } from '../kinds/plan-run';
import type { TestFailover } from '../kinds/test-failover';
import { Annotations } from '../names';
import type { StepRecord } from '../operation';
import { parentOf } from '../parentage';
import type {
  DataVerdict,
  RecoveryTime,
  Report,
  ReportGroup,
  ReportSite,
  ReportStep,
  ReportVm,
  Span,
} from './format';

export type Reportable = FailoverRequest | TestFailover | PlanRun;

const isRun = (operation: Reportable): operation is PlanRun => operation.kind === 'PlanRun';
const isDrill = (operation: Reportable): operation is TestFailover => operation.kind === 'TestFailover';

/** Whether it is a failover, a drill or a run, and has ended. */
export function isReportable(operation: { kind: string; status?: { completedAt?: string } }): boolean {
  const hasReports = ['FailoverRequest', 'TestFailover', 'PlanRun'].includes(operation.kind);
  return hasReports && operation.status?.completedAt !== undefined;
}

export function buildReport(operation: Reportable): Report {
  const { kind, metadata, status } = operation;
  if (!status?.completedAt)
    throw new Error(`${kind} ${metadata.name} has not ended, so it has no report yet. Wait for its end.`);
  const groups = isRun(operation) ? groupsOfRun(operation) : [groupOf(operation)];
  const parent = parentOf(operation);
  const target = isDrill(operation) ? operation.status?.cluster : operation.status?.targetCluster;
  const site = (id: ClusterId): ReportSite => ({ id, name: status.clusterNames?.[id] ?? id });
  return {
    format: 'site-recovery-report',
    version: 1,
    operation: { kind, namespace: metadata.namespace ?? '', name: metadata.name, uid: metadata.uid },
    type: typeOf(operation),
    plan: isRun(operation) ? operation.spec.planRef?.name : undefined,
    parent: parent && { kind: parent.kind, name: parent.name },
    requestedBy: status.requestedBy ?? metadata.annotations?.[Annotations.requestedBy],
    requestedAt: metadata.creationTimestamp,
    ...spanOf(status),
    committedAt: status.committedAt,
    cleanedAt: 'cleanedAt' in status ? status.cleanedAt : undefined,
    result: resultOf(operation),
    reason: findCondition(operation, 'Ready')?.reason,
    message: status.message,
    source: target && site(otherCluster(target)),
    target: target && site(target),
    testNamespace: 'testNamespace' in status ? status.testNamespace : undefined,
    recoveryTime: isRun(operation)
      ? recoveryTimeOfRun(operation, groups)
      : (groups[0]?.recoveryTime ?? { verdict: 'NoTarget' }),
    data: typeOf(operation) === 'drill' ? 'NotAtRisk' : worstData(groups),
    steps: stepsOf(status.steps),
    groups,
  };
}

function typeOf(operation: Reportable): Report['type'] {
  if (isRun(operation)) return operation.spec.type;
  return isDrill(operation) ? 'drill' : operation.spec.failoverType;
}

function resultOf(operation: Reportable): Report['result'] {
  const ending = isDrill(operation) ? operation.status?.result : operation.status?.phase;
  if (ending === 'Completed' || ending === 'Succeeded') return 'Succeeded';
  return ending === 'Aborted' ? ending : 'Failed';
}

function spanOf({ startedAt, completedAt }: Span): Span {
  return { startedAt, completedAt, seconds: secondsBetween(startedAt, completedAt) };
}

function stepsOf(steps: StepRecord[] = []): ReportStep[] {
  return steps.map((step) => ({ name: step.name, ...spanOf(step), failed: step.failed ?? false }));
}

function vmOf(vm: PlanRunVm): ReportVm {
  const {
    namespace,
    name,
    bootBatch,
    state,
    message,
    stoppedAt,
    startedAt,
    readyAt,
    dataLost,
    dataLostSince,
  } = vm;
  return {
    namespace,
    name,
    bootBatch,
    state,
    message,
    stoppedAt,
    startedAt,
    readyAt,
    bootSeconds: secondsBetween(startedAt, readyAt),
    downSeconds: secondsBetween(stoppedAt, readyAt),
    dataLost,
    dataLostSince,
    // Until a copy passes, its status names the evidence that is awaited.
    evidence: readyAt ? vm.evidence : undefined,
  };
}

function judge(
  seconds: number | undefined,
  targetSeconds: number | undefined,
  succeeded: boolean,
): RecoveryTime {
  if (targetSeconds === undefined) return { seconds, verdict: 'NoTarget' };
  if (seconds !== undefined && seconds > targetSeconds) return { seconds, targetSeconds, verdict: 'Missed' };
  return { seconds, targetSeconds, verdict: succeeded && seconds !== undefined ? 'Met' : 'NotShown' };
}

type GroupRecord = Pick<
  PlanRunGroup,
  | 'message'
  | 'startedAt'
  | 'committedAt'
  | 'completedAt'
  | 'steps'
  | 'recoveryTimeSeconds'
  | 'recoveryTimeTargetSeconds'
  | 'dataLost'
  | 'snapshotAt'
  | 'writePauseSeconds'
  | 'checks'
  | 'hooks'
  | 'vmStatuses'
>;

/** What a lone operation's status and a run's record of a group have in common. */
function detailsOf(
  operation: Reportable,
  record: GroupRecord,
  result: ReportGroup['result'],
): Omit<ReportGroup, 'name' | 'dataLossAccepted' | 'abridged'> {
  const vms = (record.vmStatuses ?? []).map(vmOf);
  const ignored = isDrill(operation) ? [] : (operation.spec.ignoreChecks ?? []);
  const moved: DataVerdict = record.dataLost ? 'MayBeLost' : 'NoneLost';
  const data = record.committedAt ? moved : 'NotMoved';
  return {
    result,
    message: record.message,
    ...spanOf(record),
    recoveryTime: judge(record.recoveryTimeSeconds, record.recoveryTimeTargetSeconds, result === 'Succeeded'),
    data: typeOf(operation) === 'drill' ? 'NotAtRisk' : data,
    snapshotAt: record.snapshotAt,
    writePauseSeconds: record.writePauseSeconds,
    checks: (record.checks ?? []).map((check) => ({
      ...check,
      ignored: check.result === 'fail' && ignored.includes(check.name),
    })),
    steps: stepsOf(record.steps),
    vmCount: vms.length,
    vmsUp: vms.filter(({ readyAt }) => readyAt).length,
    vms,
    hooks: (record.hooks ?? []).map(({ job, ...hook }) => ({ ...hook, ...spanOf(hook) })),
  };
}

function groupOf(operation: FailoverRequest | TestFailover): ReportGroup {
  const status: GroupRecord = operation.status ?? {};
  const result = resultOf(operation);
  const lastReady = status.vmStatuses
    ?.flatMap(({ readyAt }) => readyAt ?? [])
    .sort()
    .at(-1);
  // A failover stores a time even if no VM came up, and a drill stores none.
  const recoveryTimeSeconds =
    lastReady || result === 'Succeeded'
      ? (status.recoveryTimeSeconds ?? secondsBetween(status.startedAt, lastReady))
      : undefined;
  return {
    name: operation.spec.protectionGroupRef.name,
    reason: findCondition(operation, 'Ready')?.reason,
    ...detailsOf(operation, { ...status, recoveryTimeSeconds }, result),
    dataLossAccepted: !isDrill(operation) && operation.spec.acceptDataLoss,
    abridged: false,
  };
}

const GROUP_RESULTS: Record<PlanRunGroup['state'], ReportGroup['result']> = {
  Completed: 'Succeeded',
  Failed: 'Failed',
  Aborted: 'Aborted',
  AlreadyThere: 'AlreadyThere',
  HeldBack: 'HeldBack',
  Waiting: 'NotStarted',
  Running: 'Aborted',
};

function groupsOfRun(run: PlanRun): ReportGroup[] {
  return (run.status?.groups ?? []).map((group) => ({
    name: group.name,
    reason: group.reason,
    stage: group.stage,
    dependsOn: group.dependsOn ?? [],
    operation: group.operation,
    ...detailsOf(run, group, GROUP_RESULTS[group.state]),
    vmCount: group.vmCount,
    vmsUp: group.vmsUp ?? 0,
    dataLossAccepted: run.spec.acceptDataLossFor?.includes(group.name) ?? false,
    abridged: (group.abridged ?? false) || (group.vmsOmitted ?? 0) > 0,
  }));
}

function recoveryTimeOfRun({ status }: PlanRun, groups: ReportGroup[]): RecoveryTime {
  const verdicts = groups.map(({ recoveryTime }) => recoveryTime.verdict);
  const worst = (['Missed', 'NotShown', 'Met'] as const).find((verdict) => verdicts.includes(verdict));
  return { seconds: status?.recoveryTimeSeconds, verdict: worst ?? 'NoTarget' };
}

function worstData(groups: ReportGroup[]): DataVerdict {
  const found = (['MayBeLost', 'NoneLost'] as const).find((verdict) =>
    groups.some(({ data }) => data === verdict),
  );
  return found ?? 'NotMoved';
}
