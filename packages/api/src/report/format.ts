// The report as JSON. Within one `version`, fields are only ever added. Times are RFC 3339, and durations seconds.
import type { ClusterId } from '../fields';
import type { HookResult } from '../kinds/hook';
import type { BootEvidence, Check } from '../kinds/protection-group';

export interface RecoveryTime {
  /** From the operation's start until its last VM was ready. */
  seconds?: number;
  targetSeconds?: number;
  /** Only a recovery that succeeded can meet a target. NotShown: it did not, though it was not late either. */
  verdict: 'Met' | 'Missed' | 'NotShown' | 'NoTarget';
}

/** NotMoved never passed its point of no return. NotAtRisk is a drill, which moves nothing. */
export type DataVerdict = 'NoneLost' | 'MayBeLost' | 'NotMoved' | 'NotAtRisk';

export interface Span {
  startedAt?: string;
  completedAt?: string;
  seconds?: number;
}

export interface ReportStep extends Span {
  name: string;
  failed: boolean;
}

export interface ReportVm {
  namespace: string;
  name: string;
  bootBatch: number;
  state: string;
  message?: string;
  stoppedAt?: string;
  startedAt?: string;
  readyAt?: string;
  /** From `startedAt` to `readyAt`. */
  bootSeconds?: number;
  /** From `stoppedAt` to `readyAt`. */
  downSeconds?: number;
  dataLost?: boolean;
  dataLostSince?: string;
  evidence?: BootEvidence;
}

export type ReportHook = Omit<HookResult, 'job'> & Span;

export interface ReportGroup extends Span {
  name: string;
  /** Only a run has groups that are AlreadyThere, HeldBack or NotStarted. */
  result: 'Succeeded' | 'Failed' | 'Aborted' | 'AlreadyThere' | 'HeldBack' | 'NotStarted';
  reason?: string;
  message?: string;
  /** In a run: its place in the order, and the operation that was made for it. */
  stage?: number;
  dependsOn?: string[];
  operation?: { kind: string; name: string };
  recoveryTime: RecoveryTime;
  data: DataVerdict;
  dataLossAccepted: boolean;
  snapshotAt?: string;
  writePauseSeconds?: number;
  checks: (Check & { ignored: boolean })[];
  steps: ReportStep[];
  vmCount: number;
  vmsUp: number;
  vms: ReportVm[];
  hooks: ReportHook[];
  /** True if the run's status had no room for all of this group's details. */
  abridged: boolean;
}

export interface ReportSite {
  id: ClusterId;
  /** The id again, if the operation stored no name. */
  name: string;
}

export interface Report extends Span {
  format: 'site-recovery-report';
  version: 1;
  operation: { kind: string; namespace: string; name: string; uid?: string };
  type: 'planned' | 'unplanned' | 'drill';
  plan?: string;
  /** The run or schedule that made the operation. */
  parent?: { kind: string; name: string };
  requestedBy?: string;
  requestedAt?: string;
  committedAt?: string;
  cleanedAt?: string;
  result: 'Succeeded' | 'Failed' | 'Aborted';
  reason?: string;
  message?: string;
  source?: ReportSite;
  target?: ReportSite;
  testNamespace?: string;
  /** In a run, the verdict sums up those of its groups, each of which has its own target. */
  recoveryTime: RecoveryTime;
  data: DataVerdict;
  steps: ReportStep[];
  groups: ReportGroup[];
}
