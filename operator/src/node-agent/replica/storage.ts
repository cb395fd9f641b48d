// The stack beneath DRBD: LVs, loop devices and gates. Each function can be cut short and run again.
import type { ResourceVolume } from '@site-recovery/api';
import {
  dataVolumeName,
  gateName,
  isOwnVolume,
  metadataBytes,
  metadataVolumeName,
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

export function volumesNeeded({ spec }: Intent): { name: string; sizeBytes: number; holdsData?: boolean }[] {
  return spec.volumes.flatMap(({ number, sizeBytes, backingClaimName }) => [
    ...(backingClaimName
      ? []
      : [{ name: dataVolumeName(spec.resourceName, number), sizeBytes, holdsData: true }]),
    { name: metadataVolumeName(spec.resourceName, number), sizeBytes: metadataBytes(sizeBytes) },
  ]);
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

export function findPool({ spec: { storage } }: Intent, present: LogicalVolume[]): LogicalVolume | undefined {
  return present.find(
    (lv) => lv.isThinPool && lv.volumeGroup === storage.volumeGroup && lv.name === storage.thinPool,
  );
}

export function noPool({ spec: { storage } }: Intent): string {
  return `The node has no thin pool ${storage.volumeGroup}/${storage.thinPool}. Create or activate it.`;
}

/** A thin LV takes nothing at first, but a pool that fills later detaches every disk in it. */
export function requireRoom(intent: Intent, present: LogicalVolume[], bytes: number): void {
  const pool = findPool(intent, present);
  if (!pool) throw new Error(noPool(intent));
  const path = `${pool.volumeGroup}/${pool.name}`;
  if (bytes > 0 && !pool.zeroesNewBlocks) throw new Error(notZeroing(path));
  const freeBytes = pool.sizeBytes - pool.usedBytes;
  if (freeBytes < bytes)
    throw new Error(`The thin pool ${path} has ${freeBytes} bytes free, and ${bytes} are needed. Extend it.`);
}

/** The rest of a newly written block would hold old data, where the other site has zeros. */
export function notZeroing(pool: string): string {
  return `The thin pool ${pool} does not zero new blocks. Run: lvchange --zero y ${pool}`;
}

export async function provideVolumes(
  { lvm, memory }: Context,
  present: LogicalVolume[],
  intent = memory.intent,
): Promise<void> {
  const { volumeGroup, thinPool } = intent.spec.storage;
  const inactive = [];
  for (const { name, sizeBytes } of volumesNeeded(intent)) {
    const found = present.find((volume) => volume.volumeGroup === volumeGroup && volume.name === name);
    if (!found)
      await lvm.createThin(
        { volumeGroup, name: thinPool },
        name,
        sizeBytes,
        ownerTag(intent.spec.resourceName),
      );
    else if (found.sizeBytes < sizeBytes) await lvm.extend(found, sizeBytes);
    if (found && !found.active) inactive.push(found);
  }
  await lvm.activate(inactive);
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
  const { intent } = context.memory;
  const { volumeGroup } = intent.spec.storage;
  await context.lvm.makeDeviceFiles(volumesNeeded(intent).map(({ name }) => ({ volumeGroup, name })));

  const gates = await ownGates(context, intent);
  for (const volume of volumes) {
    const name = gateName(intent.spec.resourceName, volume.number);
    await releaseBacking(context, volume.number, gates);
    const backing = await devices.numberOf(await findBacking(context, volume));
    await devices.createGate({ name, sizeBytes: volume.sizeBytes, backing });
    await devices.exposeGate(name);
    if (dialect === '8.4' && !volume.backingClaimName) await devices.limitDiscards(name);
  }
}
