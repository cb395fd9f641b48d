// Takes and removes sets of snapshots. Each function can be cut short and run again.
import { snapshotMemberName, type ResourceVolume } from '@site-recovery/api';
import { dataVolumeName, ownerTag } from '@site-recovery/drbd';
import { errorMessage } from '@site-recovery/kube';
import { UNFINISHED } from './background';
import type { Context } from './context';
import { backingClaims } from './intent';
import { setOfMember, volumesIn, type Memory } from './memory';
import { layOverlay } from './overlay';
import type { Result } from './perform';
import { abandonTaking } from './rules/snapshots';
import { ownVolumes } from './storage';
import { ordersOf, type View } from './view';

/** After this, an overlay takes the place of VolumeSnapshots that have not been cut. */
const VOLUME_SNAPSHOT_TIMEOUT = { leastMs: 60_000, perReplicaMs: 1000 };

type Taking = NonNullable<Memory['taking']>;

async function takeThinSnapshots(context: Context, set: string, volumes: ResourceVolume[]): Promise<void> {
  const { intent } = context.memory;
  const { resourceName, storage } = intent.spec;
  const present = volumes.length > 0 ? await ownVolumes(context, intent) : [];
  for (const { number } of volumes) {
    const name = snapshotMemberName(set, number);
    const origin = { volumeGroup: storage.volumeGroup, name: dataVolumeName(resourceName, number) };
    if (!present.some((volume) => volume.name === name))
      await context.lvm.snapshot(origin, name, ownerTag(resourceName));
  }
}

/** Says whether all have been cut, or why they cannot be. */
async function askForVolumeSnapshots(
  { cluster, memory }: Context,
  set: string,
  volumes: ResourceVolume[],
): Promise<boolean | { refusal: string }> {
  let allCut = true;
  try {
    for (const { number, backingClaimName: claim } of volumes) {
      if (claim && !(await cluster.snapshot(memory.intent, claim, snapshotMemberName(set, number))))
        allCut = false;
    }
  } catch (error) {
    return { refusal: errorMessage(error) };
  }
  return allCut;
}

async function take(context: Context, taking: Taking): ReturnType<typeof askForVolumeSnapshots> {
  const volumes = volumesIn(context.memory, taking);
  const hasOverlay = context.memory.overlay?.set === taking.name;
  if (hasOverlay) await layOverlay(context);
  const claims = hasOverlay || (await askForVolumeSnapshots(context, taking.name, volumes));
  const thin = volumes.filter(({ backingClaimName }) => !backingClaimName);
  if (typeof claims === 'boolean') await takeThinSnapshots(context, taking.name, thin);
  return claims;
}

export async function continueSnapshots(context: Context, view: View): Promise<Result> {
  const { taking } = context.memory;
  if (!taking) return {};
  const outcome = await context.background
    .attend(`take ${taking.name}`, () => take(context, taking), { briefly: ordersOf(view).wantsPrimary })
    .catch((cause: unknown) => {
      throw new Error(`The resync waits for a snapshot of this copy: ${errorMessage(cause)}`, { cause });
    });
  if (outcome === true) {
    await context.save({ taking: { ...taking, made: true } });
    return {};
  }
  const { leastMs, perReplicaMs } = VOLUME_SNAPSHOT_TIMEOUT;
  const waitedMs = view.now.getTime() - Date.parse(taking.createdAt);
  const isOverdue = waitedMs > Math.max(leastMs, perReplicaMs * (view.crowd ?? 1));
  if (outcome === UNFINISHED || (outcome === false && !isOverdue)) return { pending: true };

  const set = view.unusedName;
  await context.save({
    ...abandonTaking(context.memory),
    taking: { ...taking, name: set },
    overlay: { set, whole: taking.whole },
  });
  return {
    note: `An overlay takes the place of VolumeSnapshots. ${outcome ? outcome.refusal : 'They took too long.'}`,
  };
}

export async function removeSnapshots(context: Context, sets: string[]): Promise<void> {
  const { intent } = context.memory;
  if (sets.length === 0) return;
  const chosen = (name: string): boolean => sets.includes(setOfMember(name) ?? '');
  await context.lvm.remove((await ownVolumes(context, intent)).filter(({ name }) => chosen(name)));
  if (backingClaims(intent).length > 0) await context.cluster.removeSnapshots(intent, chosen);
}
