import type { FailoverRequest, FailoverVmStatus } from '@site-recovery/api';
import type { Shown } from '../components/status';
import { isFinished } from '../operations/phases';

export const TYPE_TITLES = { planned: 'Planned', unplanned: 'Unplanned' } as const;

export function targetOf({ spec, status }: FailoverRequest): string {
  return status?.targetCluster ?? spec.targetCluster;
}

export function whyNoAbort({ spec, status }: FailoverRequest): string | undefined {
  if (status?.completedAt) return 'This failover has ended.';
  if (status?.committedAt)
    return 'This failover is past its point of no return. Let it finish, then fail back.';
  if (spec.abort || status?.undo) return 'This failover is already being undone.';
  return undefined;
}

/** What has become of a VM at the site that it leaves. */
export function showAtSource(vm: FailoverVmStatus, failover: FailoverRequest): Shown {
  if (vm.state === 'RolledBack') return { tone: 'undone', text: 'Put back as it was' };
  if (vm.state === 'Stopping') return { tone: 'busy', text: 'Stopping' };
  if (vm.stoppedAt) return { tone: 'off', text: 'Stopped' };
  if (failover.spec.failoverType === 'unplanned') {
    const calledOff = !failover.status?.committedAt && (isFinished(failover) || failover.status?.undo);
    return calledOff ? { tone: 'absent', text: 'Untouched' } : { tone: 'unknown', text: 'Not waited for' };
  }
  if (vm.state === 'Pending' && !isFinished(failover)) return { tone: 'waiting', text: 'Waiting to stop' };
  if (vm.state === 'Pending' || vm.state === 'Failed') return { tone: 'unknown', text: 'Not stopped' };
  return { tone: 'off', text: 'Stopped' };
}

const AT_TARGET: Partial<Record<FailoverVmStatus['state'], Shown>> = {
  Promoting: { tone: 'busy', text: 'Taking over disks' },
  Promoted: { tone: 'waiting', text: 'Waiting to start' },
  Starting: { tone: 'busy', text: 'Starting' },
  Running: { tone: 'good', text: 'Running' },
  Off: { tone: 'off', text: 'Off, as it was before' },
  Failed: { tone: 'bad', text: 'Failed' },
  NotRecovered: { tone: 'bad', text: 'Not recovered' },
};

/** What has become of a VM at the site that it moves to. */
export function showAtTarget(vm: FailoverVmStatus, failover: FailoverRequest): Shown {
  const coming = !isFinished(failover) && !failover.status?.undo;
  return (
    AT_TARGET[vm.state] ??
    (coming ? { tone: 'waiting', text: 'Waiting' } : { tone: 'off', text: 'Not started' })
  );
}
