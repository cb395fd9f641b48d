// When a drill gets its group, and when it has to make way.
import type {
  FailoverRequest,
  ProtectionGroup,
  ProtectionGroupStatus,
  TestFailover,
  VirtualMachine,
} from '@site-recovery/api';
import { oldestFirst, type Estate } from '../estate/estate';
import { isParked } from '../vm/parking';

/** Whichever is under way, else the oldest. One that has its result no longer holds the group. */
export function nextDrill(estate: Estate, group: ProtectionGroup): TestFailover | undefined {
  const rank = ({ metadata, status }: TestFailover): number => {
    if (status?.startedAt) return 0;
    return metadata.uid === group.status?.activeOperationRef?.uid ? 1 : 2;
  };
  return estate.drills
    .byIndex('group', group.metadata.name)
    .filter(({ status }) => !status?.completedAt)
    .sort((a, b) => rank(a) - rank(b) || oldestFirst(a, b))[0];
}

export function failoverOfGroup(estate: Estate, { spec }: TestFailover): FailoverRequest | undefined {
  return estate.failovers
    .byIndex('openInGroup', spec.protectionGroupRef.name)
    .find((failover) => !failover.spec.abort);
}

/** A failover of any group that cannot place a VM at the site where this drill's copies run. */
export function crowdedFailover(estate: Estate, drill: TestFailover): FailoverRequest | undefined {
  const cluster = drill.status?.cluster;
  if (!cluster) return undefined;
  const { vms } = estate.sites[cluster];
  // The instance by which a stopped VM gets its strategy back is meant to find no node.
  const lacksRoom = (vm: VirtualMachine | undefined): boolean =>
    vm?.status?.printableStatus === 'ErrorUnschedulable' && !isParked(vm);
  return estate.failovers
    .list()
    .find(
      ({ status }) =>
        status?.targetCluster === cluster &&
        !status.completedAt &&
        status.vmStatuses?.some((vm) => lacksRoom(vms.get(vm))),
    );
}

/** The group remembers it, so deleting old drills does not make it look untested. */
export function lastSuccessfulDrill(
  estate: Estate,
  group: ProtectionGroup,
): ProtectionGroupStatus['lastSuccessfulDrill'] {
  let last = group.status?.lastSuccessfulDrill;
  for (const { metadata, status } of estate.drills.byIndex('group', group.metadata.name)) {
    const { result, completedAt = '', bootTimeSeconds, evidence } = status ?? {};
    if (result === 'Succeeded' && completedAt > (last?.completedAt ?? ''))
      last = { name: metadata.name, completedAt, bootTimeSeconds, evidence };
  }
  return last;
}
