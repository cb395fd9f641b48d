import { BLOCK_BYTES, type Content } from '../block/content';
import { RecordSet } from '../record-set';
import type { Resource } from './resource';
import { Resync, type SyncEnd } from './resync';
import { requestRefusal, stateRefusal } from './states';
import type { Volume } from './volume';

const STEP_MS = 100;

/** One online verify of a part of one volume, shared by its two ends. It marks differences and mends nothing. */
export class Verify {
  private readBytes = 0;

  constructor(
    private readonly source: Volume,
    private readonly target: Volume,
    private readonly fromBytes: number,
    private readonly toBytes: number,
  ) {}

  begin(): void {
    this.source.verify = this.target.verify = this;
    this.source.replication = 'VerifyS';
    this.target.replication = 'VerifyT';
    this.source.resource.commit();
    this.scheduleStep();
  }

  private scheduleStep(): void {
    this.source.resource.module.timers.after(STEP_MS, () => this.step());
  }

  private step(): void {
    const { source, target } = this;
    if (source.verify !== this || target.verify !== this) return;
    const [mine, theirs] = [source, target].map(({ attachment }) => attachment?.backing.device);
    if (source.livePeer && mine?.content && theirs?.content && !mine.isStalled() && !theirs.isStalled()) {
      this.readBytes += (source.config.resyncBytesPerSecond * STEP_MS) / 1000;
      // As in a resync, empty blocks take no time.
      if (this.readBytes >= Math.min(this.toBytes - this.fromBytes, mine.content.dataBytes)) {
        this.finish(mine.content, theirs.content);
        return;
      }
    }
    this.scheduleStep();
  }

  private finish(mine: Content, theirs: Content): void {
    const ends = [this.source, this.target];
    const blocks = [...mine.damage.keys(), ...theirs.damage.keys()].filter((block) => {
      const isInside = block * BLOCK_BYTES >= this.fromBytes && block * BLOCK_BYTES < this.toBytes;
      return isInside && mine.damage.get(block) !== theirs.damage.get(block);
    });
    // Records have no place on the disk, so they count as lying at its start. A write under way is skipped.
    const inFlight = RecordSet.of(ends.flatMap(({ attachment }) => attachment?.metadata.inFlight ?? []));
    const lone = mine.records.without(theirs.records).union(theirs.records.without(mine.records));
    const records = this.fromBytes === 0 ? lone.without(inFlight) : new RecordSet();

    for (const end of ends) {
      const metadata = end.attachment?.metadata;
      if (metadata) {
        metadata.markedBlocks = [...new Set([...metadata.markedBlocks, ...blocks])];
        metadata.bitmap = metadata.bitmap.union(records);
      }
      end.verify = undefined;
      end.replication = 'Established';
    }
    this.source.resource.commit();
    for (const end of ends.filter(({ outOfSyncBytes }) => outOfSyncBytes > 0))
      void end.resource.module.callHelper(end.resource, 'out-of-sync', end);
  }
}

export async function startVerify(volume: Volume, fromBytes: number, toBytes: number): Promise<void> {
  await volume.resource.peerAnswersOrIsLost();
  const peer = volume.livePeer;
  if (!volume.attachment) throw requestRefusal('noDisk');
  if (!volume.resource.config.verifyAlgorithm) throw stateRefusal('noVerifyAlgorithm');
  if (!peer) throw stateRefusal('needsConnection');
  if (volume.replication !== 'Established') throw stateRefusal('resyncRunning');
  if (!peer.attachment || !peer.resource.config.verifyAlgorithm) throw stateRefusal('refusedByPeer');
  new Verify(volume, peer, fromBytes, Math.min(toBytes, volume.sizeBytes)).begin();
}

function syncEndOf(volume: Volume): SyncEnd {
  const { attachment } = volume;
  const content = attachment?.backing.device.content;
  if (!attachment || !content) throw requestRefusal('noDisk');
  return { volume, content, metadata: attachment.metadata };
}

/** `invalidate-remote --reset-bitmap=no`: a resync of what is marked, on the live connection. */
export async function resyncMarked(volume: Volume): Promise<void> {
  await volume.resource.peerAnswersOrIsLost();
  const peer = volume.livePeer;
  if (!peer) throw stateRefusal('needsConnection');
  if (volume.replication !== 'Established') throw stateRefusal('resyncRunning');
  new Resync(syncEndOf(volume), syncEndOf(peer)).begin(false);
  volume.resource.commit();
}

/** A connected peer takes a new algorithm over, but keeps its own when this end gives its up. */
export function setVerifyAlgorithm(resource: Resource, verifyAlgorithm: string): void {
  const changes = verifyAlgorithm !== resource.config.verifyAlgorithm;
  if (changes && resource.allVolumes.some(({ verify }) => verify)) throw requestRefusal('verifyRunning');
  const peer = verifyAlgorithm ? resource.livePeer : undefined;
  for (const end of peer ? [resource, peer] : [resource]) end.config = { ...end.config, verifyAlgorithm };
}
