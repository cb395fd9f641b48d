// What passes between DRBD and the user's own claims: the TPM and EFI state, and LVs that are handed over.
import type { ResourceVolume } from '@site-recovery/api';
import { backingClaims, wantsUp } from '../intent';
import { isSeeding } from '../layout';
import type { Memory } from '../memory';
import { blocked, ordersOf, remember, type Rule } from '../view';
import { wasLeftWhole } from './snapshot-state';

/** The volume for the state, if this is the site of KubeVirt's own claim of it. */
export function sourcedState({ intent }: Memory): ResourceVolume | undefined {
  return intent.spec.volumes.find(({ sourceClaimName }) => sourceClaimName);
}

export function volumesToHandOver({ intent, handedOver }: Memory): ResourceVolume[] {
  return intent.spec.volumes.filter(
    ({ number, handOverAs, backingClaimName }) =>
      handOverAs && !backingClaimName && !handedOver.includes(number),
  );
}

/** Whether the VM could not yet start on its own claims, though DRBD is down. */
export function owesData(memory: Memory): boolean {
  const owesState = sourcedState(memory) && memory.stateCopy !== undefined && memory.stateCopy !== 'Returned';
  const { owner, site } = memory.intent.spec;
  const owesWrites = memory.overlay !== undefined && owner === site;
  return (
    !wantsUp(memory.intent) && (owesState === true || owesWrites || volumesToHandOver(memory).length > 0)
  );
}

/** Undefined once DRBD may have the state's LV. */
export const copyStateIn: Rule = ({ memory }) => {
  const state = sourcedState(memory);
  if (!state || !isSeeding(memory, state) || memory.stateCopy === 'Copied') return undefined;
  if (memory.stateCopy !== 'CopyingIn')
    return remember('the state is to be copied in', { stateCopy: 'CopyingIn' });
  return memory.intent.vmState?.podUid
    ? { type: 'copy-state-in' }
    : blocked(`Waiting for the pod that holds PVC ${state.sourceClaimName ?? ''} on this node.`);
};

const NOT_WHOLE = 'This copy is not known to be whole, or the VM belongs to the other site';

/** Once a backing is let go, anything may write to it behind DRBD's back, so the metadata is void. */
export const letGo: Rule = (view) => {
  const { memory } = view;
  if (memory.metadata === 'Stale') return undefined;
  const owned = ordersOf(view).isOwner && memory.hasData;
  const leftAs = owned ? (wasLeftWhole(memory, view.helper) ? 'Whole' : 'Torn') : undefined;
  const hasState = sourcedState(memory) !== undefined;
  const handsOver = volumesToHandOver(memory).length > 0 && leftAs === 'Whole';
  if (backingClaims(memory.intent).length === 0 && !hasState && !handsOver) return undefined;
  const stateCopy = hasState && memory.hasData ? 'Copied' : memory.stateCopy;
  return remember('the claims are let go', {
    metadata: 'Stale',
    hasData: false,
    intact: undefined,
    leftAs,
    stateCopy,
  });
};

const returnState: Rule = ({ memory }) => {
  const { stateCopy, leftAs, intent } = memory;
  const claim = sourcedState(memory)?.sourceClaimName;
  if (!claim || stateCopy === undefined || stateCopy === 'Returned') return undefined;
  if (leftAs === 'Torn') {
    return blocked(
      `${NOT_WHOLE}, so the TPM and EFI state is not copied back. Deleting the DRBDResource keeps its LV, and leaves PVC ${claim} as it was before protection.`,
    );
  }
  if (leftAs && stateCopy !== 'CopyingBack')
    return remember('the state is to be copied back', { stateCopy: 'CopyingBack' });
  if (intent.vmState?.servedBy !== 'Source') return blocked(`Waiting for PVC ${claim} to be bound again.`);
  // The VM never ran on this copy, or has moved on from it.
  if (!leftAs) return remember(`PVC ${claim} is back`, { stateCopy: 'Returned', formatting: undefined });
  return intent.vmState.podUid
    ? { type: 'copy-state-back' }
    : blocked(`Waiting for the pod that holds PVC ${claim} on this node.`);
};

/** For a resource that DRBD has left, with its gates gone. */
export const giveBack: Rule = (view) => {
  const [volume] = volumesToHandOver(view.memory);
  if (!volume) return returnState(view);
  return view.memory.leftAs === 'Whole'
    ? { type: 'hand-over' }
    : blocked(`${NOT_WHOLE}, so disk ${volume.name} is not handed over. Its LV is kept.`);
};
