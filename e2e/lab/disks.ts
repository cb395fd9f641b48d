import { DRBDResource, type ClusterId, type VmRef } from '@site-recovery/api';
import { dataVolumeName, gateName, gatePath, Lvm } from '@site-recovery/drbd';
import { PersistentVolume, PersistentVolumeClaim } from '@site-recovery/kube';
import { RECORD_AREA_BYTES, RECORD_BYTES, RECORD_MARK } from '@site-recovery/sandbox/lab';
import type { Estate } from '../support';

export const DISK_MIB = 32;
/** The guest's records take the rest. */
const FILESYSTEM_MIB = DISK_MIB - RECORD_AREA_BYTES / 2 ** 20;
export const FILE_MIB = 2;
/** For a script whose first argument is a device. */
const LAST_MIB = '$(($(blockdev --getsize64 "$1") / 1048576 - 1))';

/** Runs a script in the node agent's kind of container, and rejects if any of its commands fails. */
export async function onNode(estate: Estate, site: ClusterId, script: string, ...args: (string | number)[]) {
  const command = ['-euo', 'pipefail', '-c', script, 'bash', ...args.map(String)];
  const { host } = estate.machines[site][0]!;
  const { exitCode, stdout, stderr } = await host.run('bash', command, { timeoutMs: 120_000 });
  if (exitCode !== 0) throw new Error(`${script} exited with ${exitCode} at ${site}: ${stdout}${stderr}`);
  return stdout.trim();
}

interface Disk {
  resource: string;
  number: number;
  device: string;
}

/** What lies on one VM's disks, read on the nodes themselves. Every answer has one entry for each disk. */
export class Disks {
  constructor(
    private readonly estate: Estate,
    readonly vm: VmRef,
    private readonly claims: string[],
  ) {}

  /** Puts an ext4 filesystem with a random file on each disk of the running VM, and returns their checksums. */
  format() {
    const script = `
      pods=/var/lib/kubelet/pods
      shopt -s nullglob
      disks=($pods/*/volumeDevices/*/"$1" $pods/*/volumes/*/"$1"/mount/disk.im[g])
      content=$(mktemp -d)
      head -c "$2"M /dev/urandom >"$content/file"
      mke2fs -q -F -t ext4 -b 4096 -O ^has_journal -E nodiscard -d "$content" "\${disks[0]}" "$3"M >&2
      echo "\${disks[0]}"`;
    return Promise.all(
      this.claims.map(async (name) => {
        const claim = await this.estate.clients.cluster1.get(PersistentVolumeClaim, { ...this.vm, name });
        const path = await onNode(
          this.estate,
          'cluster1',
          script,
          claim!.spec!.volumeName!,
          FILE_MIB,
          FILESYSTEM_MIB,
        );
        return this.checksum('cluster1', path, FILESYSTEM_MIB);
      }),
    );
  }

  /** As the VM sees them, so `site` must be the active one. Rejects unless e2fsck finds them clean. */
  filesystemChecksums(site: ClusterId) {
    return this.each(site, async ({ device }) => {
      await onNode(this.estate, site, 'e2fsck -fn "$1"', device);
      return this.checksum(site, device, FILESYSTEM_MIB);
    });
  }

  /** Of every byte of a site's own copy, beneath DRBD. */
  copyChecksums(site: ClusterId) {
    return this.each(site, ({ resource, number }) =>
      this.checksum(site, gatePath(gateName(resource, number)), DISK_MIB),
    );
  }

  /** Of the filesystems in a site's own copy, which a running VM leaves alone. */
  copyFilesystemChecksums(site: ClusterId) {
    return this.each(site, ({ resource, number }) =>
      this.checksum(site, gatePath(gateName(resource, number)), FILESYSTEM_MIB),
    );
  }

  /**
   * Of each site's record area while the VM runs at cluster1, short of the newest record, which may be on
   * its way. It shows a hole in the standby's copy that no failover has met yet.
   */
  async recordChecksums() {
    const area = 'dd if="$1" bs=1M skip="$2" iflag=direct status=none';
    const read = (site: ClusterId, script: string, { resource, number }: Disk, ...args: number[]) =>
      onNode(this.estate, site, script, gatePath(gateName(resource, number)), FILESYSTEM_MIB, ...args);
    return this.each('cluster1', async (disk) => {
      const records = Number(await read('cluster1', `${area} | grep -ao '${RECORD_MARK}' | wc -l`, disk));
      const script = `${area} >/tmp/area-$$; head -c "$3" /tmp/area-$$ | md5sum; rm /tmp/area-$$`;
      const at = (site: ClusterId) => read(site, script, disk, (records - 1) * RECORD_BYTES);
      const [cluster1, cluster2] = await Promise.all([at('cluster1'), at('cluster2')]);
      return { cluster1, cluster2 };
    });
  }

  async poolBytesUsed(site: ClusterId) {
    const volumes = await new Lvm(this.estate.machines[site][0]!.host).list();
    return this.each(
      site,
      ({ resource, number }) =>
        volumes.find(({ name }) => name === dataVolumeName(resource, number))!.usedBytes,
    );
  }

  /** Through DRBD, at the end of each disk as it is now. */
  async writeLastMebibyte(site: ClusterId) {
    const script = `dd if=/dev/urandom of="$1" bs=1M count=1 seek=${LAST_MIB} iflag=fullblock oflag=direct`;
    await this.each(site, ({ device }) => onNode(this.estate, site, script, device));
  }

  /** Of all that a site's own copy has grown by, beneath DRBD. */
  newPartChecksums(site: ClusterId) {
    const script = `dd if="$1" bs=1M skip=${DISK_MIB} iflag=direct | md5sum`;
    return this.each(site, ({ resource, number }) =>
      onNode(this.estate, site, script, gatePath(gateName(resource, number))),
    );
  }

  /** Of the filesystems on the local PVs that the claims are bound to, once the VM is no longer protected. */
  plainChecksums(site: ClusterId) {
    const client = this.estate.clients[site];
    return Promise.all(
      this.claims.map(async (name) => {
        const claim = await client.get(PersistentVolumeClaim, { ...this.vm, name });
        const volume = await client.get(PersistentVolume, { name: claim!.spec!.volumeName! });
        return this.checksum(site, volume!.spec!.local!.path, FILESYSTEM_MIB);
      }),
    );
  }

  /** Ruins the filesystems through DRBD, with the largest file at hand. */
  async overwrite(site: ClusterId) {
    const script = 'dd if=/usr/local/bin/node of="$1" bs=1M count="$2" oflag=direct';
    await this.each(site, ({ device }) => onNode(this.estate, site, script, device, FILESYSTEM_MIB));
  }

  private checksum(site: ClusterId, path: string, mebibytes: number) {
    return onNode(this.estate, site, 'dd if="$1" bs=1M count="$2" iflag=direct | md5sum', path, mebibytes);
  }

  private async each<T>(site: ClusterId, act: (disk: Disk) => T) {
    const { spec, status } = (await this.estate.clients[site].get(DRBDResource, this.vm))!;
    const isDisk = (number: number) => spec.volumes.some((it) => it.number === number && !it.holdsState);
    return Promise.all(
      status!
        .placement!.minors.filter(({ number }) => isDisk(number))
        .map(({ number, minor }) =>
          act({ resource: spec.resourceName, number, device: `/dev/drbd${minor}` }),
        ),
    );
  }
}
