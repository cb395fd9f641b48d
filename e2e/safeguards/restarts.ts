import { ProtectionRequest } from '@site-recovery/api';
import { expect, test } from 'vitest';
import type { Subject } from '../kubevirt-faults/actions';
import { tsrctl } from '../support/tsrctl';
import { limitToOneRestart } from './actions';

export function registerRestarts(subject: (name: string) => Subject) {
  test('protecting, bringing in a disk and unprotecting each wait for a paused VM, and say so', async () => {
    const vm = await subject('napping').create();
    const { estate, zone } = vm;
    const ask = (verb: string) =>
      estate.clients.cluster1.request({
        method: 'PUT',
        path: `/apis/subresources.kubevirt.io/v1/namespaces/${vm.name}/virtualmachineinstances/${vm.name}/${verb}`,
        body: {},
      });
    async function whilePaused(begin: () => Promise<unknown>) {
      await estate.waitForVm(vm.ref, 'cluster1');
      await ask('pause');
      await estate.waitForVm(vm.ref, 'cluster1', 'Paused');
      const uid = await vm.instanceUid('cluster1');
      await begin();
      const { step } = await vm.waitForMessage(/The VM is paused.*virtctl unpause vm napping/);
      expect(step!.deadline).toBeUndefined();
      expect((await vm.at('cluster1')).spec.runStrategy).toBe('Always');
      expect(await vm.instanceUid('cluster1')).toBe(uid);
      await ask('unpause');
    }

    await whilePaused(() => zone.requestProtection(vm.ref));
    await zone.waitForProtection(vm.ref);
    await vm.addDisk('cluster1', 'logs');
    await whilePaused(() => vm.include('logs'));
    await vm.waitForReason('Protected');
    await whilePaused(() => vm.requestUnprotect());
    await vm.waitForUnprotected();
    await vm.expectWritingAt('cluster1');
  });

  test('unprotecting waits for its restart time, and the VM can be failed over until then', async () => {
    const vm = await (await subject('held').create()).protect();
    const uid = await vm.instanceUid('cluster1');
    const { stdout, stderr } = await tsrctl(
      vm.estate,
      'unprotect',
      'held/held',
      '--restart-not-before=2999-01-01T00:00:00Z',
      '--yes',
    );
    expect(stdout, stderr).toContain('NOT YET unprotected, until the held restart: held/held');
    expect(await vm.instanceUid('cluster1')).toBe(uid);

    await vm.failover('cluster2');
    await vm.waitForMessage(/Unprotecting. The restart is held until 2999/);
    await vm.estate.clients.quorum.patch(ProtectionRequest, vm.request, { spec: { restartNotBefore: null } });
    await vm.waitForUnprotected();
    await vm.expectWritingAt('cluster2');
  });
}

export function registerTurns(subject: (name: string) => Subject) {
  test('VMs that are unprotected and protected at once share the zone’s turns, each until it runs again', async () => {
    const all = await Promise.all(['a', 'b', 'c', 'd'].map((name) => subject(`turn-${name}`).create()));
    const [newcomer, ...leaving] = all as [Subject, ...Subject[]];
    const { zone } = newcomer;
    await Promise.all(leaving.map((vm) => zone.protect(vm.ref)));
    const mostDown = await limitToOneRestart(all);

    await Promise.all([zone.protect(newcomer.ref), ...leaving.map((vm) => vm.unprotect())]);
    await Promise.all(all.map((vm) => vm.expectWritingAt('cluster1')));
    expect(mostDown()).toBe(1);
  });
}
