import {
  describeSize,
  isPaired,
  otherCluster,
  ReplicaVerification,
  vmKey,
  type ClusterId,
  type DRBDResource,
  type ReplicaVerificationStatus,
  type VerificationReport,
  type VerificationStep,
} from '@site-recovery/api';
import type { Estate, VmView } from '../estate/estate';
import type { OperationRun, Procedure } from '../operations/runner';
import { awaitSites, done, failed, waiting, type Step, type StepResult } from '../operations/step';
import { isProtected } from '../protection/standing';
import { resourceAt } from '../witness/store';

export interface VerificationRun extends OperationRun<ReplicaVerification> {
  estate: Estate;
  view: VmView;
  /** The VM's verification whose turn it is. */
  first: ReplicaVerification | undefined;
}

export function notProtected({ ref }: VmView): string {
  return `${vmKey(ref)} is not protected, so it has no two copies to compare. Protect it, and wait for Protected.`;
}

/** Whether DRBD can compare this site's copy with its peer's. */
export function isLinked(resource: DRBDResource | undefined): boolean {
  const { connection, volumes = [] } = resource?.status?.replica ?? {};
  return (
    connection === 'Connected' && volumes.every((v) => v.disk === 'UpToDate' && v.peerDisk === 'UpToDate')
  );
}

function reportAt({ view, object }: VerificationRun, site: ClusterId): VerificationReport | undefined {
  const report = resourceAt(view, site)?.status?.replica?.verification;
  return report?.id === object.metadata.uid ? report : undefined;
}

function prepare(run: VerificationRun): StepResult {
  const { estate, view, status } = run;
  const { record } = view;
  if (!record || !isProtected(view.request)) return failed('NotProtected', notProtected(view));
  status.activeCluster ??= record.owner;
  status.epoch ??= record.epoch;
  const sites = [otherCluster(record.owner), record.owner];
  const away = awaitSites(estate, ...sites);
  if (away) return away;
  if (!isLinked(resourceAt(view, record.owner)))
    return waiting(
      'Waiting for both copies to be connected and up to date. See the VM’s replication health.',
    );
  const silent = sites.find((site) => !reportAt(run, site));
  return silent
    ? waiting(`Waiting for the node agent at ${estate.nameOf(silent)}, which must be running and up to date.`)
    : done;
}

/** The status fields that show the owner's report. */
function progressOf(
  { volumes = [] }: VerificationReport,
  { spec }: Pick<DRBDResource, 'spec'>,
): Pick<ReplicaVerificationStatus, 'disks' | 'percent' | 'differingBytes'> {
  const total = (field: 'totalBytes' | 'comparedBytes' | 'differingBytes'): number =>
    volumes.reduce((sum, volume) => sum + volume[field], 0);
  return {
    disks: volumes.map(({ number, ...progress }) => ({
      name: spec.volumes.find((volume) => volume.number === number)?.name ?? `volume ${number}`,
      ...progress,
    })),
    percent:
      total('totalBytes') === 0 ? 100 : Math.floor((100 * total('comparedBytes')) / total('totalBytes')),
    differingBytes: total('differingBytes'),
  };
}

/** Follows the owner's agent until it is in one of these states. It has no deadline: a large disk takes hours. */
function follow(run: VerificationRun, goals: VerificationReport['state'][], doing: () => string): StepResult {
  const { estate, view, status } = run;
  const { record } = view;
  if (!record || !isProtected(view.request)) return failed('NotProtected', notProtected(view));
  const resource = resourceAt(view, record.owner);
  const report = reportAt(run, record.owner);
  if (resource && report?.volumes) Object.assign(status, progressOf(report, resource));

  const away = awaitSites(estate, record.owner);
  if (away) return away;
  const { differs, problem } = resource?.status?.replica ?? {};
  if (report && goals.includes(report.state)) {
    // So that the VM can be failed over as soon as this says that all is well.
    const isSettled = report.state !== 'Done' || isPaired(record) !== (differs === true);
    return isSettled ? done : waiting('Waiting for the witness to record the result.');
  }
  const isPaused = !isLinked(resource) && report?.state !== 'Repairing';
  const message = isPaused ? 'Paused until both copies are connected and up to date again.' : doing();
  return waiting(problem ? `${message} ${problem}` : message);
}

const found = ({ status }: VerificationRun): string => describeSize(status.differingBytes ?? 0);

const STEPS: (Step<VerificationRun> & { name: VerificationStep })[] = [
  { name: 'Preparing', run: prepare, timeoutMs: ({ estate }) => estate.tunables.roleChangeTimeout },
  {
    name: 'Comparing',
    run: (run) =>
      follow(
        run,
        ['Repairing', 'Done'],
        () => `Compared ${run.status.percent ?? 0}%, of which ${found(run)} differ.`,
      ),
  },
  {
    name: 'Repairing',
    run: (run) => follow(run, ['Done'], () => `Repairing ${found(run)}, and comparing those parts again.`),
  },
];

function resultOf(run: VerificationRun): ReplicaVerificationStatus['result'] {
  const { activeCluster, differingBytes, undo } = run.status;
  if (!activeCluster) return undefined;
  const report = reportAt(run, activeCluster);
  const differs = resourceAt(run.view, activeCluster)?.status?.replica?.differs;
  if (differs) return report?.recurring ? 'Recurring' : 'Different';
  if (undo || report?.state !== 'Done') return undefined;
  return differingBytes ? 'Repaired' : 'Identical';
}

function conclude(run: VerificationRun): { succeeded: boolean; reason: string; message: string } {
  const { status, object, estate } = run;
  const result = resultOf(run);
  const untilThen = 'Until then the VM is Degraded, and a failover needs acceptDataLoss.';
  const active = status.activeCluster && estate.nameOf(status.activeCluster);
  const messages = {
    Identical: object.spec.onlyKnownDifferences
      ? 'No difference is known any more.'
      : 'The two copies are identical.',
    Repaired: `${found(run)} differed. The standby has them from ${active ?? ''} now, and they compare equal.`,
    Different: `The copies differ${status.differingBytes ? ` in ${found(run)}` : ''}. To repair them from ${active ?? ''}, create a ReplicaVerification with onlyKnownDifferences. ${untilThen}`,
    Recurring: `The copies differed again after every repair. Verify with the VM stopped: if they still differ, the standby’s disk is failing, and needs a ReplicaReseed. ${untilThen}`,
  };
  return {
    succeeded: result === 'Identical' || result === 'Repaired',
    reason: result ?? 'Unfinished',
    message: result ? messages[result] : '',
  };
}

export const VERIFICATION: Procedure<ReplicaVerification, VerificationRun> = {
  type: ReplicaVerification,
  phases: {
    Queued: 'Pending',
    Running: 'InProgress',
    Succeeded: 'Completed',
    Failed: 'Failed',
    Aborted: 'Aborted',
  },
  // It does not take its group's turn, so no failover or drill ever waits for it.
  queued: ({ first, object }) =>
    first && first.metadata.uid !== object.metadata.uid
      ? { behind: `${first.kind} ${first.metadata.name}` }
      : undefined,
  steps: ({ object }) => STEPS.filter(({ name }) => name !== 'Repairing' || !object.spec.reportOnly),
  successor: ({ view: { record }, status }) => {
    if (!record || status.epoch === undefined || record.epoch === status.epoch) return undefined;
    const name = record.owner === status.activeCluster ? 'Another operation' : 'A failover';
    return { name, inMs: 0, outcome: 'Aborted' };
  },
  conclude,
  onEnd: (run) => {
    run.status.result = resultOf(run);
  },
};
