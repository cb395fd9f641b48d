import { Alert, Grid, GridItem, PageSection } from '@patternfly/react-core';
import type { DrillSchedule, ScheduledDrill } from '@site-recovery/api';
import type { ReactNode } from 'react';
import { useLiveSchedules } from '../client/live';
import { routes, withParams } from '../client/routes';
import { ActionButton } from '../components/action-button';
import { ActionsMenu } from '../components/actions-menu';
import { DataTable } from '../components/data-table';
import { DeleteEntityDialog, useEntityActions, useSuspension } from '../components/entity/entity-actions';
import { FactRow, Facts } from '../components/facts';
import { countOf, formatDuration, withLocalTimes } from '../components/format';
import { Link } from '../components/link';
import { ObjectPage } from '../components/object-page';
import { PageHeader } from '../components/page-header';
import { PageTabs } from '../components/page-tabs';
import { SectionCard } from '../components/section-card';
import { Detail, Status } from '../components/status';
import { Ago, DateTime } from '../components/time';
import { YamlView } from '../components/yaml-view';
import { EventTable } from '../groups/event-table';
import { NextTimes } from './next-times';
import { inWords, SCHEDULE, showResult, showSchedule, subjectOf, troublesOf } from './schedule-state';

function History({ schedule: { metadata, status } }: { schedule: DrillSchedule }): ReactNode {
  const hrefOf = ({ kind, name }: ScheduledDrill): string => routes.operation(kind, { ...metadata, name });
  if (!status?.history?.length) return 'It has started no drill yet.';
  return (
    <DataTable
      label="History"
      rows={status.history}
      rowKey={({ name }) => name}
      defaultSort="-Drill"
      pageSize={10}
      columns={[
        {
          title: 'Drill',
          width: 35,
          sortBy: ({ createdAt }) => Date.parse(createdAt),
          cell: (drill) => (
            <div>
              <Link href={hrefOf(drill)}>{drill.name}</Link>
              <Detail>
                <DateTime at={drill.createdAt} />
              </Detail>
            </div>
          ),
        },
        {
          title: 'Result',
          sortBy: ({ result = '' }) => result,
          cell: (drill) => (
            <Status {...showResult(drill)} detail={drill.result && withLocalTimes(drill.message ?? '')} />
          ),
        },
        {
          title: 'Report',
          nowrap: true,
          cell: (drill) =>
            drill.result ? (
              <Link
                href={withParams(hrefOf(drill), { tab: 'report' })}
                aria-label={`Report of ${drill.name}`}
              >
                Report
              </Link>
            ) : (
              '–'
            ),
        },
      ]}
    />
  );
}

function Timetable({ schedule: { spec } }: { schedule: DrillSchedule }): ReactNode {
  const deadline = spec.startingDeadlineSeconds;
  return (
    <Facts
      facts={{
        Cron: <code>{spec.schedule}</code>,
        [`Next, in ${spec.timeZone}`]: spec.suspend ? (
          'None, until it is resumed'
        ) : (
          <NextTimes timetable={spec} />
        ),
        'Time limit': spec.timeout,
        'After downtime':
          deadline === undefined
            ? 'One drill makes up for it'
            : `A drill starts up to ${formatDuration(deadline)} late`,
        Keeps: `The last ${countOf(spec.historyLimit, 'drill')}, and the last that succeeded`,
      }}
    />
  );
}

function ScheduleDetails({ schedule }: { schedule: DrillSchedule }): ReactNode {
  const { metadata, spec, status } = schedule;
  const { namespace = '', name } = metadata;
  const subject = subjectOf(schedule);
  const [edit, remove] = useEntityActions(SCHEDULE, [schedule])(schedule);
  const suspension = useSuspension(SCHEDULE, [schedule])(schedule);
  return (
    <>
      <PageHeader
        title={name}
        description={
          <>
            Drills the {subject.noun} <Link href={subject.href}>{subject.name}</Link>.{' '}
            {inWords(spec.schedule)} ({spec.timeZone}).
          </>
        }
        parent={SCHEDULE.list}
        action={
          <>
            <ActionButton
              variant="secondary"
              disabledBecause={suspension.disabledBecause}
              onClick={suspension.onClick}
            >
              {suspension.title}
            </ActionButton>
            <ActionsMenu actions={[edit, remove]} />
          </>
        }
      />
      <PageSection>
        {troublesOf(schedule).map(({ tone, text, detail }) => (
          <Alert
            key={text}
            isInline
            variant={tone === 'bad' ? 'danger' : 'warning'}
            component="h2"
            className="pf-v6-u-mb-md"
            title={text}
          >
            {withLocalTimes(detail)}
          </Alert>
        ))}
        <FactRow
          facts={{
            Status: <Status {...showSchedule(schedule)} />,
            'Next drill': <DateTime at={status?.nextScheduleTime} />,
            'Last good drill': status?.lastSuccessfulTime ? <Ago at={status.lastSuccessfulTime} /> : 'Never',
          }}
        />
      </PageSection>
      <PageTabs
        tabs={{
          Details: (
            <Grid hasGutter>
              <GridItem xl={8}>
                <SectionCard title="History">
                  <History schedule={schedule} />
                </SectionCard>
              </GridItem>
              <GridItem xl={4}>
                <SectionCard title="Timetable">
                  <Timetable schedule={schedule} />
                </SectionCard>
              </GridItem>
            </Grid>
          ),
          Events: <EventTable namespace={namespace} about={{ kind: schedule.kind, name }} />,
          YAML: <YamlView objects={[schedule]} name={name} />,
        }}
      />
      <DeleteEntityDialog entity={SCHEDULE} object={schedule} />
    </>
  );
}

export function SchedulePage(): ReactNode {
  return (
    <ObjectPage noun={SCHEDULE.title} useLive={useLiveSchedules}>
      {(schedule) => <ScheduleDetails schedule={schedule} />}
    </ObjectPage>
  );
}
