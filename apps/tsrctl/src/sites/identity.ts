import { type Client, Namespace } from '@site-recovery/kube';

/** How long a cluster gets to show that it is there. */
const PROBE_TIMEOUT_MS = 8000;

/** The uid of `kube-system`, by which a zone tells clusters apart. */
export async function clusterUid(client: Client): Promise<string> {
  const uid = (await client.get(Namespace, { name: 'kube-system' }, { timeoutMs: PROBE_TIMEOUT_MS }))
    ?.metadata.uid;
  if (!uid)
    throw new Error(
      `${client.server} answers, but not as a Kubernetes API server does. Check its port and path.`,
    );
  return uid;
}
