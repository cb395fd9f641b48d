import type {
  Dialect,
  Gate,
  HelperFiles,
  LogicalVolume,
  ResourceStatus,
  ResyncPolicy,
  UnflushedResync,
  VolumeStatus,
} from '@site-recovery/drbd';
import { wantsUp } from './intent';
import { volumesToDrop } from './layout';
import { fallbackSet, volumesIn, type Memory } from './memory';
import type { VerifyAction } from './verify';
import type { Answer, History, Orders, Sight } from './witness';

/** Everything that a decision may depend on. */
export interface View {
  memory: Memory;
  now: Date;
  bootId: string;
  /** A name for the next set of snapshots. */
  unusedName: string;
  /** Why DRBD must not be started or promoted on this node. */
  nodeProblem?: string;
  dialect?: Dialect;
  /** Read before the kernel's state. */
  helper: HelperFiles;
  /** Undefined while DRBD is down. */
  kernel?: ResourceStatus;
  /** Read only while DRBD is down. */
  inventory?: { volumes: LogicalVolume[]; gates: Gate[] };
  /** The digest of the wanted resource file. Undefined without the peer's address or the zone's secret. */
  config?: string;
  /** How many replicas the node has. */
  crowd?: number;
  /** Whether the witness is sending this site new orders for a crowd of VMs. */
  manyAreMoving?: boolean;
  /** Whether the thin pool is nearly full, and cannot grow. */
  poolIsFull?: boolean;
  recent: Recent;
  /** Changes whenever the link may have been lost. */
  linkSession: string;
}

/** What only the running process knows. Forgetting it costs time, never data. */
export interface Recent {
  /** Attempts to connect in this epoch and role since the link was last up. */
  connects: number;
  frozenWithoutCallMs: number;
  disklessMs: number;
}

export type Action =
  | { type: 'remember'; what: string; changes: Partial<Memory> }
  | { type: 'configure' | 'adjust' | 'provide-volumes' | 'bring-up' | 'reattach' | 'take-down' }
  | { type: 'release-backings' | 'remove' | 'cut-link' | 'demote' | 'stand-down' | 'end-promotion' }
  | { type: 'take-snapshots' | 'remove-snapshots' | 'merge-overlay' | 'roll-back' }
  | { type: 'attach-joining' | 'drop-volumes' | 'grow-gates' | 'grow-devices' }
  | { type: 'copy-state-in' | 'copy-state-back' | 'hand-over' }
  | { type: 'add-volume' | 'grow-backing'; number: number }
  | { type: 'dismiss-call'; call: string }
  | { type: 'flush'; resyncs: UnflushedResync[] }
  | { type: 'resume'; call: string; by: Answer }
  | { type: 'promote'; force: boolean; by?: Answer }
  | { type: 'connect'; discardMyData: boolean }
  | VerifyAction
  | { type: 'set-policy'; policy: ResyncPolicy };

/** Nothing to do about one concern for now. */
export interface Wait {
  type: 'wait';
  problem?: string;
  /** For a change that no event announces. */
  recheckMs?: number;
}

export type Rule = (view: View) => Action | Wait | undefined;

export const remember = (what: string, changes: Partial<Memory>): Action => ({
  type: 'remember',
  what,
  changes,
});
export const blocked = (problem: string, recheckMs?: number): Wait => ({ type: 'wait', problem, recheckMs });
export const lookAgain = (recheckMs: number): Wait => ({ type: 'wait', recheckMs });

/** Stands for the call of a handler that died or could not start, leaving I/O frozen. */
export const NO_HANDLER = 'no-handler';
const HANDLER_PATIENCE_MS = 5_000;

/** The added volumes that have no disk in the running resource, and that no VM can be using yet. */
export function awaitingAttach(view: View): number[] {
  const { memory, kernel } = view;
  return volumesOf(view)
    .filter((v) => kernel && memory.joining.includes(v.number) && isDetached(v) && v.peerDisk !== 'UpToDate')
    .map(({ number }) => number);
}

/** Volumes come and go only under a Secondary, where both versions of DRBD behave alike. */
function changesVolumes(view: View): boolean {
  return volumesToDrop(view.memory).length > 0 || awaitingAttach(view).length > 0;
}

export function ordersOf(view: View): Orders {
  const { intent } = view.memory;
  const { site, owner, role, epoch, grant, override, acceptDataLoss, seed } = intent.spec;
  const isOwner = owner === site;
  const wantsPrimary =
    isOwner && role === 'Primary' && wantsUp(intent) && !intent.letGoAt && !changesVolumes(view);
  return { isOwner, wantsPrimary, epoch, grant, override, acceptDataLoss, seed };
}

/** The volumes that were added after the fallback was taken. Going back to it means going without them. */
export function volumesNotInFallback(memory: Memory): number[] {
  const held = volumesIn(memory, fallbackSet(memory));
  return memory.intent.spec.volumes.filter((volume) => !held.includes(volume)).map(({ number }) => number);
}

export function historyOf({ memory }: View): History {
  const { hasData, diskLost, unverified, fallback, restore } = memory;
  const restorable = fallback !== undefined && volumesNotInFallback(memory).length === 0;
  const seeded = memory.intent.spec.volumes.flatMap(({ number, seed }, at) =>
    seed && memory.joining.includes(number) ? at : [],
  );
  return { hasData, diskLost, unverified, restorable, restored: restore === 'Done', seeded };
}

/** One entry for each volume of the spec, whether or not the kernel has it. */
export function volumesOf({ memory, kernel }: View): VolumeStatus[] {
  const absent = { minor: -1, disk: 'Diskless', peerDisk: 'DUnknown', replication: 'Off' };
  const zeros = { sizeKiB: 0, writtenKiB: 0, outOfSyncKiB: 0, receivedKiB: 0, inFlight: 0 };
  return memory.intent.spec.volumes.map(
    ({ number }) =>
      kernel?.volumes.find((volume) => volume.number === number) ?? { number, ...absent, ...zeros },
  );
}

export function unansweredCalls({ calls }: HelperFiles): string[] {
  return calls.filter(({ event, granted }) => event === 'fence-peer' && !granted).map(({ id }) => id);
}

export function sightOf(view: View): Sight | undefined {
  if (!view.kernel) return undefined;
  const stranded = view.recent.frozenWithoutCallMs >= HANDLER_PATIENCE_MS;
  const waitingCalls = stranded ? [NO_HANDLER] : unansweredCalls(view.helper);
  return {
    ...view.kernel,
    bootId: view.bootId,
    volumes: volumesOf(view),
    waitingCalls,
    differs: view.memory.differences !== undefined,
  };
}

export function isDetached({ disk }: { disk: string }): boolean {
  return disk === 'Diskless' || disk === 'Failed';
}

/** Known only while DRBD is down. */
export function holdsBackings({ inventory, memory }: View): boolean {
  return Boolean(inventory?.gates.length) || Object.keys(memory.loops).length > 0;
}
