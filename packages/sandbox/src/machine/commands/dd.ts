import { randomUUID } from 'node:crypto';
import { StoreDevice, type BlockDevice } from '../block/block-device';
import { BLOCK_BYTES } from '../block/content';
import { Volume } from '../drbd/volume';
import type { FileSystem } from '../file-system';
import { Exit, notSimulated, type Program } from './program';

const COPY_MS = 100;
/** A copy of one disk over another, in place, with its length given in bytes. */
const FORM =
  /^if=(\S+) of=(\S+) count=(\d+) bs=\d+[KM] iflag=count_bytes,(?:fullblock|direct) conv=nocreat,notrunc,(sparse,)?fsync status=none$/;
/** Random bytes over one block, which is how a test corrupts a disk. */
const DAMAGE =
  /^if=\/dev\/urandom of=(\S+) bs=4096 seek=(\d+) count=1 oflag=direct conv=notrunc status=none$/;

function diskAt(files: FileSystem, path: string): BlockDevice {
  const node = files.find(path);
  if (node?.type === 'image') return new StoreDevice(path, '0:0', node.store);
  if (!node) throw new Exit(1, `dd: failed to open '${path}': No such file or directory`);
  if (node.type !== 'device' || node.device instanceof Volume) throw notSimulated(1, `dd with ${path}`);
  return node.device;
}

function damage(files: FileSystem, path: string, block: number): void {
  const { content, sizeBytes } = diskAt(files, path);
  if (!content) throw new Exit(1, `dd: error writing '${path}': Input/output error`);
  if (block * BLOCK_BYTES >= sizeBytes) throw new Exit(1, `dd: ${path}: cannot seek: Invalid argument`);
  content.damage = new Map(content.damage).set(block, randomUUID());
}

export const dd: Program = async ({ files, timers }, args) => {
  const [, damagedPath, block] = DAMAGE.exec(args.join(' ')) ?? [];
  if (damagedPath) {
    damage(files, damagedPath, Number(block));
    return;
  }
  const [, sourcePath, targetPath, count, sparse] = FORM.exec(args.join(' ')) ?? [];
  if (!sourcePath || !targetPath) throw notSimulated(1, `dd ${args.join(' ')}`);
  const [source, target] = [diskAt(files, sourcePath), diskAt(files, targetPath)];
  const [from, to] = [source.content?.copy(), target.content];
  if (!from) throw new Exit(1, `dd: error reading '${sourcePath}': Input/output error`);
  if (!to) throw new Exit(1, `dd: error writing '${targetPath}': Input/output error`);

  // Power loss in the middle leaves the target neither what it was nor a copy.
  to.torn = true;
  await timers.sleep(COPY_MS);

  const bytes = Math.min(Number(count), source.sizeBytes);
  if (bytes > target.sizeBytes)
    throw new Exit(1, `dd: error writing '${targetPath}': No space left on device`);
  const { records, baseBytes, layoutBytes } = from;
  Object.assign(to, {
    records,
    baseBytes,
    layoutBytes,
    damage: from.damage,
    formatted: from.formatted,
    filledBytes: sparse ? 0 : bytes,
    torn: from.torn || bytes < layoutBytes,
  });
};
