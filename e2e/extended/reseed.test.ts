import {
  Annotations,
  DRBDResource,
  IGNORABLE_CHECKS,
  ProtectionRequest,
  ReplicaReseed,
  ReplicationGroupStatus,
  SiteRebuild,
  VirtualMachine,
  vmKey,
} from '@site-recovery/api';
import { Node, PersistentVolume, PersistentVolumeClaim } from '@site-recovery/kube';
import { beforeAll, describe, expect, test } from 'vitest';
import { Reseeds } from '../reseed';
import { useEstate, vmManifest, type Zone } from '../support';
import { tsrctl } from '../support/tsrctl';

const estate = useEstate();
const [db, web, files] = ['db', 'web', 'files'].map((name) => ({ namespace: 'apps', name })) as any[];
let zone: Zone;
let reseeds: Reseeds;

beforeAll(async () => {
  estate.timeoutMs = 180_000;
  zone = await estate.createZone();
  reseeds = new Reseeds(estate, zone);
  await estate.createNamespace('apps');
  const withTpm: any = vmManifest({ ...db, disks: [{}, {}] });
  withTpm.spec.template.spec.domain.devices.tpm = { persistent: true };
  await estate.clients.cluster1.create(VirtualMachine, withTpm);
  await Promise.all([estate.waitForVm(db, 'cluster1'), estate.createVm(web), estate.createVm(files)]);
  await Promise.all([db, web, files].map((vm) => zone.protect(vm)));
  await Promise.all([zone.createGroup('shop', [db, web]), zone.createGroup('files', [files])]);
});

const moveAll = (target: string, ...groups: string[]) =>
  Promise.all(groups.map((group) => zone.failover(group, target)));

describe('re-seeding', () => {
  test('is refused for the active copy and for a node that cannot take it, and can be aborted until then', async () => {
    await expect(reseeds.request(db, 'cluster1')).rejects.toThrow(/is active at cluster1.*never replaced/);
    await expect(reseeds.request({ ...db, name: 'nobody' }, 'cluster2')).rejects.toThrow(/is not protected/);
    expect(await reseeds.run(db, 'cluster2', 'nowhere')).toMatchObject({
      phase: 'Failed',
      message: expect.stringContaining('has no node nowhere'),
    });

    const { node, spec } = await reseeds.copy(db, 'cluster2');
    expect(await reseeds.run(db, 'cluster2', node)).toMatchObject({ undo: { reason: 'SameNode' } });
    const spare = { name: estate.machines.cluster2.find(({ name }) => name !== node)!.name };
    await estate.clients.cluster2.patch(Node, spare, { spec: { unschedulable: true } });
    const reseed = await reseeds.request(db, 'cluster2', spare.name);
    await estate.waitFor('quorum', ReplicaReseed, reseed, 'to say why', (it) =>
      it.status?.message?.includes('cordoned'),
    );
    await estate.clients.quorum.patch(ReplicaReseed, reseed, { spec: { abort: true } });
    expect((await reseeds.ended(reseed)).phase).toBe('Aborted');
    await estate.clients.cluster2.patch(Node, spare, { spec: { unschedulable: false } });
    expect((await reseeds.copy(db, 'cluster2')).spec).toEqual(spec);
  });

  test('keeps the old data, and the VM Degraded, until the new copy is whole', async () => {
    const [old, oldWeb] = await Promise.all([reseeds.copy(db, 'cluster2'), reseeds.copy(web, 'cluster2')]);
    await estate.fault('link-down');
    await estate.waitFor(
      'cluster2',
      DRBDResource,
      db,
      'to lose its link',
      (it) => it.status?.replica?.connection !== 'Connected',
    );
    const unconsented = await reseeds.request(db, 'cluster2');
    await estate.waitFor('quorum', ReplicaReseed, unconsented, 'to say why it waits', ({ status }) =>
      status?.message?.includes('Restore the link, or set acceptDataLoss'),
    );
    await estate.clients.quorum.patch(ReplicaReseed, unconsented, { spec: { abort: true } });
    expect((await reseeds.ended(unconsented)).committedAt).toBeUndefined();

    const [moving, staying] = await Promise.all([
      reseeds.request(db, 'cluster2', undefined, { acceptDataLoss: true }),
      reseeds.request(web, 'cluster2', oldWeb.node, { acceptDataLoss: true }),
    ]);
    await estate.waitFor('quorum', ReplicaReseed, moving, 'to commit', ({ status }) => status?.committedAt);
    await estate.fault('kill', 'quorum-manager');
    await Promise.all([reseeds.atStep(moving, 'Connecting'), reseeds.atStep(staying, 'Connecting')]);

    await estate.waitFor(
      'quorum',
      ReplicationGroupStatus,
      zone.ref('shop'),
      'to be Degraded',
      ({ status }) => status?.health === 'Degraded' && JSON.stringify(status).includes('"Reseeding"'),
    );
    expect(await reseeds.isPaired(db)).toBe(false);
    expect(await old.volumes()).toContain(`${old.spec.resourceName}-data-0`);
    expect((await reseeds.copy(web, 'cluster2')).status.replica).toMatchObject({
      usable: 'No',
      snapshots: [{ purpose: 'BeforeResync', inUse: false }],
    });
    await reseeds.until('the webhooks to be back', () =>
      estate.clients.quorum.patch(ReplicaReseed, moving, { spec: { abort: true } }).then(
        () => false,
        (error) => /point of no return/.test(error.message),
      ),
    );
    const rash = await zone.requestFailover('shop', 'cluster2', {
      failoverType: 'unplanned',
      ignoreChecks: [...IGNORABLE_CHECKS],
    });
    expect((await zone.waitForFailover(rash)).status).toMatchObject({
      phase: 'Failed',
      message: expect.stringContaining('acceptDataLoss moves the VM to the old copy'),
    });
    await reseeds.expectNothingLost(db, web);

    await estate.fault('link-up');
    const [moved, stayed] = await Promise.all([reseeds.ended(moving), reseeds.ended(staying)]);
    expect(moved).toMatchObject({ phase: 'Completed', previousNode: old.node, syncPercent: 100 });
    expect(moved.nodeName).not.toBe(old.node);
    expect(stayed).toMatchObject({ phase: 'Completed', nodeName: oldWeb.node });
    const volume = await estate.clients.cluster2.get(PersistentVolume, {
      name: `${old.spec.resourceName}-0`,
    });
    expect(JSON.stringify(volume!.spec!.nodeAffinity)).toContain(moved.nodeName);
    await reseeds.until('the old node to be empty', async () => (await old.volumes()).length === 0);
    await reseeds.until('the snapshots to go', async () => (await oldWeb.volumes()).length === 2);

    await zone.waitForGroup('files');
    await moveAll('cluster2', 'shop', 'files');
    await reseeds.expectNothingLost(db, web, files);
  });

  test('does not wait for a dead node, keeps the user’s claims, and tidies the node when it returns', async () => {
    const old = await reseeds.copy(db, 'cluster1');
    await old.machine.powerOff();
    await reseeds.reportNode('cluster1', old.node, 'Unknown');
    // Any of the three may be on that node, whose simulated kubelet does not attach claims again after a reboot.
    const [command, status, third] = await Promise.all([
      tsrctl(estate, 'reseed', 'apps/db', '--yes'),
      reseeds.applyExample(files, 'cluster1'),
      reseeds.run(web, 'cluster1', undefined, { acceptDataLoss: true }),
    ]);
    expect(command, command.stderr).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining('db-root'),
    });
    expect(status).toMatchObject({ phase: 'Completed', leftBehind: { claims: ['files-root'] } });
    expect(third.phase).toBe('Completed');
    const claim = await estate.clients.cluster1.get(PersistentVolumeClaim, { ...db, name: 'db-root' });
    expect(claim!.metadata.annotations![Annotations.stale]).toMatch(/no longer uses this claim/);

    await old.machine.powerOn();
    await reseeds.reportNode('cluster1', old.node, 'True');
    await reseeds.until('the old node to be empty', async () => (await old.volumes()).length === 0);
    await Promise.all([zone.waitForGroup('shop'), zone.waitForGroup('files')]);
    await moveAll('cluster1', 'shop', 'files');
    await reseeds.expectNothingLost(db, web, files);
    expect(estate.sandbox.hardware.keys(vmKey(db))).toMatchObject({ missing: 0 });
  });

  test('unprotecting then leaves the VM on its current data, and its first claim alone', async () => {
    await estate.kubectl('quorum', ['delete', '-n', zone.namespace, 'pr/apps-files', '--wait=false']);
    await estate.waitForGone('quorum', ProtectionRequest, zone.requestRef(files));
    const vm = await estate.waitForVm(files, 'cluster1');
    expect(vm.spec.template.spec.volumes![0]!.persistentVolumeClaim!.claimName).toMatch(
      /^files-root-[0-9a-f]{6}$/,
    );
    expect(
      await estate.clients.cluster1.get(PersistentVolumeClaim, { ...files, name: 'files-root' }),
    ).toBeDefined();
    await reseeds.expectNothingLost(files);
  });
});

describe('rebuilding a site', () => {
  let lostKubeconfig: string;
  let uid: string;

  test('is refused while the lost site still owns VMs, and so is a re-seed of their only copies', async () => {
    await zone.waitForGroup('shop');
    lostKubeconfig = reseeds.kubeconfigOf('cluster1');
    await estate.fault('site-replace', 'cluster1');
    await reseeds.point('cluster1', reseeds.kubeconfigOf('cluster2'), /same cluster as that of cluster2/);
    const seen = await reseeds.point(
      'cluster1',
      reseeds.kubeconfigOf('cluster1'),
      /tsrctl rebuild-site cluster1/,
    );
    uid = await estate.kubectl('cluster1', [
      'get',
      'namespace',
      'kube-system',
      '-o',
      'jsonpath={.metadata.uid}',
    ]);
    expect(seen.replacementUID).toBe(uid);
    await reseeds.apply('site-rebuild.yaml');
    await estate.kubectl('quorum', [
      'wait',
      '-n',
      zone.namespace,
      'rebuild/rebuild-cluster1',
      '--for=condition=Stalled',
      '--timeout=90s',
    ]);
    const mistaken = await estate.clients.quorum.get(SiteRebuild, zone.ref('rebuild-cluster1'));
    expect(mistaken!.status!.message).toContain(`leads to the cluster ${uid}`);

    expect(await reseeds.rebuild({ cluster: 'cluster1', clusterUID: uid })).toMatchObject({
      phase: 'Failed',
      message: expect.stringMatching(/still belong to cluster1: apps\/db, apps\/web/),
    });
    // A silent site counts as live for ten seconds. Until then the re-seed waits for it to read its disks.
    const refused = await reseeds.run(db, 'cluster2');
    expect(refused).toMatchObject({ phase: 'Failed', undo: { reason: 'OnlyGoodCopy' } });
    expect(refused.committedAt).toBeUndefined();
    expect(await estate.kubectl('cluster1', ['get', 'crd', '-o', 'name'])).not.toContain('siterecovery');

    const { status } = await zone.failover('shop', 'cluster2', { failoverType: 'unplanned' });
    expect(status!.dataLost).toBe(false);
    await reseeds.expectNothingLost(db, web);
  });

  test('installs the zone, re-seeds every VM in turn, and fails back, with the old cluster alive again', async () => {
    const [command] = await Promise.all([
      tsrctl(estate, 'rebuild-site', 'cluster1', '--uid', uid, '--max-concurrent', '1', '--yes'),
      estate.fault('old-site-up', 'cluster1'),
    ]);
    expect(command, command.stdout + command.stderr).toMatchObject({ exitCode: 0 });
    const { namespace } = zone;
    const rebuilds = await estate.clients.quorum.list(SiteRebuild, { namespace });
    const { status } = rebuilds.find((it) => it.status?.phase === 'Completed')!;
    expect(status).toMatchObject({
      progress: '2/2',
      vmStatuses: [{ state: 'Protected' }, { state: 'Protected' }],
    });
    const [first, second] = await Promise.all(
      status!.vmStatuses!.map((vm) => reseeds.ended(zone.ref(vm.reseedName!))),
    );
    expect(second!.startedAt! >= first!.completedAt!).toBe(true);

    await zone.waitForGroup('shop');
    await moveAll('cluster1', 'shop');
    await reseeds.expectNothingLost(db, web);
    expect(estate.sandbox.hardware.keys(vmKey(db))).toMatchObject({ missing: 0 });
  });

  test('does not take the old cluster back', async () => {
    const seen = await reseeds.point('cluster1', lostKubeconfig, /already holds this zone’s DRBDResource/);
    expect(seen).toMatchObject({ uid });
    expect(seen.replacementUID).toBeUndefined();
    await reseeds.expectNothingLost(db, web);
  });
});
