import type { RecoveryPlan } from '@site-recovery/api';

/** The smallest plan that lists all the stranded groups, and none that has been deleted. */
export function fittingPlan(
  plans: RecoveryPlan[],
  stranded: string[],
  existing: string[],
): RecoveryPlan | undefined {
  if (stranded.length === 0) return undefined;
  return plans
    .filter(({ spec }) => {
      const listed = spec.groups.map(({ name }) => name);
      return (
        stranded.every((name) => listed.includes(name)) && listed.every((name) => existing.includes(name))
      );
    })
    .sort(
      (a, b) => a.spec.groups.length - b.spec.groups.length || a.metadata.name.localeCompare(b.metadata.name),
    )[0];
}
