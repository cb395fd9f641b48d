import type { ReplicaVerification } from '@site-recovery/api';
import { describe, expect, it } from 'vitest';
import type { VmView } from '../estate/estate';
import { orderFor } from './orders';

const ORDER = { id: 'one', epoch: 2, repair: true, onlyKnownDifferences: false };
const KEEP = { ...ORDER, keepSnapshot: true };
const verification = {
  metadata: { uid: 'one' },
  spec: { reportOnly: false, onlyKnownDifferences: false },
  status: { epoch: 2, activeCluster: 'cluster1' },
} as ReplicaVerification;

/** cluster1 owns the VM and wants to repair. */
function repairing({ told = KEEP as object, seen = 5, state = 'Repairing', live = true, epoch = 2 } = {}) {
  const resource = (order: object, replica: object) => ({
    metadata: { generation: 5 },
    spec: { resourceName: 'r', verification: order },
    status: { replica },
  });
  const owner = resource(ORDER, { differs: true, verification: { id: 'one', state } });
  const standby = resource(told, { observedGeneration: seen, snapshots: [{ name: 's', inUse: true }] });
  return {
    request: { status: { resourceName: 'r' } },
    record: { owner: 'cluster1', epoch },
    at: {
      cluster1: { site: { resources: { live } }, resource: live ? owner : undefined },
      cluster2: { site: { resources: { live: true } }, resource: standby },
    },
  } as unknown as VmView;
}

describe('the orders for a repair', () => {
  it('reach the owner only after the standby’s agent has seen its own', () => {
    expect(orderFor(repairing({ told: ORDER }), verification, 'cluster2')).toEqual(KEEP);
    expect(orderFor(repairing({ told: ORDER }), verification, 'cluster1')).toEqual(ORDER);
    expect(orderFor(repairing({ seen: 4 }), verification, 'cluster1')).toEqual(ORDER);
    expect(orderFor(repairing(), verification, 'cluster1')).toEqual({ ...KEEP, standbySnapshot: 's' });
  });

  it('are withdrawn from the standby only once the owner has stopped, or has lost the VM', () => {
    expect(orderFor(repairing(), undefined, 'cluster1')).toBeUndefined();
    expect(orderFor(repairing(), undefined, 'cluster2')).toEqual(KEEP);
    expect(orderFor(repairing({ live: false }), undefined, 'cluster2')).toEqual(KEEP);
    expect(orderFor(repairing({ state: 'Done' }), undefined, 'cluster2')).toBeUndefined();
    expect(orderFor(repairing({ live: false, epoch: 3 }), undefined, 'cluster2')).toBeUndefined();
  });
});
