import { VirtualMachineInstance, type VirtualMachine } from '@site-recovery/api';
import { Pod, type KubeObject, type ResourceType } from '@site-recovery/kube';
import type { Loops } from '../cluster/loops';

const KEYS = ['evict', 'prefer-no-eviction'].map((name) => `descheduler.alpha.kubernetes.io/${name}`);

/** Of a template's annotations, only the descheduler's reach a running instance and its pod. */
export async function passOnAnnotations(
  { client, pods }: Loops,
  vm: VirtualMachine,
  vmi: VirtualMachineInstance,
): Promise<void> {
  if (vmi.metadata.deletionTimestamp) return;
  const wanted = vm.spec.template.metadata?.annotations ?? {};
  const annotations = Object.fromEntries(KEYS.map((key) => [key, wanted[key] ?? null]));
  const update = async (type: ResourceType<KubeObject>, object: KubeObject): Promise<void> => {
    if (KEYS.some((key) => object.metadata.annotations?.[key] !== wanted[key]))
      await client.patch(type, object, { metadata: { annotations } });
  };
  for (const pod of pods.byIndex('owner', vmi.metadata.uid ?? '')) await update(Pod, pod);
  await update(VirtualMachineInstance, vmi);
}
