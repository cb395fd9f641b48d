// What a cluster's administrator does outside the console.
import { CLUSTER_IDS, DEFAULT_HOOK_NAMESPACE } from '@site-recovery/api';
import { vmManifest } from '@site-recovery/sandbox';
import type { Demo } from './demo';

/** Creates the namespace at both sites, and the VMs at cluster1. */
export async function createVms(demo: Demo, namespace: string, names: string[]) {
  await Promise.all(CLUSTER_IDS.map((id) => demo.kubectl(id, 'create', 'namespace', namespace)));
  // Slow enough that the page has to draw each state.
  const guest = { bootSeconds: 0.5, stopSeconds: 0.5 };
  const items = names.map((name) => ({
    apiVersion: 'kubevirt.io/v1',
    kind: 'VirtualMachine',
    ...vmManifest({ namespace, name, guest }),
  }));
  await demo.create({ apiVersion: 'v1', kind: 'List', items }, 'cluster1');
}

/** Lets a zone's hooks run in their default namespace, and a drill's reach the copies of `vmNamespace`. */
export async function allowHooks(demo: Demo, zone: string, vmNamespace: string) {
  const bind = (context: string, namespace: string, ...binding: string[]) =>
    demo.kubectl(context, 'create', 'rolebinding', 'hooks', `--namespace=${namespace}`, ...binding);
  for (const context of ['quorum', ...CLUSTER_IDS])
    await demo.kubectl(context, 'create', 'namespace', DEFAULT_HOOK_NAMESPACE);
  await bind(
    'quorum',
    DEFAULT_HOOK_NAMESPACE,
    '--clusterrole=site-recovery-hook-runner',
    `--serviceaccount=${zone}:site-recovery-quorum-control-plane`,
  );
  for (const id of CLUSTER_IDS) {
    for (const namespace of [DEFAULT_HOOK_NAMESPACE, vmNamespace])
      await bind(id, namespace, '--clusterrole=edit', `--group=site-recovery:${zone}:authors`);
  }
}
