// Which groups a run covers, and where to. The webhook asks when it is created, and the controller when it starts.
import {
  MAX_PLAN_GROUPS,
  otherCluster,
  planOrderProblem,
  resolveCluster,
  vmKey,
  type ClusterId,
  type PlanGroup,
  type PlanRun,
  type ProtectionGroup,
  type RecoveryPlan,
} from '@site-recovery/api';
import { clusterChoices } from '../estate/cluster-choices';
import type { Estate } from '../estate/estate';
import { listed } from '../estate/text';
import { membersToMove } from '../failover/queue';

type Spec = PlanRun['spec'];
type Scope = { groups: PlanGroup[]; target: ClusterId };
type Refusal = { reason: string; message: string };

export function noSuchPlan(name: string, namespace: string): string {
  return `There is no RecoveryPlan ${name} in ${namespace}. Create it, or name one from \`kubectl get recoveryplans -n ${namespace}\`.`;
}

/** Whether a run of this type would find nothing of the group to move or to copy. */
export function isAtTarget(
  estate: Estate,
  { type }: Spec,
  group: ProtectionGroup,
  target: ClusterId,
): boolean {
  const spec = { failoverType: type === 'unplanned' ? type : ('planned' as const) };
  return group.spec.virtualMachines.length > 0 && membersToMove(estate, group, { spec }, target).length === 0;
}

function sitesOf(estate: Estate, group: ProtectionGroup): ClusterId[] {
  return group.spec.virtualMachines.flatMap((member) => estate.view(member).record?.owner ?? []);
}

export function scopeOf(
  estate: Estate,
  spec: Spec,
  known: { plan: RecoveryPlan | undefined; groups: ProtectionGroup[] },
): Scope | Refusal {
  const { planRef, targetCluster } = spec;
  const named = targetCluster === undefined ? undefined : resolveCluster(estate.zone, targetCluster);
  if (targetCluster !== undefined && !named) {
    return {
      reason: 'UnknownCluster',
      message: `spec.targetCluster: ${JSON.stringify(targetCluster)} is no cluster of this zone. Use one of: ${clusterChoices(estate.zone)}.`,
    };
  }
  if (planRef && !known.plan)
    return {
      reason: 'UnknownPlan',
      message: `spec.planRef.name: ${noSuchPlan(planRef.name, estate.namespace)}`,
    };
  if (spec.allGroups && named) return wholeSite(estate, spec, known.groups, named);

  const groups = spec.groups ?? known.plan?.spec.groups ?? [];
  const problem = planOrderProblem(groups);
  if (problem) return { reason: 'InvalidOrder', message: `spec.groups: ${problem}` };
  if (named) return { groups, target: named };
  const listedGroups = known.groups.filter(({ metadata }) =>
    groups.some(({ name }) => name === metadata.name),
  );
  const target = standbySite(estate, listedGroups);
  return typeof target === 'string' ? { groups, target } : target;
}

function wholeSite(estate: Estate, spec: Spec, all: ProtectionGroup[], target: ClusterId): Scope | Refusal {
  const source = estate.nameOf(otherCluster(target));
  const names = all
    .filter((group) => sitesOf(estate, group).length > 0 && !isAtTarget(estate, spec, group, target))
    .map(({ metadata }) => metadata.name)
    .sort();
  if (names.length === 0) {
    return {
      reason: 'NothingToRun',
      message: `spec.allGroups: no group has a protected VM at ${source}. Check that targetCluster is where the groups should go.`,
    };
  }
  if (names.length > MAX_PLAN_GROUPS) {
    return {
      reason: 'TooManyGroups',
      message: `spec.allGroups: ${source} has ${names.length} groups, and one run takes ${MAX_PLAN_GROUPS}. List them under groups, in several runs.`,
    };
  }
  return { groups: names.map((name) => ({ name })), target };
}

/** One namespace is at one site, so a drill cannot take in groups from both. */
function standbySite(estate: Estate, groups: ProtectionGroup[]): ClusterId | Refusal {
  const at = (site: ClusterId): string[] =>
    groups.filter((group) => sitesOf(estate, group).includes(site)).map(({ metadata }) => metadata.name);
  const [first, second] = [at('cluster1'), at('cluster2')];
  if (first.length === 0 || second.length === 0) return second.length === 0 ? 'cluster2' : 'cluster1';
  return {
    reason: 'SplitPlan',
    message: `A drill’s copies all run at one site, but ${estate.nameOf('cluster1')} has ${listed(first)} and ${estate.nameOf('cluster2')} has ${listed(second)}. Bring them to one site, or set targetCluster to drill only those that would move there.`,
  };
}

/** The protected VMs at a site that no run can move, because only a group fails over. */
export function describeUngrouped(estate: Estate, site: ClusterId): string | undefined {
  const names = estate.requests
    .list()
    .filter(({ spec, status }) => status?.witness?.owner === site && !estate.groupOf(spec.virtualMachineRef))
    .map(({ spec }) => vmKey(spec.virtualMachineRef))
    .sort();
  return names.length > 0
    ? `In no group, and so left out: ${listed(names)}. Put them in a group, and run again.`
    : undefined;
}
