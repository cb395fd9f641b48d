import { INSTANCE_UID_LABEL } from '@site-recovery/api';
import type { Pod } from '@site-recovery/kube';

/** The uid of the instance that a pod runs, if it is a VM's launcher. */
export function instanceUidOf({ metadata: { labels } }: Pod): string | undefined {
  return labels?.['kubevirt.io'] === 'virt-launcher' ? labels[INSTANCE_UID_LABEL] : undefined;
}

/** Whether the cluster is ending a pod, as in a drain or a preemption. */
export function isEvicted({ status }: Pod): boolean {
  return (status?.conditions ?? []).some(
    ({ type, status: holds }) => type === 'DisruptionTarget' && holds === 'True',
  );
}
