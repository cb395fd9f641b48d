// What real KubeVirt does to a protected VM. `pnpm test:kubevirt` runs this same file on its programs.
import {
  Annotations,
  CLUSTER_IDS,
  DRBDResource,
  NetworkAttachmentDefinition,
  REQUIRED_ZONE_RULES,
  stateClaimName,
  vmKey,
  VirtualMachine,
  VirtualMachineInstancetype,
  VirtualMachinePreference,
  ZONE_RULES,
  type ClusterId,
} from '@site-recovery/api';
import { ClusterRole, Namespace, Pod } from '@site-recovery/kube';
import { beforeAll, describe, expect, test } from 'vitest';
import { Drills } from '../drills';
import { PAST_THE_GUARDS, Subject } from '../kubevirt-faults/actions';
import { registerDescheduling, registerEvictions } from '../kubevirt-faults/evictions';
import { registerRestores } from '../kubevirt-faults/restores';
import { useEstate, vmManifest, type Zone } from '../support';
import { tsrctl } from '../support/tsrctl';

const estate = useEstate();
estate.intervalMs = 250;
let zone: Zone;
let drills: Drills;
const subject = (name: string) => new Subject(estate, zone, name);

const ROLE = { name: 'site-recovery-zone' };
const grant = (rules: object[]) =>
  Promise.all(CLUSTER_IDS.map((site) => estate.clients[site].patch<any>(ClusterRole, ROLE, { rules })));

beforeAll(async () => {
  await grant(REQUIRED_ZONE_RULES);
  zone = await estate.createZone();
  drills = new Drills(estate, zone);
});

test('a zone works on the rights of release 0.2.0, and does not unprotect blind where a restore may wait', async () => {
  const [plain, snapshotted] = await Promise.all([
    subject('plain').create({ runStrategy: 'RerunOnFailure' }),
    subject('snapshotted').create(),
  ]);
  await Promise.all([plain.stop('cluster1'), snapshotted.snapshot('cluster1')]);
  await Promise.all([plain.protect(), snapshotted.protect()]);
  await plain.failover('cluster2');
  await plain.unprotect();

  await snapshotted.restore('cluster1', PAST_THE_GUARDS);
  await snapshotted.requestUnprotect();
  await snapshotted.waitForMessage(
    /may not see whether a VirtualMachineRestore waits.*zone-credential rotate cluster1/,
  );
  await grant(ZONE_RULES);
  await snapshotted.waitForMessage(/VirtualMachineRestore undo at cluster1 to be deleted/);
  await snapshotted.waitForFailingCheck('VMsUnlocked', /undo/);
});

describe.concurrent('restores and snapshots', () => {
  beforeAll(async () => {
    await grant(ZONE_RULES);
  });
  registerRestores(subject);
});

describe.concurrent('drills, messages and run states', () => {
  beforeAll(async () => {
    await grant(ZONE_RULES);
  });

  test('a drill boots a VM that has an instancetype and a preference', async () => {
    const vm = subject('presets');
    const client = estate.clients.cluster1;
    await estate.createNamespace(vm.name);
    const size = { cpu: { guest: 1 }, memory: { guest: '256Mi' } };
    await client.create(VirtualMachineInstancetype, { metadata: vm.named('small'), spec: size });
    const devices = { preferredDiskBus: 'virtio' };
    await client.create(VirtualMachinePreference, { metadata: vm.named('linux'), spec: { devices } });
    const draft: any = vmManifest(vm.ref);
    delete draft.spec.template.spec.domain.memory;
    draft.spec.instancetype = { kind: VirtualMachineInstancetype.kind, name: 'small' };
    draft.spec.preference = { kind: VirtualMachinePreference.kind, name: 'linux' };
    await client.create(VirtualMachine, draft);
    await estate.waitForVm(vm.ref, 'cluster1');
    await vm.protect();

    await drills.expectSuccess(await drills.request(vm.name, { timeout: '60s' }));
  });

  test('a TPM keeps its keys though a pod has asked for them at the standby', async () => {
    const vm = await subject('early').createWithTpm();
    await vm.protect();
    const volumes = [{ name: 'state', persistentVolumeClaim: { claimName: stateClaimName(vm.name) } }];
    const containers = [
      { name: 'early', image: 'busybox', volumeMounts: [{ name: 'state', mountPath: '/state' }] },
    ];
    const { nodeName } = (await vm.resourceAt('cluster2')).status!.placement!;
    const early = await estate.clients.cluster2.create(Pod, {
      metadata: vm.named('early'),
      spec: { nodeName, containers, volumes },
    });
    await estate.waitFor(
      'cluster2',
      Pod,
      early.metadata,
      'to fail to mount',
      ({ status }) => status?.containerStatuses?.[0]?.state?.waiting?.message,
    );
    await estate.clients.cluster2.delete(Pod, early);

    await vm.failover('cluster2');
    await vm.expectWritingAt('cluster2');
    expect(estate.sandbox.hardware.keys(vmKey(vm.ref))).toEqual({ sealed: 3, missing: 0 });
  });

  test('a lock on one standby does not hold the others in an unplanned failover', async () => {
    const locked = await subject('locked').create();
    const free = await estate.createVm(locked.named('free'));
    await Promise.all([zone.protect(locked.ref), zone.protect(free)]);
    await zone.createGroup(locked.name, [locked.ref, free]);
    await locked.lock('cluster2', { restoreInProgress: 'undo' });
    await locked.waitForFailingCheck('VMsUnlocked', /VirtualMachineRestore undo at cluster2/);

    const request = await zone.requestFailover(locked.name, 'cluster2', { failoverType: 'unplanned' });
    await estate.waitForVm(free, 'cluster2');
    await locked.lock('cluster2', { restoreInProgress: null });
    expect((await zone.waitForFailover(request)).status!.phase).toBe('Completed');
  });

  test('messages give the refusal of a standby, of its start and of its instance', async () => {
    const vm = await subject('reasons').create();
    const failureAt = async (site: ClusterId) => {
      await zone.waitForGroup(vm.name);
      const request = await zone.requestFailover(vm.name, site, { batchBootTimeoutSeconds: 10 });
      return (await zone.waitForFailover(request)).status!.message;
    };

    let lift = await vm.forbid('cluster2', 'virtualmachines', 'CREATE');
    await zone.requestProtection(vm.ref);
    await vm.waitForMessage(/Waiting for the standby at cluster2: .*House rule/);
    await lift();
    await zone.waitForProtection(vm.ref);
    await zone.createGroup(vm.name, [vm.ref]);

    lift = await vm.forbid('cluster2', 'virtualmachineinstances', 'CREATE');
    expect(await failureAt('cluster2')).toMatch(/not ready in time: .*House rule/);
    await lift();

    await vm.forbid('cluster1', 'virtualmachines', 'UPDATE', "object.spec.runStrategy == 'Always'");
    expect(await failureAt('cluster1')).toMatch(/not ready in time: .*House rule/);
  });

  test('a stopped RerunOnFailure VM is left Stopped by protecting and by a failover', async () => {
    const vm = await subject('rerun').create({ runStrategy: 'RerunOnFailure' });
    const expectStoppedAt = async (site: ClusterId) => {
      await estate.waitForVm(vm.ref, site, 'Stopped');
      const { spec, status } = await vm.at(site);
      expect([spec.runStrategy, status!.startFailure, status!.created]).toEqual([
        'RerunOnFailure',
        undefined,
        undefined,
      ]);
    };
    await vm.stop('cluster1');
    await vm.protect();
    await expectStoppedAt('cluster1');
    await vm.failover('cluster2');
    await expectStoppedAt('cluster2');
  });

  test('a paused start is refused on a standby, and on a VM that an operation has halted', async () => {
    const vm = await subject('paused').create({ runStrategy: 'Halted' });
    const mark = (owner: string | null) =>
      estate.clients.cluster1.patch(VirtualMachine, vm.ref, {
        metadata: { annotations: { [Annotations.vmControlOwner]: owner } },
      });
    const refusal = (text: RegExp) => ({ code: 500, message: expect.stringMatching(text) });
    await mark('failoverrequest:another-zone:1');
    await expect(vm.ask('cluster1', 'start', { paused: true })).rejects.toMatchObject(
      refusal(/is controlled by/),
    );
    await mark(null);

    await vm.protect();
    for (const options of [{ paused: true }, {}])
      await expect(vm.ask('cluster2', 'start', options)).rejects.toMatchObject(refusal(/is a standby/));
    expect((await vm.at('cluster2')).status!.stateChangeRequests).toBeUndefined();
  });

  test('a primary user-defined network that the target lacks holds protection, failovers and drills', async () => {
    const vm = subject('udn');
    const missing = /namespace udn has no primary user-defined network at cluster2/;
    const addNamespace = (site: ClusterId) =>
      estate.clients[site].create(Namespace, {
        metadata: { name: 'udn', labels: { 'k8s.ovn.org/primary-user-defined-network': '' } },
      });
    const config = JSON.stringify({
      type: 'ovn-k8s-cni-overlay',
      name: 'udn_tenant',
      role: 'primary',
      topology: 'layer2',
    });
    const addNetwork = (site: ClusterId) =>
      estate.clients[site].create(NetworkAttachmentDefinition, {
        metadata: vm.named('tenant'),
        spec: { config },
      });
    await addNamespace('cluster1');
    await addNetwork('cluster1');
    await estate.clients.cluster1.create(VirtualMachine, vmManifest(vm.ref));
    await estate.waitForVm(vm.ref, 'cluster1');

    await zone.requestProtection(vm.ref);
    await vm.waitForMessage(missing);
    expect(await estate.clients.cluster1.get(DRBDResource, vm.ref)).toBeUndefined();
    await addNamespace('cluster2');
    await addNetwork('cluster2');
    await zone.waitForProtection(vm.ref);
    await zone.createGroup(vm.name, [vm.ref]);
    const passed = await drills.expectSuccess(await drills.request(vm.name));
    expect(passed.vmStatuses![0]!.changes!.join()).toMatch(/not on the primary user-defined network/);

    await estate.clients.cluster2.delete(NetworkAttachmentDefinition, vm.named('tenant'));
    await vm.waitForMessage(missing);
    await vm.waitForFailingCheck('NetworksMapped', missing);
    expect((await tsrctl(estate, 'doctor')).stdout.replace(/\s+/g, ' ')).toMatch(missing);
    expect(await vm.failoverHeldBy('cluster2', missing)).toMatch(/Nothing was changed/);
    await drills.expectFailure(await drills.request(vm.name), 'NetworksMapped', missing);
  });

  registerDescheduling(estate, subject);
});

test('a start that a site queued before it lost the VM does not wait for the next failover', async () => {
  await grant(ZONE_RULES);
  const vm = await subject('queued').create({ runStrategy: 'Manual' });
  await vm.protect();
  const lift = await vm.forbid('cluster1', 'virtualmachineinstances', 'CREATE');
  await estate.fault('isolate', 'cluster1');
  try {
    await zone.failover(vm.name, 'cluster2', { failoverType: 'unplanned' });
    await vm.ask('cluster1', 'start');
  } finally {
    await estate.fault('rejoin', 'cluster1');
  }
  await vm.waitUntil(
    'cluster1',
    'to be a standby with no request',
    ({ spec, status }) => spec.runStrategy === 'Halted' && !status.stateChangeRequests,
  );
  await lift();
  await vm.failover('cluster1');
  await estate.waitForVm(vm.ref, 'cluster1', 'Stopped');
  expect(await vm.instanceUid('cluster1')).toBeUndefined();
});

registerEvictions(estate, subject);
