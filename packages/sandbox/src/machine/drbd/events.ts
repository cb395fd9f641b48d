import { isIPv6 } from 'node:net';
import type { Endpoint } from '@site-recovery/drbd';
import { KIB, MIB } from '../block/content';
import type { Resource } from './resource';
import type { Volume } from './volume';

/** One object of `drbdsetup events2`. A change prints only the groups of keys that changed. */
export interface Described {
  identity: string;
  groups: string[];
  statistics?: string;
  /** Printed after the statistics. */
  trailer?: string;
}

export interface DrbdEvent extends Described {
  action: 'exists' | 'create' | 'change' | 'destroy' | 'call' | 'response';
}

const yesNo = (value: boolean): string => (value ? 'yes' : 'no');
const kib = (bytes: number): number => Math.ceil(bytes / KIB);

/** In the order that `drbdsetup` prints them. */
export function describe(resource: Resource): Described[] {
  const { local, peer } = resource.config;
  return [
    describeResource(resource),
    {
      identity: `connection ${connectionKeys(resource)}`,
      groups: [`connection:${resource.connection}`, `role:${resource.peerRole}`],
      statistics: 'congested:no ap-in-flight:0 rs-in-flight:0',
    },
    ...resource.allVolumes.map(describeDevice),
    ...resource.allVolumes.map(describePeerDevice),
    {
      identity: `path ${connectionKeys(resource)} local:${addressOf(local)} peer:${addressOf(peer)}`,
      groups: [`established:${yesNo(resource.peer !== undefined)}`],
    },
  ];
}

function addressOf({ address, port }: Endpoint): string {
  return isIPv6(address) ? `ipv6:[${address}]:${port}` : `ipv4:${address}:${port}`;
}

export function connectionKeys({ name, config }: Resource): string {
  return `name:${name} peer-node-id:${config.peer.nodeId} conn-name:${config.peer.name}`;
}

function describeResource(resource: Resource): Described {
  const { role, peerRole, allVolumes } = resource;
  const suspended = [resource.suspendedForData && 'no-data', resource.frozen && 'fencing'].filter(Boolean);
  const usable = allVolumes.length > 0 && resource.hasGoodData;
  const local = allVolumes.filter(({ disk }) => disk === 'UpToDate').length;
  const copies = Math.min(
    ...allVolumes.map(({ disk, peerDisk }) => Number(disk === 'UpToDate') + Number(peerDisk === 'UpToDate')),
  );
  const diskful = allVolumes.every(({ attachment, disk }) => attachment && disk !== 'Outdated');
  const score = usable ? (diskful ? 10_000 : 0) + 100 * local + copies : 0;
  const mayPromote = usable && role === 'Secondary' && peerRole !== 'Primary';
  return {
    identity: `resource name:${resource.name}`,
    groups: [
      `role:${role}`,
      `suspended:${suspended.join(',') || 'no'}`,
      `force-io-failures:${yesNo(resource.failingIo)}`,
    ],
    statistics: `write-ordering:${allVolumes.some(({ attachment }) => attachment) ? 'flush' : 'none'}`,
    trailer: `may_promote:${yesNo(mayPromote)} promotion_score:${score}`,
  };
}

function describeDevice(volume: Volume): Described {
  const { resource, config, attachment, bytes } = volume;
  return {
    identity: `device name:${resource.name} volume:${config.number} minor:${config.minor}`,
    groups: [`backing_dev:${attachment?.backingPath ?? 'none'} disk:${volume.disk} client:no quorum:yes`],
    statistics:
      `size:${kib(volume.sizeBytes)} read:0 written:${kib(bytes.written)} ` +
      `al-writes:0 bm-writes:0 upper-pending:${Number(attachment?.metadata.inFlight !== undefined)} ` +
      `lower-pending:0 al-suspended:no blocked:${volume.isStalled() ? 'upper' : 'no'}`,
  };
}

export function describePeerDevice(volume: Volume): Described {
  const { bytes, replication } = volume;
  const resync = replication.startsWith('Sync') ? volume.resync : undefined;
  const done = Math.min(99.99, 100 * (1 - volume.outOfSyncBytes / Math.max(1, volume.sizeBytes)));
  const eta = resync?.fractionDone ? resync.secondsLeft : 'nan';
  const rate = resync?.fractionDone ? resync.bytesPerSecond / MIB : 0;
  return {
    identity: `peer-device ${connectionKeys(volume.resource)} volume:${volume.config.number}`,
    groups: [
      `replication:${replication}`,
      `peer-disk:${volume.peerDisk} peer-client:no`,
      'resync-suspended:no',
      resync ? `done:${done.toFixed(2)}` : '',
    ],
    statistics:
      `received:${kib(bytes.received)} sent:${kib(bytes.sent)} ` +
      `out-of-sync:${kib(volume.outOfSyncBytes)} pending:0 unacked:0` +
      (resync ? ` dbdt1:${rate.toFixed(2)} eta:${eta}` : ''),
  };
}

export function differences(before: Described[], after: Described[]): DrbdEvent[] {
  const events: DrbdEvent[] = [];
  for (const now of after) {
    const old = before.find(({ identity }) => identity === now.identity);
    const groups = now.groups.filter((group, index) => group !== old?.groups[index]);
    const trailer = now.trailer === old?.trailer ? undefined : now.trailer;
    if (groups.some(Boolean) || trailer) {
      events.push({ ...now, action: old ? 'change' : 'create', groups, trailer });
    }
  }
  for (const { identity } of before.toReversed()) {
    if (after.some((now) => now.identity === identity)) continue;
    events.push({ action: 'destroy', identity: identity.replace(/ minor:\d+$/, ''), groups: [] });
  }
  return events;
}

export function formatEvent(event: DrbdEvent, options: { statistics: boolean }): string {
  const { action, identity, groups, statistics, trailer } = event;
  let line = `${action} ${identity}`;
  for (const group of groups) if (group) line += ` ${group}`;
  if (options.statistics && statistics) line += ` ${statistics}`;
  return trailer ? `${line} ${trailer}` : line;
}
