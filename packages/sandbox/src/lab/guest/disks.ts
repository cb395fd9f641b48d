import { constants } from 'node:fs';
import { chown, mkdir, open, readdir, readFile, writeFile, type FileHandle } from 'node:fs/promises';
import { basename } from 'node:path';
import { run } from '../programs';
import type { DiskCalls, Handle } from '../protocol';
import { decodeRecords, encodeRecord, RECORD_BYTES, recordArea, type FoundRecord } from '../records';
import { podPath } from './kubelet';

declare const WebAssembly: { Memory: new (size: { initial: number }) => { buffer: ArrayBuffer } };
const WASM_PAGE_BYTES = 65_536;
const STRETCH_BYTES = 256 * RECORD_BYTES;
const QEMU_USER = 107;
const spareBuffers: Buffer[] = [];

interface OpenDisk {
  file: FileHandle;
  sector: Buffer;
  nextOffset: number;
  endOffset: number;
}

/** A VM's disks. All I/O is direct, so that the page cache can neither delay a write nor answer a read. */
export function diskCalls(): DiskCalls {
  const disks = new Map<Handle, OpenDisk>();

  return {
    async openDisk(handle, volume, flushes) {
      const path = volume.mode === 'Block' ? podPath(volume) : `${podPath(volume)}/disk.img`;
      const file = await open(
        path,
        constants.O_RDWR | constants.O_DIRECT | (flushes ? constants.O_DSYNC : 0),
      );
      try {
        const sizeBytes = await sizeOf(file);
        const newest = (await readRecords(file, sizeBytes)).at(-1);
        const { start, end: endOffset } = recordArea(sizeBytes);
        const nextOffset = newest ? newest.offset + RECORD_BYTES : start;
        disks.set(handle, { file, sector: alignedBuffer(RECORD_BYTES), nextOffset, endOffset });
      } catch (error) {
        await file.close();
        throw error;
      }
    },

    async writeRecord(handle, record) {
      const disk = disks.get(handle);
      if (!disk) throw new Error('The disk is not open.');
      if (disk.nextOffset >= disk.endOffset) throw new Error('The disk has no room for more records.');
      encodeRecord(record, disk.sector);
      await disk.file.write(disk.sector, 0, RECORD_BYTES, disk.nextOffset);
      disk.nextOffset += RECORD_BYTES;
    },

    async closeDisk(handle) {
      await disks.get(handle)?.file.close();
      disks.delete(handle);
    },

    async readKeys(state) {
      const folder = `${podPath(state)}/swtpm`;
      await mkdir(folder, { recursive: true });
      const names = await readdir(folder);
      return Promise.all(names.map(async (name) => Number(await readFile(`${folder}/${name}`, 'utf8'))));
    },

    async sealKey(state, key) {
      const path = `${podPath(state)}/swtpm/key-${key}`;
      await writeFile(path, String(key), { mode: 0o600 });
      await chown(path, QEMU_USER, QEMU_USER);
      await run('sync', ['--file-system', path]);
    },

    // Beneath DRBD, which lets nothing read a Secondary or a frozen Primary.
    async readReplica(device) {
      if (!device.startsWith('/dev/drbd')) return readPlainVolume(device);
      const dir = `/sys/block/${basename(device)}`;
      const beneath = await readdir(`${dir}/slaves`).catch(() => []);
      if (beneath.length === 0) return undefined;
      const sizeBytes = await blockDeviceBytes(dir);
      const records: number[] = [];
      for (const name of beneath) {
        const holdsOnlyMetadata = (await blockDeviceBytes(`/sys/class/block/${name}`)) < sizeBytes;
        if (holdsOnlyMetadata) continue;
        const file = await open(`/dev/${name}`, constants.O_RDONLY | constants.O_DIRECT);
        const found = await readRecords(file, sizeBytes).finally(() => file.close());
        records.push(...found.map(({ record }) => record));
      }
      return records;
    },
  };
}

/** An LV that was handed over. Undefined while it is not active. */
async function readPlainVolume(device: string): Promise<number[] | undefined> {
  const file = await open(device, constants.O_RDONLY | constants.O_DIRECT).catch(() => undefined);
  if (!file) return undefined;
  try {
    return (await readRecords(file, await sizeOf(file))).map(({ record }) => record);
  } finally {
    await file.close();
  }
}

/** Records are appended, so this reads only as far as the first stretch that has none. */
async function readRecords(file: FileHandle, sizeBytes: number): Promise<FoundRecord[]> {
  const stretch = spareBuffers.pop() ?? alignedBuffer(STRETCH_BYTES);
  const records: FoundRecord[] = [];
  const area = recordArea(sizeBytes);
  for (let start = area.start; start < area.end; start += STRETCH_BYTES) {
    const { bytesRead } = await file.read(stretch, 0, Math.min(STRETCH_BYTES, area.end - start), start);
    const found = decodeRecords(stretch.subarray(0, bytesRead));
    if (found.length === 0) break;
    records.push(...found.map(({ record, offset }) => ({ record, offset: start + offset })));
  }
  spareBuffers.push(stretch);
  return records;
}

async function sizeOf(file: FileHandle): Promise<number> {
  const info = await file.stat();
  if (!info.isBlockDevice()) return info.size;
  const major = (info.rdev >>> 8) & 0xfff;
  const minor = (info.rdev & 0xff) | ((info.rdev >>> 12) & 0xfff00);
  return blockDeviceBytes(`/sys/dev/block/${major}:${minor}`);
}

async function blockDeviceBytes(sysfsDir: string): Promise<number> {
  return Number(await readFile(`${sysfsDir}/size`, 'utf8')) * 512;
}

/** Direct I/O needs aligned memory, which in Node only WebAssembly hands out. */
function alignedBuffer(bytes: number): Buffer {
  const memory = new WebAssembly.Memory({ initial: Math.ceil(bytes / WASM_PAGE_BYTES) });
  return Buffer.from(memory.buffer, 0, bytes);
}
