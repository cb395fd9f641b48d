// What a DrillSchedule does now, and what it then says of itself.
import {
  conditionOf,
  kstatus,
  latestRunTime,
  nextRunTimes,
  type ConditionUpdate,
  type DrillSchedule,
  type DrillScheduleStatus,
  type ScheduledDrill,
} from '@site-recovery/api';

export interface Drill extends ScheduledDrill {
  cleaned: boolean;
}

type Clock = Pick<DrillScheduleStatus, 'timetable' | 'nextScheduleTime'>;
type Missed = NonNullable<DrillScheduleStatus['missed']>;

/** However many times have passed, only the latest is due. A new or resumed timetable owes none. */
export function readClock({ spec, status }: DrillSchedule, now: Date): Clock & { due?: Date } {
  const timetable = `${spec.schedule} (${spec.timeZone})`;
  if (spec.suspend) return { timetable, nextScheduleTime: undefined };
  const promised = status?.timetable === timetable ? status.nextScheduleTime : undefined;
  if (promised && Date.parse(promised) > now.getTime()) return { timetable, nextScheduleTime: promised };
  const latest = Math.max(Date.parse(promised ?? ''), latestRunTime(spec, now)?.getTime() ?? 0);
  return {
    timetable,
    nextScheduleTime: nextRunTimes(spec, now)[0]?.toISOString(),
    ...(promised && { due: new Date(latest) }),
  };
}

/** Why the drill that is due may not start. */
export function obstacleTo(
  { spec }: DrillSchedule,
  due: Date,
  drills: Drill[],
  now: Date,
): Missed | undefined {
  const time = due.toISOString();
  const active = drills.find(({ cleaned }) => !cleaned);
  if (active) {
    const state = active.result ? 'had not been cleaned up' : 'was still running';
    const message = `The drill due at ${time} was left out: ${active.kind} ${active.name} ${state}.`;
    return { time, reason: 'StillRunning', message };
  }
  const lateSeconds = Math.floor((now.getTime() - due.getTime()) / 1000);
  if (lateSeconds <= (spec.startingDeadlineSeconds ?? Infinity)) return undefined;
  const message = `The drill due at ${time} was left out: it would have started ${lateSeconds} s late, past startingDeadlineSeconds.`;
  return { time, reason: 'TooLate', message };
}

/** The drills to delete, of a list that is newest first. The last proof of recovery is never one. */
export function expired(drills: Drill[], historyLimit: number): Drill[] {
  const proof = drills.find(({ result }) => result === 'Succeeded');
  return drills
    .filter(({ cleaned }) => cleaned)
    .slice(historyLimit)
    .filter((drill) => drill !== proof);
}

/** `drills` are newest first. `fault` is why no drill could pass, such as a group that was deleted. */
export function scheduleConditions(
  { suspend }: DrillSchedule['spec'],
  { missed, nextScheduleTime }: DrillScheduleStatus,
  drills: Drill[],
  fault: string | undefined,
): ConditionUpdate[] {
  const judged = drills.find(({ result }) => result === 'Succeeded' || result === 'Failed');
  const failure =
    judged?.result === 'Failed'
      ? conditionOf('DrillFailed', true, 'Failed', `${judged.kind} ${judged.name}: ${judged.message ?? ''}`)
      : conditionOf(
          'DrillFailed',
          false,
          judged ? 'Succeeded' : 'NoResult',
          judged?.message ?? 'No drill has a result yet.',
        );

  const [newest] = drills;
  let overdue = conditionOf('Overdue', false, suspend ? 'Suspended' : 'OnTime', 'No drill is owed.');
  if (!suspend && newest?.result === 'Aborted')
    overdue = conditionOf(
      'Overdue',
      true,
      'Aborted',
      `${newest.kind} ${newest.name}: ${newest.message ?? ''}`,
    );
  // A drill that was in the way makes up for the one that was left out, once it is through.
  const madeUpFor = judged?.cleaned && (judged.completedAt ?? '') > (missed?.time ?? '');
  if (!suspend && missed && !madeUpFor) overdue = conditionOf('Overdue', true, missed.reason, missed.message);

  const ready = suspend
    ? kstatus('Ready', 'Suspended', 'Suspended.')
    : kstatus('Ready', 'Scheduled', `The next drill is due at ${nextScheduleTime ?? 'no time'}.`);
  return [...(fault ? kstatus('Stalled', 'UnknownSubject', fault) : ready), failure, overdue];
}
