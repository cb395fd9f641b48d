import { setTimeout as sleep } from 'node:timers/promises';
import { dataVolumeName, volumePath } from '@site-recovery/drbd';
import { waitFor, type Hardware } from '@site-recovery/sandbox';
import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { registerNodeCases } from './node';
import { Pair } from './pair';
import { registerResyncCases } from './resync';
import { CLAIMS, DISK_BYTES, DRBD_DEVICES, RESOURCE, type Site } from './site';
import { registerTunnelCases } from './tunnels';
import { registerVerifyCases } from './verify';

/** Long enough for any guest to write several times, were it able to. */
const QUIET_MS = 700;
const NOTHING_LOST = { lost: 0, dualWriters: 0 };

/**
 * What the product relies on DRBD, LVM and the host helper to do. The same cases run on the simulated machines
 * and on real kernels, which keeps the simulator honest. They share one resource, and run in order.
 */
export function registerHostSuite(hardware: () => Hardware | Promise<Hardware>) {
  let pair: Pair;
  let origin: Site;
  let standby: Site;

  beforeAll(async () => {
    pair = new Pair(await hardware());
    ({ origin, standby } = pair);
    await pair.createDisks();
  });

  async function expectNoAcknowledgements(vm: string) {
    await sleep(QUIET_MS / 2);
    const before = await pair.writes(vm);
    await sleep(QUIET_MS);
    expect((await pair.writes(vm)).acknowledged).toBe(before.acknowledged);
  }

  /** Both sites are told that they may write alone, which the witness exists to prevent. */
  async function grantBothSites(vm: string) {
    await pair.run(vm, origin);
    await origin.helper.grant(await pair.cutLink(origin));
    await pair.moreWrites(vm);
    expect(await standby.disks()).toBe('UpToDate');
    await standby.promote('granted');
  }

  it('makes a device file again that udev has removed', async () => {
    const [volume] = await standby.ownVolumes();
    const { host } = standby.machine;
    await host.remove(volumePath(volume!));
    await standby.lvm.makeDeviceFiles([volume!]);
    expect(await host.stat(volumePath(volume!))).toMatchObject({ type: 'block-device' });
  });

  it('syncs disks that already hold data, behind the running guest', async () => {
    const vm = 'suite/first-sync';
    await origin.startGuest(vm, CLAIMS);
    await pair.moreWrites(vm);
    await origin.stopGuest();

    await pair.bringUp();
    expect((await origin.status()).volumes.map(({ sizeKiB }) => sizeKiB * 1024)).toEqual([
      DISK_BYTES,
      DISK_BYTES,
    ]);
    await expect(origin.promote('granted')).rejects.toThrow(/exited with 17.*Need access to UpToDate data/);

    // DRBD 8.4 promotes one volume at a time, and the second waits for the first one's resync to begin.
    const promoted = origin.promote('granted', { force: true });
    await standby.helperCall('before-resync-target');
    expect(await standby.disks()).toBe('Inconsistent');
    await standby.allowResync(true);
    await promoted;
    expect(await pair.run(vm, origin)).toMatchObject(NOTHING_LOST);
    await pair.inSync();

    expect(await pair.move(vm, origin, standby)).toMatchObject(NOTHING_LOST);
    const copy = (await standby.ownVolumes()).find(({ name }) => name === dataVolumeName(RESOURCE, 0))!;
    expect(copy.usedBytes).toBeGreaterThan(0);
    expect(copy.usedBytes).toBeLessThan(DISK_BYTES);
  });

  describe('once in sync', () => {
    // Or their records would show on the link in later cases.
    afterAll(() => pair.both((site) => site.stopGuest()));
    beforeEach(() => pair.reset(), 120_000);

    it('swaps roles only when the Primary has let go of its devices', async () => {
      const vm = 'suite/role-swap';
      await pair.run(vm, origin);
      await expect(standby.promote('granted')).rejects.toThrow(
        /exited with 11.*Multiple primaries not allowed/,
      );
      await expect(standby.startGuest(vm)).rejects.toThrow(/medium type|EMEDIUMTYPE|read-only|EROFS/i);
      await expect(origin.drbd.demote(RESOURCE)).rejects.toThrow(/exited with 11.*held open/);

      await origin.haltGuest();
      await expect(origin.drbd.demote(RESOURCE)).rejects.toThrow(/held open/);
      await expect(origin.drbd.down(RESOURCE)).rejects.toThrow(/held open/);

      await standby.stopGuest();
      expect(await pair.move(vm, origin, standby)).toMatchObject(NOTHING_LOST);
    });

    registerVerifyCases(() => pair);
    registerNodeCases(() => pair);
    registerTunnelCases(() => pair);
    registerResyncCases(() => pair);

    it('freezes the Primary when the link is lost, until its helper is granted', async () => {
      const vm = 'suite/freeze';
      await pair.run(vm, origin);
      await standby.allowResync(false);
      const call = await pair.cutLink(origin);
      expect(await origin.status()).toMatchObject({ role: 'Primary', frozen: true });
      await expectNoAcknowledgements(vm);
      await expect(standby.promote('refused')).rejects.toThrow(/exited with 11.*peer is not outdated/);

      await origin.helper.grant(call);
      await pair.moreWrites(vm);
      const alone = await origin.status();
      expect(alone).toMatchObject({
        frozen: false,
        volumes: [{ peerDisk: 'Outdated' }, { peerDisk: 'Outdated' }],
      });
      expect(alone.volumes[0]!.outOfSyncKiB).toBeGreaterThan(0);
      expect((await origin.helper.read()).calls).toEqual([]);

      // The helper is asked before the resync tears the copy, which is when the agent takes its snapshots.
      await pair.hardware.setReplicationLink(true);
      await standby.helperCall('before-resync-target');
      expect(await standby.disks()).not.toContain('Inconsistent');
      await standby.allowResync(true);
      await pair.inSync();
      expect(await pair.move(vm, origin, standby)).toMatchObject(NOTHING_LOST);
    });

    it('thaws without a grant when the link returns', async () => {
      const vm = 'suite/thaw';
      await pair.run(vm, origin);
      await origin.helper.dismiss(await pair.cutLink(origin));
      await expectNoAcknowledgements(vm);

      await pair.hardware.setReplicationLink(true);
      await pair.inSync();
      await pair.moreWrites(vm);
      expect(await pair.move(vm, origin, standby)).toMatchObject(NOTHING_LOST);
    });

    it('loses acknowledged writes when a copy that only says UpToDate is promoted', async () => {
      const vm = 'suite/hole';
      await grantBothSites(vm);
      await origin.stopAndDemote();
      const report = await pair.run(vm, standby);
      expect(report.lost).toBeGreaterThanOrEqual(3);
      expect(report.lost).toBeLessThan(report.acknowledged);
      expect(report.dualWriters).toBe(0);
      await pair.rejoin(origin);
    });

    it('refuses a split brain until one side discards its data', async () => {
      const vm = 'suite/split-brain';
      await grantBothSites(vm);
      await standby.startGuest(vm);
      await waitFor(
        'both guests to write',
        () => pair.writes(vm),
        ({ dualWriters }) => dualWriters === 1,
      );

      await origin.drbd.cutLink(RESOURCE);
      await expect(origin.drbd.connect(RESOURCE, { discardMyData: true })).rejects.toThrow(
        /not allowed when primary/,
      );
      await origin.stopAndDemote();
      await origin.drbd.connect(RESOURCE, { discardMyData: false });
      await pair.hardware.setReplicationLink(true);
      await pair.refusal();
      expect(await pair.both((site) => site.disks())).toEqual(['UpToDate', 'UpToDate']);

      if ((await origin.status()).connection !== 'StandAlone') await origin.drbd.cutLink(RESOURCE);
      const { lost } = await pair.writes(vm);
      expect(lost).toBeGreaterThan(0);
      await pair.rejoin(origin);
      // The origin now holds the standby's history, and nothing of its own.
      expect(await pair.move(vm, standby, origin)).toMatchObject({ lost, dualWriters: 1 });
    });

    it('outdates the Secondary on a graceful disconnect, and calls no helper', async () => {
      const vm = 'suite/graceful';
      await pair.run(vm, origin);
      expect(await standby.drbdadm('disconnect')).toMatchObject({ exitCode: 0 });
      await pair.moreWrites(vm);
      expect(await standby.disks()).toBe('Outdated');
      expect((await origin.helper.read()).calls).toEqual([]);
      await expect(standby.promote('granted')).rejects.toThrow(
        /exited with 17.*Need access to UpToDate data/,
      );

      await standby.drbd.connect(RESOURCE, { discardMyData: false });
      await pair.inSync();
      expect(await pair.move(vm, origin, standby)).toMatchObject(NOTHING_LOST);
    });

    it('takes over from a connected Primary, which freezes and stands down with nothing lost', async () => {
      const vm = 'suite/takeover';
      await pair.run(vm, origin);
      await standby.drbd.cutLink(RESOURCE);
      await standby.promote('granted');
      const call = await origin.helperCall('fence-peer');
      expect(await pair.run(vm, standby)).toMatchObject(NOTHING_LOST);

      await origin.helper.dismiss(call);
      await expect(origin.drbd.demote(RESOURCE)).rejects.toThrow(/held open/);
      expect(await origin.status()).toMatchObject({ role: 'Primary', frozen: true });
      await origin.standDown();
      expect(await origin.status()).toMatchObject({ role: 'Secondary' });
      expect(await pair.moreWrites(vm)).toMatchObject(NOTHING_LOST);

      await pair.rejoin(origin);
      expect(await pair.move(vm, standby, origin)).toMatchObject(NOTHING_LOST);
    });

    it('fails a frozen write that carries no flush when the Primary stands down', async (context) => {
      if (origin.dialect === '8.4') context.skip('DRBD 8.4 cannot fail a write that its own disk has taken');
      const vm = 'suite/unflushed';
      await origin.startGuest(vm, DRBD_DEVICES, { flushes: false });
      await pair.moreWrites(vm);
      await origin.helper.dismiss(await pair.cutLink(origin));
      await expectNoAcknowledgements(vm);
      await origin.standDown();

      await standby.promote('granted');
      expect(await pair.run(vm, standby)).toMatchObject(NOTHING_LOST);
      await pair.rejoin(origin);
      expect(await pair.move(vm, standby, origin)).toMatchObject(NOTHING_LOST);
    });

    it('falls back to thin snapshots, after which the peer must start afresh', async () => {
      const vm = 'suite/restore';
      await pair.run(vm, origin);
      expect(await standby.drbdadm('disconnect')).toMatchObject({ exitCode: 0 });
      await standby.snapshot();
      await pair.moreWrites(vm);
      await pair.rejoin(standby);
      await origin.stopAndDemote();
      await origin.drbd.cutLink(RESOURCE);

      await standby.drbd.down(RESOURCE);
      await standby.restore();
      await standby.startAfresh();
      await standby.promote('granted', { force: true });
      const { acknowledged, lost } = await pair.run(vm, standby);
      expect(lost).toBeGreaterThanOrEqual(4);
      expect(lost).toBeLessThan(acknowledged - 4);

      // Discarding settles a split brain, but not data that is unrelated.
      await origin.drbd.connect(RESOURCE, { discardMyData: true });
      await pair.refusal();
      await origin.drbd.down(RESOURCE);
      await origin.startAfresh();
      await pair.rejoin(origin);
      expect(await pair.move(vm, standby, origin)).toMatchObject({ lost, dualWriters: 0 });
    });

    it('loses nothing when the Primary loses power, and brings it back as Consistent', async () => {
      const vm = 'suite/power-loss';
      await pair.run(vm, origin);
      await origin.powerOff();
      const booted = origin.machine.powerOn();
      await standby.until('to lose its peer', ({ connection }) => connection !== 'Connected');
      await standby.promote('granted');
      expect(await pair.run(vm, standby)).toMatchObject(NOTHING_LOST);

      await booted;
      await pair.hardware.setReplicationLink(false);
      expect((await origin.drbd.freshState()).size).toBe(0);
      await origin.assemble();
      expect((await origin.drbdadm('create-md')).stderr).toContain('Valid meta data seems to be in place');
      await origin.drbd.up(RESOURCE);
      expect(await origin.status()).toMatchObject({ role: 'Secondary' });
      expect(await origin.disks()).toBe('Consistent');
      await expect(origin.publish(DRBD_DEVICES)).rejects.toThrow();

      await origin.stopGuest();
      await pair.rejoin(origin);
      expect(await pair.move(vm, standby, origin)).toMatchObject(NOTHING_LOST);
    });

    // Last, since a full sync would take long from here on.
    it('grows a volume past what its metadata covered, once both sites have, and with no sync', async () => {
      const vm = 'suite/growth';
      const largeBytes = 160 * 2 ** 30;
      const grow = async () => {
        await origin.drbd.grow((await origin.status()).volumes[0]!.minor);
        return pair.both(async (site) => (await site.status()).volumes[0]!);
      };
      await pair.run(vm, origin);
      await pair.hardware.storage.cluster1.expandVolume(CLAIMS[0]!.source.csiHandle, largeBytes);
      await origin.growBeneath(0, largeBytes);
      expect((await grow()).map(({ sizeKiB }) => sizeKiB * 1024)).toEqual([DISK_BYTES, DISK_BYTES]);

      await standby.growBeneath(0, largeBytes);
      const ends = await waitFor('both ends to grow', grow, (now) =>
        now.every(({ sizeKiB }) => sizeKiB * 1024 === largeBytes),
      );
      for (const end of ends)
        expect(end).toMatchObject({ disk: 'UpToDate', peerDisk: 'UpToDate', outOfSyncKiB: 0 });
      expect(await pair.move(vm, origin, standby)).toMatchObject(NOTHING_LOST);
    });
  });
}
