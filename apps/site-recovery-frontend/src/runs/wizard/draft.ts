import {
  API_VERSION,
  dependantsOf,
  otherCluster,
  planStages,
  type Check,
  type ClusterId,
  type PlanGroup,
  type PlanRun,
  type PlanRunType,
  type ProtectionGroup,
  type RecoveryPlan,
  type ReplicationGroupStatus,
} from '@site-recovery/api';
import type { RouterInputs } from '@site-recovery/backend';
import { numberOf } from '../../components/form/numbers';
import { listOf } from '../../components/format';
import type { CleanupPolicy } from '../../drills/drill-options';
import { failingChecks, limitProblem, recommendedType, type Plan } from '../../failovers/wizard/plan';
import { stakesOf, type Stake } from '../../failovers/wizard/stakes';
import { whyNoDrill } from '../../groups/group-state';

/** Exactly one of the three. */
export type RunSource = Pick<PlanRun['spec'], 'planRef' | 'groups' | 'allGroups'>;

/** What the user has chosen. Its target never follows the groups, or those that have just moved would be sent back. */
export interface RunDraft extends Pick<Plan, 'targetCluster' | 'ignoreChecks' | 'drainLimit' | 'bootLimit'> {
  source: RunSource;
  type: PlanRunType;
  /** The groups for which data loss is ticked, each with its name as typed so far. */
  accepted: ReadonlyMap<string, string>;
  cleanupPolicy: CleanupPolicy;
  timeout: string;
}

/** The zone, as the wizard sees it now. */
export interface ZoneState {
  groups: ProtectionGroup[];
  plans: RecoveryPlan[];
  replication: ReplicationGroupStatus[];
}

/** One group of the run. */
export interface Member extends PlanGroup {
  stage: number;
  /** Undefined if it has been deleted. */
  group: ProtectionGroup | undefined;
  /** False if all of it is at the target already. */
  moves: boolean;
  stakes: Stake[];
  /** The checks that stand in its way. */
  failing: Check[];
}

function groupsAt(groups: ProtectionGroup[], site: ClusterId): string[] {
  return groups
    .filter(({ status }) => status?.members?.some(({ activeCluster }) => activeCluster === site))
    .map(({ metadata }) => metadata.name)
    .sort();
}

function orderOf(source: RunSource, target: ClusterId, zone: ZoneState): PlanGroup[] {
  if (source.allGroups) return groupsAt(zone.groups, otherCluster(target)).map((name) => ({ name }));
  return (
    source.groups ??
    zone.plans.find(({ metadata }) => metadata.name === source.planRef?.name)?.spec.groups ??
    []
  );
}

export function membersOf(draft: RunDraft, zone: ZoneState): Member[] {
  const { source, type, targetCluster, ignoreChecks } = draft;
  const failoverType = type === 'planned' ? type : 'unplanned';
  return planStages(orderOf(source, targetCluster, zone)).flatMap((stage, index) =>
    stage.map((listed) => {
      const group = zone.groups.find(({ metadata }) => metadata.name === listed.name);
      const health = zone.replication.find(({ metadata }) => metadata.name === listed.name)?.status
        ?.virtualMachines;
      const moves = group?.status?.activeCluster !== targetCluster;
      const stakes = group ? stakesOf(group, health ?? [], targetCluster) : [];
      // A group's checks are for leaving the site where it is.
      const failing = group && moves ? failingChecks(group, { failoverType, ignoreChecks }) : [];
      return { ...listed, stage: index + 1, group, moves, stakes, failing };
    }),
  );
}

export function recommendation(members: Member[]): Plan['failoverType'] {
  const cutOff = members.some(({ group, moves }) => group && moves && recommendedType(group) === 'unplanned');
  return cutOff ? 'unplanned' : 'planned';
}

/** Away from a site that is lost, or else from the one that holds most of the groups. */
export function likelyTarget(source: RunSource, zone: ZoneState, lost: ClusterId | undefined): ClusterId {
  if (lost) return otherCluster(lost);
  const listed = orderOf(source, 'cluster2', zone).map(({ name }) => name);
  const count = (site: ClusterId): number =>
    groupsAt(zone.groups, site).filter((name) => listed.includes(name)).length;
  return count('cluster2') > count('cluster1') ? 'cluster1' : 'cluster2';
}

export interface Offer {
  plan: RecoveryPlan;
  /** The site's groups that it does not list. */
  leavesOut: string[];
  /** It takes in the whole site, and lists no group that has been deleted. */
  fits: boolean;
}

/** The plans that would move something from a site: those that fit first, and the smallest of them first. */
export function offersFor(site: ClusterId, zone: ZoneState): Offer[] {
  const stranded = groupsAt(zone.groups, site);
  const existing = zone.groups.map(({ metadata }) => metadata.name);
  return zone.plans
    .map((plan) => {
      const listed = plan.spec.groups.map(({ name }) => name);
      const leavesOut = stranded.filter((name) => !listed.includes(name));
      return {
        plan,
        leavesOut,
        fits: leavesOut.length === 0 && listed.every((name) => existing.includes(name)),
      };
    })
    .filter(({ leavesOut }) => leavesOut.length < stranded.length)
    .sort(
      (a, b) =>
        Number(b.fits) - Number(a.fits) ||
        a.leavesOut.length - b.leavesOut.length ||
        a.plan.spec.groups.length - b.plan.spec.groups.length ||
        a.plan.metadata.name.localeCompare(b.plan.metadata.name),
    );
}

export function isBehind({ stakes }: Member): boolean {
  return stakes.some(({ risk }) => risk === 'Behind');
}

/** The groups that would be held back if these did not come up. */
export function heldBackBy(names: string[], members: Member[]): string[] {
  const moving = members.filter(({ moves }) => moves);
  return [...new Set(names.flatMap((name) => dependantsOf(moving, name)))].filter(
    (name) => !names.includes(name),
  );
}

/** Only what is ticked for a group that the run still has counts, and only in an unplanned run. */
function acceptances({ type, accepted }: RunDraft, members: Member[]): [name: string, typed: string][] {
  return type === 'unplanned'
    ? [...accepted].filter(([name]) => members.some((member) => member.name === name))
    : [];
}

type Choices = Omit<RouterInputs['runs']['create'], 'namespace' | 'idempotencyKey'>;

/** The draft as a request's fields. What is sent and what the review shows both come from here. */
export function choicesOf(draft: RunDraft, members: Member[]): Choices {
  const { source, type, targetCluster, ignoreChecks, cleanupPolicy, timeout } = draft;
  if (type === 'drill') return { type, ...source, targetCluster, cleanupPolicy, timeout };
  const acceptDataLossFor = acceptances(draft, members).flatMap(([name, typed]) =>
    typed.trim() === name ? [name] : [],
  );
  return {
    type,
    ...source,
    targetCluster,
    ...(acceptDataLossFor.length > 0 && { acceptDataLossFor }),
    ...(ignoreChecks.length > 0 && { ignoreChecks }),
    drainTimeoutSeconds: type === 'planned' ? numberOf(draft.drainLimit) : undefined,
    batchBootTimeoutSeconds: numberOf(draft.bootLimit),
  };
}

/** The same request for `kubectl create`. */
export function manifestOf(namespace: string, draft: RunDraft, members: Member[]): object {
  const metadata = { namespace, generateName: `${draft.source.planRef?.name ?? 'run'}-` };
  return { apiVersion: API_VERSION, kind: 'PlanRun', metadata, spec: choicesOf(draft, members) };
}

/** Why the draft cannot be sent. An unplanned run is never held back by a check: the operator judges each group. */
export function whyNotStart(draft: RunDraft, members: Member[]): string | undefined {
  const { type, bootLimit, drainLimit } = draft;
  const namesOf = (test: (member: Member) => unknown): string =>
    listOf(members.filter(test).map(({ name }) => name));
  if (members.length === 0) return 'There is no group to run.';
  if (type !== 'drill' && (limitProblem(bootLimit) ?? (type === 'planned' && limitProblem(drainLimit))))
    return 'Mend the time limit under Order and checks.';
  if (type === 'unplanned') {
    const [unconfirmed] = acceptances(draft, members).find(([name, typed]) => typed.trim() !== name) ?? [];
    return unconfirmed && `Type ${unconfirmed} to accept data loss for it.`;
  }
  if (!members.some(({ moves }) => moves)) return 'Every group is at the target site already.';
  const deleted = namesOf(({ group }) => !group);
  if (deleted) return `The plan lists what has been deleted: ${deleted}. Edit it first.`;
  if (type === 'drill') {
    const unfit = namesOf(({ group, moves }) => group && moves && whyNoDrill(group));
    return unfit ? `A drill needs each group to be protected, and at one site: see ${unfit}.` : undefined;
  }
  const failing = namesOf((member) => member.failing.length > 0);
  return failing ? `A planned run needs every group’s checks to pass: see ${failing}.` : undefined;
}

export interface StepProps {
  draft: RunDraft;
  members: Member[];
  sites: Record<ClusterId, string>;
  onChange: (change: Partial<RunDraft>) => void;
}
