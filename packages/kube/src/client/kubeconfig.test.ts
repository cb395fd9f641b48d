import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, expect, it, vi } from 'vitest';
import { stringify } from 'yaml';
import { inClusterCredentials } from './credentials';
import {
  contextFromKubeconfigFiles,
  credentialsFromKubeconfig,
  credentialsFromKubeconfigFile,
} from './kubeconfig';

const dir = mkdtempSync(join(tmpdir(), 'kubeconfig-'));
afterAll(() => rmSync(dir, { recursive: true }));
afterEach(() => vi.useRealTimers());

function kubeconfig(user, cluster = {}) {
  return JSON.stringify({
    'current-context': 'a',
    contexts: ['a', 'b'].map((name) => ({ name, context: { cluster: name, user: 'u' } })),
    clusters: ['a', 'b'].map((name) => ({
      name,
      cluster: { server: `https://${name}.test/k8s/c-1`, ...cluster },
    })),
    users: [{ name: 'u', user }],
  });
}

function file(name, content) {
  writeFileSync(join(dir, name), content);
  return join(dir, name);
}

it('reads the current context, or the one named', () => {
  const text = kubeconfig({ token: 't' }, { 'certificate-authority-data': btoa('CA') });
  expect(credentialsFromKubeconfig(text)).toMatchObject({
    server: 'https://a.test/k8s/c-1',
    token: 't',
    tls: { ca: 'CA', rejectUnauthorized: true },
  });
  expect(credentialsFromKubeconfig(text, { context: 'b' }).server).toBe('https://b.test/k8s/c-1');
  expect(() => credentialsFromKubeconfig(text, { context: 'c' })).toThrow('no context named "c"');
});

it.each([
  ['may not run a program', kubeconfig({ exec: { command: 'true' } })],
  ['may not name a file', kubeconfig({ tokenFile: join(dir, 'token') })],
  ['may not name a file', kubeconfig({ 'client-key': join(dir, 'key') })],
  ['may not name a file', kubeconfig({}, { 'certificate-authority': join(dir, 'ca') })],
  ['auth-provider is not supported', kubeconfig({ 'auth-provider': { name: 'oidc' } })],
  ['server must be a URL', kubeconfig({}, { server: 'api.test:6443' })],
  ['top level is not usable', 'just words'],
])('refuses supplied text: %s', (message, text) => {
  expect(() => credentialsFromKubeconfig(text)).toThrow(message);
});

it('does not quote broken YAML, which may hold a token', () => {
  expect(() => credentialsFromKubeconfig('users:\n  token: "s3cret')).toThrow(
    /^The kubeconfig is not valid YAML at line \d+\.$/,
  );
});

it('lets a file name its neighbours and a plugin', async () => {
  file('ca.pem', 'CA');
  const answer = JSON.stringify({ status: { token: 'from-plugin' } });
  const exec = { command: process.execPath, args: ['-p', JSON.stringify(answer)] };
  const path = file('config', kubeconfig({ exec }, { 'certificate-authority': 'ca.pem' }));
  const { tls, token } = credentialsFromKubeconfigFile(path);
  expect(tls.ca).toBe('CA');
  expect(await token()).toBe('from-plugin');
});

it('picks up a rotated ServiceAccount token', async () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  file('ca.crt', 'CA');
  file('token', 'first\n');
  const { server, token } = inClusterCredentials(dir, {
    KUBERNETES_SERVICE_HOST: 'fd00::1',
    KUBERNETES_SERVICE_PORT: '443',
  });
  expect(server).toBe('https://[fd00::1]:443');
  expect(await token()).toBe('first');
  file('token', 'second');
  vi.advanceTimersByTime(60_000);
  expect(await token()).toBe('second');
});

const json = kubeconfig({ token: 't', exec: null, as: '' }, { 'proxy-url': '' });
const yaml = stringify(JSON.parse(json));
it.each([
  ['CRLF and a byte-order mark', `\uFEFF${yaml.replaceAll('\n', '\r\n')}`],
  ['JSON with a byte-order mark', `\uFEFF${json}`],
  ['UTF-16', Buffer.from(`\uFEFF${yaml}`, 'utf16le')],
])('reads a file in %s', (_form, content) => {
  expect(credentialsFromKubeconfigFile(file('config', content))).toMatchObject({
    server: 'https://a.test/k8s/c-1',
    token: 't',
  });
});

it.each([
  ['token was blanked', kubeconfig({ token: 'REDACTED' })],
  ['token holds a space', kubeconfig({ token: 'half\nhalf' })],
  ['defines the context "a" twice', json.replace('"name":"b"', '"name":"a"')],
  ['no current-context. Set one, or name one. Its contexts are a, b', json.replace('"a"', '""')],
  ['no contexts', ''],
])('names the cause: %s', (message, text) => {
  expect(() => credentialsFromKubeconfigFile(file('config', text))).toThrow(message);
});

it('merges several files as kubectl does', () => {
  mkdirSync(join(dir, 'other'));
  file('other/ca.pem', 'OTHER CA');
  const paths = [
    file('empty', ''),
    file(
      'first',
      stringify({
        contexts: [{ name: 'a', context: { cluster: 'b', user: 'u', namespace: 'dr' } }],
        users: [{ name: 'u', user: { token: 'first' } }],
      }),
    ),
    file(
      'other/second',
      kubeconfig({ token: 'second', 'client-key-data': btoa('KEY') }, { 'certificate-authority': 'ca.pem' }),
    ),
    file('third', 'current-context: b'),
  ];
  expect(contextFromKubeconfigFiles(paths)).toMatchObject({
    name: 'a',
    namespace: 'dr',
    credentials: {
      server: 'https://b.test/k8s/c-1',
      token: 'first',
      tls: { ca: 'OTHER CA', key: undefined },
    },
  });
  expect(() => contextFromKubeconfigFiles([...paths, file('broken', '{')])).toThrow(
    /broken: .*not valid YAML/,
  );
});
