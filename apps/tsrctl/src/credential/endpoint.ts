import { ZONE_RULES } from '@site-recovery/api';
import {
  ConnectionError,
  type Credentials,
  describeRights,
  errorMessage,
  missingRights,
  sleep,
} from '@site-recovery/kube';
import { note } from '../cli';
import { clientOf } from '../cli/connection';
import { clusterUid } from '../sites/identity';
import type { Target } from './target';

/** Each API server of a cluster learns of a new binding by itself. */
const ATTEMPTS = 10;
const RETRY_MS = 300;

export interface EndpointChoices {
  server?: string;
  ca?: string;
  /** What the zone has used so far. */
  stored?: Credentials;
  /** How the administrator reaches the site. */
  admin: Credentials;
  clusterCa: string;
}

function sameAddress(a: string, b: string): boolean {
  return a.replace(/\/+$/, '') === b.replace(/\/+$/, '');
}

/** Where the zone will find the site, and whom it trusts there. It always verifies, even if the administrator does not. */
export function chooseEndpoint({
  server: given,
  ca,
  stored,
  admin,
  clusterCa,
}: EndpointChoices): Credentials {
  const server = (given ?? stored?.server ?? admin.server).replace(/\/+$/, '');
  const proven = [admin, stored].find(
    (known) => known && sameAddress(known.server, server) && known.tls?.rejectUnauthorized,
  );
  const servername = proven?.tls?.servername;
  if (ca) return { server, tls: { ca, servername } };
  // With none named, the certificate is a public authority's.
  if (proven && (proven === admin || !proven.tls?.ca))
    return { server, tls: { ca: proven.tls?.ca, servername } };
  const bundles = [proven?.tls?.ca, admin.tls?.ca, clusterCa].join('\n');
  const certificates = new Set(bundles.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g));
  return { server, tls: { ca: [...certificates, ''].join('\n'), servername } };
}

function isUntrusted(error: unknown): boolean {
  return error instanceof ConnectionError && /certificate/i.test(error.message);
}

async function tryOnce(credentials: Credentials, uid: string): Promise<void> {
  const client = clientOf(credentials);
  try {
    if ((await clusterUid(client)) !== uid) throw new Error('It leads to another cluster.');
    const missing = await missingRights(client, ZONE_RULES);
    if (missing.length > 0) throw new Error(`It may not ${describeRights(missing)}.`);
  } finally {
    await client.close();
  }
}

/** Returns only if the credentials lead to the site, with every right that a zone needs. */
export async function prove(credentials: Credentials, target: Target): Promise<void> {
  const admin = target.site.credentials;
  for (let attempt = 1; ; attempt++) {
    try {
      await tryOnce(credentials, target.uid);
      return;
    } catch (cause) {
      if (
        cause instanceof ConnectionError &&
        !isUntrusted(cause) &&
        !sameAddress(credentials.server, admin.server)
      ) {
        note(
          `Warning: ${credentials.server} cannot be reached from here, so the token is tried at ${admin.server}.`,
        );
        const { cert, key, ...trust } = admin.tls ?? {};
        return prove({ server: admin.server, tls: trust, token: credentials.token }, target);
      }
      if (cause instanceof ConnectionError || attempt === ATTEMPTS) {
        const mend = isUntrusted(cause)
          ? 'Name the authority that signed its certificate with --certificate-authority.'
          : 'Give the API server’s own address with --server: a proxy may not pass a ServiceAccount’s token on.';
        const why = errorMessage(cause).replace(/\.$/, '');
        throw new Error(
          `The new credential does not work at ${credentials.server}, so it was not stored: ${why}. ${mend}`,
          { cause },
        );
      }
    }
    await sleep(RETRY_MS);
  }
}
