import {
  FailoverRequest,
  ProtectionGroup,
  ProtectionRequest,
  type GroupMember,
  type ProtectionPhase,
  type VmRef,
} from '@site-recovery/api';
import {
  fitName,
  type Client,
  type Draft,
  type KubeObject,
  type ResourceType,
  type Target,
} from '@site-recovery/kube';
import { Hopeless } from '@site-recovery/sandbox';
import { isTrue } from './objects';

type FailoverOptions = Draft<FailoverRequest['spec']>;

/** A sandbox, or the real clusters of the acceptance test. */
interface Environment {
  clients: { quorum: Client };
  waitFor<T extends KubeObject>(
    cluster: 'quorum',
    type: ResourceType<T>,
    target: Target,
    goal: string,
    holds: (object: T) => unknown,
  ): Promise<T>;
}

/** What a test does inside one zone. */
export class Zone {
  private failovers = 0;

  constructor(
    private readonly estate: Environment,
    readonly namespace: string,
  ) {}

  ref(name: string) {
    return { namespace: this.namespace, name };
  }

  /** Where `requestProtection` puts this VM's request. */
  requestRef(vm: VmRef) {
    return this.ref(fitName(`${vm.namespace}-${vm.name}`));
  }

  requestProtection(vm: VmRef, spec: Draft<ProtectionRequest['spec']> = {}) {
    return this.estate.clients.quorum.create(ProtectionRequest, {
      metadata: this.requestRef(vm),
      spec: { virtualMachineRef: { namespace: vm.namespace, name: vm.name }, ...spec },
    });
  }

  /** Rejects at once if the request fails, unless that is the phase waited for. */
  waitForProtection(vm: VmRef, phase: ProtectionPhase = 'Protected') {
    return this.estate.waitFor(
      'quorum',
      ProtectionRequest,
      this.requestRef(vm),
      `to be ${phase}`,
      ({ status }) => {
        if (status?.phase === 'Failed' && phase !== 'Failed') {
          throw new Hopeless(`Protecting ${vm.name} failed: ${status.message}`);
        }
        return status?.phase === phase;
      },
    );
  }

  async protect(vm: VmRef, spec?: Draft<ProtectionRequest['spec']>) {
    await this.requestProtection(vm, spec);
    return this.waitForProtection(vm);
  }

  /** Returns once the group is FailoverReady, so its members must be protected. */
  async createGroup(name: string, virtualMachines: (VmRef & Partial<GroupMember>)[]) {
    await this.estate.clients.quorum.create(ProtectionGroup, {
      metadata: this.ref(name),
      spec: { virtualMachines },
    });
    return this.waitForGroup(name);
  }

  waitForGroup(name: string, condition: 'FailoverReady' | 'Protected' | 'Running' = 'FailoverReady') {
    return this.estate.waitFor('quorum', ProtectionGroup, this.ref(name), `to be ${condition}`, (group) =>
      isTrue(group, condition),
    );
  }

  /** Planned, unless `spec` says otherwise. */
  requestFailover(group: string, targetCluster: string, spec: FailoverOptions = {}) {
    return this.estate.clients.quorum.create(FailoverRequest, {
      metadata: this.ref(`${group}-${++this.failovers}`),
      spec: { failoverType: 'planned', targetCluster, protectionGroupRef: { name: group }, ...spec },
    });
  }

  /** Waits until it has ended, in whichever phase. */
  waitForFailover(request: Target) {
    return this.estate.waitFor('quorum', FailoverRequest, request, 'to end', ({ status }) =>
      ['Completed', 'Failed', 'Aborted'].includes(status?.phase ?? ''),
    );
  }

  /** Rejects unless it completes. */
  async failover(group: string, targetCluster: string, spec?: FailoverOptions) {
    const ended = await this.waitForFailover(await this.requestFailover(group, targetCluster, spec));
    if (ended.status?.phase === 'Completed') return ended;
    throw new Error(`The failover of ${group} did not complete: ${JSON.stringify(ended.status, null, 2)}`);
  }
}
