import type { FailoverRequest, ObjectMeta, ProtectionGroup, TestFailover } from '@site-recovery/api';
import { routes } from '../client/routes';
import type { useZoneNames } from '../client/zones';
import type { Shown } from '../components/status';
import { hasCopies, showDrill, whyNoDrillAbort } from '../drills/drill-state';
import { targetOf, TYPE_TITLES, whyNoAbort } from '../failovers/failover-state';
import type { OperationKind, OperationObjects } from './kinds';
import { isFinished, showPhase } from './phases';

/** What all operations have in common, for the lists, pages and actions that they share. */
export interface Operation<T = OperationObjects[OperationKind]> {
  object: T;
  metadata: ObjectMeta;
  kind: OperationKind;
  /** Such as `Planned failover` or `Drill`. */
  type: string;
  /** Its type and site: `Planned failover to east`. */
  summary: string;
  /** The same, while it runs: `Failing over to east`. */
  activity: string;
  href: string;
  /** What it acts on: a group, a plan, a VM, a node or a site. */
  subject: { name: string; href?: string };
  groups: string[];
  state: Shown & { detail?: string | undefined };
  /** It has a result. A drill's copies may outlast that. */
  finished: boolean;
  /** The time that its kind is measured by. */
  seconds: number | undefined;
  /** What an abort would do now. */
  abortEffect: string;
  whyNoAbort: string | undefined;
  whyNoDelete: string | undefined;
}

export type SiteName = ReturnType<typeof useZoneNames>['siteName'];

function actingOnGroup({
  metadata,
  spec,
}: FailoverRequest | TestFailover): Pick<Operation, 'subject' | 'groups'> {
  const { name } = spec.protectionGroupRef;
  return { subject: { name, href: routes.group({ ...metadata, name }) }, groups: [name] };
}

export function failoverOperation(failover: FailoverRequest, siteName: SiteName): Operation<FailoverRequest> {
  const { metadata, spec, status } = failover;
  const type = `${TYPE_TITLES[spec.failoverType]} failover`;
  const target = siteName(metadata.namespace, targetOf(failover));
  const finished = isFinished(failover);
  return {
    object: failover,
    metadata,
    kind: 'FailoverRequest',
    type,
    summary: `${type} to ${target}`,
    activity: `Failing over to ${target}`,
    href: routes.failover(metadata),
    ...actingOnGroup(failover),
    state: { ...showPhase(failover), detail: status?.dataLost ? 'With data loss' : undefined },
    finished,
    seconds: status?.recoveryTimeSeconds,
    abortEffect: `${spec.protectionGroupRef.name} stays at the site it was leaving. VMs that this failover has stopped are started again there.`,
    whyNoAbort: whyNoAbort(failover),
    whyNoDelete: finished ? undefined : 'It has not ended yet.',
  };
}

export function drillOperation(drill: TestFailover, siteName: SiteName): Operation<TestFailover> {
  const { metadata, spec, status } = drill;
  const summary = status?.cluster ? `Drill at ${siteName(metadata.namespace, status.cluster)}` : 'Drill';
  const finished = status?.result !== undefined;
  const unclean = hasCopies(drill) ? 'Clean it up first.' : undefined;
  return {
    object: drill,
    metadata,
    kind: 'TestFailover',
    type: 'Drill',
    summary,
    activity: summary,
    href: routes.drill(metadata),
    ...actingOnGroup(drill),
    state: showDrill(drill),
    finished,
    seconds: status?.bootTimeSeconds,
    abortEffect: `The drill stops, and its copies are removed. ${spec.protectionGroupRef.name} itself is not touched.`,
    whyNoAbort: whyNoDrillAbort(drill),
    whyNoDelete: finished ? unclean : 'It has not ended yet.',
  };
}

export function isFailover(operation: Operation): operation is Operation<FailoverRequest> {
  return operation.kind === 'FailoverRequest';
}

export function activeOperation<T extends Operation>(group: ProtectionGroup, operations: T[]): T | undefined {
  return operations.find(({ metadata }) => metadata.uid === group.status?.activeOperationRef?.uid);
}
