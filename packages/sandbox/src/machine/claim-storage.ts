import type { ClaimStorage, VolumeMode } from '../hardware';
import { Content, MIB, roundUp, type Store } from './block/content';
import { settle } from './settle';

/** What a new volume holds before any guest runs, so that a first sync has something to copy. */
const INSTALLED_BYTES = 16 * MIB;

/** A Block volume, or the `disk.img` of a Filesystem one. */
export interface ClaimVolume extends Store {
  readonly mode: VolumeMode;
  sizeBytes: number;
  /** What a `disk.img` can be extended to. */
  roomBytes: number;
  sectorBytes?: number;
  /** It lies on NFS with `root_squash`. */
  squashesRoot?: boolean;
}

/** One site's network storage: any of its machines can attach a volume, and power loss spares it. */
export class SimulatedClaimStorage implements ClaimStorage {
  private readonly volumes = new Map<string, ClaimVolume>();
  private readonly snapshots = new Map<string, Store>();

  volume(handle: string): ClaimVolume {
    const volume = this.volumes.get(handle);
    if (!volume) throw new Error(`The storage has no volume ${handle}.`);
    return volume;
  }

  createVolume(handle: string, request: Parameters<ClaimStorage['createVolume']>[1]): Promise<void> {
    return settle(() => {
      if (this.volumes.has(handle)) return;
      const sizeBytes = roundUp(request.sizeBytes, MIB);
      const content = this.initialContent(sizeBytes, request.fromSnapshot);
      this.volumes.set(handle, { mode: request.mode, sizeBytes, roomBytes: sizeBytes, content });
    });
  }

  expandVolume(handle: string, sizeBytes: number): Promise<void> {
    return settle(() => {
      const volume = this.volume(handle);
      volume.roomBytes = Math.max(volume.roomBytes, roundUp(sizeBytes, MIB));
      if (volume.mode === 'Block') volume.sizeBytes = volume.roomBytes;
    });
  }

  deleteVolume(handle: string): Promise<void> {
    return settle(() => {
      const volume = this.volumes.get(handle);
      if (volume) volume.content.destroyed = true;
      this.volumes.delete(handle);
    });
  }

  createSnapshot(handle: string, volumeHandle: string): Promise<void> {
    return settle(() => {
      if (this.snapshots.has(handle)) return;
      const { sizeBytes, content } = this.volume(volumeHandle);
      this.snapshots.set(handle, { sizeBytes, content: content.copy() });
    });
  }

  deleteSnapshot(handle: string): Promise<void> {
    return settle(() => void this.snapshots.delete(handle));
  }

  private initialContent(sizeBytes: number, snapshotHandle: string | undefined): Content {
    if (snapshotHandle === undefined) {
      return Object.assign(new Content(), { baseBytes: Math.min(sizeBytes, INSTALLED_BYTES) });
    }
    const snapshot = this.snapshots.get(snapshotHandle);
    if (!snapshot) throw new Error(`The storage has no snapshot ${snapshotHandle}.`);
    if (sizeBytes < snapshot.sizeBytes) {
      throw new Error(`Snapshot ${snapshotHandle} needs a volume of at least ${snapshot.sizeBytes} bytes.`);
    }
    return snapshot.content.copy();
  }
}
