import { type Metadata, PodDisruptionBudget } from '@site-recovery/kube';
import type { Write } from './observed';

/**
 * A budget that refuses every eviction of the pods with these labels. It has neither minAvailable nor
 * maxUnavailable: Kubernetes then expects no pods, and allows no disruption while it expects none. With either
 * field, OpenShift's alert PodDisruptionBudgetAtLimit would fire for as long as the budget exists.
 */
export function noEvictionBudget(
  metadata: Metadata,
  unhealthyPodEvictionPolicy?: 'AlwaysAllow',
): PodDisruptionBudget {
  return { metadata, spec: { selector: { matchLabels: metadata.labels }, unhealthyPodEvictionPolicy } };
}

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
