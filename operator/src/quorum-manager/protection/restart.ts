// The one restart: stop, put DRBD over the disks, point the VM at it, start.
import type { ClusterId } from '@site-recovery/api';
import { awaitSites, done, failed, instant, waiting, type StepResult } from '../operations/step';
import { describeVm } from '../vm/describe';
import { disksOf, isSwitched, switchPatch } from '../vm/disks';
import { macAddressesOf } from '../vm/identity';
import { lockOn } from '../vm/locks';
import { blocker, lockedBy, patchVm, releaseAsActive, startVm, stopVm } from '../vm/mutex';
import { disownDisks } from '../vm/ownership';
import { isBooted, isStopped, savedRunState, staysCrashed, type RunState } from '../vm/run-state';
import { traitsOf } from '../vm/traits';
import { findStateClaim, needsRestart, servesState } from '../vm/volumes';
import { hasPromoted } from '../witness/controller';
import { refusals } from './eligibility';
import { raiseReplica } from './prepare';
import { awaitUnpaused } from './restart-queue';
import type { ProtectionRun } from './run';

/** The time that a VM's pod gets beyond the VM's own grace period. */
const POD_GRACE_SECONDS = 30;

export function restartTimeoutMs(run: ProtectionRun): number {
  const { site, vm } = run.at(run.origin);
  const grace = vm ? traitsOf(site, vm).graceSeconds : 0;
  return run.estate.tunables.protectRestartTimeout + (grace + POD_GRACE_SECONDS) * 1000;
}

/** Halts the VM under the mutex, and waits until its instance is gone. */
export async function halt(run: ProtectionRun): Promise<StepResult> {
  const paused = awaitUnpaused(run);
  if (paused) return paused;
  const before = run.at(run.home);
  // Only a failover takes a crash for the disaster, and brings such a VM up.
  const isDown = before.vm !== undefined && staysCrashed(before.vm, before.instance);
  await stopVm(run.estate, before, run.owner, isDown ? { on: false } : {});
  const { vm, instance } = run.at(run.home);
  return !vm || isStopped(vm, instance)
    ? done
    : waiting(`Waiting for the VM to stop: ${describeVm(vm, instance)}.`);
}

/** Gives the VM its run state back, and lets go of the mutex. */
export async function release(run: ProtectionRun, site: ClusterId): Promise<StepResult> {
  const at = run.at(site);
  return (await releaseAsActive(at)) || !at.vm
    ? done
    : waiting(`Waiting for the VM’s instance: ${describeVm(at.vm, at.instance)}.`);
}

/** Starts the VM under the mutex. Returns a wait until a guest that was running is again, so that it keeps its turn. */
async function awaitBoot(
  run: ProtectionRun,
  saved: RunState,
  wakeInMs?: number,
): Promise<StepResult | undefined> {
  await startVm(run.estate, run.at(run.home), run.owner, saved);
  const { vm, instance } = run.at(run.home);
  return vm && saved.on && saved.booted && !isBooted(instance)
    ? waiting(`Waiting for the VM to start again: ${describeVm(vm, instance)}.`, wakeInMs)
    : undefined;
}

/** For a step that `goesOnAtDeadline`: like `release`, once the guest has booted or has had its time. */
export async function bootAndRelease(run: ProtectionRun): Promise<StepResult> {
  const { vm } = run.at(run.home);
  const { step, failure } = run.request.status ?? {};
  const saved = vm && lockedBy(vm) === run.owner && !failure ? savedRunState(vm) : undefined;
  const timeLeftMs = step?.deadline === undefined ? 0 : instant(step.deadline) - Date.now();
  const wait = saved && timeLeftMs > 0 ? await awaitBoot(run, saved, timeLeftMs) : undefined;
  return wait ?? release(run, run.home);
}

/** Stopping the VM would let a restore begin, and KubeVirt refuses it during a snapshot. */
function awaitUnlocked(run: ProtectionRun): StepResult | undefined {
  const at = run.at(run.origin);
  const lock = lockedBy(at.vm) === run.owner ? undefined : lockOn(at);
  return lock === undefined ? undefined : waiting(`Waiting for ${lock} to end or be deleted.`);
}

/** The VM may have been edited since it was inspected. */
function changedSinceInspection(run: ProtectionRun): StepResult | undefined {
  const { site, vm, instance } = run.at(run.origin);
  if (!vm) return failed('UnknownVM', 'The VM was deleted.');
  const { volumes } = run.resource(run.origin).spec;
  const planned = volumes.flatMap(({ name, backingClaimName: claim }) => (claim ? [`${name}=${claim}`] : []));
  const present = disksOf(vm).map(({ name, claimName }) => `${name}=${claimName}`);
  if (planned.sort().join() !== present.sort().join())
    return failed('DisksChanged', 'The VM’s disks changed while it was being protected.');
  if (traitsOf(site, vm).persistsState && !volumes.some(({ holdsState }) => holdsState))
    return failed(
      'DisksChanged',
      'Persistent TPM or EFI state, or changed block tracking, was turned on while the VM was being protected.',
    );
  const reasons = refusals(site, vm, instance);
  return reasons.length > 0 ? failed('NotProtectable', reasons.join(' ')) : undefined;
}

export async function stop(run: ProtectionRun): Promise<StepResult> {
  const wait = awaitSites(run.estate, run.origin) ?? changedSinceInspection(run) ?? awaitUnlocked(run);
  return wait ?? (needsRestart(run.resource(run.origin).spec.volumes) ? halt(run) : done);
}

/** A live migration gives the VM a new state PVC, so only a stopped VM's is final. */
async function followStateClaim(run: ProtectionRun): Promise<void> {
  const { site, vm } = run.at(run.origin);
  const { volumes } = run.resource(run.origin).spec;
  const sourceClaimName =
    vm && volumes.some(({ holdsState }) => holdsState) && (await findStateClaim(site, vm));
  if (!sourceClaimName) return;
  await run.instruct(run.origin, {
    volumes: volumes.map((volume) => (volume.holdsState ? { ...volume, sourceClaimName } : volume)),
  });
}

export async function attach(run: ProtectionRun): Promise<StepResult> {
  const away = awaitSites(run.estate, run.origin);
  if (away) return away;
  if (run.resource(run.origin).spec.state !== 'Up') {
    await followStateClaim(run);
    const unmeasured = await raiseReplica(run);
    if (unmeasured) return unmeasured;
    await run.instruct(run.origin, { state: 'Up', seed: true });
  }
  const { record } = run.view;
  if (!record || !hasPromoted(record, run.resource(run.origin)))
    return run.waitFor(run.origin, 'put DRBD over the VM’s disks');
  if (!servesState(run.resource(run.origin))) return run.waitFor(run.origin, 'copy the TPM and EFI state');
  // Left set, it would let a reinstalled node declare a stale claim to be the data.
  await run.instruct(run.origin, { seed: undefined });
  return done;
}

export async function switchAndStart(run: ProtectionRun): Promise<StepResult> {
  const away = awaitSites(run.estate, run.origin);
  if (away) return away;
  const before = run.at(run.origin);
  if (!before.vm) return failed('UnknownVM', 'The VM was deleted.');
  const saved = blocker(run.estate, before.vm, run.owner) ? undefined : savedRunState(before.vm);

  if (!isSwitched(before.vm, run.resourceName)) {
    const changed = changedSinceInspection(run);
    if (changed) return changed;
    const { spec } = run.resource(run.origin);
    if (!needsRestart(spec.volumes)) {
      await patchVm(before, switchPatch(before.vm, spec, { macAddresses: macAddressesOf(before.instance) }));
      return done;
    }
    if (!saved || !isStopped(before.vm, before.instance)) {
      return failed(
        'StartedMeanwhile',
        'The VM was started on its own claims while it was being protected, so the copy cannot be trusted.',
      );
    }
    await patchVm(before, switchPatch(before.vm, spec, saved));
  }
  if (!saved) return done;

  const booting = await awaitBoot(run, saved);
  if (booting) return booting;
  const claims = run
    .resource(run.origin)
    .spec.volumes.flatMap(({ backingClaimName }) => backingClaimName ?? []);
  await disownDisks(before.site, before.vm, claims);
  return release(run, run.origin);
}
