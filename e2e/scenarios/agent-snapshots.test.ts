// No write may tear a site's only whole copy. The agent's reconciler on two simulated machines, with no API server.
import { DEFAULT_STORAGE } from '@site-recovery/api';
import { resourceFolder } from '@site-recovery/drbd';
import { sleep } from '@site-recovery/kube';
import { describe, it } from 'vitest';
import { addDisk, dropDisk, stopAndDemote } from './test/agent-flows';
import { newPair, SAFE, type Pair } from './test/agent-pair';
import { RESOURCE, type Site } from './test/agent-site';

const purposes = (site: Site) => site.status?.snapshots?.map(({ purpose }) => purpose);
const failing = (pattern: RegExp) => (command: string) => pattern.test(command) && { exitCode: 5 };
const kernelOf = (site: Site) => site.shell('drbdsetup', 'events2', '--now', '--statistics', 'all');

/** `a` has written alone, died, and lost the VM. */
async function diverge(pair: Pair) {
  await pair.protect();
  await pair.degrade(pair.a);
  await pair.a.losePower();
  await pair.hardware.setReplicationLink(true);
  pair.move(pair.b, { acceptDataLoss: true });
  await pair.startVm(pair.b);
  return (await pair.writes()).lost;
}

/** How many of the acknowledged writes a guest finds on these LVs of a site whose agent is stopped. */
async function lostOn(pair: Pair, site: Site, names: string[]) {
  const paths = names.map((name) => `${DEFAULT_STORAGE.volumeGroup}/${name}`);
  await site.shell('lvchange', '--activate', 'y', '--ignoreactivationskip', ...paths);
  const volumes = paths.map((path, at) => ({
    podUid: 'reader',
    persistentVolumeName: `kept-${at}`,
    mode: 'Block' as const,
    source: { localPath: `/dev/${path}` },
  }));
  await pair.bootOn(site, volumes);
  return (await pair.writes()).lost;
}

describe.for([
  ['left alone', false],
  ['killed after every change that it makes', true],
] as const)(
  'with claims that cannot be snapshotted, an agent that is %s',
  { concurrent: true },
  ([, killing]) => {
    it('resyncs into an overlay, and gives the claims back with every write', async (context) => {
      const pair = await newPair(context, killing);
      const { a, b } = pair;
      a.canSnapshot = false;
      await pair.protect();
      await pair.plannedFailover(a, b);
      await pair.degrade(b);
      await pair.reports(a, () => purposes(a)?.length);
      await pair.hardware.setReplicationLink(true);
      await pair.paired();
      await pair.plannedFailover(b, a);

      await stopAndDemote(pair, a);
      a.order({ state: 'Prepared' });
      await pair.reports(a, ({ state }) => state === 'Prepared');
      await pair.bootOn(a, [await a.hold(0, 'vm'), await a.hold(1, 'vm')], null);
      context.expect(await pair.writes()).toMatchObject(SAFE);
    });

    it('keeps divergent data in thin copies', async (context) => {
      const pair = await newPair(context, killing);
      const { a, b } = pair;
      a.canSnapshot = false;
      const lost = await diverge(pair);
      const ofOldOwner = (await pair.writes()).acknowledged;
      await a.boot();
      await pair.paired();
      await pair.plannedFailover(b, a);
      context.expect(await pair.writes()).toMatchObject({ lost, dualWriters: 0 });

      await pair.stopVm(a);
      const [{ name, purpose }] = a.status!.snapshots! as [{ name: string; purpose: string }];
      const sinceThen = (await pair.writes()).acknowledged - ofOldOwner;
      context.expect(purpose).toBe('Diverged');
      // The new owner's first writes came before the count.
      context.expect(await lostOn(pair, a, [`${name}-0`, `${name}-1`])).toBeLessThan(sinceThen + 20);
    });
  },
);

describe.concurrent('an overlay', () => {
  it('that is still being laid when its site is promoted loses none of the VM’s writes', async (context) => {
    const pair = await newPair(context);
    const { a, b } = pair;
    a.canSnapshot = false;
    await pair.protect();
    await pair.plannedFailover(a, b);
    let letGo: ((value?: unknown) => void) | undefined;
    a.intercept = (command) => !letGo && command.startsWith('lvcreate') && new Promise((go) => (letGo = go));
    await b.losePower();
    await pair.until('LVM to be asked', () => letGo);
    pair.move(a);
    await pair.startVm(a);
    letGo!();
    await pair.until('the merge', () => a.history.some((line) => line.includes('Done: merge-overlay')));
    await pair.writesGoOn();

    await a.losePower();
    await a.boot();
    await pair.startVm(a);
    context.expect(await pair.writes()).toMatchObject(SAFE);
    context.expect((await a.volumeNames()).join()).not.toContain('overlay');
  });

  it('that breaks over divergent data leaves the claims as the way back', async (context) => {
    const pair = await newPair(context);
    const { a, b } = pair;
    a.canSnapshot = false;
    await diverge(pair);
    a.intercept = failing(/^dd .*sparse/);
    await a.boot();
    await pair.reports(
      a,
      ({ snapshots, problem }) => problem?.includes('dd') && snapshots?.[0]?.inUse === false,
    );

    await a.losePower();
    for (const site of pair.sites) site.order({ maxResyncRate: '1Ki' });
    a.intercept = (command) => {
      if (!command.startsWith('dmsetup status')) return undefined;
      a.intercept = failing(/^dd .*sparse/);
      return { stdout: '0 1 snapshot Invalid' };
    };
    await a.boot();
    await pair.until('a resync', async () => (await kernelOf(a)).includes('SyncTarget'));
    await b.losePower();
    await pair.reports(a, ({ usable }) => usable === 'FromSnapshot');
    pair.move(a, { acceptDataLoss: true });
    await pair.startVm(a);
    context.expect(purposes(a)).toEqual(['Diverged']);
  });
});

describe.concurrent('a standby', () => {
  it('takes no write to any of its disks while its agent is down and has no snapshot', async (context) => {
    const pair = await newPair(context);
    const { a, b } = pair;
    await pair.protect();
    await pair.reports(b, () => true);
    await pair.until('the hold', async () =>
      (await b.machine.host.list(resourceFolder(RESOURCE))).includes('hold-reconnect'),
    );
    b.kill();
    await pair.degrade(a);
    const written = async () => (await kernelOf(b)).match(/written:\d+/g);
    const before = await written();
    await pair.hardware.setReplicationLink(true);
    await pair.writesGoOn();
    await sleep(500);
    context.expect([await written(), a.status?.connection]).toEqual([before, 'Connecting']);

    b.apiUp = false;
    b.start();
    await pair.reports(a, (status) => status.volumes?.every(({ peerDisk }) => peerDisk === 'UpToDate'));
    context.expect(b.history.join('\n')).toMatch(/is complete[^]*"resyncAllowed":true/);
  });

  it('is not resynced for as long as it cannot take a snapshot, and production goes on', async (context) => {
    const pair = await newPair(context);
    const { a, b } = pair;
    await pair.protect();
    b.intercept = failing(/^lvcreate/);
    await pair.degrade(a);
    await pair.hardware.setReplicationLink(true);
    await pair.reports(b, ({ problem }) => problem?.includes('The resync waits for a snapshot'));
    await pair.writesGoOn();
    context.expect(b.status?.usable).toBe('Yes');
    context.expect(await kernelOf(b)).not.toContain('Inconsistent');
    b.intercept = undefined;
    await pair.paired();
  });

  it.for([
    ['in a resync', '1Ki'],
    ['before it has flushed a resync', undefined],
  ])('that loses power %s takes a full one', async ([, maxResyncRate], context) => {
    const pair = await newPair(context);
    const { a, b } = pair;
    await pair.protect();
    for (const site of pair.sites) site.order({ maxResyncRate });
    await pair.degrade(a);
    await pair.reports(b, () => purposes(b)?.length);
    b.intercept = failing(/^sync /);
    await pair.hardware.setReplicationLink(true);
    await pair.reports(b, ({ volumes, problem }) =>
      maxResyncRate ? volumes?.[0]?.replication === 'SyncTarget' : problem?.includes('sync'),
    );
    context.expect(purposes(b)).toEqual(['BeforeResync']);

    await b.losePower();
    await b.machine.powerOn();
    // A block that the resync had written, and that the disk had only in its cache.
    const damage = 'bs=4096 seek=1 count=1 oflag=direct conv=notrunc status=none'.split(' ');
    await b.shell(
      'dd',
      'if=/dev/urandom',
      `of=/dev/${DEFAULT_STORAGE.volumeGroup}/${RESOURCE}-data-0`,
      ...damage,
    );
    b.intercept = undefined;
    for (const site of pair.sites) site.order({ maxResyncRate: undefined });
    b.start();
    await pair.paired();
    await pair.plannedFailover(a, b);
    context.expect(await pair.writes()).toMatchObject(SAFE);
  });

  it('can be booted without an added disk, though the link was cut in that disk’s first sync', async (context) => {
    const pair = await newPair(context);
    const { a, b } = pair;
    await pair.protect();
    const before = (await pair.writes()).acknowledged;
    for (const site of pair.sites) site.order({ maxResyncRate: '1Ki' });
    await addDisk(pair, a, b, 2);
    await pair.degrade(a);
    await pair.dieOnceTorn(a, b);
    context.expect([b.status?.usable, b.volume(2)?.joining]).toEqual(['No', true]);

    dropDisk(b, 2);
    await pair.reports(b, ({ usable }) => usable === 'FromSnapshot');
    pair.move(b, { acceptDataLoss: true });
    await pair.startVm(b);
    const { acknowledged, lost } = await pair.writes();
    context.expect(acknowledged - lost).toBeGreaterThan(before);
  });

  it('finds its kept snapshots again after its state is lost, and does not remove them', async (context) => {
    const pair = await newPair(context);
    const { a } = pair;
    await diverge(pair);
    await a.boot();
    await pair.paired();
    const kept = [...a.volumeSnapshots];
    a.kill();
    a.status = undefined;
    await a.machine.host.remove(`${resourceFolder(RESOURCE)}/state.json`);
    a.start();
    await pair.paired();
    context.expect(purposes(a)).toEqual(['Diverged']);

    a.order({ discardData: true }, true);
    await pair.reports(a, ({ state }) => state === 'Removed');
    context.expect([...a.volumeSnapshots]).toEqual(kept);
    context.expect(kept).toHaveLength(2);
  });

  it('whose claims another pod has used keeps what they hold, and takes a full resync', async (context) => {
    const pair = await newPair(context);
    const { a, b } = pair;
    await pair.protect();
    await pair.plannedFailover(a, b);
    a.otherUsers = ['intruder'];
    a.serve({ claimUsers: { pods: ['intruder'], count: 1 } });
    await pair.reports(b, ({ request, released }) => request && request.number !== released?.number);
    await pair.reports(a, ({ usable, problem }) => usable === 'No' && problem?.includes('intruder'));
    const device = '/var/lib/kubelet/pods/holder/volumeDevices/kubernetes.io~csi/pv-claim0';
    const damage = 'bs=4096 seek=1 count=1 oflag=direct conv=notrunc status=none'.split(' ');
    await a.shell('dd', 'if=/dev/urandom', `of=${device}`, ...damage);

    a.otherUsers = [];
    a.serve({ claimUsers: { count: 2 } });
    await pair.paired();
    await pair.plannedFailover(b, a);
    context.expect([await pair.writes(), purposes(a)]).toMatchObject([SAFE, ['Diverged']]);
  });
});
