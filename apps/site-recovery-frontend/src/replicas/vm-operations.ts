import { vmKey, type VmRef } from '@site-recovery/api';
import { useLiveDiscards, useLiveReseeds, useLiveVerifications } from '../client/live';
import { useZoneNames } from '../client/zones';
import { discardOperation, reseedOperation, verificationOperation } from '../day-two/operations';
import type { OperationObjects } from '../operations/kinds';
import type { Operation } from '../operations/operation';
import type { VmRow } from '../vms/vm-row';

/** Each newest first. */
export interface VmOperations {
  reseeds: Operation<OperationObjects['ReplicaReseed']>[];
  verifications: Operation<OperationObjects['ReplicaVerification']>[];
  discards: Operation<OperationObjects['SnapshotDiscard']>[];
}

interface OfVm {
  metadata: { creationTimestamp?: string };
  spec: { virtualMachineRef: VmRef };
}

export function useVmOperations({ zone: namespace, vm }: VmRow): VmOperations {
  const { siteName } = useZoneNames();
  const ofVm = <T extends OfVm>({ items = [] }: { items?: T[] }): T[] =>
    items
      .filter(({ spec }) => vmKey(spec.virtualMachineRef) === vmKey(vm))
      .sort((a, b) => (b.metadata.creationTimestamp ?? '').localeCompare(a.metadata.creationTimestamp ?? ''));
  return {
    reseeds: ofVm(useLiveReseeds({ namespace })).map((reseed) => reseedOperation(reseed, siteName)),
    verifications: ofVm(useLiveVerifications({ namespace })).map(verificationOperation),
    discards: ofVm(useLiveDiscards({ namespace })).map(discardOperation),
  };
}
