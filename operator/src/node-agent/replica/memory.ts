import { resourceVolume, snapshotPurpose, type ResourceVolume } from '@site-recovery/api';
import { resourceFolder, type Host } from '@site-recovery/drbd';
import { z } from 'zod';
import { backingClaims, parseIntent, type Intent } from './intent';
import { verificationMemory } from './scan';

const flag = z.boolean().optional();

/** One snapshot of each volume. */
const snapshotSet = z.object({
  name: z.string(),
  purpose: snapshotPurpose,
  createdAt: z.string(),
  /** How much had been written to the disks when it was begun. */
  writeMark: z.string(),
  sizeBytes: z.int().optional(),
  /** All, if absent. A volume that was still being added is left out. */
  volumes: z.array(z.int()).optional(),
});
export type SnapshotSet = z.infer<typeof snapshotSet>;

const memory = z.object({
  /**
   * The newest that was seen, so that a restarted agent can work while its API server is away. Its volumes and
   * their sizes are those that DRBD has been given.
   */
  intent: z.unknown().transform((saved, context): Intent => {
    const intent = parseIntent(saved);
    if (!intent) context.addIssue('The saved resource has no placement');
    return intent ?? z.NEVER;
  }),
  /** The spec's own volumes, once DRBD has been given some. */
  wanted: z.array(resourceVolume).optional(),
  /** Volumes that were added later, and have not yet been whole here. */
  joining: z.array(z.int()).default([]),
  /** Volumes whose backing has grown, until DRBD has taken the new size. */
  growing: z.array(z.object({ number: z.int(), fromBytes: z.int(), gateGrown: flag })).default([]),
  /** How far the new part of an expanded Block claim has been zeroed. */
  zeroed: z.object({ number: z.int(), toBytes: z.int() }).optional(),

  incarnation: z.string(),
  request: z
    .object({
      number: z.int(),
      epoch: z.int(),
      reason: z.enum(['PeerLost', 'PeerDiskBehind', 'Promotion']),
      bootId: z.string(),
      call: z.string().optional(),
      spent: flag,
      askedAt: z.string(),
    })
    .optional(),
  released: z.int().optional(),
  overridden: z.object({ number: z.int(), reason: z.string(), at: z.string() }).optional(),

  /** Stale is to be overwritten. Inherited was found on the node, and is kept if DRBD accepts it. */
  metadata: z.enum(['Stale', 'Inherited', 'Valid']),
  hasData: z.boolean(),
  /** The data is whole, though the metadata had to be made anew. It ends with the snapshots of that data. */
  intact: flag,
  diskLost: flag,
  unverified: flag,
  /** The boot in which every disk was attached. Only then is a missing disk a lost one. */
  attachedInBoot: z.string().optional(),
  /** DRBD 8.4 changes the role of one volume at a time, and reports only the highest. */
  changingRole: z.enum(['Primary', 'Secondary']).optional(),
  /** Digests of the resource file on disk, and of the one that the kernel was given. */
  writtenConfig: z.string().optional(),
  appliedConfig: z.string().optional(),
  /** Absent in the state of release 0.2.0, until DRBD is next down. */
  largeActivityLog: flag,
  /** By backing claim: the PersistentVolume that the metadata describes. */
  boundVolumes: z.record(z.string(), z.string()).default({}),
  /** By volume: the disk.img that a loop device was made for, noted before it was. */
  loops: z.record(z.string(), z.object({ image: z.string(), device: z.string().optional() })).default({}),

  /** The copy may hold acknowledged writes that the peer lacks. */
  wroteAlone: flag,
  /** A verification has found this standby's copy to differ, and a resync would overwrite what differs. */
  awaitsRepair: flag,
  /** The `status.claimUsers.count` that has been acted on. */
  claimUses: z.int().optional(),
  /** It stood down holding no such writes. */
  stoodDownClean: flag,
  /** The newest epoch in which it was in sync with the owner as Primary. */
  followedEpoch: z.int().optional(),

  snapshots: z.array(snapshotSet).default([]),
  /** The one of `snapshots` that is a whole copy from before the present resync. */
  fallback: z.string().optional(),
  /** A Diverged set covers the present divergence. */
  divergenceKept: flag,
  taking: snapshotSet.extend({ whole: z.boolean(), made: flag }).optional(),
  /** The set for which the claims have, or may have, an overlay. Once `merging`, they are no longer that set. */
  overlay: z.object({ set: z.string(), whole: flag, merging: flag }).optional(),
  /** Sets that are to be removed. */
  litter: z.array(z.string()).default([]),
  restore: z.enum(['Begun', 'Done']).optional(),

  stateCopy: z.enum(['CopyingIn', 'Copied', 'CopyingBack', 'Returned']).optional(),
  /** The state's LV was found blank, so all that it holds is an unfinished copy of this agent's. */
  formatting: flag,
  /** What the copy was when DRBD left it, at the site that owned the VM. */
  leftAs: z.enum(['Whole', 'Torn']).optional(),
  /** Volumes whose LVs have become the user's. */
  handedOver: z.array(z.int()).default([]),

  ...verificationMemory,
});

/** What a node remembers of one resource across restarts and reboots. */
export type Memory = z.infer<typeof memory>;

const pathOf = (resource: string): string => `${resourceFolder(resource)}/state.json`;

export async function loadMemory(host: Host, resource: string): Promise<Memory | undefined> {
  const text = await host.readFile(pathOf(resource));
  if (text === undefined) return undefined;
  try {
    const saved = memory.parse(JSON.parse(text));
    // Release 0.2.0 made the copy that a re-seed had replaced the fallback, and gave that set no write mark.
    return fallbackSet(saved)?.writeMark === '' ? { ...saved, fallback: undefined } : saved;
  } catch (cause) {
    throw new Error(
      `${pathOf(resource)} is damaged. Remove it and restart the agent; no data is lost by that.`,
      { cause },
    );
  }
}

export async function saveMemory(host: Host, next: Memory): Promise<void> {
  await host.writeFile(pathOf(next.intent.spec.resourceName), JSON.stringify(next, undefined, 2), {
    mode: 0o600,
  });
}

export function fallbackSet({ snapshots, fallback }: Memory): SnapshotSet | undefined {
  return snapshots.find(({ name }) => name === fallback);
}

/** The set that the claims beneath the overlay still are. */
export function overlaidSet({ snapshots, overlay }: Memory): SnapshotSet | undefined {
  return snapshots.find(({ name }) => name === overlay?.set && !overlay.merging);
}

/** Those of DRBD's volumes that a set holds. */
export function volumesIn(
  { intent }: Memory,
  set: Pick<SnapshotSet, 'volumes'> | undefined,
): ResourceVolume[] {
  return intent.spec.volumes.filter(({ number }) => set?.volumes?.includes(number) ?? true);
}

/** The set that a thin snapshot or a VolumeSnapshot of this name belongs to. */
export function setOfMember(name: string): string | undefined {
  return /^(sr-[0-9a-f]{16}-s[0-9a-f]+)-\d+$/.exec(name)?.[1];
}

export function disksBytes({ intent }: Memory): number {
  return intent.spec.volumes.reduce((sum, { sizeBytes }) => sum + sizeBytes, 0);
}

/** `inherited` says that the node already has metadata volumes for this resource. */
export function newMemory(intent: Intent, incarnation: string, inherited: boolean): Memory {
  const copy = inherited
    ? { metadata: 'Inherited' as const, hasData: true, unverified: true }
    : { metadata: 'Stale' as const, hasData: false };
  // A reinstalled node cannot know what its claims hold, so it keeps that before any resync.
  const wroteAlone =
    (!inherited && intent.spec.state === 'Up' && backingClaims(intent).length > 0) || undefined;
  const lists = { snapshots: [], litter: [], joining: [], growing: [], handedOver: [] };
  return {
    intent,
    incarnation,
    ...copy,
    wroteAlone,
    largeActivityLog: true,
    boundVolumes: {},
    loops: {},
    ...lists,
  };
}
