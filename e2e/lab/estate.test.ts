import {
  CLUSTER_IDS,
  DRBDNode,
  ProtectionGroup,
  ProtectionRequest,
  SYSTEM_NAMESPACE,
  VirtualMachine,
  vmKey,
  type ClusterId,
  type VmRef,
} from '@site-recovery/api';
import { DaemonSet, Pod } from '@site-recovery/kube';
import type { LinkTap } from '@site-recovery/sandbox';
import { labHardware } from '@site-recovery/sandbox/lab';
import { afterEach, beforeAll, describe, expect, test } from 'vitest';
import { Application, registerDisasters } from '../disasters';
import { expectOptOutAndBack, expectRotation } from '../encryption';
import { isTrue, useEstate, waitFor, type Zone } from '../support';
import { drbdChangesDuring } from '../support/drbd-events';
import { addDisk, growDisks, volumesSyncedDuring } from './changes';
import { DISK_MIB, Disks, FILE_MIB, onNode } from './disks';
import { expectAbandonedHoldToEnd, expectConsistentDrill } from './drill';
import { showKernelLogsOnFailure } from './kernel-log';
import { Verifier } from '../support/verifier';
import { expectCorruptionRepaired, expectWipedDiskReseeded } from './repairs';

const AGENT = 'drbd-node-agent';

// Booting is what takes time here, so the cases share one estate and run in order.
const estate = useEstate({ hardware: labHardware });
estate.timeoutMs = 240_000;
showKernelLogsOnFailure(() => estate.sandbox.hardware);

let zone: Zone;
let tap: LinkTap;
beforeAll(async () => {
  tap = await estate.sandbox.hardware.tapLink();
  zone = await estate.createZone();
});

/** A running VM at cluster1 with an ext4 filesystem on each disk. */
async function createVm(name: string, modes: ('Block' | 'Filesystem')[], { tpm = false } = {}) {
  const specs = modes.map((mode, index) => ({ name: `disk${index}`, mode, size: `${DISK_MIB}Mi` }));
  const vm = await estate.createVm({ name, disks: specs, runStrategy: 'Halted' });
  const template = tpm ? { spec: { domain: { devices: { tpm: { persistent: true } } } } } : undefined;
  await estate.clients.cluster1.patch(VirtualMachine, vm, { spec: { runStrategy: 'Always', template } });
  await estate.waitForVm(vm, 'cluster1');
  const disks = new Disks(
    estate,
    vm,
    specs.map((disk) => `${name}-${disk.name}`),
  );
  const checksums = await disks.format();
  await estate.waitForWrites(vm);
  return { vm, disks, checksums };
}
type FormattedVm = Awaited<ReturnType<typeof createVm>>;

/** Stops the VM for as long as the comparison takes. */
async function expectIdenticalCopies({ vm, disks, checksums }: FormattedVm) {
  await estate.clients.cluster1.patch(VirtualMachine, vm, { spec: { runStrategy: 'Halted' } });
  await estate.waitForVm(vm, 'cluster1', 'Stopped');

  const [here, there] = await Promise.all(CLUSTER_IDS.map((site) => disks.copyChecksums(site)));
  expect(there).toEqual(here);
  expect(await disks.filesystemChecksums('cluster1')).toEqual(checksums);

  await estate.clients.cluster1.patch(VirtualMachine, vm, { spec: { runStrategy: 'Always' } });
  await estate.waitForVm(vm, 'cluster1');
}

async function agentAt(site: ClusterId) {
  const pods = await estate.clients[site].list(Pod, { namespace: SYSTEM_NAMESPACE });
  return pods.find(({ metadata }) => metadata.name.includes(AGENT))!;
}

/** Kills both agents, runs `meanwhile`, and waits until both are back and ready. */
async function killAgents(meanwhile: () => Promise<unknown>) {
  const states = () =>
    Promise.all(CLUSTER_IDS.map(async (site) => (await agentAt(site)).status!.containerStatuses![0]!));
  const before = await states();
  await estate.fault('kill', AGENT);
  await meanwhile();
  await waitFor(
    'both agents to be back',
    states,
    (now) => now.every(({ ready, restartCount }, at) => ready && restartCount! > before[at]!.restartCount!),
    { timeoutMs: estate.timeoutMs },
  );
}

test.each(CLUSTER_IDS)(
  'the agent at %s runs as in a pod, on a node with no drbdadm or Node',
  async (site) => {
    const { name } = estate.machines[site][0]!;
    const { status } = await estate.waitFor(site, DRBDNode, { name }, 'to be Ready', (node) =>
      isTrue(node, 'Ready'),
    );
    expect(status!.drbdVersion).toMatch(process.env.LAB_DRBD_MODULES ? /^9\./ : /^8\.4\./);

    const onHost =
      'nsenter --target 1 --mount /bin/sh -c "for p in sh drbdadm node; do which \\$p; done; true"';
    expect(await onNode(estate, site, onHost)).toBe('/bin/sh');

    const [daemonSet] = await estate.clients[site].list(DaemonSet, { namespace: SYSTEM_NAMESPACE });
    const hostPaths = daemonSet!.spec!.template.spec!.volumes!.flatMap(
      ({ hostPath }) => hostPath?.path ?? [],
    );
    const mounted = /^for path in (.*) \/lab; do$/m.exec(
      await onNode(estate, site, 'cat /lab/container.sh'),
    )![1]!;
    expect(mounted.split(' ').sort()).toEqual(hostPaths.sort());
  },
);

/** Protects a new VM with one disk and a persistent TPM, under a writer. */
async function protectWithTpm(mode: 'Block' | 'Filesystem') {
  const formatted = await createVm(mode.toLowerCase(), [mode], { tpm: true });
  const { vm, disks } = formatted;
  await zone.protect(vm);
  expect(await estate.waitForWrites(vm)).toMatchObject({ lost: 0, dualWriters: 0 });
  await expectIdenticalCopies(formatted);
  const [used] = await disks.poolBytesUsed('cluster2');
  expect(used! / 2 ** 20).toBeGreaterThanOrEqual(FILE_MIB);
  expect(used! / 2 ** 20).toBeLessThan(DISK_MIB / 4);
  return formatted;
}

/** `boots` is how often the VM will have started by the end. */
async function unprotect(vm: VmRef, site: ClusterId, boots: number) {
  await estate.clients.quorum.delete(ProtectionRequest, zone.requestRef(vm));
  await estate.waitForGone('quorum', ProtectionRequest, zone.requestRef(vm));
  await estate.waitForVm(vm, site);
  expect(await estate.waitForWrites(vm)).toMatchObject({ lost: 0, dualWriters: 0 });
  expect(estate.sandbox.hardware.keys(vmKey(vm))).toEqual({ sealed: boots, missing: 0 });
  for (const each of CLUSTER_IDS) {
    expect(await onNode(estate, each, 'drbdsetup events2 --now all; dmsetup ls')).not.toMatch(
      /name:sr-|gate/,
    );
  }
}

test('ext4 on a Filesystem claim is protected unchanged and thin, and unprotected with its TPM’s keys', async () => {
  const { vm } = await protectWithTpm('Filesystem');
  await unprotect(vm, 'cluster1', 4);
  await estate.clients.cluster1.delete(VirtualMachine, vm);
});

describe('a VM on a Block claim', () => {
  let formatted: FormattedVm;

  test('is protected unchanged and thin', async () => {
    formatted = await protectWithTpm('Block');
  });

  test('gains a disk.img, and only that is synced', async () => {
    const synced = await volumesSyncedDuring(estate, 'cluster2', () =>
      addDisk(estate, zone, formatted.vm, { name: 'logs', mode: 'Filesystem', size: `${DISK_MIB}Mi` }),
    );
    // Volume 1 is the TPM's state.
    expect(synced).toEqual([2]);
  });

  test('has both disks grown at both sites while it writes, with no sync and no difference', async () => {
    const synced = await volumesSyncedDuring(estate, 'cluster2', () =>
      growDisks(estate, formatted.vm, ['block-disk0', 'block-logs'], DISK_MIB + 16),
    );
    expect(synced).toEqual([]);
    await formatted.disks.writeLastMebibyte('cluster1');
    const [here, there] = await Promise.all(
      CLUSTER_IDS.map((site) => formatted.disks.newPartChecksums(site)),
    );
    expect(there).toEqual(here);
  });

  test('is unprotected at the other site with its data and keys, on LVs that outlive a reboot', async () => {
    const { vm, disks, checksums } = formatted;
    await zone.createGroup('moving', [vm]);
    await zone.failover('moving', 'cluster2');
    await estate.clients.quorum.patch(ProtectionGroup, zone.ref('moving'), { spec: { virtualMachines: [] } });
    await unprotect(vm, 'cluster2', 6);

    await estate.fault('site-down', 'cluster2');
    await estate.fault('site-up', 'cluster2');
    expect(await estate.waitForWrites(vm)).toMatchObject({ lost: 0, dualWriters: 0 });
    expect(estate.sandbox.hardware.keys(vmKey(vm))).toEqual({ sealed: 7, missing: 0 });
    expect(await disks.plainChecksums('cluster2')).toEqual(checksums);
    await estate.clients.cluster2.delete(VirtualMachine, vm);
  });
});

describe('a VM with two disks', () => {
  let formatted: FormattedVm;
  let app: Application;

  afterEach(async ({ task }) => {
    if (task.result?.state === 'fail') return;
    for (const { cluster1, cluster2 } of await formatted.disks.recordChecksums())
      expect(cluster2).toBe(cluster1);
  });

  async function expectFilesystemsUnchanged(site: ClusterId) {
    expect(await formatted.disks.filesystemChecksums(site)).toEqual(formatted.checksums);
  }

  test('is protected though the Secondary reboots and the agents are killed during the first sync', async () => {
    formatted = await createVm('db', ['Block', 'Filesystem']);
    app = new Application(estate, zone, 'shop', [formatted.vm]);
    const kernelState = () => onNode(estate, 'cluster2', 'drbdsetup events2 --now all');
    const waitForSync = () =>
      waitFor('the first sync to run', kernelState, (state) => state.includes('SyncTarget'), {
        timeoutMs: estate.timeoutMs,
        intervalMs: 3000,
      });

    await new Application(estate, zone, 'none', []).limitResync('1Ki');
    await zone.requestProtection(formatted.vm);
    await zone.waitForProtection(formatted.vm, 'Syncing');
    await waitForSync();
    // DRBD may count a block as synced that the loss of power takes from the disk's cache.
    await new Verifier(estate, zone, formatted.vm).corrupt('cluster2', 0, 0);
    await estate.fault('site-down', 'cluster2');
    await Promise.all([app.waitForWrites(), estate.fault('site-up', 'cluster2')]);
    await waitForSync();
    await killAgents(async () => expect(await kernelState()).toContain('SyncTarget'));
    await app.limitResync(null);

    await zone.waitForProtection(formatted.vm);
    await expectIdenticalCopies(formatted);
    await zone.createGroup(app.name, app.vms);
    await app.expectHealthyAt('cluster1');
  });

  test('goes on writing, and DRBD changes no state, while its agents are stopped and restarted', async () => {
    const events = await drbdChangesDuring(estate, async () => {
      await estate.fault('hang', AGENT);
      await app.waitForWrites(10);
      await killAgents(() => app.waitForWrites());
      await app.expectHealthyAt('cluster1');
    });
    expect(events).toEqual([]);
  });

  test('goes on writing after a hold whose agent hangs', () => expectAbandonedHoldToEnd(app, 'cluster1'));

  test('has a corrupted block at the Secondary found and repaired', () =>
    expectCorruptionRepaired(app, formatted.disks));

  test('has the Secondary’s wiped disks re-seeded', () => expectWipedDiskReseeded(app, formatted.disks));

  test('keeps every acknowledged write through a failover and a failback, and a drill after each', async () => {
    for (const site of ['cluster2', 'cluster1'] as const) {
      const events = await drbdChangesDuring(estate, () => app.failover(site));
      expect(events).toContainEqual(expect.stringContaining('role:Primary'));
      await app.expectHealthyAt(site);
      await expectConsistentDrill(app, site);
      await expectFilesystemsUnchanged(site);
    }
  });

  registerDisasters(() => app, { prolongResync: () => formatted.disks.overwrite('cluster1') });

  test('has its keys rotated under a writer, with no change of DRBD’s state', async () => {
    expect(await tap.stop(), 'records that crossed in the clear, in any case so far').toBe(0);
    await expectRotation(app);
  });

  test('shows its records on the link only while its zone opts out, and switches under a writer', () =>
    expectOptOutAndBack(app));

  test('ends with its first filesystems, not what overwrote them before the torn resync, at both sites', async () => {
    await expectIdenticalCopies(formatted);
  });
});
