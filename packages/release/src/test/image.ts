import { chmodSync, cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ensureHelm, readContainerfile } from '@site-recovery/sandbox/tools';
import { inRepository } from '../charts';

/** Follows a Containerfile's COPY and ENV lines into a folder. Its PATH has Node and nothing else of this machine's. */
export async function layOutImage(name: string, root: string) {
  const bin = join(root, 'usr/local/bin');
  mkdirSync(bin, { recursive: true });
  symlinkSync(process.execPath, join(bin, 'node'));
  const { copies, env: paths, user, entrypoint } = readContainerfile(name);

  for (const { mode, source, target } of copies) {
    const path = join(root, target);
    mkdirSync(dirname(path), { recursive: true });
    cpSync(source === 'dist/helm' ? await ensureHelm() : inRepository(source), path, { recursive: true });
    chmodSync(path, mode);
  }
  const env: Record<string, string> = { PATH: `${bin}:${root}/usr/bin` };
  for (const [variable, path] of Object.entries(paths)) env[variable] = join(root, path);
  return { root, env, user, entry: entrypoint[0]! };
}

export type Image = Awaited<ReturnType<typeof layOutImage>>;
