import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { REPOSITORY } from './paths';

export interface Containerfile {
  /** `source` is relative to the repository. */
  copies: { mode: string; source: string; target: string }[];
  env: Record<string, string>;
  user: string;
  entrypoint: string[];
}

/** What one of the repository's images adds to its base, but for its RUN lines. */
export function readContainerfile(name: string): Containerfile {
  const image: Containerfile = { copies: [], env: {}, user: '', entrypoint: [] };
  for (const line of readFileSync(join(REPOSITORY, 'images', name, 'Containerfile'), 'utf8').split('\n')) {
    const [instruction, ...words] = line.split(' ');
    const [first = '', source = '', target = ''] = words;
    if (instruction === 'COPY') {
      image.copies.push({ mode: first.replace('--chmod=', ''), source, target });
    } else if (instruction === 'ENV') {
      const [variable = '', value = ''] = first.split('=');
      image.env[variable] = value;
    } else if (instruction === 'USER') {
      image.user = first;
    } else if (instruction === 'ENTRYPOINT') {
      image.entrypoint = z.array(z.string()).parse(JSON.parse(words.join(' ')));
    }
  }
  return image;
}
