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
 * have passed their checks: it would be stopped for nothing. Nor before their other dependants have passed or
 * failed theirs: it would be down for as long as that takes.
 */
export function awaitedToStop(groups: Group[], group: Group): { toPass: string[]; toStop: string[] } {
  const toGo = groups.filter((other) => !isGroupUp(other));
  const dependants = dependantsOf(toGo, group.name);
  const dependencies = new Set(unmet(groups, group));
  for (const reached of dependencies) for (const next of unmet(groups, reached)) dependencies.add(next);

  // Groups are listed by stage, so one pass finds them all.
  const awaited = new Set(namesOf([...dependencies]));
  for (const { name, dependsOn = [] } of toGo) if (dependsOn.some((it) => awaited.has(it))) awaited.add(name);

  const isChecking = (other: Group): boolean => !hasEnded(other) && !hasReached(other, PLAN_WAIT_STEPS.stop);
  const isFit = (other: Group): boolean =>
    !hasEnded(other) && hasReached(other, PLAN_WAIT_STEPS.stop) && !other.steps?.some(({ failed }) => failed);
  return {
    toPass: namesOf(
      toGo.filter((other) =>
        dependencies.has(other)
          ? !isFit(other)
          : other !== group && awaited.has(other.name) && isChecking(other),
      ),
    ),
    toStop: namesOf(
      toGo.filter((other) => dependants.includes(other.name) && !hasEnded(other) && !hasStopped(other)),
    ),
  };
}

/** A group that was stopped, and is aborted or held back, starts again only when its dependencies have. */
export function mayUndo(groups: Group[], group: Group): boolean {
  return !hasStopped(group) || unmet(groups, group).every(hasEnded);
}
