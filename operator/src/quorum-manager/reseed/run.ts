import {
  otherCluster,
  type ClusterId,
  type DRBDResource,
  type FailoverRequest,
  type ReplicaReseed,
  type ReplicaReseedStatus,
} from '@site-recovery/api';
import type { Informer } from '@site-recovery/kube';
import type { Estate, VmView } from '../estate/estate';
import type { Site } from '../estate/site';
import { sentence } from '../estate/text';
import type { OperationRun } from '../operations/runner';
import { waiting, type StepResult } from '../operations/step';
import { constraintsOf } from '../protection/prepare';
import type { Heartbeats } from '../replication-monitor/heartbeats';
import { claimReseed } from '../witness/record';
import { changeRecord, resourceAt } from '../witness/store';
import { aim, blankVolumes, reservedCopy, type Aim } from './nodes';

/** One reconciliation of a ReplicaReseed. */
export class ReseedRun implements OperationRun<ReplicaReseed> {
  readonly status: ReplicaReseedStatus;
  readonly uid: string;
  outOfTime = false;

  constructor(
    readonly estate: Estate,
    public object: ReplicaReseed,
    readonly heartbeats: Record<ClusterId, Heartbeats>,
    private readonly reseeds: Informer<ReplicaReseed>,
  ) {
    this.status = structuredClone(object.status ?? {});
    this.uid = object.metadata.uid ?? '';
  }

  /** Always current, so it shows what the step has just written. */
  get view(): VmView {
    return this.estate.view(this.object.spec.virtualMachineRef);
  }

  /** The site whose copy is replaced. */
  get site(): Site {
    if (!this.status.cluster) throw new Error('status.cluster has not been set');
    return this.estate.sites[this.status.cluster];
  }

  get sourceId(): ClusterId {
    return otherCluster(this.site.id);
  }

  get source(): DRBDResource {
    const resource = resourceAt(this.view, this.sourceId);
    if (!resource)
      throw new Error(`the DRBDResource at ${this.estate.nameOf(this.sourceId)} has been deleted`);
    return resource;
  }

  /** Found by the name that the status keeps, since the VM's request may go meanwhile. */
  get copy(): DRBDResource | undefined {
    const { resource } = this.view.at[this.site.id];
    return resource?.spec.resourceName === this.status.resourceName ? resource : undefined;
  }

  get oldCopy(): DRBDResource | undefined {
    const { copy } = this;
    return (copy?.spec.pairing ?? 0) < (this.status.pairing ?? Infinity) ? copy : undefined;
  }

  get newCopy(): DRBDResource | undefined {
    const { copy } = this;
    return this.status.pairing !== undefined && copy?.spec.pairing === this.status.pairing ? copy : undefined;
  }

  /** Whether the witness record still shows this re-seed. A rebuilt one knows it only by its number. */
  get hasRecord(): boolean {
    const mark = this.view.record?.reseeding;
    return (
      mark?.by === this.uid ||
      (mark?.by === '' && mark.pairing === (this.status.resumesAt ?? this.status.pairing))
    );
  }

  /** A rebuilt record does not know that there is an old copy to go back to. */
  async claimRebuiltRecord(): Promise<void> {
    const mark = this.view.record?.reseeding;
    if (mark?.by !== '' || !this.hasRecord) return;
    const reseeding = { ...mark, by: this.uid, canGoBack: this.status.previousCopy && true };
    await changeRecord(this.estate, this.view, (record, time) => claimReseed(record, reseeding, time));
  }

  /** The re-seed that has the witness record, which this one takes over from or is. */
  get predecessor(): ReplicaReseed | undefined {
    const by = this.view.record?.reseeding?.by;
    return this.reseeds.list().find(({ metadata }) => metadata.uid === by);
  }

  /** The open unplanned failover of the VM's group. */
  get failover(): FailoverRequest | undefined {
    return this.estate.failovers
      .byIndex('openInGroup', this.estate.groupOf(this.view.ref)?.metadata.name ?? '')
      .find(({ spec }) => spec.failoverType === 'unplanned' && !spec.abort);
  }

  /** The new copy's DRBDResource, and where it may go. */
  plan(): Aim {
    const { source, site, estate, object, status } = this;
    const active = this.view.at[this.sourceId];
    const constraints = active.vm ? constraintsOf(active, active.vm, site) : {};
    const { resourceName, revision, epoch, owner } = source.spec;
    const particulars = { resourceName, revision, epoch, owner, constraints, volumes: blankVolumes(source) };
    return aim(
      site,
      reservedCopy(this.view.ref, estate.zone, site.id, { ...particulars, role: 'Secondary' }),
      {
        chosen: object.spec.nodeName,
        avoid: [...new Set([status.previousCopy?.nodeName, status.previousNode])].filter(
          (node) => node !== undefined,
        ),
      },
    );
  }

  /** A wait for a copy, with whatever its node or its workload manager says is wrong. */
  waitFor({ spec, status }: DRBDResource, what: string, wakeInMs?: number): StepResult {
    const unplaced = status?.placement
      ? undefined
      : status?.conditions?.find(({ type }) => type === 'Ready')?.message;
    const cause = unplaced ?? status?.replica?.problem ?? status?.claimsProblem;
    const who = status?.placement?.nodeName ?? this.estate.nameOf(spec.site);
    return waiting(sentence(`Waiting for ${who} to ${what}${cause ? `: ${cause}` : ''}`), wakeInMs);
  }
}
