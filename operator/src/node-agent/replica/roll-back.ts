// Going back to the snapshots from before a resync. DRBD is down, and each step can be started over.
import { snapshotMemberName, type ResourceVolume } from '@site-recovery/api';
import { dataVolumeName, ownerTag } from '@site-recovery/drbd';
import { findClaimBacking, findHeldClaim, refuseIfClaimsInUse } from './claims';
import type { Context } from './context';
import { sameVolume } from './layout';
import { emptyOverlay } from './overlay';
import { ownVolumes } from './storage';

async function replaceThinVolumes(context: Context, set: string, volumes: ResourceVolume[]): Promise<void> {
  if (volumes.length === 0) return;
  const { intent } = context.memory;
  const { resourceName } = intent.spec;
  const present = await ownVolumes(context, intent);
  const pairs = volumes.map(({ number }) => {
    const name = snapshotMemberName(set, number);
    const snapshot = present.find((volume) => volume.name === name);
    if (!snapshot) throw new Error(`The snapshot ${name} is gone, so there is nothing to go back to.`);
    return { snapshot, data: dataVolumeName(resourceName, number) };
  });
  await context.lvm.remove(present.filter(({ name }) => pairs.some(({ data }) => data === name)));
  for (const { snapshot, data } of pairs)
    await context.lvm.createFromSnapshot(snapshot, data, ownerTag(resourceName));
}

/** The workload manager attaches a PVC of each VolumeSnapshot, named as it is, to this node. */
async function copyOntoClaims(context: Context, set: string, volumes: ResourceVolume[]): Promise<void> {
  const { intent, boundVolumes, growing } = context.memory;
  const copies = [];
  for (const { number, backingClaimName: claim, sizeBytes } of volumes) {
    if (!claim) continue;
    const name = snapshotMemberName(set, number);
    if (!intent.restore?.podUid)
      throw new Error(intent.restore?.problem ?? `Waiting for a PVC of VolumeSnapshot ${name}.`);
    const from = await findHeldClaim(context, name, intent.restore.podUid);
    const to = await findClaimBacking(context, number, claim);
    // The disk may have begun to grow since the snapshot was taken.
    const leastBytes = sameVolume(growing, { number })?.fromBytes ?? sizeBytes;
    if (from.sizeBytes < leastBytes || to.sizeBytes < sizeBytes) {
      throw new Error(`PVC ${name} or ${claim} holds less than the disk’s ${sizeBytes} bytes.`);
    }
    if (!Object.values(boundVolumes).includes(to.volumeName)) {
      throw new Error(
        `PVC ${claim} is now bound to ${to.volumeName}, which this VM never used. Bind it back.`,
      );
    }
    copies.push({ from: from.path, to: to.path, sizeBytes: Math.min(from.sizeBytes, sizeBytes) });
  }
  for (const { from, to, sizeBytes } of copies) {
    await refuseIfClaimsInUse(context);
    await context.devices.copy(from, to, sizeBytes);
  }
}

export async function rollBack(context: Context, set: string): Promise<void> {
  const { volumes } = context.memory.intent.spec;
  if (context.memory.overlay?.set === set) await emptyOverlay(context);
  else await copyOntoClaims(context, set, volumes);
  await replaceThinVolumes(
    context,
    set,
    volumes.filter(({ backingClaimName }) => !backingClaimName),
  );
}
