// A failover may fail under chaos, but only for a reason that one of the faults accounts for.
import type { ClusterId, FailoverRequest } from '@site-recovery/api';

/** A fault lasts until the groups have been seen healthy after it was mended. */
export interface Disturbance {
  name: string;
  subject?: string;
  /** If it touches no other. */
  group?: string;
  from: string;
  mendedAt?: string;
  until?: string;
}

interface Circumstances {
  faults: Disturbance[];
  /** The group's other failovers that began before this one ended. */
  others: FailoverRequest[];
  /** Where the group's last commit had put it when this failover ended. */
  activeAt: ClusterId;
  source?: ClusterId;
  target?: ClusterId;
  message: string;
}

type Cause = (circumstances: Circumstances) => boolean;

const fault =
  (names: string[], subject?: RegExp): Cause =>
  ({ faults }) =>
    faults.some((each) => names.includes(each.name) && (!subject || subject.test(each.subject ?? '')));
const anyOf =
  (...causes: Cause[]): Cause =>
  (circumstances) =>
    causes.some((cause) => cause(circumstances));

const AWAY = ['site-down', 'api-down', 'isolate'];
const managerRestarted = anyOf(fault(['kill'], /quorum-manager/), fault(['site-down'], /quorum/));
const away = (side: 'source' | 'target'): Cause =>
  anyOf(managerRestarted, (it) => fault(AWAY, new RegExp(it[side] ?? 'cluster'))(it));
const aSiteAway = anyOf(away('source'), away('target'));
/** An unplanned failover from a live site cuts the link itself. */
const replicationBroken = anyOf(
  fault(['link-down', 'detach', 'unplanned failover']),
  fault(['site-down'], /cluster/),
);
const processKilled = fault(['kill']);
/** The instance that an unplanned failover left frozen cannot end until its node's agent has stood down. */
const frozenAtTarget: Cause = (it) =>
  it.message.includes('still stopping at the target') &&
  fault(['unplanned failover'])(it) &&
  fault(['kill'], new RegExp(`${it.target}/drbd-node-agent`))(it);

const BY_CHECK: Record<string, Cause | undefined> = {
  SourceReachable: away('source'),
  TargetReachable: away('target'),
  CopiesPaired: replicationBroken,
  TargetDisksUsable: replicationBroken,
  // A standby is brought up to date only while both sites answer.
  StandbyCurrent: anyOf(aSiteAway, frozenAtTarget),
};

const BY_REASON: Record<string, Cause | undefined> = {
  WouldLoseData: replicationBroken,
  NoUsableCopy: anyOf(replicationBroken, away('target')),
  PartlyRecovered: anyOf(replicationBroken, away('target'), processKilled),
  StepDeadlineExceeded: anyOf(aSiteAway, replicationBroken, processKilled),
  AlreadyThere: ({ activeAt, target }) => activeAt === target,
  Superseded: ({ others }) => others.some(({ spec }) => spec.failoverType === 'unplanned'),
};

export const outcomeOf = ({ status }: FailoverRequest) =>
  status!.conditions!.find(({ type }) => type === 'Ready')!.reason;

/** Whether a finished failover's outcome is one that what happened around it accounts for. */
export function isAccountedFor(
  failover: FailoverRequest,
  all: FailoverRequest[],
  disturbances: Disturbance[],
) {
  const { metadata, spec, status } = failover;
  const [began, ended] = [Date.parse(metadata.creationTimestamp!), Date.parse(status!.completedAt!)];
  const target = spec.targetCluster as ClusterId;
  const ofGroup = all.filter(
    (it) => it !== failover && it.spec.protectionGroupRef.name === spec.protectionGroupRef.name,
  );
  const lastMove = ofGroup
    .map((other) => other.status!)
    .filter(({ committedAt }) => Date.parse(committedAt ?? '') <= ended)
    .sort((a, b) => a.committedAt!.localeCompare(b.committedAt!))
    .at(-1);
  const circumstances: Circumstances = {
    activeAt: lastMove?.targetCluster ?? 'cluster1',
    target,
    message: status!.message ?? '',
    source: target === 'cluster1' ? 'cluster2' : 'cluster1',
    faults: disturbances.filter(
      (each) =>
        each.subject !== metadata.name &&
        [undefined, spec.protectionGroupRef.name].includes(each.group) &&
        Date.parse(each.from) <= ended &&
        !(Date.parse(each.until ?? '') < began),
    ),
    others: ofGroup.filter(
      (other) =>
        Date.parse(other.metadata.creationTimestamp!) <= ended &&
        Date.parse(other.status!.completedAt!) >= began,
    ),
  };
  const reason = outcomeOf(failover);
  if (reason === 'Completed') return true;
  if (reason === 'Aborted') return spec.abort;
  if (reason !== 'CheckFailed') return BY_REASON[reason]?.(circumstances) ?? false;
  const failed = status!.checks!.filter(({ name }) => status!.message!.includes(`${name}: `));
  return failed.length > 0 && failed.every(({ name }) => BY_CHECK[name]?.(circumstances));
}
