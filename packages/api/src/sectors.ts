import type { DRBDResource } from './kinds/drbd-resource';
import type { ResourceVolume } from './kinds/drbd-volume';

/** A volume's sector size at one site. One that release 0.2.0 made has it only in the status. */
export function sectorBytesOf(
  { status }: DRBDResource,
  { number, sectorBytes }: ResourceVolume,
): number | undefined {
  return status?.replica?.volumes?.find((it) => it.number === number)?.sectorBytes ?? sectorBytes;
}

/** Whether a VM's two copies differ in sector size, which release 0.2.0 allowed. */
export function sectorsDiffer(one: DRBDResource, other: DRBDResource): boolean {
  return one.spec.volumes.some((volume) => {
    const twin = other.spec.volumes.find(({ number }) => number === volume.number);
    const [here, there] = [sectorBytesOf(one, volume), twin && sectorBytesOf(other, twin)];
    return here !== undefined && there !== undefined && here !== there;
  });
}

/**
 * Why a pool cannot back these volumes. DRBD takes the larger of both sites' sector sizes whenever they connect,
 * and then fails the smaller I/O of a VM that is already running.
 */
export function sectorMisfit(
  { sectorBytes }: { sectorBytes?: number },
  volumes: ResourceVolume[],
): string | undefined {
  const other = volumes.find((volume) => (volume.sectorBytes ?? sectorBytes) !== sectorBytes);
  if (!other || sectorBytes === undefined) return undefined;
  if (new Set(volumes.flatMap((volume) => volume.sectorBytes ?? [])).size > 1)
    return 'cannot hold disks of two sector sizes; unprotect the VM, move them to one kind of storage, and protect it again';
  return `has ${sectorBytes}-byte sectors, and disk ${other.name} needs ${other.sectorBytes}-byte ones, as at the other site`;
}
