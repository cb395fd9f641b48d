import {
  DRBDResource,
  otherCluster,
  type ClusterId,
  type DRBDResourceSpec,
  type ProtectionRequest,
  type ProtectionRequestStatus,
  type VmRef,
} from '@site-recovery/api';
import { mergePatchBetween, UNTRACKED, type MergePatch } from '@site-recovery/kube';
import type { Estate, SiteView, VmView } from '../estate/estate';
import { sentence } from '../estate/text';
import { waiting, type StepResult } from '../operations/step';
import { mutexOwner } from '../vm/mutex';
import { resourceAt } from '../witness/store';

/** One pass over one step of a ProtectionRequest. */
export class ProtectionRun {
  /** What the step wants stored in the status. */
  readonly findings: Partial<ProtectionRequestStatus> = {};
  readonly ref: VmRef;
  /** Its name in the VM mutex. */
  readonly owner: string;

  constructor(
    readonly estate: Estate,
    readonly request: ProtectionRequest,
  ) {
    this.ref = request.spec.virtualMachineRef;
    this.owner = mutexOwner(request);
  }

  /** Always current, so it shows what the step has just written. */
  get view(): VmView {
    return this.estate.view(this.ref);
  }

  get resourceName(): string {
    const name = this.request.status?.resourceName;
    if (!name) throw new Error('status.resourceName has not been set');
    return name;
  }

  /** The site of the user's own claims. */
  get origin(): ClusterId {
    const origin = this.request.status?.originCluster;
    if (!origin) throw new Error('status.originCluster has not been set');
    return origin;
  }

  /** The site of the thin LVs. */
  get replica(): ClusterId {
    return otherCluster(this.origin);
  }

  /** The site that the VM belongs to now. It is the origin until the VM has been failed over. */
  get home(): ClusterId {
    return this.request.status?.witness?.owner ?? this.origin;
  }

  at(site: ClusterId): SiteView {
    const { view } = this;
    return { ...view.at[site], resource: resourceAt(view, site) };
  }

  resource(site: ClusterId): DRBDResource {
    const { resource } = this.at(site);
    if (!resource) throw new Error(`the DRBDResource at ${this.estate.nameOf(site)} has been deleted`);
    return resource;
  }

  /** Sets fields of a site's DRBDResource, unless they are set already. */
  async instruct(site: ClusterId, fields: Partial<DRBDResourceSpec>): Promise<void> {
    const resource = this.resource(site);
    const spec = mergePatchBetween(resource.spec, { ...resource.spec, ...fields }) as
      MergePatch<DRBDResourceSpec> | undefined;
    if (spec)
      await this.estate.sites[site].client.patch(DRBDResource, resource, { metadata: UNTRACKED, spec });
  }

  /** A wait for a site, with whatever its node or its workload manager says is wrong. */
  waitFor(site: ClusterId, what: string, knownCause?: string): StepResult {
    const { status } = this.resource(site);
    const unplaced = status?.placement
      ? undefined
      : status?.conditions?.find(({ type }) => type === 'Ready')?.message;
    const cause = knownCause ?? unplaced ?? status?.claimsProblem ?? status?.replica?.problem;
    return waiting(
      sentence(`Waiting for ${this.estate.nameOf(site)} to ${what}${cause ? `: ${cause}` : ''}`),
    );
  }
}

/** Whether the node has seen the latest spec and reached this state. */
export function hasReached({ metadata, status }: DRBDResource, state: DRBDResourceSpec['state']): boolean {
  return status?.replica?.state === state && status.replica.observedGeneration === metadata.generation;
}
