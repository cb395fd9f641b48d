import { zoneCluster } from '@site-recovery/api';
import { ConnectionError, type Credentials, errorMessage, Secret, sleep } from '@site-recovery/kube';
import { note } from '../cli';
import { accountUser, ensureNamespace, type Token, ZoneAccount } from './account';
import { chooseEndpoint, prove } from './endpoint';
import { claimsOf, CredentialAnnotations, renderKubeconfig } from './stored';
import type { Target } from './target';

/** From the first of the zone's processes taking a token until all have. Each tries a new one every second. */
const SETTLE_MS = 5000;
const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

export interface IssueOptions {
  server?: string;
  ca?: string;
  pruneRules?: boolean;
}

export interface Issued {
  secret: string;
  server: string;
  account: string;
  revokedTokens: number;
}

interface Replacement {
  account: ZoneAccount;
  earlier: Token[];
  token: Token;
  secret: Secret;
  issued: Issued;
}

/** Stores a new token, but only one that has been seen to work. Every earlier one stays valid. */
async function storeNewToken(target: Target, { server, ca, pruneRules }: IssueOptions): Promise<Replacement> {
  const { namespace, site, stored, ref } = target;
  const before = target.replaces ? undefined : stored.credentials;
  if (!(server ?? before?.server ?? site.credentials.server).startsWith('https://')) {
    throw new Error(
      'A zone reaches its sites over https only. Give the API server’s own address with --server.',
    );
  }
  const account = new ZoneAccount(site.client, namespace);
  await account.grant({ prune: pruneRules });
  const earlier = await account.tokens();
  const token = await account.issueToken();
  const endpoint = chooseEndpoint({
    server,
    ca,
    stored: before,
    admin: site.credentials,
    clusterCa: token.ca,
  });
  try {
    await prove({ ...endpoint, token: token.value }, target);
    await account.forgetUse(token);
    const secret = await writeSecret(target, endpoint, token);
    const issued = {
      secret: `${namespace}/${ref.name}`,
      server: endpoint.server,
      account: accountUser(namespace),
      revokedTokens: 0,
    };
    return { account, earlier, token, secret, issued };
  } catch (error) {
    // A write that got no answer may have stored it.
    if (!(error instanceof ConnectionError)) await account.revoke([token]);
    throw error;
  }
}

async function writeSecret(
  { quorum, namespace, id, ref, uid, stored }: Target,
  endpoint: Credentials,
  token: Token,
): Promise<Secret> {
  const stringData = { [ref.key]: renderKubeconfig(id, endpoint, token.value) };
  const annotations = {
    [CredentialAnnotations.clusterUid]: uid,
    [CredentialAnnotations.issuedAt]: new Date().toISOString(),
  };
  if (stored.secret) {
    // kubectl's annotation would keep a copy of the credential that is being replaced.
    const metadata = { annotations: { ...annotations, [LAST_APPLIED]: null } };
    const { resourceVersion } = stored.secret.metadata;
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

/** Revokes the earlier tokens only once the site has seen the zone use the new one. */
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
    if (!(await account.awaitUse(token, options.timeoutSeconds * 1000))) {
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
  if ((await quorum.get(Secret, secret))?.data?.[ref.key] !== secret.data?.[ref.key]) {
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
    claimsOf(stored.credentials)?.sub !== accountUser(namespace)
  ) {
    note('Warning: tsrctl did not make the earlier credential, and cannot revoke it. Revoke it yourself.');
  }
  return { ...issued, revokedTokens: earlier.length };
}
