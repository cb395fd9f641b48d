import { noteClaimUsers } from './rules/claim-users';
import { discardSnapshots } from './rules/discard';
import { isLeaving, leave, putOffLeaving } from './rules/drain';
import { addVolumes, growDevices, growVolumes, noteLayout } from './rules/layout';
import { rejoin } from './rules/link';
import { answerWitness, changeRole, dismissCalls, noteFacts } from './rules/role';
import { enforceSnapshotState } from './rules/snapshot-state';
import { advanceSnapshots, mergeOverlay, removeLitter } from './rules/snapshots';
import { keepRunning, prepare, writeConfig } from './rules/storage';
import { noteDifferences, tendChecksums, verifyCopies } from './rules/verify';
import { flushEndedResyncs } from './unflushed';
import type { Action, Rule, View } from './view';

/** Most urgent first. Each has its own guards, so one whose action keeps failing holds up no other. */
const RULES: Rule[] = [
  flushEndedResyncs,
  noteFacts,
  noteLayout,
  noteClaimUsers,
  noteDifferences,
  dismissCalls,
  answerWitness,
  putOffLeaving,
  writeConfig,
  changeRole,
  enforceSnapshotState,
  advanceSnapshots,
  prepare,
  keepRunning,
  tendChecksums,
  rejoin,
  addVolumes,
  growVolumes,
  growDevices,
  verifyCopies,
  discardSnapshots,
  mergeOverlay,
  removeLitter,
];

/** On a drained node, in their place. */
const LEAVING: Rule[] = [noteFacts, noteDifferences, dismissCalls, answerWitness, changeRole, leave];

export interface Decision {
  /** Take the first that may be tried now, then look again. */
  actions: Action[];
  problem?: string;
  recheckMs?: number;
}

export function decide(view: View): Decision {
  const decision: Decision = { actions: [] };
  for (const step of (isLeaving(view) ? LEAVING : RULES).flatMap((rule) => rule(view) ?? [])) {
    if (step.type !== 'wait') {
      decision.actions.push(step);
      continue;
    }
    decision.problem ??= step.problem;
    if (step.recheckMs !== undefined)
      decision.recheckMs = Math.min(step.recheckMs, decision.recheckMs ?? Infinity);
  }
  return decision;
}
