// The drills of one PlanRun put their copies in one namespace, which is named and labelled after the run.
import {
  GROUP,
  parentOf,
  PlanRun,
  type ClusterId,
  type ParentRef,
  type TestFailover,
  type VmRef,
} from '@site-recovery/api';
import type { Estate } from '../estate/estate';

/** On a DrillSnapshot: where its copies run. Without it, that namespace has the DrillSnapshot's own name. */
export const TEST_NAMESPACE_LABEL = `${GROUP}/test-namespace`;

export function planRunOf(drill: TestFailover): ParentRef | undefined {
  const parent = parentOf(drill);
  return parent?.kind === PlanRun.kind ? parent : undefined;
}

/** The site of the namespace that it shares, if it shares one. */
export function sharedSiteOf({ planRuns, namespace }: Estate, drill: TestFailover): ClusterId | undefined {
  const parent = planRunOf(drill);
  return parent && planRuns.get({ name: parent.name, namespace })?.status?.targetCluster;
}

/**
 * Every VM that has or will have a copy in a shared namespace, so that no two copies get one name. A VM that has
 * left its group since it was copied still counts.
 */
export function neighboursOf(estate: Estate, drill: TestFailover): VmRef[] {
  const parent = planRunOf(drill);
  if (!parent) return [];
  const { namespace } = estate;
  const groups = estate.planRuns.get({ name: parent.name, namespace })?.status?.groups ?? [];
  return [
    ...groups.flatMap(({ name }) => estate.groups.get({ name, namespace })?.spec.virtualMachines ?? []),
    ...estate.drills
      .list()
      .flatMap((other) => (planRunOf(other)?.uid === parent.uid ? (other.status?.vmStatuses ?? []) : [])),
  ];
}
