import { parentOf } from '@site-recovery/api';
import type { ReactNode } from 'react';
import { keyOf } from '../client/watch-events';
import { useZoneNames } from '../client/zones';
import { DataTable, type Column } from '../components/data-table';
import { formatDuration, shortUserName } from '../components/format';
import { Link } from '../components/link';
import { Detail, Status } from '../components/status';
import type { Filter } from '../components/table/view';
import { DateTime, Elapsed } from '../components/time';
import { KINDS } from './kinds';
import type { Operation } from './operation';
import { stepTitle } from './steps';

const PERIODS = { 'Last 24 hours': 1, 'Last 7 days': 7, 'Last 30 days': 30, 'Last 365 days': 365 };
const DAY_MS = 86_400_000;

const requesterOf = ({ object }: Operation): string => shortUserName(object.status?.requestedBy ?? '');
const requestedAt = ({ metadata }: Operation): number => Date.parse(metadata.creationTimestamp ?? '');

function periodsOf(operation: Operation): string[] {
  const days = (Date.now() - requestedAt(operation)) / DAY_MS;
  return Object.entries(PERIODS).flatMap(([period, length]) => (days <= length ? [period] : []));
}

export function Subject({ name, href }: Operation['subject']): ReactNode {
  return href ? <Link href={href}>{name}</Link> : name;
}

function TimeTaken({ operation: { seconds, finished, kind, object } }: { operation: Operation }): ReactNode {
  const since = finished ? undefined : object.status?.startedAt;
  if (!since && seconds === undefined) return '–';
  return (
    <div>
      {since ? <Elapsed since={since} /> : formatDuration(seconds ?? 0)}
      <Detail>{since ? 'so far' : KINDS[kind].time.caption}</Detail>
    </div>
  );
}

const COLUMNS: Column<Operation>[] = [
  {
    title: 'Name',
    sortBy: ({ metadata }) => metadata.name,
    cell: ({ href, metadata, summary }) => (
      <div>
        <Link href={href}>{metadata.name}</Link>
        <Detail>
          {summary}
          {parentOf({ metadata }) && `, for ${parentOf({ metadata })?.name}`}
        </Detail>
      </div>
    ),
  },
  {
    title: 'Acts on',
    wideOnly: true,
    sortBy: ({ subject }) => subject.name,
    cell: ({ subject }) => <Subject {...subject} />,
  },
  {
    title: 'Status',
    sortBy: ({ state }) => state.text,
    cell: ({ state, finished, object }) => {
      const step = finished ? undefined : object.status?.step?.state;
      return <Status {...state} detail={step ? stepTitle(step) : state.detail} />;
    },
  },
  {
    title: 'Requested',
    sortBy: requestedAt,
    cell: (operation) => (
      <div>
        <DateTime at={operation.metadata.creationTimestamp} />
        <Detail>{requesterOf(operation) && `by ${requesterOf(operation)}`}</Detail>
      </div>
    ),
  },
  {
    title: 'Time',
    nowrap: true,
    sortBy: ({ seconds }) => seconds ?? -1,
    cell: (operation) => <TimeTaken operation={operation} />,
  },
];

interface OperationTableProps<T> {
  label: string;
  operations: T[];
  /** The columns and filters that would say the same of every row. */
  without?: ('Acts on' | 'Group' | 'Type')[];
  extraColumns?: Column<T>[];
}

/** A history of operations, newest first. */
export function OperationTable<T extends Operation>(props: OperationTableProps<T>): ReactNode {
  const { label, operations, without = [], extraColumns = [] } = props;
  const isWanted = ({ title }: { title: string }): boolean => !without.some((other) => other === title);
  const { zoneName } = useZoneNames();
  const zoneOf = ({ metadata }: Operation): string => zoneName(metadata.namespace);
  const filters: Filter<Operation>[] = [
    { title: 'Type', value: ({ type }) => type },
    { title: 'Status', value: ({ state }) => state.text },
    { title: 'Group', value: ({ groups }) => groups },
    ...(new Set(operations.map(zoneOf)).size > 1 ? [{ title: 'Zone', value: zoneOf }] : []),
    { title: 'Period', value: periodsOf, options: Object.keys(PERIODS) },
  ];
  return (
    <DataTable<T>
      label={label}
      rows={operations}
      columns={[...COLUMNS.filter(isWanted), ...extraColumns]}
      filters={filters.filter(isWanted)}
      rowKey={(operation) => `${operation.kind} ${keyOf(operation)}`}
      defaultSort="-Requested"
      pageSize={20}
      search={{
        placeholder: 'Find by name or user',
        text: (operation) =>
          [
            keyOf(operation),
            operation.subject.name,
            ...operation.groups,
            operation.summary,
            operation.state.text,
            requesterOf(operation),
          ].join('\n'),
      }}
    />
  );
}
