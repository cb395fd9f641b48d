import { readFileSync } from 'node:fs';
import {
  Annotations,
  DataVolume,
  stateClaimName,
  SYSTEM_NAMESPACE,
  VirtualMachine,
} from '@site-recovery/api';
import {
  ConfigMap,
  PersistentVolume,
  PersistentVolumeClaim,
  Service,
  type ResourceType,
} from '@site-recovery/kube';
import { expect, test } from 'vitest';
import type { Subject } from '../kubevirt-faults/actions';
import { ProtectedVm } from '../lifecycle/actions';
import { waitFor } from '../support';
import { restart } from './actions';

const referenceTo = ({ apiVersion, kind, metadata: { name, uid } }: any, more = {}) => ({
  apiVersion,
  kind,
  name,
  uid,
  ...more,
});

async function ownersOf(vm: ProtectedVm, type: ResourceType<any>, name: string) {
  const { metadata } = await vm.estate.clients.cluster1.get(type, { ...vm.ref, name });
  return { owners: metadata.ownerReferences ?? [], note: metadata.annotations?.[Annotations.owners] };
}

function setOwners(vm: ProtectedVm, type: ResourceType<any>, name: string, ...ownerReferences: object[]) {
  return vm.estate.clients.cluster1.patch(type, { ...vm.ref, name }, { metadata: { ownerReferences } });
}

const waitForLoss = (vm: ProtectedVm, text: RegExp) =>
  vm.waitForStatus(`to report ${text}`, ({ warnings }) =>
    warnings?.some(({ reason, message }) => reason === 'OwnerDeleted' && text.test(message)),
  );

/** A kind that the zone's account may not read. */
const createService = (vm: Subject, name: string) =>
  vm.estate.clients.cluster1.create(Service, {
    metadata: vm.named(name),
    spec: { type: 'ExternalName', externalName: 'example.test' },
  });

/** The guards let this account through. */
const AS_WORKLOAD_MANAGER = [
  `--as=system:serviceaccount:${SYSTEM_NAMESPACE}:site-recovery-workload-control-plane`,
  '--as-group=system:masters',
];

export function registerOwners(subject: (name: string) => Subject) {
  test('a claim whose owner is deleted is reported, and the VM still starts from it once unprotected', async () => {
    const { estate, zone } = subject('restored');
    const { cluster1 } = estate.clients;
    const vm = new ProtectedVm(estate, zone, { namespace: 'restored', name: 'app' });
    await estate.kubectl(
      'cluster1',
      ['apply', '-f-'],
      readFileSync(new URL('restored.yaml', import.meta.url), 'utf8'),
    );
    await estate.waitForVm(vm.ref, 'cluster1');
    const job = (await cluster1.get(ConfigMap, { ...vm.ref, name: 'restore-job' }))!;
    const claim = await setOwners(vm, PersistentVolumeClaim, 'app-root', referenceTo(job));
    await zone.protect(vm.ref);

    await cluster1.delete(ConfigMap, job);
    await waitForLoss(vm, /app-root at cluster1 has lost its owner ConfigMap restore-job/);
    await vm.unprotect();
    await restart(vm);
    await vm.expectWritingAt('cluster1');
    const { metadata } = (await cluster1.get(PersistentVolumeClaim, claim))!;
    expect([metadata.uid, metadata.deletionTimestamp]).toEqual([claim.metadata.uid, undefined]);
    expect(await ownersOf(vm, PersistentVolumeClaim, 'app-root')).toEqual({ owners: [] });
  });

  test('every owner that is still there is back after unprotecting, and none that has gone or is going', async () => {
    const vm = await subject('owned').create({
      runStrategy: 'Halted',
      disks: [{}, { name: 'logs' }, { name: 'scratch' }],
    });
    const { cluster1 } = vm.estate.clients;
    const disks = ['owned-root', 'owned-logs', 'owned-scratch'] as const;
    // Without its template, KubeVirt would not adopt a DataVolume again.
    const template = { spec: { domain: { devices: { tpm: { persistent: true } } } } };
    await vm.estate.waitFor('cluster1', DataVolume, vm.named(disks[2]), 'to exist', () => true);
    await cluster1.patch(VirtualMachine, vm.ref, {
      spec: { runStrategy: 'Always', dataVolumeTemplates: null, template },
    });
    await vm.expectWritingAt('cluster1');
    const [staying, gone] = await Promise.all([createService(vm, 'staying'), createService(vm, 'gone')]);
    const going = await cluster1.create(ConfigMap, {
      metadata: { ...vm.named('going'), finalizers: ['example.test/hold'] },
    });
    await setOwners(vm, VirtualMachine, vm.name, referenceTo(staying));
    await setOwners(vm, DataVolume, disks[1], referenceTo(gone));
    await setOwners(vm, DataVolume, disks[2], referenceTo(going));
    const stateClaim = async () =>
      (await cluster1.list(PersistentVolumeClaim, { namespace: vm.name })).find(({ metadata }) =>
        metadata.name.startsWith(stateClaimName(vm.name)),
      )!.metadata.name;
    const survey = async () => ({
      vm: await ownersOf(vm, VirtualMachine, vm.name),
      disk: await ownersOf(vm, DataVolume, disks[0]),
      claim: await ownersOf(vm, PersistentVolumeClaim, disks[0]),
      state: await ownersOf(vm, PersistentVolumeClaim, await stateClaim()),
    });
    const before = await survey();
    expect(Object.values(before).map(({ owners }) => owners.length)).toEqual([1, 1, 1, 1]);

    await vm.protect();
    expect((await vm.at('cluster2')).metadata.annotations).not.toHaveProperty([Annotations.owners]);
    await Promise.all([cluster1.delete(Service, gone), cluster1.delete(ConfigMap, going)]);
    await waitForLoss(vm, /DataVolume owned-logs at cluster1 has lost its owner Service gone/);
    await vm.unprotect();

    expect(await survey()).toEqual(before);
    for (const name of disks.slice(1)) expect(await ownersOf(vm, DataVolume, name)).toEqual({ owners: [] });
    await vm.expectWritingAt('cluster1');
  });

  test('a VM outlives its owner, and one with a controller is left to that when it is unprotected elsewhere', async () => {
    const [orphan, pooled] = await Promise.all([subject('orphan').create(), subject('pooled').create()]);
    const { cluster1 } = orphan.estate.clients;
    const [parent, pool] = await Promise.all([
      createService(orphan, 'parent'),
      createService(pooled, 'pool'),
    ]);
    await setOwners(orphan, VirtualMachine, orphan.name, referenceTo(parent));
    await setOwners(pooled, VirtualMachine, pooled.name, referenceTo(pool, { controller: true }));
    await Promise.all([orphan.protect(), pooled.protect()]);

    await cluster1.delete(Service, parent);
    await waitForLoss(orphan, /VirtualMachine orphan at cluster1 has lost its owner Service parent/);
    await pooled.failover('cluster2');
    await Promise.all([orphan.unprotect(), pooled.unprotect()]);

    expect(await ownersOf(orphan, VirtualMachine, orphan.name)).toEqual({ owners: [] });
    expect(await ownersOf(pooled, VirtualMachine, pooled.name)).toEqual({
      owners: [referenceTo(pool, { controller: true })],
    });
    expect((await pooled.at('cluster1')).spec.runStrategy).toBe('Halted');
    await Promise.all([orphan.expectWritingAt('cluster1'), pooled.expectWritingAt('cluster2')]);
  });

  test('a claim that is deleted past the guards is reported, and unprotecting gives the VM its volume', async () => {
    const vm = await (await subject('doomed').create()).protect();
    const { estate } = vm;
    const { cluster1 } = estate.clients;
    const volumeName = (await cluster1.get(PersistentVolumeClaim, vm.named('doomed-root')))!.spec!
      .volumeName!;
    const policy = async () =>
      (await cluster1.get(PersistentVolume, { name: volumeName }))!.spec!.persistentVolumeReclaimPolicy;
    expect(await policy()).toBe('Delete');
    await estate.kubectl('cluster1', [
      'delete',
      'pvc',
      'doomed-root',
      '-n',
      vm.name,
      '--wait=false',
      ...AS_WORKLOAD_MANAGER,
    ]);

    expect((await vm.waitForReason('ObjectDeleted')).message).toMatch(
      /claim doomed-root at cluster1 is being deleted/,
    );
    await waitFor('the volume to be retained', policy, (found) => found === 'Retain');
    await vm.unprotect();
    await vm.expectWritingAt('cluster1');
    const { claimName } = (await vm.at('cluster1')).spec.template.spec.volumes![0]!.persistentVolumeClaim!;
    expect((await cluster1.get(PersistentVolumeClaim, vm.named(claimName)))!.spec!.volumeName).toBe(
      volumeName,
    );
    expect(await policy()).toBe('Delete');
  });

  test('a VM is not put back in a namespace that is being deleted', async () => {
    const vm = await (await subject('razed').create()).protect();
    await vm.estate.kubectl('cluster1', [
      'delete',
      'namespace',
      vm.name,
      '--wait=false',
      ...AS_WORKLOAD_MANAGER,
    ]);
    await vm.requestUnprotect();
    await vm.waitForMessage(/namespace razed at cluster1 is being deleted.*Fail the VM over to cluster2/);
    await vm.failover('cluster2', { failoverType: 'unplanned' });
    await vm.waitForUnprotected();
    await vm.expectWritingAt('cluster2');
  });
}
