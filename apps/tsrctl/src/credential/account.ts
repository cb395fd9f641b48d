import { CREDENTIALS_NAMESPACE, GROUP, ZONE_RULES, zoneAccount } from '@site-recovery/api';
import {
  claimsOf,
  ClusterRole,
  ClusterRoleBinding,
  ConfigMap,
  isAlreadyExists,
  Namespace,
  requestToken,
  rightsBeyond,
  Role,
  RoleBinding,
  Secret,
  secretText,
  ServiceAccount,
  sleep,
  type Client,
} from '@site-recovery/kube';

const ZONE_LABEL = `${GROUP}/zone-credential`;
/** The API server sets it on the Secret of a token with no expiry, when that is used. */
const LAST_USED = 'kubernetes.io/legacy-token-last-used';
const APPLY = { fieldManager: 'tsrctl' };
const POLL_MS = 200;
const TOKEN_TIMEOUT_MS = 30_000;

export interface Token {
  /** Deleting it revokes the token, and its renewals. */
  secret: Secret;
  value: string;
}

export async function ensureNamespace(client: Client, name: string): Promise<void> {
  if (await client.get(Namespace, { name })) return;
  await client.create(Namespace, { metadata: { name } }).catch((error: unknown) => {
    if (!isAlreadyExists(error)) throw error;
  });
}

/** Undefined if `read` gives nothing in time. */
export async function poll<T>(timeoutMs: number, read: () => Promise<T | undefined>): Promise<T | undefined> {
  const deadline = performance.now() + timeoutMs;
  do {
    const found = await read();
    if (found) return found;
    await sleep(POLL_MS);
  } while (performance.now() < deadline);
  return undefined;
}

/** One zone's ServiceAccount at one workload cluster, with its role and its tokens. */
export class ZoneAccount {
  readonly name: string;
  private readonly labels: Record<string, string>;

  constructor(
    private readonly site: Client,
    private readonly zoneNamespace: string,
  ) {
    this.name = zoneAccount(zoneNamespace).name;
    this.labels = { [ZONE_LABEL]: zoneNamespace, 'app.kubernetes.io/managed-by': 'tsrctl' };
  }

  /** Rules that this version does not know stay unless pruned: the operator may be older or newer than tsrctl. */
  async grant({ prune = false }): Promise<void> {
    const { site, name, labels } = this;
    const present = prune ? [] : ((await site.get(ClusterRole, { name }))?.rules ?? []);
    const others = present.filter((rule) => rightsBeyond(ZONE_RULES, [rule]).length > 0);
    await ensureNamespace(site, CREDENTIALS_NAMESPACE);
    await site.apply(ServiceAccount, { metadata: { namespace: CREDENTIALS_NAMESPACE, name, labels } }, APPLY);
    await site.apply(ClusterRole, { metadata: { name, labels }, rules: [...ZONE_RULES, ...others] }, APPLY);
    const subjects = [{ kind: ServiceAccount.kind, namespace: CREDENTIALS_NAMESPACE, name }];
    const bound = (kind: string): Pick<RoleBinding, 'roleRef' | 'subjects'> => ({
      roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind, name },
      subjects,
    });
    await site.apply(ClusterRoleBinding, { metadata: { name, labels }, ...bound(ClusterRole.kind) }, APPLY);

    const metadata = { namespace: CREDENTIALS_NAMESPACE, name, labels };
    const renewsItself = {
      apiGroups: [''],
      resources: ['serviceaccounts/token'],
      resourceNames: [name],
      verbs: ['create'],
    };
    await site.apply(Role, { metadata, rules: [renewsItself] }, APPLY);
    await site.apply(RoleBinding, { metadata, ...bound(Role.kind) }, APPLY);
  }

  tokenSecrets(): Promise<Secret[]> {
    const labelSelector = `${ZONE_LABEL}=${this.zoneNamespace}`;
    return this.site.list(Secret, { namespace: CREDENTIALS_NAMESPACE, labelSelector });
  }

  /** The cluster's own idea of who signs its API server's certificate. */
  clusterCa(): Promise<string> {
    const ref = { namespace: CREDENTIALS_NAMESPACE, name: 'kube-root-ca.crt' };
    return this.awaitControllerManager(
      'published no certificate',
      async () => (await this.site.get(ConfigMap, ref))?.data?.['ca.crt'],
    );
  }

  /** With no lifetime, it lasts until it is revoked. */
  async issueToken(lifetimeSeconds: number | undefined): Promise<Token> {
    const metadata = { namespace: CREDENTIALS_NAMESPACE, generateName: `${this.name}-`, labels: this.labels };
    const annotations = { 'kubernetes.io/service-account.name': this.name };
    const secret = await this.site.create(
      Secret,
      lifetimeSeconds
        ? { metadata }
        : { metadata: { ...metadata, annotations }, type: 'kubernetes.io/service-account-token' },
    );
    try {
      const value = await (lifetimeSeconds ? this.boundToken(secret, lifetimeSeconds) : this.tokenIn(secret));
      return { secret, value };
    } catch (error) {
      await this.revoke([secret]);
      throw error;
    }
  }

  /** So that the next use on record is someone else's. */
  async forgetUse({ secret }: Token): Promise<void> {
    await this.site.patch(Secret, secret, { metadata: { labels: { [LAST_USED]: null } } });
  }

  /** Always false for a token that expires. */
  async hasRecordedUse({ secret }: Token): Promise<boolean> {
    return (await this.site.get(Secret, secret))?.metadata.labels?.[LAST_USED] !== undefined;
  }

  async revoke(secrets: Secret[]): Promise<void> {
    for (const secret of secrets) await this.site.delete(Secret, secret);
  }

  /** False if there was none of it. */
  async remove(): Promise<boolean> {
    const { site, name } = this;
    const ref = zoneAccount(this.zoneNamespace);
    await this.revoke(await this.tokenSecrets());
    const removed = [
      await site.delete(ClusterRoleBinding, { name }),
      await site.delete(ClusterRole, { name }),
      await site.delete(RoleBinding, ref),
      await site.delete(Role, ref),
      await site.delete(ServiceAccount, ref),
    ];
    return removed.includes(true);
  }

  private async boundToken({ metadata: { name, uid } }: Secret, expirationSeconds: number): Promise<string> {
    const boundObjectRef = { apiVersion: Secret.apiVersion, kind: Secret.kind, name, uid };
    const token = await requestToken(this.site, zoneAccount(this.zoneNamespace), {
      expirationSeconds,
      boundObjectRef,
    });
    const { iat = 0, exp = 0 } = claimsOf({ token }) ?? {};
    if (exp - iat >= expirationSeconds) return token;
    const granted = `${Math.floor((exp - iat) / 60)}m`;
    throw new Error(
      `${this.site.server} limits tokens to ${granted}, so an outage of that length would lock the zone out. Raise its --service-account-max-token-expiration, accept the limit with --lifetime ${granted}, or use --no-expiry.`,
    );
  }

  private async tokenIn(secret: Secret): Promise<string> {
    return this.awaitControllerManager('issued no token', async () =>
      secretText(await this.site.get(Secret, secret), 'token'),
    );
  }

  private async awaitControllerManager(
    failure: string,
    read: () => Promise<string | undefined>,
  ): Promise<string> {
    const found = await poll(TOKEN_TIMEOUT_MS, read);
    if (found) return found;
    throw new Error(
      `${this.site.server} ${failure} in ${TOKEN_TIMEOUT_MS / 1000} s. Check that its kube-controller-manager runs.`,
    );
  }
}
