import { DrillSchedule, findCondition, nextRunTimes } from '@site-recovery/api';
import { Command, InvalidArgumentError, Option } from 'commander';
import {
  action,
  age,
  examples,
  parseDurationFlag,
  parseSeconds,
  type Session,
  table,
  UsageError,
} from '../cli';

interface CreateFlags {
  group?: string;
  plan?: string;
  cron: string;
  timeZone?: string;
  history?: number;
  timeout?: string;
  startingDeadline?: number;
}

function parseCount(text: string): number {
  if (/^[1-9][0-9]*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Write a whole number above 0.');
}

function subjectOf({ planRef, protectionGroupRef }: DrillSchedule['spec']): string {
  return planRef ? `plan ${planRef.name}` : `group ${protectionGroupRef?.name ?? ''}`;
}

/** In the schedule's own time zone. */
function nextTimes({ spec }: DrillSchedule, count: number): string {
  if (spec.suspend) return 'suspended';
  const format = new Intl.DateTimeFormat('en-GB', {
    timeZone: spec.timeZone,
    dateStyle: 'medium',
    timeStyle: 'short',
  });
  return nextRunTimes(spec, new Date(), count)
    .map((time) => format.format(time))
    .join('; ');
}

function troubleOf(schedule: DrillSchedule): string[] {
  return ['Stalled', 'DrillFailed', 'Overdue'].flatMap((type) => {
    const condition = findCondition(schedule, type);
    return condition?.status === 'True' ? [`${type}: ${condition.message}`] : [];
  });
}

async function create(session: Session, name: string, flags: CreateFlags): Promise<void> {
  const { group, plan } = flags;
  if (group === undefined && plan === undefined)
    throw new UsageError('Say what to drill, with --group or --plan.');
  const schedule = await session.client.create(DrillSchedule, {
    metadata: { namespace: await session.namespace(), name },
    spec: {
      ...(plan === undefined ? { protectionGroupRef: { name: group } } : { planRef: { name: plan } }),
      schedule: flags.cron,
      timeZone: flags.timeZone,
      historyLimit: flags.history,
      timeout: flags.timeout,
      startingDeadlineSeconds: flags.startingDeadline,
    },
  });
  const next = `Next, in ${schedule.spec.timeZone}: ${nextTimes(schedule, 3)}`;
  session.print(schedule, `drillschedule/${name} created\n${next}`);
}

async function list(session: Session): Promise<void> {
  const schedules = await session.list(DrillSchedule);
  const rows = schedules.map((schedule) => {
    const { metadata, spec, status } = schedule;
    const when = [spec.schedule, spec.timeZone, nextTimes(schedule, 1)];
    return [metadata.name, subjectOf(spec), ...when, status?.lastResult, troubleOf(schedule)[0]];
  });
  const headers = ['Schedule', 'Drills', 'Cron', 'Time zone', 'Next', 'Last result', 'Trouble'];
  const none = 'There is no schedule. See `tsrctl schedule create`.';
  session.print(schedules, rows.length > 0 ? table({ headers, rows }) : none);
}

async function show(session: Session, name: string): Promise<void> {
  const schedule = await session.get(DrillSchedule, name);
  const { spec, status } = schedule;
  const rows = (status?.history ?? []).map(({ kind, name: drill, createdAt, result, message }) => [
    `${kind.toLowerCase()}/${drill}`,
    age(createdAt),
    result ?? 'Running',
    message,
  ]);
  const lines = [
    `Drills ${subjectOf(spec)} at "${spec.schedule}" in ${spec.timeZone}.`,
    `Next: ${nextTimes(schedule, 3)}`,
    ...troubleOf(schedule),
    rows.length > 0
      ? table({ headers: ['Drill', 'Age', 'Result', 'Message'], rows })
      : 'No drill has run yet.',
  ];
  session.print(schedule, lines.join('\n'));
}

function setSuspended(suspend: boolean): (session: Session, name: string) => Promise<void> {
  return async (session, name) => {
    const schedule = await session.get(DrillSchedule, name);
    const edited = await session.client.patch(DrillSchedule, schedule, { spec: { suspend } });
    session.print(
      edited,
      `drillschedule/${name} ${suspend ? 'suspended' : `resumed\nNext: ${nextTimes(edited, 1)}`}`,
    );
  };
}

export function scheduleCommand(): Command {
  const schedule = new Command('schedule').description('drill a group or a plan at set times');
  const NAME = ['<schedule>', 'the DrillSchedule'] as const;
  schedule
    .command('create')
    .description('write a schedule')
    .argument('<schedule>', 'its name')
    .addOption(new Option('--group <name>', 'the group to drill').conflicts('plan'))
    .option('--plan <name>', 'the plan to drill')
    .requiredOption('--cron <expression>', 'minute, hour, day, month and weekday')
    .option('--time-zone <name>', 'an IANA time zone (default: UTC)')
    .option('--history <count>', 'how many finished drills to keep (default: 10)', parseCount)
    .option(
      '--timeout <duration>',
      'how long each group gets to reach a result (default: 30m)',
      parseDurationFlag,
    )
    .option('--starting-deadline <duration>', 'how late a drill may start, after downtime', parseSeconds)
    .action(action(create));
  schedule.command('list').description('list the schedules').action(action(list));
  schedule
    .command('show')
    .description('show a schedule’s next times and its history')
    .argument(...NAME)
    .action(action(show));
  schedule
    .command('suspend')
    .description('start no further drill; one that is running goes on')
    .argument(...NAME)
    .action(action(setSuspended(true)));
  schedule
    .command('resume')
    .description('start drills again, from the next time that is due')
    .argument(...NAME)
    .action(action(setSuspended(false)));
  return schedule.addHelpText(
    'after',
    examples({
      'Every Sunday night':
        "tsrctl schedule create weekly --plan company --cron '0 3 * * SUN' --time-zone Europe/Berlin",
    }),
  );
}
