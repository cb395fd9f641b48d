import {
  FailoverRequest,
  TestFailover,
  type ClusterId,
  type PlanRun,
  type PlanRunGroup,
  type PlanRunStatus,
} from '@site-recovery/api';
import type { Estate } from '../estate/estate';
import { Children } from '../operations/children';
import type { OperationRun } from '../operations/runner';

export type Child = FailoverRequest | TestFailover;

/** One reconciliation of a PlanRun. */
export class PlanPass implements OperationRun<PlanRun> {
  readonly status: PlanRunStatus;
  readonly drills: Children<TestFailover>;
  private readonly failovers: Children<FailoverRequest>;
  outOfTime = false;

  constructor(
    readonly estate: Estate,
    public object: PlanRun,
  ) {
    this.status = structuredClone(object.status ?? {});
    this.drills = new Children(estate.client, TestFailover, estate.drills, object);
    this.failovers = new Children(estate.client, FailoverRequest, estate.failovers, object);
  }

  get isDrill(): boolean {
    return this.object.spec.type === 'drill';
  }

  get target(): ClusterId {
    if (!this.status.targetCluster) throw new Error('status.targetCluster has not been set');
    return this.status.targetCluster;
  }

  get groups(): PlanRunGroup[] {
    return this.status.groups ?? [];
  }

  /** A child that is expected and not in the cache is asked for, so undefined then means that it is gone. */
  async childOf({ name }: PlanRunGroup, expected: boolean): Promise<Child | undefined> {
    const children = this.isDrill ? this.drills : this.failovers;
    return expected ? children.find(name) : children.get(name);
  }

  createChild({ name }: PlanRunGroup): Promise<Child> {
    const { type, timeout, acceptDataLossFor = [], ...spec } = this.object.spec;
    const protectionGroupRef = { name };
    // Its copies stay for the groups that depend on them.
    if (type === 'drill')
      return this.drills.ensure(name, { protectionGroupRef, timeout, cleanupPolicy: 'Manual' });
    return this.failovers.ensure(name, {
      protectionGroupRef,
      failoverType: type,
      targetCluster: this.target,
      acceptDataLoss: acceptDataLossFor.includes(name),
      ignoreChecks: spec.ignoreChecks,
      batchBootTimeoutSeconds: spec.batchBootTimeoutSeconds,
      drainTimeoutSeconds: spec.drainTimeoutSeconds,
    });
  }

  abortChild(child: Child): Promise<void> {
    return isFailover(child) ? this.failovers.abort(child) : this.drills.abort(child);
  }
}

export function isFailover(child: Child): child is FailoverRequest {
  return 'failoverType' in child.spec;
}
