import type { Metadata, PodDisruptionBudget } from '@site-recovery/kube';

interface BudgetOptions {
  /** The budget's own labels, if omitted. */
  podLabels?: Record<string, string>;
  unhealthyPodEvictionPolicy?: 'AlwaysAllow';
}

/**
 * A budget that refuses every eviction of the pods with these labels. It has neither minAvailable nor
 * maxUnavailable: Kubernetes then expects no pods, and allows no disruption while it expects none. With either
 * field, OpenShift's alert PodDisruptionBudgetAtLimit would fire for as long as the budget exists.
 */
export function noEvictionBudget(
  metadata: Metadata,
  { podLabels = metadata.labels, unhealthyPodEvictionPolicy }: BudgetOptions = {},
): PodDisruptionBudget {
  return { metadata, spec: { selector: { matchLabels: podLabels }, unhealthyPodEvictionPolicy } };
}
