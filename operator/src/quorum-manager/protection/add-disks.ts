// Brings disks that were added to a protected VM under DRBD, with one restart. Only they are synced, and the VM can
// be failed over without them all the while.
import {
  AWAITING_TURN,
  CLUSTER_IDS,
  isPaired,
  otherCluster,
  vmKey,
  type FailoverRequest,
  type ResourceVolume,
} from '@site-recovery/api';
import { needsSoleUse } from '../../common/claims';
import { awaitSites, done, failed, RETRY_MS, waiting, type StepResult } from '../operations/step';
import { disksOf, switchPatch } from '../vm/disks';
import { blocker, lockedBy, patchVm, releaseAsStandby } from '../vm/mutex';
import { disownDisks } from '../vm/ownership';
import { isStopped, savedRunState } from '../vm/run-state';
import { servesState } from '../vm/volumes';
import { hasPromoted } from '../witness/controller';
import {
  addedStates,
  addedVolumes,
  allAdded,
  declareVolumes,
  disksToInclude,
  inclusionOf,
  offerVolumes,
  setAddedVolumes,
  setSeed,
} from './added-volumes';
import { pendingPrerequisite, refusals } from './eligibility';
import { noteCapacities } from './grow-disks';
import { bootAndRelease, halt, release, restartTimeoutMs } from './restart';
import { awaitRestartTurn, STOPPING_VM } from './restart-queue';
import { hasReached, type ProtectionRun } from './run';
import { sectorMismatch } from './sectors';
import { PUBLISHING_DISKS } from './standing';
import type { ProtectionStep } from './steps';

type Run = ProtectionStep['run'];

const IMPORT_POLL_MS = 2000;
const ATTACHING = 'Attaching';
const RELEASING_DISKS = 'ReleasingDisks';
const WITHDRAWN = failed('Withdrawn', 'No disk in spec.includeDisks is in the VM’s spec without a replica.');

export const ADD_DISKS: ProtectionStep[] = [
  { name: 'CheckingDisks', run: unlessMoving(check) },
  { name: AWAITING_TURN, run: unlessMoving(awaitRestartTurn) },
  { name: STOPPING_VM, run: unlessMoving(prepareAndStop), timeoutMs: restartTimeoutMs },
  { name: ATTACHING, run: unlessMoving(seed), timeoutMs: restartTimeoutMs },
  {
    name: 'StartingVM',
    run: unlessMoving(switchAndStart),
    timeoutMs: restartTimeoutMs,
    goesOnAtDeadline: true,
  },
  { name: 'SyncingDisks', run: unlessMoving(awaitSync) },
  { name: PUBLISHING_DISKS, run: awaitStandby },
];

/** After a failure before the VM was pointed at the new volumes, or a failover that went without them. */
export const DROP_DISKS: ProtectionStep[] = [
  { name: RELEASING_DISKS, run: releaseDisks },
  { name: 'DroppingDisks', run: dropReplicas },
];

/**
 * Whether DRBD may have half taken a volume where the VM is. Unprotecting waits that out: the node would not find
 * its copy whole, and so would neither hand it over nor copy the TPM and EFI state back.
 */
export function isHalfAttached(run: ProtectionRun): boolean {
  const { including, step } = run.request.status ?? {};
  const midway = step?.state === ATTACHING || step?.state === RELEASING_DISKS;
  return midway && including?.cluster === run.home && !run.estate.sites[run.home].isLost;
}

function openFailovers({ estate, ref }: ProtectionRun): FailoverRequest[] {
  return estate.failovers.byIndex('openForVm', vmKey(ref));
}

/** The volumes that were whole at a failover's target. They stay, since DRBD drops none under a running VM. */
function takenAlong(run: ProtectionRun): ResourceVolume[] {
  return run.home === inclusionOf(run).cluster ? [] : addedVolumes(run, run.home);
}

function movedAway(run: ProtectionRun): StepResult {
  const [from, to] = [inclusionOf(run).cluster, run.home].map((site) => run.estate.nameOf(site));
  const claims = takenAlong(run).map(({ claimName }) => claimName);
  const data =
    claims.length > 0
      ? `Their data is there: add the claim ${claims.join(', ')} to the VM.`
      : `Their claims stay at ${from}.`;
  return failed('FailedOver', `The VM was failed over to ${to} without them. ${data}`);
}

/** A failover comes first. One that accepts the loss needs the target rid of volumes that are not whole. */
function unlessMoving(step: Run): Run {
  return async (run) => {
    if (run.home !== inclusionOf(run).cluster) return movedAway(run);
    if (!openFailovers(run).some(({ spec }) => spec.failoverType === 'unplanned')) return step(run);
    const other = otherCluster(run.home);
    const consented = openFailovers(run).some(({ spec }) => spec.acceptDataLoss);
    if (consented && addedStates(run, other).some(({ joining }) => joining))
      await setAddedVolumes(run, other, []);
    return waiting('Waiting for the VM’s failover to end.');
  };
}

async function check(run: ProtectionRun): Promise<StepResult> {
  const { estate, view } = run;
  const away = awaitSites(estate, ...CLUSTER_IDS);
  if (away) return away;
  const { site, vm, instance } = run.at(run.home);
  if (!vm || disksToInclude(run).length === 0) return WITHDRAWN;
  const reasons = refusals(site, vm, instance);
  if (reasons.length > 0) return failed('NotProtectable', reasons.join(' '));
  if (!view.record || !isPaired(view.record)) return waiting('Waiting for the other disks to be in sync.');
  const holder = blocker(estate, vm, run.owner);
  const prerequisite = holder ? `${holder} to let go of the VM` : await pendingPrerequisite(site, vm);
  return prerequisite ? waiting(`Waiting for ${prerequisite}.`, IMPORT_POLL_MS) : done;
}

/** The VM is not kept down for a site that may be away for long. */
function needsBothSites({ estate, home }: ProtectionRun): StepResult | undefined {
  const other = otherCluster(home);
  if (estate.sites[other].isLost) return failed('SiteAway', `${estate.nameOf(other)} could not be reached.`);
  const away = awaitSites(estate, home, other);
  // No event tells when a site that has not been listed yet turns out to be lost.
  return away?.type === 'waiting' ? { ...away, wakeInMs: RETRY_MS } : away;
}

/** Whether a holder pod can have the claims while the VM still does. */
function canMeasureLive(run: ProtectionRun): boolean {
  const { site, instance, resource } = run.at(run.home);
  const sameNode = (instance?.status?.nodeName ?? '') === resource?.status?.placement?.nodeName;
  return addedVolumes(run, run.home).every(({ backingClaimName: name = '' }) => {
    const claim = site.claims.get({ name, namespace: run.ref.namespace });
    return sameNode && claim !== undefined && !needsSoleUse(claim);
  });
}

async function prepareAndStop(run: ProtectionRun): Promise<StepResult> {
  const away = needsBothSites(run);
  if (away) return away;
  if (addedVolumes(run, run.home).length === 0) await declareVolumes(run);
  if (addedVolumes(run, run.home).length === 0) return WITHDRAWN;
  const isRunning = lockedBy(run.at(run.home).vm) !== run.owner;
  if (!isRunning) return halt(run);
  return (canMeasureLive(run) ? await offerVolumes(run) : knownObstacle(run)) ?? halt(run);
}

/** What the node can tell of claims that it cannot hold yet. */
function knownObstacle(run: ProtectionRun): StepResult | undefined {
  const resource = run.resource(run.home);
  const problem = resource.status?.replica?.problem;
  if (!hasReached(resource, 'Up') || problem)
    return run.waitFor(run.home, 'look at the added disks', problem);
  return sectorMismatch(run, run.home, addedVolumes(run, run.home));
}

async function seed(run: ProtectionRun): Promise<StepResult> {
  const { home, view } = run;
  const wait = needsBothSites(run) ?? (await offerVolumes(run));
  if (wait) return wait;
  const whole = addedStates(run, home).filter(({ disk }) => disk === 'UpToDate');
  if (whole.length < addedVolumes(run, home).length) {
    await setSeed(run, home, true);
    return run.waitFor(home, 'put DRBD over the added disks');
  }
  const resource = run.resource(home);
  if (!view.record || !hasPromoted(view.record, resource) || !servesState(resource))
    return run.waitFor(home, 'serve the added disks');
  // Left set, it would let a reinstalled node declare a stale claim to be the data.
  await setSeed(run, home, undefined);
  return done;
}

function backingClaims(run: ProtectionRun): string[] {
  return addedVolumes(run, inclusionOf(run).cluster).flatMap(
    ({ backingClaimName }) => backingClaimName ?? [],
  );
}

async function switchAndStart(run: ProtectionRun): Promise<StepResult> {
  const away = awaitSites(run.estate, run.home);
  if (away) return away;
  const at = run.at(run.home);
  const { site, vm, instance } = at;
  if (!vm) return failed('UnknownVM', 'The VM was deleted.');
  const saved = lockedBy(vm) === run.owner ? savedRunState(vm) : undefined;
  if (disksOf(vm).some(({ claimName }) => backingClaims(run).includes(claimName))) {
    if (!saved || !isStopped(vm, instance))
      return failed(
        'StartedMeanwhile',
        'The VM was started on the added claims, so their copy cannot be trusted.',
      );
    await patchVm(at, switchPatch(vm, run.resource(run.home).spec, saved));
  }
  await disownDisks(site, vm, backingClaims(run));
  return saved ? bootAndRelease(run) : done;
}

async function awaitSync(run: ProtectionRun): Promise<StepResult> {
  const other = otherCluster(run.home);
  await noteCapacities(run);
  // A failover that was then called off has had them dropped there.
  const wait = awaitSites(run.estate, ...CLUSTER_IDS) ?? (await offerVolumes(run));
  if (wait) return wait;
  const whole = allAdded(run, other, ({ disk, joining }) => disk === 'UpToDate' && !joining);
  return whole ? done : run.waitFor(other, 'sync the added disks behind the VM');
}

/** The standby controller gives the standby its new disks; this waits for it. */
function awaitStandby(run: ProtectionRun): StepResult {
  const { cluster } = inclusionOf(run);
  const [wanted = [], present = []] = [cluster, otherCluster(cluster)].map((site) => {
    const { vm } = run.at(site);
    const frontends = addedVolumes(run, site).map(({ claimName }) => claimName);
    return vm && disksOf(vm).filter(({ claimName }) => frontends.includes(claimName));
  });
  if (present.length >= wanted.length) return done;
  return run.home === cluster ? waiting('Waiting for the standby to get the added disks.') : movedAway(run);
}

/** Has DRBD let go of the added claims, and gives the VM its run state back. */
async function releaseDisks(run: ProtectionRun): Promise<StepResult> {
  const { estate } = run;
  const { cluster } = inclusionOf(run);
  const other = otherCluster(cluster);
  const staying = takenAlong(run).length > 0;
  if (!staying && estate.sites[other].live && run.at(other).resource) await setAddedVolumes(run, other, []);
  const away = awaitSites(estate, cluster);
  if (away) return away;

  const { site, vm, resource } = run.at(cluster);
  const moved = run.home !== cluster;
  if (vm && moved) await disownDisks(site, vm, backingClaims(run));
  if (moved && lockedBy(vm) === run.owner) await releaseAsStandby(run.at(cluster));
  if (staying) {
    await setSeed(run, cluster, undefined);
    return done;
  }
  if (resource) await setAddedVolumes(run, cluster, []);
  if (addedStates(run, cluster).length > 0) return run.waitFor(cluster, 'let go of the added disks');
  if (moved || lockedBy(vm) !== run.owner) return done;
  return release(run, cluster);
}

async function dropReplicas(run: ProtectionRun): Promise<StepResult> {
  if (takenAlong(run).length > 0) return done;
  const other = otherCluster(inclusionOf(run).cluster);
  const away = awaitSites(run.estate, other);
  if (away) return away;
  if (run.at(other).resource) await setAddedVolumes(run, other, []);
  return addedStates(run, other).length > 0 ? run.waitFor(other, 'remove the added volumes') : done;
}
