import { randomBytes } from 'node:crypto';
import { BLOCK_BYTES, bytesOf, KIB } from '../block/content';
import { RecordSet } from '../record-set';

export const JUST_CREATED = '0000000000000004';

/** The superblock and the activity log come before the bitmap, where one byte covers 32 KiB. */
const FIXED_BYTES = 36 * KIB;
const DATA_BYTES_PER_BITMAP_BYTE = 32 * KIB;

/** The most data that an external metadata device of this size can describe. */
export function coveredBytes(metadataBytes: number): number {
  return Math.max(0, metadataBytes - FIXED_BYTES) * DATA_BYTES_PER_BITMAP_BYTE;
}

/** What DRBD keeps on a volume's metadata device, for one peer. */
export class Metadata {
  /** Each has a bitmap of its own. */
  maxPeers = 1;
  consistent = false;
  wasUpToDate = false;
  /** Set while Primary, so it is found set after a crash. */
  primary = false;
  crashedPrimary = false;
  peerOutdated = false;
  /** The last size in use; 0 before the first attach. */
  sizeBytes = 0;

  currentUuid = JUST_CREATED;
  /** The generation that the bitmap counts from. */
  bitmapUuid: string | undefined;
  history: string[] = [];

  /** Blocks that may differ from the peer's. */
  bitmap = new RecordSet();
  /** More of the same: the blocks apart from the records in which a verify found a difference. */
  markedBlocks: readonly number[] = [];
  /** Every block may differ. */
  fullSync = true;
  /** How far an interrupted resync into this disk got. */
  resyncedBytes = 0;
  /** The activity log: a write that is on this disk, and perhaps not on the peer's. */
  inFlight: number | undefined;

  /** Marks the data as having moved on from the peer's. Once is enough until they next agree. */
  beginGeneration({ forced = false } = {}): void {
    if (this.bitmapUuid !== undefined && !forced) return;
    if (this.currentUuid !== JUST_CREATED) this.bitmapUuid ??= this.currentUuid;
    this.currentUuid = randomBytes(8).toString('hex').toUpperCase().replace(/.$/, '0');
  }

  get markedBytes(): number {
    return bytesOf(this.bitmap) + this.markedBlocks.length * BLOCK_BYTES;
  }

  applyActivityLog(): void {
    if (this.inFlight !== undefined) this.bitmap.add(this.inFlight);
    this.inFlight = undefined;
  }

  /** Both disks now hold generation `uuid`. */
  agreeOn(uuid: string): void {
    if (this.bitmapUuid !== undefined) this.history = [this.bitmapUuid, ...this.history].slice(0, 32);
    this.currentUuid = uuid;
    this.bitmapUuid = undefined;
    this.bitmap = new RecordSet();
    this.markedBlocks = [];
    this.fullSync = false;
    this.resyncedBytes = 0;
    this.crashedPrimary = false;
  }

  copy(): Metadata {
    return Object.assign(new Metadata(), this, { history: [...this.history], bitmap: this.bitmap.copy() });
  }
}
