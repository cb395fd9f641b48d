import { RecoveryPlan, type ProtectionGroup } from '@site-recovery/api';
import { keyOf, Outcome, type Manager } from '@site-recovery/kube';
import type { Estate } from '../estate/estate';
import { planStatus } from './readiness';

export function addPlanController(manager: Manager, estate: Estate): void {
  const { namespace } = estate;
  const groupNamed = (name: string): ProtectionGroup | undefined => estate.groups.get({ name, namespace });
  manager
    .controller({
      name: 'plan-controller',
      kind: RecoveryPlan.kind,
      reconcile: async (key) => {
        const plan = estate.plans.get(key);
        if (!plan) return Outcome.done;
        const status = planStatus(plan, groupNamed, estate.planRuns.list(), new Date());
        await estate.client.patchStatus(RecoveryPlan, plan, status);
        return Outcome.done;
      },
    })
    .watch(estate.plans)
    .watch(estate.groups, { keys: ({ metadata }) => estate.plans.byIndex('group', metadata.name).map(keyOf) })
    .watch(estate.planRuns, {
      keys: ({ spec }) => spec.planRef && keyOf({ name: spec.planRef.name, namespace }),
      when: (before, after) => before.status?.completedAt !== after.status?.completedAt,
    });
}
