import { PodDisruptionBudget } from '@site-recovery/kube';
import type { Write } from './observed';

/** Release 0.2.0 set minAvailable. The budget is changed in place, so that its pod is never without one. */
export function migrateBudget(budget: PodDisruptionBudget): Write | undefined {
  if (budget.spec?.minAvailable === undefined) return undefined;
  return {
    verb: 'patch',
    type: PodDisruptionBudget,
    object: budget,
    patch: { spec: { minAvailable: null } },
  };
}
