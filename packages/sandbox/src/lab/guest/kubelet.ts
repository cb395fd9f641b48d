import { mkdir, open, readdir, rm, rmdir, stat, symlink, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { PodVolume } from '../../hardware';
import { run } from '../programs';
import type { KubeletCalls } from '../protocol';

const KUBELET = '/var/lib/kubelet';

/** Where the kubelet puts a volume for its pod: a link to a device, or a mount point. */
export function podPath({ podUid, persistentVolumeName: name, mode, source }: PodVolume): string {
  const isCsi = 'csiHandle' in source;
  const plugin = isCsi ? 'kubernetes.io~csi' : 'kubernetes.io~local-volume';
  if (mode === 'Block') return `${KUBELET}/pods/${podUid}/volumeDevices/${plugin}/${name}`;
  return `${KUBELET}/pods/${podUid}/volumes/${plugin}/${name}${isCsi ? '/mount' : ''}`;
}

type Undo = () => Promise<unknown>;

/** The stand-in for the kubelet and a CSI node plugin. As on a worker, a reboot leaves its folders behind. */
export function kubeletCalls(): KubeletCalls {
  const published = new Map<string, Undo[]>();

  async function unpublishVolume(volume: PodVolume): Promise<void> {
    const path = podPath(volume);
    const steps = published.get(path) ?? [];
    // A step is forgotten only once it is undone, so that a failed call can be repeated.
    while (steps.length > 0) {
      await steps.at(-1)?.();
      steps.pop();
    }
    published.delete(path);
    await (volume.mode === 'Block' ? rm(path, { force: true }) : rmdir(path).catch(() => undefined));
  }

  return {
    async publishVolume(volume, scsiTarget) {
      if (published.has(podPath(volume))) return;
      const steps: Undo[] = [];
      published.set(podPath(volume), steps);
      try {
        const device =
          'localPath' in volume.source ? volume.source.localPath : await findScsiDisk(scsiTarget);
        if (!(await stat(device)).isBlockDevice()) throw new Error(`${device} is not a block device.`);
        await (volume.mode === 'Block' ? mapBlockVolume : mountFilesystem)(volume, device, steps);
      } catch (error) {
        await unpublishVolume(volume);
        throw error;
      }
    },
    unpublishVolume,
    async expandScsiTarget(scsiTarget, mode) {
      await writeFile(`${scsiDevice(scsiTarget)}/rescan`, '1');
      if (mode === 'Filesystem') await run('resize2fs', [await findScsiDisk(scsiTarget)]);
    },
    forgetScsiTarget: (scsiTarget) => writeFile(`${scsiDevice(scsiTarget)}/delete`, '1'),
  };
}

async function mapBlockVolume(volume: PodVolume, device: string, steps: Undo[]): Promise<void> {
  const { podUid, persistentVolumeName: name } = volume;
  let source = device;
  let globalMap = `${KUBELET}/plugins/kubernetes.io~local-volume/volumeDevices/${name}/${podUid}`;
  if ('csiHandle' in volume.source) {
    const devices = `${KUBELET}/plugins/kubernetes.io/csi/volumeDevices`;
    source = `${devices}/publish/${name}/${podUid}`;
    globalMap = `${devices}/${name}/dev/${podUid}`;
    await bindDevice(device, source, steps);
  }
  await bindDevice(source, globalMap, steps);

  const path = podPath(volume);
  await mkdir(dirname(path), { recursive: true });
  await rm(path, { force: true });
  await symlink(source, path);

  const loop = (await run('losetup', ['--find', '--show', globalMap])).trim();
  steps.push(() => run('losetup', ['--detach', loop]));
}

async function bindDevice(device: string, target: string, steps: Undo[]): Promise<void> {
  await mkdir(dirname(target), { recursive: true });
  await writeFile(target, '');
  steps.push(() => rm(target));
  await run('mount', ['--bind', device, target]);
  // Lazily, because a loop device lets go of its file a moment after it is detached.
  steps.push(() => run('umount', ['--lazy', target]));
}

async function mountFilesystem(volume: PodVolume, device: string, steps: Undo[]): Promise<void> {
  const path = podPath(volume);
  await mkdir(path, { recursive: true });
  const options = ('localPath' in volume.source && volume.source.mountOptions) || ['defaults'];
  await run('mount', ['-t', 'ext4', '-o', options.join(), device, path]);
  steps.push(() => run('umount', [path]));
}

function scsiDevice(target: number): string {
  return `/sys/bus/scsi/devices/0:0:${target}:0`;
}

export async function findScsiDisk(target: number | undefined): Promise<string> {
  if (target === undefined) throw new Error('A CSI volume must be plugged in before it is published.');
  await writeFile('/sys/class/scsi_host/host0/scan', `0 ${target} 0`);
  // The kernel probes a disk in the background, and tells no one but udev when it is done.
  for (let attempt = 0; attempt < 600; attempt++) {
    const [name] = await readdir(`${scsiDevice(target)}/block`).catch(() => []);
    const disk = name && (await open(`/dev/${name}`).catch(() => undefined));
    if (disk) return disk.close().then(() => `/dev/${name}`);
    await sleep(100);
  }
  throw new Error(`No disk appeared at SCSI target ${target}.`);
}
