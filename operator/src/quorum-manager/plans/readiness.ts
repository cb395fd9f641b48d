// A plan's status, rolled up from its groups'.
import {
  CHECK_NAMES,
  conditionOf,
  kstatus,
  planStages,
  stampConditions,
  type Check,
  type ConditionUpdate,
  type PlanGroupReadiness,
  type PlanRun,
  type ProtectionGroup,
  type RecoveryPlan,
  type RecoveryPlanStatus,
} from '@site-recovery/api';
import { listed } from '../estate/text';

const WORST_FIRST = ['fail', 'warn', 'pass'] as const;

export function planStatus(
  plan: RecoveryPlan,
  groupNamed: (name: string) => ProtectionGroup | undefined,
  runs: PlanRun[],
  now: Date,
): RecoveryPlanStatus {
  const groups = planStages(plan.spec.groups).flatMap((stage, index) =>
    stage.map(({ name }) => readinessOf(name, index + 1, groupNamed(name))),
  );
  const [site, otherSite] = new Set(
    groups.filter(({ vmCount }) => vmCount > 0).map((it) => it.activeCluster ?? ''),
  );
  const found = groups.flatMap(({ name }) => groupNamed(name) ?? []);
  return {
    observedGeneration: plan.metadata.generation,
    conditions: stampConditions(plan, conditionsOf(groups), now),
    activeCluster: site && otherSite === undefined ? site : undefined,
    groupCount: groups.length,
    vmCount: groups.reduce((sum, { vmCount }) => sum + vmCount, 0),
    groups,
    checks: CHECK_NAMES.flatMap((name) => worstOf(name, found) ?? []),
    lastSuccessfulDrill: lastSuccessfulDrill(plan, runs),
  };
}

function readinessOf(name: string, stage: number, group: ProtectionGroup | undefined): PlanGroupReadiness {
  if (!group) return { name, stage, readiness: 'missing', vmCount: 0 };
  const { checks = [], activeCluster } = group.status ?? {};
  const lacking = checks.filter(({ result }) => result !== 'pass').map((check) => check.name);
  return {
    name,
    stage,
    // One that has not been checked yet is not known to be ready.
    readiness: WORST_FIRST.find((worst) => checks.some(({ result }) => result === worst)) ?? 'fail',
    checks: lacking.length > 0 ? lacking : undefined,
    activeCluster,
    vmCount: group.spec.virtualMachines.length,
  };
}

function worstOf(name: Check['name'], groups: ProtectionGroup[]): Check | undefined {
  const results = groups.flatMap(({ metadata, status }) =>
    (status?.checks ?? [])
      .filter((check) => check.name === name)
      .map((check) => ({ check, of: metadata.name })),
  );
  const worst = WORST_FIRST.find((result) => results.some(({ check }) => check.result === result));
  const [first, ...others] = results.filter(({ check }) => check.result === worst);
  if (!first || worst === 'pass') return first?.check;
  const also = others.length > 0 ? ` Also in ${listed(others.map(({ of }) => of))}.` : '';
  return { ...first.check, reason: `In ${first.of}: ${first.check.reason}${also}` };
}

function conditionsOf(groups: PlanGroupReadiness[]): ConditionUpdate[] {
  const both = (...[state, reason, message]: Parameters<typeof kstatus>): ConditionUpdate[] => [
    ...kstatus(state, reason, message),
    conditionOf('FailoverReady', state === 'Ready', reason, message),
  ];
  const missing = groups.filter(({ readiness }) => readiness === 'missing').map(({ name }) => name);
  if (missing.length > 0)
    return both('Stalled', 'UnknownGroup', `Deleted: ${listed(missing)}. Take them out of the plan.`);
  // An empty group fails no check, but such a plan would recover nothing.
  if (groups.every(({ vmCount }) => vmCount === 0))
    return both('Stalled', 'NoVirtualMachines', 'None of its groups lists a VM. Add VMs to them.');
  const failing = groups
    .filter(({ readiness }) => readiness === 'fail')
    .map(({ name, checks }) => `${name} (${checks?.join(', ') ?? 'not checked yet'})`);
  return failing.length > 0
    ? both('Reconciling', 'GroupsNotReady', `Not ready to fail over: ${listed(failing)}.`)
    : both('Ready', 'ChecksPass', 'No check of any group fails.');
}

/** The plan remembers it, so deleting old runs does not make it look untested. */
function lastSuccessfulDrill(plan: RecoveryPlan, runs: PlanRun[]): RecoveryPlanStatus['lastSuccessfulDrill'] {
  let last = plan.status?.lastSuccessfulDrill;
  for (const { metadata, spec, status } of runs) {
    const { phase, completedAt = '', recoveryTimeSeconds, groups = [] } = status ?? {};
    const drilledAll = phase === 'Completed' && groups.every(({ state }) => state === 'Completed');
    const isOurs = spec.type === 'drill' && spec.planRef?.name === plan.metadata.name;
    if (isOurs && drilledAll && completedAt > (last?.completedAt ?? ''))
      last = { name: metadata.name, completedAt, recoveryTimeSeconds };
  }
  return last;
}
