import { kstatus, ProtectionRequest, RPOEvent, stampConditions, vmKey, type VmRef } from '@site-recovery/api';
import { fitName, mergePatchBetween, Outcome, type Informer, type Manager } from '@site-recovery/kube';
import type { Estate, VmView } from '../estate/estate';
import { listed } from '../estate/text';
import { refOfKey, watchReplication } from '../estate/watches';
import { resourceAt } from '../witness/store';
import { planEvents, type EventUpdate, type Sighting } from './episodes';
import { behindSince, rpoSeconds } from './facts';
import { sum } from './sync-progress';
import { Throttle } from './throttle';

/** The VMs that are in no group share their episodes, as if they were one. No group can have this name. */
export const UNGROUPED = '(ungrouped)';
export const BY_GROUP = 'group';
const CACHE_RETRY_MS = 250;

const CAUSES = {
  PeerLost: 'the active site lost the other one, and writes alone',
  PeerDiskBehind: 'a disk of the standby failed or fell behind',
  Promotion: 'the active site took over without an up-to-date peer',
  UnreplicatedDisk: 'a disk is not replicated',
  Unconfirmed: 'the witness cannot vouch for the standby’s copy',
};

/** The key that an event is kept up under. An emergency override's event has a reporter of its own. */
export function groupOfEvent({ spec }: RPOEvent): string | undefined {
  return spec.virtualMachineRef ? undefined : (spec.protectionGroupRef?.name ?? UNGROUPED);
}

function causeOf(view: VmView): keyof typeof CAUSES {
  const { record, request } = view;
  if (request?.status?.unreplicated) return 'UnreplicatedDisk';
  if (!record || record.awaiting) return 'Unconfirmed';
  return resourceAt(view, record.owner)?.status?.replica?.request?.reason ?? 'Unconfirmed';
}

function outOfSyncBytes(view: VmView): number {
  const volumes = view.record && resourceAt(view, view.record.owner)?.status?.replica?.volumes;
  return sum(volumes?.map((volume) => volume.outOfSyncBytes ?? 0) ?? []);
}

function sightingsOf({ ref: vm, request }: VmView, now: Date): Sighting[] {
  const from = behindSince(request, now.toISOString());
  const lapses = [...(request?.status?.recentLapses ?? []), ...(from ? [{ from }] : [])];
  return lapses.map((lapse) => ({ ...lapse, vm }));
}

function membersOf(estate: Estate, key: string): VmRef[] {
  if (key !== UNGROUPED)
    return estate.groups.get({ namespace: estate.namespace, name: key })?.spec.virtualMachines ?? [];
  const requested = new Set(estate.requests.list().map(({ spec }) => vmKey(spec.virtualMachineRef)));
  return [...requested].map(refOfKey).filter((vm) => !estate.groupOf(vm));
}

/** Its name follows from its start, so a create whose answer was lost cannot make a second one. */
async function openEvent(estate: Estate, key: string, update: EventUpdate): Promise<RPOEvent> {
  const { namespace } = estate;
  const { startedAt, sightings, status } = update;
  const group = estate.groups.get({ namespace, name: key });
  const [violationReason = 'Unconfirmed'] = sightings.slice(0, 1).map(({ vm }) => causeOf(estate.view(vm)));
  const message = `${listed(status.virtualMachines?.map(vmKey) ?? [])} fell behind: ${CAUSES[violationReason]}.`;
  const stamp = startedAt.replace(/\D/g, '').replace(/^\d{8}/, '$&-');
  const event = await estate.client.create(RPOEvent, {
    metadata: { name: fitName(key, `-${stamp}`), namespace },
    spec: {
      violationReason,
      message,
      startedAt,
      rpoAtEvent: status.peakRpoSeconds ?? rpoSeconds(startedAt, new Date()),
      protectionGroupRef: group && { name: key, namespace },
    },
  });
  estate.events.warning(group ?? event, 'RPOViolated', message);
  return event;
}

async function writeEvent(estate: Estate, key: string, update: EventUpdate): Promise<void> {
  const event = update.event ?? (await openEvent(estate, key, update));
  const conditions = update.status.resolvedAt
    ? kstatus('Ready', 'Resolved', 'The episode is over.')
    : kstatus('Reconciling', 'Open', 'A standby copy is behind.');
  await estate.client.patchStatus(RPOEvent, event, {
    ...update.status,
    observedGeneration: event.metadata.generation,
    conditions: stampConditions(event, conditions, new Date()),
  });
}

function isNews({ event, status }: EventUpdate): boolean {
  return !event || mergePatchBetween(event.status?.lapses, status.lapses) !== undefined;
}

/** Keeps one RPOEvent for each group and episode. It needs the witness's records alone, and waits for no site. */
export function addEventController(manager: Manager, estate: Estate, events: Informer<RPOEvent>): void {
  const throttle = new Throttle(() => estate.tunables.healthUpdateInterval);
  const unwrittenPeaks = new Map<string, number>();

  const controller = manager.controller({
    name: 'rpo-events',
    kind: RPOEvent.kind,
    backoff: { baseMs: 20, maxMs: 1000 },
    patienceMs: estate.precedence.groupReportMs,
    async reconcile(key) {
      // A cache that is behind may lack the event that another leader opened.
      if (!events.live || !estate.requests.live) return Outcome.later(CACHE_RETRY_MS);
      const now = new Date();
      const views = membersOf(estate, key).map((vm) => estate.view(vm));
      const behind = views.filter(({ request }) => behindSince(request, now.toISOString()));
      const peak = Math.max(unwrittenPeaks.get(key) ?? 0, sum(behind.map(outOfSyncBytes)));
      unwrittenPeaks.set(key, peak);
      const updates = planEvents(
        events.byIndex(BY_GROUP, key),
        views.flatMap((view) => sightingsOf(view, now)),
        { now, mergeWindowMs: estate.tunables.rpoEventMergeWindow, outOfSyncBytes: peak },
      );

      return throttle.pace(key, { isNews: updates.some(isNews), isMoving: behind.length > 0 }, async () => {
        for (const update of updates) await writeEvent(estate, key, update);
        unwrittenPeaks.delete(key);
        for (const { request } of views) {
          if (!request?.status?.recentLapses) continue;
          const status = { ...request.status, recentLapses: undefined };
          await estate.client.patchStatus(ProtectionRequest, request, status, { compareAndSet: true });
        }
      });
    },
  });
  watchReplication(controller, estate, (vm) => [estate.groupOf(refOfKey(vm))?.metadata.name ?? UNGROUPED]);
  controller.watch(events, { keys: groupOfEvent, when: () => false }).watch(estate.groups, {
    keys: ({ metadata }) => [metadata.name, UNGROUPED],
    when: (before, after) => before.metadata.generation !== after.metadata.generation,
  });
}
