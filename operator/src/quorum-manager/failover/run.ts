import {
  otherCluster,
  vmKey,
  type ClusterId,
  type FailoverRequest,
  type FailoverRequestStatus,
  type FailoverVmStatus,
} from '@site-recovery/api';
import type { Estate, SiteView, VmView } from '../estate/estate';
import { forEachMember, type Wait } from '../operations/members';
import type { OperationRun } from '../operations/runner';
import type { StepResult } from '../operations/step';
import { mutexOwner } from '../vm/mutex';

/** One VM of a failover: its entry in the status, which steps edit, and what the caches hold of it. */
export interface Member {
  entry: FailoverVmStatus;
  view: VmView;
  source: SiteView;
  target: SiteView;
}

/** One reconciliation of a FailoverRequest. */
export class FailoverRun implements OperationRun<FailoverRequest> {
  readonly status: FailoverRequestStatus;
  readonly uid: string;
  /** Its name in the VM mutex. */
  readonly owner: string;
  outOfTime = false;

  constructor(
    readonly estate: Estate,
    public object: FailoverRequest,
  ) {
    this.status = structuredClone(object.status ?? {});
    this.uid = object.metadata.uid ?? '';
    this.owner = mutexOwner(object);
  }

  get planned(): boolean {
    return this.object.spec.failoverType === 'planned';
  }

  get target(): ClusterId {
    if (!this.status.targetCluster) throw new Error('status.targetCluster has not been set');
    return this.status.targetCluster;
  }

  get source(): ClusterId {
    return otherCluster(this.target);
  }

  get entries(): FailoverVmStatus[] {
    return this.status.vmStatuses ?? [];
  }

  /** The VMs that are still on their way. */
  get moving(): FailoverVmStatus[] {
    return this.entries.filter(({ state }) => state !== 'NotRecovered' && state !== 'Failed');
  }

  member(entry: FailoverVmStatus): Member {
    const view = this.estate.view(entry);
    return { entry, view, source: view.at[this.source], target: view.at[this.target] };
  }

  forEach(entries: FailoverVmStatus[], work: (member: Member) => Wait | Promise<Wait>): Promise<StepResult> {
    const workOn = async (entry: FailoverVmStatus): Promise<Wait> => {
      const wait = await work(this.member(entry));
      // Waiting for the same thing as before is no progress.
      if (wait !== entry.message) this.estate.precedence.failovers.note(vmKey(entry));
      return wait;
    };
    return forEachMember(entries, workOn);
  }
}

export function checkTimeout({ estate }: FailoverRun): number {
  return estate.tunables.checkTimeout + estate.crowd.queueingMs;
}

/** Takes a VM out of the failover, with why. As a member's result, it means nothing more to wait for. */
export function dropOut(entry: FailoverVmStatus, state: 'Failed' | 'NotRecovered', message: string): Wait {
  Object.assign(entry, { state, message });
  return undefined;
}

export function describeLoss(entry: FailoverVmStatus): string {
  return `${vmKey(entry)} (since ${entry.dataLostSince ?? 'an unknown time'})`;
}
