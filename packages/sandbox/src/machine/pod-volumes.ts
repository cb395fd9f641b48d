import type { LocalSource, PodVolume } from '../hardware';
import { StoreDevice, type BlockDevice, type OpenDevice } from './block/block-device';
import type { LoopDevices } from './block/loop';
import type { ClaimVolume, SimulatedClaimStorage } from './claim-storage';
import { directory, mountPoint, type FileSystem } from './file-system';
import { RecordSet } from './record-set';

const KUBELET = '/var/lib/kubelet';
const RBD_MAJOR = 252;

interface Publication {
  /** What a guest writes to. */
  device: BlockDevice;
  undo(): void;
}

/** The kubelet's volume work in one boot: its directory layout, and its hold on each device. */
export class PodVolumes {
  private readonly published = new Map<string, Publication>();
  private readonly attached = new Map<ClaimVolume, StoreDevice>();
  /** The devices that refused the last attempt to mount them. */
  private readonly unreadable = new Set<string>();
  private attachments = 0;

  constructor(
    private readonly files: FileSystem,
    private readonly loops: LoopDevices,
    private readonly storage: SimulatedClaimStorage,
  ) {}

  publish(volume: PodVolume): void {
    const path = podPath(volume);
    if (this.published.has(path)) return;
    this.published.set(path, volume.mode === 'Block' ? this.map(volume) : this.mount(volume));
  }

  unpublish(volume: PodVolume): void {
    const path = podPath(volume);
    this.published.get(path)?.undo();
    this.published.delete(path);
    this.files.remove(path);
    const pod = `${KUBELET}/pods/${volume.podUid}`;
    if (![...this.published.keys()].some((other) => other.startsWith(pod))) this.files.remove(pod);
  }

  deviceOf(volume: PodVolume): BlockDevice {
    const publication = this.published.get(podPath(volume));
    if (!publication)
      throw new Error(`${volume.persistentVolumeName} is not published to pod ${volume.podUid}.`);
    return publication.device;
  }

  /** The kubelet binds the device into its plugin's folder, and locks it there with a loop device. */
  private map(volume: PodVolume): Publication {
    const { source, podUid, persistentVolumeName: name } = volume;
    const isLocal = 'localPath' in source;
    const device = isLocal
      ? this.files.device(source.localPath)
      : this.attach(this.claim(volume, source.csiHandle));
    const plugin = `${KUBELET}/plugins/kubernetes.io${isLocal ? '~local-volume' : '/csi'}/volumeDevices`;
    const lockPath = isLocal ? `${plugin}/${name}/${podUid}` : `${plugin}/${name}/dev/${podUid}`;
    const target = isLocal ? source.localPath : `${plugin}/publish/${name}/${podUid}`;

    // Opened first, so that a refusal leaves nothing behind.
    device.open('kubelet').close();
    if (!isLocal) this.files.put(target, { type: 'device', device });
    this.files.put(lockPath, { type: 'device', device });
    const lock = this.loops.attach(lockPath);
    this.files.put(podPath(volume), { type: 'link', target });
    return {
      device,
      undo: () => {
        this.loops.detach(lock);
        this.files.remove(lockPath);
        if (!isLocal) this.files.remove(target);
      },
    };
  }

  private mount(volume: PodVolume): Publication {
    const { source } = volume;
    if ('localPath' in source) {
      const mounted = this.formatAndMount(source);
      this.files.put(podPath(volume), directory());
      return { device: mounted.device, undo: () => mounted.close() };
    }
    const store = this.claim(volume, source.csiHandle);
    const description = { specVolID: volume.persistentVolumeName, volumeHandle: source.csiHandle };
    this.files.put(
      podPath(volume),
      directory({
        mount: {
          ...mountPoint(store.content, { 'disk.img': { type: 'image', store } }),
          source: `/dev/${this.attach(store).kernelName}`,
        },
        'vol_data.json': { type: 'file', text: JSON.stringify(description), mode: 0o644 },
      }),
    );
    return { device: new StoreDevice('disk.img', '0:0', store), undo: () => undefined };
  }

  /**
   * The kubelet takes a device that it cannot read for a blank one. Its mkfs fails too, unless the device has become
   * writable since the probe. Here that race is always lost.
   */
  private formatAndMount({ localPath, mountOptions = [] }: LocalSource): OpenDevice {
    const device = this.files.device(localPath);
    const mayFormat = !mountOptions.includes('ro');
    const seemedBlank = this.unreadable.has(localPath);
    this.unreadable.add(localPath);
    const mounted = device.open('mount', { exclusive: true });
    this.unreadable.delete(localPath);
    const { content } = device;
    if (mayFormat && (seemedBlank || !content?.formatted)) content?.format(new RecordSet());
    if (content?.formatted) return mounted;
    mounted.close();
    throw new Error(`cannot mount unformatted disk ${localPath}`);
  }

  private claim({ mode, persistentVolumeName }: PodVolume, handle: string): ClaimVolume {
    const claim = this.storage.volume(handle);
    if (claim.mode !== mode)
      throw new Error(`${persistentVolumeName} is a ${claim.mode} volume, not a ${mode} one.`);
    return claim;
  }

  private attach(claim: ClaimVolume): StoreDevice {
    let device = this.attached.get(claim);
    if (!device) {
      const index = ++this.attachments;
      device = new StoreDevice(`rbd${index}`, `${RBD_MAJOR}:${index * 16}`, claim);
      this.attached.set(claim, device);
      this.files.put(`/dev/${device.kernelName}`, { type: 'device', device });
    }
    return device;
  }
}

function podPath({ podUid, persistentVolumeName, mode, source }: PodVolume): string {
  const plugin = 'localPath' in source ? 'kubernetes.io~local-volume' : 'kubernetes.io~csi';
  return `${KUBELET}/pods/${podUid}/${mode === 'Block' ? 'volumeDevices' : 'volumes'}/${plugin}/${persistentVolumeName}`;
}
