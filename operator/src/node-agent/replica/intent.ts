import {
  DRBDResource,
  isBeingRemoved,
  type DRBDResourceSpec,
  type DRBDResourceStatus,
  type Placement,
  type ResourceVolume,
} from '@site-recovery/api';

/** The parts of the status that the workload manager writes for the node to act on. */
const ORDERS = ['holderPodUid', 'addedHolders', 'vmState', 'restore', 'claimUsers'] as const;
type Orders = Pick<DRBDResourceStatus, (typeof ORDERS)[number]>;

function ordersIn(source: Orders): Orders {
  return Object.fromEntries(ORDERS.map((field) => [field, source[field]]));
}

/** What one DRBDResource asks of this node. */
export interface Intent extends Orders {
  name: string;
  namespace: string;
  uid: string;
  generation: number;
  deleting: boolean;
  spec: DRBDResourceSpec;
  placement: Placement;
  /** When the node was told to let go of the disks, because it is drained. */
  letGoAt?: string;
}

/** Undefined until the resource is placed. */
export function intentOf(resource: DRBDResource): Intent | undefined {
  const { metadata, spec, status } = resource;
  if (!status?.placement) return undefined;
  const { name, namespace = '', uid = '', generation = 0 } = metadata;
  return {
    name,
    namespace,
    uid,
    generation,
    deleting: isBeingRemoved(resource),
    spec,
    placement: status.placement,
    ...ordersIn(status),
    letGoAt: status.drain?.orderedAt,
  };
}

/** Checks an intent that was read back from the node's disk. */
export function parseIntent(saved: unknown): Intent | undefined {
  const stored = saved as Intent;
  const { name, namespace, uid, generation, spec, placement, deleting, letGoAt } = stored;
  const { apiVersion, kind } = DRBDResource;
  const object = DRBDResource.parse({
    apiVersion,
    kind,
    metadata: { name, namespace, uid, generation },
    spec,
    status: { placement, ...ordersIn(stored) },
  });
  const intent = intentOf(object);
  return intent && { ...intent, deleting, letGoAt };
}

/** A spec can go back in time, from a lagging API server or a restored etcd. The node never follows it there. */
export function newerIntent(seen: Intent | undefined, delivered: Intent): Intent {
  if (!seen) return delivered;
  const isOlder =
    delivered.spec.revision < seen.spec.revision ||
    (delivered.uid === seen.uid &&
      delivered.generation < seen.generation &&
      delivered.spec.revision === seen.spec.revision);
  return isOlder ? { ...seen, deleting: delivered.deleting, letGoAt: delivered.letGoAt } : delivered;
}

export function wantsUp({ spec, deleting }: Intent): boolean {
  return spec.state === 'Up' && !deleting;
}

/** A resource that is being taken apart has to finish that, drained or not. */
export function drainOrder(intent: Intent): string | undefined {
  return wantsUp(intent) ? intent.letGoAt : undefined;
}

export function backingClaims({ spec }: Intent): string[] {
  return spec.volumes.flatMap(({ backingClaimName }) => backingClaimName ?? []);
}

export function withVolumes(intent: Intent, volumes: ResourceVolume[]): Intent {
  return { ...intent, spec: { ...intent.spec, volumes } };
}

/** Whether a volume came after the node was chosen. */
export function isAdded({ placement }: Intent, volume: number): boolean {
  const device = placement.minors.find(({ number }) => number === volume);
  return !device || device.added === true;
}

/** The uid of the running pod that holds a volume's backing claim. */
export function holderOf(intent: Intent, volume: number): string | undefined {
  if (!isAdded(intent, volume)) return intent.holderPodUid;
  return intent.addedHolders?.find(({ number }) => number === volume)?.podUid;
}
