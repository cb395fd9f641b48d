import {
  dependantsOf,
  MAX_PLAN_GROUPS,
  planOrderProblem,
  type PlanGroup,
  type RecoveryPlan,
} from '@site-recovery/api';

const MAX_DESCRIPTION = 1024;

export interface PlanDraft {
  description: string;
  groups: PlanGroup[];
}

function entry(name: string, dependencies: string[]): PlanGroup {
  return dependencies.length > 0 ? { name, dependsOn: [...new Set(dependencies)] } : { name };
}

/** What waited for the group now waits for what it waited for, so the order of the rest stays. */
function without(groups: PlanGroup[], gone: string): PlanGroup[] {
  const inherited = groups.find(({ name }) => name === gone)?.dependsOn ?? [];
  return groups
    .filter(({ name }) => name !== gone)
    .map(({ name, dependsOn = [] }) =>
      entry(
        name,
        dependsOn.flatMap((other) => (other === gone ? inherited : other)),
      ),
    );
}

/** The plan's groups once exactly these are selected. */
export function withSelection(groups: PlanGroup[], names: ReadonlySet<string>): PlanGroup[] {
  const present = groups.map(({ name }) => name);
  return [
    ...present.filter((name) => !names.has(name)).reduce(without, groups),
    ...[...names].filter((name) => !present.includes(name)).map((name) => ({ name })),
  ];
}

/** Adds the dependency, with any of the two groups that the plan lacks, or removes it. It never makes a cycle. */
export function toggleDependency(groups: PlanGroup[], name: string, dependency: string): PlanGroup[] {
  if (dependency === name || dependantsOf(groups, name).includes(dependency)) return groups;
  return withSelection(groups, new Set([...groups.map((group) => group.name), name, dependency])).map(
    (group) => {
      if (group.name !== name) return group;
      const { dependsOn = [] } = group;
      return entry(
        name,
        dependsOn.includes(dependency)
          ? dependsOn.filter((other) => other !== dependency)
          : [...dependsOn, dependency],
      );
    },
  );
}

export function descriptionProblem({ length }: string): string | undefined {
  return length > MAX_DESCRIPTION
    ? `A description has up to ${MAX_DESCRIPTION} characters, and this has ${length}.`
    : undefined;
}

export function planProblem({ description, groups }: PlanDraft): string | undefined {
  if (groups.length === 0) return 'Select at least one group.';
  if (groups.length > MAX_PLAN_GROUPS)
    return `A plan holds at most ${MAX_PLAN_GROUPS} groups, and ${groups.length} are selected. Split them between plans.`;
  const disorder = planOrderProblem(groups);
  return descriptionProblem(description) ?? (disorder && `This order cannot be saved: ${disorder}`);
}

export function specOf({ description, groups }: PlanDraft): RecoveryPlan['spec'] {
  return { groups, ...(description.trim() && { description: description.trim() }) };
}
