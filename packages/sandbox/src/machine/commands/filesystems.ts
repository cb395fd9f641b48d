// The only files in a simulated filesystem are a TPM's keys.
import { posix } from 'node:path';
import type { OpenDevice } from '../block/block-device';
import { KIB, type Content } from '../block/content';
import { KEYS_FOLDER, directory, mountPoint, type FileSystem } from '../file-system';
import { RecordSet } from '../record-set';
import { SystemError } from '../system-error';
import { Exit, notSimulated, type Program } from './program';

const FORMAT_MS = 20;
const MOUNT_FAILED = 32;

function argumentsOf(program: string, args: string[], form: RegExp): string[] {
  const found = form.exec(args.join(' '));
  if (!found) throw notSimulated(1, `${program} ${args.join(' ')}`);
  return found.slice(1);
}

function claim(files: FileSystem, program: string, path: string, exitCode: number): OpenDevice {
  try {
    return files.device(path).open(program, { exclusive: true });
  } catch (error) {
    throw error instanceof SystemError ? new Exit(exitCode, `${program}: ${path}: ${error.reason}`) : error;
  }
}

function mountedAt(files: FileSystem, program: string, path: string): Content {
  const node = files.find(path);
  if (node?.type === 'directory' && node.mounted) return node.mounted;
  throw new Exit(1, `${program}: ${path}: No such file or directory`);
}

/** Like the real one with no terminal, it formats over anything. */
export const mke2fs: Program = async ({ files, timers }, args) => {
  const [folder = '', path = '', size] = argumentsOf(
    'mke2fs',
    args,
    /^-q -t ext4 -b 4096 -d (\S+) (\S+) (\d+)k$/,
  );
  const { records } = mountedAt(files, 'mke2fs', folder);
  const opened = claim(files, 'mke2fs', path, 1);
  const { content, sizeBytes } = opened.device;
  try {
    if (!content || Number(size) * KIB > sizeBytes) throw new Exit(1, `mke2fs: ${path}: Input/output error`);
    // Power loss in the middle leaves a filesystem without the keys.
    content.format(new RecordSet());
    await timers.sleep(FORMAT_MS);
    content.format(records);
  } finally {
    opened.close();
  }
};

export const mount: Program = ({ files, containerMounts }, args) => {
  const [path = '', target = ''] = argumentsOf(
    'mount',
    args,
    /^-t ext4 -o ro,\S*X-mount\.mkdir (\S+) (\S+)$/,
  );
  const opened = claim(files, 'mount', path, MOUNT_FAILED);
  const { content } = opened.device;
  if (!content?.formatted || content.torn) {
    opened.close();
    throw new Exit(MOUNT_FAILED, `mount: ${target}: wrong fs type, bad option, bad superblock on ${path}`);
  }
  containerMounts.set(target, opened);
  files.put(target, mountPoint(content));
};

export const umount: Program = ({ files, containerMounts }, args) => {
  const [target = ''] = argumentsOf('umount', args, /^(\/\S+)$/);
  const opened = containerMounts.get(target);
  if (!opened) throw new Exit(MOUNT_FAILED, `umount: ${target}: not mounted.`);
  opened.close();
  containerMounts.delete(target);
  files.put(target, directory());
};

export const cp: Program = ({ files }, args) => {
  const form = new RegExp(`^--archive --no-target-directory (\\S+)/${KEYS_FOLDER} (\\S+)/${KEYS_FOLDER}$`);
  const [from = '', to = ''] = argumentsOf('cp', args, form);
  mountedAt(files, 'cp', to).records = mountedAt(files, 'cp', from).records.copy();
  files.put(posix.join(to, KEYS_FOLDER), directory());
};

/** Nothing is cached, so there is only the path to check. */
export const sync: Program = ({ files }, args) => {
  const [path = ''] = argumentsOf('sync', args, /^(?:--file-system )?(\/\S+)$/);
  if (!files.find(path)) throw new Exit(1, `sync: error opening '${path}': No such file or directory`);
};

/** Only the search for what root may not read and write. */
export const find: Program = ({ files }, args, output) => {
  const [path = ''] = argumentsOf(
    'find',
    args,
    /^(\/\S+) ! -type l ! \( -readable -writable \) -print -quit$/,
  );
  const node = files.find(path);
  if (!node) throw new Exit(1, `find: '${path}': No such file or directory`);
  const image = node.type === 'directory' ? node.entries.get('disk.img') : node;
  const isSquashed = image?.type === 'image' && image.store.squashesRoot;
  if (isSquashed || (node.type === 'setting' && !node.write)) output.print(path);
};
