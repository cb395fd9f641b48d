import {
  isPaired,
  POOL_FULL,
  poolFullness,
  type DiskHealth,
  type HealthReason,
  type ReplicationHealth,
  type VmReplication,
  type VolumeState,
} from '@site-recovery/api';
import { isProtected } from '../protection/standing';
import { isAnchor } from '../vm/volumes';
import { behindSince, type CopyFacts, type VmFacts } from './facts';
import { advanceSync, isStalled, sum, type Sample } from './sync-progress';

export interface Moment {
  now: Date;
  stallMs: number;
}

interface Verdict {
  health: ReplicationHealth;
  reason: HealthReason;
  message: string;
}

type Copies = NonNullable<VmFacts['copies']>;

const degraded = (reason: HealthReason, message: string): Verdict => ({
  health: 'Degraded',
  reason,
  message,
});
const syncing = (reason: HealthReason, message: string): Verdict => ({ health: 'Syncing', reason, message });
const unknown = (reason: HealthReason, message: string): Verdict => ({ health: 'Unknown', reason, message });

const BEFORE_FIRST_SYNC = ['Pending', 'Validating', 'CreatingDRBD'];
const BROKEN_DISK = ['Diskless', 'Failed', 'Detaching'];

export function poolUse({ pool }: CopyFacts): number {
  return pool ? poolFullness(pool) : 0;
}

export function describePool(copy: CopyFacts): string {
  const percent = Math.round(100 * poolUse(copy));
  const part = percent === copy.pool?.metadataPercent ? 'The metadata of the' : 'The';
  return `${part} thin pool on ${copy.node ?? ''} at ${copy.site} is ${percent}% full.`;
}

/** For a VM that does not replicate yet, or any more. */
function notReplicating({ request }: VmFacts): Verdict | undefined {
  if (isProtected(request)) return undefined;
  if (!request) return degraded('NotProtected', 'It has no ProtectionRequest. Create one.');
  if (request.status?.failure)
    return degraded('NotProtected', 'Protecting it failed. See its ProtectionRequest.');
  if (request.metadata.deletionTimestamp) return degraded('NotProtected', 'It is being unprotected.');
  return BEFORE_FIRST_SYNC.includes(request.status?.phase ?? 'Pending')
    ? syncing('Preparing', 'Both sites are being prepared for its first sync.')
    : undefined;
}

/** An agent that is merely unheard changes nothing: it cannot make a VM Unknown, nor end that. */
function blindness(copy: CopyFacts, previous: VmReplication | undefined): Verdict | undefined {
  if (!copy.reachable) return unknown('SiteUnreachable', `${copy.site} cannot be reached.`);
  if (!copy.node || !copy.replica) return unknown('AgentSilent', `No agent at ${copy.site} reports on it.`);
  const wasSeen = previous !== undefined && previous.health !== 'Unknown';
  return copy.pulse === 'Beating' || (copy.pulse === 'Unheard' && wasSeen)
    ? undefined
    : unknown('AgentSilent', `The agent on ${copy.node} at ${copy.site} sends no heartbeat.`);
}

function hasDisk({ replica }: CopyFacts, test: (state: string) => boolean): boolean {
  return replica?.volumes?.some(({ disk }) => disk !== undefined && test(disk)) ?? false;
}

/** It comes before a silent agent, since a drained node is usually rebooted. */
function drained({ active, standby }: Copies): Verdict | undefined {
  const copy = [active, standby].find(({ reachable, replica }) => reachable && replica?.letGoFor);
  const message = `Its node ${copy?.node ?? ''} at ${copy?.site ?? ''} is drained. Uncordon it to resume replication.`;
  return copy && degraded('NodeDrained', message);
}

/** What keeps a sync from running at all. */
function breakage({ active, standby }: Copies): Verdict | undefined {
  if (active.replica?.frozen) return degraded('Frozen', 'Its writes are frozen until the witness answers.');
  const broken = [active, standby].find((copy) => hasDisk(copy, (state) => BROKEN_DISK.includes(state)));
  if (broken) {
    const cause = poolUse(broken) >= POOL_FULL ? ` ${describePool(broken)}` : '';
    return degraded('DiskFailed', `A disk has failed on ${broken.node ?? ''} at ${broken.site}.${cause}`);
  }
  if ([active, standby].every(({ replica }) => replica?.connection === 'Connected')) return undefined;
  const problem = active.replica?.problem ?? standby.replica?.problem;
  return degraded('LinkDown', `The replication link is down.${problem ? ` ${problem}` : ''}`);
}

const RESEEDING = degraded(
  'Reseeding',
  'Its standby copy is being replaced, and cannot be failed over to yet.',
);

/** Between the old copy and the new one, a silent standby or a link that is down is no news. */
function awaitsNewCopy({ active, standby }: Copies): boolean {
  const isSourceWell = !active.replica?.frozen && !hasDisk(active, (state) => BROKEN_DISK.includes(state));
  return standby.reachable && isSourceWell && standby.replica?.connection !== 'Connected';
}

const COPIES_DIFFER = degraded(
  'CopiesDiffer',
  'A verification found its copies to differ. A ReplicaVerification repairs them.',
);

/** For a VM whose link is up. */
function linkedVerdict(facts: VmFacts, copies: Copies, isSyncing: boolean, stalled: boolean): Verdict {
  const both = [copies.active, copies.standby];
  const unreplicated = facts.request?.status?.unreplicated;
  const full = both.find((copy) => poolUse(copy) >= POOL_FULL);
  const behind = both.find((copy) => hasDisk(copy, (state) => state !== 'UpToDate'));
  if (copies.active.replica?.differs && !isSyncing) return COPIES_DIFFER;
  if (stalled) {
    const cause = full ? describePool(full) : both.find(({ replica }) => replica?.problem)?.replica?.problem;
    return degraded('SyncStalled', `Its sync has stopped making progress.${cause ? ` ${cause}` : ''}`);
  }
  // An added disk counts as unreplicated throughout its sync, so this must not hide a stall.
  if (unreplicated)
    return degraded('UnreplicatedDisk', `Its disk ${unreplicated.disks.join(', ')} is not replicated.`);
  if (full) return degraded('PoolFull', `${describePool(full)} Extend it before its disks fail.`);
  if (facts.request?.status?.witness?.reseeding) return RESEEDING;
  if (isSyncing) {
    return isProtected(facts.request)
      ? syncing('Resyncing', 'The copy that fell behind is catching up.')
      : syncing('FirstSync', 'Its first sync is running.');
  }
  if (behind) return degraded('DiskBehind', `Its copy at ${behind.site} is not up to date.`);
  return { health: 'Healthy', reason: 'Paired', message: 'Both sites hold every acknowledged write.' };
}

function disksOf({ volumes, copies }: VmFacts): DiskHealth[] {
  const stateAt = (copy: CopyFacts | undefined, number: number): VolumeState | undefined =>
    copy?.replica?.volumes?.find((volume) => volume.number === number);
  const disks = volumes.filter((volume) => !isAnchor(volume));
  return disks.map(({ number, name, sizeBytes }) => ({
    name,
    sizeBytes,
    outOfSyncBytes: stateAt(copies?.active, number)?.outOfSyncBytes ?? 0,
    state: stateAt(copies?.active, number)?.disk,
    standbyState: stateAt(copies?.standby, number)?.disk,
  }));
}

const isCurrent = ({ state, standbyState, outOfSyncBytes }: DiskHealth): boolean =>
  state === 'UpToDate' && standbyState === 'UpToDate' && outOfSyncBytes === 0;

/** A VM's health, from what is observed and from what was last published. */
export function assessVm(facts: VmFacts, previous: VmReplication | undefined, moment: Moment): VmReplication {
  const { request, copies } = facts;
  const record = request?.status?.witness;
  const idle = notReplicating(facts);
  if (idle || !copies || !record)
    return { ...(idle ?? unknown('Unconfirmed', 'It has no witness record.')), disks: [] };

  const disks = disksOf(facts);
  const outOfSyncBytes = sum(disks.map((disk) => disk.outOfSyncBytes));
  const unpairedSince = behindSince(request, previous?.unpairedSince ?? moment.now.toISOString());
  const activeUnseen = blindness(copies.active, previous);
  const deleted = request.status?.deleted;
  const obstacle =
    (deleted && copies.active.reachable && !copies.active.replica?.frozen
      ? degraded('ObjectDeleted', deleted.join(' '))
      : undefined) ??
    (activeUnseen && !copies.active.replica?.letGoFor ? undefined : drained(copies)) ??
    (copies.standby.reachable ? activeUnseen : undefined) ??
    (record.reseeding && awaitsNewCopy(copies) ? RESEEDING : undefined) ??
    blindness(copies.standby, previous) ??
    (record.awaiting && unknown('Unconfirmed', 'Its witness record was rebuilt without one site.')) ??
    breakage(copies);
  if (obstacle) {
    return {
      ...obstacle,
      unpairedSince,
      outOfSyncBytes: activeUnseen ? undefined : outOfSyncBytes,
      disks: disks.map((disk) => ({
        ...disk,
        health: obstacle.reason === 'DiskFailed' && isCurrent(disk) ? 'Healthy' : obstacle.health,
      })),
    };
  }

  const isSyncing =
    (!isPaired(record) && !copies.active.replica?.differs) ||
    (copies.active.replica?.volumes ?? []).some(({ replication }) => replication?.includes('Sync'));
  const sample = (remainingBytes: number, sizeBytes = 0): Sample => ({
    ...moment,
    remainingBytes,
    totalBytes: isProtected(request) ? undefined : sizeBytes,
  });
  const wholeSize = sum(facts.volumes.map(({ sizeBytes }) => sizeBytes));
  const sync = isSyncing ? advanceSync(previous?.sync, sample(outOfSyncBytes, wholeSize)) : undefined;
  const verdict = linkedVerdict(facts, copies, isSyncing, isStalled(sync, moment.now, moment.stallMs));
  const assessDisk = (disk: DiskHealth): DiskHealth => {
    if (isCurrent(disk)) return { ...disk, health: 'Healthy' };
    const last = previous?.disks.find(({ name }) => name === disk.name)?.sync;
    const progress = sync && advanceSync(last, sample(disk.outOfSyncBytes, disk.sizeBytes));
    return { ...disk, health: verdict.health, sync: progress };
  };
  return { ...verdict, unpairedSince, outOfSyncBytes, sync, disks: disks.map(assessDisk) };
}
