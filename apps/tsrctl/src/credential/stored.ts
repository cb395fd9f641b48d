import type { ZoneCluster } from '@site-recovery/api';
import {
  type Client,
  type Credentials,
  readKubeconfigSecret,
  Secret,
  type SuppliedKubeconfig,
} from '@site-recovery/kube';
import { stringify } from 'yaml';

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
