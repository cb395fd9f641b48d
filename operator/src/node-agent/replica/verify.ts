import type { Context } from './context';
import type { Extent } from './extents';
import type { Memory } from './memory';
import type { View } from './view';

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

/** The rest is as after any loss of the link: the standby takes its snapshot, and the reconnect resyncs. */
async function beginRepair(context: Context): Promise<void> {
  const { intent, scan, differences = [] } = context.memory;
  if (!scan) return;
  await context.drbd.partForResync(intent.spec.resourceName);
  const parted = { at: new Date().toISOString(), standbySnapshot: intent.spec.verification?.standbySnapshot };
  await context.save({ scan: { ...scan, todo: differences, repairs: scan.repairs + 1, parted } });
}

export async function performVerify(action: VerifyAction, context: Context, view: View): Promise<void> {
  if (action.type === 'compare') return compare(context, view, action.part);
  if (action.type === 'begin-repair') return beginRepair(context);
  // DRBD 8.4 has no net options while it stands alone, and takes the file's when it connects.
  const hasOptions = view.dialect !== '8.4' || view.kernel?.connection !== 'StandAlone';
  if (hasOptions) await context.drbd.useChecksums(context.memory.intent.spec.resourceName, false);
  await context.save({ checksums: action.leaving });
}
