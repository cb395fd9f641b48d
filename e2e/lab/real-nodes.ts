import type { ClusterId } from '@site-recovery/api';
import { ON_HOST } from '@site-recovery/sandbox/lab';
import { beforeEach, onTestFailed } from 'vitest';
import { Clusters } from '../acceptance/clusters';
import { runAcceptance } from '../acceptance/story';
import type { Estate } from '../support';
import { onNode } from './disks';

/** Runs a script on the node's own root, beside its kubelet. */
export function onHost(estate: Estate, site: ClusterId, script: string) {
  return onNode(estate, site, 'nsenter "$@"', ...ON_HOST, 'bash', '-c', script);
}

export function showKubeletLogsOnFailure(estate: Estate) {
  beforeEach(() => {
    onTestFailed(async () => {
      for (const site of ['cluster1', 'cluster2'] as const) {
        const script = 'tail -n 25 /var/log/kubelet.log /var/log/containers/* | cut -c 1-400';
        console.error(`${site}:\n${await onHost(estate, site, script).catch(String)}`);
      }
    });
  });
}

/** The sandbox as an administrator's kubeconfig shows it. */
export function clustersOf({ sandbox, timeoutMs, intervalMs }: Estate) {
  const contexts = { quorum: 'quorum', source: 'cluster1', target: 'cluster2' };
  return new Clusters(sandbox.kubeconfigPath, contexts, { timeoutMs, intervalMs });
}

/** The story of `pnpm test:acceptance`, with a loss of power added. */
export async function runAcceptanceWithPowerLoss(estate: Estate) {
  const clusters = clustersOf(estate);
  const setPower = (on: boolean) => estate.fault(on ? 'site-up' : 'site-down', 'cluster2');
  return runAcceptance(clusters, { volumeMode: 'Block', keep: true, setPower, say: console.log }).finally(
    () => clusters.close(),
  );
}
