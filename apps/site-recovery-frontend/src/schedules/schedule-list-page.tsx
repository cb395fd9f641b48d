import { OutlinedCalendarAltIcon } from '@patternfly/react-icons';
import type { DrillSchedule } from '@site-recovery/api';
import type { ReactNode } from 'react';
import { routes } from '../client/routes';
import { keyOf } from '../client/watch-events';
import { DataTable, type Column } from '../components/data-table';
import { useEntityActions, useSuspension } from '../components/entity/entity-actions';
import { EntityListPage } from '../components/entity/entity-list-page';
import { Link } from '../components/link';
import { Detail, Status } from '../components/status';
import { Ago, DateTime } from '../components/time';
import { inWords, SCHEDULE, showResult, showSchedule, subjectOf } from './schedule-state';

function LastResult({ schedule: { metadata, status } }: { schedule: DrillSchedule }): ReactNode {
  const [drill] = status?.history ?? [];
  if (!drill) return <span className="pf-v6-u-text-color-subtle">None yet</span>;
  const { tone, text } = showResult(drill);
  const href = routes.operation(drill.kind, { ...metadata, name: drill.name });
  return (
    <Status
      tone={tone}
      text={<Link href={href}>{text}</Link>}
      detail={<Ago at={drill.completedAt ?? drill.createdAt} />}
    />
  );
}

const COLUMNS: Column<DrillSchedule>[] = [
  {
    title: 'Name',
    sortBy: ({ metadata }) => metadata.name,
    cell: (schedule) => (
      <div>
        <Link href={routes.schedule(schedule.metadata)}>{schedule.metadata.name}</Link>
        <Detail>
          Drills the {subjectOf(schedule).noun} {subjectOf(schedule).name}
        </Detail>
      </div>
    ),
  },
  {
    title: 'When',
    cell: ({ spec }) => (
      <div>
        {inWords(spec.schedule)}
        <Detail>{spec.timeZone}</Detail>
      </div>
    ),
  },
  {
    title: 'Status',
    nowrap: true,
    sortBy: (schedule) => showSchedule(schedule).text,
    cell: (schedule) => <Status {...showSchedule(schedule)} />,
  },
  {
    title: 'Next drill',
    wideOnly: true,
    sortBy: ({ status }) => status?.nextScheduleTime ?? '',
    cell: ({ status }) => <DateTime at={status?.nextScheduleTime} />,
  },
  {
    title: 'Last drill',
    sortBy: ({ status }) => status?.lastScheduleTime ?? '',
    cell: (schedule) => <LastResult schedule={schedule} />,
  },
];

function ScheduleTable({ schedules }: { schedules: DrillSchedule[] }): ReactNode {
  const changesOf = useEntityActions(SCHEDULE, schedules);
  const suspensionOf = useSuspension(SCHEDULE, schedules);
  return (
    <DataTable
      label="Drill schedules"
      rows={schedules}
      columns={COLUMNS}
      rowKey={keyOf}
      rowName={({ metadata }) => metadata.name}
      rowActions={(schedule) => [suspensionOf(schedule), ...changesOf(schedule)]}
      defaultSort="Name"
      filters={[{ title: 'Status', value: (schedule) => showSchedule(schedule).text }]}
      search={{
        placeholder: 'Find a schedule',
        text: (schedule) => `${keyOf(schedule)}\n${subjectOf(schedule).name}`,
      }}
    />
  );
}

export function ScheduleListPage(): ReactNode {
  return (
    <EntityListPage<DrillSchedule>
      entity={SCHEDULE}
      description="Drills that start by themselves, clean up, and leave a report."
      empty={{
        icon: OutlinedCalendarAltIcon,
        text: 'A schedule drills a group or a whole plan at set times, so that you learn of a fault before the day that it matters.',
      }}
    >
      {(schedules) => <ScheduleTable schedules={schedules} />}
    </EntityListPage>
  );
}
