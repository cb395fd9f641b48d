import { gateName, gatePath, type Host } from '@site-recovery/drbd';
import { waitFor } from '@site-recovery/sandbox';
import { expect, it } from 'vitest';
import type { Pair } from './pair';
import { minorOf, RESOURCE, type Site } from './site';

const MIB = 2 ** 20;
const BLOCK_BYTES = 4096;

/** Writes random bytes over one block of a site's copy, beneath DRBD. */
export async function corruptBlock(host: Host, resource: string, volume: number, atBytes: number) {
  const target = gatePath(gateName(resource, volume));
  const args = `if=/dev/urandom of=${target} bs=${BLOCK_BYTES} seek=${atBytes / BLOCK_BYTES} count=1 oflag=direct conv=notrunc status=none`;
  expect(await host.run('dd', args.split(' '), { timeoutMs: 60_000 })).toMatchObject({ exitCode: 0 });
}

const deviceOf = (number: number) => ({ number, minor: minorOf(number) });
const mebibyte = (number: number) => ({ from: number * MIB, to: (number + 1) * MIB });

/** Gives how many KiB of the volume are marked afterwards. */
async function compare(site: Site, volume: number, number: number) {
  await site.drbd.useChecksums(RESOURCE, true);
  await site.drbd.verify(RESOURCE, deviceOf(volume), mebibyte(number));
  const { volumes } = await site.until(
    'to finish comparing',
    (status) =>
      status.volumes[volume]!.replication === 'Established' && status.volumes[volume]!.inFlight === 0,
  );
  return volumes[volume]!.outOfSyncKiB;
}

/** Online verify. Each case starts in sync, with no guest, and the origin Primary. */
export function registerVerifyCases(pairOf: () => Pair) {
  const liftChecksums = () => pairOf().both((site) => site.drbd.useChecksums(RESOURCE, false));

  it('verify: finds a corrupted block in the part that it is given, and a resync mends it though nothing writes', async () => {
    const pair = pairOf();
    const { origin, standby } = pair;
    await corruptBlock(standby.machine.host, RESOURCE, 1, 2 * MIB);
    await expect(origin.drbd.verify(RESOURCE, deviceOf(1), mebibyte(2))).rejects.toThrow(
      /Need a verify algorithm/,
    );
    expect(await compare(origin, 1, 1)).toBe(0);
    expect(await compare(origin, 1, 2)).toBe(4);
    await pair.inSync();
    expect((await standby.status()).volumes.map(({ outOfSyncKiB }) => outOfSyncKiB)).toEqual([0, 4]);

    await liftChecksums();
    await origin.drbd.disconnect(RESOURCE);
    await pair.rejoin();
    expect((await origin.status()).volumes[1]!.outOfSyncKiB).toBe(0);
    // DRBD 9 has cleared the mark and copied nothing.
    expect(await compare(origin, 1, 2)).toBe(origin.dialect === '9' ? 4 : 0);

    await corruptBlock(standby.machine.host, RESOURCE, 1, 3 * MIB - BLOCK_BYTES);
    expect(await compare(origin, 1, 2)).toBe(origin.dialect === '9' ? 8 : 4);
    await liftChecksums();
    await standby.allowResync(false);
    if (origin.dialect === '9') await origin.drbd.resyncMarked(RESOURCE, 1);
    else {
      await origin.drbd.disconnect(RESOURCE);
      await origin.drbd.connect(RESOURCE, { discardMyData: false });
    }
    await standby.helperCall('before-resync-target');
    expect((await standby.status()).volumes[1]!.disk).toBe('Outdated');
    await standby.allowResync(true);
    await pair.inSync();
    expect(await compare(origin, 1, 2)).toBe(0);
    await liftChecksums();
  });

  it('verify: refuses a link of which only one end has verify-alg', async () => {
    const pair = pairOf();
    const { origin, standby } = pair;
    await origin.drbd.useChecksums(RESOURCE, true);
    await origin.drbd.useChecksums(RESOURCE, false);
    await origin.drbd.disconnect(RESOURCE);
    await origin.drbd.connect(RESOURCE, { discardMyData: false });
    // The first end to see the mismatch hangs up, and the other may never see it.
    await waitFor(
      'an end to refuse the link',
      () => Promise.all([origin.status(), standby.status()]),
      (ends) =>
        ends.some(({ connection }) => connection === 'StandAlone') &&
        ends.every(({ connection }) => ['StandAlone', 'Connecting'].includes(connection)),
    );

    if (standby.dialect === '9') await standby.drbd.useChecksums(RESOURCE, false);
    await pair.rejoin();
  });

  it('verify: lets the roles swap while it runs', async () => {
    const pair = pairOf();
    const { origin, standby } = pair;
    await pair.both((site) => site.limitResync(1));
    await origin.drbd.useChecksums(RESOURCE, true);
    await origin.drbd.verify(RESOURCE, deviceOf(0), { from: 0, to: 32 * MIB });
    await origin.stopAndDemote();
    await standby.promote('refused');
    expect(await standby.status()).toMatchObject({
      role: 'Primary',
      volumes: [{ replication: 'VerifyT' }, {}],
    });
    await expect(origin.drbd.useChecksums(RESOURCE, false)).rejects.toThrow(/while online verify runs/);

    // Only the end of the link ends a verify early.
    await standby.drbdadm('disconnect');
    await origin.drbdadm('disconnect');
    if (origin.dialect === '9') await liftChecksums();
    await pair.both((site) => site.limitResync(undefined));
    await pair.rejoin();
  });
}
