import { Annotations, CLUSTER_IDS, VirtualMachine, type ClusterId } from '@site-recovery/api';
import { Pod, resourcePath } from '@site-recovery/kube';
import { expect, test } from 'vitest';
import { waitFor, type Estate } from '../support';
import type { Subject } from './actions';

async function launcherOf(vm: Subject, site: ClusterId) {
  const labelSelector = 'kubevirt.io=virt-launcher';
  return (await vm.estate.clients[site].list(Pod, { namespace: vm.name, labelSelector }))[0]!;
}

export function registerDescheduling(estate: Estate, subject: (name: string) => Subject) {
  test('the descheduler is asked to leave a protected VM alone, and refused if it does not', async () => {
    const key = 'descheduler.alpha.kubernetes.io/prefer-no-eviction';
    const vm = await subject('balanced'.padEnd(50, 'd')).create({ evictionStrategy: 'None' });
    const before = (await vm.at('cluster1')).spec.template.metadata;
    const evict = async (annotations: object) => {
      const { name, namespace } = (await launcherOf(vm, 'cluster1')).metadata;
      const body = { apiVersion: 'policy/v1', kind: 'Eviction', metadata: { name, namespace, annotations } };
      const path = `/api/v1/namespaces/${namespace}/pods/${name}/eviction`;
      return estate.clients.cluster1.request({ method: 'POST', path, query: { dryRun: 'All' }, body });
    };
    const waitForOptOut = () =>
      waitFor(
        'the launcher to opt out',
        () => launcherOf(vm, 'cluster1'),
        ({ metadata }) => metadata.annotations![key],
      );
    await vm.protect();
    const launcher = await waitForOptOut();
    await expect(evict({ 'requested-by': 'sigs.k8s.io/descheduler' })).rejects.toThrow(
      /descheduling would shut it down/,
    );
    await evict({});
    const node = (await launcherOf(vm, 'cluster1')).spec!.nodeName!;
    const drain = [
      'drain',
      node,
      '--dry-run=server',
      '--delete-emptydir-data',
      `--pod-selector=kubevirt.io/created-by=${await vm.instanceUid('cluster1')}`,
    ];
    const account = ['--as=system:serviceaccount:kube-system:descheduler-sa', '--as-group=system:masters'];
    await expect(estate.kubectl('cluster1', [...drain, ...account])).rejects.toThrow(
      /descheduling would shut it down/,
    );

    // As release 0.2.0 left it.
    const without = { spec: { template: { metadata: { annotations: { [key]: null } } } } };
    await estate.clients.cluster1.patch(VirtualMachine, vm.ref, without);
    await vm.waitUntil(
      'cluster1',
      'to opt out again',
      ({ spec }) => spec.template.metadata?.annotations?.[key],
    );
    expect((await waitForOptOut()).metadata.uid).toBe(launcher.metadata.uid);

    await vm.unprotect();
    expect((await vm.at('cluster1')).spec.template.metadata).toEqual(before);
  });
}

/** These cordon nodes and isolate a site, so they run one at a time. */
export function registerEvictions(estate: Estate, subject: (name: string) => Subject) {
  test.for(['RerunOnFailure', 'Manual'] as const)(
    'a %s VM that a drain shuts down starts after the uncordon or a failover, and one that is stopped does not',
    async (runStrategy) => {
      const vm = await subject(`drained-${runStrategy.toLowerCase()}`).create({
        runStrategy,
        evictionStrategy: 'None',
        guest: { stopSeconds: 2 },
      });
      if (runStrategy === 'Manual') await vm.ask('cluster1', 'start');
      await estate.waitForVm(vm.ref, 'cluster1');
      await vm.protect();
      const nodeAt = async (site: ClusterId) => (await vm.resourceAt(site)).status!.placement!.nodeName;
      const uncordon = async (site: ClusterId) => estate.kubectl(site, ['uncordon', await nodeAt(site)]);
      // Only this VM's launcher, so that the other tests' replicas stay out of it.
      const drain = async (site: ClusterId) => {
        const evicted = await vm.instanceUid(site);
        await estate.kubectl(site, [
          'drain',
          await nodeAt(site),
          '--delete-emptydir-data',
          `--pod-selector=kubevirt.io/created-by=${evicted}`,
        ]);
        await waitFor(
          'a new instance',
          () => vm.instanceUid(site),
          (uid) => uid && uid !== evicted,
        );
      };

      try {
        await drain('cluster1');
        await uncordon('cluster1');
        await vm.expectWritingAt('cluster1');

        await drain('cluster1');
        await vm.failover('cluster2');
        await vm.expectWritingAt('cluster2');
        await uncordon('cluster1');

        await estate.kubectl('cluster2', ['cordon', await nodeAt('cluster2')]);
        await vm.stop('cluster2');
        const { status } = await vm.failover('cluster1');
        expect(status!.vmStatuses![0]!.state).toBe('Off');
      } finally {
        await Promise.all(CLUSTER_IDS.map(uncordon));
      }
    },
  );

  test('an eviction needs no cordon to be undone, and a cordon starts no VM that its owner has stopped', async () => {
    const vm = await subject('evicted').create({ runStrategy: 'RerunOnFailure', evictionStrategy: 'None' });
    await vm.protect();
    const { cluster1 } = estate.clients;
    const evicted = await vm.instanceUid('cluster1');
    const [launcher] = await cluster1.list(Pod, { labelSelector: `kubevirt.io/created-by=${evicted}` });
    const body = { apiVersion: 'policy/v1', kind: 'Eviction', metadata: vm.named(launcher!.metadata.name) };
    await cluster1.request({
      method: 'POST',
      path: `${resourcePath(Pod, launcher!.metadata)}/eviction`,
      body,
    });
    await waitFor(
      'a new instance',
      () => vm.instanceUid('cluster1'),
      (uid) => uid && uid !== evicted,
    );
    await vm.expectWritingAt('cluster1');

    // With no quorum manager to update it, the standby goes on saying that the VM is on.
    const node = launcher!.spec!.nodeName!;
    await estate.fault('isolate', 'cluster1');
    try {
      await vm.stop('cluster1');
      await estate.kubectl('cluster1', ['cordon', node]);
      await estate.fault('rejoin', 'cluster1');
      await vm.waitUntil('cluster2', 'to be noted as off', ({ metadata }) =>
        metadata.annotations[Annotations.standby].includes('"on":false'),
      );
      expect(await vm.instanceUid('cluster1')).toBeUndefined();
    } finally {
      await estate.fault('rejoin', 'cluster1');
      await estate.kubectl('cluster1', ['uncordon', node]);
    }
  });
}
