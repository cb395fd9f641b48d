// Stands in for virt-handler: it reports each simulated launcher's guest to the real virt-controller.
import { isPaused, KUBEVIRT_SCHEDULABLE_LABEL, VirtualMachineInstance } from '@site-recovery/api';
import { DaemonSet, keyOf, mergePatchBetween, Outcome, type Client, type Pod } from '@site-recovery/kube';
import { keyIn, type Loops } from '../cluster/loops';
import { controllerOf } from '../cluster/objects';
import type { KeyPair } from '../control-plane/pki';
import type { Kubelet } from '../kubelet';
import { HANDLER_IMAGE } from '../kubelet/images';
import type { Worker } from '../kubelet/types';
import { diskKeys } from '../kubevirt/caches';
import { COMPUTE_CONTAINER, GRACE_SECONDS } from '../kubevirt/launcher-pod';
import { handlerServer } from './handler-server';
import { handlerStatus } from './handler-status';
import { KUBEVIRT_NAMESPACE } from './install-strategy';

export interface HandlerCredentials {
  /** virt-api takes an instance's status only from virt-handler's ServiceAccount. */
  token: string;
  keys: KeyPair;
  ca: string;
}

/** virt-api finds a node's handler by its pod. The pod only waits, and this process answers at its address. */
export async function createHandlerPods(client: Client): Promise<void> {
  const labels = { 'kubevirt.io': 'virt-handler' };
  await client.create(DaemonSet, {
    metadata: { namespace: KUBEVIRT_NAMESPACE, name: 'virt-handler' },
    spec: {
      selector: { matchLabels: labels },
      template: {
        metadata: { labels },
        spec: {
          hostNetwork: true,
          automountServiceAccountToken: false,
          nodeSelector: { [KUBEVIRT_SCHEDULABLE_LABEL]: 'true' },
          containers: [{ name: 'virt-handler', image: HANDLER_IMAGE, command: ['virt-handler'] }],
        },
      },
    },
  });
}

export function addStandInHandler(
  loops: Loops,
  kubelet: Kubelet,
  workers: Worker[],
  { token, keys, ca }: HandlerCredentials,
): void {
  const { pods, claims } = loops;
  const client = loops.client.withToken(token);
  const vmis = loops.informer(VirtualMachineInstance);
  /** By uid, what virt-api has asked for. */
  const pauses = new Map<string | undefined, boolean>();
  const launcherOf = (vmi: VirtualMachineInstance): Pod | undefined =>
    pods.byIndex('owner', vmi.metadata.uid ?? '')[0];

  /** A guest is destroyed when its own grace period ends, which is before its pod's. */
  function enforceGracePeriod({ spec }: VirtualMachineInstance, pod: Pod): Outcome {
    const { deletionTimestamp, deletionGracePeriodSeconds = 0 } = pod.metadata;
    if (!deletionTimestamp) return Outcome.done;
    const spareSeconds = deletionGracePeriodSeconds - (spec.terminationGracePeriodSeconds ?? GRACE_SECONDS);
    const leftMs = Date.parse(deletionTimestamp) - spareSeconds * 1000 - Date.now();
    if (leftMs > 0) return Outcome.later(leftMs);
    kubelet.container(keyOf(pod), COMPUTE_CONTAINER)?.running?.kill('SIGKILL');
    return Outcome.done;
  }

  async function reconcile(key: string): Promise<Outcome> {
    const vmi = vmis.get(key);
    const pod = vmi && launcherOf(vmi);
    if (!vmi || !pod || !['Scheduled', 'Running'].includes(vmi.status?.phase ?? '')) return Outcome.done;
    const { uid } = vmi.metadata;
    const startsPaused = vmi.status?.phase === 'Scheduled' && vmi.spec.startStrategy === 'Paused';
    const paused = pauses.get(uid) ?? (startsPaused || isPaused(vmi));
    kubelet.container(keyOf(pod), COMPUTE_CONTAINER)?.running?.kill(paused ? 'SIGSTOP' : 'SIGCONT');
    const outcome = enforceGracePeriod(vmi, pod);

    const migratable = diskKeys(vmi, vmi.spec).every((disk) =>
      claims.get(disk)?.spec?.accessModes?.includes('ReadWriteMany'),
    );
    const status = handlerStatus(vmi, pod, { paused, migratable });
    if (mergePatchBetween(vmi.status, status))
      await client.update(VirtualMachineInstance, { ...vmi, status });
    return outcome;
  }

  const controller = loops
    .controller({ name: 'virt-handler', kind: VirtualMachineInstance.kind, reconcile })
    .watch(vmis)
    .watch(pods, {
      keys(pod) {
        const owner = controllerOf(pod);
        return owner?.kind === VirtualMachineInstance.kind ? keyIn(pod, owner.name) : undefined;
      },
    });
  vmis.onChange((previous, current) => current ?? pauses.delete(previous?.metadata.uid));

  function setPaused(key: string, paused: boolean): void {
    pauses.set(vmis.get(key)?.metadata.uid, paused);
    controller.enqueue(key);
  }
  for (const { address } of workers) loops.add(handlerServer(address, { ...keys, ca }, setPaused));
}
