// When a DrillSchedule is due.
import { Cron } from 'croner';

export interface Timetable {
  schedule: string;
  timeZone: string;
}

/** A time that daylight saving skips is due right after the gap, and one that it repeats is due once. */
function cronOf({ schedule, timeZone }: Timetable): Cron {
  return new Cron(schedule.trim(), { timezone: timeZone, mode: '5-part', fixedTimeRule: 'no-wildcard' });
}

/** The next times after `after`. It throws if there is a `timetableProblem`. */
export function nextRunTimes(timetable: Timetable, after: Date, count = 1): Date[] {
  return cronOf(timetable).nextRuns(count, after);
}

/** The latest time that is not after `now`. */
export function latestRunTime(timetable: Timetable, now: Date): Date | undefined {
  const nextSecond = new Date((Math.floor(now.getTime() / 1000) + 1) * 1000);
  return cronOf(timetable).previousRuns(1, nextSecond)[0];
}

export function timetableProblem(
  timetable: Timetable,
): { field: keyof Timetable; message: string } | undefined {
  const { schedule, timeZone } = timetable;
  if (!isTimeZone(timeZone)) {
    const message = `${JSON.stringify(timeZone)} is no time zone. Write an IANA name, such as Europe/Berlin or UTC.`;
    return { field: 'timeZone', message };
  }
  const fault = scheduleFault(timetable);
  if (!fault) return undefined;
  const message = `${JSON.stringify(schedule)} ${fault}. Write minute, hour, day, month and weekday, such as "0 3 * * SUN".`;
  return { field: 'schedule', message };
}

function scheduleFault(timetable: Timetable): string | undefined {
  // The library would also take a date, for a single run.
  if (!/^(@[a-z]+|[^\s:]+(\s+[^\s:]+){4})$/i.test(timetable.schedule.trim()))
    return 'does not have five fields';
  try {
    return nextRunTimes(timetable, new Date()).length > 0 ? undefined : 'is never due';
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    return `cannot be read (${cause.replace(/^CronPattern: /, '')})`;
  }
}

function isTimeZone(timeZone: string): boolean {
  try {
    new Intl.DateTimeFormat('en', { timeZone });
    // Some engines take an offset too, and others do not.
    return /^[a-z]/i.test(timeZone);
  } catch {
    return false;
  }
}
