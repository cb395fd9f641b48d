import type { OpenDevice } from '../block/block-device';
import { SystemError } from '../system-error';
import { reconsider } from './connection';
import { coveredBytes, type Metadata } from './metadata';
import { abortResync } from './resync';
import { atMost, isBetter, requestRefusal, stateRefusal, type DiskState } from './states';
import { availableBytes, type Attachment, type Volume } from './volume';

export function attach(volume: Volume): void {
  if (volume.attachment) throw requestRefusal('attached');
  const attachment = openDisks(volume);
  const { metadata } = attachment;
  volume.disk = 'Attaching';
  volume.resource.commit();

  metadata.crashedPrimary ||= metadata.primary;
  volume.attachment = attachment;
  volume.bytes.written = 0;
  volume.agreedBytes = metadata.sizeBytes || volume.capacityBytes;
  if (volume.peerDisk === 'DUnknown' && metadata.peerOutdated) volume.peerDisk = 'Outdated';
  volume.disk = stateFromMetadata(volume, metadata);
  reconsider(volume.resource);
  volume.resource.commit();
}

function openDisks(volume: Volume): Attachment {
  const { backingPath, metadataPath, sizeBytes } = volume.config;
  const opened: OpenDevice[] = [];
  const open = (path: string, failure: 'openBacking' | 'openMetadata'): OpenDevice => {
    try {
      const opener = volume.resource.module.files.device(path).open('drbd', { exclusive: true });
      opened.push(opener);
      return opener;
    } catch (error) {
      throw error instanceof SystemError ? requestRefusal(failure) : error;
    }
  };

  try {
    const backing = open(backingPath, 'openBacking');
    const metadataDevice = open(metadataPath, 'openMetadata');
    const metadata = metadataDevice.device.content?.drbdMetadata;
    if (!metadata) throw requestRefusal('noMetadata');

    if (coveredBytes(metadataDevice.device.sizeBytes) === 0) throw requestRefusal('metadataTooSmall');
    const attachment = { backingPath, backing, metadataDevice, metadata };
    const available = availableBytes(attachment);
    if (available < Math.max(sizeBytes, metadata.consistent ? metadata.sizeBytes : 0)) {
      throw requestRefusal('backingTooSmall');
    }
    metadata.sizeBytes = Math.min(metadata.sizeBytes, available);
    return attachment;
  } catch (error) {
    for (const opener of opened) opener.close();
    throw error;
  }
}

function stateFromMetadata(volume: Volume, metadata: Metadata): DiskState {
  if (!metadata.consistent) return 'Inconsistent';
  if (!metadata.wasUpToDate) return 'Outdated';
  // Under fencing, the peer may have gone on alone unless it is known to be behind.
  return metadata.peerOutdated || volume.resource.config.fencing === 'dont-care' ? 'UpToDate' : 'Consistent';
}

export function detach(volume: Volume, { force }: { force: boolean }): void {
  const { resource, attachment } = volume;
  if (!attachment) return;
  if (!force && resource.role === 'Primary' && volume.peerDisk !== 'UpToDate') {
    throw stateRefusal('noUpToDateDisk');
  }
  if (!force && resource.peerRole === 'Primary') attachment.metadata.wasUpToDate = false;
  if (resource.config.suspendWithoutData) volume.holdFrozenWrite();
  else volume.acknowledgeFrozenWrite();
  release(volume, force ? 'Failed' : 'Detaching');
}

/** An I/O error, under `on-io-error detach`. The metadata still says what it said. */
export function failDisk(volume: Volume): void {
  release(volume, 'Failed');
}

function release(volume: Volume, through: 'Failed' | 'Detaching'): void {
  abortResync(volume);
  volume.attachment?.backing.close();
  volume.attachment?.metadataDevice.close();
  volume.attachment = undefined;
  for (const state of [through, 'Diskless'] as const) {
    volume.disk = state;
    volume.resource.commit();
  }
}

export function outdate(volume: Volume): void {
  if (!isBetter(volume.disk, 'Inconsistent')) throw stateRefusal('lowerThanOutdated');
  if (volume.resource.role === 'Primary' && volume.peerDisk !== 'UpToDate')
    throw stateRefusal('noUpToDateDisk');
  if (volume.resource.peer) throw stateRefusal('connectedOutdates');
  volume.disk = atMost(volume.disk, 'Outdated');
  volume.resource.commit();
}

/** Takes what both backings offer. Where only one has grown, or the peer is away, it succeeds and does nothing. */
export function grow(volume: Volume): void {
  const { resource, livePeer: peer } = volume;
  if (!volume.attachment) throw requestRefusal('noDisk');
  if (volume.resync ?? volume.verify) throw requestRefusal('resizeInResync');
  if (resource.role !== 'Primary' && resource.peerRole !== 'Primary')
    throw requestRefusal('resizeWithoutPrimary');
  if (!peer?.attachment) return;
  volume.agreedBytes = peer.agreedBytes = Math.min(volume.capacityBytes, peer.capacityBytes);
  resource.commit();
}

/** Declares the whole disk wrong, so that it is copied afresh from the peer. */
export function invalidate(volume: Volume): void {
  const { attachment, resource } = volume;
  if (!attachment) throw requestRefusal('noDisk');
  if (volume.replication !== 'Off' && volume.replication !== 'Established')
    throw stateRefusal('resyncRunning');
  if ((resource.role === 'Primary' || resource.peer) && volume.peerDisk !== 'UpToDate') {
    throw stateRefusal('noUpToDateDisk');
  }
  attachment.metadata.fullSync = true;
  volume.disk = 'Inconsistent';
  reconsider(resource);
  resource.commit();
}

/** `new-current-uuid --clear-bitmap` declares two new disks equal, whatever they hold. */
export function skipFirstSync(volume: Volume): void {
  const metadata = volume.attachment?.metadata;
  if (!metadata) throw requestRefusal('noDisk');
  const ends = volume.livePeer ? [volume, volume.livePeer] : [volume];
  if (ends.length > 1 && ends.some(({ disk }) => disk !== 'Inconsistent')) throw requestRefusal('connected');

  metadata.beginGeneration({ forced: true });
  for (const end of ends) {
    end.attachment?.metadata.agreeOn(metadata.currentUuid);
    if (ends.length > 1) end.disk = 'UpToDate';
  }
  volume.resource.commit();
}
