import type { PlanGroup } from '@site-recovery/api';

/** For each group, all that must be up before it, however indirectly. A name that is not listed is passed over. */
export function prerequisites(groups: PlanGroup[]): Map<string, Set<string>> {
  const direct = new Map(groups.map(({ name, dependsOn = [] }) => [name, dependsOn]));
  return new Map(
    groups.map(({ name, dependsOn }) => {
      // A Set's iterator also visits what is added on the way.
      const found = new Set(dependsOn);
      for (const other of found) direct.get(other)?.forEach((next) => found.add(next));
      return [name, new Set([...found].filter((other) => direct.has(other)))];
    }),
  );
}

/** Each group's dependencies, without those that another of them implies. */
export function directDependencies(groups: PlanGroup[]): Map<string, string[]> {
  const before = prerequisites(groups);
  return new Map(
    groups.map(({ name, dependsOn = [] }) => [
      name,
      dependsOn.filter((one) => before.has(one) && !dependsOn.some((other) => before.get(other)?.has(one))),
    ]),
  );
}
