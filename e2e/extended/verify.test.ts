import {
  Annotations,
  DRBDResource,
  ProtectionGroup,
  ProtectionRequest,
  ReplicaVerification,
  ReplicationGroupStatus,
  SnapshotDiscard,
  VirtualMachine,
  vmKey,
  type ClusterId,
} from '@site-recovery/api';
import { Lvm } from '@site-recovery/drbd';
import { Event, VolumeSnapshot } from '@site-recovery/kube';
import { beforeAll, describe, expect, test } from 'vitest';
import { Application } from '../disasters';
import { useEstate, waitFor, type Zone } from '../support';
import { tsrctl } from '../support/tsrctl';
import { Verifier } from '../support/verifier';

const MIB = 2 ** 20;
const estate = useEstate();
let zone: Zone;
let app: Application;
let verifier: Verifier;

beforeAll(async () => {
  zone = await estate.createZone();
  const disks = ['root', 'data'].map((name) => ({ name, size: '2Gi' }));
  app = await Application.create(estate, zone, 'shop', [{ name: 'db', disks }]);
  verifier = new Verifier(estate, zone, app.vms[0]!);
});

const waitForHealth = (reason: string) =>
  estate.waitFor(
    'quorum',
    ReplicationGroupStatus,
    zone.ref('shop'),
    `to be ${reason}`,
    (group) => group.status?.reason === reason,
  );

describe('verifying', () => {
  test('is refused for a VM that is not protected', async () => {
    const { exitCode, stderr } = await tsrctl(estate, 'verify', 'shop/other');
    expect({ exitCode, stderr }).toEqual({
      exitCode: 1,
      stderr: expect.stringContaining('shop/other is not protected'),
    });
  });

  test('reports corrupted blocks, after which the copy is neither healthy nor failed over to', async () => {
    await verifier.corrupt('cluster2', 0, MIB);
    await verifier.corrupt('cluster2', 1, 1500 * MIB);
    await verifier.corrupt('cluster2', 1, 1501 * MIB);
    expect(await verifier.run({ reportOnly: true })).toMatchObject({
      phase: 'Failed',
      result: 'Different',
      percent: 100,
      disks: [
        { name: 'root', comparedBytes: 2048 * MIB, differingBytes: 4096 },
        { name: 'data', comparedBytes: 2048 * MIB, differingBytes: 8192 },
      ],
    });
    expect((await waitForHealth('CopiesDiffer')).status!.health).toBe('Degraded');
    expect(await app.tryFailover('cluster2', { failoverType: 'unplanned' })).toMatchObject({
      phase: 'Failed',
      undo: { reason: 'WouldLoseData' },
    });
  });

  test('repairs only what is known, with the witness told, and keeps what it overwrites', async () => {
    const { exitCode, stdout, stderr } = await tsrctl(
      estate,
      'verify',
      'shop/db',
      '--only-known-differences',
    );
    expect(exitCode, stderr).toBe(0);
    expect(stdout).toContain('12 KiB differed');
    expect(stdout).toMatch(/data:? +1 GiB +1 GiB +8 KiB/);
    expect(await estate.logs('cluster2/drbd-node-agent')).toMatch(/Noting: sr-\w+-s\w+ is complete/);
    await app.expectHealthyAt('cluster1');
    await waitForHealth('Paired');
    const { status } = (await estate.clients.cluster2.get(DRBDResource, app.vms[0]!))!;
    expect(status!.replica!.snapshots).toMatchObject([{ purpose: 'BeforeRepair' }]);
  });

  test('repairs disks that nothing writes to, under one snapshot that stays until the end', async () => {
    const vm = app.vms[0]!;
    const agentLog = () => estate.logs('cluster2/drbd-node-agent');
    await estate.clients.cluster1.patch(VirtualMachine, vm, { spec: { runStrategy: 'Halted' } });
    await estate.waitForVm(vm, 'cluster1', 'Stopped');
    const before = await agentLog();
    for (const volume of [0, 1]) await verifier.corrupt('cluster2', volume, MIB);
    expect(await verifier.run()).toMatchObject({ result: 'Repaired', differingBytes: 8192 });

    await app.waitForReplicas('cluster2', 'to need no snapshot', ({ snapshots }) =>
      snapshots.every(({ inUse }) => !inUse),
    );
    const added = (await agentLog()).split('\n').filter((line) => !before.includes(line));
    expect(added.join().match(/is complete|have served/g)).toEqual(['is complete', 'have served']);
    expect(added.findLastIndex((line) => line.includes('"resyncAllowed":true'))).toBeLessThan(
      added.findIndex((line) => line.includes('have served')),
    );
    await estate.clients.cluster1.patch(VirtualMachine, vm, { spec: { runStrategy: 'Always' } });
    await app.expectHealthyAt('cluster1');
  });

  test('goes on after a lost link and a restart of the agents, and ends when the group fails over', async () => {
    await app.limitResync('8Mi');
    const slow = await verifier.request();
    await verifier.waitFor(slow, 'to make progress', ({ percent }) => percent);
    const queued = await verifier.request();
    await verifier.waitFor(queued, 'to queue', ({ message }) => message?.includes(slow.metadata.name));
    await estate.clients.quorum.patch(ReplicaVerification, queued, { spec: { abort: true } });

    await estate.fault('link-down');
    const paused = await verifier.waitFor(slow, 'to pause', ({ message }) => message?.startsWith('Paused'));
    await estate.fault('kill', 'drbd-node-agent');
    await estate.fault('link-up');
    const resumed = await verifier.waitFor(slow, 'to go on', ({ percent }) => percent! > paused.percent!);
    expect(resumed.differingBytes).toBe(0);

    await app.failover('cluster2');
    expect(await verifier.end(slow)).toMatchObject({ phase: 'Aborted', message: 'A failover took over.' });
    await app.limitResync(null);
    // The guest can read nothing from a disk with a corrupted block, so this also shows the repair.
    await app.expectHealthyAt('cluster2');
  });

  test('clears known differences by itself once a resync has mended them', async () => {
    await verifier.corrupt('cluster1', 0, MIB);
    expect(await verifier.run({ reportOnly: true })).toMatchObject({ result: 'Different' });
    await estate.fault('link-down');
    await app.waitForReplicas(
      'cluster2',
      'to write alone',
      ({ connection, frozen }) => connection !== 'Connected' && !frozen,
    );
    await estate.fault('link-up');
    await app.expectHealthyAt('cluster2');
    expect(await verifier.run()).toMatchObject({
      phase: 'Completed',
      result: 'Identical',
      differingBytes: 0,
    });
  });
});

describe('kept snapshots', () => {
  const listed = async (goal: string, holds: (snapshot: any) => boolean) => {
    const ref = zone.requestRef(app.vms[0]!);
    const { status } = await estate.waitFor('quorum', ProtectionRequest, ref, goal, (request) =>
      request.status?.keptSnapshots?.some(holds),
    );
    return status!.keptSnapshots!.find(holds)!;
  };
  const discard = (snapshotName: string, acceptDataLoss: boolean) =>
    estate.clients.quorum.create(SnapshotDiscard, {
      metadata: zone.ref('discard'),
      spec: { virtualMachineRef: app.vms[0]!, snapshotName, acceptDataLoss },
    });
  const members = async (site: ClusterId, name: string) => {
    const thin = await Promise.all(estate.machines[site].map(({ host }) => new Lvm(host).list()));
    const ofClaims = await estate.clients[site].list(VolumeSnapshot, { namespace: 'shop' });
    return [...thin.flat(), ...ofClaims.map(({ metadata }) => metadata)].filter((each) =>
      each.name.startsWith(name),
    );
  };

  test('the way back from a resync is listed, and is not discarded by any order', async () => {
    await estate.fault('link-down');
    const snapshot = await listed('to list the way back', ({ inUse }) => inUse);
    expect(snapshot).toMatchObject({ cluster: 'cluster1', purpose: 'BeforeResync', sizeBytes: 4096 * MIB });
    await expect(discard(snapshot.name, true)).rejects.toThrow('only way back');
    await expect(discard('other', true)).rejects.toThrow(
      new RegExp(`no kept snapshot other. It has .*${snapshot.name}`),
    );

    const { metadata } = await estate.clients.cluster1.patch(DRBDResource, app.vms[0]!, {
      spec: { discardSnapshots: [snapshot.name] },
    });
    await app.waitForReplicas(
      'cluster1',
      'to see the order',
      (replica) => replica.observedGeneration >= metadata.generation!,
    );
    expect(await members('cluster1', snapshot.name)).toHaveLength(2);
  });

  test('divergent data is discarded only with acceptDataLoss', async () => {
    await app.waitForDegraded();
    await app.waitForWrites();
    await app.failover('cluster1', { failoverType: 'unplanned', acceptDataLoss: true });
    await estate.fault('link-up');
    const { name } = await listed(
      'to list divergent data',
      ({ purpose, inUse }) => purpose === 'Diverged' && !inUse,
    );
    expect((await tsrctl(estate, 'snapshots', 'list', 'shop/db')).stdout).toMatch(
      new RegExp(`${name} +shop/db .* Diverged +4 GiB +no +\\d+[sm]`),
    );
    await expect(discard(name, false)).rejects.toThrow('is the only copy of writes');
    expect((await tsrctl(estate, 'snapshots', 'discard', name, '--yes')).stderr).toContain(
      '--accept-data-loss',
    );
    expect(await members('cluster2', name)).toHaveLength(2);

    const { exitCode, stdout, stderr } = await tsrctl(
      estate,
      'snapshots',
      'discard',
      name,
      '--accept-data-loss',
      '--yes',
    );
    expect(exitCode, stderr).toBe(0);
    expect(stdout).toContain('gone for good');
    expect(await members('cluster2', name)).toEqual([]);
  });
});

describe('who asked', () => {
  const as = (user: string, ...args: string[]) =>
    estate.tryKubectl('quorum', ['-n', zone.namespace, `--as=${user}`, '--as-group=system:masters', ...args]);
  const setMembers = (members: object[]) => [
    'patch',
    'pg/shop',
    '--type=merge',
    '-p',
    JSON.stringify({ spec: { virtualMachines: members } }),
  ];
  const records = async () =>
    (await estate.clients.quorum.list(Event, { namespace: zone.namespace }))
      .filter(({ reason }) =>
        /^(Protect|Unprotect)Requested$|^Group(Created|Edited|Deleted)$/.test(reason ?? ''),
      )
      .map(({ message }) => message!);

  test('is recorded once for each change, and not for a dry run, a refusal or a forgery', async () => {
    const vm = app.vms[0]!;
    const request = `pr/${zone.requestRef(vm).name}`;
    const forge = ['annotate', '--overwrite', `${Annotations.requestedBy}=someone-else`];
    expect((await as('dry', ...setMembers([]), '--dry-run=server')).exitCode).toBe(0);
    expect((await as('dry', 'delete', request, '--dry-run=server')).exitCode).toBe(0);
    expect((await as('refused', ...setMembers([{ ...vm, name: 'other' }]))).exitCode).toBe(1);
    expect((await as('refused', 'delete', 'pg/shop')).exitCode).toBe(1);
    expect((await as('forger', forge[0]!, request, ...forge.slice(1))).stderr).toContain('records who asked');

    expect((await as('editor', ...setMembers([]))).exitCode).toBe(0);
    await as('forger', forge[0]!, 'pg/shop', ...forge.slice(1));
    const group = await estate.clients.quorum.get(ProtectionGroup, zone.ref('shop'));
    expect(group!.metadata.annotations![Annotations.requestedBy]).toBe('editor');
    expect((await as('remover', 'delete', 'pg/shop', request, '--wait=false')).exitCode).toBe(0);

    const all = await waitFor('five records', records, ({ length }) => length >= 5);
    expect(all.sort()).toEqual(
      expect.arrayContaining([
        expect.stringMatching(/^(?!An unknown)\S+ asked to protect shop\/db\.$/),
        expect.stringMatching(/^(?!An unknown)\S+ created the group shop with shop\/db\.$/),
        'editor edited the group shop: removed shop/db.',
        'remover deleted the group shop.',
        `remover asked to unprotect ${vmKey(vm)}.`,
      ]),
    );
    expect(all).toHaveLength(5);
    await waitFor(
      'the log line',
      () => estate.logs('quorum-control-plane'),
      (log) => log.includes('remover asked to unprotect'),
    );
  });

  test('a deletion does not wait for a quorum manager', async () => {
    await estate.clients.quorum.create(ProtectionGroup, {
      metadata: zone.ref('spare'),
      spec: { virtualMachines: [] },
    });
    await estate.fault('hang', 'quorum-control-plane');
    expect(await as('remover', 'delete', 'pg/spare')).toMatchObject({ exitCode: 0 });
    await estate.fault('resume', 'quorum-control-plane');
  });
});
