// Whose turn it is in a run. All of it is read from the run's status, so a restart changes nothing.
import {
  dependantsOf,
  isGroupUp,
  PLAN_WAIT_STEPS,
  type PlanRunGroup,
  type PlanRunType,
} from '@site-recovery/api';

type Group = Pick<PlanRunGroup, 'name' | 'dependsOn' | 'state' | 'steps'>;

export function hasEnded({ state }: Pick<Group, 'state'>): boolean {
  return state !== 'Waiting' && state !== 'Running';
}

const namesOf = (groups: Group[]): string[] => groups.map(({ name }) => name);
const hasReached = ({ steps = [] }: Group, step: string): boolean => steps.some(({ name }) => name === step);
const hasStopped = (group: Group): boolean => hasReached(group, PLAN_WAIT_STEPS.move);

/** Its dependencies that are not up. */
function unmet(groups: Group[], { dependsOn = [] }: Group): Group[] {
  return groups.filter((other) => dependsOn.includes(other.name) && !isGroupUp(other));
}

/** The dependencies that have ended and are not up. With any, the group can never go. */
export function blockers(groups: Group[], group: Group): string[] {
  return namesOf(unmet(groups, group).filter(hasEnded));
}

/** The groups that must be up before its operation is made. A planned run's failovers wait by themselves. */
export function awaitedToBegin(type: PlanRunType, groups: Group[], group: Group): string[] {
  return type === 'planned' ? [] : awaitedToMove(groups, group);
}

export function awaitedToMove(groups: Group[], group: Group): string[] {
  return namesOf(unmet(groups, group));
}

/**
 * In a planned run, a group stops only after all that depend on it, and never before all that it depends on
 * have passed their checks: it would be stopped for nothing.
 */
export function awaitedToStop(groups: Group[], group: Group): { toPass: string[]; toStop: string[] } {
  const toGo = groups.filter((other) => !isGroupUp(other));
  const dependants = dependantsOf(toGo, group.name);
  const dependencies = new Set(unmet(groups, group));
  for (const reached of dependencies) for (const next of unmet(groups, reached)) dependencies.add(next);

  const isFit = (other: Group): boolean =>
    !hasEnded(other) && hasReached(other, PLAN_WAIT_STEPS.stop) && !other.steps?.some(({ failed }) => failed);
  return {
    toPass: namesOf([...dependencies].filter((other) => !isFit(other))),
    toStop: namesOf(
      toGo.filter((other) => dependants.includes(other.name) && !hasEnded(other) && !hasStopped(other)),
    ),
  };
}

/** After an abort, a group that was stopped starts again only when its dependencies have. */
export function mayUndo(groups: Group[], group: Group): boolean {
  return !hasStopped(group) || unmet(groups, group).every(hasEnded);
}
