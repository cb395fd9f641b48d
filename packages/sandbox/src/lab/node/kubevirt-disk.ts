// The root of KubeVirt's two images: Debian's libvirt, QEMU and swtpm, and the programs in KUBEVIRT_BIN_DIR.
import { existsSync } from 'node:fs';
import { appendFile, copyFile, mkdir, rm, stat, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { bootstrap, cachedBuild, findDebianArchive, packDisk } from '../debian';
import { run } from '../programs';

/** The first release whose libvirt and libnbd are new enough for KubeVirt 1.9. */
const SUITE = 'trixie';
const PACKAGES = [
  ['libvirt-daemon', 'libvirt-daemon-driver-qemu', 'libvirt-daemon-log', 'libvirt-clients', 'libnbd0'],
  ['qemu-system-x86', 'qemu-utils', 'swtpm', 'swtpm-tools', 'mount', 'procps'],
].flat();

/** What the folder must hold, by where it goes. */
const CONTENTS = {
  'usr/bin': [
    ['virt-handler', 'virt-chroot', 'container-disk', 'node-labeller.sh'],
    ['virt-launcher', 'virt-launcher-monitor', 'virt-tail'],
  ].flat(),
  'etc/libvirt': ['qemu.conf', 'virtqemud.conf'],
};

/** The value of `security.capability` for cap_net_bind_service=ep. */
const MAY_BIND_LOW_PORTS = Buffer.from('0100000200040000'.padEnd(40, '0'), 'hex');

export async function ensureKubeVirtDisk(folder: string): Promise<string> {
  const names = Object.values(CONTENTS).flat();
  const missing = names.filter((name) => !existsSync(join(folder, name)));
  if (missing.length > 0) {
    throw new Error(`KUBEVIRT_BIN_DIR names ${folder}, which lacks ${missing.join(', ')}. See docs/lab.md.`);
  }
  const inputs = await Promise.all(
    names.map(async (name) => String((await stat(join(folder, name))).mtimeMs)),
  );
  const own = await findDebianArchive();
  const archive = {
    suite: SUITE,
    sources: own.sources.map((line) => line.replace(` ${own.suite}`, ` ${SUITE}`)),
  };

  const built = await cachedBuild(
    'the root of KubeVirt’s images',
    { builder: import.meta.url, inputs },
    async (dir, work) => {
      const root = join(work, 'root');
      await bootstrap(archive, PACKAGES, root);
      for (const [place, files] of Object.entries(CONTENTS)) {
        for (const name of files) await copyFile(join(folder, name), join(root, place, name));
      }
      await appendFile(join(root, 'etc/passwd'), 'qemu:x:107:107::/home/qemu:/bin/bash\n');
      await appendFile(join(root, 'etc/group'), 'qemu:x:107:\n');
      await mkdir(join(root, 'home/qemu'));
      // virt-handler follows it from outside the container, where an absolute link would lead elsewhere.
      await rm(join(root, 'var/run'));
      await symlink('../run', join(root, 'var/run'));

      const disk = join(dir, 'kubevirt.ext4');
      await packDisk(root, disk);
      await writeFile(join(work, 'capability'), MAY_BIND_LOW_PORTS);
      const request = 'ea_set -f capability /usr/bin/virt-launcher-monitor security.capability';
      await run('debugfs', ['-w', '-R', request, disk], work);
    },
  );
  return join(built, 'kubevirt.ext4');
}
