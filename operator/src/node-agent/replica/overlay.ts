// Stands in for the snapshot of a claim whose storage gives none. The gate sends all writes to a thin LV, so the
// claim itself is the snapshot, and nothing that befalls the pool can harm it. Afterwards the writes are merged.
// Each function can be cut short and run again.
import { snapshotMemberName, type ResourceVolume } from '@site-recovery/api';
import {
  gateName,
  MERGING_TAG,
  overlayVolumeName,
  ownerTag,
  volumePath,
  type LogicalVolume,
} from '@site-recovery/drbd';
import { makeRoom } from '../node/pool';
import { UNFINISHED } from './background';
import { findClaimBacking } from './claims';
import type { Context } from './context';
import { overlaidSet, volumesIn } from './memory';
import {
  buildGates,
  overlayOf,
  overlaysNeeded,
  ownGates,
  ownVolumes,
  provideVolumes,
  releaseBackings,
} from './storage';
import { ordersOf, type View } from './view';

interface Store {
  volume: ResourceVolume;
  lv: LogicalVolume;
  gate: string;
}

async function findStores(context: Context): Promise<Store[]> {
  const { intent, overlay } = context.memory;
  const present = overlay ? await ownVolumes(context, intent) : [];
  return intent.spec.volumes.flatMap((volume) => {
    const lv = present.find(({ name }) => name === overlayVolumeName(overlay?.set ?? '', volume.number));
    return lv ? { volume, lv, gate: gateName(intent.spec.resourceName, volume.number) } : [];
  });
}

/** Gives the standing gates the overlays that their LVs call for. */
async function updateGates(context: Context): Promise<void> {
  const gates = await ownGates(context, context.memory.intent);
  for (const { lv, gate: name } of await findStores(context)) {
    const gate = gates.find((candidate) => candidate.name === name);
    const overlay = await overlayOf(context, lv);
    if (gate && gate.overlay?.merging !== overlay.merging)
      await context.devices.changeGate({ ...gate, overlay });
  }
}

export async function layOverlay(context: Context): Promise<void> {
  const { memory } = context;
  await provideVolumes(context, await context.lvm.list(), overlaysNeeded(memory));
  await updateGates(context);
}

/** Forgets every write to the overlay, which leaves the disks as the claims have them. DRBD must be down. */
export async function emptyOverlay(context: Context): Promise<void> {
  await releaseBackings(context);
  await context.lvm.remove((await findStores(context)).map(({ lv }) => lv));
}

/** For gates that DRBD has yet to attach. Returns whether a broken overlay was given up for a full resync. */
export async function replaceBrokenOverlay(context: Context, view: View): Promise<boolean> {
  for (const { lv, gate } of await findStores(context)) {
    if ((await context.devices.overlayState(gate)) !== 'Broken') continue;
    const { overlay, fallback } = context.memory;
    if (ordersOf(view).isOwner && overlay?.set !== fallback)
      throw new Error(`Writes to the LV ${lv.name} have failed. Fail over to the other site.`);
    // The claims are all that is left of this copy.
    const wayBack = overlay?.whole ? overlaidSet(context.memory)?.name : undefined;
    await context.save({ metadata: 'Stale', hasData: false, fallback: fallback ?? wayBack });
    await emptyOverlay(context);
    return true;
  }
  return false;
}

/** The merge overwrites the claims, so a set that is kept first gets thin copies of them. */
async function copyClaimsOut(context: Context, set: string, volumes: ResourceVolume[]): Promise<void> {
  const { lvm, devices, memory } = context;
  const { storage, resourceName } = memory.intent.spec;
  for (const { number, backingClaimName: claim, sizeBytes } of volumes) {
    if (!claim) continue;
    const copy = { volumeGroup: storage.volumeGroup, name: snapshotMemberName(set, number) };
    const begun = (await ownVolumes(context, memory.intent)).find(({ name }) => name === copy.name);
    await makeRoom(lvm, storage, sizeBytes - (begun?.usedBytes ?? 0));
    if (begun) await lvm.activate([begun]);
    else
      await lvm.createThin({ ...copy, name: storage.thinPool }, copy.name, sizeBytes, ownerTag(resourceName));
    await lvm.makeDeviceFiles([copy]);
    const from = memory.loops[number]?.device ?? (await findClaimBacking(context, number, claim)).path;
    await devices.copyThinly(from, volumePath(copy), sizeBytes);
  }
}

/** Takes the merge a step further, and says whether it is over. */
export async function continueMerge(context: Context, { dialect, kernel }: View): Promise<boolean> {
  const { devices, lvm } = context;
  const { overlay, intent } = context.memory;
  if (!overlay) return true;
  // A job that was called off may still be laying this overlay.
  if (await context.background.isBusy()) return false;
  const stores = await findStores(context);
  const standing = (await ownGates(context, intent)).map(({ name }) => name);
  const gateless = stores
    .filter(({ gate }) => !kernel && !standing.includes(gate))
    .map(({ volume }) => volume);
  if (gateless.length > 0) await buildGates(context, gateless, dialect);

  const kept = overlaidSet(context.memory);
  if (kept) {
    const copyOut = (): Promise<void> => copyClaimsOut(context, kept.name, volumesIn(context.memory, kept));
    if ((await context.background.attend(`copy ${kept.name}`, copyOut)) === UNFINISHED) return false;
  }
  await context.save({ overlay: { ...overlay, merging: true } });
  await lvm.tag(
    stores.map(({ lv }) => lv).filter(({ tags }) => !tags.includes(MERGING_TAG)),
    MERGING_TAG,
  );

  // A gate that is linear again had finished its merge, and its store is empty.
  await updateGates(context);
  for (const { lv, gate } of stores) {
    const state = await devices.overlayState(gate);
    if (state === 'Broken') throw new Error(`The writes in the LV ${lv.name} cannot be merged into its PVC.`);
    if (state === 'Holding') return false;
  }
  for (const { overlay: merged, ...gate } of await ownGates(context, intent))
    if (merged) await devices.changeGate(gate);
  await lvm.remove(stores.map(({ lv }) => lv));
  await context.save({ overlay: undefined });
  return true;
}
