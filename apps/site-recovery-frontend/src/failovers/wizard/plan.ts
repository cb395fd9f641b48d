import {
  API_VERSION,
  IGNORABLE_CHECKS,
  otherCluster,
  type Check,
  type ClusterId,
  type FailoverRequest,
  type ProtectionGroup,
} from '@site-recovery/api';
import type { Stake } from './stakes';

type FailoverType = FailoverRequest['spec']['failoverType'];
type IgnorableCheck = (typeof IGNORABLE_CHECKS)[number];

/** What the user has chosen. Its target never follows the group, or one that has just moved would be sent back. */
export interface Plan {
  failoverType: FailoverType;
  targetCluster: ClusterId;
  ignoreChecks: IgnorableCheck[];
  acceptDataLoss: boolean;
  typedName: string;
  /** Seconds, as typed. Empty means the zone's default. */
  drainLimit: string;
  bootLimit: string;
}

export interface StepProps {
  group: ProtectionGroup;
  plan: Plan;
  stakes: Stake[];
  sites: Record<ClusterId, string>;
  onChange: (change: Partial<Plan>) => void;
}

export function recommendedType(group: ProtectionGroup): FailoverType {
  const source = group.status?.checks?.find(({ name }) => name === 'SourceReachable');
  return source && source.result !== 'pass' ? 'unplanned' : 'planned';
}

function likelyTarget({ status }: ProtectionGroup, underWay: FailoverRequest | undefined): ClusterId {
  if (status?.activeCluster) return otherCluster(status.activeCluster);
  // The checks of a split group are for joining its first member.
  const firstMember = status?.members?.find(({ activeCluster }) => activeCluster)?.activeCluster;
  return underWay?.status?.targetCluster ?? firstMember ?? 'cluster2';
}

export function initialPlan(group: ProtectionGroup, underWay: FailoverRequest | undefined): Plan {
  return {
    failoverType: recommendedType(group),
    targetCluster: likelyTarget(group, underWay),
    ignoreChecks: [],
    acceptDataLoss: false,
    typedName: '',
    drainLimit: '',
    bootLimit: '',
  };
}

/** The checks that stand in the plan's way. The source's only warns, yet a planned failover cannot do without it. */
export function failingChecks(
  group: ProtectionGroup,
  plan: Pick<Plan, 'failoverType' | 'ignoreChecks'>,
): Check[] {
  return (group.status?.checks ?? []).filter(({ name, result }) =>
    name === 'SourceReachable'
      ? plan.failoverType === 'planned' && result !== 'pass'
      : result === 'fail' && !plan.ignoreChecks.some((ignored) => ignored === name),
  );
}

/** The checks to offer a waiver for: those that may have one, and fail or have one already. */
export function waivableChecks(group: ProtectionGroup, plan: Plan): IgnorableCheck[] {
  const failing = failingChecks(group, plan).map(({ name }) => name);
  return IGNORABLE_CHECKS.filter((name) => failing.includes(name) || plan.ignoreChecks.includes(name));
}

const LONGEST_LIMIT = 86_400;

export function limitProblem(text: string): string | undefined {
  const valid = text === '' || (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= LONGEST_LIMIT);
  return valid ? undefined : 'Write a whole number of seconds from 1 to 86400, or nothing.';
}

type Choices = Omit<FailoverRequest['spec'], 'protectionGroupRef' | 'abort'> &
  Pick<Plan, 'targetCluster'> &
  Partial<Pick<Plan, 'ignoreChecks'>>;

/** The plan as a request's fields. What is sent and what the review shows both come from here. */
export function choicesOf(plan: Plan): Choices {
  const { failoverType, targetCluster, acceptDataLoss, ignoreChecks, drainLimit, bootLimit } = plan;
  return {
    failoverType,
    targetCluster,
    acceptDataLoss,
    ...(ignoreChecks.length > 0 && { ignoreChecks }),
    ...(failoverType === 'planned' && drainLimit !== '' && { drainTimeoutSeconds: Number(drainLimit) }),
    ...(bootLimit !== '' && { batchBootTimeoutSeconds: Number(bootLimit) }),
  };
}

/** The same request for `kubectl create`. */
export function manifestOf({ metadata: { namespace, name } }: ProtectionGroup, plan: Plan): object {
  return {
    apiVersion: API_VERSION,
    kind: 'FailoverRequest',
    metadata: { namespace, generateName: `${name}-` },
    spec: { protectionGroupRef: { namespace, name }, ...choicesOf(plan) },
  };
}

/** Why the plan cannot be sent. An unplanned failover is never held back here: the operator judges it. */
export function whyNotStart(
  group: ProtectionGroup,
  plan: Plan,
  underWay: FailoverRequest | undefined,
): string | undefined {
  if (limitProblem(plan.bootLimit) ?? (plan.failoverType === 'planned' && limitProblem(plan.drainLimit)))
    return 'Mend the time limit under Boot order.';
  if (plan.failoverType === 'unplanned') {
    const confirmed = !plan.acceptDataLoss || plan.typedName.trim() === group.metadata.name;
    return confirmed ? undefined : 'Type the group’s name to accept data loss.';
  }
  if (group.status?.activeCluster === plan.targetCluster) return 'The group is already at the target site.';
  if (underWay) return `Failover ${underWay.metadata.name} is under way. Wait for it, or abort it.`;
  if (failingChecks(group, plan).length > 0) return 'A planned failover needs its checks to pass.';
  return undefined;
}
