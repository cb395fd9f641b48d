// The order of a plan's groups. Admission, the controllers, the console and tsrctl all ask here.
import type { PlanGroup } from './kinds/recovery-plan';

/** A run copies the list into its status, which has to stay small. */
const MAX_PLAN_BYTES = 64 * 1024;

/**
 * The groups by stage: first those that depend on none, then those that depend only on earlier stages.
 * A dependency that is not listed is ignored. A group in a cycle, or behind one, is in no stage.
 */
export function planStages<Group extends PlanGroup>(groups: readonly Group[]): Group[][] {
  const stages: Group[][] = [];
  const left = new Set(groups.map(({ name }) => name));
  for (;;) {
    const stage = groups.filter(
      ({ name, dependsOn = [] }) => left.has(name) && !dependsOn.some((other) => left.has(other)),
    );
    if (stage.length === 0) return stages;
    for (const { name } of stage) left.delete(name);
    stages.push(stage);
  }
}

/** One cycle, with its first group again at the end: each depends on the next. */
export function findCycle(groups: readonly PlanGroup[]): string[] | undefined {
  const staged = new Set(planStages(groups).flat());
  const stuck = new Map(groups.filter((group) => !staged.has(group)).map((group) => [group.name, group]));
  const path: string[] = [];
  let [name] = stuck.keys();
  while (name !== undefined && !path.includes(name)) {
    path.push(name);
    name = stuck.get(name)?.dependsOn?.find((other) => stuck.has(other));
  }
  return name === undefined ? undefined : [...path.slice(path.indexOf(name)), name];
}

/** Every group that depends on this one, directly or through others. */
export function dependantsOf(groups: readonly PlanGroup[], name: string): string[] {
  const found = new Set([name]);
  for (const reached of found) {
    for (const group of groups) if (group.dependsOn?.includes(reached)) found.add(group.name);
  }
  return [...found].slice(1);
}

/** Why these groups cannot be put in order, with the mend. */
export function planOrderProblem(groups: readonly PlanGroup[]): string | undefined {
  const bytes = JSON.stringify(groups).length;
  if (bytes > MAX_PLAN_BYTES)
    return `the list takes ${bytes} bytes, and may take ${MAX_PLAN_BYTES}. Remove dependencies that follow from others, or split it.`;
  const names = new Set(groups.map(({ name }) => name));
  for (const { name, dependsOn = [] } of groups) {
    const stranger = dependsOn.find((other) => !names.has(other));
    if (stranger !== undefined)
      return `${name} depends on ${stranger}, which is not listed. Add that group, or remove the dependency.`;
  }
  const cycle = findCycle(groups);
  return (
    cycle &&
    `the dependencies form a cycle, so none of ${cycle.join(' → ')} could start first. Remove one of them.`
  );
}
