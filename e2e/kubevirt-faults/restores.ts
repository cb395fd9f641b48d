import { DataVolume, DRBDResource, ProtectionRequest } from '@site-recovery/api';
import { expect, test } from 'vitest';
import { kindOf, PAST_THE_GUARDS, Snapshot, type Subject } from './actions';

const Clone = kindOf('clone.kubevirt.io/v1beta1', 'VirtualMachineClone');
const NO_RESTORE = /a restore would replace its replicated disks\. Unprotect it/;
const NO_SNAPSHOT = /snapshot or clone of it would hold none of its disks/;

export function registerRestores(subject: (name: string) => Subject) {
  test('snapshots, clones and restores are refused while a VM is protected, and work before and after', async () => {
    const vm = await subject('refused').create();
    expect(await vm.snapshot('cluster1')).toEqual(['root']);
    await vm.protect();

    for (const site of ['cluster1', 'cluster2'] as const) {
      await expect(vm.restore(site)).rejects.toThrow(NO_RESTORE);
      await expect(vm.submit(site, Snapshot, 'empty', { source: vm.reference })).rejects.toThrow(NO_SNAPSHOT);
      await expect(vm.submit(site, Clone, 'twin', { source: vm.reference })).rejects.toThrow(NO_SNAPSHOT);
      // As KubeVirt would for one that exists already.
      await expect(vm.lock(site, { restoreInProgress: 'undo' }, [])).rejects.toThrow(NO_RESTORE);
      await expect(vm.lock(site, { snapshotInProgress: 'empty' }, [])).rejects.toThrow(NO_SNAPSHOT);
    }
    const neighbour = await vm.estate.createVm(vm.named('neighbour'));
    await vm.submit('cluster1', Snapshot, 'other', { source: { ...vm.reference, name: neighbour.name } });
    await vm.estate.waitFor(
      'cluster1',
      Snapshot,
      vm.named('other'),
      'to hold the disk',
      ({ status }) => status?.readyToUse && status.snapshotVolumes?.includedVolumes?.includes('root'),
    );

    await vm.unprotect();
    await vm.estate.waitForVm(vm.ref, 'cluster1');
    await vm.stop('cluster1');
    await vm.restore('cluster1', [], { volumeRestorePolicy: undefined });
    await vm.waitForRestore('cluster1', /Operation complete/);
  });

  test('a restore that waits for the VM to stop holds up protecting it, and unprotecting it', async () => {
    const vm = await subject('waiting').create();
    await vm.snapshot('cluster1');
    const [claim, instance] = [await vm.claimAt('cluster1'), await vm.instanceUid('cluster1')];
    await vm.restore('cluster1');
    await vm.waitForRestore('cluster1', /powered off/);

    await vm.zone.requestProtection(vm.ref, { restartNotBefore: '2100-01-01T00:00:00Z' });
    await vm.waitForMessage(/Waiting for the VirtualMachineRestore undo to end/);
    expect(await vm.estate.clients.cluster1.get(DRBDResource, vm.ref)).toBeUndefined();
    await vm.deleteRestore('cluster1');

    // In protection's first steps, the VM is still on its own claims.
    await vm.waitForMessage(/restart is held/);
    await expect(vm.restore('cluster1')).rejects.toThrow(NO_RESTORE);
    expect(await vm.snapshot('cluster1', 'last')).toEqual(['root']);
    await vm.restore('cluster1', PAST_THE_GUARDS);
    await vm.waitForRestore('cluster1', /powered off/);
    await vm.estate.clients.quorum.patch(ProtectionRequest, vm.request, { spec: { restartNotBefore: null } });
    const held = await vm.waitForMessage(/Waiting for the VirtualMachineRestore undo to end/);
    expect(held.step?.state).toBe('StoppingVM');
    expect(await vm.instanceUid('cluster1')).toBe(instance);
    await vm.deleteRestore('cluster1');
    await vm.zone.waitForProtection(vm.ref);

    await vm.restore('cluster1', PAST_THE_GUARDS);
    await vm.waitForMessage(/VirtualMachineRestore undo at cluster1 is unfinished/);
    await vm.requestUnprotect();
    await vm.waitForMessage(/Waiting for the VirtualMachineRestore undo at cluster1 to be deleted/);
    await vm.expectWritingAt('cluster1');
    await vm.deleteRestore('cluster1');
    await vm.waitForUnprotected();
    await vm.expectWritingAt('cluster1');
    expect(await vm.claimAt('cluster1')).toEqual(claim);
  });

  test('a restore that is stuck on a protected VM is reported, and unprotecting does not let it run', async () => {
    const vm = await subject('stuck').create();
    await vm.snapshot('cluster1');
    const claim = await vm.claimAt('cluster1');
    await vm.protect();
    await vm.stop('cluster1');
    await vm.lock('cluster1', { restoreInProgress: 'undo' });
    await vm.restore('cluster1', PAST_THE_GUARDS);
    await vm.waitForRestore('cluster1', /holds a disk of the protected VM/);
    await vm.waitForFailingCheck('VMsUnlocked', /VirtualMachineRestore undo at cluster1/);

    await vm.requestUnprotect();
    await vm.waitForMessage(/Waiting for the VirtualMachineRestore undo at cluster1 to be deleted/);
    await vm.deleteRestore('cluster1');
    await vm.waitForUnprotected();
    expect(await vm.claimAt('cluster1')).toEqual(claim);
    await vm.ask('cluster1', 'start');
    await vm.expectWritingAt('cluster1');
  });

  test('a restore on the standby holds a failback before the VM stops, and holds unprotecting', async () => {
    const vm = await subject('standby').create();
    await vm.snapshot('cluster1');
    const claim = await vm.claimAt('cluster1');
    await vm.protect();
    await vm.failover('cluster2');
    await vm.zone.waitForGroup(vm.name);
    const instance = await vm.instanceUid('cluster2');
    await vm.lock('cluster1', { restoreInProgress: 'undo' });
    await vm.restore('cluster1', PAST_THE_GUARDS);
    await vm.waitForRestore('cluster1', /holds a disk of the protected VM/);

    await vm.waitForFailingCheck('VMsUnlocked', /VirtualMachineRestore undo at cluster1/);
    expect(await vm.failoverHeldBy('cluster1', /VMsUnlocked/)).toMatch(/Nothing was changed/);
    await vm.requestUnprotect();
    await vm.waitForMessage(/VirtualMachineRestore undo at cluster1 to be deleted/);
    expect(await vm.instanceUid('cluster2')).toBe(instance);

    await vm.deleteRestore('cluster1');
    await vm.waitForUnprotected();
    await vm.expectWritingAt('cluster2');
    expect(await vm.claimAt('cluster1')).toEqual(claim);
  });

  test('a snapshot that was taken of a protected VM cannot be restored over its disks afterwards', async () => {
    const vm = await subject('hollow').create();
    await vm.protect();
    await vm.lock('cluster1', { snapshotInProgress: 'before' });
    await vm.waitForFailingCheck('VMsUnlocked', /VirtualMachineSnapshot before at cluster1/);
    expect(await vm.snapshot('cluster1', 'before', PAST_THE_GUARDS)).toEqual([]);
    await vm.unprotect();
    await vm.estate.waitForVm(vm.ref, 'cluster1');

    await vm.stop('cluster1');
    await vm.restore('cluster1');
    await vm.waitForRestore('cluster1', /was protected, and holds none of its disks/);
    await vm.deleteRestore('cluster1');
    expect(await vm.estate.clients.cluster1.get(DataVolume, vm.named('hollow-root'))).toBeDefined();
    await vm.ask('cluster1', 'start');
    await vm.expectWritingAt('cluster1');
  });
}
