import { posix } from 'node:path';
import type { BlockDevice } from './block/block-device';
import type { Content } from './block/content';
import type { ClaimVolume } from './claim-storage';
import { SystemError } from './system-error';

interface Directory {
  type: 'directory';
  entries: Map<string, FileNode>;
  /** Of the filesystem that is mounted here. */
  mounted?: Content;
  /** The device that it is mounted from. */
  source?: string;
}

export type FileNode =
  | Directory
  | { type: 'file'; text: string; mode: number }
  | { type: 'setting'; read(): string; write?(value: string): void }
  | { type: 'image'; store: ClaimVolume }
  | { type: 'device'; device: BlockDevice }
  | { type: 'link'; target: string };

function segments(path: string): string[] {
  // Resolving is slow, and a thousand waiting helpers look ten times a second.
  return (/(^|\/)\./.test(path) ? posix.resolve('/', path) : path).split('/').filter(Boolean);
}

export function directory(entries: Record<string, FileNode> = {}): Directory {
  return { type: 'directory', entries: new Map(Object.entries(entries)) };
}

/** The folder of a mounted filesystem that stands for its records. */
export const KEYS_FOLDER = 'swtpm';

export function mountPoint(mounted: Content, entries: Record<string, FileNode> = {}): Directory {
  return { ...directory({ 'lost+found': directory(), [KEYS_FOLDER]: directory(), ...entries }), mounted };
}

/** One machine's files. Links may stand only at the end of a path. */
export class FileSystem {
  private readonly root = directory();

  /** Follows links. */
  find(path: string): FileNode | undefined {
    const node = this.entry(path);
    return node?.type === 'link' ? this.find(node.target) : node;
  }

  /** The block devices that have a node directly under /dev. */
  allDevices(): BlockDevice[] {
    const dev = this.entry('/dev');
    const nodes = dev?.type === 'directory' ? [...dev.entries.values()] : [];
    return nodes.flatMap((node) => (node.type === 'device' ? [node.device] : []));
  }

  /** The folders at or under this one that have a filesystem mounted on them. */
  mountPoints(under = '/'): string[] {
    const node = this.entry(under);
    if (node?.type !== 'directory') return [];
    if (node.mounted) return [under];
    return [...node.entries.keys()].flatMap((name) => this.mountPoints(posix.join(under, name)));
  }

  device(path: string): BlockDevice {
    const node = this.find(path);
    if (node?.type !== 'device') throw new SystemError(node ? 'ENOTBLK' : 'ENOENT', path);
    return node.device;
  }

  read(path: string): string | undefined {
    const node = this.find(path);
    if (node?.type === 'file') return node.text;
    if (node?.type === 'setting') return node.read();
    if (node) throw new SystemError(node.type === 'directory' ? 'EISDIR' : 'EINVAL', path);
    return undefined;
  }

  write(path: string, text: string, mode = 0o644): void {
    if (this.entry(path)?.type === 'directory') throw new SystemError('EISDIR', path);
    this.put(path, { type: 'file', text, mode });
  }

  /** Creates or replaces an entry, and the folders above it. */
  put(path: string, node: FileNode): void {
    let folder = this.root;
    for (const name of segments(posix.dirname(path))) {
      const next = folder.entries.get(name) ?? directory();
      if (next.type !== 'directory') throw new SystemError('ENOTDIR', path);
      folder.entries.set(name, next);
      folder = next;
    }
    folder.entries.set(posix.basename(path), node);
  }

  remove(path: string): void {
    const folder = this.entry(posix.dirname(path));
    if (folder?.type === 'directory') folder.entries.delete(posix.basename(path));
  }

  /** Drops everything that is not at or under one of these paths. */
  keepOnly(kept: readonly string[], under = '/'): void {
    for (const name of this.list(under)) {
      const path = posix.join(under, name);
      if (kept.includes(path)) continue;
      if (kept.some((other) => other.startsWith(`${path}/`))) this.keepOnly(kept, path);
      else this.remove(path);
    }
  }

  list(path: string): string[] {
    const node = this.find(path);
    if (node && node.type !== 'directory') throw new SystemError('ENOTDIR', path);
    return node ? [...node.entries.keys()].sort() : [];
  }

  private entry(path: string): FileNode | undefined {
    let node: FileNode | undefined = this.root;
    for (const name of segments(path)) node = node?.type === 'directory' ? node.entries.get(name) : undefined;
    return node;
  }
}
