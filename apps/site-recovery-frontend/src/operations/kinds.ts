import type {
  FailoverRequest,
  NodeEvacuation,
  PlanRun,
  ReplicaReseed,
  ReplicaVerification,
  SiteRebuild,
  SnapshotDiscard,
  TestFailover,
} from '@site-recovery/api';
import type { Permission } from '../client/permissions';

export interface OperationObjects {
  FailoverRequest: FailoverRequest;
  TestFailover: TestFailover;
  PlanRun: PlanRun;
  NodeEvacuation: NodeEvacuation;
  ReplicaReseed: ReplicaReseed;
  SiteRebuild: SiteRebuild;
  ReplicaVerification: ReplicaVerification;
  SnapshotDiscard: SnapshotDiscard;
}
export type OperationKind = keyof OperationObjects;

interface KindTraits {
  noun: string;
  /** The backend's routes. */
  route: string;
  abort: Permission;
  delete: Permission;
  /** What its `seconds` measure, as a heading and beneath the figure. */
  time: { title: string; caption: string };
}

const RECOVERY = { title: 'Recovery time', caption: 'to recover' };
const BOOT = { title: 'Boot time', caption: 'to boot' };
const TAKEN = { title: 'Time taken', caption: 'in all' };

export const KINDS = {
  FailoverRequest: {
    noun: 'failover',
    route: 'failovers',
    abort: 'abortFailover',
    delete: 'deleteFailover',
    time: RECOVERY,
  },
  TestFailover: { noun: 'drill', route: 'drills', abort: 'editDrill', delete: 'deleteDrill', time: BOOT },
  PlanRun: { noun: 'run', route: 'runs', abort: 'editRun', delete: 'deleteRun', time: RECOVERY },
  NodeEvacuation: {
    noun: 'evacuation',
    route: 'evacuations',
    abort: 'editEvacuation',
    delete: 'deleteEvacuation',
    time: TAKEN,
  },
  ReplicaReseed: {
    noun: 're-seed',
    route: 'reseeds',
    abort: 'editReseed',
    delete: 'deleteReseed',
    time: TAKEN,
  },
  SiteRebuild: {
    noun: 'rebuild',
    route: 'rebuilds',
    abort: 'editRebuild',
    delete: 'deleteRebuild',
    time: TAKEN,
  },
  ReplicaVerification: {
    noun: 'verification',
    route: 'verifications',
    abort: 'editVerification',
    delete: 'deleteVerification',
    time: TAKEN,
  },
  SnapshotDiscard: {
    noun: 'discard',
    route: 'discards',
    abort: 'editDiscard',
    delete: 'deleteDiscard',
    time: TAKEN,
  },
} as const satisfies Record<OperationKind, KindTraits>;
