import { DEFAULT_STORAGE } from '@site-recovery/api';
import { BlockDevices, Filesystems, Lvm, type Host } from '@site-recovery/drbd';
import type { Hardware } from '@site-recovery/sandbox';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { findPool, growPool, makeRoom } from '../../operator/src/node-agent/node/pool';

const MIB = 2 ** 20;
const FOLDER = '/var/lib/kubelet/real-disks';
const { volumeGroup, thinPool } = DEFAULT_STORAGE;

/** Disks that the simulator does not have: guests' own volume groups, a hung one, and 4 KiB sectors. */
export function registerRealDiskCases(hardware: () => Hardware) {
  let host: Host;
  beforeAll(async () => {
    const machine = hardware().machines.cluster2[0]!;
    await machine.powerOn();
    host = machine.host;
  });

  async function sh(script: string) {
    const { exitCode, stdout, stderr } = await host.run('sh', ['-ec', script], { timeoutMs: 120_000 });
    expect(exitCode, stderr).toBe(0);
    return stdout.trim();
  }

  /** Like a multipath device, it passes any filter by name. */
  async function newDisk(name: string, sectorBytes = 512) {
    const file = `${FOLDER}/${name}`;
    const loop = await sh(
      `mkdir -p ${FOLDER}; truncate -s 16M ${file}; losetup --find --show --sector-size ${sectorBytes} ${file}`,
    );
    await sh(
      `dmsetup create --noudevsync ${name} --table '0 32768 linear ${loop} 0'; dmsetup mknodes ${name}`,
    );
    onTestFinished(
      async () =>
        void (await sh(`dmsetup remove --noudevsync --retry ${name}; losetup -d ${loop}; rm ${file}`)),
    );
    return `/dev/mapper/${name}`;
  }

  async function makeAndRemoveVolume(lvm: Lvm) {
    await lvm.createThin({ volumeGroup, name: thinPool }, 'real-disks', 4 * MIB, 'test');
    expect((await lvm.list()).map(({ name }) => name)).toContain('real-disks');
    await lvm.remove([{ volumeGroup, name: 'real-disks' }]);
  }

  it('LVM neither lists a guest’s volume group nor waits for a guest’s hung disk', async () => {
    const disk = await newDisk('guest-lun');
    await sh(
      `vgcreate --devices ${disk} guest ${disk}; lvcreate --devices ${disk} -an -Zn -L 4m -n root guest`,
    );
    const lvm = new Lvm(host);
    expect([...new Set((await lvm.list()).map((lv) => lv.volumeGroup))]).toEqual([volumeGroup]);

    await sh('dmsetup suspend --noudevsync guest-lun');
    onTestFinished(async () => void (await sh('dmsetup resume --noudevsync guest-lun')));
    await makeAndRemoveVolume(lvm);
  });

  it('LVM finds a disk of the pool’s volume group that nothing uses yet', async () => {
    const spare = await newDisk('spare');
    const [pv] = (await sh('ls /sys/block/dm-*/slaves')).match(/^vd\w+/m)!;
    const devices = `--devices /dev/${pv},${spare}`;
    await sh(`vgextend ${devices} ${volumeGroup} ${spare}`);
    onTestFinished(async () => void (await sh(`vgreduce ${devices} ${volumeGroup} ${spare}`)));
    const lvm = new Lvm(host);
    await lvm.list();
    await makeAndRemoveVolume(lvm);
    expect(await sh(`vgs ${devices} --noheadings -o vg_missing_pv_count`)).toBe('0');
  });

  it('a pool’s data and metadata grow into the free space of its volume group', async () => {
    const lvm = new Lvm(host);
    const read = async () => findPool(DEFAULT_STORAGE, await lvm.list())!;
    const before = await read();
    await growPool(lvm, { ...before, metadataPercent: 80 });
    await makeRoom(lvm, DEFAULT_STORAGE, before.sizeBytes - before.usedBytes + 4 * MIB);
    const after = await read();
    expect(after.metadataBytes).toBeGreaterThan(before.metadataBytes);
    expect(after.sizeBytes).toBeGreaterThan(before.sizeBytes);
    await makeAndRemoveVolume(lvm);
  });

  it('TPM state that was formatted on 512-byte sectors mounts from 4 KiB ones', async () => {
    const [small, large] = [await newDisk('small-sectors'), await newDisk('large-sectors', 4096)];
    const filesystems = new Filesystems(host);
    await sh(`mkdir -p ${FOLDER}/in ${FOLDER}/out; echo secret >${FOLDER}/in/key`);
    await filesystems.formatFrom(`${FOLDER}/in`, small, 16 * MIB);
    await new BlockDevices(host).copy(small, large, 16 * MIB);
    await filesystems.copyOut(large, '/tmp/real-disks', `${FOLDER}/out`);
    expect(await host.readFile(`${FOLDER}/out/key`)).toBe('secret\n');
  });

  it('a disk.img on 4 KiB sectors is measured so, and its loop device has them with direct I/O', async () => {
    const disk = await newDisk('claim', 4096);
    const mounted = '/tmp/real-disks-claim';
    await sh(
      `mke2fs -q -t ext4 ${disk}; mkdir -p ${mounted}; mount ${disk} ${mounted}; truncate -s 4M ${mounted}/disk.img`,
    );
    const devices = new BlockDevices(host);
    const sectorBytes = await devices.sectorSizeOf((await new Filesystems(host).deviceAt(mounted))!);
    const loop = await devices.createLoop(`${mounted}/disk.img`, sectorBytes);
    onTestFinished(async () => void (await sh(`losetup -d ${loop}; umount --lazy ${mounted}`)));
    expect([sectorBytes, await devices.sectorSizeOf(loop)]).toEqual([4096, 4096]);
    expect(await sh(`losetup --noheadings --output DIO ${loop}`)).toBe('1');
  });
}
