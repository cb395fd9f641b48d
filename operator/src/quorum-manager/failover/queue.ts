// Which failover of a group goes next, and when one has to make way.
import {
  resolveCluster,
  type ClusterId,
  type FailoverRequest,
  type FailoverRequestStatus,
  type GroupMember,
  type ProtectionGroup,
} from '@site-recovery/api';
import { oldestFirst, type Estate } from '../estate/estate';
import { instant, RETRY_MS } from '../operations/step';
import { resourceAt } from '../witness/store';

/**
 * The members that a failover would have to move. For an unplanned one, that includes those that the target
 * owns but has not managed to promote, so that it can be tried again with consent to lose data.
 */
export function membersToMove(
  estate: Estate,
  group: ProtectionGroup,
  failover: { spec: Pick<FailoverRequest['spec'], 'failoverType'> },
  target: ClusterId,
): GroupMember[] {
  return group.spec.virtualMachines.filter((member) => {
    const view = estate.view(member);
    if (view.record?.owner !== target) return true;
    const stuck =
      view.record.awaiting !== undefined || resourceAt(view, target)?.status?.replica?.role !== 'Primary';
    return failover.spec.failoverType === 'unplanned' && stuck;
  });
}

export function isAlreadyThere(estate: Estate, group: ProtectionGroup, failover: FailoverRequest): boolean {
  const target = resolveCluster(estate.zone, failover.spec.targetCluster);
  if (!target || group.spec.virtualMachines.length === 0) return false;
  return membersToMove(estate, group, failover, target).length === 0;
}

/** Whichever is under way; then unplanned before planned, oldest first. One with nothing to move yet goes last. */
export function nextFailover(estate: Estate, group: ProtectionGroup): FailoverRequest | undefined {
  const rank = (failover: FailoverRequest): number => {
    if (failover.status?.startedAt) return 0;
    if (failover.metadata.uid === group.status?.activeOperationRef?.uid) return 1;
    if (isAlreadyThere(estate, group, failover)) return 4;
    return failover.spec.failoverType === 'unplanned' ? 2 : 3;
  };
  return estate.failovers
    .byIndex('openInGroup', group.metadata.name)
    .sort((a, b) => rank(a) - rank(b) || oldestFirst(a, b))[0];
}

/**
 * A waiting unplanned failover takes over from a planned one to the same site that is stuck, and from any
 * failover to a site that has been lost.
 */
export function successorOf(
  estate: Estate,
  failover: FailoverRequest,
  { sourceCluster, targetCluster, committedAt, steps, undo }: FailoverRequestStatus,
): { name: string; inMs: number } | undefined {
  if (!sourceCluster || !targetCluster) return undefined;
  const waitingFor = (site: ClusterId): string | undefined => {
    const other = estate.failovers
      .byIndex('openInGroup', failover.spec.protectionGroupRef.name)
      .find(
        ({ metadata, spec }) =>
          metadata.uid !== failover.metadata.uid &&
          spec.failoverType === 'unplanned' &&
          !spec.abort &&
          resolveCluster(estate.zone, spec.targetCluster) === site,
      );
    return other && `The unplanned failover ${other.metadata.name}`;
  };

  const retreat = estate.sites[targetCluster].live ? undefined : waitingFor(sourceCluster);
  // Just after a start, a site that is well has not been listed yet either.
  if (retreat) return { name: retreat, inMs: estate.sites[targetCluster].isLost ? 0 : RETRY_MS };
  const name =
    failover.spec.failoverType === 'planned' && !committedAt ? waitingFor(targetCluster) : undefined;
  if (!name) return undefined;
  const patienceMs = instant(steps?.at(-1)?.startedAt) + estate.tunables.takeoverDelay - Date.now();
  return { name, inMs: undo || !estate.sites[sourceCluster].live ? 0 : patienceMs };
}
