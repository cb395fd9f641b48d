import { DEFAULT_STORAGE } from '@site-recovery/api';
import { BlockDevices, overlayBytes, ownerTag, volumePath, type Gate } from '@site-recovery/drbd';
import { sleep } from '@site-recovery/kube';
import { waitFor } from '@site-recovery/sandbox';
import { expect, it } from 'vitest';
import type { Pair } from './pair';
import { CLAIMS, DISK_BYTES, inPool, minorOf, RESOURCE } from './site';

const NOTHING_LOST = { lost: 0, dualWriters: 0 };

/** What keeps a copy whole until it has snapshots. Each case starts in sync, with no guest, and the origin Primary. */
export function registerResyncCases(pairOf: () => Pair) {
  it('takes no write to any disk after a lost link, until the standby lets it', async () => {
    const pair = pairOf();
    const { origin, standby } = pair;
    const vm = 'suite/held-reconnect';
    const written = async () => (await standby.status()).volumes.map(({ writtenKiB }) => writtenKiB);
    await pair.run(vm, origin);
    await standby.setPolicy({ holdsReconnect: true });
    await origin.helper.grant(await pair.cutLink(origin));
    await pair.moreWrites(vm);
    const before = await written();

    await pair.hardware.setReplicationLink(true);
    // DRBD 8.4 has no `disconnected` handler. It resyncs every volume, so the first call holds them all.
    await standby.helperCall(standby.dialect === '9' ? 'disconnected' : 'before-resync-target');
    await sleep(3000);
    expect(await written()).toEqual(before);
    // DRBD 9 may put off a disk's return to UpToDate until the handler ends, as the simulator always does.
    expect(standby.dialect === '9' ? ['Consistent', 'UpToDate'] : ['Outdated']).toContain(
      await standby.disks(),
    );

    await standby.helper.whileClosingLink(standby.drbd, () => standby.drbd.cutLink(RESOURCE));
    await standby.until('to stand alone', ({ connection }) => connection === 'StandAlone');
    expect(await written()).toEqual(before);
    await standby.setPolicy({ allowedMinors: [minorOf(0), minorOf(1)] });
    await pair.rejoin();
    await waitFor(
      'each allowance to end with its resync',
      () => standby.helper.read(),
      ({ allowedMinors }) => allowedMinors.length === 0,
    );
    expect(await pair.move(vm, origin, standby)).toMatchObject(NOTHING_LOST);
  });

  it('leaves the claims as they were under an overlay, until that is merged', async () => {
    const pair = pairOf();
    const { origin, standby } = pair;
    const vm = 'suite/overlay';
    const { devices, lvm } = origin;
    const stores = [0, 1].map((volume) => inPool(`${RESOURCE}-s1-overlay-${volume}`));
    const gates = (await devices.gates()).sort((a, b) => a.name.localeCompare(b.name));
    const change = async (merging: boolean | undefined) => {
      for (const [at, gate] of gates.entries()) {
        const store = await devices.numberOf(volumePath(stores[at]!));
        const next: Gate = { ...gate, ...(merging !== undefined && { overlay: { store, merging } }) };
        // As if an agent had died between the two commands.
        const { host } = origin.machine;
        const cutShort = new BlockDevices({
          run: (program, args, options) =>
            args[0] === 'resume' ? Promise.reject(new Error('Killed')) : host.run(program, args, options),
        } as any);
        await expect(cutShort.changeGate(next)).rejects.toThrow('Killed');
        await devices.changeGate(next);
        expect(await devices.gates()).toContainEqual(next);
      }
    };
    const states = () => Promise.all(gates.map(({ name }) => devices.overlayState(name)));
    const storage = pair.hardware.storage.cluster1;
    const cloneOf = async ({ mode, source }: (typeof CLAIMS)[number]) => {
      const name = `${source.csiHandle}-clone`;
      await storage.createSnapshot(name, source.csiHandle);
      await storage.createVolume(name, { mode, sizeBytes: DISK_BYTES, fromSnapshot: name });
      return { mode, persistentVolumeName: name, source: { csiHandle: name } };
    };

    await pair.run(vm, origin);
    await pair.move(vm, origin, standby);
    await origin.drbd.disconnect(RESOURCE);
    for (const { name } of stores)
      await lvm.createThin(
        inPool(DEFAULT_STORAGE.thinPool),
        name,
        overlayBytes(DISK_BYTES),
        ownerTag(RESOURCE),
      );
    await change(false);
    await pair.moreWrites(vm);
    await pair.rejoin();
    expect(await states()).toEqual(['Holding', 'Holding']);
    await standby.stopGuest();
    await origin.startGuest(vm, [await cloneOf(CLAIMS[0]!), await cloneOf(CLAIMS[1]!)]);
    await origin.stopGuest();
    const { acknowledged, lost } = await pair.writes(vm);
    expect(lost).toBeGreaterThanOrEqual(4);
    expect(lost).toBeLessThanOrEqual(acknowledged - 8);

    const later = 'suite/merge';
    await pair.run(later, standby);
    await change(true);
    await waitFor('the merge to end', states, (now) => now.every((state) => state === 'Empty'));
    await change(undefined);
    await lvm.remove(stores);
    expect(await pair.move(later, standby, origin)).toMatchObject(NOTHING_LOST);
  });

  it('connects by `adjust` after one that was cut short has removed the path', async (context) => {
    const pair = pairOf();
    const { origin } = pair;
    if (origin.dialect === '8.4') context.skip('DRBD 8.4 has no paths');
    await origin.drbd.disconnect(RESOURCE);
    expect(await origin.drbdadm('del-path')).toMatchObject({ exitCode: 0 });
    await expect(origin.drbd.connect(RESOURCE, { discardMyData: false })).rejects.toThrow();
    await origin.drbd.adjust(RESOURCE);
    await pair.inSync();
  });
}
