import { MAX_KUBECONFIG_BYTES } from '@site-recovery/kube';
import { createAuthority } from '@site-recovery/kube/certificates';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { readZoneKubeconfig } from './zone-kubeconfig';

const TOKEN = 'very-secret-token';
const SERVER = 'https://api.east.example:6443';
const cluster = {
  name: 'east',
  clusterID: 'cluster1' as const,
  kubeconfigSecretRef: { name: 'east-kubeconfig', key: 'kubeconfig' },
  storage: { volumeGroup: 'vg', thinPool: 'pool' },
};
const base64 = (content: string | Buffer) => Buffer.from(content).toString('base64');
const read = (file: string | Buffer) => readZoneKubeconfig(cluster, { data: { kubeconfig: base64(file) } });

function config({ user = {}, server = {}, ...top }: Record<string, any> = {}) {
  return {
    clusters: [{ name: 'east', cluster: { server: SERVER, ...server } }],
    users: [{ name: 'admin', user: { token: TOKEN, ...user } }],
    contexts: [{ name: 'east', context: { cluster: 'east', user: 'admin' } }],
    'current-context': 'east',
    ...top,
  };
}
const yaml = (changes = {}) => stringify(config(changes));
const twoContexts = [{ name: 'west', context: { cluster: 'west', user: 'admin' } }, ...config().contexts];
const twoClusters = [{ name: 'west', cluster: { server: 'https://api.west.example' } }, ...config().clusters];

const validity = { notBefore: new Date(), notAfter: new Date(Date.now() + 3_600_000) };
const [pair, otherPair] = await Promise.all([createAuthority('a', validity), createAuthority('b', validity)]);

describe('a usable kubeconfig', () => {
  it('gives credentials made of the allowed fields alone', () => {
    const credentials = {
      'client-certificate-data': base64(pair.certificate),
      'client-key-data': base64(pair.key),
    };
    const server = { 'certificate-authority-data': base64(otherPair.certificate) };
    const file = yaml({ user: { ...credentials, certFile: '/x' }, server: { ...server, caFile: '/x' } });

    expect(read(file).credentials).toEqual({
      server: SERVER,
      token: TOKEN,
      tls: { ca: otherPair.certificate, cert: pair.certificate, key: pair.key, rejectUnauthorized: true },
    });
  });

  it.each([
    ['JSON', JSON.stringify(config(), null, '\t')],
    ['CRLF line ends', yaml().replaceAll('\n', '\r\n')],
    ['a byte order mark', `\uFEFF${yaml()}`],
    ['UTF-16', Buffer.from(`\uFEFF${yaml()}`, 'utf16le')],
    ['several contexts and a current one', yaml({ contexts: twoContexts, clusters: twoClusters })],
    ['one context and no current one', yaml({ 'current-context': '' })],
    ['a slash after the server', yaml({ server: { server: `${SERVER}/` } })],
    ['a line break after the token', yaml({ user: { token: `${TOKEN}\n` } })],
    ['unset fields', yaml({ user: { exec: null, tokenFile: '' } })],
  ])('reads the same with %s', (_, file) => {
    expect(read(file)).toEqual({
      credentials: { server: SERVER, token: TOKEN, tls: { rejectUnauthorized: true } },
    });
  });
});

describe('an unusable kubeconfig', () => {
  const mismatched = {
    'client-certificate-data': base64(pair.certificate),
    'client-key-data': base64(otherPair.key),
  };

  it.each([
    [
      'exec',
      yaml({ user: { exec: { command: 'login' } } }),
      /users\[0\]\.user\.exec .*may not run a program/,
    ],
    [
      'auth-provider',
      yaml({ user: { 'auth-provider': { name: 'oidc' } } }),
      /auth-provider.*may not run a program/,
    ],
    ['tokenFile', yaml({ user: { tokenFile: 'token' } }), /tokenFile.*may not name a file/],
    ['token-file', yaml({ user: { 'token-file': 'token' } }), /token-file.*may not name a file/],
    [
      'client-certificate',
      yaml({ user: { 'client-certificate': 'a.crt' } }),
      /may not name a file.*--flatten/,
    ],
    ['client-key', yaml({ user: { 'client-key': 'a.key' } }), /client-key.*may not name a file/],
    ['certificate-authority', yaml({ server: { 'certificate-authority': 'ca.crt' } }), /may not name a file/],
    [
      'exec behind a YAML merge',
      yaml().replace('token:', '<<: {exec: {command: a}}\n      token:'),
      /run a program/,
    ],
    ['no text', '\n', /is empty/],
    ['broken YAML', `token: "${TOKEN}\n- [`, /does not parse.*line \d/],
    ['a bare token', TOKEN, /must be a mapping/],
    ['base64 twice', base64(yaml()), /encoded twice/],
    ['too many bytes', yaml() + '#'.repeat(MAX_KUBECONFIG_BYTES), /larger than 256 KiB/],
    ['no current context of two', yaml({ contexts: twoContexts, 'current-context': null }), /use-context/],
    ['an unknown current context', yaml({ 'current-context': 'north' }), /current-context is not defined/],
    ['plain HTTP', yaml({ server: { server: 'http://api.example' } }), /https address/],
    [
      'a password in the address',
      yaml({ server: { server: `https://a:${TOKEN}@api.example` } }),
      /https address/,
    ],
    ['no credentials', yaml({ user: { token: null } }), /no credentials/],
    ['a redacted token', yaml({ user: { token: 'REDACTED' } }), /blanked/],
    ['a damaged authority', yaml({ server: { 'certificate-authority-data': 'abcd' } }), /not base64 of/],
    ['another certificate’s key', yaml({ user: mismatched }), /not a pair/],
  ])('with %s is refused, naming the field and no secret', (_, file, expected) => {
    const { problem } = read(file);
    expect(problem).toMatch(expected);
    expect(problem).toContain('spec.clusters[cluster1].kubeconfigSecretRef');
    expect(problem).not.toContain(TOKEN);
  });

  it('names a missing Secret or key', () => {
    expect(readZoneKubeconfig(cluster, undefined).problem).toMatch(
      /\.name: Secret east-kubeconfig was not found/,
    );
    expect(readZoneKubeconfig(cluster, { data: { config: '' } }).problem).toMatch(
      /no key kubeconfig.*keys: config/,
    );
  });

  it('never throws or quotes the token, however the file is damaged', () => {
    const file = yaml();
    const junk = fc.string({ unit: fc.constantFrom(...'\n\t :-[]{}"\'&*!|>#%a1'), maxLength: 4 });
    fc.assert(
      fc.property(fc.nat(file.length), fc.nat(12), junk, (at, removed, inserted) => {
        const { problem = '' } = read(file.slice(0, at) + inserted + file.slice(at + removed));
        expect(problem).not.toContain('very-secret');
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
