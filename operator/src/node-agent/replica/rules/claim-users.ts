// A pod that writes to a backing claim goes past DRBD, which then calls two different copies UpToDate.
import { including, type Extent } from '../extents';
import { wantsUp } from '../intent';
import { blocked, ordersOf, remember, type Rule } from '../view';
import { distrust } from './snapshot-state';

export const noteClaimUsers: Rule = (view) => {
  const { memory } = view;
  const { claimUsers, spec } = memory.intent;
  if (!claimUsers || !wantsUp(memory.intent)) return undefined;
  const { count: claimUses, pods = [] } = claimUsers;
  if (claimUses === memory.claimUses) {
    const problem = `Another pod uses the VM’s own PVCs, past DRBD, so this copy is not trusted: ${pods.join(', ')}. Stop it.`;
    return pods.length > 0 ? blocked(problem) : undefined;
  }

  // The owner's VM runs on, and a comparison says later whether anything was written.
  const differences = spec.volumes
    .filter(({ backingClaimName }) => backingClaimName)
    .map(({ number, sizeBytes }): Extent => ({ volume: number, from: 0, to: sizeBytes }))
    .reduce((known, added) => including(known, added), memory.differences ?? []);
  const changes = ordersOf(view).isOwner ? { differences } : distrust(view);
  return remember('another pod has used the claims', { claimUses, ...changes });
};
