import {
  DataVolume,
  FailoverRequest,
  ProtectionGroup,
  ProtectionRequest,
  ReplicationGroupStatus,
  ROOM_WAIT_STEP,
  VirtualMachine,
  vmKey,
  type ClusterId,
  type VmRef,
} from '@site-recovery/api';
import { vmManifest, waitFor } from '@site-recovery/sandbox';
import pLimit from 'p-limit';
import type { Estate } from '../support/estate';
import type { Meters } from '../support/meters';
import { isTrue } from '../support/objects';
import type { Zone } from '../support/zone';
import { follow } from './follow';
import { median, secondsSince } from './figures';

const VMS_PER_NAMESPACE = 20;
const PATIENCE = { timeoutMs: 1_800_000, intervalMs: 500 };

/** The benchmark's protected VMs and their groups. */
export class Fleet {
  readonly vms: VmRef[] = [];
  groups = new Map<string, VmRef[]>();

  constructor(
    readonly estate: Estate,
    readonly zone: Zone,
    public meters: Meters,
  ) {}

  private get quorum() {
    return this.estate.clients.quorum;
  }

  /** Adds running, protected VMs at cluster1. Each is protected while it is off, which spares it the restart. */
  async growTo(count: number) {
    const added = Array.from({ length: count - this.vms.length }, (_, offset) => {
      const index = this.vms.length + offset;
      return { namespace: `apps-${Math.floor(index / VMS_PER_NAMESPACE)}`, name: `vm-${index}` };
    });
    const { cluster1 } = this.estate.clients;
    for (const namespace of new Set(added.map((vm) => vm.namespace)))
      await this.estate.createNamespace(namespace);
    const disks = await follow(cluster1, DataVolume);
    const requests = await follow(this.quorum, ProtectionRequest, { namespace: this.zone.namespace });
    await pLimit(60).map(added, async (vm) => {
      await cluster1.create(VirtualMachine, vmManifest({ ...vm, runStrategy: 'Halted' }));
      await disks.until(
        () => disks.cache.get({ ...vm, name: `${vm.name}-root` })?.status?.phase === 'Succeeded',
      );
      const request = await this.zone.requestProtection(vm);
      const status = () => requests.cache.get(request)?.status;
      await requests.until(() => ['Protected', 'Failed'].includes(status()?.phase ?? ''));
      if (status()?.failure) throw new Error(`${vmKey(vm)} was not protected: ${status()?.message}`);
      await cluster1.patch(VirtualMachine, vm, { spec: { runStrategy: 'Always' } });
    });
    for (const watch of [disks, requests]) watch.stop();
    this.vms.push(...added);
  }

  /** Replaces all groups with groups of these sizes, filled in order. */
  async regroup(sizes: number[]) {
    for (const name of this.groups.keys()) {
      await this.quorum.patch(ProtectionGroup, this.zone.ref(name), { spec: { virtualMachines: [] } });
      await this.quorum.delete(ProtectionGroup, this.zone.ref(name));
    }
    for (const name of this.groups.keys())
      await this.estate.waitForGone('quorum', ProtectionGroup, this.zone.ref(name));
    const ungrouped = [...this.vms];
    this.groups = new Map(sizes.map((size, index) => [`of-${size}-${index}`, ungrouped.splice(0, size)]));
    for (const [name, virtualMachines] of this.groups)
      await this.quorum.create(ProtectionGroup, { metadata: this.zone.ref(name), spec: { virtualMachines } });
    await this.settle();
  }

  /** Waits until every group, or this one, is running, healthy and ready, and its status has been still for a moment. */
  async settle(only?: string) {
    const inZone = { namespace: this.zone.namespace, fieldSelector: only && `metadata.name=${only}` };
    let lastVersions = '';
    const troubles = async () => {
      const groups = await this.quorum.list(ProtectionGroup, inZone);
      const healths = await this.quorum.list(ReplicationGroupStatus, inZone);
      const versions = [...groups, ...healths].map(({ metadata }) => metadata.resourceVersion).join();
      const isStill = versions === lastVersions && healths.length === groups.length;
      lastVersions = versions;
      return [
        ...groups
          .filter((group) => !isTrue(group, 'Ready') || !isTrue(group, 'Running'))
          .map(({ status }) => status?.conditions),
        ...healths.filter(({ status }) => status?.health !== 'Healthy').map(({ status }) => status?.message),
        ...(isStill ? [] : ['statuses are still changing']),
      ].slice(0, 3);
    };
    const intervalMs = only ? 600 : Math.min(3000, 500 + 5 * this.vms.length);
    await waitFor('the groups to settle', troubles, (found) => found.length === 0, {
      ...PATIENCE,
      intervalMs,
    });
  }

  /** Seconds from sending the first request until the last is seen Completed, and the median group's without its waits. */
  async failOver(groups: string[], target: ClusterId, failoverType: 'planned' | 'unplanned' = 'planned') {
    const failovers = await follow(this.quorum, FailoverRequest, { namespace: this.zone.namespace });
    const startedAt = performance.now();
    const requests = await Promise.all(
      groups.map((group) => this.zone.requestFailover(group, target, { failoverType })),
    );
    const statuses = () => requests.map((request) => failovers.cache.get(request)?.status);
    await failovers.until(() => statuses().every((status) => status?.completedAt));
    const seconds = secondsSince(startedAt);
    failovers.stop();
    const failed = statuses().find((status) => status?.phase !== 'Completed');
    if (failed) throw new Error(`A failover did not complete: ${failed.message}`);
    const underWay = statuses().map((status) => {
      const first = status!.steps!.find(({ name }) => name !== 'Checking' && name !== ROOM_WAIT_STEP)!;
      return (Date.parse(status!.completedAt!) - Date.parse(first.startedAt)) / 1000;
    });
    return { seconds, groupSeconds: median(underWay) };
  }

  acknowledgedWrites() {
    return this.vms.map((vm) => this.estate.sandbox.hardware.acknowledged(vmKey(vm)));
  }

  /** A figure counts only if every guest is writing, and has all that it was ever promised. */
  async checkWrites() {
    const before = this.acknowledgedWrites();
    const isWriting = (counts: number[]) => counts.every((count, index) => count > before[index]!);
    await waitFor('every guest to write', () => this.acknowledgedWrites(), isWriting, { intervalMs: 500 });
    for (const vm of this.vms) {
      const report = await this.estate.writes(vm);
      if (report.lost > 0 || report.dualWriters > 0)
        throw new Error(`${vmKey(vm)}: ${JSON.stringify(report)}`);
    }
  }
}
