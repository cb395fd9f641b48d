import { DEFAULT_STORAGE } from '@site-recovery/api';
import { Filesystems, HELPER_PATH, kernelRunsHelper } from '@site-recovery/drbd';
import { expect, it } from 'vitest';
import type { Pair } from './pair';
import { RESOURCE } from './site';

/** What the agent asks of its node. Each case starts in sync, with no guest, and the origin Primary. */
export function registerNodeCases(pairOf: () => Pair) {
  it('tells whether the kernel can run the helper, and leaves a running resource alone', async (context) => {
    const pair = pairOf();
    const { host } = pair.origin.machine;
    if (pair.origin.dialect === '8.4') context.skip('DRBD 8.4 has no event to test with');
    await pair.run('suite/self-test', pair.origin);
    expect(await kernelRunsHelper(host)).toBe(true);

    const script = (await host.readFile(HELPER_PATH))!;
    await host.writeFile(HELPER_PATH, script, { mode: 0o644 });
    const refused = await kernelRunsHelper(host);
    await host.writeFile(HELPER_PATH, script, { mode: 0o755 });
    expect(refused).toBe(false);
    expect([...(await pair.origin.drbd.freshState()).keys()]).toEqual([RESOURCE]);
    expect(await pair.moreWrites('suite/self-test')).toMatchObject({ lost: 0 });
  });

  it('reports the pool’s chunk size and sector size', async () => {
    const pools = (await pairOf().standby.lvm.list()).filter(({ isThinPool }) => isThinPool);
    expect(pools).toMatchObject([{ name: DEFAULT_STORAGE.thinPool, sectorBytes: 512 }]);
    expect(pools[0]!.chunkBytes).toBeGreaterThanOrEqual(64 * 1024);
  });

  it('finds what root may not write', async () => {
    const filesystems = new Filesystems(pairOf().origin.machine.host);
    const readOnly = '/proc/sys/kernel/random/boot_id';
    expect(await filesystems.firstDenied(readOnly)).toBe(readOnly);
    expect(await filesystems.firstDenied(HELPER_PATH)).toBeUndefined();
  });
}
