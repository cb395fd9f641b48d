// Adds, drops and grows volumes. Each function can be cut short and run again.
import type { ResourceVolume } from '@site-recovery/api';
import { dataVolumeName, gateName, metadataVolumeName, type Dialect } from '@site-recovery/drbd';
import { makeRoom } from '../node/pool';
import { findClaimBacking, refuseIfClaimsInUse } from './claims';
import type { Context } from './context';
import { withVolumes } from './intent';
import { sameVolume, volumesToDrop } from './layout';
import { buildGates, ownGates, ownVolumes, provideVolumes, releaseBackings, volumesNeeded } from './storage';

/** In short turns, because frozen writes may be waiting for this same loop to ask the witness. */
const ZEROING = { stepBytes: 128 * 2 ** 20, turnMs: 1_000 };

function wantedVolume({ memory }: Context, number: number): ResourceVolume {
  const volume = sameVolume(memory.wanted ?? [], { number });
  if (!volume) throw new Error(`The spec has no volume ${number}`);
  return volume;
}

/** Readies the LVs and checks the claim. From the moment that this is saved, the volume is one of DRBD's. */
export async function addVolume(context: Context, number: number): Promise<void> {
  const { intent, joining } = context.memory;
  const { resourceName, volumes, storage } = intent.spec;
  const volume = wantedVolume(context, number);
  const alone = withVolumes(intent, [volume]);
  if (volume.backingClaimName) {
    await refuseIfClaimsInUse(context, [volume.backingClaimName]);
    const { sizeBytes } = await findClaimBacking(context, number, volume.backingClaimName);
    if (sizeBytes !== volume.sizeBytes)
      throw new Error(`PVC ${volume.backingClaimName} holds ${sizeBytes} bytes, not ${volume.sizeBytes}.`);
  }

  const present = await context.lvm.list();
  const names = [dataVolumeName(resourceName, number), metadataVolumeName(resourceName, number)];
  // Old metadata could call the new volume UpToDate, and old data may be the last of its kind.
  const used = present.find(
    (lv) =>
      lv.volumeGroup === storage.volumeGroup && names.includes(lv.name) && (lv.usedBytes > 0 || !lv.active),
  );
  if (used) throw new Error(`The LV ${used.name} exists and may hold data. Rename or remove it.`);
  await makeRoom(context.lvm, storage, volume.backingClaimName ? 0 : volume.sizeBytes);
  await provideVolumes(context, present, volumesNeeded(alone));
  await context.save({ intent: withVolumes(intent, [...volumes, volume]), joining: [...joining, number] });
}

export async function attachJoining(context: Context, numbers: number[], dialect?: Dialect): Promise<void> {
  const { drbd, memory } = context;
  const { resourceName, volumes } = memory.intent.spec;
  await refuseIfClaimsInUse(context);
  await buildGates(
    context,
    volumes.filter(({ number }) => numbers.includes(number)),
    dialect,
  );
  for (const number of numbers) await drbd.createMetadataIfAbsent(resourceName, number);
  await drbd.adjust(resourceName);
  await context.save({ appliedConfig: memory.writtenConfig });
}

/** DRBD is down. A replica that was ever whole may be the last copy of its disk, so its LV stays. */
export async function dropVolumes(context: Context): Promise<void> {
  const { intent, joining, growing } = context.memory;
  const { resourceName, volumes } = intent.spec;
  const dropped = volumesToDrop(context.memory);
  const stays = (number: number): boolean => !sameVolume(dropped, { number });
  const spent = dropped.flatMap(({ number }) => [
    metadataVolumeName(resourceName, number),
    ...(joining.includes(number) ? [dataVolumeName(resourceName, number)] : []),
  ]);
  await releaseBackings(context);
  await context.lvm.remove((await ownVolumes(context, intent)).filter(({ name }) => spent.includes(name)));
  await context.save({
    intent: withVolumes(
      intent,
      volumes.filter(({ number }) => stays(number)),
    ),
    joining: joining.filter(stays),
    growing: growing.filter(({ number }) => stays(number)),
    zeroed: undefined,
    ...(dropped.some(({ holdsState }) => holdsState) && { stateCopy: undefined, formatting: undefined }),
  });
}

/**
 * New space on a Block claim can hold anything, and the other site has zeros there. A guest that computes parity
 * over it, or skips writing what reads as zeros, would be corrupt after a failover. Returns whether all is zeroed.
 */
async function zeroNewPart(context: Context, volume: ResourceVolume, device: string): Promise<boolean> {
  const { devices, memory } = context;
  const { number, sizeBytes } = volume;
  const name = gateName(memory.intent.spec.resourceName, number);
  const gate = (await ownGates(context, memory.intent)).find((candidate) => candidate.name === name);
  if (gate?.backing !== (await devices.numberOf(device)))
    throw new Error(`Disk ${volume.name} cannot grow, because its gate ${name} does not lie over its PVC.`);

  // No guest can have written past the gate's end, whatever this node remembers of the disk's size.
  let toBytes = Math.max(gate.sizeBytes, memory.zeroed?.number === number ? memory.zeroed.toBytes : 0);
  const endsAt = performance.now() + ZEROING.turnMs;
  while (toBytes < sizeBytes) {
    if (performance.now() > endsAt) {
      await context.save({ zeroed: { number, toBytes } });
      return false;
    }
    const fromBytes = toBytes;
    toBytes = Math.min(fromBytes + ZEROING.stepBytes, sizeBytes);
    await devices.zero(device, fromBytes, toBytes);
  }
  return true;
}

/** Returns whether the claim is ready for its new size. */
async function growClaim(context: Context, volume: ResourceVolume, claim: string): Promise<boolean> {
  const { number, name, sizeBytes } = volume;
  const backing = await findClaimBacking(context, number, claim);
  if (backing.isImage) {
    if (backing.sizeBytes < sizeBytes)
      await context.devices.extendFile(backing.path, backing.sizeBytes, sizeBytes);
    return true;
  }
  if (backing.sizeBytes < sizeBytes) {
    throw new Error(
      `Disk ${name} cannot grow to ${sizeBytes} bytes, because PVC ${claim} holds ${backing.sizeBytes}. Expand the PVC.`,
    );
  }
  return zeroNewPart(context, volume, backing.path);
}

/**
 * The new size is saved before any gate has it, so that no reboot builds a gate smaller than DRBD's device.
 * Returns false if it needs another turn.
 */
export async function growBacking(context: Context, number: number): Promise<boolean> {
  const { intent, growing } = context.memory;
  const volume = wantedVolume(context, number);
  const { sizeBytes } = sameVolume(intent.spec.volumes, volume) ?? volume;
  const claim = volume.backingClaimName;
  if (claim && !(await growClaim(context, volume, claim))) return false;
  const present = await context.lvm.list();
  const alone = withVolumes(intent, [volume]);
  if (!claim) await makeRoom(context.lvm, intent.spec.storage, volume.sizeBytes - sizeBytes);
  await provideVolumes(context, present, volumesNeeded(alone));

  const fromBytes = sameVolume(growing, volume)?.fromBytes ?? sizeBytes;
  await context.save({
    intent: withVolumes(
      intent,
      intent.spec.volumes.map((it) => (it.number === number ? volume : it)),
    ),
    growing: [...growing.filter((it) => it.number !== number), { number, fromBytes }],
    zeroed: undefined,
  });
  return true;
}

export async function growGates(context: Context, dialect?: Dialect): Promise<void> {
  const { devices, memory } = context;
  const { resourceName, volumes } = memory.intent.spec;
  const gates = await ownGates(context, memory.intent);
  for (const { number, sizeBytes, backingClaimName } of volumes.filter((it) =>
    sameVolume(memory.growing, it),
  )) {
    const gate = gates.find(({ name }) => name === gateName(resourceName, number));
    if (!gate) throw new Error(`The gate ${gateName(resourceName, number)} is gone`);
    const loop = memory.loops[number]?.device;
    if (loop) await devices.refreshLoop(loop);
    if (gate.sizeBytes < sizeBytes) await devices.changeGate({ ...gate, sizeBytes });
    if (dialect === '8.4' && !backingClaimName) await devices.limitDiscards(gate.name);
  }
  await context.save({ growing: memory.growing.map((growth) => ({ ...growth, gateGrown: true })) });
}

export async function growDevices({ drbd, memory }: Context): Promise<void> {
  for (const { minor } of memory.intent.placement.minors.filter((it) => sameVolume(memory.growing, it)))
    await drbd.grow(minor);
}
