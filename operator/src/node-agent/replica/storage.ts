// The stack beneath DRBD: LVs, loop devices and gates. Each function can be cut short and run again.
import type { ResourceVolume } from '@site-recovery/api';
import {
  dataVolumeName,
  gateName,
  isOwnVolume,
  MERGING_TAG,
  metadataBytes,
  metadataVolumeName,
  overlayBytes,
  overlayVolumeName,
  ownerTag,
  volumePath,
  type Dialect,
  type Gate,
  type LogicalVolume,
} from '@site-recovery/drbd';
import { findClaimBacking } from './claims';
import type { Context, Machine } from './context';
import type { Intent } from './intent';
import { isSeeding } from './layout';
import { overlaidSet, volumesIn, type Memory } from './memory';

interface Need {
  name: string;
  sizeBytes: number;
  holdsData?: boolean;
}

export function volumesNeeded({ spec }: Intent): Need[] {
  return spec.volumes.flatMap(({ number, sizeBytes, backingClaimName }) => [
    ...(backingClaimName
      ? []
      : [{ name: dataVolumeName(spec.resourceName, number), sizeBytes, holdsData: true }]),
    { name: metadataVolumeName(spec.resourceName, number), sizeBytes: metadataBytes(sizeBytes) },
  ]);
}

/** The stores of the overlay of the set that is being taken, or that the claims still are. */
export function overlaysNeeded(memory: Memory): Need[] {
  const set = memory.taking?.name === memory.overlay?.set ? memory.taking : overlaidSet(memory);
  return volumesIn(memory, set).flatMap(({ number, sizeBytes, backingClaimName }) =>
    set && backingClaimName
      ? { name: overlayVolumeName(set.name, number), sizeBytes: overlayBytes(sizeBytes), holdsData: true }
      : [],
  );
}

/** The LVs that this agent made for the resource. */
export async function ownVolumes({ lvm }: Machine, intent: Intent): Promise<LogicalVolume[]> {
  return ownAmong(await lvm.list(), intent);
}

export function ownAmong(present: LogicalVolume[], { spec }: Intent): LogicalVolume[] {
  return present.filter(
    (volume) =>
      volume.volumeGroup === spec.storage.volumeGroup &&
      volume.name.startsWith(`${spec.resourceName}-`) &&
      isOwnVolume(volume),
  );
}

export async function ownGates({ devices }: Machine, { spec }: Intent): Promise<Gate[]> {
  return (await devices.gates()).filter(({ name }) => name.startsWith(`${spec.resourceName}-gate-`));
}

export async function provideVolumes(
  { lvm, memory }: Context,
  present: LogicalVolume[],
  needs: Need[],
): Promise<void> {
  const { storage, resourceName } = memory.intent.spec;
  const { volumeGroup, thinPool } = storage;
  const inactive = [];
  for (const { name, sizeBytes } of needs) {
    const found = present.find((volume) => volume.volumeGroup === volumeGroup && volume.name === name);
    if (!found)
      await lvm.createThin({ volumeGroup, name: thinPool }, name, sizeBytes, ownerTag(resourceName));
    else if (found.sizeBytes < sizeBytes) await lvm.extend(found, sizeBytes);
    if (found && !found.active) inactive.push(found);
  }
  await lvm.activate(inactive);
}

export async function overlayOf(
  { lvm, devices }: Context,
  store: LogicalVolume,
): Promise<NonNullable<Gate['overlay']>> {
  if (!store.active) await lvm.activate([store]);
  await lvm.makeDeviceFiles([store]);
  return { store: await devices.numberOf(volumePath(store)), merging: store.tags.includes(MERGING_TAG) };
}

async function loopOver(
  context: Context,
  { number: volume, sectorBytes }: ResourceVolume,
  image: string,
): Promise<string> {
  const note = (device?: string): Promise<void> =>
    context.save({ loops: { ...context.memory.loops, [volume]: { image, device } } });
  await note();
  const [existing] = await context.devices.loopsOver(image);
  const device = existing ?? (await context.devices.createLoop(image, sectorBytes));
  await note(device);
  return device;
}

async function findBacking(context: Context, volume: ResourceVolume): Promise<string> {
  const { storage, resourceName } = context.memory.intent.spec;
  const claim = volume.backingClaimName;
  if (!claim)
    return volumePath({
      volumeGroup: storage.volumeGroup,
      name: dataVolumeName(resourceName, volume.number),
    });

  const { volumeName, path, isImage, sizeBytes } = await findClaimBacking(context, volume.number, claim);
  const { boundVolumes, metadata } = context.memory;
  const described = new Map(Object.entries(boundVolumes)).get(claim) ?? volumeName;
  if (metadata !== 'Stale' && described !== volumeName) {
    throw new Error(
      `PVC ${claim} is now bound to ${volumeName}, but DRBD’s metadata describes ${described}. Bind it back, or unprotect the VM.`,
    );
  }
  await context.save({ boundVolumes: { ...boundVolumes, [claim]: volumeName } });
  // A claim may have been expanded since. But the first copy must be all of it.
  if (sizeBytes < volume.sizeBytes || (isSeeding(context.memory, volume) && sizeBytes !== volume.sizeBytes)) {
    throw new Error(
      `PVC ${claim} holds ${sizeBytes} bytes, but the disk has ${volume.sizeBytes}. Unprotect the VM and protect it again.`,
    );
  }
  return isImage ? loopOver(context, volume, path) : path;
}

async function releaseBacking(context: Context, volume: number, gates: Gate[]): Promise<void> {
  const { devices, host } = context;
  const gate = gates.find(({ name }) => name === gateName(context.memory.intent.spec.resourceName, volume));
  const { [volume]: loop, ...otherLoops } = context.memory.loops;
  if (gate) {
    // While the gate stands on it, the number cannot have passed to someone else's loop device.
    if (loop?.device && (await host.stat(loop.device))?.device === gate.backing)
      await devices.releaseLoop(loop.device);
    await devices.removeGate(gate.name);
  }
  if (!loop) return;
  if (await host.stat(loop.image)) {
    for (const device of await devices.loopsOver(loop.image)) await devices.releaseLoop(device);
  }
  await context.save({ loops: otherLoops });
}

export async function releaseBackings(context: Context): Promise<void> {
  const { intent } = context.memory;
  const gates = await ownGates(context, intent);
  for (const { number } of intent.spec.volumes) await releaseBacking(context, number, gates);
}

/** Puts a gate over each volume's backing, found anew. DRBD must not be attached to these volumes. */
export async function buildGates(
  context: Context,
  volumes: ResourceVolume[],
  dialect?: Dialect,
): Promise<void> {
  const { devices } = context;
  const { intent, overlay } = context.memory;
  const { volumeGroup } = intent.spec.storage;
  await context.lvm.makeDeviceFiles(volumesNeeded(intent).map(({ name }) => ({ volumeGroup, name })));

  const gates = await ownGates(context, intent);
  const present = overlay ? await ownVolumes(context, intent) : [];
  for (const volume of volumes) {
    const name = gateName(intent.spec.resourceName, volume.number);
    await releaseBacking(context, volume.number, gates);
    const backing = await devices.numberOf(await findBacking(context, volume));
    const store = present.find((lv) => lv.name === overlayVolumeName(overlay?.set ?? '', volume.number));
    const over = store && (await overlayOf(context, store));
    await devices.createGate({ name, sizeBytes: volume.sizeBytes, backing, overlay: over });
    await devices.exposeGate(name);
    if (dialect === '8.4' && !volume.backingClaimName) await devices.limitDiscards(name);
  }
}
