import {
  Annotations,
  CLUSTER_IDS,
  isPaired,
  otherCluster,
  ProtectionRequest,
  vmKey,
  type ClusterId,
  type WitnessRecord,
} from '@site-recovery/api';
import {
  ApiError,
  isConflict,
  Outcome,
  PersistentVolumeClaim,
  type Logger,
  type Manager,
} from '@site-recovery/kube';
import type { Estate, VmView } from '../estate/estate';
import { refOfKey, requestedVms, watchVms } from '../estate/watches';
import { isAddingDisks, wantsStandby } from '../protection/standing';
import { isSwitched } from '../vm/disks';
import {
  evictedOwner,
  isAbandoned,
  isOpenFailover,
  lockedBy,
  releaseAsActive,
  releaseAsStandby,
} from '../vm/mutex';
import { cutPowerIfPaused } from '../vm/pause';
import { hasStartQueued, isHalted } from '../vm/run-state';
import { clearFromStatus } from '../vm/subresources';
import { lift } from '../witness/record';
import { changeRecord, isOutdated, resourceAt } from '../witness/store';
import { optOutOfDescheduling, startAfterEviction, stateBeforeEviction } from './evictions';
import { isStandby, planStandby, standbyRefusals } from './standby-plan';
import { copyDependency, dropUnusedCopies, storeStandby } from './standby-writes';

type Duty = (estate: Estate, view: VmView, record: WitnessRecord, log: Logger) => Promise<void>;

/** One small duty for each hazard. Each gets a fresh view, and one that fails holds up none of the others. */
const DUTIES: Duty[] = [
  standDownOldVm,
  hurryPausedStandby,
  dropQueuedStart,
  liftAbandonedMarks,
  resumeAbandonedVm,
  optOutOfDescheduling,
  refreshStandby,
  markStaleClaims,
];

/** Keeps each protected VM running at its owner alone, with a current standby at the other site. */
export function addStandbyController(manager: Manager, estate: Estate): void {
  const controller = manager.controller({
    name: 'pg-sync-standby',
    kind: 'VirtualMachine',
    workers: 16,
    backoff: { baseMs: 50, maxMs: 5000 },
    reconcile: async (key, { log }) => {
      const failures: unknown[] = [];
      for (const duty of DUTIES) {
        const view = estate.view(refOfKey(key));
        if (!view.record || !wantsStandby(view.request) || isOutdated(view)) break;
        await duty(estate, view, view.record, log).catch((error: unknown) => failures.push(error));
      }
      return failures.length > 0 ? Outcome.retry(failures[0]) : Outcome.done;
    },
  });
  watchVms(controller, estate, requestedVms(estate));
  controller.watch(estate.failovers, {
    keys: ({ status }) => status?.vmStatuses?.map(vmKey),
    when: (before, after) => before.status?.completedAt !== after.status?.completedAt,
  });
}

/** Halts the VM at a site that has lost it: one that is back from the dead, or a standby that was started. */
async function standDownOldVm(
  estate: Estate,
  view: VmView,
  record: WitnessRecord,
  log: Logger,
): Promise<void> {
  const at = view.at[otherCluster(record.owner)];
  const { vm } = at;
  if (record.awaiting || !at.site.live || !vm || !isSwitched(vm, view.request?.status?.resourceName)) return;
  const holder = lockedBy(vm);
  if (holder ? !isAbandoned(estate, holder, vm) : isHalted(vm) && isStandby(vm)) return;

  // Halting production on the word of a stale cache would be an outage, so ask once more.
  const request = view.request && (await estate.client.get(ProtectionRequest, view.request));
  if (request?.status?.witness?.owner !== record.owner) return;
  await releaseAsStandby(at);
  log.info({ site: at.site.id }, 'Halted the VM at the site that does not own it');
}

/** A guest that was paused when its site lost the VM would otherwise hold that site's devices for its grace period. */
async function hurryPausedStandby(_estate: Estate, view: VmView, record: WitnessRecord): Promise<void> {
  const at = view.at[otherCluster(record.owner)];
  if (at.site.live && at.vm && isStandby(at.vm) && isHalted(at.vm)) await cutPowerIfPaused(at);
}

/** A start that was queued before a site lost the VM would wait there, and be carried out at the next failover. */
async function dropQueuedStart(_estate: Estate, view: VmView, record: WitnessRecord): Promise<void> {
  const { site, vm } = view.at[otherCluster(record.owner)];
  if (site.live && vm && isStandby(vm) && isHalted(vm) && hasStartQueued(vm))
    await clearFromStatus(site, vm, 'stateChangeRequests');
}

/** A hold that outlives its failover would freeze the VM at the next loss of the link. */
async function liftAbandonedMarks(estate: Estate, view: VmView, record: WitnessRecord): Promise<void> {
  const abandoned = [record.heldBy, record.demotedBy].find((uid) => uid && !isOpenFailover(estate, uid));
  if (abandoned) await changeRecord(estate, view, (current, time) => lift(current, abandoned, time));
}

/** Restores the run state of a VM that a failover left behind, because its site was away or the failover is gone. */
async function resumeAbandonedVm(
  estate: Estate,
  view: VmView,
  record: WitnessRecord,
  log: Logger,
): Promise<void> {
  const at = view.at[record.owner];
  const { vm } = at;
  const beingMoved = estate.failovers.byIndex('openForVm', vmKey(view.ref)).length > 0;
  if (
    record.awaiting ||
    beingMoved ||
    !at.site.live ||
    !vm ||
    !isSwitched(vm, view.request?.status?.resourceName)
  )
    return;
  const holder = lockedBy(vm);
  if (holder ? !isAbandoned(estate, holder, vm) : !isStandby(vm)) return;
  if (at.instance && holder === evictedOwner(estate, at.instance)) return;
  if (await releaseAsActive(at)) log.info({ site: at.site.id }, 'Gave the VM its run state back');
}

async function refreshStandby(estate: Estate, view: VmView, record: WitnessRecord): Promise<void> {
  const [active, standby] = [view.at[record.owner], view.at[otherCluster(record.owner)]];
  if (record.awaiting || !active.site.live || !standby.site.live || lockedBy(standby.vm)) return;
  // Its new instance waits for the uncordon, as under Always. So it counts as on, and the standby goes on saying so.
  const evicted = stateBeforeEviction(view, record);
  if (evicted) return startAfterEviction(estate, active, evicted);
  // The standby was the VM itself a moment ago. Marking it as current can wait for the failover's end.
  if (record.movedBy && isOpenFailover(estate, record.movedBy) && isStandby(standby.vm)) return;
  // A new disk must be whole at the other site before the standby names it.
  if (isAddingDisks(view.request)) return;
  const plan = planStandby(view, estate.zone, standby.site.id);
  for (const { kind, name } of plan.copies) {
    await copyDependency(
      active.site,
      standby.site,
      kind,
      { name, namespace: view.ref.namespace },
      estate.namespace,
    );
  }
  if (!plan.vm) return;
  try {
    await storeStandby(standby, plan.vm);
  } catch (error) {
    if (error instanceof ApiError && !isConflict(error)) standbyRefusals.set(plan.vm, error.message);
    throw error;
  }
  standbyRefusals.delete(plan.vm);
  await dropUnusedCopies(standby, plan.vm, estate.namespace);
}

/** Warns whoever looks at a user's claim that it may not hold the VM's latest data. */
async function markStaleClaims(estate: Estate, view: VmView, record: WitnessRecord): Promise<void> {
  // A disk that was added after a failover has its claim at the other site.
  for (const site of CLUSTER_IDS) await markStaleClaimsAt(estate, view, record, site);
}

async function markStaleClaimsAt(
  estate: Estate,
  view: VmView,
  record: WitnessRecord,
  id: ClusterId,
): Promise<void> {
  const resource = resourceAt(view, id);
  const { site } = view.at[id];
  if (!resource || !site.live) return;
  const elsewhere = record.owner !== id;
  const behind = !isPaired(record) && resource.status?.replica?.usable !== 'Yes';
  const why = elsewhere
    ? `The VM runs at ${estate.nameOf(record.owner)}.`
    : behind
      ? 'This disk is behind its replica.'
      : undefined;
  for (const { backingClaimName: name } of resource.spec.volumes) {
    const claim = name === undefined ? undefined : site.claims.get({ name, namespace: view.ref.namespace });
    if (!claim || claim.metadata.annotations?.[Annotations.stale] === why) continue;
    await site.client.patch(PersistentVolumeClaim, claim, {
      metadata: { annotations: { [Annotations.stale]: why ?? null } },
    });
  }
}
