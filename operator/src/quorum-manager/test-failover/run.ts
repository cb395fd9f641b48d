import {
  Labels,
  type DrillSnapshot,
  type DrillVmStatus,
  type TestFailover,
  type TestFailoverStatus,
} from '@site-recovery/api';
import { isAlreadyExists, type Draft, type KubeObject, type ResourceType } from '@site-recovery/kube';
import { poolShortage, ROOM_TO_KEEP } from '../../common/drill-room';
import type { Estate, SiteView } from '../estate/estate';
import type { Site } from '../estate/site';
import type { OperationRun } from '../operations/runner';
import { testNamespaceName } from './names';
import { planRunOf } from './shared';

/** One reconciliation of a TestFailover. */
export class DrillRun implements OperationRun<TestFailover> {
  readonly status: TestFailoverStatus;
  readonly uid: string;
  /** Of its DrillSnapshot, and of its namespace unless it shares one. */
  readonly ownName: string;
  readonly namespace: string;
  /** The uid that its namespace is labelled with: its own, or its PlanRun's. */
  readonly namespaceUid: string;
  outOfTime = false;

  constructor(
    readonly estate: Estate,
    public object: TestFailover,
  ) {
    this.status = structuredClone(object.status ?? {});
    this.uid = object.metadata.uid ?? '';
    this.ownName = testNamespaceName(object.spec.protectionGroupRef.name, this.uid);
    const planRun = planRunOf(object);
    this.namespace = planRun ? testNamespaceName(planRun.name, planRun.uid) : this.ownName;
    this.namespaceUid = planRun?.uid ?? this.uid;
  }

  /** Where the copies run. */
  get site(): Site {
    if (!this.status.cluster) throw new Error('status.cluster has not been set');
    return this.estate.sites[this.status.cluster];
  }

  get entries(): DrillVmStatus[] {
    return this.status.vmStatuses ?? [];
  }

  /** On all that the drill makes. */
  get labels(): Record<string, string> {
    return { [Labels.drill]: this.uid };
  }

  /** On the two objects by which the zone finds the rest, even after the TestFailover has gone. */
  get rootLabels(): Record<string, string> {
    return { ...this.labels, [Labels.zone]: this.estate.namespace };
  }

  /** Absent for a group with no disks. */
  get snapshot(): DrillSnapshot | undefined {
    return this.site.drillSnapshots.byIndex('drill', this.uid)[0];
  }

  /** Why the snapshots cannot stay without endangering the replicas. */
  get poolShortage(): string | undefined {
    for (const replica of this.snapshot?.spec.replicas ?? []) {
      const pools = this.site.drbdNodes.get(replica.nodeName)?.status?.pools ?? [];
      const shortage = poolShortage([replica], pools, ROOM_TO_KEEP);
      if (shortage) return `${replica.nodeName}: ${shortage}`;
    }
    return undefined;
  }

  copyOf({ copyName }: DrillVmStatus): SiteView {
    const { site } = this;
    const ref = { name: copyName, namespace: this.namespace };
    return { site, vm: site.vms.get(ref), instance: site.instances.get(ref) };
  }

  /** Creates an object whose name only this drill uses, unless an earlier try did. */
  async ensure<T extends KubeObject>(type: ResourceType<T>, draft: Draft<NoInfer<T>>): Promise<void> {
    try {
      await this.site.client.create(type, draft);
    } catch (error) {
      if (!isAlreadyExists(error)) throw error;
    }
  }
}
