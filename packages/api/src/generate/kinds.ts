import type { KindDefinition } from '../kind';
import { DRBDNode } from '../kinds/drbd-node';
import { DRBDResource } from '../kinds/drbd-resource';
import { DrillSchedule } from '../kinds/drill-schedule';
import { DrillSnapshot } from '../kinds/drill-snapshot';
import { FailoverRequest } from '../kinds/failover-request';
import { Hook } from '../kinds/hook';
import { NodeEvacuation } from '../kinds/node-evacuation';
import { PlanRun } from '../kinds/plan-run';
import { ProtectionGroup } from '../kinds/protection-group';
import { ProtectionRequest } from '../kinds/protection-request';
import { ProtectionZone } from '../kinds/protection-zone';
import { RecoveryPlan } from '../kinds/recovery-plan';
import { ReplicaReseed } from '../kinds/replica-reseed';
import { ReplicaVerification } from '../kinds/replica-verification';
import { ReplicationGroupStatus, RPOEvent } from '../kinds/replication-health';
import { DRBDReplicationPolicy } from '../kinds/replication-policy';
import { SiteRebuild } from '../kinds/site-rebuild';
import { SnapshotDiscard } from '../kinds/snapshot-discard';
import { TestFailover } from '../kinds/test-failover';

export const KINDS: KindDefinition[] = [
  ProtectionZone,
  DRBDReplicationPolicy,
  ProtectionRequest,
  ProtectionGroup,
  RecoveryPlan,
  PlanRun,
  DrillSchedule,
  FailoverRequest,
  TestFailover,
  Hook,
  NodeEvacuation,
  ReplicaReseed,
  SiteRebuild,
  ReplicaVerification,
  SnapshotDiscard,
  ReplicationGroupStatus,
  RPOEvent,
  DRBDResource,
  DRBDNode,
  DrillSnapshot,
];
