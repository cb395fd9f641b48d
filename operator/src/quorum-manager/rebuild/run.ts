import type {
  ClusterId,
  RebuildVmStatus,
  ReplicaReseed,
  SiteRebuild,
  SiteRebuildStatus,
  ZoneClusterStatus,
} from '@site-recovery/api';
import type { Informer } from '@site-recovery/kube';
import type { Estate } from '../estate/estate';
import type { OperationRun } from '../operations/runner';

/** One reconciliation of a SiteRebuild. */
export class RebuildRun implements OperationRun<SiteRebuild> {
  readonly status: SiteRebuildStatus;
  readonly uid: string;
  outOfTime = false;

  constructor(
    readonly estate: Estate,
    public object: SiteRebuild,
    readonly reseeds: Informer<ReplicaReseed>,
  ) {
    this.status = structuredClone(object.status ?? {});
    this.uid = object.metadata.uid ?? '';
  }

  get site(): ClusterId {
    if (!this.status.cluster) throw new Error('status.cluster has not been set');
    return this.status.cluster;
  }

  /** What the zone controller last found at the site. */
  get seen(): Partial<ZoneClusterStatus> {
    return this.estate.zone.status?.clusters?.find(({ clusterID }) => clusterID === this.site) ?? {};
  }

  entries(...states: RebuildVmStatus['state'][]): RebuildVmStatus[] {
    return (this.status.vmStatuses ?? []).filter(({ state }) => states.includes(state));
  }

  /** Ends the wait for every VM that is not through yet. */
  giveUp(message: string): void {
    for (const entry of this.entries('Pending', 'Reseeding'))
      Object.assign(entry, { state: 'Failed', message });
  }

  countProgress(): void {
    const all = this.entries('Pending', 'Reseeding', 'Protected', 'Failed');
    this.status.progress = `${this.entries('Protected').length}/${all.length}`;
  }
}
