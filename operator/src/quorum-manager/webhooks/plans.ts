// Groups and plans are read past the cache, which may lack one that was applied a moment ago. Who may ask for
// what is the API server's to enforce: see the chart's delegated-rights.yaml.
import { isDeepStrictEqual } from 'node:util';
import {
  Annotations,
  otherCluster,
  planOrderProblem,
  ProtectionGroup,
  RecoveryPlan,
  timetableProblem,
  type DrillSchedule,
  type PlanGroup,
  type PlanRun,
} from '@site-recovery/api';
import type { AdmissionRequest, Mutation, Verdict } from '@site-recovery/kube';
import type { Estate } from '../estate/estate';
import { listed } from '../estate/text';
import { describeUngrouped, noSuchPlan, scopeOf } from '../plans/scope';
import { objectionToDrill, objectionToTimeout } from './drills';
import { objectionToChange, stampRequester } from './operations';

function unknownGroups(wanted: PlanGroup[], groups: ProtectionGroup[]): string[] {
  const known = new Set(groups.map(({ metadata }) => metadata.name));
  return wanted.map(({ name }) => name).filter((name) => !known.has(name));
}

function noSuchGroups(names: string[], namespace: string): string {
  return `spec.groups: there is no ProtectionGroup ${listed(names)} in ${namespace}. Create it first, or name one from \`kubectl get pg -n ${namespace}\`.`;
}

export async function validatePlan(
  { client, namespace }: Estate,
  { object, oldObject }: AdmissionRequest<RecoveryPlan>,
): Promise<Verdict> {
  if (!object || isDeepStrictEqual(object.spec.groups, oldObject?.spec.groups)) return {};
  const problem = planOrderProblem(object.spec.groups);
  if (problem) return { deny: `spec.groups: ${problem}` };
  const unknown = unknownGroups(object.spec.groups, await client.list(ProtectionGroup, { namespace }));
  return { deny: unknown.length > 0 ? noSuchGroups(unknown, namespace) : undefined };
}

export async function validatePlanRun(
  estate: Estate,
  { object, oldObject }: AdmissionRequest<PlanRun>,
): Promise<Verdict> {
  if (!oldObject) return object ? validateNewRun(estate, object.spec) : {};
  const again =
    oldObject.spec.type === 'drill'
      ? 'To remove its copies, set cleanupPolicy to Automatic.'
      : 'To move the groups, create a new PlanRun.';
  return { deny: objectionToChange(object, oldObject, { noun: 'run', instead: 'run another', again }) };
}

async function validateNewRun(estate: Estate, spec: PlanRun['spec']): Promise<Verdict> {
  const { client, namespace } = estate;
  const { planRef, timeout, acceptDataLossFor = [] } = spec;
  const [plan, groups] = await Promise.all([
    planRef && client.get(RecoveryPlan, { name: planRef.name, namespace }),
    client.list(ProtectionGroup, { namespace }),
  ]);
  const scope = scopeOf(estate, spec, { plan, groups });
  if ('reason' in scope) return { deny: scope.message };

  const unknown = unknownGroups(scope.groups, groups);
  if (unknown.length > 0 && !plan) return { deny: noSuchGroups(unknown, namespace) };
  const strangers = acceptDataLossFor.filter((name) => !scope.groups.some((group) => group.name === name));
  if (strangers.length > 0)
    return {
      deny: `spec.acceptDataLossFor: this run does not cover ${listed(strangers)}. Name only its groups.`,
    };

  const warnings = [
    // A plan that is out of date must not stand in the way of recovering the rest.
    unknown.length > 0 &&
      `The plan lists ${listed(unknown)}, which no longer exists and will hold back what depends on it.`,
    spec.allGroups && describeUngrouped(estate, otherCluster(scope.target)),
  ];
  return {
    deny: timeout === undefined ? undefined : objectionToTimeout(timeout),
    warnings: warnings.filter((warning) => typeof warning === 'string'),
  };
}

export async function validateSchedule(
  estate: Estate,
  { object, oldObject }: AdmissionRequest<DrillSchedule>,
): Promise<Verdict> {
  if (!object) return {};
  const { protectionGroupRef, planRef, timeout } = object.spec;
  const problem = timetableProblem(object.spec);
  const deny = problem ? `spec.${problem.field}: ${problem.message}` : objectionToTimeout(timeout);
  // One whose subject has been deleted can still be suspended.
  if (deny || oldObject) return { deny };
  if (protectionGroupRef) return { deny: await objectionToDrill(estate, { protectionGroupRef, timeout }) };
  const ref = { name: planRef?.name ?? '', namespace: estate.namespace };
  const plan = await estate.client.get(RecoveryPlan, ref);
  return { deny: plan ? undefined : `spec.planRef.name: ${noSuchPlan(ref.name, ref.namespace)}` };
}

/** A schedule's drills are asked for by whoever last changed its spec. */
export function stampScheduler(request: AdmissionRequest<DrillSchedule>): Mutation {
  const { object, oldObject, userInfo } = request;
  const earlier = oldObject?.metadata.annotations?.[Annotations.requestedBy];
  const unchanged = earlier !== undefined && isDeepStrictEqual(object?.spec, oldObject?.spec);
  return stampRequester(unchanged ? { ...request, userInfo: { ...userInfo, username: earlier } } : request);
}
