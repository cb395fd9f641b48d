/** Where the agent keeps its files. The path is the same on the host and in the container. */
export const STATE_ROOT = '/var/lib/site-recovery';
export const RESOURCES_FOLDER = `${STATE_ROOT}/resources`;

const OWN_RESOURCE = /^sr-[0-9a-f]{16}$/;

export function isOwnResource(name: string): boolean {
  return OWN_RESOURCE.test(name);
}

export function resourceFolder(resource: string): string {
  if (!isOwnResource(resource)) throw new Error(`${JSON.stringify(resource)} is not a resource of ours`);
  return `${RESOURCES_FOLDER}/${resource}`;
}

export const resourceFilePath = (resource: string): string => `${resourceFolder(resource)}/drbd.res`;
export const dataVolumeName = (resource: string, volume: number): string => `${resource}-data-${volume}`;
export const metadataVolumeName = (resource: string, volume: number): string => `${resource}-meta-${volume}`;
export const overlayVolumeName = (set: string, volume: number): string => `${set}-overlay-${volume}`;
export const gateName = (resource: string, volume: number): string => `${resource}-gate-${volume}`;
export const gatePath = (gate: string): string => `/dev/mapper/${gate}`;
/** Every LV that the agent makes carries this tag, and it touches no other. */
export const ownerTag = (resource: string): string => `site-recovery=${resource}`;
/** Takes the owner tag's place on an LV that has become the user's. */
export const handedOverTag = (resource: string): string => `site-recovery-handed-over=${resource}`;

/** On an overlay's LV from before the first of its writes goes to the backing. */
export const MERGING_TAG = 'site-recovery-merging';

export function isOwnVolume({ name, tags }: { name: string; tags: string[] }): boolean {
  const resource = name.split('-', 2).join('-');
  return isOwnResource(resource) && tags.includes(ownerTag(resource));
}

const KIB = 1024;
const MIB = 1024 * KIB;

export function roundUp(bytes: number, unit: number): number {
  return Math.ceil(bytes / unit) * unit;
}

/**
 * One more than there are peers. With one slot, DRBD 9.3 stops writing a Secondary's activity log, and after
 * a promotion does not write the extents that are already active. A crash then leaves them out of the resync,
 * and the copies differ while both say UpToDate.
 */
export const BITMAP_SLOTS = 2;

/** The size of a disk's external metadata. With less, DRBD silently truncates the disk. */
export function metadataBytes(dataBytes: number): number {
  const superblockAndActivityLog = 36 * KIB;
  const bitmap = BITMAP_SLOTS * roundUp(dataBytes / 32768, 4 * KIB);
  return roundUp(superblockAndActivityLog + bitmap, MIB) + MIB;
}

export const OVERLAY_CHUNK_BYTES = 64 * KIB;

/** The size of an overlay that can take every chunk of a disk: each has an entry of 16 bytes. */
export function overlayBytes(dataBytes: number): number {
  return roundUp(dataBytes + (16 * dataBytes) / OVERLAY_CHUNK_BYTES, MIB) + MIB;
}
