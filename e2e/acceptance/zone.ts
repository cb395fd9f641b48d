import { fileURLToPath } from 'node:url';
import { ProtectionZone } from '@site-recovery/api';
import { Namespace } from '@site-recovery/kube';
import { run } from '@site-recovery/sandbox';
import type { Clusters } from './clusters';

const TSRCTL = fileURLToPath(new URL('../../apps/tsrctl/src/main.ts', import.meta.url));
const SITES = { cluster1: 'source', cluster2: 'target' } as const;

async function changeCredentials({ kubeconfig, contexts }: Clusters, verb: string[], namespace: string) {
  for (const [id, site] of Object.entries(SITES)) {
    const where = [`--kubeconfig=${kubeconfig}`, `--context=${contexts.quorum}`, `--namespace=${namespace}`];
    const command = ['zone-credential', ...verb, id, `--site-context=${contexts[site]}`];
    await run(process.execPath, ['--import', 'tsx', TSRCTL, ...where, ...command]);
  }
}

/** The zone in `wanted`, or the only one. With none at all, it makes one with default settings in `own`. */
export async function findOrCreateZone(
  clusters: Clusters,
  wanted: string | undefined,
  own: string,
  say: (line: string) => void,
) {
  const { quorum } = clusters.clients;
  const zones = await quorum.list(ProtectionZone, { namespace: wanted }).catch((cause) => {
    throw new Error(`The context ${clusters.contexts.quorum} lists no zones. Install the operator there.`, {
      cause,
    });
  });
  let [zone] = zones;
  if (zones.length > 1) {
    throw new Error(
      `Name one zone with --zone: ${zones.map(({ metadata }) => metadata.namespace).join(', ')}.`,
    );
  }
  if (!zone && wanted) throw new Error(`The namespace ${wanted} has no ProtectionZone. Correct --zone.`);
  if (!zone) {
    say(`There is no zone, so one is made in the namespace ${own} ...`);
    await changeCredentials(clusters, ['create'], own);
    const sites = Object.keys(SITES).map((id) => ({
      name: id,
      clusterID: id,
      kubeconfigSecretRef: { name: `${id}-kubeconfig` },
    }));
    zone = await quorum.create(ProtectionZone, {
      metadata: { namespace: own, name: own },
      spec: { clusters: sites },
    });
  }
  const isAvailable = ({ status }: ProtectionZone) => status?.phase === 'Available';
  return clusters.waitFor('quorum', ProtectionZone, zone, 'to be Available', isAvailable);
}

/** Undoes `findOrCreateZone`, if that made anything. */
export async function removeOwnZone(clusters: Clusters, own: string) {
  if (!(await clusters.clients.quorum.get(Namespace, { name: own }))) return;
  await clusters.remove('quorum', ProtectionZone, { namespace: own, name: own });
  await changeCredentials(clusters, ['delete', '--yes'], own);
  await clusters.remove('quorum', Namespace, { name: own });
}
