// The guests' disks are made of Debian's packages, and kept in a cache.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { chmod, mkdir, mkdtemp, readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { cacheDir } from '../system/paths';
import { lines, run } from './programs';

export interface DebianArchive {
  suite: string;
  /** Lines for a sources.list. */
  sources: string[];
}

/** The guests use this computer's own release and mirrors, so its Node binary runs in them. */
export async function findDebianArchive(): Promise<DebianArchive> {
  const suite = /^VERSION_CODENAME=(\w+)$/m.exec(await readFile('/etc/os-release', 'utf8'))?.[1];
  const filter = ['Origin: Debian', 'Identifier: Packages', 'Component: main', 'Architecture: amd64'];
  const format = 'deb $(REPO_URI) $(RELEASE) main';
  const sources = lines(await run('apt-get', ['indextargets', '--format', format, ...filter]));
  if (!suite || sources.length === 0) {
    throw new Error('apt lists no Debian archive to build the lab from. On Debian, run apt-get update.');
  }
  return { suite, sources };
}

/** Changes whenever apt would install another version of one of them. */
export function describePackages(names: string[]): Promise<string> {
  return run('apt-cache', ['show', '--no-all-versions', ...names]);
}

/**
 * The cache's folder for these inputs, of which `builder`, the calling module's URL, is one. If there is none,
 * `build` fills it, and may use `work` for anything else.
 */
export async function cachedBuild(
  what: string,
  { builder, inputs }: { builder: string; inputs: string[] },
  build: (dir: string, work: string) => Promise<void>,
): Promise<string> {
  const code = await Promise.all([builder, import.meta.url].map((url) => readFile(new URL(url), 'utf8')));
  const hash = createHash('sha256').update(JSON.stringify([code, inputs]));
  const cache = join(cacheDir(), 'lab');
  const dir = join(cache, hash.digest('hex').slice(0, 16));
  if (existsSync(dir)) return dir;

  console.log(`Building ${what} in ${dir}`);
  await mkdir(cache, { recursive: true });
  const work = await mkdtemp(join(cache, 'building-'));
  try {
    const draft = join(work, 'result');
    await mkdir(draft);
    await build(draft, work);
    await rename(draft, dir).catch((error: unknown) => {
      const builtMeanwhile = existsSync(dir);
      if (!builtMeanwhile) throw error;
    });
  } finally {
    await rm(work, { recursive: true, force: true });
  }
  return dir;
}

/** Makes the folder `root` a minimal Debian with these packages. */
export async function bootstrap(archive: DebianArchive, packages: string[], root: string): Promise<void> {
  // By way of a tarball, which mmdebstrap can make for a user who is not root.
  const tarball = `${root}.tar`;
  await run('mmdebstrap', [
    '--variant=essential',
    `--include=${packages.join(',')}`,
    '--dpkgopt=path-exclude=/usr/share/doc/*',
    '--dpkgopt=path-exclude=/usr/share/locale/*',
    archive.suite,
    tarball,
    ...archive.sources,
  ]);
  await mkdir(root);
  const asThisUser = ['--no-same-owner', '--no-same-permissions'];
  await run('tar', ['-xf', tarball, '-C', root, '--exclude=./dev/*', ...asThisUser]);
  await chmod(join(root, 'tmp'), 0o1777);
}

/** A sparse ext4 image of a folder, for a guest to mount read-only. */
export async function packDisk(root: string, disk: string): Promise<void> {
  await run('mke2fs', ['-q', '-t', 'ext4', '-O', '^has_journal', '-d', root, disk, '2G']);
}
