import { findCondition, type ProtectionGroup, type RecoveryPlan } from '@site-recovery/api';
import { useLivePlans } from '../client/live';
import { routes } from '../client/routes';
import type { Entity } from '../components/entity/entity';
import type { Shown } from '../components/status';
import { showCondition } from '../groups/group-state';

export const PLAN: Entity<RecoveryPlan> = {
  noun: 'plan',
  title: 'Recovery plan',
  route: 'plans',
  list: { title: 'Recovery plans', href: routes.plans },
  href: routes.plan,
  editHref: routes.editPlan,
  newHref: routes.newPlan,
  may: { create: 'createPlan', edit: 'editPlan', delete: 'deletePlan' },
  useLive: useLivePlans,
  deletion:
    'Its order is lost. Its groups and their VMs are not touched, a run that is under way goes on, and past runs stay in the history.',
};

export function showReadiness(plan: RecoveryPlan): Shown & { detail?: string | undefined } {
  const { status, message: detail } = findCondition(plan, 'FailoverReady') ?? {};
  if (status === 'True') return { tone: 'good', text: 'Ready' };
  return status === 'False'
    ? { tone: 'bad', text: 'Not ready', detail }
    : { tone: 'unknown', text: 'Unknown', detail };
}

/** Where a plan's groups are. `siteName` turns a clusterID into what people call it. */
export function planSite({ status }: RecoveryPlan, siteName: (clusterID: string) => string): string {
  if (status?.activeCluster) return siteName(status.activeCluster);
  return status?.groups?.some(({ activeCluster }) => activeCluster) ? 'Both sites' : 'Unknown';
}

export const DELETED: Shown = { tone: 'bad', text: 'Deleted' };

/** A group's readiness, where a plan names it. */
export function showPlanGroup(group: ProtectionGroup | undefined): Shown & { detail?: string } {
  if (!group) return DELETED;
  return group.spec.virtualMachines.length > 0
    ? showCondition(group, 'FailoverReady')
    : { tone: 'warning', text: 'No VMs' };
}

export function byName(groups: ProtectionGroup[]): Map<string, ProtectionGroup> {
  return new Map(groups.map((group) => [group.metadata.name, group]));
}
