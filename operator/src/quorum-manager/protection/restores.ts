// The guards hold a restore back only while the VM is protected. Let go, it would put an old snapshot in the place of
// the VM's disks and delete them, long after whoever asked for it has given up.
import type { ClusterId, VirtualMachine } from '@site-recovery/api';
import { isForbidden, isNotFound, VolumeSnapshot } from '@site-recovery/kube';
import type { Site } from '../estate/site';
import { waiting, type StepResult } from '../operations/step';
import { isSwitched } from '../vm/disks';
import { lockOn, readRestore } from '../vm/locks';
import { lockedBy } from '../vm/mutex';
import type { ProtectionRun } from './run';

/** No watch shows a right that is granted, or a VolumeSnapshot that goes. */
const POLL_MS = 2000;
const SNAPSHOT_SOURCE_LABEL = 'snapshot.kubevirt.io/source-vm-name';

/** A wait for as long as one of these sites has a restore that only the guards keep from running. */
export async function awaitNoRestore(
  run: ProtectionRun,
  ...sites: ClusterId[]
): Promise<StepResult | undefined> {
  for (const id of sites) {
    const { site, vm } = run.at(id);
    if (!site.live || !vm || !(isSwitched(vm, run.resourceName) || lockedBy(vm) === run.owner)) continue;
    const where = run.estate.nameOf(id);
    let restore: string | undefined;
    try {
      restore = await readRestore(site, vm);
    } catch (error) {
      if (!isForbidden(error)) throw error;
      restore = vm.status?.restoreInProgress && lockOn({ site, vm });
      if (!restore && run.request.status?.protectedAt && (await hasDiskSnapshots(site, vm))) {
        return waiting(
          `The VM has snapshots at ${where}, and the zone’s account may not see whether a VirtualMachineRestore waits to replace its disks with one. Run \`tsrctl zone-credential rotate ${id}\`.`,
          POLL_MS,
        );
      }
    }
    if (restore) {
      return waiting(
        `Waiting for ${restore} at ${where} to be deleted: it would replace the VM’s disks with a snapshot, and delete them. If you do want that, create it again once the VM is unprotected.`,
        POLL_MS,
      );
    }
  }
  return undefined;
}

async function hasDiskSnapshots({ client }: Site, { metadata }: VirtualMachine): Promise<boolean> {
  try {
    const snapshots = await client.list(VolumeSnapshot, { namespace: metadata.namespace });
    return snapshots.some((snapshot) => snapshot.metadata.labels?.[SNAPSHOT_SOURCE_LABEL] === metadata.name);
  } catch (error) {
    if (isNotFound(error)) return false;
    throw error;
  }
}
