import {
  Annotations,
  FailoverRequest,
  NetworkAttachmentDefinition,
  ProtectionGroup,
  ProtectionZone,
  VirtualMachine,
  VirtualMachineInstance,
  ZONE_CONFIG_MAP,
} from '@site-recovery/api';
import { ConfigMap, Event, Node, Secret } from '@site-recovery/kube';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { Application, UNPLANNED } from '../disasters';
import { SHORT_DEADLINE_SECONDS, useEstate, waitFor, type Zone } from '../support';

const estate = useEstate();
let zone: Zone;
let shop: Application;

beforeAll(async () => {
  zone = await estate.createZone();
  await estate.clients.quorum.patch(ConfigMap, zone.ref(ZONE_CONFIG_MAP), { data: { checkTimeout: '4s' } });
  shop = await Application.create(estate, zone, 'shop', [
    { name: 'db', bootBatch: 1, readyWhen: 'GuestAgent', guest: { bootSeconds: 0.5 } },
    { name: 'api', bootBatch: 2, runStrategy: 'RerunOnFailure' },
    { name: 'web', bootBatch: 2, guest: { stopSeconds: 0.5 } },
  ]);
});

const quorum = () => estate.clients.quorum;
const waitForStep = (request: FailoverRequest, step: string) =>
  estate.waitFor(
    'quorum',
    FailoverRequest,
    request,
    `to reach ${step}`,
    ({ status }) => status?.step?.state === step,
  );

async function expectEvents(request: FailoverRequest, reasons: string[]) {
  const read = async () => {
    const events = await quorum().list(Event, {
      namespace: zone.namespace,
      fieldSelector: `involvedObject.uid=${request.metadata.uid}`,
    });
    return events.map(({ reason }) => reason).sort();
  };
  expect(await waitFor('its Events', read, (found) => found.length >= reasons.length)).toEqual(
    reasons.toSorted(),
  );
}

test('a planned failover stops in reverse boot order, starts in boot order, and records it all', async () => {
  const request = await quorum().create(FailoverRequest, {
    metadata: { ...zone.ref('first'), annotations: { [Annotations.requestedBy]: 'somebody-else' } },
    spec: { failoverType: 'planned', targetCluster: 'cluster2', protectionGroupRef: zone.ref('shop') },
  });
  const { status } = await zone.waitForFailover(request);
  const whoami = JSON.parse(await estate.kubectl('quorum', ['auth', 'whoami', '-o', 'json']));
  expect(status).toMatchObject({
    phase: 'Completed',
    dataLost: false,
    requestedBy: whoami.status.userInfo.username,
  });
  expect(status!.steps!.map(({ name }) => name)).toEqual([
    'Checking',
    'StoppingSource',
    'DemotingSource',
    'VerifyingTarget',
    'PromotingTarget',
    'StartingVMs',
    'Finishing',
  ]);
  const [db, api, web] = status!.vmStatuses!;
  expect([db, api, web].map((vm) => vm!.state)).toEqual(['Running', 'Running', 'Running']);
  const times = [
    web!.stoppedAt,
    db!.stoppedAt,
    status!.committedAt,
    db!.startedAt,
    db!.readyAt,
    api!.startedAt,
    api!.readyAt,
  ];
  expect(times).toEqual(times.toSorted());
  expect(status!.recoveryTimeSeconds).toBeGreaterThanOrEqual(1);
  await expectEvents(request, ['OperationStarted', 'OperationSucceeded']);

  await shop.expectHealthyAt('cluster2');
  const moved = await estate.clients.cluster2.get(VirtualMachine, shop.vms[1]!);
  expect(moved!.spec.runStrategy).toBe('RerunOnFailure');
  expect(Object.keys(moved!.metadata.annotations!)).not.toContain(Annotations.vmControlOwner);
  expect(await estate.kubectl('quorum', ['get', 'fr', 'first', '-n', zone.namespace])).toMatch(
    /^NAME +PHASE .* AGE\nfirst +Completed/,
  );

  const edit = (patch: object) => quorum().patch(FailoverRequest, request, patch);
  await expect(edit({ spec: { targetCluster: 'cluster1' } })).rejects.toThrow(
    'targetCluster cannot be changed',
  );
  await expect(edit({ spec: { abort: true } })).rejects.toThrow('has already ended');
  await expect(edit({ metadata: { annotations: { [Annotations.requestedBy]: 'x' } } })).rejects.toThrow(
    'cannot be changed',
  );
});

test('two opposite failovers at once run one after the other', async () => {
  const back = await zone.requestFailover('shop', 'cluster1');
  const forth = await zone.requestFailover('shop', 'cluster2');
  const [first, second] = [
    (await zone.waitForFailover(back)).status!,
    (await zone.waitForFailover(forth)).status!,
  ];
  expect([first.phase, second.phase]).toEqual(['Completed', 'Completed']);
  expect(first.completedAt! <= second.startedAt!).toBe(true);
  await expectEvents(forth, ['OperationQueued', 'OperationStarted', 'OperationSucceeded']);
  await shop.failover('cluster1');
  await shop.expectHealthyAt('cluster1');
});

test.each([
  [
    'to where the group already is',
    'shop',
    'cluster1',
    {},
    /spec.targetCluster: shop is already at cluster1.*set targetCluster to cluster2/,
  ],
  [
    'of an unknown group',
    'nothing',
    'cluster2',
    {},
    /spec.protectionGroupRef.name: there is no ProtectionGroup nothing.*Create it/,
  ],
  ['to an unknown cluster', 'shop', 'mars', {}, /spec.targetCluster: "mars".*cluster1, cluster2/],
  [
    'of another zone’s group',
    'shop',
    'cluster2',
    { protectionGroupRef: { name: 'shop', namespace: 'other' } },
    /protectionGroupRef.namespace.*Set it to dr-test/,
  ],
  [
    'that ignores a data-safety check',
    'shop',
    'cluster2',
    { ignoreChecks: ['CopiesPaired'] },
    /spec.ignoreChecks.*a data-safety check never can/,
  ],
  [
    'that is planned and accepts data loss',
    'shop',
    'cluster2',
    { acceptDataLoss: true },
    /spec.acceptDataLoss.*never loses data/,
  ],
])('a failover %s is refused', async (_what, group, target, spec, message) => {
  await expect(zone.requestFailover(group, target, spec)).rejects.toThrow(message);
});

describe('before the point of no return, with the target’s agents silent', () => {
  async function stuckFailover() {
    await estate.fault('hang', 'cluster2/drbd-node-agent');
    onTestFinished(async () => {
      await estate.fault('resume', 'cluster2/drbd-node-agent');
      await shop.expectHealthyAt('cluster1');
    });
    const request = await zone.requestFailover('shop', 'cluster2');
    await waitForStep(request, 'VerifyingTarget');
    return request;
  }

  test('it fails by its deadline, says what it waited for, and the group runs where it was', async () => {
    const request = await stuckFailover();
    const { status } = await zone.waitForFailover(request);
    expect(status).toMatchObject({
      phase: 'Failed',
      message: expect.stringMatching(
        /VerifyingTarget passed its deadline.*has not read its disks.*runs at cluster1/,
      ),
    });
    await expectEvents(request, ['OperationStarted', 'StepDeadlineExceeded', 'OperationFailed']);
    await shop.expectWritingAt('cluster1');
  });

  test('abort undoes it', async () => {
    const request = await stuckFailover();
    await quorum().patch(FailoverRequest, request, { spec: { abort: true } });
    const { status } = await zone.waitForFailover(request);
    expect(status!.phase).toBe('Aborted');
    expect(status!.vmStatuses!.map(({ state }) => state)).toEqual(['RolledBack', 'RolledBack', 'RolledBack']);
    await shop.expectWritingAt('cluster1');
  });

  test('so does deleting it', async () => {
    const request = await stuckFailover();
    await quorum().delete(FailoverRequest, request);
    await estate.waitForGone('quorum', FailoverRequest, request);
    await shop.expectWritingAt('cluster1');
  });
});

test('a failing check stops a failover before any VM is touched, until it is mended', async () => {
  const [db] = shop.vms;
  const { uid } = (await estate.clients.cluster1.get(VirtualMachineInstance, db!))!.metadata;
  const cordon = (unschedulable: boolean) =>
    Promise.all(
      estate.machines.cluster2.map(({ name }) =>
        estate.clients.cluster2.patch(Node, { name }, { spec: { unschedulable } }),
      ),
    );
  const fails = (check: string, text: string) =>
    shop.waitForGroup(`to fail ${check}`, ({ checks }) =>
      checks?.some(
        ({ name, result, reason }) => name === check && result === 'fail' && reason.includes(text),
      ),
    );

  await cordon(true);
  await fails('TargetCapacity', 'is cordoned');
  expect(await shop.tryFailover('cluster2')).toMatchObject({
    phase: 'Failed',
    message: expect.stringMatching(/TargetCapacity.*Nothing was changed/),
  });
  expect((await estate.clients.cluster1.get(VirtualMachineInstance, db!))!.metadata.uid).toBe(uid);
  await cordon(false);

  const setSpec = (spec: object) =>
    estate.clients.cluster1.patch(VirtualMachine, db!, { spec: { template: { spec } } });
  await setSpec({ domain: { memory: { guest: '64Ti' } } });
  await fails('TargetCapacity', 'MiB of memory');
  const networks = [{ name: 'default', multus: { networkName: 'vlan-10' } }];
  await setSpec({
    networks,
    domain: { memory: { guest: '256Mi' }, devices: { interfaces: [{ name: 'default', bridge: {} }] } },
  });
  await fails('NetworksMapped', 'shop/vlan-10');
  await estate.clients.cluster1.create(NetworkAttachmentDefinition, {
    metadata: { namespace: 'shop', name: 'vlan-10' },
  });
  await estate.clients.cluster2.create(NetworkAttachmentDefinition, {
    metadata: { namespace: 'shop', name: 'vlan-20' },
  });
  await quorum().patch(ProtectionZone, zone.ref('test'), {
    spec: { networkMappings: [{ cluster1: 'shop/vlan-10', cluster2: 'vlan-20' }] },
  });
  await shop.expectHealthyAt('cluster1');
  const standby = await estate.clients.cluster2.get(VirtualMachine, db!);
  expect(standby!.spec.template.spec.networks![0]!.multus!.networkName).toBe('vlan-20');
});

test('a VM that will not stop fails the failover by drainTimeoutSeconds, and the group runs where it was', async () => {
  const app = await Application.create(estate, zone, 'legacy', [
    {
      name: 'stubborn',
      terminationGracePeriodSeconds: SHORT_DEADLINE_SECONDS,
      guest: { refuseToStop: true },
    },
    { name: 'obedient' },
  ]);
  // A guest that is still booting stops at once.
  await app.expectHealthyAt('cluster1');
  const status = await app.tryFailover('cluster2', { drainTimeoutSeconds: SHORT_DEADLINE_SECONDS / 4 });
  expect(status).toMatchObject({
    phase: 'Failed',
    message: expect.stringMatching(/StoppingSource passed its deadline.*legacy\/stubborn/),
  });
  await app.expectHealthyAt('cluster1');
});

test('a VM that does not boot is named and strands no other; one that was off stays off; it is too late to abort', async () => {
  const app = await Application.create(estate, zone, 'mixed', [
    { name: 'broken', bootBatch: 1, guest: { neverReady: true } },
    { name: 'sibling', bootBatch: 1 },
    { name: 'manual', bootBatch: 2 },
    { name: 'off', bootBatch: 2, runStrategy: 'Manual' },
  ]);
  const [, , manual, off] = app.vms;
  await estate.clients.cluster1.patch(VirtualMachine, manual!, { spec: { runStrategy: 'Manual' } });

  const request = await zone.requestFailover('mixed', 'cluster2', {
    batchBootTimeoutSeconds: 2 * SHORT_DEADLINE_SECONDS,
  });
  await waitForStep(request, 'StartingVMs');
  await expect(quorum().patch(FailoverRequest, request, { spec: { abort: true } })).rejects.toThrow(
    'past its point of no return',
  );
  await expect(quorum().delete(FailoverRequest, request)).rejects.toThrow('past its point of no return');

  const { status } = await zone.waitForFailover(request);
  expect(status).toMatchObject({
    phase: 'Failed',
    message: expect.stringMatching(/3 of 4 VMs.*mixed\/broken failed/),
  });
  expect(status!.vmStatuses!.map(({ state }) => state)).toEqual(['Failed', 'Running', 'Running', 'Off']);
  for (const vm of [manual!, off!])
    expect((await estate.clients.cluster2.get(VirtualMachine, vm))!.spec.runStrategy).toBe('Manual');
  await estate.waitForVm(manual!, 'cluster2');
  expect(await estate.clients.cluster2.get(VirtualMachineInstance, off!)).toBeUndefined();
});

test('an unprotected member blocks a planned failover, and is named as not recovered by an unplanned one', async () => {
  const app = await Application.create(estate, zone, 'partial', [{ name: 'covered' }]);
  const bare = await estate.createVm({ namespace: 'partial', name: 'bare' });
  await quorum().patch(ProtectionGroup, zone.ref('partial'), {
    spec: { virtualMachines: [...app.vms, bare] },
  });
  expect(await app.tryFailover('cluster2')).toMatchObject({
    phase: 'Failed',
    message: expect.stringContaining('partial/bare: it has no ProtectionRequest'),
  });

  const status = await app.tryFailover('cluster2', UNPLANNED);
  expect(status.vmStatuses!.map(({ state }) => state)).toEqual(['Running', 'NotRecovered']);
  await app.expectWritingAt('cluster2');
});

test('a disk added after protection is never left behind unannounced, even once the source cannot be asked', async () => {
  const app = await Application.create(estate, zone, 'grown', [{ name: 'files' }]);
  const add = {
    op: 'add',
    path: '/spec/template/spec/volumes/-',
    value: { name: 'extra', persistentVolumeClaim: { claimName: 'extra' } },
  } as const;
  await estate.clients.cluster1.jsonPatch(VirtualMachine, app.vms[0]!, [add]);
  await app.waitForDegraded();
  await estate.fault('isolate', 'cluster1');
  onTestFinished(() => estate.fault('rejoin', 'cluster1'));
  await app.waitForGroup('to miss the source', ({ checks }) =>
    checks?.some(({ name, result }) => name === 'SourceReachable' && result === 'warn'),
  );
  expect(await app.tryFailover('cluster2', UNPLANNED)).toMatchObject({ undo: { reason: 'WouldLoseData' } });
});

test('the other site’s kubeconfig in a Secret is never used, so production is not taken for a standby', async () => {
  await shop.expectHealthyAt('cluster1');
  const instance = () => estate.clients.cluster1.get(VirtualMachineInstance, shop.vms[0]!);
  const { uid } = (await instance())!.metadata;
  const [wrong, right] = await Promise.all(
    ['cluster1', 'cluster2'].map((id) => quorum().get(Secret, zone.ref(`${id}-kubeconfig`))),
  );
  await quorum().patch(Secret, right!, { data: wrong!.data });
  onTestFinished(async () => void (await quorum().patch(Secret, right!, { data: right!.data })));
  await waitFor(
    'the manager to refuse it',
    () => estate.logs('quorum-manager'),
    (log) => log.includes('leads to another cluster'),
  );
  await shop.expectHealthyAt('cluster1');
  expect((await instance())!.metadata.uid).toBe(uid);
});

test('an empty group is ready, and its failover completes', async () => {
  await zone.createGroup('empty', []);
  expect((await zone.failover('empty', 'cluster2')).status!.vmStatuses).toEqual([]);
});
