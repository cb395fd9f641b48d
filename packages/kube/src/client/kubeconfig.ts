import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
// The package's index loads every generated model, which takes longer than the rest of our start-up.
import { ExecAuth } from '@kubernetes/client-node/dist/exec_auth.js';
import { parse, YAMLParseError } from 'yaml';
import { z } from 'zod';
import { type Credentials, tokenFromFile } from './credentials';
import { errorMessage } from './errors';

const text = z.string().optional();
const unsupported = z.null({ error: 'is not supported' }).optional();

const clusterSchema = z.object({
  server: z.url({ protocol: /^https?$/, error: 'must be a URL such as https://api.example.com:6443' }),
  'certificate-authority': text,
  'certificate-authority-data': text,
  'insecure-skip-tls-verify': z.boolean().optional(),
  'tls-server-name': text,
  'proxy-url': unsupported,
});

const userSchema = z.object({
  token: text,
  tokenFile: text,
  'client-certificate': text,
  'client-certificate-data': text,
  'client-key': text,
  'client-key-data': text,
  exec: z.looseObject({ command: z.string() }).nullish(),
  'auth-provider': unsupported,
  username: unsupported,
  as: unsupported,
});

// YAML reads a name such as 2024 as a number.
const name = z.union([z.string(), z.number()]).transform(String);
const contextSchema = z.object({ cluster: name, user: name.nullish(), namespace: name.nullish() });

const entries = z.array(z.looseObject({ name })).nullish();
const kubeconfigSchema = z.object({
  'current-context': name.nullish(),
  contexts: entries,
  clusters: entries,
  users: entries,
});

export interface KubeconfigOptions {
  /** The default is the current context, or the only one. */
  context?: string;
}

export interface KubeconfigContext {
  name: string;
  namespace?: string;
  credentials: Credentials;
}

/** One kubeconfig, and the folder that its file names are relative to. With no folder it may name none. */
interface Source {
  config: z.output<typeof kubeconfigSchema>;
  folder?: string;
}

/** From a kubeconfig that someone else supplied. It may not run a program or name a file. */
export function credentialsFromKubeconfig(kubeconfig: string, options: KubeconfigOptions = {}): Credentials {
  return load([{ config: parseKubeconfig(kubeconfig) }], options).credentials;
}

/** From the user's own kubeconfig, which may name files and an exec plugin that prints a token. */
export function credentialsFromKubeconfigFile(path: string, options: KubeconfigOptions = {}): Credentials {
  return contextFromKubeconfigFiles([path], options).credentials;
}

/** From several of the user's own, merged as kubectl does: the first file to define a name wins. */
export function contextFromKubeconfigFiles(
  paths: string[],
  options: KubeconfigOptions = {},
): KubeconfigContext {
  const sources = paths.map((path) => {
    try {
      return { config: parseKubeconfig(readFileSync(path, 'utf8')), folder: dirname(path) };
    } catch (cause) {
      throw paths.length > 1 ? new Error(`${path}: ${errorMessage(cause)}`, { cause }) : cause;
    }
  });
  return load(sources, options);
}

function parseKubeconfig(kubeconfig: string): Source['config'] {
  return check(kubeconfigSchema, parseYaml(kubeconfig) ?? {}, 'top level');
}

function load(sources: Source[], options: KubeconfigOptions): KubeconfigContext {
  const contexts = [
    ...new Set(sources.flatMap(({ config }) => config.contexts ?? []).map(({ name }) => name)),
  ];
  const current = sources.map(({ config }) => config['current-context']).find(Boolean);
  const contextName = options.context ?? current ?? (contexts.length === 1 ? contexts[0] : undefined);
  const known = contexts.length > 0 ? ` Its contexts are ${contexts.join(', ')}.` : '';
  if (!contextName) throw new Error(`The kubeconfig has no current-context. Set one.${known}`);

  const pick = <T>(
    what: 'context' | 'cluster' | 'user',
    name: string,
    schema: z.ZodType<T>,
  ): T & Pick<Source, 'folder'> => {
    for (const { config, folder } of sources) {
      const entry = config[`${what}s`]?.find((candidate) => candidate.name === name);
      if (entry) return { ...check(schema, entry[what] ?? {}, `${what} "${name}"`), folder };
    }
    throw new Error(`The kubeconfig has no ${what} named "${name}".${what === 'context' ? known : ''}`);
  };
  const context = pick('context', contextName, contextSchema);
  const cluster = pick('cluster', context.cluster, clusterSchema);
  const user = context.user ? pick('user', context.user, userSchema) : {};

  if (user.exec && user.folder === undefined) {
    throw new Error('The kubeconfig may not run a program. Replace `exec` with a token.');
  }
  const rotating = user.tokenFile ? tokenFromFile(pathOf(user.folder, user.tokenFile)) : undefined;
  const credentials = {
    server: cluster.server,
    tls: {
      ca: pem(cluster.folder, cluster['certificate-authority-data'], cluster['certificate-authority']),
      cert: pem(user.folder, user['client-certificate-data'], user['client-certificate']),
      key: pem(user.folder, user['client-key-data'], user['client-key']),
      servername: cluster['tls-server-name'],
      rejectUnauthorized: !cluster['insecure-skip-tls-verify'],
    },
    token: rotating ?? user.token ?? (user.exec ? tokenFromPlugin(user.exec) : undefined),
  };
  return { name: contextName, namespace: context.namespace || undefined, credentials };
}

function pathOf(folder: string | undefined, file: string): string {
  if (folder !== undefined) return resolve(folder, file);
  throw new Error('The kubeconfig may not name a file. Embed it with `kubectl config view --flatten`.');
}

function pem(folder: string | undefined, data?: string, file?: string): string | undefined {
  if (data) return Buffer.from(data, 'base64').toString();
  return file ? readFileSync(pathOf(folder, file), 'utf8') : undefined;
}

function tokenFromPlugin(exec: { command: string }): () => Promise<string> {
  const plugin = new ExecAuth();
  return async () => {
    const request: { headers: Record<string, string> } = { headers: {} };
    await plugin.applyAuthentication({ name: exec.command, exec }, request);
    const token = request.headers.Authorization?.replace(/^Bearer /, '');
    if (!token) throw new Error(`The kubeconfig's plugin ${exec.command} gave no token.`);
    return token;
  };
}

function parseYaml(kubeconfig: string): unknown {
  try {
    return parse(kubeconfig, { logLevel: 'error' });
  } catch (error) {
    const line = error instanceof YAMLParseError ? error.linePos?.[0].line : undefined;
    // eslint-disable-next-line preserve-caught-error -- The parser's error quotes the text, which is secret.
    throw new Error(`The kubeconfig is not valid YAML${line ? ` at line ${line}` : ''}.`);
  }
}

function check<T>(schema: z.ZodType<T>, value: unknown, where: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const problems = result.error.issues.map(({ path, message }) => `${path.join('.')} ${message}`.trim());
  throw new Error(`The kubeconfig's ${where} is not usable: ${problems.join('; ')}.`);
}
