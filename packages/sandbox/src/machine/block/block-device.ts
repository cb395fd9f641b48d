import { SystemError } from '../system-error';
import type { Content, Store } from './content';

export const SECTOR_BYTES = 512;

/** A writer that is told `waiting` offers the same record again until it gets another answer. */
export type WriteResult = 'written' | 'waiting' | 'failed';

export interface OpenDevice {
  readonly device: BlockDevice;
  /** The name of the process or driver that opened it. */
  readonly holder: string;
  readonly exclusive: boolean;
  readonly openedAt: Date;
  close(): void;
}

export abstract class BlockDevice {
  readonly openers = new Set<OpenDevice>();

  constructor(
    /** As under /sys/block, such as `dm-3`. */
    readonly kernelName: string,
    /** `major:minor`. */
    readonly number: string,
  ) {}

  abstract get sizeBytes(): number;
  /** What a read returns. Undefined when reads fail. */
  abstract get content(): Content | undefined;
  abstract write(record: number): WriteResult;

  get sectorBytes(): number {
    return SECTOR_BYTES;
  }

  /** Whether I/O would hang now. */
  isStalled(): boolean {
    return false;
  }

  open(holder: string, { exclusive = false } = {}): OpenDevice {
    if (exclusive && [...this.openers].some((other) => other.exclusive)) {
      throw new SystemError('EBUSY', this.kernelName);
    }
    const opener: OpenDevice = {
      device: this,
      holder,
      exclusive,
      openedAt: new Date(),
      close: () => {
        if (this.openers.delete(opener)) this.closed();
      },
    };
    this.openers.add(opener);
    return opener;
  }

  protected closed(): void {
    // Most devices do not care.
  }
}

/** A device at the bottom of a stack. */
export class StoreDevice extends BlockDevice {
  constructor(
    kernelName: string,
    number: string,
    private readonly store: Store,
  ) {
    super(kernelName, number);
  }

  get sizeBytes(): number {
    return this.store.sizeBytes;
  }

  override get sectorBytes(): number {
    return this.store.sectorBytes ?? SECTOR_BYTES;
  }

  get content(): Content | undefined {
    return this.store.content.destroyed ? undefined : this.store.content;
  }

  write(record: number): WriteResult {
    this.content?.records.add(record);
    return this.content ? 'written' : 'failed';
  }
}
