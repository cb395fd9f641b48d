// A thin pool that fills detaches every disk in it, so it grows while its volume group has room.
import type { LogicalVolume, Lvm } from '@site-recovery/drbd';

/** A pool's data or metadata grows once this full, and by enough to be `FULL_AFTER` full. */
const GROW_AT = 0.8;
const FULL_AFTER = 2 / 3;
/** Past this, a resync that can wait does. */
const NEARLY_FULL = 0.95;
/** The most that dm-thin can use. */
const MOST_METADATA_BYTES = 15 * 2 ** 30;
/** LVM rounds sizes up to whole extents, which are no larger than this by default. */
const EXTENT_BYTES = 4 * 2 ** 20;

export interface PoolName {
  volumeGroup: string;
  thinPool: string;
}

export function findPool(
  { volumeGroup, thinPool }: PoolName,
  present: LogicalVolume[],
): LogicalVolume | undefined {
  return present.find((lv) => lv.isThinPool && lv.volumeGroup === volumeGroup && lv.name === thinPool);
}

export function noPool({ volumeGroup, thinPool }: PoolName): string {
  return `The node has no thin pool ${volumeGroup}/${thinPool}. Create or activate it.`;
}

/** The rest of a newly written block would hold old data, where the other site has zeros. */
export function notZeroing({ volumeGroup, thinPool }: PoolName): string {
  const pool = `${volumeGroup}/${thinPool}`;
  return `The thin pool ${pool} does not zero new blocks. Run: lvchange --zero y ${pool}`;
}

export function isNearlyFull({ usedBytes, sizeBytes, metadataPercent }: LogicalVolume): boolean {
  return Math.max(usedBytes / sizeBytes, metadataPercent / 100) >= NEARLY_FULL;
}

function gainBytes(sizeBytes: number, usedBytes: number, roomBytes: number): number {
  if (usedBytes < sizeBytes * GROW_AT) return 0;
  const wanted = Math.ceil((usedBytes / FULL_AFTER - sizeBytes) / EXTENT_BYTES);
  return Math.max(0, Math.min(wanted, Math.floor(roomBytes / EXTENT_BYTES))) * EXTENT_BYTES;
}

/** Grows a pool that is filling, or that `moreBytes` would fill. Returns the bytes that it gained. */
export async function growPool(lvm: Lvm, pool: LogicalVolume, moreBytes = 0): Promise<number> {
  const { sizeBytes, usedBytes, metadataBytes, metadataPercent, groupFreeBytes } = pool;
  // LVM grows the group's spare metadata volume by as much.
  const metadataRoom = Math.min(groupFreeBytes / 2, MOST_METADATA_BYTES - metadataBytes);
  const metadata = gainBytes(metadataBytes, (metadataBytes * metadataPercent) / 100, metadataRoom);
  if (metadata > 0) {
    await lvm.extendMetadata(pool, metadataBytes + metadata);
    return metadata;
  }
  const data = gainBytes(sizeBytes, usedBytes + moreBytes, groupFreeBytes);
  if (data > 0) await lvm.extend(pool, sizeBytes + data);
  return data;
}

/** A thin LV takes nothing at first, so the room for all of it is seen to beforehand. */
export async function makeRoom(lvm: Lvm, name: PoolName, bytes: number): Promise<void> {
  const pool = findPool(name, await lvm.list());
  if (!pool) throw new Error(noPool(name));
  if (bytes > 0 && !pool.zeroesNewBlocks) throw new Error(notZeroing(name));
  const freeBytes = pool.sizeBytes - pool.usedBytes;
  if (freeBytes >= bytes) return;
  if (freeBytes + pool.groupFreeBytes >= bytes && (await growPool(lvm, pool, bytes)) > 0)
    return makeRoom(lvm, name, bytes);
  throw new Error(
    `The thin pool ${name.volumeGroup}/${name.thinPool} has ${freeBytes} bytes free, and ${bytes} are needed. Add a disk to its volume group.`,
  );
}
