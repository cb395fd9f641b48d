import { z } from 'zod';
import type { Host } from './host';
import { roundUp } from './layout';
import { PoolDisks } from './pool-disks';
import { createRunner, type Run } from './runner';
import { sharedRead } from './shared-read';

export interface VolumeRef {
  volumeGroup: string;
  name: string;
}

export interface LogicalVolume extends VolumeRef {
  sizeBytes: number;
  usedBytes: number;
  /** A thin pool fails when its metadata is full, just as when its data is. 0 for any other volume. */
  metadataPercent: number;
  metadataBytes: number;
  /** What its volume group has not given to any LV. */
  groupFreeBytes: number;
  isThinPool: boolean;
  zeroesNewBlocks: boolean;
  /** How much a thin pool allocates at a time. */
  chunkBytes?: number;
  /** The logical sector size of an active thin pool, which its LVs have too. */
  sectorBytes?: number;
  active: boolean;
  /** Its I/O hangs, because an LVM command was killed half-way. */
  suspended: boolean;
  tags: string[];
}

// A container cannot reach the host's udev or dmeventd. And where `--devices` cannot be used, LVM must still not
// scan our devices: a read of a frozen one never returns. The kubelet puts a loop device over each.
const CONFIG = [
  'activation { udev_sync=0 udev_rules=0 monitoring=0 }',
  'devices { obtain_device_list_from_udev=0 filter=["r|^/dev/drbd|","r|^/dev/loop|","r|^/dev/mapper/sr-.*-gate-|"] }',
].join(' ');

/** Empty where it does not apply, and with a comma in some locales. */
const percent = z.string().transform((text) => Number(text.replace(',', '.')) || 0);
const row = z.object({
  vg_name: z.string(),
  vg_uuid: z.string(),
  vg_missing_pv_count: z.coerce.number(),
  vg_free: z.coerce.number(),
  lv_name: z.string(),
  lv_size: z.coerce.number(),
  lv_metadata_size: z.coerce.number(),
  lv_attr: z.string(),
  lv_tags: z.string(),
  lv_kernel_minor: z.coerce.number(),
  chunk_size: z.coerce.number(),
  data_percent: percent,
  metadata_percent: percent,
});
type Row = z.infer<typeof row>;
const report = z.object({ report: z.array(z.object({ lv: z.array(row) })) });

function checked(name: string): string {
  if (!/^[\w+][\w+.-]{0,126}$/.test(name))
    throw new Error(`${JSON.stringify(name)} is not a name that LVM allows`);
  return name;
}

const qualified = ({ volumeGroup, name }: VolumeRef): string => `${checked(volumeGroup)}/${checked(name)}`;
const size = (bytes: number): string => `${roundUp(bytes, 1024 * 1024)}b`;

export function volumePath(volume: VolumeRef): string {
  return `/dev/${qualified(volume)}`;
}

export class Lvm {
  /** Every LV of the node, from a read that begins after this call. */
  readonly list = sharedRead(
    () => this.readAll(),
    (volumes) => volumes.length,
  );
  private readonly run: Run;
  private readonly disks: PoolDisks;
  /** Keeps a change to the disks that the last list has read. */
  private scope: string[] = [];

  constructor(private readonly host: Host) {
    this.disks = new PoolDisks(host, CONFIG);
    // LVM locks the whole volume group for a change, so more would only queue there. A change that is killed
    // half-way leaves an LV suspended, and a VM's writes with it.
    this.run = createRunner(host, {
      concurrency: 2,
      timeoutMs: 120_000,
      turnMs: 15_000,
      outlivesAgent: true,
    });
  }

  async createThin(pool: VolumeRef, name: string, bytes: number, tag: string): Promise<void> {
    await this.create(name, tag, '--virtualsize', size(bytes), '--thin', qualified(pool));
  }

  /** The snapshot stays inactive. */
  async snapshot(origin: VolumeRef, name: string, tag: string): Promise<void> {
    await this.create(name, tag, '--snapshot', qualified(origin));
  }

  /** A volume for ordinary use that starts with a snapshot's content. The snapshot stays as it is. */
  async createFromSnapshot(snapshot: VolumeRef, name: string, tag: string): Promise<void> {
    await this.create(name, tag, '--setactivationskip', 'n', '--snapshot', qualified(snapshot));
  }

  async extend(volume: VolumeRef, bytes: number): Promise<void> {
    await this.lvm('lvextend', '--size', size(bytes), qualified(volume));
  }

  async extendMetadata(pool: VolumeRef, bytes: number): Promise<void> {
    await this.lvm('lvextend', '--poolmetadatasize', size(bytes), qualified(pool));
  }

  async tag(volumes: readonly VolumeRef[], tag: string): Promise<void> {
    if (volumes.length > 0) await this.lvm('lvchange', '--addtag', tag, ...volumes.map(qualified));
  }

  async activate(volumes: readonly VolumeRef[]): Promise<void> {
    if (volumes.length > 0) await this.lvm('lvchange', '--activate', 'y', ...volumes.map(qualified));
  }

  async retag(volumes: readonly VolumeRef[], from: string, to: string): Promise<void> {
    if (volumes.length > 0)
      await this.lvm('lvchange', '--deltag', from, '--addtag', to, ...volumes.map(qualified));
  }

  async resume(volumes: readonly VolumeRef[]): Promise<void> {
    if (volumes.length > 0) await this.lvm('lvchange', '--refresh', ...volumes.map(qualified));
  }

  /** Makes the missing device files of these LVs. The host's udev may remove one after a snapshot or a resize. */
  async makeDeviceFiles(volumes: readonly VolumeRef[]): Promise<void> {
    const files = await Promise.all(volumes.map((volume) => this.host.stat(volumePath(volume))));
    const missing = volumes.filter((_, index) => !files[index]);
    // By name: LVM 2.03.16 exits with 5 for a whole group that holds a thin pool in use.
    if (missing.length > 0) await this.lvm('vgmknodes', ...missing.map(qualified));
  }

  async remove(volumes: readonly VolumeRef[]): Promise<void> {
    if (volumes.length > 0) await this.lvm('lvremove', '--yes', ...volumes.map(qualified));
  }

  private async readAll(): Promise<LogicalVolume[]> {
    let rows = await this.readRows();
    const complete = new Set(rows.filter((lv) => lv.vg_missing_pv_count === 0).map((lv) => lv.vg_uuid));
    if (await this.disks.scanForMissing([...complete])) rows = await this.readRows();

    // A segment's column gives an LV one row for each of its segments.
    const volumes = new Map<string, LogicalVolume>();
    for (const lv of rows) {
      const isThinPool = lv.lv_attr.startsWith('t');
      volumes.set(`${lv.vg_uuid}/${lv.lv_name}`, {
        volumeGroup: lv.vg_name,
        name: lv.lv_name,
        sizeBytes: lv.lv_size,
        usedBytes: Math.round((lv.lv_size * lv.data_percent) / 100),
        metadataPercent: lv.metadata_percent,
        metadataBytes: lv.lv_metadata_size,
        groupFreeBytes: lv.vg_free,
        isThinPool,
        zeroesNewBlocks: lv.lv_attr[7] === 'z',
        ...(isThinPool && { chunkBytes: lv.chunk_size, sectorBytes: await this.sectorBytesOf(lv) }),
        active: lv.lv_attr[4] === 'a',
        suspended: lv.lv_attr[4] === 's',
        tags: lv.lv_tags.split(',').filter(Boolean),
      });
    }
    return [...volumes.values()];
  }

  private async readRows(): Promise<Row[]> {
    const disks = await this.disks.find();
    if (disks.length === 0) return [];
    const scope = ['--devices', disks.join(',')];
    const columns = Object.keys(row.shape).join(',');
    const format = ['--reportformat', 'json', '--units', 'b', '--nosuffix', '--options', columns];
    const output = await this.run('lvs', ['--config', CONFIG, ...scope, ...format]);
    const rows = report.parse(JSON.parse(output)).report.flatMap(({ lv }) => lv);
    // A change could record a disk as missing that was only left out.
    this.scope = rows.some((lv) => lv.vg_missing_pv_count > 0) ? [] : scope;
    return rows;
  }

  private async sectorBytesOf({ lv_kernel_minor: minor }: Row): Promise<number | undefined> {
    return Number(await this.host.readFile(`/sys/block/dm-${minor}/queue/logical_block_size`)) || undefined;
  }

  private async create(name: string, tag: string, ...args: string[]): Promise<void> {
    await this.lvm('lvcreate', '--yes', '--name', checked(name), '--addtag', tag, ...args);
  }

  private lvm(program: string, ...args: string[]): Promise<string> {
    return this.run(program, ['--config', CONFIG, ...this.scope, ...args]);
  }
}
