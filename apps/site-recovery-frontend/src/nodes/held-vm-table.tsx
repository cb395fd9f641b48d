import { otherCluster, vmKey, type DrainPreview, type HeldVm } from '@site-recovery/api';
import type { ReactNode } from 'react';
import { routes } from '../client/routes';
import { DataTable, type Column } from '../components/data-table';
import { Link } from '../components/link';
import { Status } from '../components/status';
import { VmName } from '../components/vm-table';
import { NO_GROUP } from '../vms/vm-cells';
import { showEffect } from './node-state';

export function HeldVmTable({ namespace, preview }: { namespace: string; preview: DrainPreview }): ReactNode {
  const { vms, cluster } = preview;
  const columns: Column<HeldVm>[] = [
    {
      title: 'Virtual machine',
      sortBy: vmKey,
      cell: (vm) => <VmName vm={vm} href={routes.vm({ namespace, name: vmKey(vm) })} />,
    },
    { title: 'Copy', sortBy: ({ role }) => role, cell: ({ role }) => role },
    {
      title: 'Group',
      sortBy: ({ group = '' }) => group,
      cell: ({ group }) =>
        group ? <Link href={routes.group({ namespace, name: group })}>{group}</Link> : NO_GROUP,
    },
    {
      title: 'Other copy',
      wideOnly: true,
      sortBy: ({ peerNode = '' }) => peerNode,
      cell: ({ peerNode }) =>
        peerNode ? (
          <Link href={routes.node(namespace, otherCluster(cluster), peerNode)}>{peerNode}</Link>
        ) : (
          '–'
        ),
    },
    {
      title: 'In a drain',
      width: 40,
      sortBy: (vm) => showEffect(vm).text,
      cell: (vm) => <Status {...showEffect(vm)} />,
    },
  ];
  return (
    <DataTable
      label="VMs with a copy on this node"
      rows={vms}
      columns={columns}
      rowKey={vmKey}
      defaultSort="Copy"
      pageSize={20}
      search={{ placeholder: 'Find a VM', text: vmKey }}
      filters={[
        { title: 'Copy', value: ({ role }) => role },
        { title: 'Group', value: ({ group = NO_GROUP }) => group },
      ]}
    />
  );
}
