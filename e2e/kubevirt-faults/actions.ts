import {
  FailoverRequest,
  ProtectionGroup,
  ProtectionRequest,
  VirtualMachine,
  VirtualMachineRestore,
  type ClusterId,
} from '@site-recovery/api';
import { PersistentVolumeClaim, type ResourceType } from '@site-recovery/kube';
import { ProtectedVm } from '../lifecycle/actions';
import { waitFor, type Estate, type VmOptions, type Zone } from '../support';

export function kindOf(
  apiVersion: string,
  kind: string,
  plural = `${kind.toLowerCase()}s`,
): ResourceType<any> {
  return { apiVersion, kind, plural, namespaced: !apiVersion.startsWith('admissionregistration.') };
}

export const Snapshot = kindOf(VirtualMachineRestore.apiVersion, 'VirtualMachineSnapshot');
const ADMISSION = 'admissionregistration.k8s.io/v1';
const Policy = kindOf(ADMISSION, 'ValidatingAdmissionPolicy', 'validatingadmissionpolicies');
const Binding = kindOf(ADMISSION, 'ValidatingAdmissionPolicyBinding');

/** Makes what release 0.2.0, which had no guard against it, could have left. */
export const PAST_THE_GUARDS = ['--field-manager=site-recovery-quorum-control-plane'];

/** A VM with a namespace and a group of its own name. */
export class Subject extends ProtectedVm {
  constructor(
    estate: Estate,
    zone: Zone,
    readonly name: string,
  ) {
    super(estate, zone, { namespace: name, name });
  }

  get reference() {
    return { apiGroup: 'kubevirt.io', kind: 'VirtualMachine', name: this.name };
  }

  named(name: string) {
    return { namespace: this.name, name };
  }

  async create(options: Partial<VmOptions> = {}) {
    await this.estate.createVm({ ...options, ...this.ref });
    return this;
  }

  async createWithTpm() {
    await this.create({ runStrategy: 'Halted' });
    const template = { spec: { domain: { devices: { tpm: { persistent: true } } } } };
    await this.estate.clients.cluster1.patch(VirtualMachine, this.ref, {
      spec: { runStrategy: 'Always', template },
    });
    await this.expectWritingAt('cluster1');
    return this;
  }

  async protect() {
    await this.zone.protect(this.ref);
    await this.zone.createGroup(this.name, [this.ref]);
    return this;
  }

  async failover(site: ClusterId, spec?: object) {
    await this.zone.waitForGroup(this.name);
    return this.zone.failover(this.name, site, spec);
  }

  ask(site: ClusterId, verb: string, body = {}) {
    const path = `/apis/subresources.kubevirt.io/v1/namespaces/${this.name}/virtualmachines/${this.name}/${verb}`;
    return this.estate.clients[site].request({ method: 'PUT', path, body });
  }

  waitUntil(site: ClusterId, goal: string, holds: (vm: any) => unknown) {
    return this.estate.waitFor(site, VirtualMachine, this.ref, goal, holds);
  }

  async stop(site: ClusterId) {
    await this.ask(site, 'stop');
    await this.waitUntil(site, 'to be off', ({ status }) => !status.created && !status.stateChangeRequests);
  }

  async claimAt(site: ClusterId) {
    const claim = await this.estate.clients[site].get(PersistentVolumeClaim, this.named(`${this.name}-root`));
    return { uid: claim?.metadata.uid, deletedAt: claim?.metadata.deletionTimestamp };
  }

  submit(
    site: ClusterId,
    { apiVersion, kind }: ResourceType<any>,
    name: string,
    spec: object,
    flags: string[] = [],
  ) {
    const manifest = JSON.stringify({ apiVersion, kind, metadata: this.named(name), spec });
    return this.estate.kubectl(site, ['create', '-f-', ...flags], manifest);
  }

  /** Gives the volumes that the snapshot holds. */
  async snapshot(site: ClusterId, name = 'before', flags: string[] = []) {
    await this.submit(site, Snapshot, name, { source: this.reference }, flags);
    const { status } = await this.estate.waitFor(
      site,
      Snapshot,
      this.named(name),
      'to be ready',
      (it) => it.status?.readyToUse,
    );
    await this.waitUntil(site, 'to be unlocked', (vm) => !vm.status.snapshotInProgress);
    return status.snapshotVolumes?.includedVolumes ?? [];
  }

  /** It is named `undo`, and unless told otherwise deletes the VM's claims to restore them under their names. */
  restore(site: ClusterId, flags: string[] = [], spec: object = {}) {
    const defaults = {
      target: this.reference,
      virtualMachineSnapshotName: 'before',
      volumeRestorePolicy: 'InPlace',
      targetReadinessPolicy: 'WaitEventually',
    };
    return this.submit(site, VirtualMachineRestore, 'undo', { ...defaults, ...spec }, flags);
  }

  waitForRestore(site: ClusterId, text: RegExp) {
    return this.estate.waitFor(
      site,
      VirtualMachineRestore,
      this.named('undo'),
      `to say ${text}`,
      ({ status }) => text.test(JSON.stringify(status?.conditions ?? [])),
    );
  }

  async deleteRestore(site: ClusterId) {
    await this.estate.clients[site].delete(VirtualMachineRestore, this.named('undo'));
    await this.estate.waitForGone(site, VirtualMachineRestore, this.named('undo'));
  }

  lock(site: ClusterId, status: object, flags = PAST_THE_GUARDS) {
    const patch = ['--subresource=status', '--type=merge', `--patch=${JSON.stringify({ status })}`];
    return this.estate.kubectl(site, ['patch', 'vm', this.name, '-n', this.name, ...patch, ...flags]);
  }

  waitForMessage(text: RegExp) {
    return this.waitForStatus(`to say ${text}`, ({ message = '' }) => text.test(message));
  }

  waitForFailingCheck(check: string, text: RegExp) {
    return this.estate.waitFor(
      'quorum',
      ProtectionGroup,
      this.zone.ref(this.name),
      `to fail ${check}`,
      ({ status }) =>
        status?.checks?.some(
          ({ name, result, reason }) => name === check && result === 'fail' && text.test(reason),
        ),
    );
  }

  /** Asks for a planned failover, sees a check hold it, and aborts it. Gives its last message. */
  async failoverHeldBy(site: ClusterId, text: RegExp) {
    const request = await this.zone.requestFailover(this.name, site);
    await this.estate.waitFor('quorum', FailoverRequest, request, `to say ${text}`, ({ status }) =>
      text.test(status?.message ?? ''),
    );
    await this.estate.clients.quorum.patch(FailoverRequest, request, { spec: { abort: true } });
    return (await this.zone.waitForFailover(request)).status!.message;
  }

  requestUnprotect() {
    return this.estate.clients.quorum.delete(ProtectionRequest, this.request);
  }

  waitForUnprotected() {
    return this.estate.waitForGone('quorum', ProtectionRequest, this.request);
  }

  /** A cluster's own policy for this namespace, which says "House rule". Gives the function that lifts it. */
  async forbid(site: ClusterId, resource: string, operation: string, when = 'true') {
    const client = this.estate.clients[site];
    const metadata = { name: this.name };
    const rule = {
      apiGroups: ['', 'kubevirt.io'],
      apiVersions: ['*'],
      operations: [operation],
      resources: [resource],
    };
    const probe = { apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: ['services'] };
    const matchConstraints = {
      namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': this.name } },
      resourceRules: [rule, probe],
    };
    const expression = `request.kind.kind != 'Service' && !(${when})`;
    const validations = [{ expression, message: 'House rule', reason: 'Forbidden' }];
    await client.create(Policy, { metadata, spec: { matchConstraints, validations } });
    await client.create(Binding, { metadata, spec: { policyName: this.name, validationActions: ['Deny'] } });
    const service = [
      'create',
      'service',
      'clusterip',
      'probe',
      '--tcp=1',
      '--dry-run=server',
      '-n',
      this.name,
    ];
    const waitUntilInForce = (wanted: boolean) =>
      waitFor(
        'the policy to be taken up',
        () => this.estate.tryKubectl(site, service),
        ({ stderr }) => stderr.includes('House rule') === wanted,
      );
    await waitUntilInForce(true);
    return async () => {
      await client.delete(Binding, metadata);
      await client.delete(Policy, metadata);
      await waitUntilInForce(false);
    };
  }
}
