import {
  DRBDResource,
  ReplicaVerification,
  type ClusterId,
  type ReplicaVerificationStatus,
  type VmRef,
} from '@site-recovery/api';
import type { Draft, Target } from '@site-recovery/kube';
import { corruptBlock } from '../host-suite/verify';
import type { Estate } from './estate';
import type { Zone } from './zone';

type Spec = Draft<ReplicaVerification['spec']>;

/** Corrupts and verifies one VM's copies. */
export class Verifier {
  private requests = 0;

  constructor(
    private readonly estate: Estate,
    private readonly zone: Zone,
    private readonly vm: VmRef,
  ) {}

  async corrupt(site: ClusterId, volume: number, atBytes: number) {
    const { spec, status } = (await this.estate.clients[site].get(DRBDResource, this.vm))!;
    const { host } = this.estate.machines[site].find(({ name }) => name === status!.placement!.nodeName)!;
    await corruptBlock(host, spec.resourceName, volume, atBytes);
  }

  request(spec: Spec = {}) {
    return this.estate.clients.quorum.create(ReplicaVerification, {
      metadata: this.zone.ref(`${this.vm.name}-verify-${++this.requests}`),
      spec: { virtualMachineRef: this.vm, ...spec },
    });
  }

  async waitFor(request: Target, goal: string, holds: (status: ReplicaVerificationStatus) => unknown) {
    const found = await this.estate.waitFor(
      'quorum',
      ReplicaVerification,
      request,
      goal,
      ({ status }) => status && holds(status),
    );
    return found.status!;
  }

  end(request: Target) {
    return this.waitFor(request, 'to end', ({ completedAt }) => completedAt);
  }

  async run(spec?: Spec) {
    return this.end(await this.request(spec));
  }
}
