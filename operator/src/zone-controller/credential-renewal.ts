// Renews the tokens that `tsrctl zone-credential` made. An earlier one is left to expire: a backup may hold it.
import {
  CREDENTIAL_LIFETIME_SECONDS,
  CredentialAnnotations,
  CREDENTIALS_NAMESPACE,
  zoneAccount,
  zoneAccountUser,
  type ClusterId,
} from '@site-recovery/api';
import {
  claimsOf,
  errorMessage,
  Namespace,
  requestToken,
  Secret,
  SelfSubjectAccessReview,
  secretText,
} from '@site-recovery/kube';
import { CONTROLLER_NAME } from './manifest';
import type { Scope } from './scope';
import type { Site } from './zone-session';

/** A token of 90 days is renewed every day, so that an outage may begin at any time and last for 89. */
const RENEWALS_PER_LIFETIME = 90;
/** Between two attempts, so that neither a failure nor a tool that puts the old token back makes a loop. */
const LONGEST_PAUSE_MS = 5 * 60_000;
const TIMEOUT_MS = 4000;

interface Renewal {
  dueAtMs: number;
  lifetimeSeconds: number;
  boundTo: string;
  /** False for the token of a 0.2.0 credential, which is the content of that Secret. */
  expires: boolean;
}

/** Undefined for a credential that is the user's own, or is meant not to expire. */
export function renewalOf(
  { credentials, secret }: Pick<Site, 'credentials' | 'secret'>,
  zoneNamespace: string,
): Renewal | undefined {
  const { sub, iat = 0, exp, secret: boundTo } = claimsOf(credentials) ?? {};
  if (sub !== zoneAccountUser(zoneNamespace) || !boundTo) return undefined;
  if (exp === undefined) {
    const isMeant = secret?.metadata.annotations?.[CredentialAnnotations.noExpiry] === 'true';
    return isMeant
      ? undefined
      : { dueAtMs: 0, lifetimeSeconds: CREDENTIAL_LIFETIME_SECONDS, boundTo, expires: false };
  }
  const lifetimeSeconds = exp - iat;
  return {
    dueAtMs: (iat + lifetimeSeconds / RENEWALS_PER_LIFETIME) * 1000,
    lifetimeSeconds,
    boundTo,
    expires: true,
  };
}

interface Attempt {
  atMs: number;
  token: unknown;
  /** `Unable` is for an account that was never given the right. Only `rotate` gives it, with another token. */
  outcome: 'Renewed' | 'Failed' | 'Unable';
  problem?: string;
}

export class CredentialRenewer {
  private readonly attempts = new Map<ClusterId, Attempt>();

  constructor(
    private readonly quorum: Scope,
    private readonly zoneNamespace: string,
  ) {}

  /** Why the site's present token could not be renewed. */
  problemOf(site: Site): string | undefined {
    return this.lastAttempt(site)?.problem;
  }

  /** Gives how long it is until there may be more to do. It never rejects. */
  async renew(site: Site): Promise<number> {
    const { cluster, credentials, connection, probe, pinnedUid } = site;
    const renewal = renewalOf(site, this.zoneNamespace);
    const last = this.lastAttempt(site);
    // A site that comes back triggers a reconciliation.
    if (
      !renewal ||
      !connection ||
      !pinnedUid ||
      probe?.facts?.uid !== pinnedUid ||
      last?.outcome === 'Unable'
    )
      return Infinity;
    const pauseMs = Math.min((renewal.lifetimeSeconds * 1000) / RENEWALS_PER_LIFETIME, LONGEST_PAUSE_MS);
    // A site whose clock is behind issues tokens that are due at once.
    const latest = this.attempts.get(cluster.clusterID);
    const previous = latest?.outcome === 'Renewed' ? latest : last;
    const dueAtMs = Math.max(renewal.dueAtMs, previous ? previous.atMs + pauseMs : 0);
    if (Date.now() < dueAtMs) return dueAtMs - Date.now();

    const log = this.quorum.log.child({ key: this.zoneNamespace, site: cluster.clusterID });
    const attempt: Attempt = { atMs: Date.now(), token: credentials?.token, outcome: 'Unable' };
    try {
      if (renewal.expires || (await this.mayRenew(connection.scope))) {
        await this.replaceToken(site, connection.scope, renewal);
        attempt.outcome = 'Renewed';
        log.info(`Renewed the token in Secret ${cluster.kubeconfigSecretRef.name}`);
      }
    } catch (error) {
      Object.assign(attempt, { outcome: 'Failed', problem: errorMessage(error) });
      log.error({ problem: attempt.problem }, 'Cannot renew the token');
    }
    this.attempts.set(cluster.clusterID, attempt);
    return pauseMs;
  }

  /** With the token that the site has now. */
  private lastAttempt({ cluster, credentials }: Site): Attempt | undefined {
    const last = this.attempts.get(cluster.clusterID);
    return last?.token === credentials?.token ? last : undefined;
  }

  private async mayRenew({ client, signal }: Scope): Promise<boolean> {
    const resourceAttributes = {
      verb: 'create',
      resource: 'serviceaccounts',
      subresource: 'token',
      ...zoneAccount(this.zoneNamespace),
    };
    const { status } = await client.create(
      SelfSubjectAccessReview,
      { spec: { resourceAttributes } },
      { timeoutMs: TIMEOUT_MS, signal },
    );
    return status?.allowed === true;
  }

  private async replaceToken(
    { cluster, credentials, secret }: Site,
    site: Scope,
    renewal: Renewal,
  ): Promise<void> {
    const { key } = cluster.kubeconfigSecretRef;
    const kubeconfig = secretText(secret, key);
    const old = credentials?.token;
    if (!secret || typeof old !== 'string' || !kubeconfig.includes(old))
      throw new Error('The kubeconfig has been rewritten in another form');
    const options = { timeoutMs: TIMEOUT_MS, signal: site.signal };
    const boundObjectRef = {
      apiVersion: Secret.apiVersion,
      kind: Secret.kind,
      name: await secretToBindTo(site, renewal),
    };
    const spec = { expirationSeconds: renewal.lifetimeSeconds, boundObjectRef };
    const token = await requestToken(site.client, zoneAccount(this.zoneNamespace), spec, options);
    const { iat = 0, exp = 0 } = claimsOf({ token }) ?? {};
    if (exp - iat < renewal.lifetimeSeconds)
      throw new Error(`The site limits tokens to ${exp - iat} s, which would not outlast an outage`);
    await site.client.withToken(token).get(Namespace, { name: 'kube-system' }, options);
    await this.quorum.client.patch(
      Secret,
      secret,
      { stringData: { [key]: kubeconfig.replaceAll(old, token) } },
      { resourceVersion: secret.metadata.resourceVersion, signal: this.quorum.signal },
    );
  }
}

/**
 * A renewal is bound to the same Secret as before, so that `rotate` revokes them all. A token with no expiry gets a
 * successor with a Secret of its own, and is revoked when that is first renewed: by then nothing has put it back.
 */
async function secretToBindTo({ client, signal }: Scope, { boundTo, expires }: Renewal): Promise<string> {
  const options = { timeoutMs: TIMEOUT_MS, signal };
  const at = (name: string): { namespace: string; name: string } => ({
    namespace: CREDENTIALS_NAMESPACE,
    name,
  });
  const { labels = {}, annotations } = (await client.get(Secret, at(boundTo), options))?.metadata ?? {};
  if (expires) {
    const predecessor = annotations?.[CredentialAnnotations.replaces];
    if (predecessor) await client.delete(Secret, at(predecessor), options);
    return boundTo;
  }
  const metadata = {
    ...at(`${boundTo}-expiring`),
    labels: Object.fromEntries(Object.entries(labels).filter(([key]) => !key.startsWith('kubernetes.io/'))),
    annotations: { [CredentialAnnotations.replaces]: boundTo },
  };
  await client.apply(Secret, { metadata }, { ...options, fieldManager: CONTROLLER_NAME });
  return metadata.name;
}
