import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';

/** Contents, by path. */
export type Files = Map<string, string>;

export const NOTICE = '# Generated from the operator’s chart by packages/release. Do not edit.\n';

export function toYaml(...documents: object[]): string {
  // Kubernetes reads YAML 1.1, where a bare Yes, No or Off is a boolean.
  const options = { version: '1.1', aliasDuplicateObjects: false, lineWidth: 0 } as const;
  return NOTICE + documents.map((document) => stringify(document, options)).join('---\n');
}

/** Makes a folder hold these files and no others. */
export async function replaceFolder(folder: string, files: Files): Promise<void> {
  await rm(folder, { recursive: true, force: true });
  for (const [path, content] of files) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
}
