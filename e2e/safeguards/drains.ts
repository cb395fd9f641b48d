import {
  Annotations,
  DRBDResource,
  previewDrain,
  ProtectionRequest,
  VirtualMachine,
} from '@site-recovery/api';
import { expect, test } from 'vitest';
import { PAST_THE_GUARDS, type Subject } from '../kubevirt-faults/actions';
import { waitFor } from '../support';
import { evict, restart, waitForSuccessor } from './actions';

const strategyAt = async (vm: Subject, site: 'cluster1' | 'cluster2') =>
  (await vm.at(site)).spec.template.spec.evictionStrategy;

/** `kubectl drain` tries again after this answer alone. */
async function expectDrainToWait(vm: Subject, answer: RegExp) {
  await expect(evict(vm)).rejects.toMatchObject({ code: 429, message: expect.stringMatching(answer) });
  const request = await vm.estate.waitFor(
    'quorum',
    ProtectionRequest,
    vm.request,
    'to show its instance',
    ({ status }) => status?.hosts?.[0]?.evictionStrategy,
  );
  const { vms } = previewDrain(request.status!.hosts![0]!, { requests: [request], groups: [], drills: [] });
  expect(vms).toMatchObject([{ effect: 'WaitsForVm' }]);
}

const waitForHold = (vm: Subject, held: true | undefined) =>
  vm.waitForStatus(
    `to have the hold ${held}`,
    ({ hosts }) => hosts?.[0]?.evictionStrategy && hosts[0].evictionHeld === held,
  );

export function registerDrains(subject: (name: string) => Subject) {
  test.for([
    ['its own', 'LiveMigrate'],
    ['the cluster’s', undefined],
  ] as const)('a drain waits for a protected VM under %s LiveMigrate', async ([, evictionStrategy]) => {
    const vm = await subject(evictionStrategy ? 'migrating' : 'defaulted').create({ evictionStrategy });
    await vm.zone.protect(vm.ref);
    expect([await strategyAt(vm, 'cluster1'), await strategyAt(vm, 'cluster2')]).toEqual([
      evictionStrategy,
      evictionStrategy,
    ]);
    await expectDrainToWait(vm, /is not live-migratable/);
  });

  test('a drain that would have migrated a LiveMigrateIfPossible VM waits, until its owner says None', async () => {
    const vm = await subject('if-possible').create({
      evictionStrategy: 'LiveMigrateIfPossible',
      disks: [{ accessMode: 'ReadWriteMany' }],
    });
    await vm.zone.protect(vm.ref);
    await waitForHold(vm, true);
    await expectDrainToWait(vm, /disruption budget/);

    await vm.estate.clients.cluster1.patch(VirtualMachine, vm.ref, {
      spec: { template: { spec: { evictionStrategy: 'None' } } },
    });
    await waitForHold(vm, undefined);
    await evict(vm, { dryRun: true });
  });

  test.for([
    ['its own', 'LiveMigrate'],
    ['the cluster’s', null],
  ] as const)(
    'a VM that release 0.2.0 protected gets %s strategy back, and drains wait with no restart',
    async ([, evictionStrategy]) => {
      const vm = await subject(evictionStrategy ? 'old-own' : 'old-default').create({
        evictionStrategy: 'LiveMigrateIfPossible',
      });
      await vm.zone.protect(vm.ref);
      await evict(vm, { dryRun: true });
      const uid = await vm.instanceUid('cluster1');
      const originalDisks = (await vm.at('cluster1')).metadata.annotations![Annotations.originalDisks]!;
      const asItWasLeft = `${Annotations.originalDisks}=${JSON.stringify({ evictionStrategy, ...JSON.parse(originalDisks) })}`;
      await vm.estate.kubectl('cluster1', [
        'annotate',
        '--overwrite',
        'vm',
        vm.name,
        '-n',
        vm.name,
        asItWasLeft,
        ...PAST_THE_GUARDS,
      ]);

      await waitForHold(vm, true);
      await expectDrainToWait(vm, /disruption budget/);
      for (const site of ['cluster1', 'cluster2'] as const)
        await waitFor(
          'its strategy',
          () => strategyAt(vm, site),
          (found) => found === (evictionStrategy ?? undefined),
        );
      expect(await vm.instanceUid('cluster1')).toBe(uid);

      await restart(vm);
      await vm.expectWritingAt('cluster1');
      await waitForHold(vm, undefined);
      await expectDrainToWait(vm, /is not live-migratable/);
    },
  );

  test('an evicted Once VM starts again, and is Once still', async () => {
    const vm = await subject('once').create({
      runStrategy: 'Once',
      evictionStrategy: 'None',
      guest: { stopSeconds: 1 },
    });
    await vm.zone.protect(vm.ref);
    const uid = await vm.instanceUid('cluster1');
    await evict(vm);
    await waitForSuccessor(vm, uid);
    await vm.expectWritingAt('cluster1');
    await vm.waitUntil(
      'cluster1',
      'to be its own again',
      ({ metadata, spec }) =>
        spec.runStrategy === 'Once' && !metadata.annotations[Annotations.vmControlOwner],
    );
  });
}

export function registerUnwatchedEviction(subject: (name: string) => Subject) {
  test('a VM that is evicted while the quorum manager cannot watch its site starts again', async () => {
    const vm = await subject('unwatched').create({
      runStrategy: 'RerunOnFailure',
      evictionStrategy: 'None',
      guest: { stopSeconds: 1 },
    });
    const { estate } = vm;
    await vm.protect();
    const uid = await vm.instanceUid('cluster1');
    await estate.fault('isolate', 'cluster1');
    try {
      await evict(vm);
      await estate.waitForVm(vm.ref, 'cluster1', 'Stopped');
      await estate.kubectl('cluster1', [
        'wait',
        '--for=delete',
        'pod,vmi',
        '-n',
        vm.name,
        '-l',
        '!siterecovery.trilio.io/resource',
      ]);
      // Or its watch would catch up on the eviction.
      await estate.fault('kill', 'quorum-manager');
    } finally {
      await estate.fault('rejoin', 'cluster1');
    }
    await waitForSuccessor(vm, uid);
    await vm.expectWritingAt('cluster1');
    await estate.waitFor(
      'cluster1',
      DRBDResource,
      vm.ref,
      'to forget the eviction',
      ({ status }) => !status?.evictedInstance,
    );
  });
}
