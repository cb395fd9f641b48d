import type { ZoneEvent } from '@site-recovery/backend';
import { StreamIcon } from '@patternfly/react-icons';
import type { ReactNode } from 'react';
import { useLiveEvents } from '../client/live';
import { keyOf } from '../client/watch-events';
import { DataTable, type Column } from '../components/data-table';
import { humanize } from '../components/format';
import { Empty, NoSectionData } from '../components/page-states';
import { Detail, Status } from '../components/status';
import { DateTime } from '../components/time';

const COLUMNS: Column<ZoneEvent>[] = [
  {
    title: 'Last seen',
    nowrap: true,
    sortBy: ({ lastSeen }) => Date.parse(lastSeen),
    cell: ({ lastSeen, count }) => (
      <div>
        <DateTime at={lastSeen} />
        <Detail>{count > 1 && `${count} times`}</Detail>
      </div>
    ),
  },
  {
    title: 'Reason',
    nowrap: true,
    sortBy: ({ reason }) => reason,
    cell: ({ type, reason }) =>
      type === 'Warning' ? <Status tone="warning" text={humanize(reason)} /> : humanize(reason),
  },
  {
    title: 'About',
    sortBy: ({ object }) => object.name,
    cell: ({ object }) => (
      <div>
        {object.name}
        <Detail>{object.kind}</Detail>
      </div>
    ),
  },
  { title: 'Message', width: 40, cell: ({ message }) => message },
];

interface EventTableProps {
  namespace: string;
  /** Only the events of this group, its members and its operations. */
  group?: string;
  /** Only this object's events. */
  about?: ZoneEvent['object'];
}

export function EventTable({ namespace, group, about }: EventTableProps): ReactNode {
  const { items, problem } = useLiveEvents({ namespace, group });
  if (!items) return <NoSectionData problem={problem} />;
  const events = items.filter(
    ({ object }) => !about || (object.kind === about.kind && object.name === about.name),
  );
  if (events.length === 0) {
    return (
      <Empty icon={StreamIcon} title="No recent events">
        Kubernetes keeps events for only a few hours.
      </Empty>
    );
  }
  return (
    <DataTable
      label="Events"
      id="events"
      rows={events}
      columns={COLUMNS.filter(({ title }) => !about || title !== 'About')}
      rowKey={keyOf}
      defaultSort="-Last seen"
      pageSize={20}
      filters={[{ title: 'Type', value: ({ type }) => type, options: ['Warning', 'Normal'] }]}
      search={{
        placeholder: 'Find an event',
        text: ({ reason, message, object }) => [humanize(reason), reason, message, object.name].join('\n'),
      }}
    />
  );
}
