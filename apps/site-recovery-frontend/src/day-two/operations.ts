// How each operation on a node, a replica or a site reads in the lists, and at the top of its page.
import {
  vmKey,
  type NodeEvacuation,
  type ObjectMeta,
  type ReplicaReseed,
  type ReplicaVerification,
  type SiteRebuild,
  type SnapshotDiscard,
  type VmRef,
} from '@site-recovery/api';
import { routes } from '../client/routes';
import { secondsBetween } from '../components/format';
import { KINDS, type OperationKind, type OperationObjects } from '../operations/kinds';
import type { Operation, SiteName } from '../operations/operation';
import { isFinished, showPhase, type Phased } from '../operations/phases';

export type DayTwoKind = Exclude<OperationKind, 'FailoverRequest' | 'TestFailover' | 'PlanRun'>;

type Words = Pick<Operation, 'type' | 'summary' | 'activity' | 'subject' | 'abortEffect'> &
  Partial<Pick<Operation, 'groups'>>;

function whyNoAbort(noun: string, { spec, status }: Phased): string | undefined {
  if (status?.completedAt) return `This ${noun} has ended.`;
  if (status?.committedAt) return `This ${noun} is past its point of no return. Let it finish.`;
  return spec.abort || status?.undo ? `This ${noun} is already being undone.` : undefined;
}

function operationOf<T extends OperationObjects[DayTwoKind]>(
  kind: DayTwoKind,
  object: T,
  words: Words,
): Operation<T> {
  const { metadata, status } = object;
  const finished = isFinished(object);
  return {
    object,
    metadata,
    kind,
    href: routes.operation(kind, metadata),
    groups: [],
    state: showPhase(object),
    finished,
    seconds:
      status?.startedAt && status.completedAt
        ? secondsBetween(status.startedAt, status.completedAt)
        : undefined,
    whyNoAbort: whyNoAbort(KINDS[kind].noun, object),
    whyNoDelete: finished ? undefined : 'It has not ended yet.',
    ...words,
  };
}

function vmSubject({ namespace }: ObjectMeta, vm: VmRef): Operation['subject'] {
  return { name: vmKey(vm), href: routes.vm({ namespace, name: vmKey(vm) }) };
}

export function evacuationOperation(
  evacuation: NodeEvacuation,
  siteName: SiteName,
): Operation<NodeEvacuation> {
  const { metadata, spec, status } = evacuation;
  const site = siteName(metadata.namespace, status?.cluster ?? spec.cluster);
  return operationOf('NodeEvacuation', evacuation, {
    type: 'Evacuation',
    summary: `Evacuation of a node of ${site}`,
    activity: `Evacuating a node of ${site}`,
    subject: {
      name: spec.nodeName,
      href: status?.cluster && routes.node(metadata.namespace, status.cluster, spec.nodeName),
    },
    groups: status?.groups?.map(({ name }) => name) ?? [],
    abortEffect:
      'The failovers that can still be undone are aborted. A group that has moved stays where it is.',
  });
}

export function reseedOperation(reseed: ReplicaReseed, siteName: SiteName): Operation<ReplicaReseed> {
  const { metadata, spec, status } = reseed;
  const site = siteName(metadata.namespace, status?.cluster ?? spec.cluster);
  return operationOf('ReplicaReseed', reseed, {
    type: 'Re-seed',
    summary: `Re-seed at ${site}`,
    activity: `Re-seeding at ${site}`,
    subject: vmSubject(metadata, spec.virtualMachineRef),
    abortEffect: `The copy at ${site} stays as it is. The VM runs on.`,
  });
}

export function rebuildOperation(rebuild: SiteRebuild, siteName: SiteName): Operation<SiteRebuild> {
  const { metadata, spec, status } = rebuild;
  const site = siteName(metadata.namespace, status?.cluster ?? spec.cluster);
  return operationOf('SiteRebuild', rebuild, {
    type: 'Rebuild',
    summary: `Rebuild of site ${site}`,
    activity: `Rebuilding ${site}`,
    subject: { name: site },
    abortEffect: `The zone does not take the new cluster for ${site}. The VMs run on.`,
  });
}

export function verificationOperation(verification: ReplicaVerification): Operation<ReplicaVerification> {
  return operationOf('ReplicaVerification', verification, {
    type: 'Verification',
    summary: 'Verification of a replica',
    activity: 'Comparing its copies',
    subject: vmSubject(verification.metadata, verification.spec.virtualMachineRef),
    abortEffect: 'The comparison stops. The VM runs on.',
  });
}

export function discardOperation(discard: SnapshotDiscard): Operation<SnapshotDiscard> {
  const { metadata, spec } = discard;
  return operationOf('SnapshotDiscard', discard, {
    type: 'Snapshot discard',
    summary: `Discard of ${spec.snapshotName}`,
    activity: `Discarding ${spec.snapshotName}`,
    subject: vmSubject(metadata, spec.virtualMachineRef),
    abortEffect: `${spec.snapshotName} is kept.`,
  });
}
