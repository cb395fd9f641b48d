import { findCondition, type DrillSchedule, type ScheduledDrill } from '@site-recovery/api';
import cronstrue from 'cronstrue';
import { useLiveSchedules } from '../client/live';
import { routes } from '../client/routes';
import type { Entity } from '../components/entity/entity';
import type { Shown } from '../components/status';

export const SCHEDULE = {
  noun: 'schedule',
  title: 'Drill schedule',
  route: 'schedules',
  list: { title: 'Drill schedules', href: routes.schedules },
  href: routes.schedule,
  editHref: routes.editSchedule,
  newHref: routes.newSchedule,
  may: { create: 'createSchedule', edit: 'editSchedule', delete: 'deleteSchedule' },
  useLive: useLiveSchedules,
  deletion:
    'It starts no further drill. Those that it has started stay in the history. To stop it for a while, suspend it instead.',
} as const satisfies Entity<DrillSchedule>;

/** `At 03:00, only on Sunday`. An expression that has no words stands for itself. */
export function inWords(schedule: string): string {
  try {
    return cronstrue.toString(schedule.trim(), { use24HourTimeFormat: true });
  } catch {
    return schedule;
  }
}

export function subjectOf({ metadata, spec }: DrillSchedule): { noun: string; name: string; href: string } {
  const name = (spec.planRef ?? spec.protectionGroupRef)?.name ?? '';
  const ref = { ...metadata, name };
  return spec.planRef
    ? { noun: 'plan', name, href: routes.plan(ref) }
    : { noun: 'group', name, href: routes.group(ref) };
}

type Trouble = Shown & { detail: string };

const TROUBLES = [
  { type: 'Stalled', tone: 'bad', text: 'Cannot run' },
  { type: 'DrillFailed', tone: 'bad', text: 'Last drill failed' },
  { type: 'Overdue', tone: 'warning', text: 'Overdue' },
] as const;

/** Worst first. */
export function troublesOf(schedule: DrillSchedule): Trouble[] {
  return TROUBLES.flatMap(({ type, ...shown }) => {
    const condition = findCondition(schedule, type);
    return condition?.status === 'True' ? [{ ...shown, detail: condition.message }] : [];
  });
}

export function showSchedule(schedule: DrillSchedule): Shown {
  const { spec, status } = schedule;
  const [trouble] = troublesOf(schedule);
  if (spec.suspend) return { tone: 'off', text: 'Suspended' };
  if (trouble) return { tone: trouble.tone, text: trouble.text };
  if (status?.active) return { tone: 'busy', text: 'Drilling' };
  return status?.nextScheduleTime
    ? { tone: 'good', text: 'Scheduled' }
    : { tone: 'unknown', text: 'Unknown' };
}

const RESULT_TONES = { Succeeded: 'good', Failed: 'bad', Aborted: 'undone' } as const;

export function showResult({ result }: ScheduledDrill): Shown {
  return result ? { tone: RESULT_TONES[result], text: result } : { tone: 'busy', text: 'In progress' };
}
