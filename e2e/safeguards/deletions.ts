import {
  Annotations,
  DRBDResource,
  findCondition,
  isPaired,
  KINDS,
  ProtectionRequest,
  ProtectionZone,
  ReplicaReseed,
  ReplicationGroupStatus,
  SYSTEM_NAMESPACE,
  type ClusterId,
} from '@site-recovery/api';
import { CustomResourceDefinition, Pod, Secret } from '@site-recovery/kube';
import type { ClusterName } from '@site-recovery/sandbox';
import { expect, test } from 'vitest';
import type { Subject } from '../kubevirt-faults/actions';
import { waitFor, type Estate } from '../support';
import { limitToOneRestart, restart } from './actions';

const crdOf = (plural: string) => `${plural}.siterecovery.trilio.io`;

/** What the API server answers to a deletion: '' if it would be carried out. */
const refusal = async (estate: Estate, cluster: ClusterName, ...what: string[]) =>
  (await estate.tryKubectl(cluster, ['delete', ...what, '--dry-run=server'])).stderr;

/** Deletes something while its guard is away. The zone controller puts that back as soon as it runs again. */
async function deletePastGuard(estate: Estate, cluster: ClusterName, guard: string, ...what: string[]) {
  await estate.fault('hang', 'protection-zone-controller');
  try {
    await estate.kubectl(cluster, ['delete', 'validatingadmissionpolicybinding', guard]);
    await waitFor(
      'the guard to end',
      () => refusal(estate, cluster, ...what),
      (text) => text === '',
    );
    await estate.kubectl(cluster, ['delete', ...what, '--wait=false']);
  } finally {
    await estate.fault('resume', 'protection-zone-controller');
  }
}

export function registerRefusals(subject: (name: string) => Subject) {
  test('what protected VMs depend on cannot be deleted, and nothing else is held up', async () => {
    const vm = await (await subject('guarded').create()).protect();
    const { estate, zone } = vm;
    const inZone = ['-n', zone.namespace];
    const crds = (...charts: string[]) =>
      KINDS.filter(({ chart }) => charts.includes(chart)).map(({ plural }) => crdOf(plural));
    async function expectRefused(
      cluster: ClusterName,
      kind: string,
      names: string[],
      text: RegExp,
      ...flags: string[]
    ) {
      const lines = (await refusal(estate, cluster, kind, ...names, ...flags)).trim().split('\n');
      expect(
        lines.filter((line) => text.test(line)),
        lines.join('\n'),
      ).toHaveLength(names.length);
    }
    const secrets = ['cluster1-kubeconfig', 'cluster2-kubeconfig'];
    await waitFor(
      'the guards of a zone in use',
      () => refusal(estate, 'quorum', 'secret', secrets[0]!, ...inZone),
      Boolean,
    );

    await expectRefused('quorum', 'secret', secrets, /Update the Secret in place/, ...inZone);
    await expectRefused(
      'quorum',
      'crd',
      crds('operator', 'quorum-control-plane'),
      /protects VMs, and depends on/,
    );
    await expectRefused('quorum', 'namespace', [SYSTEM_NAMESPACE], /protects VMs, and depends on/);
    for (const site of ['cluster1', 'cluster2'] as const) {
      await expectRefused(
        site,
        'drbdresource',
        [vm.name],
        /serves the disks of the protected VM guarded\/guarded/,
        '-n',
        vm.name,
      );
      await expectRefused(site, 'crd', crds('workload-control-plane'), /zone is installed at this cluster/);
      await expectRefused(site, 'namespace', [SYSTEM_NAMESPACE], /zone is installed at this cluster/);
    }
    const everyResource = {
      method: 'DELETE',
      path: `/apis/${DRBDResource.apiVersion}/namespaces/${vm.name}/drbdresources`,
    } as const;
    await expect(estate.clients.cluster1.request(everyResource)).rejects.toThrow('serves the disks');

    await estate.kubectl('quorum', ['create', 'namespace', 'unrelated']);
    expect(await refusal(estate, 'quorum', 'namespace', 'unrelated')).toBe('');
    expect(await refusal(estate, 'quorum', 'secret', 'webhook-server-cert', ...inZone)).toBe('');
    expect(await refusal(estate, 'cluster1', 'crd', 'network-attachment-definitions.k8s.cni.cncf.io')).toBe(
      '',
    );
  });
}

export function registerDeletions(subject: (name: string) => Subject) {
  const uidsOf = (vm: Subject, ...sites: ClusterId[]) =>
    Promise.all(sites.map(async (site) => (await vm.resourceAt(site)).metadata.uid));
  const waitForNewResource = (vm: Subject, site: ClusterId, uid: string | undefined) =>
    vm.estate.waitFor(
      site,
      DRBDResource,
      vm.ref,
      'to be made again',
      ({ metadata, status }) => metadata.uid !== uid && status?.replica?.connection === 'Connected',
    );
  const expectBackingGuarded = (vm: Subject) =>
    waitFor(
      'its backing claim to be guarded',
      () =>
        vm.estate.clients.cluster1
          .create(
            Pod,
            {
              metadata: vm.named('intruder'),
              spec: {
                containers: [{ name: 'write', image: 'write' }],
                volumes: [{ name: 'disk', persistentVolumeClaim: { claimName: `${vm.name}-root` } }],
              },
            },
            { dryRun: true },
          )
          .then(() => '', String),
      (text) => text.includes('lies beneath DRBD'),
    );

  test('a kubeconfig Secret that is deleted past its guard is put back', async () => {
    const { estate, zone } = subject('guarded');
    const before = (await estate.clients.quorum.get(Secret, zone.ref('cluster1-kubeconfig')))!;
    const guard = `site-recovery-kubeconfig-in-use.${zone.namespace}`;
    await deletePastGuard(estate, 'quorum', guard, 'secret', 'cluster1-kubeconfig', '-n', zone.namespace);
    const after = await estate.waitFor('quorum', Secret, before.metadata, 'to be back', () => true);
    expect(after.data).toEqual(before.data);
  });

  test('an active DRBDResource that is deleted past its guard is made again, with no restart and no resync', async () => {
    const vm = await subject('remade').createWithTpm();
    await vm.protect();
    const instance = await vm.instanceUid('cluster1');
    const { metadata, status } = await vm.resourceAt('cluster1');
    const { witness } = await vm.waitForReason('Protected');
    await deletePastGuard(
      vm.estate,
      'cluster1',
      'site-recovery-resource-in-use',
      'drbdresource',
      vm.name,
      '-n',
      vm.name,
    );

    const remade = await waitForNewResource(vm, 'cluster1', metadata.uid);
    expect(remade.status!.placement).toEqual(status!.placement);
    expect((await vm.waitForReason('Protected')).witness).toEqual(witness);
    expect(await vm.instanceUid('cluster1')).toBe(instance);
    await expectBackingGuarded(vm);
    await restart(vm);
    await vm.expectWritingAt('cluster1');
  });

  test('with their CRD deleted, VMs run on and say so, and all is made again once it is back', async () => {
    const [vm, stripped] = [subject('remade'), subject('guarded')];
    const { estate, zone } = vm;
    const { cluster1 } = estate.clients;
    const crd = { name: crdOf(DRBDResource.plural) };
    const uids = [...(await uidsOf(vm, 'cluster1')), ...(await uidsOf(stripped, 'cluster1'))];
    await deletePastGuard(estate, 'cluster1', 'site-recovery-site-in-use', 'crd', crd.name);

    await vm.waitForMessage(
      /DRBDResource at cluster1 has been deleted, and cannot be made again yet: .*terminating/,
    );
    await estate.waitFor(
      'quorum',
      ReplicationGroupStatus,
      zone.ref(vm.name),
      'to say so',
      ({ status }) => status?.reason === 'ObjectDeleted',
    );
    await estate.waitFor(
      'quorum',
      ProtectionZone,
      zone.ref('test'),
      'to say so',
      (it) => findCondition(it, 'Ready')?.reason === 'CRDDeleted',
    );
    await restart(vm);
    await vm.expectWritingAt('cluster1');
    await expectBackingGuarded(vm);
    await cluster1.patch(DRBDResource, stripped.ref, { metadata: { finalizers: null } });
    await estate.waitForGone('cluster1', DRBDResource, stripped.ref);

    await cluster1.patch<any>(CustomResourceDefinition, crd, { metadata: { finalizers: null } });
    await estate.waitFor(
      'cluster1',
      CustomResourceDefinition,
      crd,
      'to be installed again',
      (it) => !it.metadata.deletionTimestamp,
    );
    for (const [index, each] of [vm, stripped].entries()) {
      await waitForNewResource(each, 'cluster1', uids[index]);
      await each.waitForReason('Protected');
    }
    await stripped.failover('cluster2');
    await stripped.expectWritingAt('cluster2');
  });

  test('a copy that someone takes down on purpose is not made again, and the request says what to do', async () => {
    const vm = subject('remade');
    const { cluster2 } = vm.estate.clients;
    await cluster2.patch(DRBDResource, vm.ref, {
      metadata: { annotations: { [Annotations.released]: 'true' } },
    });
    await cluster2.delete(DRBDResource, vm.ref);
    await vm.estate.waitForGone('cluster2', DRBDResource, vm.ref);
    const status = await vm.waitForStatus('to be behind', ({ witness }) => !isPaired(witness!));
    expect(status.message).toMatch(/DRBDResource at cluster2 has been deleted.*Re-seed its copy at cluster2/);
    await vm.unprotect();
    await vm.expectWritingAt('cluster1');
  });

  test('an active one that cannot be made again is reported, with a way out that works', async () => {
    const vm = subject('guarded');
    const { cluster2, quorum } = vm.estate.clients;
    await vm.estate.fault('hang', 'cluster2/workload-control-plane');
    await vm.estate.fault('hang', 'cluster2/drbd-node-agent');
    const metadata = { annotations: { [Annotations.released]: 'true' }, finalizers: null };
    await cluster2.patch(DRBDResource, vm.ref, { metadata });
    await cluster2.delete(DRBDResource, vm.ref);
    await vm.estate.fault('resume', 'cluster2/workload-control-plane');
    await vm.estate.fault('resume', 'cluster2/drbd-node-agent');
    await vm.waitForMessage(/Do not stop the VM.*Move it to cluster1 by an unplanned failover, then re-seed/);

    await vm.zone.failover(vm.name, 'cluster1', { failoverType: 'unplanned' });
    await vm.expectWritingAt('cluster1');
    await quorum.create(ReplicaReseed, {
      metadata: vm.zone.ref(vm.name),
      spec: { virtualMachineRef: vm.ref, cluster: 'cluster2' },
    });
    await vm.waitForReason('Protected');
    await vm.failover('cluster2');
    await vm.expectWritingAt('cluster2');
  });

  test('with the ProtectionRequest CRD deleted past its guard, VMs are unprotected in turns, and can be protected again', async () => {
    const all = await Promise.all(['a', 'b', 'c'].map((name) => subject(`pruned-${name}`).create()));
    const { estate, zone, ref } = all[0]!;
    await Promise.all(all.map((vm) => zone.protect(vm.ref)));
    const mostDown = await limitToOneRestart(all);
    const crd = { name: crdOf(ProtectionRequest.plural) };
    const { uid } = (await estate.clients.quorum.get(CustomResourceDefinition, crd))!.metadata;

    await deletePastGuard(
      estate,
      'quorum',
      `site-recovery-operator-in-use.${zone.namespace}`,
      'crd',
      crd.name,
    );
    await estate.waitFor(
      'quorum',
      CustomResourceDefinition,
      crd,
      'to be installed again',
      (it) => it.metadata.uid !== uid,
    );
    await Promise.all(all.map((vm) => vm.expectWritingAt('cluster1')));
    expect(mostDown()).toBe(1);
    await zone.protect(ref);
  });
}
