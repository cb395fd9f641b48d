import {
  Annotations,
  DataVolume,
  DRBDResource,
  Labels,
  NetworkAttachmentDefinition,
  ProtectionGroup,
  ProtectionRequest,
  VirtualMachine,
  VirtualMachineInstance,
  ZONE_CONFIG_MAP,
  type VmRef,
} from '@site-recovery/api';
import { ConfigMap, Informer, createLogger, PersistentVolumeClaim, Pod, Secret } from '@site-recovery/kube';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { Application } from '../disasters';
import { useEstate, vmManifest, waitFor, type Zone } from '../support';

const estate = useEstate();
let zone: Zone;

beforeAll(async () => {
  zone = await estate.createZone();
});

const vmAt = async (site: 'cluster1' | 'cluster2', vm: VmRef) =>
  (await estate.clients[site].get(VirtualMachine, vm))!;

/** Every state of every object of a kind, from now until the test ends. */
async function record(cluster: 'quorum' | 'cluster1', type: any, namespace: string) {
  const seen: any[] = [];
  const stop = new AbortController();
  const informer = new Informer<any>(estate.clients[cluster], type, {
    namespace,
    log: createLogger('test', { write() {} }),
  });
  informer.onChange((_before, after) => after && seen.push(after));
  void informer.run(stop.signal);
  onTestFinished(() => stop.abort());
  await informer.synced;
  return seen;
}

async function tune(data: Record<string, string | null>) {
  await estate.clients.quorum.patch(ConfigMap, zone.ref(ZONE_CONFIG_MAP), { data });
}

test('a VM goes through every phase with one restart under the mutex, and comes back whole when unprotected', async () => {
  const vm = await estate.createVm({ name: 'ledger', disks: [{}, { mode: 'Filesystem' }] });
  const original = await vmAt('cluster1', vm);
  const mac = (await estate.clients.cluster1.get(VirtualMachineInstance, vm))!.status!.interfaces![0]!.mac;
  const requests = await record('quorum', ProtectionRequest, zone.namespace);
  const states = await record('cluster1', VirtualMachine, vm.namespace);
  const instances = await record('cluster1', VirtualMachineInstance, vm.namespace);
  await estate.waitForWrites(vm);

  const request = await zone.protect(vm);
  await waitFor('the watch to catch up', () => requests.at(-1).status?.phase === 'Protected');
  expect([...new Set(requests.flatMap(({ status }) => status?.phase ?? []))]).toEqual([
    'Pending',
    'Validating',
    'CreatingDRBD',
    'Syncing',
    'ReadyToActivate',
    'Activating',
    'Protected',
  ]);
  expect(request.status).toMatchObject({ activeCluster: 'cluster1', syncPercent: 100 });
  expect(new Set(instances.map(({ metadata }) => metadata.uid)).size).toBe(2);
  const halted = states.filter(({ spec }) => spec.runStrategy === 'Halted');
  expect(new Set(halted.map(({ metadata }) => metadata.annotations[Annotations.vmControlOwner]))).toEqual(
    new Set([`protectionrequest:${zone.namespace}:${request.metadata.uid}`]),
  );
  await estate.kubectl('quorum', [
    'wait',
    '-n',
    zone.namespace,
    `pr/${request.metadata.name}`,
    '--for=condition=Ready',
  ]);

  const [active, standby] = [await vmAt('cluster1', vm), await vmAt('cluster2', vm)];
  expect(active.spec.runStrategy).toBe('Always');
  expect(active.metadata.annotations).not.toHaveProperty([Annotations.vmControlOwner]);
  expect(active.spec.template.spec.domain.devices.interfaces![0]!.macAddress).toBe(mac);
  expect(standby.spec).toEqual({ ...active.spec, runStrategy: 'Halted' });
  expect(standby.spec.dataVolumeTemplates).toBeUndefined();
  const dataVolume = await estate.clients.cluster1.get(DataVolume, { ...vm, name: 'ledger-root' });
  expect(dataVolume!.metadata.ownerReferences ?? []).toEqual([]);
  expect(await estate.waitForWrites(vm)).toMatchObject({ lost: 0, dualWriters: 0 });

  await estate.clients.quorum.delete(ProtectionRequest, request);
  await estate.waitForGone('quorum', ProtectionRequest, request);
  await estate.waitForVm(vm, 'cluster1');
  const { spec } = await vmAt('cluster1', vm);
  expect(spec.template.spec.volumes).toEqual(original.spec.template.spec.volumes);
  expect(spec.dataVolumeTemplates).toEqual(original.spec.dataVolumeTemplates);
  expect(await estate.waitForWrites(vm)).toMatchObject({ lost: 0, dualWriters: 0 });
  expect(await estate.clients.cluster2.list(VirtualMachine, vm)).toEqual([]);
  expect(await estate.clients.cluster2.list(PersistentVolumeClaim, vm)).toEqual([]);
  for (const { host } of [...estate.machines.cluster1, ...estate.machines.cluster2]) {
    expect((await host.run('dmsetup', ['table'], { timeoutMs: 5000 })).stdout).not.toContain(
      request.status!.resourceName,
    );
    expect((await host.list('/dev/site-recovery')).join()).not.toContain(request.status!.resourceName);
  }
});

test('a VM at cluster2 with a ReadWriteOncePod claim and a long, dotted name is protected, and moves', async () => {
  const name = `reports.${'eu-central-'.repeat(6)}1`;
  const vm = await estate.createVm({
    name,
    cluster: 'cluster2',
    disks: [{ accessMode: 'ReadWriteOncePod' }],
  });
  expect((await zone.protect(vm)).status).toMatchObject({ originCluster: 'cluster2' });
  await zone.createGroup('reports', [vm]);
  await zone.failover('reports', 'cluster1');
  await new Application(estate, zone, 'reports', [vm]).expectHealthyAt('cluster1');
});

test('what a VM refers to follows it, stays current both ways, and never overwrites what is not ours', async () => {
  const vm = { namespace: 'billing', name: 'invoices' };
  const secret = { namespace: 'billing', name: 'cloud-init' };
  const { cluster1, cluster2 } = estate.clients;
  await estate.kubectl('cluster1', ['create', 'namespace', 'billing']);
  await cluster1.create(Secret, { metadata: secret, stringData: { userdata: 'one' } });
  const manifest: any = vmManifest(vm);
  manifest.spec.template.spec.volumes.push({
    name: 'init',
    cloudInitNoCloud: { secretRef: { name: secret.name } },
  });
  await cluster1.create(VirtualMachine, manifest);
  await estate.waitForVm(vm, 'cluster1');
  await zone.protect(vm);
  await zone.createGroup('billing', [vm]);
  const app = new Application(estate, zone, 'billing', [vm]);
  const holds = (site: 'cluster1' | 'cluster2', text: string) =>
    estate.waitFor(site, Secret, secret, `to say ${text}`, ({ data }) => atob(data!.userdata!) === text);

  await cluster1.patch(Secret, secret, { stringData: { userdata: 'two' } });
  await cluster1.patch(VirtualMachine, vm, {
    spec: { template: { spec: { domain: { memory: { guest: '300Mi' } } } } },
  });
  await holds('cluster2', 'two');
  await estate.waitFor(
    'cluster2',
    VirtualMachine,
    vm,
    'to follow',
    ({ spec }) => spec.template.spec.domain.memory?.guest === '300Mi',
    { timeoutMs: 10_000 },
  );

  await app.failover('cluster2');
  await cluster2.patch(Secret, secret, { stringData: { userdata: 'three' } });
  await holds('cluster1', 'three');
  await app.expectHealthyAt('cluster2');
  const claim = await cluster1.get(PersistentVolumeClaim, { ...vm, name: 'invoices-root' });
  expect(claim!.metadata.annotations![Annotations.stale]).toBe('The VM runs at cluster2.');

  await cluster1.patch(Secret, secret, { stringData: { userdata: 'an edit' } });
  await cluster2.patch(Secret, secret, { stringData: { userdata: 'four' } });
  await app.waitForGroup('to fail StandbyCurrent', ({ checks }) =>
    checks?.some(
      ({ name, result, reason }) =>
        name === 'StandbyCurrent' && result === 'fail' && reason.includes('Secret cloud-init differs'),
    ),
  );
  await holds('cluster1', 'an edit');
});

test('with no node that fits, the request says why for each, fails by its deadline, and never stops the VM', async () => {
  const vm = await estate.createVm({ name: 'archive', disks: [{ size: '900Ti' }] });
  const { metadata } = (await estate.clients.cluster1.get(VirtualMachineInstance, vm))!;
  await tune({ protectPrepareTimeout: '3s' });
  onTestFinished(() => tune({ protectPrepareTimeout: null }));

  await zone.requestProtection(vm);
  const { status } = await zone.waitForProtection(vm, 'Failed');
  expect(status!.message).toMatch(/cluster2-worker-1.*cluster2-worker-2/);
  expect((await estate.clients.cluster1.get(VirtualMachineInstance, vm))!.metadata.uid).toBe(metadata.uid);
  for (const site of ['cluster1', 'cluster2'] as const)
    expect(await estate.clients[site].get(DRBDResource, vm)).toBeUndefined();
});

const saying = (vm: VmRef, text: string) =>
  estate.waitFor('quorum', ProtectionRequest, zone.requestRef(vm), `to say ${text}`, ({ status }) =>
    status?.message?.includes(text),
  );
const instanceUid = async (vm: VmRef) =>
  (await estate.clients.cluster1.get(VirtualMachineInstance, vm))!.metadata.uid;

test.concurrent(
  'a held restart waits with the VM untouched, and comes at the time that is picked',
  async () => {
    const vm = await estate.createVm({ name: 'payroll' });
    const uid = await instanceUid(vm);
    const request = await zone.requestProtection(vm, { restartNotBefore: '2999-01-01T00:00:00Z' });
    await saying(vm, 'held until 2999-01-01');
    const labelSelector = `${Labels.resource}=${(await estate.clients.cluster1.get(DRBDResource, vm))!.spec.resourceName}`;
    expect(await estate.clients.cluster1.list(Pod, { labelSelector })).toEqual([]);
    await estate.waitForWrites(vm);
    expect(await instanceUid(vm)).toBe(uid);

    const due = new Date(Math.ceil(Date.now() / 1000 + 1) * 1000);
    await estate.clients.quorum.patch(ProtectionRequest, request, {
      spec: { restartNotBefore: due.toISOString() },
    });
    await zone.waitForProtection(vm);
    const { metadata } = (await estate.clients.cluster1.get(VirtualMachineInstance, vm))!;
    expect(Date.parse(metadata.creationTimestamp!)).toBeGreaterThanOrEqual(due.getTime());
  },
);

test.concurrent(
  'a VM that would not come up whole is not touched, and is not Ready if that happens later',
  async () => {
    const vm = { namespace: 'crm', name: 'front' };
    const [secret, network] = [
      { ...vm, name: 'token' },
      { ...vm, name: 'vlan' },
    ];
    const { cluster1, cluster2 } = estate.clients;
    await estate.createNamespace(vm.namespace);
    await cluster1.create(Secret, { metadata: secret, stringData: { token: 'ours' } });
    await cluster2.create(Secret, { metadata: secret, stringData: { token: 'theirs' } });
    await cluster1.create(NetworkAttachmentDefinition, { metadata: network });
    const manifest: any = vmManifest(vm);
    manifest.spec.template.spec.volumes.push({ name: 'token', secret: { secretName: secret.name } });
    manifest.spec.template.spec.networks = [{ name: 'default', multus: { networkName: network.name } }];
    await cluster1.create(VirtualMachine, manifest);
    await estate.waitForVm(vm, 'cluster1');

    await zone.requestProtection(vm);
    expect((await saying(vm, 'would not come up whole')).status).toMatchObject({
      phase: 'Validating',
      message: expect.stringMatching(
        /Secret token differs.*the network crm\/vlan does not exist at cluster2/,
      ),
    });
    expect(await cluster1.get(DRBDResource, vm)).toBeUndefined();
    expect(atob((await cluster2.get(Secret, secret))!.data!.token!)).toBe('theirs');

    await cluster2.delete(Secret, secret);
    await cluster2.create(NetworkAttachmentDefinition, { metadata: network });
    await zone.waitForProtection(vm);

    // A Secret's type cannot be edited, so its copy has to be replaced as the original was.
    await cluster1.delete(Secret, secret);
    await cluster1.create(Secret, {
      metadata: secret,
      type: 'example.com/token',
      stringData: { token: 'new' },
    });
    await estate.waitFor(
      'cluster2',
      Secret,
      secret,
      'to be replaced',
      ({ type }) => type === 'example.com/token',
    );

    await cluster2.delete(NetworkAttachmentDefinition, network);
    const { status } = await saying(vm, 'crm/vlan does not exist');
    expect(status!.obstacles).toHaveLength(1);
    expect(status!.conditions).toContainEqual(expect.objectContaining({ type: 'Ready', status: 'False' }));

    await cluster1.patch(VirtualMachine, vm, {
      spec: {
        template: { spec: { volumes: (await vmAt('cluster1', vm)).spec.template.spec.volumes!.slice(0, 1) } },
      },
    });
    await estate.waitForGone('cluster2', Secret, secret);
  },
);

test.concurrent('a protected VM that its owner lets a drain shut down does not block one', async () => {
  const vm = await estate.createVm({ name: 'drained', evictionStrategy: 'LiveMigrateIfPossible' });
  const evict = async () => {
    const labelSelector = `kubevirt.io/created-by=${await instanceUid(vm)}`;
    const { name } = (await estate.clients.cluster1.list(Pod, { ...vm, labelSelector }))[0]!.metadata;
    const body = { apiVersion: 'policy/v1', kind: 'Eviction', metadata: { name } };
    const path = `/api/v1/namespaces/${vm.namespace}/pods/${name}/eviction`;
    await estate.clients.cluster1.request({ method: 'POST', path, body });
  };
  await zone.protect(vm);
  const uid = await instanceUid(vm);
  await evict();
  await estate.waitFor(
    'cluster1',
    VirtualMachineInstance,
    vm,
    'to be replaced',
    ({ metadata }) => metadata.uid !== uid,
  );
  expect(await estate.waitForWrites(vm)).toMatchObject({ lost: 0 });
});

test.concurrent('a protect that is given up after the restart leaves nothing to trip over', async () => {
  const vm = await estate.createVm({ name: 'second-try', disks: [{}, { mode: 'Filesystem' }] });
  const { cluster2 } = estate.clients;
  // A namesake that appears after the checks keeps the first try from ever publishing its standby.
  const request = await zone.requestProtection(vm, { restartNotBefore: '2999-01-01T00:00:00Z' });
  await saying(vm, 'held until');
  await cluster2.create(VirtualMachine, vmManifest({ ...vm, runStrategy: 'Halted', disks: [] }));
  await estate.clients.quorum.patch(ProtectionRequest, request, { spec: { restartNotBefore: null } });
  await saying(vm, 'a VM of that name that is not ours');
  await estate.clients.quorum.delete(ProtectionRequest, request);
  await estate.waitForGone('quorum', ProtectionRequest, request);

  expect(await cluster2.delete(VirtualMachine, vm), 'the namesake was left alone').toBe(true);
  await estate.waitForGone('cluster2', VirtualMachine, vm);
  await zone.protect(vm);
  expect(await estate.waitForWrites(vm)).toMatchObject({ lost: 0, dualWriters: 0 });
});

describe('bad input is refused with the field and the mend', () => {
  const known = { namespace: 'apps', name: 'known' };
  const request = (spec: object) =>
    estate.clients.quorum.create(ProtectionRequest, {
      metadata: zone.ref('bad'),
      spec: { virtualMachineRef: known, ...spec },
    });
  const group = (name: string, virtualMachines: VmRef[]) =>
    estate.clients.quorum.create(ProtectionGroup, { metadata: zone.ref(name), spec: { virtualMachines } });

  beforeAll(async () => {
    await estate.createVm({ name: known.name, runStrategy: 'Halted' });
  });

  test.each([
    ['protocol A', { replicationProtocol: 'A' }, /spec.replicationProtocol.*Set replicationProtocol to C/],
    [
      'an unknown VM',
      { virtualMachineRef: { ...known, name: 'nobody' } },
      /spec.virtualMachineRef: there is no VirtualMachine apps\/nobody.*Check its name/,
    ],
    ['an unknown cluster', { sourceCluster: 'mars' }, /spec.sourceCluster: "mars".*cluster1, cluster2/],
  ])('%s', async (_what, spec, message) => {
    await expect(request(spec)).rejects.toThrow(message);
    expect(await estate.clients.quorum.get(ProtectionRequest, zone.ref('bad'))).toBeUndefined();
  });

  test('a second request for one VM, and a change of VM', async () => {
    const first = await zone.protect(known);
    await expect(request({})).rejects.toThrow(`${first.metadata.name} already names apps/known`);
    await expect(
      estate.clients.quorum.patch(ProtectionRequest, first, {
        spec: { virtualMachineRef: { name: 'other' } },
      }),
    ).rejects.toThrow(/virtualMachineRef cannot be changed. Delete this request/);
    expect(await estate.clients.cluster1.get(VirtualMachineInstance, known)).toBeUndefined();
  });

  test('a group with an unknown VM, or with another group’s', async () => {
    await expect(group('a', [{ ...known, name: 'nobody' }])).rejects.toThrow(
      /spec.virtualMachines: there is no VirtualMachine apps\/nobody/,
    );
    await group('a', [known]);
    await expect(group('b', [known])).rejects.toThrow(
      /apps\/known is already in the group a.*remove it there first/,
    );
  });
});
