// virt-controller does not notice when a state claim that it made is bound. It only retries, doubling its pause each
// time, so on a busy machine a VM's first start can wait for many minutes. A change to the instance makes it look again.
import { GROUP, STATE_CLAIM_LABEL, VirtualMachineInstance } from '@site-recovery/api';
import { Outcome, type Informer, type PersistentVolumeClaim } from '@site-recovery/kube';
import { keyIn, type Loops } from '../cluster/loops';

const WOKEN_AT = `sandbox.${GROUP}/woken-at`;

/** Only KubeVirt's own: Site Recovery must not start a VM before the claims that it makes are bound. */
function instanceKeysOf(claim: PersistentVolumeClaim): string[] {
  const { generateName, labels } = claim.metadata;
  const vm = labels?.[STATE_CLAIM_LABEL];
  return generateName && vm && claim.status?.phase === 'Bound' ? [keyIn(claim, vm)] : [];
}

export function wakeOnNewStateClaims(loops: Loops, instances: Informer<VirtualMachineInstance>): void {
  const { client, claims } = loops;

  async function reconcile(key: string): Promise<Outcome> {
    const instance = instances.get(key);
    const waits = instance?.status?.conditions?.some(({ reason }) => reason === 'BackendStorageNotReady');
    if (!instance || !waits || !claims.list().flatMap(instanceKeysOf).includes(key)) return Outcome.done;
    // Whole seconds, or each patch would bring on the next. virt-controller's cache may be behind ours, so it repeats.
    const annotations = { [WOKEN_AT]: String(Math.floor(Date.now() / 1000)) };
    await client.patch(VirtualMachineInstance, instance, { metadata: { annotations } });
    return Outcome.later(1000);
  }

  loops
    .controller({ name: 'new-state-claims', kind: VirtualMachineInstance.kind, reconcile })
    .watch(instances)
    .watch(claims, { keys: instanceKeysOf });
}
