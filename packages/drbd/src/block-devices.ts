import type { Host } from './host';
import { gatePath, OVERLAY_CHUNK_BYTES } from './layout';
import { CommandError, createRunner, type Run } from './runner';

/** A device-mapper device over the start of a backing. */
export interface Gate {
  name: string;
  sizeBytes: number;
  /** The backing's `major:minor`. */
  backing: string;
  /** Takes all writes in the backing's place, as a dm-snapshot store. While `merging`, it gives them to the backing. */
  overlay?: { store: string; merging: boolean };
}

export type OverlayState = 'Holding' | 'Empty' | 'Broken';

const SECTOR = 512;
const DAY_MS = 24 * 3_600_000;
const DISCARD_LIMIT = 1024 ** 3;

function tableOf({ sizeBytes, backing, overlay }: Gate): string {
  if (sizeBytes <= 0 || sizeBytes % SECTOR !== 0) {
    throw new Error(`A disk of ${sizeBytes} bytes is not a whole number of ${SECTOR}-byte sectors`);
  }
  if (!overlay) return `0 ${sizeBytes / SECTOR} linear ${backing} 0`;
  const target = overlay.merging ? 'snapshot-merge' : 'snapshot';
  return `0 ${sizeBytes / SECTOR} ${target} ${backing} ${overlay.store} P ${OVERLAY_CHUNK_BYTES / SECTOR}`;
}

/** Device-mapper, loop devices and their sizes. */
export class BlockDevices {
  private readonly run: Run;
  private readonly runLong: Run;

  constructor(private readonly host: Host) {
    this.run = createRunner(host, { concurrency: 4, timeoutMs: 60_000, turnMs: 3_000 });
    this.runLong = createRunner(host, { concurrency: 4, timeoutMs: DAY_MS, turnMs: DAY_MS });
  }

  sizeOf(path: string): Promise<number> {
    return this.ask('--getsize64', path);
  }

  /** The logical sector size: the smallest I/O that the device takes. */
  sectorSizeOf(path: string): Promise<number> {
    return this.ask('--getss', path);
  }

  private async ask(question: string, path: string): Promise<number> {
    const output = (await this.run('blockdev', [question, path])).trim();
    if (!/^\d+$/.test(output)) throw new Error(`blockdev gave no size for ${path}`);
    return Number(output);
  }

  /** Overwrites the start of an existing device or file, durably. */
  async copy(from: string, to: string, bytes: number): Promise<void> {
    const how = ['bs=4M', 'iflag=count_bytes,fullblock', 'conv=nocreat,notrunc,fsync', 'status=none'];
    await this.runLong('dd', [`if=${from}`, `of=${to}`, `count=${bytes}`, ...how]);
  }

  /** Copies a device, durably, to one that reads as zeros. Stretches of zeros take no room there. */
  async copyThinly(from: string, to: string, bytes: number): Promise<void> {
    const how = ['bs=1M', 'iflag=count_bytes,direct', 'conv=nocreat,notrunc,sparse,fsync', 'status=none'];
    await this.runLong('dd', [`if=${from}`, `of=${to}`, `count=${bytes}`, ...how]);
  }

  /** `major:minor` */
  async numberOf(path: string): Promise<string> {
    const device = (await this.host.stat(path))?.device;
    if (device === undefined) throw new Error(`${path} is not a block device`);
    return device;
  }

  async gates(): Promise<Gate[]> {
    const table = await this.run('dmsetup', ['table']);
    return [...table.matchAll(/^(\S+-gate-\d+):(?: 0 (\d+) (\S+) (\d+:\d+) (\S+))?/gm)].map(
      // One whose creation was cut short has no table, and so matches no backing.
      ([, name = '', sectors = '0', target = 'linear', backing = '', store = '']) => ({
        name,
        sizeBytes: Number(sectors) * SECTOR,
        backing,
        ...(target !== 'linear' && { overlay: { store, merging: target === 'snapshot-merge' } }),
      }),
    );
  }

  /** For a gate that has an overlay. One is Broken for good once a write to its store has failed. */
  async overlayState(gate: string): Promise<OverlayState> {
    const status = await this.run('dmsetup', ['status', gate]);
    const [, used, metadata] = /^0 \d+ snapshot\S* (\d+)\/\d+ (\d+)/.exec(status) ?? [];
    if (used === undefined) return 'Broken';
    return used === metadata ? 'Empty' : 'Holding';
  }

  async createGate(gate: Gate): Promise<void> {
    await this.run('dmsetup', ['create', '--noudevsync', gate.name, '--table', tableOf(gate)]);
  }

  /** Changes the length or the overlay of a gate that is in use. It opens a gate that was closed. */
  async changeGate(gate: Gate): Promise<void> {
    // A table that was loaded and never resumed has the store, and the kernel refuses a second such table.
    await this.run('dmsetup', ['clear', gate.name]);
    await this.run('dmsetup', ['reload', gate.name, '--table', tableOf(gate)]);
    await this.run('dmsetup', ['resume', '--noudevsync', '--nolockfs', gate.name]);
  }

  async flushGate(name: string): Promise<void> {
    await this.run('sync', [gatePath(name)]);
  }

  /** Makes the gate's device file, or mends it, without relying on udev. */
  async exposeGate(name: string): Promise<void> {
    await this.run('dmsetup', ['mknodes', name]);
  }

  async removeGate(name: string): Promise<void> {
    await this.run('dmsetup', ['remove', '--noudevsync', '--retry', name]);
  }

  /** DRBD 8.4 overflows on a thin LV's discard limit, and then writes zeros that fill the pool. */
  async limitDiscards(gate: string): Promise<void> {
    const [, minor = ''] = (await this.numberOf(gatePath(gate))).split(':');
    const setting = `/sys/block/dm-${minor}/queue/discard_max_bytes`;
    if (Number(await this.host.readFile(setting)) > DISCARD_LIMIT) {
      await this.host.writeKernelSetting(setting, String(DISCARD_LIMIT));
    }
  }

  async loopsOver(file: string): Promise<string[]> {
    const output = await this.run('losetup', ['--noheadings', '--output', 'NAME', '--associated', file]);
    return output.split(/\s+/).filter(Boolean);
  }

  /** Without `sectorBytes`, the sector size depends on the versions of the kernel and of losetup. */
  async createLoop(file: string, sectorBytes?: number): Promise<string> {
    const sectors = sectorBytes === undefined ? [] : ['--sector-size', String(sectorBytes)];
    return (await this.run('losetup', ['--find', '--show', '--direct-io=on', ...sectors, file])).trim();
  }

  /** Allocates the new part, so that a filesystem with no room refuses now and not under the guest's writes. */
  async extendFile(file: string, fromBytes: number, toBytes: number): Promise<void> {
    const range = ['--offset', String(fromBytes), '--length', String(toBytes - fromBytes)];
    await this.run('fallocate', ['--posix', ...range, file]);
    await this.run('sync', [file]);
    // With `--posix`, some versions exit 0 when the filesystem is full.
    if (((await this.host.stat(file))?.sizeBytes ?? 0) < toBytes)
      throw new Error(`fallocate did not extend ${file}`);
  }

  /** Makes a range of a block device read as zeros, durably. It stays unallocated where the storage can do that. */
  async zero(device: string, fromBytes: number, toBytes: number): Promise<void> {
    const range = ['--offset', String(fromBytes), '--length', String(toBytes - fromBytes), device];
    try {
      await this.run('fallocate', ['--punch-hole', ...range]);
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      await this.run('fallocate', ['--zero-range', ...range]);
    }
    await this.run('sync', [device]);
  }

  /** A loop device keeps the size that its file had, until it is told. */
  async refreshLoop(device: string): Promise<void> {
    await this.run('losetup', ['--set-capacity', device]);
  }

  /** A loop device that is in use goes when its last user closes it. */
  async releaseLoop(device: string): Promise<void> {
    await this.run('losetup', ['--detach', device]);
  }
}
