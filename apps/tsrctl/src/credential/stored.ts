import { X509Certificate } from 'node:crypto';
import { GROUP, type ZoneCluster } from '@site-recovery/api';
import {
  type Client,
  type Credentials,
  readKubeconfigSecret,
  Secret,
  type SuppliedKubeconfig,
} from '@site-recovery/kube';
import { stringify } from 'yaml';
import { z } from 'zod';

/** On a zone's Secret: the cluster that its credential was made at, and when. */
export const CredentialAnnotations = {
  clusterUid: `${GROUP}/cluster-uid`,
  issuedAt: `${GROUP}/issued-at`,
} as const;

export type SecretRef = ZoneCluster['kubeconfigSecretRef'];

/** What a zone's Secret holds for one site. */
export type StoredCredential = SuppliedKubeconfig & { secret: Secret | undefined };

export async function readStored(
  quorum: Client,
  namespace: string,
  ref: SecretRef,
): Promise<StoredCredential> {
  const secret = await quorum.get(Secret, { namespace, name: ref.name });
  return { secret, ...readKubeconfigSecret('kubeconfigSecretRef', ref, secret) };
}

export function renderKubeconfig(name: string, { server, tls }: Credentials, token: string): string {
  const cluster = {
    server,
    'certificate-authority-data': tls?.ca && Buffer.from(tls.ca).toString('base64'),
    'tls-server-name': tls?.servername,
  };
  const config = {
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': name,
    contexts: [{ name, context: { cluster: name, user: name } }],
    clusters: [{ name, cluster }],
    users: [{ name, user: { token } }],
  };
  return stringify(config, { lineWidth: 0 });
}

const claims = z.object({ sub: z.string().optional(), exp: z.number().min(0).max(1e12).optional() });

/** What a token says of itself, unverified. Undefined if it is no JWT. */
export function claimsOf(credentials: Credentials | undefined): z.infer<typeof claims> | undefined {
  const payload = typeof credentials?.token === 'string' ? credentials.token.split('.')[1] : undefined;
  try {
    return claims.parse(JSON.parse(Buffer.from(payload ?? '', 'base64url').toString()));
  } catch {
    return undefined;
  }
}

/** A time, `never`, or `unknown` for a token that does not say, as that of `oc login`. */
export function expiryOf(credentials: Credentials): string {
  if (credentials.tls?.cert) return new Date(new X509Certificate(credentials.tls.cert).validTo).toISOString();
  const said = claimsOf(credentials);
  if (!said) return 'unknown';
  return said.exp === undefined ? 'never' : new Date(said.exp * 1000).toISOString();
}
