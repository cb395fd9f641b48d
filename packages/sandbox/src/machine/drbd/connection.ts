import { SystemError } from '../system-error';
import { fencePeer } from './fencing';
import { negotiate } from './negotiation';
import type { Resource } from './resource';
import { atMost, requestRefusal, stateRefusal, type Breakage } from './states';
import type { Volume } from './volume';

const CONNECT_DELAY_MS = 20;

export function connect(resource: Resource, { discardMyData }: { discardMyData: boolean }): void {
  if (discardMyData && resource.role === 'Primary') throw requestRefusal('discardWhilePrimary');
  if (resource.connection !== 'StandAlone') throw requestRefusal('hasNetConfig');
  if (!resource.hasPath) throw requestRefusal('noPath');
  resource.discardMyData = discardMyData;
  startConnecting(resource);
}

export async function disconnect(resource: Resource, { force }: { force: boolean }): Promise<void> {
  if (!force) await resource.peerAnswersOrIsLost();
  if (resource.connection === 'StandAlone') return;
  const peer = resource.livePeer;
  if (force || !peer) {
    breakConnection(resource, 'Disconnecting');
    return resource.until(() => !resource.isClosing);
  }

  for (const end of [resource, peer]) {
    if (end.role === 'Primary' && end.allVolumes.some(({ disk }) => disk !== 'UpToDate')) {
      throw stateRefusal(end === resource ? 'noUpToDateDisk' : 'refusedByPeer');
    }
  }
  // The two agree that the Secondary falls behind, so nobody is left to fence.
  const outdating = resource.config.fencing !== 'dont-care' && resource.role !== peer.role;
  lose(resource, 'Disconnecting', outdating);
  lose(peer, 'TearDown', outdating);
  await resource.until(() => !resource.isClosing);
}

/** Closes the socket without a word. The peer notices at once if the link is up. */
export function breakConnection(resource: Resource, how: Breakage): void {
  const peer = resource.livePeer;
  lose(resource, how, false);
  if (peer) lose(peer, 'BrokenPipe', false);
}

export function dropStalledPeer(resource: Resource): void {
  breakConnection(resource, 'Timeout');
}

/** Looks at the connection again after the network, or something that blocked it, has changed. */
export function reviewConnection(resource: Resource): void {
  const { module, config, peer } = resource;
  if (resource.connection === 'Connecting') module.timers.after(CONNECT_DELAY_MS, () => tryToMeet(resource));
  if (!peer) return;

  if (resource.livePeer) {
    resource.cancelPingTimeout?.();
    resource.cancelPingTimeout = undefined;
    reconsider(resource);
    resource.commit();
  } else if (module.reach(config)) {
    lose(resource, 'BrokenPipe', false);
  } else {
    resource.cancelPingTimeout ??= module.timers.after(config.pingIntervalMs + config.pingTimeoutMs, () =>
      lose(resource, 'NetworkFailure', false),
    );
  }
}

/** Compares the disks again while connected, as after an attach or a forced promotion. */
export function reconsider(resource: Resource): void {
  const peer = resource.livePeer;
  if (peer && !negotiate(resource, peer)) refuseEachOther(resource, peer);
}

function startConnecting(resource: Resource): void {
  for (const state of ['Unconnected', 'Connecting'] as const) {
    resource.connection = state;
    resource.commit();
  }
  try {
    resource.stopListening = resource.module.listen(resource);
  } catch (error) {
    if (!(error instanceof SystemError)) throw error;
    // The kernel keeps trying an address that the machine lacks, and gives up on a port that is taken.
    if (error.code === 'EADDRINUSE') {
      lose(resource, 'Disconnecting', false);
      return;
    }
  }
  reviewConnection(resource);
}

function tryToMeet(resource: Resource): void {
  const { config, module } = resource;
  const peer = module.reach(config)?.ports.get(config.peer.port);
  if (!resource.stopListening || !peer || peer === resource) return;
  if (peer.config.peer.address !== config.local.address || peer.config.peer.port !== config.local.port)
    return;
  // An end cannot finish with its last session while a write of that session hangs in its disk.
  const volumes = [...resource.allVolumes, ...peer.allVolumes];
  if (volumes.some(({ attachment }) => attachment?.backing.device.isStalled())) return;

  const compatible =
    config.authentication === peer.config.authentication &&
    config.verifyAlgorithm === peer.config.verifyAlgorithm &&
    config.nodeId === peer.config.peer.nodeId &&
    config.peer.nodeId === peer.config.nodeId &&
    !(resource.discardMyData && peer.discardMyData);
  if (!compatible || !negotiate(resource, peer)) {
    refuseEachOther(resource, peer);
    return;
  }

  join(resource, peer);
  join(peer, resource);
  resource.commit();
  for (const end of [resource, peer]) {
    end.frozen = false;
    end.commit();
  }
}

function join(resource: Resource, peer: Resource): void {
  resource.stopListening?.();
  resource.stopListening = undefined;
  resource.connection = 'Connected';
  resource.peer = peer;
  resource.peerRole = peer.role;
  resource.session += 1;
  resource.discardMyData = false;
  for (const volume of resource.allVolumes) {
    const other = peer.volumes.get(volume.config.number);
    if (other && volume.replication === 'Off') volume.replication = 'Established';
    volume.peerDisk = other?.disk ?? 'DUnknown';
    volume.bytes.sent = volume.bytes.received = 0;
  }
}

function refuseEachOther(resource: Resource, peer: Resource): void {
  lose(resource, 'Disconnecting', false);
  lose(peer, 'Disconnecting', false);
}

/** One end's part in the end of a connection. With `outdating`, whichever is Secondary is marked Outdated. */
function lose(resource: Resource, how: Breakage, outdating: boolean): void {
  const wasConnected = resource.peer !== undefined;
  const lostPrimary = resource.peerRole === 'Primary';
  resource.stopListening?.();
  resource.cancelPingTimeout?.();
  resource.stopListening = resource.cancelPingTimeout = resource.peer = undefined;
  resource.peerRole = 'Unknown';
  resource.connection = how;

  const isPrimary = resource.role === 'Primary';
  for (const volume of wasConnected ? resource.allVolumes : []) {
    volume.resync = volume.verify = undefined;
    volume.replication = 'Off';
    if (outdating && !isPrimary) volume.disk = atMost(volume.disk, 'Outdated');
    if (outdating && isPrimary) volume.peerDisk = atMost(volume.peerDisk, 'Outdated');
    // A peer that is known to be behind stays so; of any other, nothing is known any more.
    if (volume.peerDisk !== 'Inconsistent' && volume.peerDisk !== 'Outdated') volume.peerDisk = 'DUnknown';
  }
  const mustFence =
    wasConnected && isPrimary && resource.allVolumes.some(({ peerDisk }) => peerDisk === 'DUnknown');
  if (mustFence && resource.config.fencing === 'resource-and-stonith') resource.frozen = true;

  // Having lost a Primary, a disk is only Consistent until the kernel finds that no one else is left to ask.
  const doubtful = lostPrimary ? resource.allVolumes.filter(({ disk }) => disk === 'UpToDate') : [];
  for (const volume of doubtful) volume.disk = 'Consistent';
  resource.commit();

  if (mustFence) void fencePeer(resource);
  if (!resource.isClosing) void finishClosing(resource, doubtful);
}

/** The receiver thread runs the handler, and does not try to connect until that returns. */
async function finishClosing(resource: Resource, doubtful: Volume[]): Promise<void> {
  resource.isClosing = true;
  await resource.until(() => !resource.receiverInHandler);
  await resource.module.callHelper(resource, 'disconnected');
  resource.isClosing = false;
  for (const volume of doubtful.filter(({ disk }) => disk === 'Consistent')) volume.disk = 'UpToDate';
  if (resource.connection !== 'Disconnecting') {
    startConnecting(resource);
    return;
  }
  resource.connection = 'StandAlone';
  resource.discardMyData = false;
  resource.commit();
}
