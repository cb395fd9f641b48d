import { isDeepStrictEqual } from 'node:util';
import { vmKey, type ProtectionGroup, type ProtectionRequest } from '@site-recovery/api';
import { listed } from '../estate/text';

/** A change that a user made. `deed` follows the user's name. */
export interface Change {
  reason: string;
  deed: string;
  isDeletion?: true;
}

/** A finalizer splits a deletion into two changes, of which only the first is the user's. */
function isDeleted<T extends ProtectionGroup | ProtectionRequest>(before: T, after: T | undefined): boolean {
  return !before.metadata.deletionTimestamp && (!after || after.metadata.deletionTimestamp !== undefined);
}

export function describeRequestChange(
  before: ProtectionRequest | undefined,
  after: ProtectionRequest | undefined,
): Change | undefined {
  if (!before)
    return (
      after && { reason: 'ProtectRequested', deed: `asked to protect ${vmKey(after.spec.virtualMachineRef)}` }
    );
  const deed = `asked to unprotect ${vmKey(before.spec.virtualMachineRef)}`;
  return isDeleted(before, after) ? { reason: 'UnprotectRequested', deed, isDeletion: true } : undefined;
}

export function describeGroupChange(
  before: ProtectionGroup | undefined,
  after: ProtectionGroup | undefined,
): Change | undefined {
  if (before && isDeleted(before, after))
    return { reason: 'GroupDeleted', deed: `deleted the group ${before.metadata.name}`, isDeletion: true };
  if (!after || isDeepStrictEqual(before?.spec, after.spec)) return undefined;

  const { name } = after.metadata;
  const old = new Map(before?.spec.virtualMachines.map((member) => [vmKey(member), member]));
  const now = new Map(after.spec.virtualMachines.map((member) => [vmKey(member), member]));
  const added = [...now.keys()].filter((vm) => !old.has(vm));
  if (!before)
    return { reason: 'GroupCreated', deed: `created the group ${name} with ${listed(added) || 'no VMs'}` };
  const edits = Object.entries({
    added,
    removed: [...old.keys()].filter((vm) => !now.has(vm)),
    changed: [...now.keys()].filter((vm) => old.has(vm) && !isDeepStrictEqual(old.get(vm), now.get(vm))),
  }).flatMap(([verb, vms]) => (vms.length > 0 ? `${verb} ${listed(vms)}` : []));
  return {
    reason: 'GroupEdited',
    deed: `edited the group ${name}${edits.length > 0 ? `: ${edits.join('; ')}` : ''}`,
  };
}
