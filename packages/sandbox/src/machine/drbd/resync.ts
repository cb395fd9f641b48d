import { RECORD_BYTES, type Content } from '../block/content';
import { breakConnection } from './connection';
import type { Metadata } from './metadata';
import { atMost } from './states';
import type { Volume } from './volume';

/** Even an empty resync takes a moment. */
const STEP_MS = 100;
const STEPS_BETWEEN_REPORTS = 10;

/** A volume with its disk attached. */
export interface SyncEnd {
  volume: Volume;
  metadata: Metadata;
  content: Content;
}

/** One resync of one volume, shared by its two ends. */
export class Resync {
  /** What the bitmaps mark, and how much of that has to cross the network. */
  private markedBytes = 0;
  private transferBytes = 1;
  private steps = 0;
  private sourceWasTorn = false;

  constructor(
    readonly source: SyncEnd,
    readonly target: SyncEnd,
  ) {}

  get fractionDone(): number {
    return Math.min(1, this.target.metadata.resyncedBytes / this.transferBytes);
  }

  get outOfSyncBytes(): number {
    return Math.ceil(this.markedBytes * (1 - this.fractionDone));
  }

  get bytesPerSecond(): number {
    return this.target.volume.config.resyncBytesPerSecond;
  }

  get secondsLeft(): number {
    return Math.ceil((this.transferBytes * (1 - this.fractionDone)) / this.bytesPerSecond);
  }

  private get isCurrent(): boolean {
    return this.source.volume.resync === this && this.target.volume.resync === this;
  }

  /** Sets the states of the bitmap exchange. The caller commits them; the rest follows by itself. */
  begin(full: boolean): void {
    const { source, target } = this;
    const bitmap = source.metadata.bitmap.union(target.metadata.bitmap);
    const markedBlocks = [...new Set([...source.metadata.markedBlocks, ...target.metadata.markedBlocks])];
    const fullSync = full || source.metadata.fullSync || target.metadata.fullSync;
    for (const { volume, metadata } of [source, target]) {
      Object.assign(metadata, { bitmap: bitmap.copy(), markedBlocks, fullSync });
      volume.verify = undefined;
      volume.resync = this;
    }
    this.measure();
    source.volume.replication = 'WFBitMapS';
    target.volume.replication = 'WFBitMapT';
    target.volume.disk = atMost(target.volume.disk, 'Outdated');

    const receiving = target.volume.resource;
    receiving.receiver = receiving.receiver.then(() => this.prepare());
  }

  private async prepare(): Promise<void> {
    const { source, target } = this;
    if (!(await this.handlerAgrees(source.volume, 'before-resync-source'))) return;
    source.volume.replication = 'SyncSource';
    source.volume.resource.commit();
    if (!(await this.handlerAgrees(target.volume, 'before-resync-target'))) return;

    // An overlay may have been laid while the handler waited.
    target.content = target.volume.attachment?.backing.device.content ?? target.content;
    this.measure();
    this.copy();
    // From here the target is a part copy of the source, so an interrupted resync goes on the same way.
    target.metadata.currentUuid = source.metadata.bitmapUuid ?? source.metadata.currentUuid;
    target.metadata.bitmapUuid = undefined;
    this.countTransfer(RECORD_BYTES);
    target.volume.replication = 'SyncTarget';
    target.volume.disk = 'Inconsistent';
    target.volume.resource.commit();
    this.scheduleStep();
  }

  private async handlerAgrees(volume: Volume, event: string): Promise<boolean> {
    const { resource } = volume;
    if (!this.isCurrent) return false;
    resource.receiverInHandler = true;
    const exitCode = await resource.module.callHelper(resource, event, volume);
    resource.receiverInHandler = false;
    resource.commit();
    // A handler can outlast the link, and nothing may be copied across a link that is down.
    await resource.peerAnswersOrIsLost();
    if (exitCode && volume.resync === this) breakConnection(resource, 'Disconnecting');
    return this.isCurrent;
  }

  private measure(): void {
    const { volume, metadata, content } = this.source;
    this.markedBytes = Math.min(volume.sizeBytes, metadata.fullSync ? Infinity : metadata.markedBytes);
    // Empty blocks take no time, so that a large disk with little on it syncs in a moment.
    this.transferBytes = Math.max(1, Math.min(this.markedBytes, content.dataBytes));
  }

  /**
   * Copies only what the bitmaps mark, so a write that went past DRBD is missed as it really would be.
   * The copy is made at once, and counts as torn until the time that it would take has passed.
   */
  private copy(): void {
    const { metadata, content: from, volume } = this.source;
    const to = this.target.content;
    if (metadata.fullSync) {
      to.records = from.records.copy();
      to.baseBytes = from.baseBytes;
      to.formatted = from.formatted;
      to.filledBytes = this.target.volume.config.thinResync ? 0 : volume.sizeBytes;
    } else {
      to.records = to.records.without(metadata.bitmap).union(from.records.intersection(metadata.bitmap));
    }
    const isCopied = ([block]: [number, string]): boolean =>
      metadata.fullSync || metadata.markedBlocks.includes(block);
    to.damage = new Map([
      ...[...to.damage].filter((each) => !isCopied(each)),
      ...[...from.damage].filter(isCopied),
    ]);
    to.layoutBytes = from.layoutBytes;
    to.torn = true;
    this.sourceWasTorn = from.torn;
  }

  private scheduleStep(): void {
    this.target.volume.resource.module.timers.after(STEP_MS, () => this.step());
  }

  private step(): void {
    if (!this.isCurrent) return;
    const { source, target } = this;
    const stalled = [source, target].some(({ volume }) => volume.attachment?.backing.device.isStalled());
    if (target.volume.livePeer && !stalled) {
      const bytes = Math.min((this.bytesPerSecond * STEP_MS) / 1000, this.transferBytes);
      target.metadata.resyncedBytes += bytes;
      this.countTransfer(bytes);
      if (this.fractionDone === 1) {
        this.finish();
        return;
      }
      if (++this.steps % STEPS_BETWEEN_REPORTS === 0) this.reportProgress();
    }
    this.scheduleStep();
  }

  private countTransfer(bytes: number): void {
    this.source.volume.bytes.sent += bytes;
    this.target.volume.bytes.received += bytes;
    this.target.volume.bytes.written += bytes;
  }

  private reportProgress(): void {
    for (const { volume } of [this.source, this.target]) volume.resource.module.reportProgress(volume);
  }

  private finish(): void {
    const { source, target } = this;
    target.content.torn = this.sourceWasTorn;
    target.volume.disk = source.volume.disk;
    for (const { volume, metadata } of [source, target]) {
      metadata.agreeOn(source.metadata.currentUuid);
      volume.resync = undefined;
      volume.replication = 'Established';
    }
    target.metadata.history = [...source.metadata.history];
    target.volume.resource.commit();

    const [sending, receiving] = [source.volume.resource, target.volume.resource];
    void receiving.module.callHelper(receiving, 'after-resync-target', target.volume);
    if (sending.config.fencing !== 'dont-care' && sending.allVolumes.every(({ resync }) => !resync)) {
      void sending.module.callHelper(sending, 'unfence-peer');
    }
  }
}

/** Leaves the target as it is, torn or not. The bitmaps still mark what the next resync must copy. */
export function abortResync(volume: Volume): void {
  for (const end of [volume, volume.livePeer]) {
    if (!end?.resync && !end?.verify) continue;
    end.resync = end.verify = undefined;
    end.replication = 'Established';
  }
}
