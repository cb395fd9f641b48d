import { existsSync } from 'node:fs';
import type { PodVolume, VolumeMode } from '../hardware';
import type { Session } from './session';

interface Attachment {
  scsiTarget: number;
  podUids: Set<string>;
}

/** Publishes volumes during one boot. As with a CSI driver, a claim is plugged in only while a pod has it. */
export class PodVolumes {
  private readonly attachments = new Map<string, Attachment>();
  private usedTargets = 0;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly session: Session,
    private readonly fileOf: (csiHandle: string) => string,
  ) {}

  async publish(volume: PodVolume): Promise<void> {
    if ('localPath' in volume.source) return this.session.guest.publishVolume(volume);
    const { csiHandle } = volume.source;
    return this.inTurn(async () => {
      const attachment = await this.plugIn(csiHandle);
      attachment.podUids.add(volume.podUid);
      await this.session.guest.publishVolume(volume, attachment.scsiTarget);
    });
  }

  async unpublish(volume: PodVolume): Promise<void> {
    if ('localPath' in volume.source) return this.session.guest.unpublishVolume(volume);
    const { csiHandle } = volume.source;
    return this.inTurn(async () => {
      await this.session.guest.unpublishVolume(volume);
      const attachment = this.attachments.get(csiHandle);
      attachment?.podUids.delete(volume.podUid);
      if (attachment?.podUids.size === 0) await this.unplug(csiHandle);
    });
  }

  /** For a real kubelet, which itself counts a volume's pods. */
  attach(csiHandle: string): Promise<number> {
    return this.inTurn(async () => (await this.plugIn(csiHandle)).scsiTarget);
  }

  detach(csiHandle: string): Promise<void> {
    return this.inTurn(() => this.unplug(csiHandle));
  }

  expand(csiHandle: string, mode: VolumeMode, fileBytes: number): Promise<void> {
    return this.inTurn(async () => {
      const scsiTarget = this.attachments.get(csiHandle)?.scsiTarget;
      if (scsiTarget === undefined) throw new Error(`The lab expands only a volume that is in use.`);
      await this.session.qemu.command('block_resize', { 'node-name': `claim${scsiTarget}`, size: fileBytes });
      await this.session.guest.expandScsiTarget(scsiTarget, mode);
    });
  }

  private async plugIn(csiHandle: string): Promise<Attachment> {
    const present = this.attachments.get(csiHandle);
    if (present) return present;
    const filename = this.fileOf(csiHandle);
    if (!existsSync(filename)) throw new Error(`The storage has no volume ${csiHandle}.`);
    // Never one that was used in this boot: QEMU and the guest both let go of a disk in the background.
    const scsiTarget = this.usedTargets++;

    const { qemu } = this.session;
    const id = `claim${scsiTarget}`;
    const storage = {
      driver: 'file',
      filename,
      locking: 'off',
      discard: 'unmap',
      cache: { 'no-flush': true },
    };
    await qemu.command('blockdev-add', { 'node-name': id, ...storage });
    await qemu.command('device_add', { driver: 'scsi-hd', id, drive: id, 'scsi-id': scsiTarget, lun: 0 });
    const attachment = { scsiTarget, podUids: new Set<string>() };
    this.attachments.set(csiHandle, attachment);
    return attachment;
  }

  private async unplug(csiHandle: string): Promise<void> {
    const scsiTarget = this.attachments.get(csiHandle)?.scsiTarget;
    if (scsiTarget === undefined) return;
    await this.session.guest.forgetScsiTarget(scsiTarget);
    await this.session.qemu.command('device_del', { id: `claim${scsiTarget}` });
    this.attachments.delete(csiHandle);
  }

  private inTurn<T>(action: () => Promise<T>): Promise<T> {
    const result = this.queue.then(action);
    this.queue = result.catch(() => undefined);
    return result;
  }
}
