import { VirtualMachineInstance } from '@site-recovery/api';
import type { AdmissionRequest, KubeObject, Pod, Verdict } from '@site-recovery/kube';
import { keyIn, type Loops } from '../cluster/loops';
import { controllerOf, holds } from '../cluster/objects';
import type { KubeVirtCaches } from './caches';
import { VM_NAME_ANNOTATION } from './launcher-pod';

/** Every refusal is a 429, which `kubectl drain` tries again for as long as it is allowed to. */
const refuse = (deny: string): Verdict => ({ deny, retryable: true });

function isLiveLauncher(pod: Pod | undefined): pod is Pod {
  const hasEnded = pod?.status?.phase === 'Succeeded' || pod?.status?.phase === 'Failed';
  return pod?.metadata.labels?.['kubevirt.io'] === 'virt-launcher' && !hasEnded;
}

/** What KubeVirt answers to the eviction of a launcher or a hotplug pod. */
export async function admitEviction(
  { client, pods }: Loops,
  { vmis }: KubeVirtCaches,
  { object, namespace, dryRun }: AdmissionRequest<KubeObject>,
): Promise<Verdict | undefined> {
  const pod = object && pods.get({ name: object.metadata.name, namespace });
  if (!pod) return undefined;
  const isHotplug = pod.metadata.labels?.['kubevirt.io'] === 'hotplug-disk';
  const launcher = isHotplug ? pods.get(keyIn(pod, controllerOf(pod)?.name ?? '')) : pod;
  if (!isLiveLauncher(launcher)) return undefined;
  const name = launcher.metadata.annotations?.[VM_NAME_ANNOTATION] ?? '';
  const vmi = vmis.get(keyIn(pod, name));
  if (isHotplug) {
    const message = `cannot evict hotplug pod: ${pod.metadata.name} associated with running vmi: ${name}`;
    return vmi && refuse(`${message} in namespace ${namespace ?? ''}`);
  }
  if (!vmi) return refuse(`kubevirt failed getting the vmi: ${name} not found`);

  const strategy = vmi.spec.evictionStrategy;
  const migratable = holds(vmi, 'LiveMigratable');
  if (strategy === 'LiveMigrate' && !migratable)
    return refuse(`VMI ${name} is configured with an eviction strategy but is not live-migratable`);
  const migrates = migratable && (strategy === 'LiveMigrate' || strategy === 'LiveMigrateIfPossible');
  if (!migrates && strategy !== 'External') return undefined;

  // Marking it is all that happens: the sandbox has no live migration.
  const triggered = `Eviction triggered evacuation of VMI "${namespace ?? ''}/${name}"`;
  if (vmi.status?.evacuationNodeName) return refuse(`Evacuation in progress: ${triggered}`);
  if (!dryRun)
    await client.patch(VirtualMachineInstance, vmi, { status: { evacuationNodeName: pod.spec?.nodeName } });
  return refuse(triggered);
}
