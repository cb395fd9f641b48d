import {
  FAILOVER_HOOK_STEPS,
  FAILOVER_STEPS,
  type FailoverRequest,
  type FailoverStep,
} from '@site-recovery/api';

const STEPS_AT_SOURCE: FailoverStep[] = ['StoppingSource', 'DemotingSource'];

export function plannedSteps({ spec, status }: FailoverRequest): string[] {
  const hookStep = (point: keyof typeof FAILOVER_HOOK_STEPS): string[] =>
    status?.hooks?.some((hook) => hook.point === point) ? [FAILOVER_HOOK_STEPS[point]] : [];
  const [first, ...rest] = FAILOVER_STEPS;
  const taken = rest.filter((step) => spec.failoverType === 'planned' || !STEPS_AT_SOURCE.includes(step));
  return [first, ...hookStep('BeforeSourceStop'), ...taken, ...hookStep('AfterCompletion')];
}
