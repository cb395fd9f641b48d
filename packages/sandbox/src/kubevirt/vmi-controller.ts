import { isPaused, VirtualMachineInstance } from '@site-recovery/api';
import { keyOf, mergePatchBetween, Outcome, Pod, type KubeObject } from '@site-recovery/kube';
import { keyIn, type Loops } from '../cluster/loops';
import { controllerOf } from '../cluster/objects';
import { ensureStateClaim } from './backend-storage';
import { diskKeys, isImporting, type KubeVirtCaches } from './caches';
import { attachHotplugged } from './hotplug';
import { GRACE_SECONDS, launcherPod } from './launcher-pod';
import { syncReadinessGate } from './readiness-gate';
import type { KubeVirtRelease } from './release';
import { instanceStatus, type Problem } from './status';

export const INSTANCE_FINALIZER = 'kubevirt.io/foregroundDeleteVirtualMachine';

/** KubeVirt's VMI controller and virt-handler: one launcher pod for each instance, and its status. */
export function addVmiController(
  loops: Loops,
  { vmis, dataVolumes, networks }: KubeVirtCaches,
  release: KubeVirtRelease,
): void {
  const { client, pods, claims } = loops;

  function launchProblem(vmi: VirtualMachineInstance): Problem | undefined {
    const claim = diskKeys(vmi, vmi.spec).find((key) => !claims.get(key));
    if (claim)
      return {
        reason: 'FailedPvcNotFound',
        message: `PVC ${claim} does not exist, waiting for it to appear`,
      };
    const network = (vmi.spec.networks ?? [])
      .flatMap(({ multus }) => multus?.networkName ?? [])
      .map((name) => (name.includes('/') ? name : keyIn(vmi, name)))
      .find((key) => !networks.get(key));
    return network === undefined
      ? undefined
      : { reason: 'FailedCreate', message: `failed to locate network attachment definition ${network}` };
  }

  async function reconcile(key: string): Promise<Outcome> {
    let vmi = vmis.get(key);
    if (!vmi) return Outcome.done;
    const { uid = '', namespace, deletionTimestamp, resourceVersion } = vmi.metadata;
    let [pod] = pods.byIndex('owner', uid);
    let problem: Problem | undefined;

    // A paused guest does not hear the power button, and is killed when its grace period ends.
    const { terminationGracePeriodSeconds: grace = GRACE_SECONDS } = vmi.spec;
    const deafForMs =
      deletionTimestamp && isPaused(vmi) ? Date.parse(deletionTimestamp) + grace * 1000 - Date.now() : 0;
    if (pod && deafForMs > 0) return Outcome.later(deafForMs);

    if (pod && !deletionTimestamp) await syncReadinessGate(client, vmi, pod);
    if (pod) await attachHotplugged(loops, vmi, pod);
    if (deletionTimestamp) {
      if (pod && !pod.metadata.deletionTimestamp) await client.delete(Pod, pod);
    } else if (!pod && (vmi.status?.phase ?? 'Pending') === 'Pending') {
      problem = launchProblem(vmi);
      if (!problem && !diskKeys(vmi, vmi.spec).some((disk) => isImporting(dataVolumes.get(disk)))) {
        const isBlock = (name: string): boolean =>
          claims.get({ namespace, name })?.spec?.volumeMode === 'Block';
        pod = await client.create(
          Pod,
          launcherPod(vmi, isBlock, await ensureStateClaim(loops, release, vmi)),
        );
      }
    }

    const migratable = diskKeys(vmi, vmi.spec).every((disk) =>
      claims.get(disk)?.spec?.accessModes?.includes('ReadWriteMany'),
    );
    // A VMI has no status subresource.
    const change = mergePatchBetween(vmi.status, instanceStatus(vmi, pod, problem, migratable));
    if (change)
      vmi = await client.patch(VirtualMachineInstance, vmi, { status: change }, { resourceVersion });
    if (deletionTimestamp && !pod)
      await client.removeFinalizer(VirtualMachineInstance, vmi, INSTANCE_FINALIZER);
    return Outcome.done;
  }

  const users = { keys: (disk: KubeObject) => vmis.byIndex('claim', keyOf(disk)).map(keyOf) };
  loops
    .controller({ name: 'virt-controller-vmi', kind: VirtualMachineInstance.kind, reconcile })
    .watch(vmis)
    .watch(claims, users)
    .watch(dataVolumes, users)
    .watch(networks, { keys: () => vmis.list().map(keyOf) })
    .watch(pods, {
      keys(pod) {
        const owner = controllerOf(pod);
        return owner?.kind === VirtualMachineInstance.kind ? keyIn(pod, owner.name) : undefined;
      },
    });
}
