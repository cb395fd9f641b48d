import { sectorMisfit } from '@site-recovery/api';
import { ownerTag } from '@site-recovery/drbd';
import { findPool, noPool, notZeroing } from '../../node/pool';
import { wantsUp } from '../intent';
import { volumesToDrop } from '../layout';
import { overlaysNeeded, volumesNeeded } from '../storage';
import {
  awaitingAttach,
  blocked,
  holdsBackings,
  isDetached,
  lookAgain,
  ordersOf,
  remember,
  volumesOf,
  type Rule,
  type View,
} from '../view';
import { copyStateIn, giveBack, letGo } from './give-back';
import { sizeProblem } from './role';
import { mayConnect, wasLeftWhole } from './snapshot-state';
import { abandonTaking, isMergeDue, withoutFallback } from './snapshots';
import { putsOffAdjust } from './verify';

const RECHECK_MS = 10_000;
/** A disk that has just failed is given a moment, so that a flapping one does not flap the replica. */
const REATTACH_AFTER_MS = 5_000;

export const writeConfig: Rule = ({ memory, kernel, config }) => {
  if (!kernel && !memory.largeActivityLog)
    return remember('the activity log can grow', { largeActivityLog: true });
  const needed = kernel !== undefined || wantsUp(memory.intent);
  return needed && config !== undefined && config !== memory.writtenConfig
    ? { type: 'configure' }
    : undefined;
};

const provideVolumes: Rule = (view) => {
  const { memory, inventory } = view;
  const { storage, resourceName } = memory.intent.spec;
  const present = (inventory?.volumes ?? []).filter(({ volumeGroup }) => volumeGroup === storage.volumeGroup);
  const pool = findPool(storage, present);
  if (!pool) return blocked(noPool(storage), RECHECK_MS);
  const needed = [...volumesNeeded(memory.intent), ...overlaysNeeded(memory)].map((need) => ({
    need,
    found: present.find(({ name }) => name === need.name),
  }));
  const foreign = needed.find(({ found }) => found && !found.tags.includes(ownerTag(resourceName)));
  if (foreign)
    return blocked(`The LV ${foreign.need.name} was not made by this agent. Rename it.`, RECHECK_MS);

  if (memory.restore === 'Begun') {
    if (!ordersOf(view).isOwner) return remember('going back is called off', { restore: undefined });
    // Another set's overlay would be laid over the result.
    if (isMergeDue(memory)) return { type: 'merge-overlay' };
    return holdsBackings(view) ? { type: 'release-backings' } : { type: 'roll-back' };
  }
  const missing = needed.find(({ found }) => !found);
  const dataIsGone = needed.some(({ need, found }) => need.holdsData && !found);
  if (missing && memory.metadata !== 'Stale') {
    return ordersOf(view).isOwner
      ? blocked(
          `The LV ${missing.need.name} is gone. Bring it back, or fail over to the other site.`,
          RECHECK_MS,
        )
      : remember(`${missing.need.name} is gone`, {
          ...abandonTaking(memory),
          metadata: 'Stale',
          hasData: false,
          intact: undefined,
          wroteAlone: dataIsGone ? undefined : memory.wroteAlone,
        });
  }
  if (dataIsGone && !pool.zeroesNewBlocks) return blocked(notZeroing(storage), RECHECK_MS);
  // The pool may have been made anew on other disks.
  const misfit = dataIsGone ? sectorMisfit(pool, memory.intent.spec.volumes) : undefined;
  if (misfit) {
    const fix = 'Make it on other disks, or re-seed this copy on another node.';
    return blocked(`The thin pool ${storage.volumeGroup}/${storage.thinPool} ${misfit}. ${fix}`, RECHECK_MS);
  }
  const lacking = needed.some(({ need, found }) => !found?.active || found.sizeBytes < need.sizeBytes);
  return lacking ? { type: 'provide-volumes' } : undefined;
};

const bringUp: Rule = (view) => {
  const { memory } = view;
  const { isOwner, seed } = ordersOf(view);
  if (view.nodeProblem) return blocked(view.nodeProblem, RECHECK_MS);
  if (memory.metadata === 'Stale' && isOwner && !seed && !memory.fallback && !memory.intact) {
    // With blank metadata, the peer's copy would replace this one, however far behind it is.
    return blocked(
      'This site is the owner, but has no DRBD metadata for its disks. Fail over to the other site, or unprotect the VM.',
    );
  }
  if (!memory.intent.spec.peer) return blocked('The other site’s address is not known yet.');
  if (!memory.writtenConfig) return blocked('The zone’s link Secret has not reached this cluster yet.');
  return { type: 'bring-up' };
};

/** The user gets their claims back with what the disks hold, unless that is torn and the claims are not. */
const settleOverlay: Rule = (view) => {
  const { memory, helper } = view;
  const { state, resumesAt } = memory.intent.spec;
  // A copy that is being taken up again has no holder pod yet, and goes on with its overlay.
  if (state === 'Reserved' && resumesAt !== undefined) return undefined;
  if (isMergeDue(memory)) return { type: 'merge-overlay' };
  if (!memory.overlay || memory.taking) return undefined;
  if (wasLeftWhole(memory, helper)) return remember('the overlay has served', withoutFallback(memory));
  return ordersOf(view).isOwner && !memory.intent.deleting
    ? blocked('A resync of this copy may not have ended, so the VM’s PVCs are as they were before it.')
    : undefined;
};

/** Everything that is done while DRBD is down. */
export const prepare: Rule = (view) => {
  const { memory, kernel, inventory } = view;
  const { intent } = memory;
  if (kernel || !inventory) return undefined;
  if (wantsUp(intent) && volumesToDrop(memory).length > 0) return { type: 'drop-volumes' };
  if (wantsUp(intent)) return provideVolumes(view) ?? copyStateIn(view) ?? bringUp(view);

  const overlay = settleOverlay(view);
  if (overlay) return overlay;
  if (intent.deleting) return memory.taking ? undefined : { type: 'remove' };
  const parting = letGo(view);
  if (parting) return parting;
  if (holdsBackings(view)) return { type: 'release-backings' };
  const provides = intent.spec.state === 'Prepared' && memory.handedOver.length === 0;
  return giveBack(view) ?? (provides ? provideVolumes(view) : undefined);
};

/** Everything that is done to the disks while DRBD is up. */
export const keepRunning: Rule = (view) => {
  const { memory, kernel, recent, bootId } = view;
  if (!kernel) return undefined;
  const detached = volumesOf(view).filter(isDetached);
  const isPrimary = kernel.role === 'Primary';
  const halfUp = detached.length > 0 && memory.attachedInBoot !== bootId;
  // An overlay that has failed is replaced only when DRBD starts.
  const overlayFailed = memory.overlay !== undefined && detached.length > awaitingAttach(view).length;
  const startsOver =
    halfUp || overlayFailed || memory.metadata === 'Stale' || volumesToDrop(memory).length > 0;
  if (!isPrimary && (!wantsUp(memory.intent) || startsOver)) return { type: 'take-down' };
  if (isPrimary && !ordersOf(view).isOwner) return undefined;

  const joining = awaitingAttach(view);
  if (joining.length > 0) {
    if (isPrimary || view.config !== memory.writtenConfig) return undefined;
    // `adjust` attaches every disk that it finds missing, and a lost one needs its backing found anew.
    if (detached.length > joining.length) return { type: 'take-down' };
    return copyStateIn(view) ?? (mayConnect(view) ? { type: 'attach-joining' } : undefined);
  }
  if (detached.length > 0) {
    if (recent.disklessMs < REATTACH_AFTER_MS) return lookAgain(REATTACH_AFTER_MS - recent.disklessMs);
    return { type: 'reattach' };
  }
  const problem = sizeProblem(view);
  if (problem) return blocked(problem);
  return kernel.connection !== 'StandAlone' && mayAdjust(view) ? { type: 'adjust' } : undefined;
};

/** Whether the kernel lacks the resource file's newest version, and can be given it now. That also connects it. */
export function mayAdjust(view: View): boolean {
  const { memory, kernel } = view;
  if (memory.writtenConfig === memory.appliedConfig || kernel?.frozen) return false;
  return mayConnect(view) && !putsOffAdjust(view) && !volumesOf(view).some(isDetached);
}
