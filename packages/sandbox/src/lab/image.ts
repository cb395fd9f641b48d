import { existsSync } from 'node:fs';
import { copyFile, cp, mkdir, readdir } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { bootstrap, cachedBuild, describePackages, findDebianArchive, packDisk } from './debian';
import { lines, run } from './programs';

const KERNEL_PREFIX = 'linux-image-';

/** What the node agent's image holds besides Node, and what the kubelet's stand-in and the tests call. */
const CONTAINER_PACKAGES = [
  'drbd-utils',
  'lvm2',
  'thin-provisioning-tools',
  'libstdc++6',
  'mount',
  'e2fsprogs',
  'iproute2',
  'wireguard-tools',
];

const KERNEL_MODULES = [
  ['virtio_pci', 'virtio_blk', 'virtio_net', 'virtio_scsi', 'virtio_console', 'virtio_rng', 'sd_mod'],
  ['crc32c_generic', 'ext4', 'overlay', 'loop', 'dm_thin_pool', 'dm_snapshot', 'drbd', 'tls'],
  ['veth', 'tun', 'wireguard'],
].flat();

export interface GuestImage {
  /** As `uname -r` prints it. */
  kernelRelease: string;
  kernel: string;
  /** A folder with the guest's own root: BusyBox and kernel modules, and neither Node nor drbdadm. */
  hostRoot: string;
  /** An ext4 image that every container in the guest starts from. */
  containerDisk: string;
}

/** Builds the guests' image from Debian's packages, unless the cache has one made of the same inputs. */
export async function ensureGuestImage(): Promise<GuestImage> {
  const archive = await findDebianArchive();
  const depends = await run('apt-cache', ['depends', 'linux-image-amd64']);
  const kernelRelease = /Depends: linux-image-(\S+)/.exec(depends)?.[1];
  if (!kernelRelease) throw new Error('apt knows no kernel for linux-image-amd64. Run apt-get update.');
  const imageIn = (dir: string): GuestImage => ({
    kernelRelease,
    kernel: join(dir, 'vmlinuz'),
    hostRoot: join(dir, 'host-root'),
    containerDisk: join(dir, 'container.ext4'),
  });

  async function buildContainerDisk(root: string, disk: string): Promise<void> {
    await bootstrap(archive, CONTAINER_PACKAGES, root);
    await copyFile(process.execPath, join(root, 'usr/local/bin/node'));
    await packDisk(root, disk);
  }

  const packages = await describePackages([KERNEL_PREFIX + kernelRelease, ...CONTAINER_PACKAGES]);
  const key = { builder: import.meta.url, inputs: [packages, process.version] };
  const built = await cachedBuild('the lab’s guest image', key, async (dir, work) => {
    const image = imageIn(dir);
    // Both must have ended before a failure removes the folder that they work in.
    const parts = [
      buildHostRoot(work, image),
      buildContainerDisk(join(work, 'container'), image.containerDisk),
    ];
    await Promise.allSettled(parts);
    await Promise.all(parts);
  });
  return imageIn(built);
}

async function buildHostRoot(work: string, image: GuestImage): Promise<void> {
  await mkdir(join(image.hostRoot, 'bin'), { recursive: true });
  const unpacked = join(work, 'unpacked');
  await run('apt-get', ['download', KERNEL_PREFIX + image.kernelRelease, 'busybox-static'], work);
  for (const file of await readdir(work)) {
    if (file.endsWith('.deb')) await run('dpkg', ['-x', file, unpacked], work);
  }
  // Newer releases ship everything under /usr.
  const base = existsSync(join(unpacked, 'lib/modules')) ? unpacked : join(unpacked, 'usr');
  await copyFile(join(unpacked, `boot/vmlinuz-${image.kernelRelease}`), image.kernel);
  await copyFile(join(base, 'bin/busybox'), join(image.hostRoot, 'bin/busybox'));

  await run('depmod', ['-b', base, image.kernelRelease]);
  const query = ['-d', base, '-S', image.kernelRelease, '-C', '/dev/null', '--show-depends', '-a'];
  const plan = await run('modprobe', [...query, ...KERNEL_MODULES]);
  const modules = lines(plan).flatMap((line) => /^insmod (.*\S)/.exec(line)?.[1] ?? []);
  const indexes = ['modules.order', 'modules.builtin', 'modules.builtin.modinfo'].map((name) =>
    join(base, 'lib/modules', image.kernelRelease, name),
  );
  for (const file of [...modules, ...indexes]) await cp(file, join(image.hostRoot, relative(base, file)));
}
