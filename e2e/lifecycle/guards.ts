import {
  Annotations,
  DataVolume,
  ProtectionGroup,
  stateClaimName,
  VirtualMachine,
  vmKey,
  type ClusterId,
} from '@site-recovery/api';
import { Namespace, PersistentVolumeClaim, Pod } from '@site-recovery/kube';
import { expect, test } from 'vitest';
import { vmManifest, waitFor, type Estate, type Zone } from '../support';
import { ProtectedVm } from './actions';

const DRY_RUN = { dryRun: true };

/** One VM from Git, with a TPM, from before it is protected until it is unprotected at the other site. */
export function registerGuards(estate: Estate, zone: () => Zone) {
  const ref = { namespace: 'gitops', name: 'erp' };
  const named = (name: string) => ({ ...ref, name });
  const draft: any = vmManifest({ ...ref, guest: { stopSeconds: 2 } });
  draft.spec.template.spec.domain.devices.tpm = { persistent: true };
  const manifest = JSON.stringify({ apiVersion: 'kubevirt.io/v1', kind: 'VirtualMachine', ...draft });
  const vm = () => new ProtectedVm(estate, zone(), ref);

  const kubectl = (site: ClusterId, ...args: string[]) =>
    estate.kubectl(site, [...args, '-f', '-'], manifest);
  const subresource = (site: ClusterId, verb: string) =>
    estate.clients[site].request({
      method: 'PUT',
      path: `/apis/subresources.kubevirt.io/v1/namespaces/${ref.namespace}/virtualmachines/${ref.name}/${verb}`,
    });
  const mount = (claimName: string) =>
    estate.clients.cluster1.create(
      Pod,
      {
        metadata: named('backup'),
        spec: {
          containers: [{ name: 'copy', image: 'copy' }],
          volumes: [{ name: 'disk', persistentVolumeClaim: { claimName } }],
        },
      },
      DRY_RUN,
    );

  async function expectGitToBeRefused(site: ClusterId) {
    const ways = [['apply'], ['apply', '--server-side', '--force-conflicts'], ['replace']];
    for (const way of ways)
      await expect(kubectl(site, ...way)).rejects.toThrow(/write past DRBD.*GitOps tool ignore volumes/);
    await expect(kubectl(site, 'replace', '--force')).rejects.toThrow('Unprotect it first');
  }

  test('KubeVirt refuses an interface with no binding', async () => {
    const unbound: any = vmManifest({ namespace: 'default', name: 'unbound' });
    unbound.spec.template.spec.domain.devices.interfaces = [{ name: 'default' }];
    await expect(estate.clients.cluster1.create(VirtualMachine, unbound, DRY_RUN)).rejects.toThrow(
      'exactly one binding method',
    );
  });

  test('the run state cannot be changed while an operation has the VM', async () => {
    await estate.createNamespace(ref.namespace);
    await kubectl('cluster1', 'apply');
    await estate.waitForVm(ref, 'cluster1');
    await zone().requestProtection(ref);
    await estate.waitFor(
      'cluster1',
      VirtualMachine,
      ref,
      'to be stopped for protection',
      ({ metadata }) => metadata.annotations?.[Annotations.vmControlOwner],
    );
    const start = estate.clients.cluster1.patch(VirtualMachine, ref, { spec: { runStrategy: 'Always' } });
    await expect(start).rejects.toThrow(/run state of gitops\/erp is controlled by protectionrequest:.*Wait/);
    await zone().waitForProtection(ref);
  });

  test('reapplying Git never points the VM past DRBD, and the ignored fields let other edits through', async () => {
    const before = await vm().instanceUid('cluster1');
    await Promise.all([expectGitToBeRefused('cluster1'), expectGitToBeRefused('cluster2')]);

    // What Argo CD sends with RespectIgnoreDifferences: Git's manifest, with the live values at the ignored paths.
    const live = (await vm().at('cluster1')).spec;
    const edited = JSON.parse(manifest);
    edited.metadata.labels = { tier: 'gold' };
    delete edited.spec.dataVolumeTemplates;
    edited.spec.template.spec.volumes = live.template.spec.volumes;
    edited.spec.template.spec.domain.devices.interfaces = live.template.spec.domain.devices.interfaces;
    await estate.kubectl('cluster1', ['apply', '-f', '-'], JSON.stringify(edited));
    await estate.waitFor('cluster2', VirtualMachine, ref, 'to follow', (it) => it.metadata.labels?.tier);

    expect(await vm().instanceUid('cluster1')).toBe(before);
    await vm().expectWritingAt('cluster1');
  });

  test('a standby cannot be started, nor a protected VM deleted or stripped of its marks', async () => {
    const { cluster1, cluster2 } = estate.clients;
    const isStandby = /gitops\/erp is a standby.*create a FailoverRequest/;
    await expect(cluster2.patch(VirtualMachine, ref, { spec: { runStrategy: 'Manual' } })).rejects.toThrow(
      isStandby,
    );
    await expect(subresource('cluster2', 'start')).rejects.toThrow(isStandby);
    for (const client of [cluster1, cluster2])
      await expect(client.delete(VirtualMachine, ref)).rejects.toThrow(/deleting its ProtectionRequest/);
    const unmark = { metadata: { annotations: { [Annotations.standby]: null } } };
    await expect(cluster2.patch(VirtualMachine, ref, unmark)).rejects.toThrow('Leave them as they are');
  });

  test('its claims cannot be deleted, nor the one beneath DRBD mounted', async () => {
    const { cluster1, cluster2 } = estate.clients;
    const beneath = /claim erp-root lies beneath DRBD.*uses erp-root-drbd.*unprotect/;
    const refusalAt = (site: ClusterId) => () =>
      estate.clients[site].delete(Namespace, { name: ref.namespace }, DRY_RUN).then(() => '', String);
    // An API server can take 30 s to learn of a new CRD.
    for (const site of ['cluster1', 'cluster2'] as const)
      await waitFor('the namespace to be guarded', refusalAt(site), (text) => text.includes('gitops/erp'));

    await expect(mount('erp-root')).rejects.toThrow(beneath);
    const intruder: any = vmManifest(named('intruder'));
    delete intruder.spec.dataVolumeTemplates;
    intruder.spec.template.spec.volumes[0].dataVolume.name = 'erp-root';
    await expect(cluster1.create(VirtualMachine, intruder)).rejects.toThrow(beneath);

    const deletions = [
      () => cluster1.delete(PersistentVolumeClaim, named('erp-root')),
      () => cluster1.delete(DataVolume, named('erp-root')),
      () => cluster1.delete(PersistentVolumeClaim, named('erp-root-drbd')),
      () => cluster2.delete(PersistentVolumeClaim, named('erp-root-drbd')),
      () => cluster1.delete(PersistentVolumeClaim, named(stateClaimName(ref.name))),
    ];
    for (const deletion of deletions)
      await expect(deletion()).rejects.toThrow(/holds a disk of the protected VM gitops\/erp\. Unprotect/);
  });

  test('no other VM, claim or pod of its namespace is held up, not even a clone with its marks', async () => {
    const { cluster1 } = estate.clients;
    const { labels, annotations } = (await vm().at('cluster1')).metadata;
    const clone = vmManifest({ ...named('clone'), runStrategy: 'Halted' });
    await cluster1.create(VirtualMachine, { ...clone, metadata: { ...named('clone'), labels, annotations } });
    await estate.waitFor('cluster1', PersistentVolumeClaim, named('clone-root'), 'to exist', () => true);
    await mount('clone-root');
    await cluster1.delete(VirtualMachine, named('clone'));
    await estate.waitForGone('cluster1', PersistentVolumeClaim, named('clone-root'));
  });

  test('its group cannot be deleted during a failover, nor while it lists the VM', async () => {
    const { quorum } = estate.clients;
    const group = await zone().createGroup('erp', [ref]);
    await expect(quorum.delete(ProtectionGroup, group)).rejects.toThrow(
      /lists the protected VM gitops\/erp.*set spec.virtualMachines to \[\]/,
    );
    const failover = await zone().requestFailover('erp', 'cluster2');
    await estate.waitFor(
      'quorum',
      ProtectionGroup,
      group,
      'to be busy',
      (it) => it.status?.activeOperationRef,
    );
    await expect(quorum.delete(ProtectionGroup, group)).rejects.toThrow(/in use by FailoverRequest erp-/);
    expect((await zone().waitForFailover(failover)).status?.phase).toBe('Completed');

    await estate.waitFor(
      'quorum',
      ProtectionGroup,
      group,
      'to be idle',
      (it) => !it.status?.activeOperationRef,
    );
    await quorum.patch(ProtectionGroup, group, { spec: { virtualMachines: [] } });
    expect(await quorum.delete(ProtectionGroup, group)).toBe(true);
  });

  test('unprotected at the other site, it stays there with its data and keys, and its first claim is kept', async () => {
    await expectGitToBeRefused('cluster1');
    const { resourceName } = (await vm().resourceAt('cluster2')).spec;
    await vm().unprotect();
    await vm().expectWritingAt('cluster2');

    const { spec, metadata } = await vm().at('cluster2');
    expect(spec.template.spec.volumes).toEqual([
      { name: 'root', persistentVolumeClaim: { claimName: 'erp-root' } },
    ]);
    expect(spec.dataVolumeTemplates).toBeUndefined();
    expect(Object.keys(metadata.annotations ?? {}).join()).not.toContain('siterecovery');
    expect(estate.sandbox.hardware.keys(vmKey(ref))).toEqual({ sealed: 4, missing: 0 });

    await estate.waitForGone('cluster1', VirtualMachine, ref);
    expect(await vm().remainsOf(resourceName)).toEqual([]);
    const first = await estate.clients.cluster1.get(PersistentVolumeClaim, named('erp-root'));
    expect(first!.metadata.annotations![Annotations.stale]).toContain('was unprotected at cluster2');
    await mount('erp-root');
    expect(await estate.clients.cluster2.delete(VirtualMachine, ref)).toBe(true);
  });
}
