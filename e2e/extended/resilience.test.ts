import {
  Annotations,
  DRBDResource,
  FailoverRequest,
  ProtectionGroup,
  ProtectionRequest,
  ProtectionZone,
  VirtualMachineInstance,
  type ClusterId,
} from '@site-recovery/api';
import { Lease, Namespace } from '@site-recovery/kube';
import { beforeAll, expect, test } from 'vitest';
import { Application, expectFrozen, UNPLANNED } from '../disasters';
import { useEstate, waitFor, type Zone } from '../support';

const estate = useEstate();
const quorum = () => estate.clients.quorum;
let zone: Zone;
let shop: Application;
let mail: Application;

beforeAll(async () => {
  zone = await estate.createZone();
  [shop, mail] = await Promise.all([
    Application.create(estate, zone, 'shop', [{ name: 'db', guest: { stopSeconds: 0.3, bootSeconds: 0.3 } }]),
    Application.create(estate, zone, 'mail', [{ name: 'imap', runStrategy: 'RerunOnFailure' }]),
  ]);
  await mail.failover('cluster2');
});

test(
  'our processes are killed at every step of a protect, a failover and a failback',
  { timeout: 400_000 },
  async () => {
    const vm = await estate.createVm({ name: 'wiki', guest: { stopSeconds: 0.3, bootSeconds: 0.3 } });
    const lease = await quorum().get(Lease, zone.ref('site-recovery-quorum-manager'));
    const [leader] = lease!.spec!.holderIdentity!.split('_');
    const [protect, failover, failback] = await Promise.all([
      zone.requestProtection(vm),
      zone.requestFailover('shop', 'cluster2'),
      zone.requestFailover('mail', 'cluster1'),
    ]);
    const progress = async () => {
      const objects = await Promise.all([
        quorum().get(ProtectionRequest, protect),
        quorum().get(FailoverRequest, failover),
        quorum().get(FailoverRequest, failback),
      ]);
      return objects.map((object) => object!.status?.step?.state ?? object!.status?.phase ?? 'New');
    };

    const killedAt = new Set<string>();
    const unfinished = (step: string) => !['Protected', 'Completed', 'Failed'].includes(step);
    for (let steps = await progress(), round = 0; steps.some(unfinished); round++) {
      // The manager dies every time. The others take turns, and so die while it is starting again as well.
      await estate.fault('kill', leader!);
      await estate.fault(
        'kill',
        ['cluster1/drbd-node-agent', 'cluster2/drbd-node-agent', 'workload-manager'][round % 3]!,
      );
      const atDeath = await progress();
      for (const step of atDeath) killedAt.add(step);
      steps = await waitFor(
        'the next step',
        progress,
        (now) => !now.some(unfinished) || now.join() !== atDeath.join(),
        { intervalMs: 10 },
      );
    }

    expect(await progress()).toEqual(['Protected', 'Completed', 'Completed']);
    // The steps that wait for another process. The rest can end before a signal arrives.
    expect([...killedAt]).toEqual(
      expect.arrayContaining([
        'Placing',
        'Preparing',
        'StoppingVM',
        'Attaching',
        'StartingVM',
        'StoppingSource',
        'StartingVMs',
      ]),
    );
    expect(await estate.waitForWrites(vm)).toMatchObject({ lost: 0, dualWriters: 0 });
    await shop.expectHealthyAt('cluster2');
    await mail.expectHealthyAt('cluster1');
  },
);

/** Loses the zone's namespace with all in it, behind the controllers' backs, and applies the manifests again. */
async function rebuildFromGit() {
  const { namespace } = zone;
  const types = [ProtectionZone, ProtectionRequest, ProtectionGroup] as any[];
  const manifests = await Promise.all(types.map((type) => quorum().list<any>(type, { namespace })));
  await estate.fault('hang', 'protection-zone-controller');
  await estate.fault('hang', 'quorum-manager');
  const webhooks = await estate.kubectl('quorum', [
    'get',
    'validatingwebhookconfigurations,mutatingwebhookconfigurations',
    '-o',
    'name',
  ]);
  await estate.kubectl('quorum', ['delete', ...webhooks.trim().split('\n')]);
  for (const type of [FailoverRequest, ProtectionGroup, ProtectionRequest, ProtectionZone] as any[]) {
    for (const object of await quorum().list<any>(type, { namespace })) {
      const spec = type === ProtectionGroup ? { virtualMachines: [] } : undefined;
      await quorum().patch<any>(type, object, { metadata: { finalizers: null }, spec });
      await waitFor('the guard to see it gone', () =>
        quorum()
          .delete(type, object)
          .catch(() => false),
      );
    }
  }
  await estate.fault('kill', 'quorum-manager');
  await quorum().delete(Namespace, { name: namespace });
  await estate.waitForGone('quorum', Namespace, { name: namespace });
  await estate.fault('kill', 'protection-zone-controller');

  await estate.createZoneSecrets(namespace);
  for (const [index, type] of types.entries()) {
    for (const { metadata, spec } of manifests[index]!) {
      const apply = () =>
        quorum()
          .create<any>(type, { metadata: zone.ref(metadata.name), spec })
          .catch(() => undefined);
      await waitFor(`${type.kind} ${metadata.name} to be accepted`, apply);
    }
    if (type === ProtectionZone) {
      await waitFor('the quorum manager to lead', () =>
        quorum().get(Lease, zone.ref('site-recovery-quorum-manager')),
      );
    }
  }
  for (const vm of [...shop.vms, ...mail.vms]) await zone.waitForProtection(vm);
}

/** A resync would need a request to write alone, and a restart would make a new instance. */
async function footprint(app: Application, site: ClusterId) {
  const [vm] = app.vms;
  const { metadata, spec, status } = (await estate.clients[site].get(DRBDResource, vm!))!;
  const instance = await estate.clients[site].get(VirtualMachineInstance, vm!);
  return [metadata.uid, spec.resourceName, spec.epoch, status?.replica?.request, instance?.metadata.uid];
}

test(
  'the quorum cluster is rebuilt from Git with both sites up: nothing is resynced or restarted',
  { timeout: 240_000 },
  async () => {
    const before = [await footprint(shop, 'cluster2'), await footprint(mail, 'cluster1')];
    await rebuildFromGit();
    await shop.expectHealthyAt('cluster2');
    await mail.expectHealthyAt('cluster1');
    expect([await footprint(shop, 'cluster2'), await footprint(mail, 'cluster1')]).toEqual(before);
  },
);

test('a record that is older than the sites, as after an etcd restore, is rebuilt and moves nothing', async () => {
  const before = await footprint(shop, 'cluster2');
  const witness = { owner: 'cluster1', epoch: 1, revision: 1 } as const;
  await quorum().patch(
    ProtectionRequest,
    zone.requestRef(shop.vms[0]!),
    { status: { witness } },
    { subresource: 'status' },
  );
  await waitFor(
    'the rebuild',
    () => shop.records(),
    ([record]) => record!.owner === 'cluster2',
  );
  await shop.expectHealthyAt('cluster2');
  expect(await footprint(shop, 'cluster2')).toEqual(before);
});

test(
  'the quorum cluster is rebuilt with one site away: nothing is granted until someone decides, and all is recovered',
  { timeout: 300_000 },
  async () => {
    await estate.fault('hang', 'quorum-manager');
    await estate.fault('site-down', 'cluster2');
    await rebuildFromGit();
    for (const app of [shop, mail]) expect(await app.records()).toMatchObject([{ awaiting: 'cluster2' }]);

    await mail.waitForReplicas('cluster1', 'to be frozen', ({ frozen }) => frozen);
    await expectFrozen(mail);
    const annotations = { [Annotations.confirmOwner]: 'cluster1' };
    await quorum().patch(ProtectionRequest, zone.requestRef(mail.vms[0]!), { metadata: { annotations } });
    await mail.expectWritingAt('cluster1');

    expect(await shop.tryFailover('cluster1', UNPLANNED)).toMatchObject({
      phase: 'Failed',
      undo: { reason: 'WouldLoseData' },
    });
    await shop.failover('cluster1', { ...UNPLANNED, acceptDataLoss: true });
    await shop.expectWritingAt('cluster1');

    await estate.fault('site-up', 'cluster2');
    for (const app of [shop, mail]) await app.expectHealthyAt('cluster1');
  },
);
