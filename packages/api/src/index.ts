export * from './conditions';
export * from './drain-preview';
export type { NodeDrain, ReplicaDrain, ReplicaHost } from './drain-state';
export * from './duration';
export * from './encryption';
export {
  clusterId,
  DEFAULT_STORAGE,
  namespaceName,
  objectName,
  type ClusterId,
  type LabelSelector,
  type StoragePool,
  type VmRef,
} from './fields';
export { ownerReference, type CustomObject, type ObjectMeta, type ObjectOf, type Resource } from './kind';
export * from './kinds/drbd-node';
export type * from './kinds/drbd-replica-status';
export * from './kinds/drbd-resource';
export * from './kinds/drbd-volume';
export * from './kinds/drill-schedule';
export * from './kinds/drill-snapshot';
export * from './kinds/failover-request';
export * from './kinds/hook';
export * from './kinds/node-evacuation';
export * from './kinds/protection-group';
export * from './kinds/protection-request';
export * from './kinds/protection-zone';
export * from './kinds/replica-reseed';
export * from './kinds/plan-run';
export * from './kinds/recovery-plan';
export * from './kinds/replica-verification';
export * from './kinds/replication-health';
export * from './kinds/replication-policy';
export * from './kinds/site-rebuild';
export * from './kinds/snapshot-discard';
export * from './kinds/test-failover';
export * from './kubevirt';
export * from './launcher-memory';
export * from './lookups';
export * from './names';
export { OperationEvents, type OperationStatus, type StepRecord } from './operation';
export * from './parentage';
export * from './plan-order';
export * from './protectability';
export * from './restart-hold';
export * from './timetable';
export * from './sectors';
export * from './size';
export * from './tunables';
export * from './witness-record';
export * from './zone-credential';
export { KINDS } from './generate/kinds';
export { NETWORK_POLICY_RULES, REQUIRED_ZONE_RULES, ZONE_RULES } from './zone-rules';
