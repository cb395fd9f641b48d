import type { Host } from './host';
import { createRunner, type Run } from './runner';

const LOST_AND_FOUND = 'lost+found';

/** Moves a folder's files into an ext4 filesystem and out again, with their owners and modes. */
export class Filesystems {
  private readonly run: Run;

  constructor(private readonly host: Host) {
    this.run = createRunner(host, { concurrency: 2, timeoutMs: 120_000, turnMs: 15_000 });
  }

  /** For a path with no white space in it. */
  async isMounted(path: string): Promise<boolean> {
    return (await this.sourceOf(path)) !== undefined;
  }

  /** The block device that is mounted at this path. A network filesystem has none. */
  async deviceAt(path: string): Promise<string | undefined> {
    const source = await this.sourceOf(path);
    return source?.startsWith('/dev/') && (await this.host.stat(source))?.device ? source : undefined;
  }

  private async sourceOf(path: string): Promise<string | undefined> {
    const mounts = (await this.host.readFile('/proc/self/mounts')) ?? '';
    return mounts
      .split('\n')
      .map((line) => line.split(' '))
      .findLast(([, target]) => target === path)?.[0];
  }

  /** The first thing at or under this path that we may not both read and write. On NFS, the server is asked. */
  async firstDenied(path: string): Promise<string | undefined> {
    const denied = ['!', '-type', 'l', '!', '(', '-readable', '-writable', ')'];
    return (await this.run('find', [path, ...denied, '-print', '-quit'])).trim() || undefined;
  }

  /** Overwrites whatever the device holds. mke2fs asks no question unless it has a terminal. */
  async formatFrom(folder: string, device: string, sizeBytes: number): Promise<void> {
    // A filesystem this small would get 1 KiB blocks, and could not be mounted from a disk with 4 KiB sectors.
    const format = ['-q', '-t', 'ext4', '-b', '4096', '-d', folder];
    await this.run('mke2fs', [...format, device, `${Math.floor(sizeBytes / 1024)}k`]);
  }

  /** Replaces those entries of the folder that the filesystem has too, durably, and leaves the others. */
  async copyOut(device: string, mountPoint: string, folder: string): Promise<void> {
    const { host, run } = this;
    if (await this.isMounted(mountPoint)) await run('umount', [mountPoint]);
    // Even a read-only mount replays the journal, which a VM that lost its power needs.
    await run('mount', ['-t', 'ext4', '-o', 'ro,nodev,nosuid,noexec,X-mount.mkdir', device, mountPoint]);
    try {
      for (const entry of (await host.list(mountPoint)).filter((name) => name !== LOST_AND_FOUND)) {
        // Removed first, so that cp follows no link that lies in the folder.
        await host.remove(`${folder}/${entry}`);
        await run('cp', [
          '--archive',
          '--no-target-directory',
          `${mountPoint}/${entry}`,
          `${folder}/${entry}`,
        ]);
      }
      await run('sync', ['--file-system', folder]);
    } finally {
      await run('umount', [mountPoint]);
    }
  }
}
