import { Labels } from '@site-recovery/api';
import { fitName, Lease, microTime, Outcome, type Manager, type Metadata } from '@site-recovery/kube';

const BEAT_MS = 5000;

export type Owner = NonNullable<Metadata['ownerReferences']>[number];

/**
 * Renews this node's Lease, which tells the quorum manager that the statuses of its replicas are current.
 * `vouch` gives the DRBDNode while that is so, and nothing while it is not. The Lease goes with it.
 */
export function addHeartbeat(manager: Manager, vouch: () => Owner | undefined): void {
  const controller = manager.controller({
    name: 'heartbeat',
    kind: Lease.kind,
    workers: 1,
    backoff: { baseMs: 250, maxMs: BEAT_MS },
    async reconcile() {
      const node = vouch();
      if (!node) return Outcome.later(250);
      const metadata = {
        name: fitName(node.name, '-drbd-node-agent'),
        namespace: manager.namespace,
        labels: { [Labels.heartbeat]: '' },
        ownerReferences: [node],
      };
      await manager.client.apply(
        Lease,
        { metadata, spec: { holderIdentity: node.name, renewTime: microTime() } },
        { fieldManager: 'drbd-node-agent', timeoutMs: BEAT_MS, urgent: true },
      );
      return Outcome.later(BEAT_MS);
    },
  });
  controller.enqueue('heartbeat');
}
