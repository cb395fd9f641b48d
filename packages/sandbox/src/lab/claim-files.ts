import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, open, rename, rm, stat, truncate, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { roundUp } from '../machine/block/content';
import type { ClaimStorage, VolumeMode } from '../hardware';
import { run } from './programs';

/** Room for ext4's journal and tables beside a disk.img. */
const FILESYSTEM_OVERHEAD_BYTES = 32 * 2 ** 20;
const JUNK_BYTES = 2 ** 20;

/** A site's storage array: one sparse file for each volume or snapshot, outside the guest and its pool. */
export class ClaimFiles implements ClaimStorage {
  private readonly modes = new Map<string, VolumeMode>();

  constructor(
    private readonly dir: string,
    /** Runs its argument at a moment when nothing writes to the volumes. */
    private readonly whileStill: (action: () => Promise<unknown>) => Promise<void>,
    /** Lengthens a volume's file under the machine that has it open. */
    private readonly lengthen: (handle: string, mode: VolumeMode, fileBytes: number) => Promise<void>,
  ) {}

  volumeFile(handle: string): string {
    return join(this.dir, `volume-${encodeURIComponent(handle)}`);
  }

  async createVolume(
    handle: string,
    { mode, sizeBytes, fromSnapshot }: { mode: VolumeMode; sizeBytes: number; fromSnapshot?: string },
  ): Promise<void> {
    this.modes.set(handle, mode);
    await this.create(this.volumeFile(handle), async (draft) => {
      if (fromSnapshot !== undefined) {
        await copySparsely(this.snapshotFile(fromSnapshot), draft);
        if ((await stat(draft)).size < sizeBytes) await truncate(draft, sizeBytes);
      } else if (mode === 'Block') {
        await createSparseFile(draft, sizeBytes);
      } else {
        const content = `${draft}-content`;
        await mkdir(content);
        await createSparseFile(join(content, 'disk.img'), sizeBytes);
        await createSparseFile(draft, filesystemBytes(sizeBytes));
        await run('mke2fs', ['-q', '-t', 'ext4', '-b', '4096', '-d', content, draft]);
      }
    });
  }

  async expandVolume(handle: string, sizeBytes: number): Promise<void> {
    const mode = this.modes.get(handle);
    if (!mode) throw new Error(`The storage has no volume ${handle}.`);
    if (mode === 'Filesystem') return this.lengthen(handle, mode, filesystemBytes(sizeBytes));

    const file = this.volumeFile(handle);
    const { size: oldBytes } = await stat(file);
    await this.lengthen(handle, mode, sizeBytes);
    // Thick and encrypted volumes do not read as zeros where nothing was written.
    const junk = Buffer.alloc(Math.min(JUNK_BYTES, sizeBytes - oldBytes), 'junk');
    const opened = await open(file, 'r+');
    await opened.write(junk, 0, junk.length, oldBytes).finally(() => opened.close());
  }

  deleteVolume(handle: string): Promise<void> {
    return rm(this.volumeFile(handle), { force: true });
  }

  createSnapshot(handle: string, volumeHandle: string): Promise<void> {
    return this.create(this.snapshotFile(handle), (draft) =>
      this.whileStill(() => copySparsely(this.volumeFile(volumeHandle), draft)),
    );
  }

  deleteSnapshot(handle: string): Promise<void> {
    return rm(this.snapshotFile(handle), { force: true });
  }

  private snapshotFile(handle: string): string {
    return join(this.dir, `snapshot-${encodeURIComponent(handle)}`);
  }

  /** Idempotent, as CSI calls are, and leaves nothing behind when `fill` fails. */
  private async create(file: string, fill: (draft: string) => Promise<void>): Promise<void> {
    if (existsSync(file)) return;
    const work = await mkdtemp(join(this.dir, 'draft-'));
    try {
      await fill(join(work, 'file'));
      await rename(join(work, 'file'), file);
    } finally {
      await rm(work, { recursive: true });
    }
  }
}

function filesystemBytes(imageBytes: number): number {
  return roundUp(imageBytes * 1.1 + FILESYSTEM_OVERHEAD_BYTES, 4096);
}

export async function createSparseFile(path: string, sizeBytes: number): Promise<void> {
  await writeFile(path, '');
  await truncate(path, sizeBytes);
}

function copySparsely(source: string, target: string): Promise<string> {
  return run('cp', ['--sparse=always', source, target]);
}
