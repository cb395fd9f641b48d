import { AWAITING_RELEASE, AWAITING_RESTART, AWAITING_TURN, type ProtectionPhase } from '@site-recovery/api';
import type { Step } from '../operations/step';
import { awaitBothCopies, awaitFirstSync, awaitStandby } from './activate';
import { inspect } from './inspect';
import { place, prepare } from './prepare';
import { remove } from './remove';
import { attach, restartTimeoutMs, stop, switchAndStart } from './restart';
import { awaitRestartTime, awaitRestartTurn, HALTING_VM, STOPPING_VM } from './restart-queue';
import type { ProtectionRun } from './run';
import { awaitReleaseAndTurn, detach, haltIfSwitched, restore } from './undo';

export interface ProtectionStep extends Step<ProtectionRun> {
  /** A step without one leaves the phase as it is. */
  phase?: ProtectionPhase;
  /** Its deadline fails nothing, and only ends its wait for the guest to boot. */
  goesOnAtDeadline?: boolean;
}

const prepareTimeoutMs = ({ estate }: ProtectionRun): number => estate.tunables.protectPrepareTimeout;

export const INSPECTING: ProtectionStep = { phase: 'Validating', name: 'Inspecting', run: inspect };
export const STARTING_VM: ProtectionStep = {
  phase: 'CreatingDRBD',
  name: 'StartingVM',
  run: switchAndStart,
  timeoutMs: restartTimeoutMs,
};

export const PROTECT: ProtectionStep[] = [
  INSPECTING,
  { phase: 'Validating', name: 'Placing', run: place, timeoutMs: prepareTimeoutMs },
  // Before the holder pod exists: for days on end, that would block drains and keep the VM's claims on one node.
  { phase: 'CreatingDRBD', name: AWAITING_RESTART, run: awaitRestartTime },
  { phase: 'CreatingDRBD', name: 'Preparing', run: prepare, timeoutMs: prepareTimeoutMs },
  { phase: 'CreatingDRBD', name: AWAITING_TURN, run: awaitRestartTurn },
  { phase: 'CreatingDRBD', name: STOPPING_VM, run: stop, timeoutMs: restartTimeoutMs },
  { phase: 'CreatingDRBD', name: 'Attaching', run: attach, timeoutMs: restartTimeoutMs },
  STARTING_VM,
  { phase: 'Syncing', name: 'Syncing', run: awaitFirstSync },
  { phase: 'ReadyToActivate', name: 'ConfirmingCopies', run: awaitBothCopies },
  { phase: 'Activating', name: 'Activating', run: awaitStandby },
];

export const RESTORING_VM = 'RestoringVM';
export const REMOVING = 'Removing';

/** From wherever PROTECT has come to, after a failure or a deletion. */
export const UNDO: ProtectionStep[] = [
  { name: AWAITING_RELEASE, run: awaitReleaseAndTurn },
  { name: HALTING_VM, run: haltIfSwitched },
  { name: 'Detaching', run: detach },
  { name: RESTORING_VM, run: restore, timeoutMs: restartTimeoutMs, goesOnAtDeadline: true },
  { name: REMOVING, run: remove },
];
