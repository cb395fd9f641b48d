import { randomBytes } from 'node:crypto';
import {
  ProtectionRequest,
  TestFailover,
  VirtualMachine,
  type ClusterId,
  type VmRef,
} from '@site-recovery/api';
import { errorMessage, Namespace } from '@site-recovery/kube';
import { Zone } from '../support/zone';
import { cleanUp } from './clean-up';
import type { Clusters, Site } from './clusters';
import { checkSuccession, GuestConsole } from './guest/console';
import { createCounterVm, type DiskChoice } from './guest/vm';
import { findOrCreateZone } from './zone';

export interface StoryOptions extends DiskChoice {
  /** The zone's namespace. Needed only if there are several. */
  zone?: string;
  /** Leaves everything in place after a failure. */
  keep?: boolean;
  /** Switches the target site's power, where the caller can. */
  setPower?: (on: boolean) => Promise<void>;
  say: (line: string) => void;
}

/** Protects a running VM, drills it, fails it over and back, and unprotects it. Returns what each boot printed. */
export async function runAcceptance(clusters: Clusters, options: StoryOptions) {
  await clusters.check();
  const vm = { namespace: `acceptance-${randomBytes(3).toString('hex')}`, name: 'counter' };
  const guest = new GuestConsole(clusters, vm);
  const failures: unknown[] = [];
  await tell(clusters, vm, guest, options).catch((error) => failures.push(error));
  guest.stop();
  if (failures.length > 0) options.say(`FAILED: ${errorMessage(failures[0])}`);
  if (failures.length > 0 && options.keep) options.say(`All that is named ${vm.namespace} is kept.`);
  else await cleanUp(clusters, vm, options.say).catch((error) => failures.push(error));
  if (failures.length > 0)
    throw failures.length > 1 ? new AggregateError(failures, errorMessage(failures[1])) : failures[0];
  return guest.boots;
}

async function tell(clusters: Clusters, vm: VmRef, guest: GuestConsole, options: StoryOptions) {
  const { say, setPower } = options;
  const { quorum, source } = clusters.clients;
  const { metadata, spec } = await findOrCreateZone(clusters, options.zone, vm.namespace, say);
  const zone = new Zone(clusters, metadata.namespace!);
  const group = vm.namespace;
  const ids = {} as Record<Site, ClusterId>;

  async function step(title: string, action: () => Promise<unknown>) {
    const startedAt = performance.now();
    say(`${title} ...`);
    await action();
    const seconds = ((performance.now() - startedAt) / 1000).toFixed(0);
    say(`  done in ${seconds} s: ${guest.latest.ack} writes acknowledged, none lost`);
  }

  async function moveTo(site: Site, failoverType: 'planned' | 'unplanned' = 'planned') {
    await zone.failover(group, ids[site], { failoverType });
    await guest.nextBoot(site);
  }

  await step(`Start a VM in the namespace ${vm.namespace}`, async () => {
    const labels = spec.namespaceSelector?.matchLabels;
    await source.create(Namespace, { metadata: { name: vm.namespace, labels } });
    await createCounterVm(clusters, vm, options);
    const { tpm } = await guest.nextBoot('source');
    if (!tpm) throw new Error('The guest cannot read its TPM.');
  });

  await step('Protect it while it runs', async () => {
    const { status } = await zone.protect(vm);
    ids.source = status!.activeCluster!;
    ids.target = spec.clusters.find(({ clusterID }) => clusterID !== ids.source)!.clusterID;
    await guest.nextBoot('source');
    await zone.createGroup(group, [vm]);
  });

  await step('Drill it', async () => {
    const before = { ...guest.latest };
    const drill = await quorum.create(TestFailover, {
      metadata: zone.ref(group),
      spec: { protectionGroupRef: { name: group }, cleanupPolicy: 'Manual' },
    });
    const ended = (found: TestFailover) => found.status?.result;
    const { status } = await clusters.waitFor('quorum', TestFailover, drill, 'to have a result', ended);
    if (status?.result !== 'Succeeded') throw new Error(`The drill failed: ${status?.message}`);
    const copy = new GuestConsole(clusters, { namespace: status.testNamespace!, name: vm.name });
    checkSuccession(before, await copy.nextBoot('target').finally(() => copy.stop()));
    await clusters.remove('quorum', TestFailover, drill);
    await guest.waitForWrites();
  });

  await step('Fail it over', () => moveTo('target'));

  if (setPower) {
    await step('Cut that site’s power, and recover the VM', async () => {
      await zone.waitForGroup(group);
      await guest.waitForWrites();
      await setPower(false);
      await moveTo('source', 'unplanned');
    });
    await step('Restore the power, and return the VM there', async () => {
      await setPower(true);
      await zone.waitForGroup(group, 'Protected');
      await zone.waitForGroup(group);
      await moveTo('target');
    });
  }

  await step('Fail it back', () => moveTo('source'));

  await step('Unprotect it', async () => {
    await clusters.remove('quorum', ProtectionRequest, zone.requestRef(vm));
    await guest.nextBoot('source');
    const [disk] = (await source.get(VirtualMachine, vm))!.spec.template.spec.volumes!;
    if (disk?.persistentVolumeClaim?.claimName !== vm.name)
      throw new Error('The VM is not back on its own claim.');
  });
}
