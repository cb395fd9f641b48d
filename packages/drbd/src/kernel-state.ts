import { endsDump, parseEvent, type DrbdEvent } from './events';

/** States stay strings, so that one this version does not know is never mistaken for a good one. */
export interface VolumeStatus {
  number: number;
  minor: number;
  disk: string;
  sizeKiB: number;
  /** Written to the local disk since it was attached. */
  writtenKiB: number;
  peerDisk: string;
  replication: string;
  outOfSyncKiB: number;
  receivedKiB: number;
  /** Requests to or from the peer that are not finished: writes, and those of a resync or a comparison. */
  inFlight: number;
}

/** A resource with one peer. */
export interface ResourceStatus {
  name: string;
  role: string;
  /** I/O is suspended until the peer is fenced or returns. */
  frozen: boolean;
  connection: string;
  peerRole: string;
  /** The local port. DRBD 8.4 does not report it. */
  port?: number;
  volumes: VolumeStatus[];
}

export type KernelState = Map<string, ResourceStatus>;

const NO_CONNECTION = { connection: 'StandAlone', peerRole: 'Unknown' };
const NO_PEER_DEVICE = { peerDisk: 'DUnknown', replication: 'Off' };

function numberIn({ fields }: DrbdEvent, key: string): number | undefined {
  const text = fields.get(key);
  return text !== undefined && /^\d+$/.test(text) ? Number(text) : undefined;
}

function volumeOf(resource: ResourceStatus, number: number): VolumeStatus {
  let volume = resource.volumes.find((candidate) => candidate.number === number);
  if (!volume) {
    const counters = { sizeKiB: 0, writtenKiB: 0, outOfSyncKiB: 0, receivedKiB: 0, inFlight: 0 };
    volume = { number, minor: -1, disk: 'Diskless', ...NO_PEER_DEVICE, ...counters };
    resource.volumes.push(volume);
    resource.volumes.sort((a, b) => a.number - b.number);
  }
  return volume;
}

function update(resource: ResourceStatus, event: DrbdEvent): void {
  const { object, fields } = event;
  const number = numberIn(event, 'volume');
  if (object === 'resource') {
    resource.role = fields.get('role') ?? resource.role;
    resource.frozen = fields.get('suspended')?.split(',').includes('fencing') ?? resource.frozen;
  } else if (object === 'connection') {
    resource.connection = fields.get('connection') ?? resource.connection;
    resource.peerRole = fields.get('role') ?? resource.peerRole;
  } else if (object === 'path') {
    const port = /:(\d+)$/.exec(fields.get('local') ?? '')?.[1];
    if (port) resource.port = Number(port);
  } else if (object === 'device' && number !== undefined) {
    const volume = volumeOf(resource, number);
    volume.minor = numberIn(event, 'minor') ?? volume.minor;
    volume.disk = fields.get('disk') ?? volume.disk;
    volume.sizeKiB = numberIn(event, 'size') ?? volume.sizeKiB;
    volume.writtenKiB = numberIn(event, 'written') ?? volume.writtenKiB;
  } else if (object === 'peer-device' && number !== undefined) {
    const volume = volumeOf(resource, number);
    volume.peerDisk = fields.get('peer-disk') ?? volume.peerDisk;
    volume.replication = fields.get('replication') ?? volume.replication;
    volume.outOfSyncKiB = numberIn(event, 'out-of-sync') ?? volume.outOfSyncKiB;
    volume.receivedKiB = numberIn(event, 'received') ?? volume.receivedKiB;
    volume.inFlight = (numberIn(event, 'pending') ?? 0) + (numberIn(event, 'unacked') ?? 0);
  }
}

function destroy(state: KernelState, resource: ResourceStatus, event: DrbdEvent): void {
  const volume = resource.volumes.find(({ number }) => number === numberIn(event, 'volume'));
  if (event.object === 'resource') state.delete(resource.name);
  else if (event.object === 'connection') Object.assign(resource, NO_CONNECTION);
  else if (event.object === 'device') resource.volumes = resource.volumes.filter((other) => other !== volume);
  else if (event.object === 'peer-device' && volume) Object.assign(volume, NO_PEER_DEVICE);
}

export function applyEvent(state: KernelState, event: DrbdEvent): void {
  if (event.verb === 'call' || event.verb === 'response') return;
  const name = event.resource;
  if (event.object === 'resource' && !state.has(name)) {
    state.set(name, { name, role: 'Unknown', frozen: false, ...NO_CONNECTION, volumes: [] });
  }
  const resource = state.get(name);
  if (!resource) return;
  if (event.verb === 'destroy') destroy(state, resource, event);
  else update(resource, event);
}

/** The lines of `events2 --now`, by resource. A cut-off dump is refused: it would hide resources that exist. */
export function splitDump(text: string): Map<string, string[]> {
  const lines = text.split('\n');
  if (!lines.findLast(endsDump))
    throw new Error('drbdsetup events2 ended before it had listed every resource');
  const byResource = new Map<string, string[]>();
  for (const line of lines) {
    const name = /\sname:(\S+)/.exec(line)?.[1];
    if (name !== undefined) byResource.set(name, [...(byResource.get(name) ?? []), line]);
  }
  return byResource;
}

export function parseLines(lines: string[]): KernelState {
  const state: KernelState = new Map();
  for (const line of lines) {
    const event = parseEvent(line);
    if (event) applyEvent(state, event);
  }
  return state;
}

/** Reads the output of `events2 --now`. */
export function parseDump(text: string): KernelState {
  return parseLines([...splitDump(text).values()].flat());
}
