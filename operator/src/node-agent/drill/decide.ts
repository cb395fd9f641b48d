import { drillNodes, vmKey, type DrillReplica, type DrillSnapshot } from '@site-recovery/api';
import type { Gate, KernelState, LogicalVolume } from '@site-recovery/drbd';
import { poolShortage, ROOM_TO_START } from '../../common/drill-room';
import type { Failure } from './hold';

export type Move = 'check' | 'hold' | 'interrupted' | 'keep' | 'remove' | 'wait';

/** What a node does next about a drill's snapshots, while it is not in the middle of a hold. */
export function nextMove(snapshot: DrillSnapshot, nodeName: string): Move {
  const nodes = drillNodes(snapshot);
  const self = nodes.find((node) => node.nodeName === nodeName);
  const state = self?.report?.state;
  if (!self || state === 'Removed') return 'wait';
  if (snapshot.spec.remove) return 'remove';
  if (state === undefined) return 'check';
  if (state === 'Holding') return 'interrupted';
  if (state === 'Taken') return 'keep';
  const allReady = nodes.every(({ report }) => report?.state === 'Ready' || report?.state === 'Holding');
  return state === 'Ready' && allReady ? 'hold' : 'wait';
}

/**
 * The nodes that have yet to close their gates. No node opens its own with a good snapshot before this is
 * empty, so there is one moment at which all gates are closed, and every snapshot shows that moment.
 */
export function nodesNotHolding(snapshot: DrillSnapshot): string[] {
  return drillNodes(snapshot)
    .filter(({ report }) => report?.state !== 'Holding' && report?.state !== 'Taken')
    .map(({ nodeName }) => nodeName);
}

export function isCalledOff(snapshot: DrillSnapshot | undefined): boolean {
  if (!snapshot || snapshot.spec.remove) return true;
  return drillNodes(snapshot).some(({ report }) => report?.state === 'Failed');
}

/** Why a snapshot of these replicas would not hold every write that their VMs were promised. */
export function replicaFailure(replicas: DrillReplica[], kernel: KernelState): Failure | undefined {
  for (const replica of replicas) {
    const state = kernel.get(replica.resourceName);
    const disks = replica.volumes.map(
      ({ number }) => state?.volumes.find((volume) => volume.number === number)?.disk ?? 'missing',
    );
    const found = state ? [state.role, state.connection, ...new Set(disks)].join(', ') : 'down';
    if (found === 'Secondary, Connected, UpToDate') continue;
    return {
      reason: 'NotInSync',
      message: `The replica of ${vmKey(replica)} is not in sync (${found}). Run the drill again once it is.`,
    };
  }
  return undefined;
}

/** A claim that has an overlay lacks the newest writes, and so would its VolumeSnapshot. */
export function overlayFailure(replicas: DrillReplica[], gates: Gate[]): Failure | undefined {
  const overlaid = replicas.find(({ resourceName }) =>
    gates.some(({ name, overlay }) => overlay && name.startsWith(`${resourceName}-`)),
  );
  return (
    overlaid && {
      reason: 'NotInSync',
      message: `A resync of ${vmKey(overlaid)} is still being written to its PVCs. Run the drill again once that has ended.`,
    }
  );
}

export function poolFailure(replicas: DrillReplica[], volumes: LogicalVolume[]): Failure | undefined {
  // Full metadata stops a pool just as full data does.
  const pools = volumes
    .filter(({ isThinPool }) => isThinPool)
    .map((pool) => ({
      ...pool,
      thinPool: pool.name,
      usedBytes: Math.max(pool.usedBytes, (pool.sizeBytes * pool.metadataPercent) / 100),
    }));
  const message = poolShortage(replicas, pools, ROOM_TO_START);
  return message === undefined ? undefined : { reason: 'NoRoomInPool', message };
}
