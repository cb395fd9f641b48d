import { BlockDevice, type OpenDevice, type WriteResult } from '../block/block-device';
import { KIB, RECORD_BYTES, roundDown, type Content } from '../block/content';
import { SystemError } from '../system-error';
import type { VolumeConfig } from './config';
import { dropStalledPeer } from './connection';
import { failDisk } from './disks';
import { coveredBytes, type Metadata } from './metadata';
import type { Resource } from './resource';
import { autoPromote } from './roles';
import type { Resync } from './resync';
import { isBetter, type DiskState, type Replication } from './states';
import type { Verify } from './verify';

const DRBD_MAJOR = 147;

export interface Attachment {
  backingPath: string;
  backing: OpenDevice;
  metadataDevice: OpenDevice;
  metadata: Metadata;
}

/** Too small a metadata device cuts the volume short without a word. */
export function availableBytes({ backing, metadataDevice, metadata }: Attachment): number {
  const covered = coveredBytes(metadataDevice.device.sizeBytes) / metadata.maxPeers;
  return roundDown(Math.min(backing.device.sizeBytes, covered), 4 * KIB);
}

/** `/dev/drbdN`: one volume of a resource, and the path that a write takes through it. */
export class Volume extends BlockDevice {
  disk: DiskState = 'Diskless';
  peerDisk: DiskState = 'DUnknown';
  replication: Replication = 'Off';
  attachment: Attachment | undefined;
  resync: Resync | undefined;
  verify: Verify | undefined;
  agreedBytes = 0;
  readonly bytes = { written: 0, sent: 0, received: 0 };
  private peerStalledSince: number | undefined;
  private acknowledged: number | undefined;
  /** Written to a disk that has been detached since. */
  private frozenWrite: number | undefined;

  constructor(
    readonly resource: Resource,
    public config: VolumeConfig,
  ) {
    super(`drbd${config.minor}`, `${DRBD_MAJOR}:${config.minor}`);
  }

  get sizeBytes(): number {
    return this.agreedBytes;
  }

  /** The most that the backing and the metadata allow now. */
  get capacityBytes(): number {
    return this.attachment ? this.config.sizeBytes || availableBytes(this.attachment) : 0;
  }

  get hasGoodData(): boolean {
    return this.disk === 'UpToDate' || this.peerDisk === 'UpToDate';
  }

  get livePeer(): Volume | undefined {
    return this.resource.livePeer?.volumes.get(this.config.number);
  }

  get content(): Content | undefined {
    const reader = this.disk !== 'UpToDate' && this.livePeer?.disk === 'UpToDate' ? this.livePeer : this;
    return reader.attachment?.backing.device.content;
  }

  get outOfSyncBytes(): number {
    if (this.resync) return this.resync.outOfSyncBytes;
    const metadata = this.attachment?.metadata;
    if (!metadata) return 0;
    return metadata.fullSync ? this.sizeBytes : Math.min(this.sizeBytes, metadata.markedBytes);
  }

  override isStalled(): boolean {
    return this.resource.frozen || this.resource.suspendedForData;
  }

  override open(holder: string, options?: { exclusive?: boolean }): OpenDevice {
    if (this.resource.failingIo) throw new SystemError('ENOTRECOVERABLE', this.kernelName);
    if (this.resource.role !== 'Primary' && !autoPromote(this.resource)) {
      throw new SystemError('EMEDIUMTYPE', this.kernelName);
    }
    return super.open(holder, options);
  }

  protected override closed(): void {
    const { resource } = this;
    if (!resource.failingIo || resource.allVolumes.some(({ openers }) => openers.size > 0)) return;
    resource.failingIo = false;
    resource.commit();
  }

  /** Protocol C: a write is done when both disks have it, or when this end has given the peer up. */
  write(record: number): WriteResult {
    if (record === this.acknowledged) return 'written';
    if (this.resource.role !== 'Primary') return 'failed';
    const metadata = this.attachment?.metadata;
    if (this.isStalled()) return 'waiting';
    if (!this.hasGoodData) return 'failed';

    if (metadata?.inFlight !== record) {
      if (this.writeToDisk(record) === 'waiting') return 'waiting';
      if (metadata) metadata.inFlight = record;
    }

    const replicating = this.replication !== 'Off' && this.replication !== 'WFBitMapS';
    const remote = replicating && isBetter(this.peerDisk, 'Failed') ? this.sendToPeer(record) : 'failed';
    if (remote === 'waiting') return 'waiting';
    if (metadata) metadata.inFlight = undefined;
    if (remote === 'written' && this.attachment) return 'written';

    // Only one disk has the write, and it keeps count of what the other misses.
    const holder = remote === 'written' ? this.livePeer : this;
    if (holder?.disk !== 'UpToDate' || !holder.attachment) return 'failed';
    holder.attachment.metadata.beginGeneration();
    holder.attachment.metadata.bitmap.add(record);
    return 'written';
  }

  /** A forced demotion or detach completes a frozen write that is on the local disk alone, as a success. */
  acknowledgeFrozenWrite(): void {
    if (this.resource.frozen) this.acknowledged = this.attachment?.metadata.inFlight ?? this.frozenWrite;
    this.frozenWrite = undefined;
  }

  holdFrozenWrite(): void {
    this.frozenWrite = this.attachment?.metadata.inFlight;
  }

  failFrozenWrite(): void {
    this.frozenWrite = undefined;
  }

  /** Keeps the metadata's flags in step with the state, as the kernel does before it acts on a change. */
  persist(): void {
    const metadata = this.attachment?.metadata;
    if (!metadata || !isBetter(this.disk, 'Failed')) return;
    metadata.consistent = isBetter(this.disk, 'Inconsistent');
    metadata.wasUpToDate = isBetter(this.disk, 'Outdated');
    metadata.primary = this.resource.role === 'Primary';
    metadata.peerOutdated = this.peerDisk === 'Inconsistent' || this.peerDisk === 'Outdated';
    metadata.sizeBytes = this.sizeBytes;
  }

  private writeToDisk(record: number): WriteResult {
    const result = this.attachment?.backing.device.write(record) ?? 'failed';
    if (result === 'written') this.bytes.written += RECORD_BYTES;
    if (result === 'failed' && this.attachment) failDisk(this);
    return result;
  }

  private sendToPeer(record: number): WriteResult {
    const peer = this.livePeer;
    // Silence is for the pings to judge.
    if (!peer) return 'waiting';

    const receiverBusy = peer.resource.allVolumes.some(({ replication }) => replication === 'WFBitMapT');
    const result = receiverBusy ? 'waiting' : peer.writeToDisk(record);
    if (result === 'waiting') {
      this.peerStalledSince ??= performance.now();
      const limitMs = this.resource.config.writeTimeoutMs;
      if (limitMs === 0 || performance.now() - this.peerStalledSince < limitMs) return 'waiting';
      dropStalledPeer(this.resource);
    }
    this.peerStalledSince = undefined;
    if (result === 'written') {
      this.bytes.sent += RECORD_BYTES;
      peer.bytes.received += RECORD_BYTES;
    }
    return result;
  }
}
