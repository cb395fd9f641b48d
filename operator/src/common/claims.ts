import type { PersistentVolumeClaim } from '@site-recovery/kube';

/**
 * Whether a holder pod has to wait until the VM is off this claim. No second pod can use a ReadWriteOncePod
 * claim. And mounting a filesystem relabels it for SELinux, which would lock the running VM out of its disk.
 */
export function needsSoleUse({ spec }: PersistentVolumeClaim): boolean {
  return spec?.volumeMode !== 'Block' || (spec.accessModes?.includes('ReadWriteOncePod') ?? false);
}

/**
 * For every local PV with a filesystem. The kubelet formats a device that it cannot read, such as a DRBD Secondary
 * that is promoted a moment later, unless `ro` is among the options. `mount` goes by the last, so the VM can write.
 * swtpm does not flush, so without `sync` a key that a guest has just sealed would not yet be replicated.
 */
export const STATE_MOUNT_OPTIONS = ['ro', 'rw', 'sync'];
