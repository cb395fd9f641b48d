import { GROUP, ZONE_RULES } from '@site-recovery/api';
import {
  type Client,
  ClusterRole,
  ClusterRoleBinding,
  isAlreadyExists,
  Namespace,
  rightsBeyond,
  Secret,
  ServiceAccount,
  sleep,
} from '@site-recovery/kube';

/** Not the system namespace, whose Secrets every node agent may read. */
const NAMESPACE = 'site-recovery-credentials';
const ZONE_LABEL = `${GROUP}/zone-credential`;
/** The API server sets it on a token's Secret when that token is used. */
const LAST_USED = 'kubernetes.io/legacy-token-last-used';
const APPLY = { fieldManager: 'tsrctl' };
const POLL_MS = 200;
const TOKEN_TIMEOUT_MS = 30_000;

export interface Token {
  secret: Secret;
  value: string;
  /** The cluster's own idea of who signs its API server's certificate. */
  ca: string;
}

export async function ensureNamespace(client: Client, name: string): Promise<void> {
  if (await client.get(Namespace, { name })) return;
  await client.create(Namespace, { metadata: { name } }).catch((error: unknown) => {
    if (!isAlreadyExists(error)) throw error;
  });
}

export function accountUser(zoneNamespace: string): string {
  return `system:serviceaccount:${NAMESPACE}:${accountName(zoneNamespace)}`;
}

function accountName(zoneNamespace: string): string {
  return `site-recovery-zone-${zoneNamespace}`;
}

function tokenIn(secret: Secret): Token {
  const text = (key: string): string => Buffer.from(secret.data?.[key] ?? '', 'base64').toString();
  return { secret, value: text('token'), ca: text('ca.crt') };
}

/** One zone's ServiceAccount at one workload cluster, with its role and its tokens. */
export class ZoneAccount {
  readonly name: string;
  private readonly labels: Record<string, string>;

  constructor(
    private readonly site: Client,
    private readonly zoneNamespace: string,
  ) {
    this.name = accountName(zoneNamespace);
    this.labels = { [ZONE_LABEL]: zoneNamespace, 'app.kubernetes.io/managed-by': 'tsrctl' };
  }

  /** Rules that this version does not know stay unless pruned: the operator may be older or newer than tsrctl. */
  async grant({ prune = false }): Promise<void> {
    const { site, name, labels } = this;
    const present = prune ? [] : ((await site.get(ClusterRole, { name }))?.rules ?? []);
    const others = present.filter((rule) => rightsBeyond(ZONE_RULES, [rule]).length > 0);
    await ensureNamespace(site, NAMESPACE);
    await site.apply(ServiceAccount, { metadata: { namespace: NAMESPACE, name, labels } }, APPLY);
    await site.apply(ClusterRole, { metadata: { name, labels }, rules: [...ZONE_RULES, ...others] }, APPLY);
    await site.apply(
      ClusterRoleBinding,
      {
        metadata: { name, labels },
        roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: ClusterRole.kind, name },
        subjects: [{ kind: ServiceAccount.kind, namespace: NAMESPACE, name }],
      },
      APPLY,
    );
  }

  async tokens(): Promise<Token[]> {
    const labelSelector = `${ZONE_LABEL}=${this.zoneNamespace}`;
    return (await this.site.list(Secret, { namespace: NAMESPACE, labelSelector })).map(tokenIn);
  }

  /** A token that lasts until it is revoked. One that expired would be missed on the day of a disaster. */
  async issueToken(): Promise<Token> {
    const secret = await this.site.create(Secret, {
      metadata: {
        namespace: NAMESPACE,
        generateName: `${this.name}-`,
        labels: this.labels,
        annotations: { 'kubernetes.io/service-account.name': this.name },
      },
      type: 'kubernetes.io/service-account-token',
    });
    const filled = await this.awaitSecret(secret, TOKEN_TIMEOUT_MS, ({ data }) => data?.token !== undefined);
    if (filled) return tokenIn(filled);
    await this.site.delete(Secret, secret);
    throw new Error(
      `${this.site.server} issued no token in ${TOKEN_TIMEOUT_MS / 1000} s. Check that its kube-controller-manager runs.`,
    );
  }

  /** So that the next use on record is someone else's. */
  async forgetUse({ secret }: Token): Promise<void> {
    await this.site.patch(Secret, secret, { metadata: { labels: { [LAST_USED]: null } } });
  }

  async awaitUse({ secret }: Token, timeoutMs: number): Promise<boolean> {
    return (
      (await this.awaitSecret(
        secret,
        timeoutMs,
        ({ metadata }) => metadata.labels?.[LAST_USED] !== undefined,
      )) !== undefined
    );
  }

  async revoke(tokens: Token[]): Promise<void> {
    for (const { secret } of tokens) await this.site.delete(Secret, secret);
  }

  /** False if there was none of it. */
  async remove(): Promise<boolean> {
    const { site, name } = this;
    await this.revoke(await this.tokens());
    const removed = [
      await site.delete(ClusterRoleBinding, { name }),
      await site.delete(ClusterRole, { name }),
      await site.delete(ServiceAccount, { namespace: NAMESPACE, name }),
    ];
    return removed.includes(true);
  }

  private async awaitSecret(
    secret: Secret,
    timeoutMs: number,
    holds: (secret: Secret) => boolean,
  ): Promise<Secret | undefined> {
    const deadline = performance.now() + timeoutMs;
    do {
      const current = await this.site.get(Secret, secret);
      if (current && holds(current)) return current;
      await sleep(POLL_MS);
    } while (performance.now() < deadline);
    return undefined;
  }
}
