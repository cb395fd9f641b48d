// The end of unprotecting: the VM is on plain claims again, and all else that we made goes.
import {
  Annotations,
  closes,
  CLUSTER_IDS,
  DataVolume,
  DRBDResource,
  hasOpenGrant,
  isBeingRemoved,
  Labels,
  mayBeOnlyCopy,
  otherCluster,
  VirtualMachine,
  type ClusterId,
} from '@site-recovery/api';
import { PersistentVolumeClaim, type KubeObject } from '@site-recovery/kube';
import { DEPENDENCY_TYPES } from '../estate/fingerprints';
import { sentence } from '../estate/text';
import { awaitSites, done, RETRY_MS, waiting, type StepResult } from '../operations/step';
import { disksOf, isSwitched, unswitchPatch } from '../vm/disks';
import { patchVm, releaseAsStandby } from '../vm/mutex';
import { disownDisks } from '../vm/ownership';
import { dependenciesOf, type DependencyKind } from '../vm/references';
import { isGivenUp, leaveBehind } from './leftovers';
import { giveOwnersBack } from './owners';
import { awaitNoRestore } from './restores';
import type { ProtectionRun } from './run';
import { isProtected } from './standing';

/** Like `awaitSites`, and it names the way out. */
export function awaitSiteOrGiveUp(
  { estate, request }: ProtectionRun,
  site: ClusterId,
): StepResult | undefined {
  const away = awaitSites(estate, site);
  if (away?.type !== 'waiting') return away;
  const first = request.metadata.deletionTimestamp ? '' : 'delete this request and ';
  return waiting(
    `${away.message ?? ''} If that site is gone for good, ${first}annotate the request with ${Annotations.abandonSites}=${site}.`,
    // No event tells when a site that has not been listed yet turns out to be lost.
    estate.sites[site].isLost ? undefined : RETRY_MS,
  );
}

export async function remove(run: ProtectionRun): Promise<StepResult> {
  const lost = CLUSTER_IDS.filter((site) => isGivenUp(run, site));
  const other = otherCluster(run.home);
  const homeIsLost = lost.includes(run.home);
  // While the VM's site is silent, what the other one holds may be all that is left.
  const away = homeIsLost ? undefined : awaitSiteOrGiveUp(run, run.home);
  if (away) return away;
  if (!lost.includes(other) && run.estate.sites[other].live) {
    const wait = await awaitNoRestore(run, other);
    if (wait) return wait;
    await (homeIsLost ? giveStandbyAway(run, other) : removeStandby(run, other));
    if (!isBeingRemoved(run.at(other).resource)) await giveOwnersBack(run, other);
    await markClaims(run, other, partingNote(run, other));
    await discard(run, other);
  }
  for (const site of CLUSTER_IDS.filter((id) => !lost.includes(id))) {
    const wait =
      awaitSiteOrGiveUp(run, site) ?? (run.at(site).resource && run.waitFor(site, 'remove its volumes'));
    if (wait) return wait;
  }
  if (lost.length > 0) await leaveBehind(run, lost);
  return done;
}

/** In place of whichever step waits for the VM's own site, once that is given up. */
export function giveUpHome(run: ProtectionRun): Promise<StepResult> | StepResult {
  const other = otherCluster(run.home);
  const { site, resource } = run.at(other);
  if (!isProtected(run.request) || !site.live || !resource || isBeingRemoved(resource)) return remove(run);
  const { state, usable = 'No', problem } = resource.status?.replica ?? {};
  const there = run.estate.nameOf(other);
  if (usable !== 'No') {
    return waiting(
      `The VM belongs to ${run.estate.nameOf(run.home)}, and ${there} has a copy that it can boot from. Move it there by an unplanned failover, and unprotecting goes on.`,
    );
  }
  // As after a reboot of the node, which says nothing yet about the copy.
  if (state !== 'Up') {
    const cause = sentence(`Waiting for DRBD at ${there} to read its copy${problem ? `: ${problem}` : ''}`);
    return waiting(
      `${cause} To go on without it, annotate the DRBDResource there with ${Annotations.released}=true and delete it, which keeps its data.`,
    );
  }
  return remove(run);
}

/** What the user's claims say at the site that the VM is not at. */
function partingNote(run: ProtectionRun, site: ClusterId): string {
  const home = run.estate.nameOf(run.home);
  if (isGivenUp(run, run.home))
    return `The VM was lost with ${home}. This claim may be incomplete, and may be all that is left of its disk.`;
  const advice =
    run.at(site).resource && mayHoldOnlyCopy(run, site)
      ? 'It may hold writes that exist nowhere else.'
      : 'Delete it once you have no use for what it holds.';
  return `The VM was unprotected at ${home}, and no longer uses this claim. ${advice}`;
}

/** Sets or clears the warning on the user's claims that lay beneath DRBD at a site. */
export async function markClaims(
  run: ProtectionRun,
  id: ClusterId,
  stale: string | undefined,
): Promise<void> {
  const { site, resource } = run.at(id);
  for (const name of resource?.spec.volumes.flatMap(({ backingClaimName }) => backingClaimName ?? []) ?? []) {
    const claim = site.claims.get({ name, namespace: run.ref.namespace });
    if (!claim || claim.metadata.annotations?.[Annotations.stale] === stale) continue;
    await site.client.patch(PersistentVolumeClaim, claim, {
      metadata: { annotations: { [Annotations.stale]: stale ?? null } },
    });
  }
}

/** Whether a site's volumes may hold writes that exist nowhere else, or nowhere that can be reached. */
function mayHoldOnlyCopy(run: ProtectionRun, site: ClusterId): boolean {
  const { keepReplica, witness } = run.request.status ?? {};
  const { snapshots = [], overridden, released } = run.resource(site).status?.replica ?? {};
  if (keepReplica === true || snapshots.some(mayBeOnlyCopy)) return true;
  if (site === run.home) return false;
  // A site that is just back from the dead has not yet had the chance to report divergent data.
  const wroteAlone =
    (witness !== undefined && hasOpenGrant(witness, site)) ||
    (overridden !== undefined && !closes(released, overridden));
  return wroteAlone || isGivenUp(run, run.home);
}

export async function discard(run: ProtectionRun, site: ClusterId): Promise<void> {
  const { resource } = run.at(site);
  if (!resource || isBeingRemoved(resource)) return;
  const { client } = run.estate.sites[site];
  if (!mayHoldOnlyCopy(run, site)) await run.instruct(site, { discardData: true });
  else {
    await client.patch(DRBDResource, resource, {
      metadata: { annotations: { [Annotations.released]: 'true' } },
    });
    run.estate.events.warning(
      run.request,
      'DataKept',
      `The volumes and snapshots of ${run.resourceName} stay at ${run.estate.nameOf(site)}: they may hold writes that exist nowhere else.`,
    );
  }
  await client.delete(DRBDResource, resource);
}

/** The objects that we copied to a site for this VM, and that no other VM there uses. */
async function soleCopies(run: ProtectionRun, id: ClusterId): Promise<[DependencyKind, KubeObject][]> {
  const { site, vm } = run.at(id);
  const copies: [DependencyKind, KubeObject][] = [];
  for (const { kind, name } of vm ? dependenciesOf(vm) : []) {
    const object = await site.client.get(DEPENDENCY_TYPES[kind], { name, namespace: run.ref.namespace });
    const isOurs = object?.metadata.labels?.[Labels.zone] === run.estate.namespace;
    if (isOurs && site.vmsUsing(kind, object).length <= 1) copies.push([kind, object]);
  }
  return copies;
}

/** A VM that stays where it was failed over to needs our copies for good, so they become its owner's. */
export async function giveCopiesAway(run: ProtectionRun, site: ClusterId): Promise<void> {
  const metadata = { labels: { [Labels.zone]: null }, annotations: { [Annotations.copyDigest]: null } };
  for (const [kind, object] of await soleCopies(run, site)) {
    await run.estate.sites[site].client.patch(DEPENDENCY_TYPES[kind], object, { metadata });
  }
}

/**
 * With the VM's site lost, the standby and our copies are all that is left of its manifest and its Secrets.
 * It stays halted and on its frontend claims, which go, so it cannot boot from a copy that is not whole.
 */
async function giveStandbyAway(run: ProtectionRun, id: ClusterId): Promise<void> {
  if (!isSwitched(run.at(id).vm, run.resourceName)) return;
  await giveCopiesAway(run, id);
  await releaseAsStandby(run.at(id));
  const at = run.at(id);
  if (at.vm) await patchVm(at, unswitchPatch(at.vm, presentClaims(at.vm)));
}

/** For `unswitchPatch`: leaves every disk on the claim that it has. */
export function presentClaims(vm: VirtualMachine): Map<string, string> {
  return new Map(disksOf(vm).map(({ claimName }) => [claimName, claimName]));
}

/**
 * What garbage collection would take with a standby, but for state that was replicated. A disk that a failover
 * went without exists only there, and the standby still owns it when its spec no longer names it.
 */
async function ownedClaims(run: ProtectionRun, id: ClusterId, vm: VirtualMachine): Promise<string[]> {
  const { site, resource } = run.at(id);
  const { namespace } = run.ref;
  const claims = site.claims.list().filter(({ metadata }) => metadata.namespace === namespace);
  // A cluster need not have CDI.
  const usesCdi = claims.some(({ metadata }) =>
    metadata.ownerReferences?.some(({ kind }) => kind === DataVolume.kind),
  );
  const dataVolumes = usesCdi ? await site.client.list(DataVolume, { namespace }) : [];
  const state = resource?.spec.volumes.find(({ holdsState }) => holdsState);
  return [...claims, ...dataVolumes]
    .filter(({ metadata }) => metadata.ownerReferences?.some(({ uid }) => uid === vm.metadata.uid))
    .map(({ metadata }) => metadata.name)
    .filter((name) => name !== state?.claimName && name !== state?.sourceClaimName);
}

async function removeStandby(run: ProtectionRun, id: ClusterId): Promise<void> {
  const { site, vm } = run.at(id);
  if (!vm || vm.metadata.deletionTimestamp || !isSwitched(vm, run.resourceName)) return;
  await disownDisks(site, vm, await ownedClaims(run, id, vm), { forGood: true });
  const controller = vm.metadata.ownerReferences?.find((owner) => owner.controller);
  if (controller) {
    run.estate.events.warning(
      run.request,
      'OwnedVMKept',
      `The VM stays at ${run.estate.nameOf(id)} too, halted and without disks: ${controller.kind} ${controller.name} would create it again on stale claims. Remove it through that owner.`,
    );
    return giveStandbyAway(run, id);
  }
  // Before its revisions go: KubeVirt 1.3 refuses every write to a VM that lacks one.
  if (vm.metadata.annotations?.[Annotations.released] === undefined)
    await patchVm(run.at(id), { metadata: { annotations: { [Annotations.released]: 'true' } } });
  for (const [kind, object] of await soleCopies(run, id)) {
    await site.client.delete(DEPENDENCY_TYPES[kind], object);
  }
  await site.client.delete(VirtualMachine, vm);
}
