import type { Manager } from '@site-recovery/kube';
import type { Estate } from '../estate/estate';
import { addScheduleController } from '../schedules/controller';
import { addPlanController } from './plan-controller';
import { addPlanRunController } from './run-controller';

/** Plans, their runs, and the schedules that drill them. */
export function addPlans(manager: Manager, estate: Estate): void {
  addPlanController(manager, estate);
  addPlanRunController(manager, estate);
  addScheduleController(manager, estate);
}
