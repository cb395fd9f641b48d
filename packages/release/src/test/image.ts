import { chmodSync, cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ensureHelm } from '@site-recovery/sandbox/tools';
import { inRepository } from '../charts';

/** Follows a Containerfile's COPY and ENV lines into a folder. Its PATH has Node and nothing else of this machine's. */
export async function layOutImage(name: string, root: string) {
  const bin = join(root, 'usr/local/bin');
  mkdirSync(bin, { recursive: true });
  symlinkSync(process.execPath, join(bin, 'node'));
  const image = {
    root,
    env: { PATH: `${bin}:${root}/usr/bin` } as Record<string, string>,
    user: '',
    entry: '',
  };

  for (const line of readFileSync(inRepository('images', name, 'Containerfile'), 'utf8').split('\n')) {
    const [instruction, ...words] = line.split(' ');
    if (instruction === 'COPY') {
      const [chmod, source, target] = words as [string, string, string];
      const path = join(root, target);
      mkdirSync(dirname(path), { recursive: true });
      cpSync(source === 'dist/helm' ? await ensureHelm() : inRepository(source), path, { recursive: true });
      chmodSync(path, chmod.replace('--chmod=', ''));
    } else if (instruction === 'ENV') {
      const [variable, path] = words[0]!.split('=');
      image.env[variable!] = join(root, path!);
    } else if (instruction === 'USER') {
      image.user = words[0]!;
    } else if (instruction === 'ENTRYPOINT') {
      [image.entry] = JSON.parse(words.join(' '));
    }
  }
  return image;
}

export type Image = Awaited<ReturnType<typeof layOutImage>>;
