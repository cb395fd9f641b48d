import {
  Annotations,
  isInUse,
  kstatus,
  type ConditionUpdate,
  type DRBDResource,
  type ReplicaStatus,
  type VolumeState,
} from '@site-recovery/api';
import { backingClaims, type Intent } from './intent';
import { volumesToAdd } from './layout';
import type { Measurement } from './measure';
import { disksBytes } from './memory';
import { hasLeft } from './rules/drain';
import { owesData } from './rules/give-back';
import { verificationReport } from './rules/verify';
import {
  awaitingAttach,
  historyOf,
  holdsBackings,
  sightOf,
  volumesNotInFallback,
  volumesOf,
  type View,
} from './view';
import { usability } from './witness';

export function bareStatus({ generation, spec }: Intent, state: ReplicaStatus['state']): ReplicaStatus {
  return { observedGeneration: generation, observedRevision: spec.revision, state };
}

function stateOf({ kernel, memory }: View, volumesReady: boolean): ReplicaStatus['state'] {
  if (kernel) return 'Up';
  const wanted = memory.intent.spec.state;
  if (wanted === 'Reserved') return 'Reserved';
  return volumesReady || wanted === 'Up' || memory.writtenConfig ? 'Prepared' : 'Reserved';
}

function volumeStates(view: View, measured: ReadonlyMap<number, Measurement>): VolumeState[] {
  const { memory, kernel } = view;
  const unattached = awaitingAttach(view);
  const joining = [...memory.joining, ...volumesNotInFallback(memory)];
  const joined = volumesOf(view).map(({ number, disk, peerDisk, replication, sizeKiB, outOfSyncKiB }) => ({
    number,
    joining: joining.includes(number) || undefined,
    handedOver: memory.handedOver.includes(number) || undefined,
    ...(kernel &&
      !unattached.includes(number) && {
        disk,
        peerDisk,
        replication,
        sizeBytes: sizeKiB * 1024,
        outOfSyncBytes: outOfSyncKiB * 1024,
      }),
  }));
  const pending = volumesToAdd(memory).map(({ number }) => ({ number, joining: true }));
  return [...joined, ...pending].map((state) => ({ ...state, ...measured.get(state.number) }));
}

/** `volumesReady` says that nothing is left to do while DRBD is down. */
export function replicaStatus(
  view: View,
  volumesReady: boolean,
  measured: ReadonlyMap<number, Measurement>,
): ReplicaStatus {
  const { memory, kernel } = view;
  const { incarnation, request, released, overridden } = memory;
  const sight = sightOf(view);
  const history = historyOf(view);
  // Prepared promises that the node holds nothing of a claim, and that the claims hold the VM's data.
  const lettingGo = memory.intent.spec.state !== 'Up' && (holdsBackings(view) || owesData(memory));
  const restoring = memory.restore !== undefined && history.restorable;
  const hasVolumeSnapshots =
    backingClaims(memory.intent).length > 0 && memory.overlay?.set !== memory.fallback;
  return {
    ...bareStatus(memory.intent, lettingGo ? 'Up' : stateOf(view, volumesReady)),
    ...(kernel && {
      role: kernel.role === 'Primary' && memory.changingRole === 'Primary' ? 'Unknown' : kernel.role,
      connection: kernel.connection,
      frozen: kernel.frozen && kernel.role === 'Primary',
    }),
    usable: restoring
      ? 'FromSnapshot'
      : sight && memory.metadata !== 'Stale'
        ? usability(sight, history)
        : 'No',
    volumes: volumeStates(view, measured),
    stateCopy: memory.stateCopy,
    letGoFor: hasLeft(view) ? memory.intent.letGoAt : undefined,
    request: request && {
      incarnation,
      number: request.number,
      epoch: request.epoch,
      reason: request.reason,
      askedAt: request.askedAt,
    },
    restoring: memory.restore === 'Begun' && hasVolumeSnapshots ? memory.fallback : undefined,
    released: released === undefined ? undefined : { incarnation, number: released },
    overridden: overridden && { incarnation, ...overridden },
    snapshots: memory.snapshots.map(({ name, purpose, createdAt, sizeBytes = disksBytes(memory) }) => ({
      name,
      purpose,
      createdAt,
      sizeBytes,
      inUse: name === memory.fallback,
    })),
    removingSnapshots: memory.litter.length > 0 ? memory.litter : undefined,
    verification: verificationReport(view),
    differs: memory.differences && true,
  };
}

export function replicaConditions(resource: DRBDResource, replica: ReplicaStatus): ConditionUpdate[] {
  const { spec, metadata } = resource;
  if (replica.problem) return kstatus('Reconciling', replica.frozen ? 'Frozen' : 'Blocked', replica.problem);
  if (metadata.deletionTimestamp && isInUse(resource))
    return kstatus(
      'Stalled',
      'DeletedInUse',
      `It was deleted while in use, so DRBD runs on. If it is meant to go, annotate it with ${Annotations.released}=true.`,
    );
  if (metadata.deletionTimestamp)
    return kstatus('Reconciling', 'Removing', 'The node is letting go of the disks.');
  if (replica.state !== spec.state)
    return kstatus('Reconciling', 'Progressing', `On the way to ${spec.state}.`);
  if (spec.state !== 'Up') return kstatus('Ready', spec.state, `The node is ${spec.state.toLowerCase()}.`);
  const role = spec.owner === spec.site ? spec.role : 'Secondary';
  return replica.role === role
    ? kstatus('Ready', role, `DRBD runs as ${role}.`)
    : kstatus('Reconciling', 'ChangingRole', `On the way to ${role}.`);
}
