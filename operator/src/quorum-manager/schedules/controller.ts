import {
  DrillSchedule,
  findCondition,
  PlanRun,
  stampConditions,
  TestFailover,
  type DrillScheduleStatus,
} from '@site-recovery/api';
import {
  errorMessage,
  exportGauge,
  keyOf,
  Outcome,
  type Informer,
  type KubeObject,
  type Manager,
} from '@site-recovery/kube';
import { oldestFirst, type Estate } from '../estate/estate';
import { sentence } from '../estate/text';
import { Children, isRefusal, parentKey } from '../operations/children';
import { instant, wakeAfter } from '../operations/step';
import { clip } from '../plans/abridge';
import { noSuchPlan } from '../plans/scope';
import { noSuchGroup } from '../test-failover/prepare';
import { expired, obstacleTo, readClock, scheduleConditions, type Drill } from './decide';

/** A timer does not notice that the clock was set. */
const LONGEST_SLEEP_MS = 60_000;
const MESSAGE_LENGTH = 500;

/** A schedule's drills, of whichever kind. They outlive it, since their reports are evidence. */
class ScheduledDrills {
  private readonly ofGroup: Children<TestFailover>;
  private readonly ofPlan: Children<PlanRun>;

  constructor(
    private readonly estate: Estate,
    private readonly schedule: DrillSchedule,
  ) {
    this.ofGroup = new Children(estate.client, TestFailover, estate.drills, schedule);
    this.ofPlan = new Children(estate.client, PlanRun, estate.planRuns, schedule);
  }

  /** Newest first. */
  list(): Drill[] {
    return [...this.ofGroup.list(), ...this.ofPlan.list()]
      .sort((a, b) => oldestFirst(b, a))
      .map(({ metadata, spec, status }) => ({
        kind: 'type' in spec ? 'PlanRun' : 'TestFailover',
        name: metadata.name,
        createdAt: metadata.creationTimestamp ?? '',
        completedAt: status?.completedAt,
        result: status?.completedAt ? resultOf(status) : undefined,
        message: status?.completedAt && clip(status.message ?? '', MESSAGE_LENGTH),
        cleaned: status?.cleanedAt !== undefined,
      }));
  }

  nameFor(due: Date): string {
    return this.ofGroup.nameFor(keyFor(due));
  }

  start(due: Date): Promise<KubeObject> {
    const { planRef, protectionGroupRef, timeout } = this.schedule.spec;
    return planRef
      ? this.ofPlan.ensure(keyFor(due), { type: 'drill', planRef, timeout }, { outlives: true })
      : this.ofGroup.ensure(keyFor(due), { protectionGroupRef, timeout }, { outlives: true });
  }

  async delete({ kind, name }: Drill): Promise<void> {
    const { client, namespace } = this.estate;
    await client.delete(kind === 'PlanRun' ? PlanRun : TestFailover, { name, namespace });
  }
}

/** Such as `20270103-0200`, in UTC. */
function keyFor(due: Date): string {
  return due.toISOString().slice(0, 16).replace(/[-:]/g, '').replace('T', '-');
}

function resultOf({ phase, result }: { phase?: string; result?: Drill['result'] }): Drill['result'] {
  return result ?? (phase === 'Completed' ? 'Succeeded' : phase === 'Aborted' ? phase : 'Failed');
}

function missingSubject({ groups, plans, namespace }: Estate, { spec }: DrillSchedule): string | undefined {
  const { name = '' } = spec.planRef ?? spec.protectionGroupRef ?? {};
  if (spec.planRef) return plans.get({ name, namespace }) ? undefined : noSuchPlan(name, namespace);
  return groups.get({ name, namespace }) ? undefined : noSuchGroup(name, namespace);
}

async function fire(
  estate: Estate,
  schedule: DrillSchedule,
  drills: ScheduledDrills,
  due: Date,
): Promise<DrillScheduleStatus> {
  const time = due.toISOString();
  const existing = drills.list();
  // It was made just before a crash, and not recorded.
  const isMade = existing.some(({ name }) => name === drills.nameFor(due));
  let missed = isMade ? undefined : obstacleTo(schedule, due, existing, new Date());
  try {
    if (!missed) {
      const { kind = '', metadata } = await drills.start(due);
      estate.events.normal(schedule, 'DrillStarted', `Started ${kind} ${metadata.name}.`);
      return { lastScheduleTime: time, missed: undefined };
    }
  } catch (error) {
    if (!isRefusal(error)) throw error;
    const message = `The drill due at ${time} was refused: ${sentence(errorMessage(error))}`;
    missed = { time, reason: 'Refused', message };
  }
  estate.events.warning(schedule, 'DrillMissed', missed.message);
  return { missed };
}

async function reconcile(estate: Estate, schedule: DrillSchedule): Promise<Outcome> {
  if (schedule.metadata.deletionTimestamp) return Outcome.done;
  const drills = new ScheduledDrills(estate, schedule);
  const { due, ...clock } = readClock(schedule, new Date());
  const status = { ...schedule.status, ...clock, ...(due && (await fire(estate, schedule, drills, due))) };

  const all = drills.list();
  const old = expired(all, schedule.spec.historyLimit);
  const kept = all.filter((drill) => !old.includes(drill));
  const conditions = scheduleConditions(schedule.spec, status, kept, missingSubject(estate, schedule));
  await estate.client.patchStatus(
    DrillSchedule,
    schedule,
    {
      ...status,
      observedGeneration: schedule.metadata.generation,
      conditions: stampConditions(schedule, conditions, new Date()),
      active: kept.find(({ cleaned }) => !cleaned)?.name,
      lastResult: kept.find(({ result }) => result)?.result,
      lastSuccessfulTime:
        kept.find(({ result }) => result === 'Succeeded')?.completedAt ?? status.lastSuccessfulTime,
      history: kept.map(({ cleaned, ...entry }) => entry),
    },
    { compareAndSet: true },
  );
  // Only now, so that the history never names a drill whose report has gone.
  for (const drill of old) await drills.delete(drill);
  return wakeAfter(instant(status.nextScheduleTime) - Date.now(), LONGEST_SLEEP_MS);
}

function exportMetrics(manager: Manager, schedules: Informer<DrillSchedule>): void {
  const gauge = (name: string, help: string, condition: string): void =>
    exportGauge(`site_recovery_schedule_${name}`, help, ['schedule'], () =>
      (manager.isLeader ? schedules.list() : []).map((schedule) => ({
        labels: { schedule: schedule.metadata.name },
        value: findCondition(schedule, condition)?.status === 'True',
      })),
    );
  gauge('last_drill_failed', '1 if its last drill that was not aborted failed.', 'DrillFailed');
  gauge('overdue', '1 if its last drill that was due was left out or aborted.', 'Overdue');
}

export function addScheduleController(manager: Manager, estate: Estate): void {
  const schedules = manager.informer(DrillSchedule, { namespace: estate.namespace });
  const whenMadeOrDeleted = { keys: () => schedules.list().map(keyOf), when: () => false };
  const keys = parentKey(DrillSchedule.kind);
  manager
    .controller({
      name: 'drill-schedule-controller',
      kind: DrillSchedule.kind,
      reconcile: async (key) => {
        const schedule = schedules.get(key);
        return schedule ? reconcile(estate, schedule) : Outcome.done;
      },
    })
    .watch(schedules)
    .watch(estate.drills, { keys })
    .watch(estate.planRuns, { keys })
    .watch(estate.groups, whenMadeOrDeleted)
    .watch(estate.plans, whenMadeOrDeleted);
  exportMetrics(manager, schedules);
}
