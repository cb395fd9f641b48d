// Each function can be cut short and run again.
import { createHash, randomBytes } from 'node:crypto';
import { snapshotMemberName } from '@site-recovery/api';
import { dataVolumeName, ownerTag, resourceFolder } from '@site-recovery/drbd';
import { readModule } from '../node/module';
import type { Context } from '../replica/context';
import { backingClaims, type Intent } from '../replica/intent';
import { disksBytes, newMemory, saveMemory, setOfMember } from '../replica/memory';
import { wasLeftWhole } from '../replica/rules/snapshot-state';
import { ownVolumes, releaseBackings } from '../replica/storage';
import {
  inheritedSnapshots,
  isIrreplaceable,
  isKeptForGood,
  keptStores,
  partingSnapshots,
  servesPeer,
  unfinishedCopies,
} from './decide';

/** Stops DRBD and lets go of the backings. It touches no LV, so a failed disk cannot hold it up. */
export async function letGo(context: Context, allowDrbd8: boolean): Promise<void> {
  const { drbd, helper } = context;
  const { spec, placement } = context.memory.intent;
  const { loaded, dialect = '9' } = await readModule(context, allowDrbd8);
  const kernel = loaded ? await drbd.freshStateOf(spec.resourceName) : undefined;
  if (kernel) {
    if (servesPeer(kernel))
      throw new Error('The other site’s disk has failed, and the VM runs on this copy. It stays connected.');
    await context.save({ attachedInBoot: undefined });
    // A node that was cut off while it ran the VM never heard that it had lost it.
    if (kernel.role === 'Primary') await drbd.forceDemote(kernel, dialect);
    const fencing = (await helper.read()).calls.filter(({ event }) => event === 'fence-peer');
    for (const { id } of fencing) await helper.dismiss(id);
    await helper.whileClosingLink(drbd, () => drbd.down(spec.resourceName));
  }
  await releaseBackings(context);
  await helper.close(placement.minors.map(({ minor }) => minor));
}

async function removeSpentVolumeSnapshots({ cluster, memory }: Context): Promise<void> {
  if (backingClaims(memory.intent).length === 0) return;
  await cluster.removeSnapshots(memory.intent, (name) => !isKeptForGood(memory, name));
}

/** Removes the copy, and gives the LVs that had to stay. */
export async function sweep(context: Context): Promise<string[]> {
  const { memory, lvm, host } = context;
  const volumes = await ownVolumes(context, memory.intent);
  const kept = volumes.filter(({ name }) => isIrreplaceable(memory, name));
  await context.save({ hasData: false, intact: undefined, metadata: 'Stale' });
  await removeSpentVolumeSnapshots(context);
  await lvm.remove(volumes.filter((volume) => !kept.includes(volume)));
  // A later copy on this node must know what they are.
  if (kept.length === 0) await host.remove(resourceFolder(memory.intent.spec.resourceName));
  return kept.map(({ name }) => name);
}

async function keepInSnapshots(context: Context, successor: Intent): Promise<void> {
  const { memory, lvm, helper } = context;
  const { resourceName, volumes } = memory.intent.spec;
  const purpose = partingSnapshots(memory, await helper.read());
  if (!purpose) return;
  const name = `${resourceName}-s${createHash('sha256').update(successor.uid).digest('hex').slice(0, 8)}`;
  const present = await ownVolumes(context, memory.intent);
  for (const { number } of volumes) {
    const origin = present.find((volume) => volume.name === dataVolumeName(resourceName, number));
    const member = snapshotMemberName(name, number);
    if (origin && !present.some((volume) => volume.name === member))
      await lvm.snapshot(origin, member, ownerTag(resourceName));
  }
  const createdAt = new Date().toISOString();
  await context.save({
    snapshots: [
      ...memory.snapshots,
      { name, purpose, createdAt, writeMark: 'unknown', sizeBytes: disksBytes(memory) },
    ],
    fallback: purpose === 'BeforeResync' ? name : memory.fallback,
    wroteAlone: undefined,
    awaitsRepair: undefined,
    intact: undefined,
    hasData: false,
  });
}

/** Leaves the node with no data and no metadata of the resource, so that nothing old can pass for current. */
export async function makeWay(context: Context, successor: Intent): Promise<void> {
  await keepInSnapshots(context, successor);
  await context.save({ hasData: false, metadata: 'Stale' });
  const { memory } = context;
  const volumes = await ownVolumes(context, memory.intent);
  const whole = volumes.map(({ name }) => name).filter((name) => !unfinishedCopies(memory).includes(name));
  const snapshots = inheritedSnapshots(memory, whole);
  const members = whole.filter((name) => snapshots.some((set) => set.name === setOfMember(name)));
  const kept = [...members, ...keptStores(memory)];
  await context.lvm.remove(volumes.filter(({ name }) => !kept.includes(name)));
  await removeSpentVolumeSnapshots(context);
  await saveMemory(context.host, {
    ...newMemory(successor, randomBytes(16).toString('hex'), false),
    snapshots,
  });
}

/**
 * Takes the old copy up again after a re-seed that did not end. The owner's bitmap has since served the other copy,
 * so the metadata is made anew, and the data is a way back from a full resync.
 */
export async function resume({ host, helper, memory }: Context, successor: Intent): Promise<void> {
  const { snapshots, fallback, overlay, litter, wroteAlone, awaitsRepair } = memory;
  await saveMemory(host, {
    ...newMemory(successor, randomBytes(16).toString('hex'), false),
    ...{ snapshots, fallback, overlay, litter, wroteAlone, awaitsRepair },
    intact: wasLeftWhole(memory, await helper.read()) || undefined,
  });
}
