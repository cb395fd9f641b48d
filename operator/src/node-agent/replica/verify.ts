import type { Context } from './context';
import type { Extent } from './extents';
import type { Memory } from './memory';
import { volumesOf, type View } from './view';

export type VerifyAction =
  | { type: 'compare'; part: Extent }
  | { type: 'begin-repair' }
  | { type: 'lift-checksums'; leaving: Memory['checksums'] };

async function compare(context: Context, view: View, part: Extent): Promise<void> {
  const { drbd, memory } = context;
  const resource = memory.intent.spec.resourceName;
  const volume = view.kernel?.volumes.find(({ number }) => number === part.volume);
  if (!memory.scan || !volume) return;
  await drbd.useChecksums(resource, true);
  await drbd.verify(resource, volume, part);
  // Only afterwards: a part that DRBD refused must never count as compared.
  await context.save({ scan: { ...memory.scan, current: { ...part, session: view.linkSession } } });
}

/**
 * The first round closes the link, so that the standby can snapshot all of its disks at one moment, and the
 * reconnect resyncs. DRBD 9 does that only for a volume that was written meanwhile. So its later rounds ask for
 * the resync outright, while the standby still keeps that snapshot.
 */
async function beginRepair(context: Context, view: View): Promise<void> {
  const { intent, scan, differences = [] } = context.memory;
  const { resourceName, verification } = intent.spec;
  if (!scan) return;
  if (view.dialect === '9' && scan.repairs > 0 && verification?.standbySnapshot) {
    const marked = volumesOf(view).filter(({ outOfSyncKiB }) => outOfSyncKiB > 0);
    for (const { number } of marked) await context.drbd.resyncMarked(resourceName, number);
  } else {
    await context.drbd.disconnect(resourceName);
  }
  await context.save({ scan: { ...scan, todo: differences, repairs: scan.repairs + 1 } });
}

export async function performVerify(action: VerifyAction, context: Context, view: View): Promise<void> {
  if (action.type === 'compare') return compare(context, view, action.part);
  if (action.type === 'begin-repair') return beginRepair(context, view);
  // DRBD 8.4 has no net options while it stands alone, and takes the file's when it connects.
  const hasOptions = view.dialect !== '8.4' || view.kernel?.connection !== 'StandAlone';
  if (hasOptions) await context.drbd.useChecksums(context.memory.intent.spec.resourceName, false);
  await context.save({ checksums: action.leaving });
}
