import type { FileSystem } from '../file-system';
import { BlockDevice, type OpenDevice, type WriteResult } from './block-device';
import type { Content } from './content';

export const DM_MAJOR = 253;

/** A dm-linear device over the start of another. */
export class LinearDevice extends BlockDevice {
  suspended = false;
  /** The length in the table that the next resume makes live. */
  loadedBytes: number;

  constructor(
    minor: number,
    readonly name: string,
    readonly target: OpenDevice,
    public sizeBytes: number,
  ) {
    super(`dm-${minor}`, `${DM_MAJOR}:${minor}`);
    this.loadedBytes = sizeBytes;
  }

  get content(): Content | undefined {
    return this.target.device.content;
  }

  override get sectorBytes(): number {
    return this.target.device.sectorBytes;
  }

  override isStalled(): boolean {
    return this.suspended || this.target.device.isStalled();
  }

  write(record: number): WriteResult {
    return this.suspended ? 'waiting' : this.target.device.write(record);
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
