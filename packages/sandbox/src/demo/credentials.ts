import { join } from 'node:path';
import { CLUSTER_IDS } from '@site-recovery/api';
import { credentialsFromKubeconfigFile } from '@site-recovery/kube';
import type { Sandbox } from '../sandbox';
import { REPOSITORY } from '../system/paths';
import { run } from '../system/run';

const TSRCTL = join(REPOSITORY, 'apps/tsrctl/dist/tsrctl.mjs');

/** Makes a zone's namespace, accounts and Secrets as an administrator would. */
export async function createZoneCredentials(sandbox: Sandbox, namespace: string): Promise<void> {
  const quorum = [`--kubeconfig=${sandbox.kubeconfigPath}`, '--context=quorum', `--namespace=${namespace}`];
  await Promise.all(
    CLUSTER_IDS.map((id) => {
      // A zone reaches its sites through the relays that faults cut.
      const { server } = credentialsFromKubeconfigFile(sandbox.zoneKubeconfigPaths[id]);
      const command = ['zone-credential', 'create', id, `--site-context=${id}`, `--server=${server}`];
      return run(process.execPath, [TSRCTL, ...quorum, ...command]);
    }),
  );
}
