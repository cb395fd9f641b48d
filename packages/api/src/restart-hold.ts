// The console's first load needs this, so it imports no schema.
import type { ProtectionRequest } from './kinds/protection-request';

/** The steps in which a request waits to restart its VM: to protect it, to bring in disks, or to unprotect it. */
export const AWAITING_RESTART = 'AwaitingRestart';
export const AWAITING_TURN = 'AwaitingTurn';
/** The first step of unprotecting. It changes nothing, so the VM is as protected in it as before. */
export const AWAITING_RELEASE = 'AwaitingRelease';

/** Whether a request has come as far as it can before its `spec.restartNotBefore`. */
export function isRestartHeld({ spec, status }: ProtectionRequest, nowMs = Date.now()): boolean {
  return (
    [AWAITING_RESTART, AWAITING_TURN, AWAITING_RELEASE].includes(status?.step?.state ?? '') &&
    Date.parse(spec.restartNotBefore ?? '') > nowMs
  );
}
