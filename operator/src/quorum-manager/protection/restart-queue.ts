// When a running VM may be restarted, whatever for: not before the time that its owner picked, not while it is
// paused, and only a few at once.
import { isPausedAtAll, type ProtectionRequest } from '@site-recovery/api';
import type { Estate, SiteView } from '../estate/estate';
import { done, instant, waiting, type StepResult } from '../operations/step';
import { isSwitched } from '../vm/disks';
import { intendedRunState, lockedBy, mutexOwner } from '../vm/mutex';
import { needsRestart } from '../vm/volumes';
import type { ProtectionRun } from './run';

export const STOPPING_VM = 'StoppingVM';
export const HALTING_VM = 'HaltingVM';
const RESTART_STEPS = [STOPPING_VM, 'Attaching', 'StartingVM', HALTING_VM];
/** An undo passes through these whether or not it has stopped the VM. */
const UNDO_STEPS = ['Detaching', 'RestoringVM', 'ReleasingDisks'];

const DEFAULT_RESTARTS_AT_ONCE = 4;
const QUEUE_POLL_MS = 500;
/** A timer cannot be set for much more than three weeks. */
const LONGEST_SLEEP_MS = 3_600_000;

/** Requests that have been let through. Their status says so only a moment later, and others ask meanwhile. */
const admitted = new WeakMap<Estate, Set<string | undefined>>();

/** A VM at a site that is away takes no turn, or a lost site would hold up the other's VMs for good. */
function activeSite(estate: Estate, { spec, status }: ProtectionRequest): SiteView | undefined {
  const at = status?.activeCluster && estate.view(spec.virtualMachineRef).at[status.activeCluster];
  return at?.site.live ? at : undefined;
}

/** Whether the VM has to stop before DRBD can let go of its disks. */
export function runsOnDrbd({ vm, resource }: SiteView, resourceName: string | undefined): boolean {
  return isSwitched(vm, resourceName) && (!resource || needsRestart(resource.spec.volumes));
}

/** A VM with no disk is restarted only to bring in its first, which its DRBDResource does not list yet. */
function interruptsGuest({ status }: ProtectionRequest, at: SiteView): boolean {
  const hasDisks = status?.including !== undefined || !at.resource || needsRestart(at.resource.spec.volumes);
  return hasDisks && intendedRunState(at)?.on === true;
}

/** Where the VM runs, if this request has yet to stop it. */
function runningAt({ estate, request, owner }: ProtectionRun): SiteView | undefined {
  const at = activeSite(estate, request);
  return at && interruptsGuest(request, at) && lockedBy(at.vm) !== owner ? at : undefined;
}

function isRestarting(estate: Estate, request: ProtectionRequest): boolean {
  const step = request.status?.step?.state ?? '';
  if (!RESTART_STEPS.includes(step) && !UNDO_STEPS.includes(step)) return false;
  const at = activeSite(estate, request);
  if (!at || !interruptsGuest(request, at)) return false;
  return RESTART_STEPS.includes(step) || lockedBy(at.vm) === mutexOwner(request);
}

/** A paused guest cannot shut down, so stopping it would lose what is in its memory. */
export function awaitUnpaused(run: ProtectionRun): StepResult | undefined {
  const { name, namespace } = run.ref;
  return isPausedAtAll(runningAt(run)?.instance)
    ? waiting(
        `The VM is paused, and a restart would cut its power. Waiting until it is unpaused (virtctl unpause vm ${name} -n ${namespace}) or stopped.`,
      )
    : undefined;
}

export function awaitRestartTime(run: ProtectionRun): StepResult {
  const { restartNotBefore } = run.request.spec;
  const heldMs = restartNotBefore === undefined ? 0 : instant(restartNotBefore) - Date.now();
  if (heldMs <= 0 || !runningAt(run)) return awaitUnpaused(run) ?? done;
  return waiting(
    `The restart is held until ${restartNotBefore ?? ''}; remove spec.restartNotBefore to restart now.`,
    Math.min(heldMs, LONGEST_SLEEP_MS),
  );
}

/** Like `awaitRestartTurn`, but takes no turn. */
export function awaitFreeTurn(run: ProtectionRun): StepResult {
  const { estate } = run;
  const time = awaitRestartTime(run);
  if (time.type !== 'done' || !runningAt(run)) return time;
  const restarting = estate.requests
    .list()
    .filter((other) => admitted.get(estate)?.has(other.metadata.uid) === true || isRestarting(estate, other));
  const limit = estate.zone.spec.maxConcurrentRestarts ?? DEFAULT_RESTARTS_AT_ONCE;
  if (restarting.length < limit) return done;
  return waiting(
    `Waiting for its turn to restart: the zone restarts ${limit} at once (spec.maxConcurrentRestarts).`,
    QUEUE_POLL_MS,
  );
}

export function awaitRestartTurn(run: ProtectionRun): StepResult {
  const { estate, request } = run;
  const result = awaitFreeTurn(run);
  if (result.type === 'done' && runningAt(run))
    admitted.set(estate, (admitted.get(estate) ?? new Set<string | undefined>()).add(request.metadata.uid));
  return result;
}

/** After each attempt to store a status. From then on the step shows whether the request has a turn. */
export function forgetAdmission({ estate, request }: ProtectionRun): void {
  admitted.get(estate)?.delete(request.metadata.uid);
}
