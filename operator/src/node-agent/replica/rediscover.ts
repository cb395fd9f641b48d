import type { KeptSnapshot } from '@site-recovery/api';
import { MERGING_TAG, type LogicalVolume } from '@site-recovery/drbd';
import { setOfMember, type Memory, type SnapshotSet } from './memory';

interface Findings {
  volumes: Pick<LogicalVolume, 'name' | 'tags'>[];
  volumeSnapshots: string[];
  /** If not, an overlay's store is of a copy that a re-seed has replaced. */
  hasClaims: boolean;
  /** What the node last reported, if the API server still has that. */
  reported?: KeptSnapshot[];
  now: Date;
}

/** The snapshots of a node that has lost its state. A set that nothing describes may be the only copy of some writes. */
export function rediscoverSnapshots({
  volumes,
  volumeSnapshots,
  hasClaims,
  reported = [],
  now,
}: Findings): Pick<Memory, 'snapshots' | 'fallback' | 'overlay'> {
  const stores = volumes.filter(({ name }) => name.includes('-overlay-'));
  const overlaid = stores[0]?.name.replace(/-overlay-\d+$/, '');
  const members = [...volumes.map(({ name }) => name), ...volumeSnapshots];
  const merging = stores.some(({ tags }) => tags.includes(MERGING_TAG)) || undefined;
  const names = new Set([...members.map(setOfMember), merging ? undefined : overlaid]);

  const snapshots = [...names].flatMap((name): SnapshotSet[] => {
    if (name === undefined) return [];
    const known = reported.find((set) => set.name === name);
    const { purpose = 'Diverged', createdAt = now.toISOString(), sizeBytes } = known ?? {};
    const own = members.filter((member) => member.startsWith(`${name}-`));
    const numbers = new Set(own.map((member) => Number(member.split('-').at(-1))));
    return [{ name, purpose, createdAt, sizeBytes, writeMark: 'unknown', volumes: [...numbers] }];
  });
  const inUse = reported.find((set) => set.inUse && names.has(set.name))?.name;
  return {
    snapshots,
    fallback: merging && inUse === overlaid ? undefined : inUse,
    overlay: overlaid !== undefined && hasClaims ? { set: overlaid, merging } : undefined,
  };
}
