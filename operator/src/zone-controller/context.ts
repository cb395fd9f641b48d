import type { ConfigMap, EventRecorder, Informer } from '@site-recovery/kube';
import type { Charts } from './charts';
import type { Inventory } from './inventory';
import type { Monitoring } from './monitoring';
import type { Scope } from './scope';
import type { UserWorkloadMonitoring } from './user-workload-monitoring';

/** What the work on every zone shares. */
export interface Context {
  charts: Charts;
  events: EventRecorder;
  quorum: Scope;
  /** The uid of the quorum cluster's `kube-system`. */
  quorumUid: string;
  inventory: Inventory;
  monitoring: Monitoring;
  /** The quorum cluster's. */
  userWorkloadMonitoring: UserWorkloadMonitoring;
  /** By ConfigMap name, those of that name in every namespace. */
  configMaps: Map<string, Informer<ConfigMap>>;
}
