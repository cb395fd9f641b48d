// What is learnt of a VM's own claims before DRBD is put over them, while the VM still runs.
import { posix } from 'node:path';
import type { ResourceVolume, VolumeState } from '@site-recovery/api';
import { gateName, gatePath } from '@site-recovery/drbd';
import { findClaimBacking, findHeldClaim, findHeldFolder, type ClaimBacking } from './claims';
import type { Context } from './context';
import { holderOf } from './intent';

export type Measurement = Pick<VolumeState, 'backingBytes' | 'sectorBytes'>;

/** Direct I/O to a network filesystem needs no alignment. */
const NETWORK_SECTOR_BYTES = 512;

/** `isNew` says that DRBD has yet to be put over the volume. Throws if it could not be. */
export async function measureVolume(
  context: Context,
  volume: ResourceVolume,
  isNew: boolean,
): Promise<Measurement> {
  const { number, sizeBytes, backingClaimName: claim, sourceClaimName: stateClaim } = volume;
  if (!claim) {
    const folder = isNew && stateClaim && (await throughUsers(context, stateClaim, findHeldFolder));
    if (folder) await requireAccess(context, stateClaim, folder);
    return { backingBytes: sizeBytes };
  }
  const held = holderOf(context.memory.intent, number)
    ? await findClaimBacking(context, number, claim)
    : undefined;
  const backing = isNew ? (held ?? (await throughUsers(context, claim, findHeldClaim))) : undefined;
  if (backing?.isImage) await requireAccess(context, claim, backing.path);
  return { backingBytes: held?.sizeBytes, sectorBytes: backing && (await sectorBytesOf(context, backing)) };
}

/** For a volume that DRBD has attached. */
export function measureGate({ devices, memory }: Context, volume: number): Promise<number> {
  return devices.sectorSizeOf(gatePath(gateName(memory.intent.spec.resourceName, volume)));
}

/** A claim that cannot be shared has no holder until the VM stops, but the VM's own pod has it on this node. */
async function throughUsers<T>(
  context: Context,
  claim: string,
  find: (context: Context, claim: string, podUid: string) => Promise<T>,
): Promise<T | undefined> {
  for (const podUid of await context.cluster.userUids(context.memory.intent, claim)) {
    // The pod may be elsewhere, or not have started.
    const found = await find(context, claim, podUid).catch(() => undefined);
    if (found) return found;
  }
  return undefined;
}

async function requireAccess({ filesystems }: Context, claim: string, path: string): Promise<void> {
  const denied = await filesystems.firstDenied(path);
  if (denied === undefined) return;
  throw new Error(
    `Root on this node may not read and write ${posix.basename(denied)} in PVC ${claim}. If that is NFS, export it with no_root_squash. Or move the PVC to other storage.`,
  );
}

/** For a disk.img it is that of the filesystem's device, below which a loop device cannot use direct I/O. */
async function sectorBytesOf(
  { devices, filesystems }: Context,
  { path, isImage }: ClaimBacking,
): Promise<number> {
  const device = isImage ? await filesystems.deviceAt(posix.dirname(path)) : path;
  return device === undefined ? NETWORK_SECTOR_BYTES : devices.sectorSizeOf(device);
}
