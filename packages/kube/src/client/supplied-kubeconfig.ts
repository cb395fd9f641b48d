import { createPrivateKey, X509Certificate } from 'node:crypto';
import { stringify } from 'yaml';
import { z } from 'zod';
import type { Credentials } from './credentials';
import { decodeText, MAX_SERVER_LENGTH, optional } from './kubeconfig-text';
import { MAX_KUBECONFIG_BYTES, parseUserYaml, YamlRefusal } from './user-yaml';

/** Credentials are plain data, so `isDeepStrictEqual` tells whether they have changed. */
export type SuppliedKubeconfig =
  { credentials: Credentials; problem?: undefined } | { credentials?: undefined; problem: string };

const FLATTEN = 'Write it with `kubectl config view --minify --flatten`';
const USE_TOKEN = 'Use a ServiceAccount’s token or an embedded client certificate';

/** A fault in the user's file. Its text never quotes the file, which is secret. */
class Unusable extends Error {}

const text = optional(z.string('must be text. Correct it').trim());
const refused = (why: string): z.ZodType<undefined> => optional(z.never(why));
const runsProgram = refused(`is refused: a kubeconfig in a Secret may not run a program. ${USE_TOKEN}`);
const namesFile = (mend: string): z.ZodType<undefined> =>
  refused(`is refused: a kubeconfig in a Secret may not name a file. ${mend}`);
const impersonates = refused('is not supported. Use the credentials of the account itself');
// YAML reads a name such as 2024 as a number.
const entryName = z.union([z.string(), z.number()], `is missing. ${FLATTEN}`).transform(String);
const mapping = <T extends z.ZodRawShape>(shape: T): z.ZodObject<T> =>
  z.object(shape, `must be a mapping. ${FLATTEN}`);
const entries = <T extends z.ZodType>(entry: T): z.ZodType<z.output<T>[] | undefined> =>
  optional(z.array(entry, `must be a list. ${FLATTEN}`));

const clusterSchema = mapping({
  'certificate-authority': namesFile(FLATTEN),
  server: text,
  'certificate-authority-data': text,
  'insecure-skip-tls-verify': optional(z.boolean('must be true or false. Correct it')),
  'tls-server-name': text,
  'proxy-url': refused('is not supported. Remove it, and let the quorum cluster reach the server directly'),
});
const userSchema = mapping({
  exec: runsProgram,
  'auth-provider': runsProgram,
  tokenFile: namesFile('Put the token itself in `token`'),
  'token-file': namesFile('Put the token itself in `token`'),
  'client-certificate': namesFile(FLATTEN),
  'client-key': namesFile(FLATTEN),
  as: impersonates,
  token: text,
  'client-certificate-data': text,
  'client-key-data': text,
});
const kubeconfigSchema = mapping({
  clusters: entries(mapping({ name: entryName, cluster: clusterSchema })),
  users: entries(mapping({ name: entryName, user: optional(userSchema) })),
  contexts: entries(
    mapping({ name: entryName, context: mapping({ cluster: entryName, user: optional(entryName) }) }),
  ),
  'current-context': optional(entryName),
});
/** The same, with what its entries hold still unchecked. */
const outlineSchema = kubeconfigSchema.extend({
  clusters: entries(mapping({ name: entryName, cluster: z.unknown() })),
  users: entries(mapping({ name: entryName, user: z.unknown().optional() })),
});
type Kubeconfig = z.output<typeof kubeconfigSchema>;
type Cluster = z.output<typeof clusterSchema>;
type User = z.output<typeof userSchema>;

/**
 * Reads a cluster's credentials from a Secret, which `field` refers to. Whoever writes that Secret must gain no
 * hold on this process, so no Kubernetes library sees the file: only the fields allowed here go any further.
 */
export function readKubeconfigSecret(
  field: string,
  { name, key }: { name: string; key: string },
  secret: { data?: Record<string, string> } | undefined,
): SuppliedKubeconfig {
  if (!secret) {
    return {
      problem: `${field}.name: Secret ${name} was not found in the zone’s namespace. Create it there with \`kubectl create secret generic ${name} --from-file=${key}=<file>\`.`,
    };
  }
  const data = new Map(Object.entries(secret.data ?? {}));
  const encoded = data.get(key);
  if (encoded === undefined) {
    const present = [...data.keys()].slice(0, 5).join(', ') || 'none';
    return {
      problem: `${field}.key: Secret ${name} has no key ${key} (its keys: ${present}). Add the kubeconfig under that key, or name the key that holds it.`,
    };
  }
  try {
    return { credentials: credentialsOf(check(kubeconfigSchema, parse(Buffer.from(encoded, 'base64')))) };
  } catch (error) {
    if (!(error instanceof Unusable)) throw error;
    return {
      problem: `${field}: the kubeconfig in Secret ${name}, key ${key}, is invalid: ${error.message}.`,
    };
  }
}

type ExtractedContext =
  | { kubeconfig: string; credentials: Credentials; problem?: undefined }
  | { kubeconfig?: undefined; credentials?: undefined; problem: string };

/**
 * Cuts one context out of someone's everyday kubeconfig: by default the current one. The other contexts may hold
 * anything, and none of it is in the result.
 */
export function extractContext(file: string, wanted?: string): ExtractedContext {
  try {
    const outline = check(outlineSchema, parse(Buffer.from(file)));
    const chosen = chosenContext({ ...outline, 'current-context': wanted ?? outline['current-context'] });
    const minified = check(kubeconfigSchema, {
      clusters: outline.clusters?.filter(({ name }) => name === chosen.context.cluster),
      users: outline.users?.filter(({ name }) => name === chosen.context.user),
      contexts: [chosen],
      'current-context': chosen.name,
    });
    // kubectl reads YAML 1.1, where a name such as `no` needs its quotes.
    const kubeconfig = stringify(
      { apiVersion: 'v1', kind: 'Config', ...minified },
      { version: '1.1', lineWidth: 0 },
    );
    return { kubeconfig, credentials: credentialsOf(minified) };
  } catch (error) {
    if (!(error instanceof Unusable)) throw error;
    return { problem: `The kubeconfig cannot be used: ${error.message}.` };
  }
}

function parse(bytes: Buffer): unknown {
  if (bytes.length > MAX_KUBECONFIG_BYTES) {
    throw new Unusable(`it is larger than ${MAX_KUBECONFIG_BYTES / 1024} KiB. ${FLATTEN}`);
  }
  const content = parseYaml(decodeText(bytes));
  if (content === null) throw new Unusable(`it is empty. ${FLATTEN}`);
  if (typeof content === 'string' && /^[A-Za-z0-9+/=\s]{100,}$/.test(content)) {
    throw new Unusable('it seems to be base64-encoded twice. Store the file itself, with `--from-file`');
  }
  return content;
}

function check<T>(schema: z.ZodType<T>, content: unknown): T {
  const parsed = schema.safeParse(content);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(
    ({ path, message }) => `${z.core.toDotPath(path) || 'it'} ${message}`,
  );
  throw new Unusable(faults.slice(0, 3).join('; '));
}

function parseYaml(source: string): unknown {
  try {
    return parseUserYaml(source);
  } catch (error) {
    throw error instanceof YamlRefusal ? new Unusable(`it ${error.message}. ${FLATTEN}`) : error;
  }
}

function only<T extends { name: string }>(list: T[] | undefined, name: string | undefined, what: string): T {
  const [found, ...others] = (list ?? []).filter((entry) => entry.name === name);
  if (!found) throw new Unusable(`${what} is not defined in it. ${FLATTEN}`);
  if (others.length > 0) throw new Unusable(`${what} is defined twice. Remove one`);
  return found;
}

function chosenContext({
  contexts = [],
  'current-context': current,
}: Pick<Kubeconfig, 'contexts' | 'current-context'>): NonNullable<Kubeconfig['contexts']>[number] {
  if (contexts.length === 0) throw new Unusable(`it has no contexts. ${FLATTEN}`);
  if (current === undefined && contexts.length > 1) {
    throw new Unusable(
      `it has ${contexts.length} contexts and no current-context. Choose one with \`kubectl config use-context\``,
    );
  }
  return only(contexts, current ?? contexts[0]?.name, 'its current-context');
}

function credentialsOf({ clusters, users, ...contexts }: Kubeconfig): Credentials {
  const { context } = chosenContext(contexts);
  const { cluster } = only(clusters, context.cluster, 'the cluster of its context');
  const server = checkCluster(cluster);
  const user = checkUser(only(users, context.user, 'the user of its context').user);
  const pem = (encoded?: string): string | undefined => encoded && Buffer.from(encoded, 'base64').toString();
  return {
    server,
    token: user.token,
    tls: {
      ca: pem(cluster['certificate-authority-data']),
      cert: pem(user['client-certificate-data']),
      key: pem(user['client-key-data']),
      servername: cluster['tls-server-name'],
      rejectUnauthorized: !cluster['insecure-skip-tls-verify'],
    },
  };
}

/** Gives the server's address. */
function checkCluster(cluster: Cluster): string {
  const url = URL.parse(cluster.server ?? '');
  if (url?.protocol !== 'https:' || url.username || url.password || url.search || url.hash) {
    throw new Unusable('server must be an https address. Write it like https://api.example.com:6443');
  }
  if (url.href.length > MAX_SERVER_LENGTH)
    throw new Unusable(`server has more than ${MAX_SERVER_LENGTH} characters. Correct it`);
  readPem('certificate-authority-data', cluster['certificate-authority-data'], readCertificate);
  return url.href.replace(/\/+$/, '');
}

function checkUser(user: User | undefined): User {
  const certificate = readPem('client-certificate-data', user?.['client-certificate-data'], readCertificate);
  const key = readPem('client-key-data', user?.['client-key-data'], createPrivateKey);
  if ((certificate ?? key) && !(certificate && key && certificate.checkPrivateKey(key))) {
    throw new Unusable(`client-certificate-data and client-key-data are not a pair. ${FLATTEN}`);
  }
  if (!user || !(user.token ?? certificate)) throw new Unusable(`its user has no credentials. ${USE_TOKEN}`);
  if (user.token === 'REDACTED') throw redacted('token');
  if (user.token !== undefined && !/^[\x21-\x7e]+$/.test(user.token)) {
    throw new Unusable('token holds a space, a line break or a non-ASCII character. Paste it as one line');
  }
  return user;
}

function readCertificate(pem: string): X509Certificate {
  return new X509Certificate(pem);
}

function readPem<T>(field: string, encoded: string | undefined, read: (pem: string) => T): T | undefined {
  if (encoded === undefined) return undefined;
  if (encoded === 'DATA+OMITTED' || encoded === 'REDACTED') throw redacted(field);
  try {
    return read(Buffer.from(encoded, 'base64').toString());
  } catch {
    throw new Unusable(`${field} is not base64 of an unencrypted PEM file. ${FLATTEN}`);
  }
}

function redacted(field: string): Unusable {
  return new Unusable(`${field} was blanked by \`kubectl config view\`. ${FLATTEN}`);
}
