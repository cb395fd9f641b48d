import type { VirtualMachineInstance } from '@site-recovery/api';
import { Pod, type Client } from '@site-recovery/kube';
import { condition, holds, stamped } from '../cluster/objects';
import { UNPAUSED_GATE } from './launcher-pod';

/** A launcher is Ready only once its gate says that the guest is not paused. */
export async function syncReadinessGate(
  client: Client,
  vmi: VirtualMachineInstance,
  pod: Pod,
): Promise<void> {
  const unpaused = !holds(vmi, 'Paused');
  if (holds(pod, UNPAUSED_GATE) === unpaused) return;
  const others = (pod.status?.conditions ?? []).filter(({ type }) => type !== UNPAUSED_GATE);
  const conditions = [...others, ...stamped([condition(UNPAUSED_GATE, unpaused, 'Paused')])];
  await client.patchStatus(Pod, pod, { ...pod.status, conditions }, { compareAndSet: true });
}
