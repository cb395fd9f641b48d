import { mayBeOnlyCopy } from '@site-recovery/api';
import {
  dataVolumeName,
  isHeldOpen,
  metadataVolumeName,
  NO_RESYNC,
  resourceFilePath,
  resourceFolder,
} from '@site-recovery/drbd';
import { UNFINISHED } from './background';
import { refuseIfClaimsInUse } from './claims';
import type { ResourceFile } from './config';
import type { Context } from './context';
import { copyStateBack, copyStateIn, handOver } from './give-back';
import { backingClaims } from './intent';
import type { Memory } from './memory';
import { continueMerge, replaceBrokenOverlay } from './overlay';
import { addVolume, attachJoining, dropVolumes, growBacking, growDevices, growGates } from './reshape';
import { rollBack } from './roll-back';
import { continueSnapshots, removeSnapshots } from './snapshots';
import {
  buildGates,
  overlaysNeeded,
  ownVolumes,
  provideVolumes,
  releaseBackings,
  volumesNeeded,
} from './storage';
import { distrustUnflushed, flush } from './unflushed';
import { performVerify } from './verify';
import { awaitingAttach, isDetached, NO_HANDLER, sightOf, volumesOf, type Action, type View } from './view';
import { isInSync, type Answer } from './witness';

export interface Result {
  /** The action is not finished, and nothing is wrong. */
  pending?: boolean;
  /** For the log. */
  note?: string;
}

/** Saved before the answer is acted on, so that no restart can act on it twice. */
function spend({ request, intent }: Memory, by: Answer, now: Date): Partial<Memory> {
  if (!request) throw new Error('There is no request to act on');
  const reason = intent.spec.override?.reason ?? '';
  return {
    request: { ...request, spent: true },
    wroteAlone: true,
    ...(by === 'override' && { overridden: { number: request.number, reason, at: now.toISOString() } }),
  };
}

function roleChange({ dialect, memory }: View, role: Memory['changingRole']): Partial<Memory> {
  return dialect === '8.4' && memory.intent.spec.volumes.length > 1 ? { changingRole: role } : {};
}

async function promote(context: Context, view: View, force: boolean, by: Answer | undefined): Promise<void> {
  const { helper, drbd, memory } = context;
  await helper.changePolicy(view.helper, NO_RESYNC);
  await context.save({
    ...(by && spend(memory, by, view.now)),
    ...roleChange(view, 'Primary'),
    stoodDownClean: undefined,
  });
  await helper.duringPromotion(by ? 'granted' : 'refused', () =>
    drbd.promote(memory.intent.spec.resourceName, { force }),
  );
  await context.save({ changingRole: undefined });
}

async function demoteIfClosed({ drbd }: Context, resource: string): Promise<boolean> {
  try {
    await drbd.demote(resource);
    return true;
  } catch (error) {
    if (isHeldOpen(error)) return false;
    throw error;
  }
}

async function standDown(context: Context, view: View): Promise<void> {
  const { kernel, dialect = '9', memory } = view;
  const sight = sightOf(view);
  if (!kernel || !sight) return;
  if (!memory.wroteAlone && (sight.frozen || isInSync(sight))) await context.save({ stoodDownClean: true });
  // Force costs DRBD its disks, so it is the last resort.
  const mayBeClosed = !kernel.frozen && !kernel.volumes.some(isDetached);
  if (mayBeClosed && (await demoteIfClosed(context, kernel.name))) return;
  await context.save({ attachedInBoot: undefined });
  await context.drbd.forceDemote(kernel, dialect);
}

async function bringUp(context: Context, view: View): Promise<void> {
  const { drbd, memory } = context;
  const { resourceName, volumes } = memory.intent.spec;
  // A roll-back that was called off may still be writing to a backing, and its result must never count.
  await context.background.forget();
  await context.save({ attachedInBoot: undefined });
  await refuseIfClaimsInUse(context);
  await buildGates(context, volumes, view.dialect);
  if (await replaceBrokenOverlay(context, view)) return;
  if (memory.metadata === 'Stale') await drbd.resetMetadata(resourceName);
  await distrustUnflushed(context, view);
  for (const { number } of volumes) {
    const mayLackMetadata = memory.metadata === 'Inherited' || memory.joining.includes(number);
    if (mayLackMetadata) await drbd.createMetadataIfAbsent(resourceName, number);
  }
  await context.save({ metadata: 'Valid', appliedConfig: memory.writtenConfig, leftAs: undefined });
  await refuseIfClaimsInUse(context);
  await drbd.up(resourceName);
  await context.save({ attachedInBoot: context.bootId });
}

async function reattach(context: Context, view: View): Promise<void> {
  const { resourceName, volumes } = context.memory.intent.spec;
  const states = volumesOf(view);
  const detached = volumes.filter((_, at) => states[at]?.disk === 'Diskless');
  await refuseIfClaimsInUse(context);
  await buildGates(context, detached, view.dialect);
  for (const { number } of detached) await context.drbd.attach(resourceName, number);
}

async function continueRollBack(context: Context): Promise<Result> {
  const set = context.memory.fallback ?? '';
  const outcome = await context.background.attend(`roll back ${set}`, () => rollBack(context, set));
  if (outcome === UNFINISHED) return { pending: true };
  await context.save({ restore: 'Done', diskLost: undefined });
  return {};
}

async function removeLitter(context: Context): Promise<Result> {
  const { litter } = context.memory;
  const outcome = await context.background.attend(`remove ${litter.join()}`, () =>
    removeSnapshots(context, litter),
  );
  if (outcome === UNFINISHED) return { pending: true };
  await context.save({ litter: [] });
  return {};
}

async function remove(context: Context): Promise<void> {
  const { intent, litter, wroteAlone, awaitsRepair, snapshots } = context.memory;
  const { resourceName, volumes, owner, site } = intent.spec;
  // Whoever set discardData may not have heard that this copy holds writes which no other has.
  const diverged =
    ((wroteAlone === true || awaitsRepair === true) && owner !== site) || snapshots.some(mayBeOnlyCopy);
  const discardData = intent.spec.discardData === true && !diverged;
  await context.background.idle();
  await releaseBackings(context);
  if (!discardData) await removeSnapshots(context, litter);
  else if (backingClaims(intent).length > 0) await context.cluster.removeSnapshots(intent, () => true);
  const metadata = intent.placement.minors.map(({ number }) => metadataVolumeName(resourceName, number));
  const promised = volumes.flatMap(({ number, handOverAs }) =>
    handOverAs ? dataVolumeName(resourceName, number) : [],
  );
  const own = (await ownVolumes(context, intent)).filter(({ name }) => !promised.includes(name));
  await context.lvm.remove(own.filter(({ name }) => discardData || metadata.includes(name)));
  await context.helper.close(intent.placement.minors.map(({ minor }) => minor));
  await context.host.remove(resourceFolder(resourceName));
}

/** Carries out one action. The agent may be killed anywhere in it. */
export async function perform(
  action: Action,
  context: Context,
  view: View,
  file?: ResourceFile,
): Promise<Result> {
  const { drbd, helper, memory } = context;
  const resource = memory.intent.spec.resourceName;
  switch (action.type) {
    case 'remember':
      await context.save(action.changes);
      break;
    case 'configure':
      if (!file) break;
      await helper.open(memory.intent.placement.minors.map(({ minor }) => minor));
      await context.host.writeFile(resourceFilePath(resource), file.text, { mode: 0o600 });
      await context.save({ writtenConfig: file.digest });
      break;
    case 'adjust':
      await drbd.adjust(resource);
      await context.save({ appliedConfig: memory.writtenConfig });
      break;
    case 'provide-volumes':
      await provideVolumes(context, view.inventory?.volumes ?? [], [
        ...volumesNeeded(memory.intent),
        ...overlaysNeeded(memory),
      ]);
      break;
    case 'bring-up':
      await bringUp(context, view);
      break;
    case 'reattach':
      await reattach(context, view);
      break;
    case 'add-volume':
      await addVolume(context, action.number);
      break;
    case 'attach-joining':
      await attachJoining(context, awaitingAttach(view), view.dialect);
      break;
    case 'drop-volumes':
      await dropVolumes(context);
      break;
    case 'grow-backing':
      return { pending: !(await growBacking(context, action.number)) };
    case 'grow-gates':
      await growGates(context, view.dialect);
      break;
    case 'grow-devices':
      await growDevices(context);
      break;
    case 'copy-state-in':
      await copyStateIn(context);
      break;
    case 'copy-state-back':
      await copyStateBack(context);
      break;
    case 'hand-over':
      await handOver(context);
      break;
    case 'take-down':
      await context.save({ attachedInBoot: undefined });
      await helper.whileClosingLink(drbd, () => drbd.down(resource));
      await flush(context, (await helper.read()).unflushed);
      break;
    case 'flush':
      await flush(context, action.resyncs);
      break;
    case 'release-backings':
      // A job in the background may be using them.
      if (await context.background.isBusy()) return { pending: true };
      await releaseBackings(context);
      break;
    case 'remove':
      await remove(context);
      break;
    case 'connect':
      await drbd.connect(resource, action);
      break;
    case 'cut-link':
      await helper.whileClosingLink(drbd, () => drbd.cutLink(resource));
      break;
    case 'promote':
      await promote(context, view, action.force, action.by);
      break;
    case 'end-promotion':
      await helper.endPromotion();
      break;
    case 'demote':
      await context.save(roleChange(view, 'Secondary'));
      await drbd.demote(resource);
      break;
    case 'stand-down':
      await standDown(context, view);
      break;
    case 'resume':
      await context.save(spend(memory, action.by, view.now));
      await (action.call === NO_HANDLER ? drbd.resumeIo(resource) : helper.grant(action.call));
      break;
    case 'dismiss-call':
      await helper.dismiss(action.call);
      break;
    case 'set-policy':
      await helper.changePolicy(view.helper, action.policy);
      break;
    case 'compare':
    case 'begin-repair':
    case 'lift-checksums':
      await performVerify(action, context, view);
      break;
    case 'take-snapshots':
      return continueSnapshots(context, view);
    case 'merge-overlay':
      return { pending: !(await continueMerge(context, view)) };
    case 'remove-snapshots':
      return removeLitter(context);
    case 'roll-back':
      return continueRollBack(context);
  }
  return {};
}
