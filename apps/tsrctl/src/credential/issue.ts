import {
  CredentialAnnotations,
  ProtectionZone,
  zoneAccountUser,
  zoneCluster,
  type ZoneClusterStatus,
} from '@site-recovery/api';
import {
  claimsOf,
  ConnectionError,
  errorMessage,
  expiryOf,
  Secret,
  sleep,
  type Credentials,
} from '@site-recovery/kube';
import { note } from '../cli';
import { ensureNamespace, poll, type Token, ZoneAccount } from './account';
import { chooseEndpoint, prove } from './endpoint';
import { readStored, renderKubeconfig } from './stored';
import type { Target } from './target';

/** From the first of the zone's processes taking a token until all have. Each tries a new one every second. */
const SETTLE_MS = 5000;
const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

export interface IssueOptions {
  server?: string;
  ca?: string;
  pruneRules?: boolean;
  /** In seconds. */
  lifetime: number;
  /** False for a token that lasts until it is revoked. */
  expiry: boolean;
}

export interface Issued {
  secret: string;
  server: string;
  account: string;
  /** A time, or `never`. */
  expires: string;
  revokedTokens: number;
}

interface Replacement {
  account: ZoneAccount;
  earlier: Secret[];
  token: Token;
  secret: Secret;
  issued: Issued;
}

function reportedBy(zone: ProtectionZone | undefined, { id }: Target): ZoneClusterStatus | undefined {
  return zone?.status?.clusters?.find(({ clusterID }) => clusterID === id);
}

function lifetimeFor(target: Target, { expiry, lifetime }: IssueOptions): number | undefined {
  if (!expiry) return undefined;
  const reported = reportedBy(target.zone, target);
  if (!reported || reported.credential) return lifetime;
  note(
    'This zone’s operator renews no tokens, so this one does not expire. The upgraded operator replaces it with one that does.',
  );
  return undefined;
}

/** Stores a new token, but only one that has been seen to work. Every earlier one stays valid. */
async function storeNewToken(target: Target, options: IssueOptions): Promise<Replacement> {
  const { server, ca, pruneRules } = options;
  const { namespace, site, stored, ref } = target;
  const before = target.replaces ? undefined : stored.credentials;
  if (!(server ?? before?.server ?? site.credentials.server).startsWith('https://')) {
    throw new Error(
      'A zone reaches its sites over https only. Give the API server’s own address with --server.',
    );
  }
  const account = new ZoneAccount(site.client, namespace);
  await account.grant({ prune: pruneRules });
  const earlier = await account.tokenSecrets();
  const endpoint = chooseEndpoint({
    server,
    ca,
    stored: before,
    admin: site.credentials,
    clusterCa: await account.clusterCa(),
  });
  const token = await account.issueToken(lifetimeFor(target, options));
  try {
    await prove({ ...endpoint, token: token.value }, target);
    await account.forgetUse(token);
    const secret = await writeSecret(target, endpoint, token, options);
    const issued = {
      secret: `${namespace}/${ref.name}`,
      server: endpoint.server,
      account: zoneAccountUser(namespace),
      expires: expiryOf({ ...endpoint, token: token.value }),
      revokedTokens: 0,
    };
    return { account, earlier, token, secret, issued };
  } catch (error) {
    // A write that got no answer may have stored it.
    if (!(error instanceof ConnectionError)) await account.revoke([token.secret]);
    throw error;
  }
}

async function writeSecret(
  { quorum, namespace, id, ref, uid, stored }: Target,
  endpoint: Credentials,
  token: Token,
  { expiry }: IssueOptions,
): Promise<Secret> {
  const stringData = { [ref.key]: renderKubeconfig(id, endpoint, token.value) };
  const annotations = {
    [CredentialAnnotations.clusterUid]: uid,
    [CredentialAnnotations.issuedAt]: new Date().toISOString(),
    ...(!expiry && { [CredentialAnnotations.noExpiry]: 'true' }),
  };
  if (stored.secret) {
    // kubectl's annotation would keep a copy of the credential that is being replaced.
    const metadata = {
      annotations: { [CredentialAnnotations.noExpiry]: null, ...annotations, [LAST_APPLIED]: null },
    };
    // The zone may have renewed the token meanwhile. Any other change is a conflict.
    const now = await readStored(quorum, namespace, ref);
    const boundTo = claimsOf(stored.credentials)?.secret;
    const latest = boundTo && boundTo === claimsOf(now.credentials)?.secret ? now.secret : undefined;
    const { resourceVersion } = (latest ?? stored.secret).metadata;
    return quorum.patch(Secret, stored.secret, { metadata, stringData }, { resourceVersion });
  }
  await ensureNamespace(quorum, namespace);
  return quorum.create(Secret, { metadata: { namespace, name: ref.name, annotations }, stringData });
}

export async function createCredential(target: Target, options: IssueOptions): Promise<Issued> {
  const { earlier, issued } = await storeNewToken(target, options);
  if (earlier.length > 0) {
    note(
      'Warning: the account already had tokens, which still work. `tsrctl zone-credential rotate` revokes them.',
    );
  }
  return issued;
}

/** Revokes the earlier tokens only once the zone, or the site, has reported the new one in use. */
export async function rotateCredential(
  target: Target,
  options: IssueOptions & { timeoutSeconds: number },
): Promise<Issued> {
  const { zone, id, ref, namespace, stored, quorum } = target;
  // Either way, the tokens that it would revoke may be in use elsewhere.
  const used = zone && zoneCluster(zone, id).kubeconfigSecretRef.name;
  if (used !== undefined && used !== ref.name) {
    throw new Error(
      `The zone reaches ${id} with Secret ${used}, whose token this would revoke. Leave out --secret.`,
    );
  }
  if (!zone && !stored.secret) {
    throw new Error(
      `${namespace} has neither a zone nor a Secret ${ref.name}. Check --context and -n, or use \`create\`.`,
    );
  }
  const { account, earlier, token, secret, issued } = await storeNewToken(target, options);

  if (zone && !target.replaces) {
    note(`Secret ${issued.secret} holds a new token. Waiting for the zone to use it.`);
    const isUsed = async (): Promise<boolean> =>
      reportedBy(await quorum.get(ProtectionZone, zone), target)?.credential?.boundTo ===
        token.secret.metadata.name || account.hasRecordedUse(token);
    if (!(await poll(options.timeoutSeconds * 1000, isUsed))) {
      const unused = `The zone did not use the new token within ${options.timeoutSeconds} s, so no token was revoked.`;
      if (!stored.credentials || !(options.server ?? options.ca)) {
        throw new Error(`${unused} See what \`tsrctl doctor\` says, then rotate again.`);
      }
      const data = { [ref.key]: stored.secret?.data?.[ref.key] };
      await quorum.patch(Secret, secret, { data }, { resourceVersion: secret.metadata.resourceVersion });
      throw new Error(
        `${unused} The Secret has its earlier kubeconfig back. Can the quorum cluster reach ${issued.server}?`,
      );
    }
    await sleep(SETTLE_MS);
  }
  // Someone may have put an earlier kubeconfig back meanwhile, as a GitOps controller would.
  if (
    claimsOf((await readStored(quorum, namespace, ref)).credentials)?.secret !== token.secret.metadata.name
  ) {
    throw new Error(
      `Secret ${issued.secret} was changed by someone else, so no token was revoked. Stop what manages it, then rotate again.`,
    );
  }
  await account.revoke(earlier).catch((cause: unknown) => {
    throw new Error(
      `The new token is in use, but an earlier one may still work: ${errorMessage(cause)} Rotate again.`,
      { cause },
    );
  });
  if (
    stored.credentials &&
    !target.replaces &&
    claimsOf(stored.credentials)?.sub !== zoneAccountUser(namespace)
  ) {
    note('Warning: tsrctl did not make the earlier credential, and cannot revoke it. Revoke it yourself.');
  }
  return { ...issued, revokedTokens: earlier.length };
}
