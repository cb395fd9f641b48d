import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { KINDS } from './kinds';

const folder = new URL('../../../../examples/', import.meta.url);
const examples = readdirSync(folder, { recursive: true })
  .filter((name) => name.endsWith('.yaml'))
  .map((name) => parse(readFileSync(new URL(name, folder), 'utf8')));

it.each(KINDS)('$kind has an example, and its schema knows every field of that', (definition) => {
  const ofKind = examples.filter(({ kind }) => kind === definition.kind);
  expect(ofKind).not.toEqual([]);
  for (const example of ofKind) expect(definition.parse(example)).toMatchObject(example);
});
