import {
  CredentialAnnotations,
  mirroredLoggingName,
  SYSTEM_NAMESPACE,
  zoneAccountUser,
} from '@site-recovery/api';
import { claimsOf, ConfigMap, Secret, type Credentials } from '@site-recovery/kube';
import type { Session } from '../cli';
import { ZoneAccount } from './account';
import { readStored } from './stored';
import type { Target } from './target';

async function refuseIfUsed(
  { quorum, namespace, zone, ref, site, uid, stored }: Target,
  account: ZoneAccount,
): Promise<void> {
  const secrets = await account.tokenSecrets();
  const isFromHere = (credentials: Credentials | undefined): boolean =>
    secrets.some(({ metadata }) => metadata.name === claimsOf(credentials)?.secret);
  for (const { name, kubeconfigSecretRef: used } of zone?.spec.clusters ?? []) {
    const { credentials } = await readStored(quorum, namespace, used);
    if (used.name !== ref.name && !isFromHere(credentials)) continue;
    throw new Error(
      `The zone in ${namespace} reaches ${name} with this credential, and needs it to uninstall itself. Delete the zone first, and wait until it is gone.`,
    );
  }
  const madeAt = stored.secret?.metadata.annotations?.[CredentialAnnotations.clusterUid];
  const isOurs = claimsOf(stored.credentials)?.sub === zoneAccountUser(namespace);
  if (isOurs && madeAt !== uid && !isFromHere(stored.credentials)) {
    throw new Error(
      `The credential in Secret ${ref.name} was made at another cluster. Give that cluster’s --site-context.`,
    );
  }
  const trace = { namespace: SYSTEM_NAMESPACE, name: mirroredLoggingName(namespace) };
  if (!zone && !stored.secret && (await site.client.get(ConfigMap, trace))) {
    throw new Error(
      `A zone ${namespace} is installed at that site, but not from this quorum cluster. Check --context. If that zone is gone for good, delete the ConfigMap ${trace.namespace}/${trace.name} at the site first.`,
    );
  }
}

/** Gives what it deleted. A Secret with someone else's kubeconfig stays. */
export async function removeCredential(session: Session, target: Target): Promise<string[]> {
  const { quorum, namespace, site, stored, ref } = target;
  const account = new ZoneAccount(site.client, namespace);
  await refuseIfUsed(target, account);
  await session.confirm(
    `Delete the account ${account.name} at ${site.client.server}, with its role and tokens?`,
  );

  const deleted = (await account.remove()) ? [`serviceaccount/${account.name}`] : [];
  if (stored.secret && claimsOf(stored.credentials)?.sub === zoneAccountUser(namespace)) {
    const { resourceVersion } = stored.secret.metadata;
    const shared = Object.keys(stored.secret.data ?? {}).length > 1;
    if (shared) await quorum.patch(Secret, stored.secret, { data: { [ref.key]: null } }, { resourceVersion });
    else await quorum.delete(Secret, stored.secret, { preconditions: { resourceVersion } });
    deleted.push(shared ? `key ${ref.key} of secret/${ref.name}` : `secret/${ref.name}`);
  }
  if (deleted.length === 0)
    throw new Error(`tsrctl made no credential for ${namespace} at ${site.client.server}.`);
  return deleted;
}
