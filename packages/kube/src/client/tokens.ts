import { X509Certificate } from 'node:crypto';
import { z } from 'zod';
import { ServiceAccount } from '../builtins';
import { resourcePath, type ObjectRef } from '../resource';
import type { Client } from './client';
import type { Credentials } from './credentials';
import type { RequestOptions } from './transport';

const answer = z.object({ status: z.object({ token: z.string() }) });

/** A token for a ServiceAccount, by the TokenRequest API. The server may give it a shorter life. */
export async function requestToken(
  client: Client,
  account: ObjectRef,
  spec: { expirationSeconds: number; audiences?: string[]; boundObjectRef?: object },
  options: RequestOptions = {},
): Promise<string> {
  const path = `${resourcePath(ServiceAccount, account)}/token`;
  return answer.parse(await client.request({ ...options, method: 'POST', path, body: { spec } })).status
    .token;
}

const seconds = z.number().min(0).max(1e12).optional();
const claims = z
  .object({
    sub: z.string().optional(),
    iat: seconds,
    exp: seconds,
    'kubernetes.io': z.object({ secret: z.object({ name: z.string() }).optional() }).optional(),
    'kubernetes.io/serviceaccount/secret.name': z.string().optional(),
  })
  .transform(({ sub, iat, exp, ...rest }) => ({
    sub,
    iat,
    exp,
    /** The Secret whose deletion revokes it. */
    secret: rest['kubernetes.io']?.secret?.name ?? rest['kubernetes.io/serviceaccount/secret.name'],
  }));

/** What a token says of itself, unverified. Undefined if it is no JWT. */
export function claimsOf(
  credentials: Pick<Credentials, 'token'> | undefined,
): z.infer<typeof claims> | undefined {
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
