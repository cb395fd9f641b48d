import {
  DrillSchedule,
  FailoverRequest,
  Hook,
  NodeEvacuation,
  PlanRun,
  ProtectionGroup,
  ProtectionRequest,
  ProtectionZone,
  RecoveryPlan,
  ReplicaReseed,
  ReplicationGroupStatus,
  ReplicaVerification,
  RPOEvent,
  SiteRebuild,
  SnapshotDiscard,
  TestFailover,
  vmKey,
  type ObjectOf,
} from '@site-recovery/api';
import type { Informer, KubeObject, Manager, ResourceType } from '@site-recovery/kube';

/** The kinds that need no index, by the name of their routes. */
const KINDS = {
  protections: ProtectionRequest,
  replication: ReplicationGroupStatus,
  rpoEvents: RPOEvent,
  plans: RecoveryPlan,
  hooks: Hook,
  schedules: DrillSchedule,
  failovers: FailoverRequest,
  drills: TestFailover,
  runs: PlanRun,
  evacuations: NodeEvacuation,
  reseeds: ReplicaReseed,
  rebuilds: SiteRebuild,
  verifications: ReplicaVerification,
  discards: SnapshotDiscard,
};

type PlainWatches = { [Name in keyof typeof KINDS]: Informer<ObjectOf<(typeof KINDS)[Name]>> };

export interface QuorumWatches extends PlainWatches {
  zones: Informer<ProtectionZone>;
  groups: Informer<ProtectionGroup>;
}

/** The first zone brings every CRD but its own, and an upgraded zone the newer ones. Until then a kind is empty. */
const LATER = { optional: true };

export function watchQuorum(manager: Manager): QuorumWatches {
  const plain = Object.entries<ResourceType<KubeObject>>(KINDS).map(([name, type]) => [
    name,
    manager.informer(type, LATER),
  ]);
  return {
    ...(Object.fromEntries(plain) as PlainWatches),
    zones: manager.informer(ProtectionZone),
    groups: manager.informer(ProtectionGroup, {
      ...LATER,
      indexes: {
        member: ({ metadata, spec }) =>
          spec.virtualMachines.map((vm) => `${metadata.namespace ?? ''}/${vmKey(vm)}`),
      },
    }),
  };
}
