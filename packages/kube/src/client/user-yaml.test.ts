import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { credentialsFromKubeconfig } from './kubeconfig';
import { extractContext, readKubeconfigSecret } from './supplied-kubeconfig';
import { parseUserYaml } from './user-yaml';

const lines = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => `${line(index)}\n`).join('');
const MANY_KEYS = lines(32_000, (index) => `${index.toString(16)}: 1`);

function everyday(contexts: number) {
  const named = (what: string, content: (name: string) => object) =>
    Array.from({ length: contexts }, (_, index) => ({ name: `c${index}`, [what]: content(`c${index}`) }));
  return stringify({
    'current-context': 'c7',
    clusters: named('cluster', (name) => ({ server: `https://${name}.example` })),
    users: named('user', (name) => ({ token: name })),
    contexts: named('context', (name) => ({ cluster: name, user: name })),
  });
}

describe('32,000 keys', () => {
  it('are refused in the console, in a Secret and in the user’s own file', () => {
    const secret = { data: { config: Buffer.from(MANY_KEYS).toString('base64') } };
    expect(extractContext(MANY_KEYS).problem).toMatch(/too many entries .*--minify/);
    expect(readKubeconfigSecret('ref', { name: 'east', key: 'config' }, secret).problem).toMatch(
      /too many entries/,
    );
    expect(() => credentialsFromKubeconfig(MANY_KEYS)).toThrow(/more than 1,000 keys.*--minify/);
  });
});

it.each([
  ['many keys', lines(1001, (index) => `k${index}: 1`), 'more than 1,000 keys'],
  ['many aliases', `a: &a 1\nb:\n${lines(1001, () => '- *a')}`, 'more than 1,000 anchors and aliases'],
  [
    'merges that double at each step',
    `m0: &m0 {}\n${lines(60, (index) => `m${index + 1}: &m${index + 1} { <<: [*m${index}, *m${index}] }`)}`,
    'aliases that expand',
  ],
  ['an alias of its own parent', 'a: &a 1\nb: &a { <<: *a }', 'aliases cannot be resolved at line 2'],
  ['deep nesting', '['.repeat(100) + ']'.repeat(100), 'more than 32 levels'],
  ['a mapping as a key', '? { a: 1 }\n: 2', 'a key that is not text'],
  ['a key twice', 'a: 1\nb: 2\na: 3', 'duplicate key at line 3'],
  ['a merge of text', 'a: { <<: text }', 'not a mapping'],
])('refuses %s', (_what, text, cause) => {
  expect(() => parseUserYaml(text)).toThrow(cause);
});

it('reads anchors and merges', () => {
  expect(parseUserYaml('a: &a { x: 1, y: 2 }\nb: { <<: *a, y: 3 }\nc: *a')).toEqual({
    a: { x: 1, y: 2 },
    b: { x: 1, y: 3 },
    c: { x: 1, y: 2 },
  });
});

it('reads 500 contexts that were supplied, and 3,000 of the user’s own', () => {
  expect(extractContext(everyday(500)).credentials?.token).toBe('c7');
  expect(credentialsFromKubeconfig(everyday(3000)).token).toBe('c7');
});

it('refuses an address of 200,000 slashes', () => {
  const text = everyday(8).replace('c7.example', `c7.example${'/'.repeat(200_000)}x`);
  expect(extractContext(text).problem).toContain('more than 2048 characters');
  expect(() => credentialsFromKubeconfig(text)).toThrow('more than 2048 characters');
});
