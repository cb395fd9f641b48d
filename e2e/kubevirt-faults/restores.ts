import { DataVolume, DRBDResource, ProtectionRequest, STATE_CLAIM_LABEL, vmKey } from '@site-recovery/api';
import { PersistentVolumeClaim } from '@site-recovery/kube';
import { expect, test } from 'vitest';
import { waitFor } from '../support';
import { kindOf, PAST_THE_GUARDS, Snapshot, type Subject } from './actions';

const Clone = kindOf('clone.kubevirt.io/v1beta1', 'VirtualMachineClone');
const REPLACED_LABEL = 'restore.kubevirt.io/cleanup-backend-pvc';
const NO_RESTORE = /a restore would replace its replicated disks\. Unprotect it/;
const NO_SNAPSHOT = /snapshot or clone of it would hold none of its disks/;

async function expectUnprotectToWaitForRestore(vm: Subject) {
  await vm.waitForFailingCheck('VMsUnlocked', /VirtualMachineRestore undo at cluster1/);
  await vm.requestUnprotect();
  await vm.waitForMessage(/Waiting for the VirtualMachineRestore undo at cluster1 to be deleted/);
  await vm.deleteRestore('cluster1');
  await vm.waitForUnprotected();
}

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

    await expectUnprotectToWaitForRestore(vm);
    expect(await vm.claimAt('cluster1')).toEqual(claim);
    await vm.ask('cluster1', 'start');
    await vm.expectWritingAt('cluster1');
  });

  test('a restore in place to a VM of another name is reported, and unprotecting does not let it run', async () => {
    const vm = await subject('renamed').create();
    await vm.snapshot('cluster1');
    const claim = await vm.claimAt('cluster1');
    await vm.protect();
    await vm.restore('cluster1', [], { target: { ...vm.reference, name: 'other' } });

    await expectUnprotectToWaitForRestore(vm);
    expect(await vm.claimAt('cluster1')).toEqual(claim);
    await vm.expectWritingAt('cluster1');
  });

  test.for([
    ['keys', 'persistent-state-for-keys'],
    ['keys'.padEnd(53, 's'), 'persistent-state-for-1a2b3c4d'],
  ] as const)(
    'a VM whose state claim a failed restore has set aside does not start without its keys: %s',
    async ([name, mark]) => {
      const vm = await subject(name).createWithTpm();
      const { cluster1 } = vm.estate.clients;
      await vm.stop('cluster1');
      const states = () =>
        cluster1.list(PersistentVolumeClaim, { namespace: vm.name, labelSelector: STATE_CLAIM_LABEL });
      const [state] = await states();
      const label = (...labels: string[]) =>
        vm.estate.kubectl('cluster1', ['-n', vm.name, 'label', 'pvc', state!.metadata.name, ...labels]);
      // As KubeVirt's restore controller does, before it finds that the snapshot holds no state.
      await label(`${STATE_CLAIM_LABEL}-`, `${REPLACED_LABEL}=${mark}`);
      const empty = {
        metadata: { ...vm.named('empty'), labels: { [STATE_CLAIM_LABEL]: vm.name } },
        spec: { ...state!.spec, volumeName: undefined },
      };
      const refusal = () =>
        cluster1.create(PersistentVolumeClaim, empty, { dryRun: true }).then(() => '', String);
      expect(await waitFor('the guard to see the label', refusal)).toMatch(
        /would now start without its keys/,
      );

      await label(`${STATE_CLAIM_LABEL}=${name}`, `${REPLACED_LABEL}-`);
      await waitFor('the guard to let go', refusal, (message) => !message);
      await vm.ask('cluster1', 'start');
      await vm.expectWritingAt('cluster1');
      expect(await states()).toHaveLength(1);
      expect(vm.estate.sandbox.hardware.keys(vmKey(vm.ref))).toEqual({ sealed: 2, missing: 0 });
    },
  );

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
