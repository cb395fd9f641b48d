// The agent's reconciler on two simulated machines, with no API server.
import { resourceFilePath, resourceFolder } from '@site-recovery/drbd';
import { sleep } from '@site-recovery/kube';
import { describe, it } from 'vitest';
import { newPair, SAFE } from './test/agent-pair';
import { DISK_BYTES, RESOURCE, type Site } from './test/agent-site';

const purposes = (site: Site) => site.status?.snapshots?.map(({ purpose }) => purpose);
const adm = (site: Site, command: string, target = RESOURCE) =>
  site.shell('drbdadm', '-c', resourceFilePath(RESOURCE), command, target);

describe.for([
  ['left alone', false],
  ['killed after every change that it makes', true],
] as const)('an agent that is %s', { concurrent: true }, ([, killing]) => {
  it('protects, fails over, fails back and removes all that it made', async (context) => {
    const { expect } = context;
    const pair = await newPair(context, killing);
    const { a, b } = pair;
    await pair.protect();
    await pair.plannedFailover(a, b);
    pair.nextAct();
    await pair.plannedFailover(b, a);
    expect(await pair.writes()).toMatchObject(SAFE);

    await pair.stopVm(a);
    pair.nextAct();
    for (const site of pair.sites) site.order({ discardData: true }, true);
    for (const site of pair.sites) {
      await pair.reports(site, (status) => status.state === 'Removed');
      expect(await site.volumeNames()).toEqual([]);
      expect(await site.shell('dmsetup', 'table')).not.toContain(RESOURCE);
      expect(await site.machine.host.list(resourceFolder(RESOURCE))).toEqual([]);
      expect(site.volumeSnapshots.size).toBe(0);
      expect(site.kills > 20).toBe(killing);
    }
    const image = '/var/lib/kubelet/pods/holder/volumes/kubernetes.io~csi/pv-claim1/mount/disk.img';
    expect(await a.shell('losetup', '--noheadings', '--output', 'NAME', '--associated', image)).toBe('');
  });

  it('goes on alone after a grant, and heals when the link returns', async (context) => {
    const pair = await newPair(context, killing);
    await pair.protect();
    await pair.degrade(pair.a);
    await pair.reports(pair.b, () => purposes(pair.b)?.includes('BeforeResync'));
    await pair.hardware.setReplicationLink(true);
    await pair.paired();
    await pair.until('no snapshot is left', async () => (await pair.b.volumeNames()).length === 4);
    await pair.plannedFailover(pair.a, pair.b);
    context.expect(await pair.writes()).toMatchObject(SAFE);
  });

  it('takes over from a dead site, which rejoins with no divergent data', async (context) => {
    const pair = await newPair(context, killing);
    const { a, b } = pair;
    await pair.protect();
    await a.losePower();
    pair.move(b);
    await pair.startVm(b);
    await a.boot();
    await pair.paired();
    await pair.plannedFailover(b, a);
    context.expect(await pair.writes()).toMatchObject(SAFE);
    context.expect(purposes(a)).toEqual([]);
  });

  it('takes over from a live site that hears nothing, which then stands down', async (context) => {
    const pair = await newPair(context, killing);
    const { a, b } = pair;
    await pair.protect();
    a.apiUp = false;
    pair.move(b);
    await pair.startVm(b);
    a.apiUp = true;
    a.order({});
    await pair.reports(a, (status) => status.role === 'Secondary');
    await pair.stopVm(a);
    await pair.paired();
    await pair.plannedFailover(b, a);
    context.expect(await pair.writes()).toMatchObject(SAFE);
    context.expect(purposes(a)).toEqual([]);
  });

  it('keeps the divergent data of a site that wrote alone and was given up', async (context) => {
    const { expect } = context;
    const pair = await newPair(context, killing);
    const { a, b } = pair;
    await pair.protect();
    await pair.degrade(a);
    await a.losePower();
    await pair.hardware.setReplicationLink(true);
    pair.move(b, { acceptDataLoss: true });
    await pair.startVm(b);
    const { lost } = await pair.writes();
    expect(lost).toBeGreaterThan(0);

    await a.boot();
    await pair.paired();
    expect(purposes(a)).toEqual(['Diverged']);
    await pair.plannedFailover(b, a);
    expect(await pair.writes()).toMatchObject({ lost, dualWriters: 0 });
    const kept = a.status?.snapshots?.[0]?.name;
    expect([...a.volumeSnapshots]).toEqual([`${kept}-0`, `${kept}-1`]);
  });

  it.for(['thin snapshots', 'VolumeSnapshots', 'claims beneath an overlay'])(
    'goes back to its %s when the source dies in a resync, and only with acceptDataLoss',
    async (kind, context) => {
      const { expect } = context;
      const pair = await newPair(context, killing);
      pair.a.canSnapshot = kind === 'VolumeSnapshots';
      await pair.protect();
      const [a, b] = kind === 'thin snapshots' ? [pair.a, pair.b] : [pair.b, pair.a];
      if (a !== pair.a) await pair.plannedFailover(b, a);
      const before = (await pair.writes()).acknowledged;
      await pair.dieInResync(a, b);
      expect(b.status?.usable).toBe('FromSnapshot');
      pair.move(b);
      await pair.reports(b, (status) => status.problem?.includes('not whole'));
      expect(b.status?.role).toBe('Secondary');

      pair.nextAct();
      const atDeath = (await pair.writes()).acknowledged;
      b.order({ acceptDataLoss: true });
      await pair.startVm(b);
      const { lost } = await pair.writes();
      expect(lost).toBeLessThanOrEqual(atDeath - before);

      await a.boot();
      await pair.paired();
      expect(purposes(a)).toEqual(['Diverged']);
      await pair.plannedFailover(b, a);
      expect(await pair.writes()).toMatchObject({ lost, dualWriters: 0 });
    },
  );
});

describe.concurrent('an agent', () => {
  it('stays frozen with no witness, across a restart, until the override answers', async (context) => {
    const { expect } = context;
    const pair = await newPair(context);
    const { a } = pair;
    await pair.protect();
    pair.witnessUp = false;
    await pair.hardware.setReplicationLink(false);
    await pair.reports(a, (status) => status.frozen && status.request?.reason === 'PeerLost');
    const { acknowledged } = await pair.writes();
    const { incarnation, number } = a.status!.request!;
    a.start();
    a.order({ override: { incarnation, number: number - 1, reason: 'for an older request' } });
    await pair.reports(a, (status) => status.frozen);
    await sleep(500);
    expect(await pair.writes()).toMatchObject({ acknowledged });

    a.order({ override: { incarnation, number, reason: 'both are down' } });
    await pair.writesGoOn();
    await pair.reports(a, (status) => !status.frozen);
    expect(a.status?.overridden).toMatchObject({ incarnation, number, reason: 'both are down' });
  });

  it('resumes with no grant when the link returns', async (context) => {
    const pair = await newPair(context);
    await pair.protect();
    pair.witnessUp = false;
    await pair.hardware.setReplicationLink(false);
    await pair.reports(pair.a, (status) => status.frozen && status.request?.reason === 'PeerLost');
    await pair.hardware.setReplicationLink(true);
    await pair.writesGoOn();
    await pair.paired();
    context.expect(await pair.a.machine.host.list(`${resourceFolder(RESOURCE)}/calls`)).toEqual(['.keep']);
  });

  it('asks, and lifts the freeze itself, when the handler has died', async (context) => {
    const pair = await newPair(context);
    const { a } = pair;
    await pair.protect();
    pair.witnessUp = false;
    await pair.hardware.setReplicationLink(false);
    await pair.reports(a, (status) => status.frozen && status.request?.reason === 'PeerLost');
    const first = a.status!.request!.number;
    const calls = `${resourceFolder(RESOURCE)}/calls`;
    const call = (await a.machine.host.list(calls)).find((name) => name.startsWith('fence-peer'));
    await a.machine.host.remove(`${calls}/${call}`);
    await pair.reports(a, (status) => status.request!.number > first);
    context.expect(a.status?.frozen).toBe(true);
    pair.witnessUp = true;
    pair.answer();
    await pair.writesGoOn();
  });

  it('remembers across a reboot that a disk was lost, until it is resynced', async (context) => {
    const { expect } = context;
    const pair = await newPair(context);
    const { a, b } = pair;
    await pair.protect();
    await adm(b, 'detach', `${RESOURCE}/1`);
    await pair.reports(a, (status) => status.request?.reason === 'PeerDiskBehind');
    await pair.reports(b, (status) => status.usable === 'No');
    await b.losePower();
    await pair.hardware.setReplicationLink(false);
    await b.boot();
    await pair.reports(b, (status) => status.state === 'Up');
    expect(b.status?.usable).toBe('No');
    await pair.hardware.setReplicationLink(true);
    await pair.paired();
    expect(b.status?.usable).toBe('Yes');
  });

  it('attaches a detached disk again', async (context) => {
    const pair = await newPair(context);
    await pair.protect();
    await adm(pair.b, 'detach', `${RESOURCE}/0`);
    await pair.reports(pair.a, (status) => status.request?.reason === 'PeerDiskBehind');
    await pair.paired();
    await pair.plannedFailover(pair.a, pair.b);
    context.expect(await pair.writes()).toMatchObject(SAFE);
  });

  it('asks again after a reboot, though DRBD remembers the peer as Outdated', async (context) => {
    const pair = await newPair(context);
    const { a } = pair;
    await pair.protect();
    await pair.degrade(a);
    const granted = a.status!.request!.number;
    pair.witnessUp = false;
    await a.losePower();
    await a.boot();
    await pair.reports(a, (status) => status.request!.number > granted);
    await sleep(500);
    context.expect(a.status).toMatchObject({ role: 'Secondary', request: { reason: 'Promotion' } });
    pair.witnessUp = true;
    pair.answer();
    await pair.startVm(a);
    context.expect(await pair.writes()).toMatchObject(SAFE);
  });

  it('measures the claims, and does not attach while another pod uses one', async (context) => {
    const { expect } = context;
    const pair = await newPair(context);
    const { a } = pair;
    await pair.prepare();
    expect(a.status?.volumes?.map(({ backingBytes }) => backingBytes)).toEqual([DISK_BYTES, DISK_BYTES]);
    a.otherUsers = ['virt-launcher-vm'];
    a.order({ state: 'Up', role: 'Primary', seed: true });
    await pair.reports(a, (status) => status.problem?.includes('virt-launcher-vm'));
    expect(await a.shell('dmsetup', 'table')).not.toContain('gate');
    a.otherUsers = [];
    await pair.startVm(a);
  });

  it('does not put its old metadata over a claim that was bound anew', async (context) => {
    const pair = await newPair(context);
    const { a } = pair;
    await pair.protect();
    await a.losePower();
    a.volumePrefix = 'another';
    await a.boot();
    await pair.reports(a, (status) => status.problem?.includes('now bound to another-claim0'));
    context.expect(a.status).toMatchObject({ state: 'Prepared', usable: 'No' });
  });

  it('never demotes the owner by force, and ignores a spec from an older record', async (context) => {
    const pair = await newPair(context);
    const { a } = pair;
    await pair.protect();
    a.order({ role: 'Secondary', revision: 5 });
    await pair.reports(a, (status) => status.problem?.includes('still open'));
    a.order({ role: 'Primary' });
    await pair.reports(a, (status) => !status.problem);
    a.order({ owner: 'cluster2', revision: 4 });
    await pair.until('the refusal', () => a.status?.problem?.includes('revision 4 is ignored'));
    await pair.writesGoOn();
    context.expect(a.status).toMatchObject({ role: 'Primary', observedRevision: 5 });
  });

  it('adopts a running Primary when the node’s state is lost, as a new incarnation', async (context) => {
    const { expect } = context;
    const pair = await newPair(context);
    const { a } = pair;
    await pair.protect();
    const { incarnation } = a.status!.request!;
    a.kill();
    await a.machine.host.remove('/var/lib/site-recovery/resources');
    a.start();
    await pair.reports(a, (status) => status.released && status.released.incarnation !== incarnation);
    await pair.degrade(a);
    expect(await pair.writes()).toMatchObject(SAFE);
  });

  it('keeps writes that only it has, even when deleted with discardData', async (context) => {
    const pair = await newPair(context);
    const { a, b } = pair;
    await pair.protect();
    await pair.plannedFailover(a, b);
    await pair.degrade(b);
    await b.losePower();
    pair.move(a, { acceptDataLoss: true });
    b.order({ discardData: true }, true);
    await b.boot();
    await pair.reports(b, (status) => status.state === 'Removed');
    context.expect(await b.volumeNames()).toEqual([`${RESOURCE}-data-0`, `${RESOURCE}-data-1`]);
  });

  it('keeps the data LVs when deleted without discardData', async (context) => {
    const pair = await newPair(context);
    await pair.protect();
    pair.b.order({}, true);
    await pair.reports(pair.b, (status) => status.state === 'Removed');
    context.expect(await pair.b.volumeNames()).toEqual([`${RESOURCE}-data-0`, `${RESOURCE}-data-1`]);
    await pair.writesGoOn();
  });
});
