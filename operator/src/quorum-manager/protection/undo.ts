// Puts a VM on plain claims at the site that it belongs to, after a failed protect or to unprotect. Nothing here
// fails by a deadline: waiting is always safe, and going on without proof is not.
import {
  Annotations,
  CLUSTER_IDS,
  isBeingRemoved,
  otherCluster,
  vmKey,
  type ResourceVolume,
} from '@site-recovery/api';
import { fitName, Namespace } from '@site-recovery/kube';
import { sentence } from '../estate/text';
import { done, waiting, type StepResult } from '../operations/step';
import { disksOf, isSwitched, unswitchPatch } from '../vm/disks';
import { blocker, lockedBy, patchVm } from '../vm/mutex';
import { isAnchor, needsRestart } from '../vm/volumes';
import { demote, hasReadAfresh } from '../witness/record';
import { changeRecord } from '../witness/store';
import { bindSuccessors, deletedClaims, successorClaims } from './deleted-claims';
import { awaitNoPendingDeletion, giveOwnersBack } from './owners';
import { awaitSiteOrGiveUp, discard, giveCopiesAway, markClaims, presentClaims } from './remove';
import { bootAndRelease, halt } from './restart';
import { awaitFreeTurn, awaitRestartTurn, runsOnDrbd } from './restart-queue';
import { awaitNoRestore } from './restores';
import { hasReached, type ProtectionRun } from './run';

function wasSwitched(run: ProtectionRun): boolean {
  return isSwitched(run.at(run.home).vm, run.resourceName) || run.request.status?.protectedAt !== undefined;
}

/** Whether the VM may have written through DRBD, so that its site's disks have to be proved current. */
function wroteThroughDrbd(run: ProtectionRun): boolean {
  const { resource } = run.at(run.home);
  return resource?.spec.state === 'Up' && needsRestart(resource.spec.volumes) && wasSwitched(run);
}

/** A claim beneath one of the VM's disks that was deleted past the guards, and whose volume cannot be found. */
function doomedClaim(run: ProtectionRun): string | undefined {
  const { vm } = run.at(run.home);
  const inUse = vm ? disksOf(vm).map(({ claimName }) => claimName) : [];
  return deletedClaims(run, run.home).find(
    ({ volume, volumeName }) => !volumeName && inUse.includes(volume.claimName),
  )?.name;
}

/** Only the guards keep the VM and its claims in a namespace that is being deleted. */
async function awaitNamespace(run: ProtectionRun): Promise<StepResult | undefined> {
  const { site, vm } = run.at(run.home);
  if (!vm || !wroteThroughDrbd(run)) return undefined;
  const namespace = await site.client.get(Namespace, { name: run.ref.namespace });
  if (!namespace?.metadata.deletionTimestamp) return undefined;
  return waiting(
    `The namespace ${run.ref.namespace} at ${run.estate.nameOf(run.home)} is being deleted, and would take the VM and its data with it. Fail the VM over to ${run.estate.nameOf(otherCluster(run.home))}, and it is unprotected there.`,
  );
}

/** Waits until the VM's site holds its data and no failover has it. It changes nothing. */
export function awaitRelease(run: ProtectionRun): StepResult {
  const { estate, home, view } = run;
  const { record } = view;
  if (record?.heldBy ?? record?.demotedBy ?? estate.failovers.byIndex('openForVm', vmKey(run.ref))[0]) {
    return waiting('Waiting for the VM’s failover to end.');
  }
  const away = awaitSiteOrGiveUp(run, home);
  if (away) return away;
  const holder = blocker(estate, run.at(home).vm, run.owner);
  if (holder) return waiting(`Waiting for ${holder} to let go of the VM.`);
  const recreation = run.request.status?.recreating?.find(({ cluster }) => cluster === home);
  if (recreation) {
    const cause = recreation.problem === undefined ? '' : `: ${recreation.problem}`;
    return waiting(
      sentence(`Waiting until the deleted DRBDResource at ${estate.nameOf(home)} is made again${cause}`),
    );
  }
  if (!wroteThroughDrbd(run)) return done;
  if (record?.awaiting) {
    return waiting(
      `Waiting for ${estate.nameOf(record.awaiting)}, which may hold newer data. If it is gone for good, annotate the request with ${Annotations.confirmOwner}=${home}.`,
    );
  }
  const doomed = doomedClaim(run);
  if (doomed) {
    return waiting(
      `The claim ${doomed} has been deleted, and its data would go once DRBD lets go of it. Fail the VM over to ${estate.nameOf(otherCluster(home))}, and it is unprotected there; or take that disk out of the VM.`,
    );
  }
  return run.resource(home).status?.replica?.usable === 'Yes'
    ? done
    : run.waitFor(home, 'have the VM’s current data');
}

export async function awaitReleaseAndTurn(run: ProtectionRun): Promise<StepResult> {
  const restarts = (): boolean => runsOnDrbd(run.at(run.home), run.resourceName);
  // A request in the queue is looked at often, so it asks the API servers nothing until a turn is free.
  const queued = awaitRelease(run).type === 'done' && restarts() ? awaitFreeTurn(run) : done;
  if (queued.type !== 'done') return queued;
  // The restore is named first: it may be why a claim is being deleted.
  const released = (await awaitNoRestore(run, ...CLUSTER_IDS)) ?? awaitRelease(run);
  if (released.type !== 'done') return released;
  const result = (await awaitNamespace(run)) ?? (await awaitNoPendingDeletion(run)) ?? awaitRelease(run);
  return result.type === 'done' && restarts() ? awaitRestartTurn(run) : result;
}

export async function haltIfSwitched(run: ProtectionRun): Promise<StepResult> {
  return (
    awaitSiteOrGiveUp(run, run.home) ?? (runsOnDrbd(run.at(run.home), run.resourceName) ? halt(run) : done)
  );
}

/** Demotes, reads the disks afresh as current, and only then has DRBD let go of them. */
export async function detach(run: ProtectionRun): Promise<StepResult> {
  const { estate, home } = run;
  const away = awaitSiteOrGiveUp(run, home);
  if (away) return away;
  const { resource, vm } = run.at(home);
  if (!resource) {
    // Someone else removed it, so nothing can show any more that the disks there are current.
    run.findings.keepReplica = wasSwitched(run);
    return done;
  }

  if (wroteThroughDrbd(run)) {
    await changeRecord(estate, run.view, (record, time) =>
      demote(record, run.request.metadata.uid ?? '', time),
    );
    const { record } = run.view;
    const replica = resource.status?.replica;
    const current =
      record && replica?.role === 'Secondary' && replica.usable === 'Yes' && hasReadAfresh(record, replica);
    if (!current) return run.waitFor(home, 'demote its disks and find them current');
  }
  if (resource.spec.state === 'Up') {
    const volumes = resource.spec.volumes.map((volume) => ({
      ...volume,
      seed: undefined,
      handOverAs: plainClaimFor(run, volume),
    }));
    await run.instruct(home, { state: 'Prepared', seed: undefined, volumes });
  }

  const { spec, status } = run.resource(home);
  if (spec.volumes.some(({ handOverAs }) => handOverAs) && !status?.handedOver)
    return run.waitFor(home, 'turn its replica into plain volumes');
  // A VM that was never stopped is still on its claims, and the node has never opened them.
  const released = !lockedBy(vm) || hasReached(run.resource(home), 'Prepared');
  return released ? done : run.waitFor(home, 'let go of the VM’s disks');
}

/** For a volume that has only a thin LV here: the name of its first claim, unless something else has that. */
function plainClaimFor(run: ProtectionRun, volume: ResourceVolume): string | undefined {
  const { claimName, backingClaimName, sourceClaimName, holdsState } = volume;
  if (isAnchor(volume) || (backingClaimName ?? sourceClaimName) !== undefined) return undefined;
  if (holdsState) return claimName;
  const name = claimName.replace(/-drbd$/, '');
  const taken = run.estate.sites[run.home].claims.get({ name, namespace: run.ref.namespace });
  return taken ? fitName(name, `-${run.resourceName.slice(-6)}`) : name;
}

/** By frontend claim: the plain claim of each disk whose first claim is at the other site. */
function handedOver(run: ProtectionRun): Map<string, string> {
  const { vm, resource } = run.at(run.home);
  if (resource) {
    const { volumes } = resource.spec;
    return new Map(
      volumes.flatMap(({ claimName, handOverAs }) => (handOverAs ? [[claimName, handOverAs]] : [])),
    );
  }
  // A VM that lacks its claims does not start. With its templates back, it would boot from a fresh image.
  // After a re-seed, the claims that it began with may be long out of date.
  const isReseeded = Boolean(run.at(otherCluster(run.home)).resource?.spec.pairing);
  return vm && (run.home !== run.origin || isReseeded) ? presentClaims(vm) : new Map<string, string>();
}

export async function restore(run: ProtectionRun): Promise<StepResult> {
  const { estate, home } = run;
  const wait = awaitSiteOrGiveUp(run, home) ?? (await awaitNoRestore(run, home));
  if (wait) return wait;
  const at = run.at(home);
  if (at.vm && isSwitched(at.vm, run.resourceName)) {
    await giveCopiesAway(run, home);
    await patchVm(at, unswitchPatch(at.vm, new Map([...handedOver(run), ...(await successorClaims(run))])));
  }
  if (!isBeingRemoved(at.resource)) await giveOwnersBack(run, home);
  await markClaims(run, home, undefined);

  // A ReadWriteOncePod claim is free for the VM only once the holder has gone, which deleting this begins.
  await discard(run, home);
  const unbound = await bindSuccessors(run);
  if (unbound) return unbound;
  const { vm } = run.at(home);
  if (!lockedBy(vm) || blocker(estate, vm, run.owner)) return done;
  return bootAndRelease(run);
}
