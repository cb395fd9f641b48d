import { HOOK_POINTS, type Hook } from '@site-recovery/api';
import type { ReactNode } from 'react';
import { routes } from '../client/routes';
import { keyOf } from '../client/watch-events';
import { DataTable, type Column } from '../components/data-table';
import { useEntityActions, useSuspension } from '../components/entity/entity-actions';
import { Link } from '../components/link';
import { Detail, Status } from '../components/status';
import { HOOK, occasionsOf, ON_FAILURE, pointTitle, showHook, SITES } from './hook-state';

const groupOf = ({ spec }: Hook): string => spec.protectionGroupRef.name;

const COLUMNS: Column<Hook>[] = [
  {
    title: 'Name',
    sortBy: ({ metadata }) => metadata.name,
    cell: ({ metadata }) => <Link href={routes.hook(metadata)}>{metadata.name}</Link>,
  },
  {
    title: 'Group',
    sortBy: groupOf,
    cell: (hook) => (
      <Link href={routes.group({ ...hook.metadata, name: groupOf(hook) })}>{groupOf(hook)}</Link>
    ),
  },
  {
    title: 'When',
    sortBy: ({ spec }) => HOOK_POINTS.indexOf(spec.point),
    cell: ({ spec }) => (
      <div>
        {pointTitle(spec)}
        <Detail>{occasionsOf(spec)}</Detail>
      </div>
    ),
  },
  { title: 'Where', wideOnly: true, cell: ({ spec }) => SITES[spec.site] },
  {
    title: 'If it fails',
    wideOnly: true,
    sortBy: ({ spec }) => spec.onFailure,
    cell: ({ spec }) => ON_FAILURE[spec.onFailure],
  },
  {
    title: 'Status',
    sortBy: (hook) => showHook(hook).text,
    cell: (hook) => <Status {...showHook(hook)} detail={undefined} />,
  },
];

/** With `ofOneGroup`, in the order that they run. */
export function HookTable({ hooks, ofOneGroup = false }: { hooks: Hook[]; ofOneGroup?: boolean }): ReactNode {
  const changesOf = useEntityActions(HOOK, hooks);
  const suspensionOf = useSuspension(HOOK, hooks);
  return (
    <DataTable<Hook>
      label="Hooks"
      id={ofOneGroup ? 'hooks' : undefined}
      rows={hooks}
      columns={COLUMNS.filter(({ title }) => !ofOneGroup || title !== 'Group')}
      rowKey={keyOf}
      rowName={({ metadata }) => metadata.name}
      rowActions={(hook) => [suspensionOf(hook), ...changesOf(hook)]}
      defaultSort={ofOneGroup ? 'When' : 'Name'}
      {...(!ofOneGroup && {
        filters: [
          { title: 'Group', value: groupOf },
          { title: 'Status', value: (hook) => showHook(hook).text },
        ],
        search: {
          placeholder: 'Find a hook',
          text: (hook) => [keyOf(hook), groupOf(hook), hook.spec.job.image].join('\n'),
        },
      })}
    />
  );
}
