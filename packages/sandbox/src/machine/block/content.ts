import { RecordSet } from '../record-set';
import type { Metadata } from '../drbd/metadata';

export const KIB = 1024;
export const MIB = 1024 * KIB;
/** What one bit of DRBD's bitmap stands for. */
export const BLOCK_BYTES = 4 * KIB;

/** A guest's record takes one thin chunk, and it rewrites a bounded area however long it runs. */
export const RECORD_BYTES = 64 * KIB;
const WORKING_SET_BYTES = 32 * MIB;

export function bytesOf(records: RecordSet): number {
  return Math.min(records.size * RECORD_BYTES, WORKING_SET_BYTES);
}

export function roundUp(bytes: number, unit: number): number {
  return Math.ceil(bytes / unit) * unit;
}

export function roundDown(bytes: number, unit: number): number {
  return Math.floor(bytes / unit) * unit;
}

/** What is stored on a disk. It outlives power loss and every device that is stacked on it. */
export class Content {
  records = new RecordSet();
  /** Data apart from the records: the guest's installed system. */
  baseBytes = 0;
  /** A sync without discards wrote this much out, zeroes included. */
  filledBytes = 0;
  /** The size of the largest device that a guest used it through. A smaller one cuts its data off. */
  layoutBytes = 0;
  /** A mixture of two points in time, as a resync leaves it until it ends. */
  torn = false;
  /** By block: the random bytes that were written over it. Never changed in place, so copies can share it. */
  damage: ReadonlyMap<number, string> = new Map();
  /** It is a filesystem, and its records are the keys in a TPM's state. */
  formatted = false;
  /** The storage was deleted. */
  destroyed = false;
  drbdMetadata: Metadata | undefined;
  /** As a dm-snapshot store: it stands for the whole disk while `Holding`. */
  overlay: 'Holding' | 'Merged' | undefined;

  get dataBytes(): number {
    return this.baseBytes + bytesOf(this.records);
  }

  get allocatedBytes(): number {
    return Math.max(this.dataBytes, this.filledBytes, this.drbdMetadata ? RECORD_BYTES : 0);
  }

  /** The records that a guest could use, through a device of this size. */
  read(deviceBytes: number): RecordSet {
    const isRuined = this.torn || this.destroyed || this.damage.size > 0 || deviceBytes < this.layoutBytes;
    return isRuined ? new RecordSet() : this.records;
  }

  format(keys: RecordSet): void {
    Object.assign(this, {
      formatted: true,
      records: keys.copy(),
      baseBytes: MIB,
      layoutBytes: 0,
      torn: false,
    });
  }

  /** Takes on another disk's data, and stays the storage that it is. */
  adopt(other: Content): void {
    const { baseBytes, layoutBytes, torn, damage, formatted } = other;
    Object.assign(this, { records: other.records.copy(), baseBytes, layoutBytes, torn, damage, formatted });
  }

  copy(): Content {
    return Object.assign(new Content(), this, {
      records: this.records.copy(),
      drbdMetadata: this.drbdMetadata?.copy(),
    });
  }
}

/** Something that stores data: a logical volume, a claim's volume or a disk image. */
export interface Store {
  readonly sizeBytes: number;
  /** 512, if absent. */
  readonly sectorBytes?: number;
  readonly content: Content;
}
