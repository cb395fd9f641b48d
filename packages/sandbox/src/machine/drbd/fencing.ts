import type { Resource } from './resource';
import { atMost, isBetter, type DiskState } from './states';

export function peerIsBehind(resource: Resource): boolean {
  return resource.allVolumes.every(({ peerDisk }) => !isBetter(peerDisk, 'Outdated'));
}

/**
 * Calls the fence-peer handler and acts on its exit code, after the kernel's `conn_try_outdate_peer`.
 * True when the kernel takes the peer as fenced.
 */
export async function fencePeer(resource: Resource): Promise<boolean> {
  const { session, allVolumes } = resource;
  if (allVolumes.every(({ disk }) => !isBetter(disk, 'Outdated'))) {
    resource.frozen = false;
    resource.commit();
    return false;
  }
  if (resource.config.fencing === 'dont-care') return true;

  const exitCode = await resource.module.callHelper(resource, 'fence-peer');
  if (exitCode === undefined) return true;
  // An answer about a connection that has come back since is worth nothing.
  if (resource.session !== session) return peerIsBehind(resource);

  const markPeer = (limit: DiskState): void => {
    for (const volume of allVolumes) volume.peerDisk = atMost(volume.peerDisk, limit);
  };
  if (exitCode === 3) markPeer('Inconsistent');
  if (exitCode === 4 || exitCode === 7) markPeer('Outdated');
  if (exitCode === 5 && allVolumes.some(({ disk }) => disk === 'UpToDate')) markPeer('Outdated');
  if (exitCode === 6 && resource.role === 'Secondary') {
    for (const volume of allVolumes) volume.disk = atMost(volume.disk, 'Outdated');
  }
  resource.commit();

  if (!peerIsBehind(resource)) return false;
  resumeIo(resource);
  return true;
}

/** Lifts a fencing freeze, whether or not the peer was fenced. */
export function resumeIo(resource: Resource): void {
  if (!resource.frozen) return;
  if (resource.role === 'Primary') {
    for (const { attachment } of resource.allVolumes) attachment?.metadata.beginGeneration();
  }
  resource.frozen = false;
  resource.commit();
}
