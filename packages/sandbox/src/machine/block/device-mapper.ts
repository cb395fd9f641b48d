import type { FileSystem } from '../file-system';
import { BlockDevice, type OpenDevice, type WriteResult } from './block-device';
import type { Content } from './content';

export const DM_MAJOR = 253;

export interface Table {
  sizeBytes: number;
  /** For the targets `snapshot` and `snapshot-merge`. */
  overlay?: { store: BlockDevice; merging: boolean };
}

/** A device over the start of another: dm-linear, or dm-snapshot with a store that takes its writes. */
export class LinearDevice extends BlockDevice {
  suspended = false;
  /** What the next resume makes live. */
  loaded: Table | undefined;
  table: Table = { sizeBytes: 0 };
  private store: OpenDevice | undefined;

  constructor(
    minor: number,
    readonly name: string,
    readonly target: OpenDevice,
    table: Table,
  ) {
    super(`dm-${minor}`, `${DM_MAJOR}:${minor}`);
    this.swapIn(table);
  }

  get sizeBytes(): number {
    return this.table.sizeBytes;
  }

  get content(): Content | undefined {
    return this.beneath.content;
  }

  override get sectorBytes(): number {
    return this.target.device.sectorBytes;
  }

  override isStalled(): boolean {
    return this.suspended || this.target.device.isStalled();
  }

  write(record: number): WriteResult {
    return this.suspended ? 'waiting' : this.beneath.write(record);
  }

  swapIn(table: Table): void {
    this.store?.close();
    this.table = table;
    this.loaded = undefined;
    this.store = table.overlay?.store.open('device-mapper');
    const [store, origin] = [this.store?.device.content, this.target.device.content];
    if (!store || !origin) return;
    if (!store.overlay) {
      store.adopt(origin);
      store.overlay = 'Holding';
    }
    if (table.overlay?.merging && store.overlay === 'Holding') origin.torn = true;
  }

  /** A merge takes until the second look at its status, so that it can be cut short. */
  finishMerge(): void {
    const [store, origin] = [this.store?.device.content, this.target.device.content];
    if (!this.table.overlay?.merging || store?.overlay !== 'Holding') return;
    origin?.adopt(store);
    store.overlay = 'Merged';
  }

  close(): void {
    this.store?.close();
    this.target.close();
  }

  private get beneath(): BlockDevice {
    const store = this.store?.device;
    return store && store.content?.overlay !== 'Merged' ? store : this.target.device;
  }
}

/** The mapped devices of one boot. Their minors are reused, and differ from boot to boot. */
export class DeviceMapper {
  readonly linear = new Map<string, LinearDevice>();
  private readonly minors = new Map<BlockDevice, number>();
  private readonly freeMinors: number[] = [];

  constructor(private readonly files: FileSystem) {}

  add<T extends BlockDevice>(create: (minor: number) => T): T {
    const minor = this.freeMinors.pop() ?? this.minors.size;
    const device = create(minor);
    this.minors.set(device, minor);
    this.files.put(`/dev/${device.kernelName}`, { type: 'device', device });
    return device;
  }

  /** What udev, or `dmsetup mknodes`, does for a new device. */
  makeNode(name: string, device: BlockDevice): void {
    this.files.put(`/dev/mapper/${name}`, { type: 'link', target: `/dev/${device.kernelName}` });
  }

  remove(name: string, device: BlockDevice): void {
    const minor = this.minors.get(device);
    if (minor !== undefined) this.freeMinors.push(minor);
    this.minors.delete(device);
    this.files.remove(`/dev/mapper/${name}`);
    this.files.remove(`/dev/${device.kernelName}`);
  }
}
