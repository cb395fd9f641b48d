import { join } from 'node:path';
import { SYSTEM_NAMESPACE, VirtualMachineInstance, type VmRef } from '@site-recovery/api';
import { Pod } from '@site-recovery/kube';
import { CLUSTER_NAMES, run } from '@site-recovery/sandbox';
import { isTrue, waitFor, type Estate } from '../support';

export const CHART = join(import.meta.dirname, '../../charts/site-recovery-operator');

export function helm(estate: Estate, ...args: string[]) {
  const { toolchain, kubeconfigPath, logDir } = estate.sandbox;
  const flags = [
    `--kubeconfig=${kubeconfigPath}`,
    '--kube-context=quorum',
    `--namespace=${SYSTEM_NAMESPACE}`,
  ];
  return run(toolchain.helm, [...args, ...flags], { env: { HOME: join(logDir, '../state') } });
}

export function imageFlags(tag: string) {
  const names = {
    controlPlane: 'control-plane',
    nodeAgent: 'node-agent',
    backend: 'backend',
    frontend: 'frontend',
  };
  return Object.entries(names).map(
    ([key, name]) => `--set=images.${key}=localhost/site-recovery/${name}:${tag}`,
  );
}

/** A holder, or a pod that only stands in a drain's way. An upgrade leaves these alone. */
export function isIdle(pod: Pod) {
  return pod.spec!.containers[0]!.command?.[0] === '/usr/bin/sleep';
}

// The zone controller, the console, two quorum managers, and at each site a manager and two agents.
const PODS = 10;

/** Waits until every process on all three clusters runs this tag and is ready. */
export function waitForRollout(estate: Estate, zoneNamespace: string, tag: string) {
  const read = async () => {
    const lists = CLUSTER_NAMES.map((cluster) =>
      estate.clients[cluster].list(Pod, { labelSelector: 'app.kubernetes.io/part-of=site-recovery' }),
    );
    return (await Promise.all(lists))
      .flat()
      .filter(({ metadata }) => [SYSTEM_NAMESPACE, zoneNamespace].includes(metadata.namespace!))
      .filter((pod) => !isIdle(pod))
      .map((pod) => ({
        pod: pod.metadata.name,
        done: isTrue(pod, 'Ready') && pod.spec!.containers.every(({ image }) => image!.endsWith(`:${tag}`)),
      }));
  };
  const done = (pods: { done: boolean }[]) => pods.length === PODS && pods.every((pod) => pod.done);
  return waitFor(`every pod to run ${tag}`, read, done, { timeoutMs: 200_000, intervalMs: 500 });
}

/** Changes if the VM restarts, or if its launcher or holder is replaced. */
export async function identitiesOf(estate: Estate, vm: VmRef) {
  const { cluster1 } = estate.clients;
  const pods = await cluster1.list(Pod, { namespace: vm.namespace });
  const instance = await cluster1.get(VirtualMachineInstance, vm);
  return [instance!, ...pods].map(({ metadata }) => `${metadata.name} ${metadata.uid}`);
}
