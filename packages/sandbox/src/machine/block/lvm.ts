import { randomBytes } from 'node:crypto';
import type { FileSystem } from '../file-system';
import { SECTOR_BYTES, StoreDevice } from './block-device';
import { Content, KIB, MIB, type Store } from './content';
import { DM_MAJOR, type DeviceMapper } from './device-mapper';

export const EXTENT_BYTES = 4 * MIB;

/** The volume group's one physical volume. */
export const POOL_DISK = 'sdb';

export interface ThinVolume {
  readonly name: string;
  sizeBytes: number;
  readonly sectorBytes: number;
  readonly content: Content;
  readonly tags: Set<string>;
  /** The volume that this is a snapshot of, while that exists. */
  origin?: ThinVolume;
  /** What it shared with its origin when it was taken. */
  sharedBytes: number;
  skipActivation: boolean;
}

/** A volume group that holds one thin pool. This is what is on disk, so it outlives a boot. */
export class VolumeGroup {
  readonly volumes = new Map<string, ThinVolume>();
  readonly uuid = randomBytes(16).toString('hex');
  sectorBytes = SECTOR_BYTES;
  chunkBytes = 64 * KIB;
  /** Whether the host has activated the pool. */
  isActive = true;
  /** What no LV has yet. */
  freeBytes = 0;

  constructor(
    readonly name: string,
    readonly poolName: string,
    public poolBytes: number,
  ) {}

  get poolUsedBytes(): number {
    let used = 0;
    for (const volume of this.volumes.values()) {
      used += Math.max(0, allocatedBytes(volume) - (volume.origin ? volume.sharedBytes : 0));
    }
    return used;
  }

  remove(volume: ThinVolume): void {
    this.volumes.delete(volume.name);
    volume.content.destroyed = true;
    for (const other of this.volumes.values()) if (other.origin === volume) other.origin = undefined;
  }
}

export function allocatedBytes({ sizeBytes, content }: ThinVolume): number {
  return Math.min(sizeBytes, content.allocatedBytes);
}

/** The logical volumes that have a device in this boot. */
export class ActiveVolumes {
  readonly pool: StoreDevice;
  private readonly devices = new Map<ThinVolume, StoreDevice>();

  constructor(
    readonly group: VolumeGroup,
    private readonly mapper: DeviceMapper,
    private readonly files: FileSystem,
  ) {
    this.pool = this.map({ sizeBytes: group.poolBytes, content: new Content() });
    const read = (): string => `${group.sectorBytes}\n`;
    files.put(`/sys/block/${this.pool.kernelName}/queue/logical_block_size`, { type: 'setting', read });
  }

  deviceOf(volume: ThinVolume): StoreDevice | undefined {
    return this.devices.get(volume);
  }

  private pathOf(volume: ThinVolume): string {
    return `/dev/${this.group.name}/${volume.name}`;
  }

  mapperNameOf(volume: { name: string }): string {
    return [this.group.name, volume.name].map((name) => name.replaceAll('-', '--')).join('-');
  }

  activate(volume: ThinVolume): void {
    if (this.devices.has(volume)) return;
    const device = this.map(volume);
    this.devices.set(volume, device);
    this.makeNodes(volume);
  }

  /** Does nothing for an inactive volume. */
  makeNodes(volume: ThinVolume): void {
    const device = this.devices.get(volume);
    if (!device) return;
    this.mapper.makeNode(this.mapperNameOf(volume), device);
    this.files.put(this.pathOf(volume), { type: 'link', target: `/dev/${device.kernelName}` });
  }

  activateAll(): void {
    for (const volume of this.group.volumes.values()) if (!volume.skipActivation) this.activate(volume);
  }

  deactivate(volume: ThinVolume): void {
    const device = this.devices.get(volume);
    if (!device) return;
    this.devices.delete(volume);
    this.files.remove(this.pathOf(volume));
    this.mapper.remove(this.mapperNameOf(volume), device);
  }

  private map(store: Store): StoreDevice {
    return this.mapper.add((minor) => new StoreDevice(`dm-${minor}`, `${DM_MAJOR}:${minor}`, store));
  }
}
