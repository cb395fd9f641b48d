// When a replica on a drained node is told to let go of its disks, and when it may have them back.
import { isBeingRemoved, type DRBDResource, type NodeDrain, type ReplicaDrain } from '@site-recovery/api';
import type { Pod } from '@site-recovery/kube';

const MOST_WAITS_TOLD = 5;

export interface Held {
  resource: DRBDResource;
  /** The unfinished pods on the node that use its frontend claims. */
  users: Pod[];
  /** Our pods on its backing claims. */
  holders: Pod[];
  /** A drill is taking its snapshots, with the gates closed or about to be. */
  inDrill: boolean;
}

export interface Circumstances {
  draining: boolean;
  nodeReady: boolean;
  now: string;
}

function replicates(resource: DRBDResource): boolean {
  return resource.spec.state === 'Up' && !isBeingRemoved(resource);
}

function hasHolders({ resource: { status }, holders }: Held): boolean {
  return holders.length > 0 || status?.holderPodUid !== undefined || status?.addedHolders !== undefined;
}

function whyStillNeeded({ resource, users, inDrill }: Held): string | undefined {
  if (users.some(({ metadata }) => !metadata.deletionTimestamp)) {
    return (
      'It is running, and cannot live-migrate. If its eviction is refused, fail it over with `tsrctl evacuate` or a NodeEvacuation in ' +
      `${resource.spec.zoneNamespace} on the quorum cluster, or stop it.`
    );
  }
  if (users.length > 0) return 'It is shutting down.';
  return inDrill ? 'A drill is taking its snapshots, which takes a few seconds.' : undefined;
}

/** What a resource's `status.drain` becomes. */
export function nextDrain(held: Held, { draining, nodeReady, now }: Circumstances): ReplicaDrain | undefined {
  const { resource } = held;
  const { drain, replica } = resource.status ?? {};
  if (drain?.state === 'LetGo') {
    // Its holders are being deleted, and DRBD must not come back on top of one.
    if (hasHolders(held) || (draining && replicates(resource))) return drain;
  }
  if (!draining) return undefined;
  if (!replicates(resource)) {
    const message = 'It is being protected or unprotected. Its ProtectionRequest says what that waits for.';
    return hasHolders(held) || replica?.state === 'Up' ? { state: 'Waiting', message } : undefined;
  }
  const message = whyStillNeeded(held);
  if (message) return { state: 'Waiting', message };

  const orderedAt = drain?.orderedAt ?? now;
  if (replica?.letGoFor === orderedAt) return { state: 'LetGo', orderedAt };
  const silence = nodeReady
    ? 'The node’s agent is stopping DRBD. If this stays, see that its pod runs and is up to date.'
    : 'The node is not Ready, so its agent cannot stop DRBD. Bring it back, or re-seed the replica on another node.';
  return { state: 'LettingGo', orderedAt, message: (nodeReady ? replica?.problem : undefined) ?? silence };
}

/** Where the drain of the whole node stands, from each replica's stored state. */
export function nodeDrain(replicas: { held: Held; drain: ReplicaDrain | undefined }[]): NodeDrain {
  const waits = replicas.flatMap(({ held, drain }) => {
    if (!drain || (drain.state === 'LetGo' && held.holders.length === 0)) return [];
    const { metadata, spec } = held.resource;
    return `VM ${metadata.namespace ?? ''}/${spec.virtualMachineName}: ${drain.message ?? 'Its claims are being detached.'}`;
  });
  if (waits.length === 0)
    return {
      state: 'Drained',
      message: 'DRBD has let go of every disk. Uncordon the node to bring its replicas back.',
    };
  const rest = waits.length - MOST_WAITS_TOLD;
  const told = [...waits.sort().slice(0, MOST_WAITS_TOLD), ...(rest > 0 ? [`And ${rest} more.`] : [])];
  // The API server passes on no message that has a line break.
  return { state: 'Draining', message: `The drain waits. ${told.join(' ')}`.replace(/\s+/g, ' ') };
}
