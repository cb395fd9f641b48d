import type { RecoveryPlan } from '@site-recovery/api';
import { useRouter } from 'next/navigation';
import { useRefusals } from '../client/permissions';
import { routes, withParams } from '../client/routes';
import type { Action } from '../components/actions-menu';
import { useEntityActions } from '../components/entity/entity-actions';
import { PLAN } from './plan-state';

type Actions = Record<'failOver' | 'drill' | 'schedule' | 'edit' | 'remove', Action>;

export function usePlanActions(plans: RecoveryPlan[]): (plan: RecoveryPlan) => Actions {
  const router = useRouter();
  const changesOf = useEntityActions(PLAN, plans);
  const refusalIn = useRefusals(plans.flatMap(({ metadata }) => metadata.namespace ?? []));
  return (plan) => {
    const { namespace = '', name } = plan.metadata;
    const [edit, remove] = changesOf(plan);
    const open = (action: string) => (): void =>
      router.push(withParams(routes.plan(plan.metadata), { action }));
    return {
      failOver: {
        title: 'Fail over',
        disabledBecause: refusalIn(namespace, 'createFailover') ?? refusalIn(namespace, 'createRun'),
        onClick: open('fail-over'),
      },
      drill: {
        title: 'Run a drill',
        disabledBecause: refusalIn(namespace, 'createDrill') ?? refusalIn(namespace, 'createRun'),
        onClick: open('drill'),
      },
      schedule: {
        title: 'Schedule drills',
        disabledBecause: refusalIn(namespace, 'createSchedule'),
        onClick: () => router.push(withParams(routes.newSchedule, { namespace, plan: name })),
      },
      edit,
      remove,
    };
  };
}
