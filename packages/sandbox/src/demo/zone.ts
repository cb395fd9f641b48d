import { readFile } from 'node:fs/promises';
import { CLUSTER_IDS, ProtectionZone } from '@site-recovery/api';
import { Namespace, Secret, type Client, type Draft } from '@site-recovery/kube';
import { unlessExists } from '../cluster/objects';
import type { Sandbox } from '../sandbox';
import { waitFor, type WaitOptions } from '../system/wait';

export function ensureNamespace(client: Client, name: string): Promise<void> {
  return unlessExists(client.create(Namespace, { metadata: { name } }));
}

/** Creates a namespace with the Secrets `cluster1-kubeconfig` and `cluster2-kubeconfig`. */
export async function createZoneSecrets(sandbox: Sandbox, namespace: string): Promise<void> {
  const { quorum } = sandbox.clients;
  await ensureNamespace(quorum, namespace);
  for (const id of CLUSTER_IDS) {
    const kubeconfig = await readFile(sandbox.zoneKubeconfigPaths[id], 'utf8');
    await quorum.create(Secret, {
      metadata: { namespace, name: `${id}-kubeconfig` },
      stringData: { kubeconfig },
    });
  }
}

/** Creates a zone, named after its namespace without `dr-`, and waits until it is Available. */
export async function createZone(
  sandbox: Sandbox,
  namespace: string,
  spec: Draft<ProtectionZone['spec']> = {},
  wait?: WaitOptions,
  createSecrets = createZoneSecrets,
): Promise<ProtectionZone> {
  const { quorum } = sandbox.clients;
  const metadata = { namespace, name: namespace.replace(/^dr-/, '') };
  const clusters = CLUSTER_IDS.map((id) => ({
    name: id,
    clusterID: id,
    kubeconfigSecretRef: { name: `${id}-kubeconfig` },
  }));
  await createSecrets(sandbox, namespace);
  let zone = await quorum.create(ProtectionZone, { metadata, spec: { clusters, ...spec } });
  const read = async (): Promise<ProtectionZone['status']> => {
    zone = (await quorum.get(ProtectionZone, metadata)) ?? zone;
    return zone.status;
  };
  await waitFor(
    `the zone in ${namespace} to be Available`,
    read,
    (status) => status?.phase === 'Available',
    wait,
  );
  return zone;
}
