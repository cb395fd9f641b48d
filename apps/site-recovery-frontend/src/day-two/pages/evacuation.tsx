import { otherCluster, vmKey, type EvacuatedGroup, type NodeEvacuation } from '@site-recovery/api';
import { routes } from '../../client/routes';
import { DataTable, type Column } from '../../components/data-table';
import { formatDuration, listOf, withLocalTimes } from '../../components/format';
import { Link } from '../../components/link';
import { Status } from '../../components/status';
import type { SiteName } from '../../operations/operation';
import { PHASES } from '../../operations/phases';
import type { Parts } from './parts';

function columnsIn(namespace: string): Column<EvacuatedGroup>[] {
  return [
    {
      title: 'Group',
      width: 20,
      sortBy: ({ name }) => name,
      cell: ({ name }) => <Link href={routes.group({ namespace, name })}>{name}</Link>,
    },
    {
      title: 'Status',
      width: 40,
      sortBy: ({ state }) => state,
      cell: ({ state, message = '' }) => <Status {...PHASES[state]} detail={withLocalTimes(message)} />,
    },
    {
      title: 'Failover',
      cell: ({ failoverRequest: name }) =>
        name ? <Link href={routes.failover({ namespace, name })}>{name}</Link> : '–',
    },
    {
      title: 'Recovery time',
      nowrap: true,
      cell: ({ recoveryTimeSeconds: seconds }) => (seconds === undefined ? '–' : formatDuration(seconds)),
    },
  ];
}

export function evacuationParts({ metadata, spec, status = {} }: NodeEvacuation, siteName: SiteName): Parts {
  const { namespace = '' } = metadata;
  const { cluster, groups = [], ungrouped, phase } = status;
  if (!cluster) return {};
  const moved = groups.filter(({ state }) => state === 'Completed').length;
  const link = { title: `Go to ${spec.nodeName}`, href: routes.node(namespace, cluster, spec.nodeName) };
  const advice =
    'Drain the node. Once it is back and its copies have caught up, you can fail the groups back.';
  return {
    where: `from ${siteName(namespace, cluster)} to ${siteName(namespace, otherCluster(cluster))}`,
    ...(phase === 'Completed' && {
      outcome: ungrouped
        ? { variant: 'warning', title: 'Evacuated, but for VMs that are in no group', next: { advice, link } }
        : { variant: 'success', title: 'The node can be drained', next: { advice, link } },
    }),
    facts: {
      'Groups moved': `${moved} of ${groups.length}`,
      ...(ungrouped && { 'In no group': listOf(ungrouped.map(vmKey)) }),
    },
    children: groups.length > 0 && (
      <DataTable
        label="Progress of each group"
        rows={groups}
        columns={columnsIn(namespace)}
        rowKey={({ name }) => name}
        defaultSort="Group"
      />
    ),
  };
}
