// Storing a zone, with the user's own token, and its kubeconfigs, with the console's: no user role may touch a Secret.
import { consoleKubeconfigRef, ProtectionZone, type ClusterId, type ZoneCluster } from '@site-recovery/api';
import {
  extractContext,
  isAlreadyExists,
  isNotFound,
  Namespace,
  Secret,
  type Client,
  type Draft,
} from '@site-recovery/kube';
import { TRPCError } from '@trpc/server';
import type { Ref } from '../routes/inputs';

export interface SuppliedCredentials {
  clusterID: ClusterId;
  kubeconfig: string;
  /** The default is the kubeconfig's current context. */
  context?: string;
}

type NewCluster = Draft<ZoneCluster> & SuppliedCredentials;
type NewZone = Ref & Omit<Draft<ProtectionZone['spec']>, 'clusters'> & { clusters: NewCluster[] };

/** Holds the one chosen context, and nothing else of the file. */
function secretFor(namespace: string, { clusterID, kubeconfig: file, context }: SuppliedCredentials): Secret {
  const { kubeconfig, problem } = extractContext(file, context);
  if (kubeconfig === undefined)
    throw new TRPCError({ code: 'BAD_REQUEST', message: `${clusterID}: ${problem}` });
  const { name, key } = consoleKubeconfigRef(clusterID);
  return {
    metadata: { namespace, name, labels: { 'app.kubernetes.io/part-of': 'site-recovery' } },
    data: { [key]: Buffer.from(kubeconfig).toString('base64') },
  };
}

/** With an owner, the Secret goes once that zone has been uninstalled. */
async function store(client: Client, secret: Secret, owner?: ProtectionZone): Promise<void> {
  const ownerReferences = owner && [
    { apiVersion: owner.apiVersion, kind: owner.kind, name: owner.metadata.name, uid: owner.metadata.uid },
  ];
  const metadata = { ...secret.metadata, ownerReferences };
  await client.apply(Secret, { ...secret, metadata }, { fieldManager: 'site-recovery-console' });
}

export function storeKubeconfig(
  ownClient: Client,
  zone: ProtectionZone,
  supplied: SuppliedCredentials,
): Promise<void> {
  return store(ownClient, secretFor(zone.metadata.namespace ?? '', supplied), zone);
}

/** Has the API server check the zone, making its namespace if there is none. */
async function rehearse(client: Client, zone: Draft<ProtectionZone> & { metadata: Ref }): Promise<void> {
  try {
    await client.create(ProtectionZone, zone, { dryRun: true });
  } catch (error) {
    if (!isNotFound(error)) throw error;
    await client
      .create(Namespace, { metadata: { name: zone.metadata.namespace } })
      .catch((refusal: unknown) => {
        if (!isAlreadyExists(refusal)) throw refusal;
      });
    await client.create(ProtectionZone, zone, { dryRun: true });
  }
}

/** No Secret is written until the zone is known to be acceptable, and none of an existing zone is overwritten. */
export async function createZone(
  client: Client,
  ownClient: Client,
  { namespace, name, clusters, ...rest }: NewZone,
): Promise<void> {
  const secrets = clusters.map((cluster) => secretFor(namespace, cluster));
  const [existing] = await client.list(ProtectionZone, { namespace });
  if (existing) {
    const message = `Namespace ${namespace} already has the zone ${existing.metadata.name}, and a namespace holds only one. Choose another namespace.`;
    throw new TRPCError({ code: 'CONFLICT', message });
  }
  const sites = clusters.map(({ kubeconfig, context, ...site }) => ({
    ...site,
    kubeconfigSecretRef: consoleKubeconfigRef(site.clusterID),
  }));
  const zone = { metadata: { namespace, name }, spec: { ...rest, clusters: sites } };
  await rehearse(client, zone);

  // Secrets first, or the zone would begin as Failed for want of them.
  for (const secret of secrets) await store(ownClient, secret);
  const created = await client.create(ProtectionZone, zone);
  for (const secret of secrets) await store(ownClient, secret, created);
}
