import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
// The package's index loads every generated model, which takes longer than the rest of our start-up.
import { ExecAuth } from '@kubernetes/client-node/dist/exec_auth.js';
import { z } from 'zod';
import { type Credentials, tokenFromFile } from './credentials';
import { errorMessage } from './errors';
import { decodeText, MAX_SERVER_LENGTH, optional } from './kubeconfig-text';
import { parseUserYaml, YamlRefusal } from './user-yaml';

/** Some 9,000 contexts: `oc` adds one for every project that its user visits. */
const MAX_TOKENS = 1_000_000;

const text = optional(z.string('must be text').trim());
const secret = text.refine((value) => value !== 'REDACTED' && value !== 'DATA+OMITTED', {
  error: 'was blanked by `kubectl config view`, which needs --raw',
});
const unsupported = (mend: string): z.ZodType<undefined> => optional(z.never(`is not supported: ${mend}`));

const NO_URL = 'must be a URL such as https://api.example.com:6443';
const clusterSchema = z.object({
  server: z
    .url({ protocol: /^https?$/, error: NO_URL })
    .max(MAX_SERVER_LENGTH, `has more than ${MAX_SERVER_LENGTH} characters`),
  'certificate-authority': text,
  'certificate-authority-data': secret,
  'insecure-skip-tls-verify': optional(z.boolean('must be true or false')),
  'tls-server-name': text,
  'proxy-url': unsupported('reach the server directly, or through `kubectl proxy`'),
});

const userSchema = z.object({
  token: secret.refine((value) => /^[\x21-\x7e]*$/.test(value ?? ''), {
    error: 'holds a space, a line break or a non-ASCII character',
  }),
  tokenFile: text,
  'client-certificate': text,
  'client-certificate-data': secret,
  'client-key': text,
  'client-key-data': secret,
  exec: optional(z.looseObject({ command: z.string() })),
  'auth-provider': unsupported('use an exec plugin or a token'),
  username: unsupported('log in for a token'),
  as: unsupported('use the credentials of the account itself'),
});

// YAML reads a name such as 2024 as a number.
const name = z.union([z.string(), z.number()]).transform(String);
const contextSchema = z.object({ cluster: name, user: optional(name), namespace: optional(name) });

const entries = z.array(z.looseObject({ name })).nullish();
const kubeconfigSchema = z.object({
  'current-context': optional(name),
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
  return load([{ config: parseKubeconfig(Buffer.from(kubeconfig)) }], options).credentials;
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
      return { config: parseKubeconfig(readFileSync(path)), folder: dirname(path) };
    } catch (cause) {
      throw paths.length > 1 ? new Error(`${path}: ${errorMessage(cause)}`, { cause }) : cause;
    }
  });
  return load(sources, options);
}

function parseKubeconfig(bytes: Buffer): Source['config'] {
  return check(kubeconfigSchema, parseYaml(decodeText(bytes)) ?? {}, 'top level');
}

function load(sources: Source[], options: KubeconfigOptions): KubeconfigContext {
  const contexts = [
    ...new Set(sources.flatMap(({ config }) => config.contexts ?? []).map(({ name }) => name)),
  ];
  const current = sources.map(({ config }) => config['current-context']).find(Boolean);
  const contextName = options.context ?? current ?? (contexts.length === 1 ? contexts[0] : undefined);
  const known = ` Its contexts are ${contexts.join(', ')}.`;
  if (contexts.length === 0) throw new Error('The kubeconfig has no contexts. Log in to a cluster.');
  if (!contextName) throw new Error(`The kubeconfig has no current-context. Set one, or name one.${known}`);

  const pick = <T>(
    what: 'context' | 'cluster' | 'user',
    name: string,
    schema: z.ZodType<T>,
  ): T & Pick<Source, 'folder'> => {
    for (const { config, folder } of sources) {
      const [entry, twin] = config[`${what}s`]?.filter((candidate) => candidate.name === name) ?? [];
      if (twin) throw new Error(`The kubeconfig defines the ${what} "${name}" twice. Remove one.`);
      if (entry) return { ...check(schema, entry[what] ?? {}, `${what} "${name}"`), folder };
    }
    throw new Error(`The kubeconfig has no ${what} named "${name}".${what === 'context' ? known : ''}`);
  };
  const context = pick('context', contextName, contextSchema);
  const cluster = pick('cluster', context.cluster, clusterSchema);
  const user: Partial<z.output<typeof userSchema>> & Pick<Source, 'folder'> = context.user
    ? pick('user', context.user, userSchema)
    : {};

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
    token: rotating ?? user.token ?? (user.exec ? tokenFromPlugin(user.exec, user.folder) : undefined),
  };
  return { name: contextName, namespace: context.namespace, credentials };
}

function pathOf(folder: string | undefined, file: string): string {
  if (folder !== undefined) return resolve(folder, file);
  throw new Error('The kubeconfig may not name a file. Embed it with `kubectl config view --flatten`.');
}

function pem(folder: string | undefined, data?: string, file?: string): string | undefined {
  if (data) return Buffer.from(data, 'base64').toString();
  return file ? readFileSync(pathOf(folder, file), 'utf8') : undefined;
}

function tokenFromPlugin(written: { command: string }, folder: string | undefined): () => Promise<string> {
  // As in kubectl, a command with a slash is relative to the kubeconfig.
  const exec = written.command.includes('/')
    ? { ...written, command: pathOf(folder, written.command) }
    : written;
  const plugin = new ExecAuth();
  return async () => {
    const request: { headers: Record<string, string> } = { headers: {} };
    await plugin.applyAuthentication({ name: exec.command, exec }, request).catch((cause: unknown) => {
      throw new Error(`The kubeconfig's plugin ${exec.command} failed: ${errorMessage(cause).trim()}`, {
        cause,
      });
    });
    const token = request.headers.Authorization?.replace(/^Bearer /, '');
    if (!token)
      throw new Error(
        `The kubeconfig's plugin ${exec.command} gave no token. One that gives a certificate is not supported.`,
      );
    return token;
  };
}

function parseYaml(kubeconfig: string): unknown {
  try {
    return parseUserYaml(kubeconfig, MAX_TOKENS);
  } catch (cause) {
    if (!(cause instanceof YamlRefusal)) throw cause;
    const fault = cause.line
      ? `is not valid YAML at line ${cause.line}`
      : `${cause.message}. Write one context with \`kubectl config view --minify --flatten\``;
    throw new Error(`The kubeconfig ${fault}.`, { cause });
  }
}

function check<T>(schema: z.ZodType<T>, value: unknown, where: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const problems = result.error.issues.map(({ path, message }) => `${path.join('.')} ${message}`.trim());
  throw new Error(`The kubeconfig's ${where} is not usable: ${problems.join('; ')}.`);
}
