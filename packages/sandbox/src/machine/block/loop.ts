import type { FileSystem } from '../file-system';
import { SystemError } from '../system-error';
import { BlockDevice, SECTOR_BYTES, StoreDevice, type OpenDevice, type WriteResult } from './block-device';
import type { Content, Store } from './content';

const LOOP_MAJOR = 7;

export class LoopDevice extends BlockDevice {
  /** Set by a detach while the device was open: it then goes with its last opener. */
  onLastClose: (() => void) | undefined;
  private lengthBytes: number;

  constructor(
    readonly minor: number,
    /** What the path led to, which is how `losetup` tells that two paths are one file. */
    readonly file: Store | BlockDevice,
    readonly backing: OpenDevice,
    private readonly ownSectorBytes: number,
  ) {
    super(`loop${minor}`, `${LOOP_MAJOR}:${minor}`);
    this.lengthBytes = backing.device.sizeBytes;
  }

  get sizeBytes(): number {
    return this.lengthBytes;
  }

  override get sectorBytes(): number {
    return this.ownSectorBytes;
  }

  setCapacity(): void {
    this.lengthBytes = this.backing.device.sizeBytes;
  }

  get content(): Content | undefined {
    return this.backing.device.content;
  }

  write(record: number): WriteResult {
    return this.backing.device.write(record);
  }

  protected override closed(): void {
    if (this.openers.size === 0) this.onLastClose?.();
  }
}

/** The loop devices of one boot. */
export class LoopDevices {
  private readonly byMinor = new Map<number, LoopDevice>();

  constructor(private readonly files: FileSystem) {}

  over(path: string): LoopDevice[] {
    const file = this.fileAt(path);
    return [...this.byMinor.values()].filter((device) => device.file === file);
  }

  private fileAt(path: string): Store | BlockDevice | undefined {
    const node = this.files.find(path);
    if (node?.type === 'image') return node.store;
    return node?.type === 'device' ? node.device : undefined;
  }

  attach(path: string, sectorBytes = SECTOR_BYTES): LoopDevice {
    const file = this.fileAt(path);
    if (!file) throw new SystemError(this.files.find(path) ? 'EINVAL' : 'ENOENT', path);
    const backing = (file instanceof BlockDevice ? file : new StoreDevice(path, '0:0', file)).open('losetup');

    let minor = 0;
    while (this.byMinor.has(minor)) minor += 1;
    const device = new LoopDevice(minor, file, backing, sectorBytes);
    this.byMinor.set(minor, device);
    this.files.put(`/dev/${device.kernelName}`, { type: 'device', device });
    return device;
  }

  detach(device: LoopDevice): void {
    if (device.openers.size > 0) {
      device.onLastClose = () => this.detach(device);
      return;
    }
    this.byMinor.delete(device.minor);
    this.files.remove(`/dev/${device.kernelName}`);
    device.backing.close();
  }
}
