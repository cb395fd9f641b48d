import { readFileSync } from 'node:fs';
import {
  DRBDResource,
  isPaired,
  ProtectionRequest,
  ProtectionZone,
  ReplicaReseed,
  SiteRebuild,
  type ClusterId,
  type VmRef,
} from '@site-recovery/api';
import { Lvm } from '@site-recovery/drbd';
import { Node, Secret, type Draft, type Target } from '@site-recovery/kube';
import { expect } from 'vitest';
import { waitFor, type Estate, type Zone } from '../support';

/** What a test does to replace copies and sites. */
export class Reseeds {
  private count = 0;

  constructor(
    private readonly estate: Estate,
    private readonly zone: Zone,
  ) {}

  request(vm: VmRef, cluster: ClusterId, nodeName?: string, { acceptDataLoss = false } = {}) {
    return this.estate.clients.quorum.create(ReplicaReseed, {
      metadata: this.zone.ref(`${vm.name}-${++this.count}`),
      spec: { virtualMachineRef: vm, cluster, nodeName, acceptDataLoss },
    });
  }

  async ended(reseed: Target) {
    const over = await this.estate.waitFor(
      'quorum',
      ReplicaReseed,
      reseed,
      'to end',
      (it) => it.status?.completedAt,
    );
    return over.status!;
  }

  async run(...asked: Parameters<Reseeds['request']>) {
    return this.ended(await this.request(...asked));
  }

  /** Applies a file of `examples/` to this zone. */
  apply(example: string, edit = (text: string) => text) {
    const text = readFileSync(new URL(`../../examples/${example}`, import.meta.url), 'utf8');
    return this.estate.kubectl(
      'quorum',
      ['apply', '-f', '-'],
      edit(text.replace('dr-production', this.zone.namespace)),
    );
  }

  /** A re-seed as the manual has it done with kubectl, with consent to stay on its node. */
  async applyExample(vm: VmRef, cluster: ClusterId) {
    await this.apply('reseed.yaml', (text) =>
      text
        .replace('{ name: orders-db, namespace: shop }', JSON.stringify(vm))
        .replace('cluster2', `${cluster}\n  acceptDataLoss: true`),
    );
    const { namespace, name } = this.zone.ref('orders-db-reseed');
    await this.estate.kubectl('quorum', [
      'wait',
      '-n',
      namespace,
      `reseed/${name}`,
      '--for=condition=Ready',
      '--timeout=180s',
    ]);
    return this.ended({ namespace, name });
  }

  atStep(reseed: Target, step: string) {
    return this.estate.waitFor(
      'quorum',
      ReplicaReseed,
      reseed,
      `to be ${step}`,
      (it) => it.status?.step?.state === step,
    );
  }

  async rebuild(spec: Draft<SiteRebuild['spec']>) {
    const metadata = this.zone.ref(`rebuild-${++this.count}`);
    await this.estate.clients.quorum.create(SiteRebuild, { metadata, spec });
    const over = await this.estate.waitFor(
      'quorum',
      SiteRebuild,
      metadata,
      'to end',
      (it) => it.status?.completedAt,
    );
    return over.status!;
  }

  async copy(vm: VmRef, site: ClusterId) {
    const { spec, status } = (await this.estate.clients[site].get(DRBDResource, vm))!;
    const machine = this.estate.machines[site].find(({ name }) => name === status!.placement!.nodeName)!;
    const volumes = async () =>
      (await new Lvm(machine.host).list())
        .map(({ name }) => name)
        .filter((name) => name.startsWith(spec.resourceName));
    return { spec, status: status!, machine, node: machine.name, volumes };
  }

  async isPaired(vm: VmRef) {
    const request = await this.estate.clients.quorum.get(ProtectionRequest, this.zone.requestRef(vm));
    return isPaired(request!.status!.witness!);
  }

  async expectNothingLost(...vms: VmRef[]) {
    for (const vm of vms) {
      expect(await this.estate.waitForWrites(vm), vm.name).toMatchObject({ lost: 0, dualWriters: 0 });
    }
  }

  until(goal: string, holds: () => Promise<unknown>) {
    return waitFor(goal, holds, Boolean, { timeoutMs: this.estate.timeoutMs });
  }

  /** The sandbox has no node controller to notice a dead node. */
  async reportNode(site: ClusterId, name: string, ready: 'True' | 'Unknown') {
    const client = this.estate.clients[site];
    const node = (await client.get(Node, { name }))!;
    await client.patchStatus(Node, node, { ...node.status, conditions: [{ type: 'Ready', status: ready }] });
  }

  kubeconfigOf(site: ClusterId) {
    return readFileSync(this.estate.sandbox.zoneKubeconfigPaths[site], 'utf8');
  }

  /** Puts a kubeconfig in a site's Secret, and waits for the zone to say this of the site. */
  async point(site: ClusterId, kubeconfig: string, verdict: RegExp) {
    await this.estate.clients.quorum.patch(Secret, this.zone.ref(`${site}-kubeconfig`), {
      stringData: { kubeconfig },
    });
    const at = ({ status }: ProtectionZone) => status!.clusters!.find(({ clusterID }) => clusterID === site)!;
    const zone = await this.estate.waitFor(
      'quorum',
      ProtectionZone,
      this.zone.ref('test'),
      `to say ${verdict}`,
      (it) => verdict.test(at(it).message ?? ''),
    );
    return at(zone);
  }
}
