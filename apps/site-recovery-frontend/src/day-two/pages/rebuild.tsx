import { vmKey, type RebuildVmStatus, type SiteRebuild } from '@site-recovery/api';
import { routes } from '../../client/routes';
import { DataTable, type Column } from '../../components/data-table';
import { withLocalTimes } from '../../components/format';
import { Link } from '../../components/link';
import { Status, type Shown } from '../../components/status';
import { VmName } from '../../components/vm-table';
import { Percent } from '../../replicas/percent';
import type { Parts } from './parts';

const STATES: Record<RebuildVmStatus['state'], Shown> = {
  Pending: { tone: 'waiting', text: 'Waiting' },
  Reseeding: { tone: 'busy', text: 'Re-seeding' },
  Protected: { tone: 'good', text: 'Protected' },
  Skipped: { tone: 'absent', text: 'Skipped' },
  Failed: { tone: 'bad', text: 'Failed' },
};

function columnsIn(namespace: string | undefined): Column<RebuildVmStatus>[] {
  return [
    {
      title: 'Virtual machine',
      sortBy: vmKey,
      cell: (vm) => <VmName vm={vm} href={routes.vm({ namespace, name: vmKey(vm) })} />,
    },
    {
      title: 'Status',
      width: 30,
      sortBy: ({ state }) => state,
      cell: (vm) => (
        <div>
          <Status {...STATES[vm.state]} detail={withLocalTimes(vm.message ?? '')} />
          {vm.state === 'Reseeding' && <Percent of={`Sync of ${vmKey(vm)}`} value={vm.syncPercent} />}
        </div>
      ),
    },
    { title: 'New node', sortBy: ({ nodeName = '' }) => nodeName, cell: ({ nodeName = '–' }) => nodeName },
    {
      title: 'Re-seed',
      wideOnly: true,
      cell: ({ reseedName: name }) =>
        name ? <Link href={routes.operation('ReplicaReseed', { namespace, name })}>{name}</Link> : '–',
    },
  ];
}

export function rebuildParts({ metadata, spec, status = {} }: SiteRebuild): Parts {
  const { vmStatuses: vms = [], phase } = status;
  const done = vms.filter(({ state }) => state === 'Protected').length;
  const next = {
    advice: 'Run a drill there, then fail the groups back.',
    link: { title: 'Go to the groups', href: routes.groups },
  };
  return {
    ...(phase === 'Completed' && { outcome: { variant: 'success', title: 'The site is rebuilt', next } }),
    facts: { 'Protected again': `${done} of ${vms.length}`, 'New cluster': spec.clusterUID },
    children: vms.length > 0 && (
      <DataTable
        label="Progress of each VM"
        rows={vms}
        columns={columnsIn(metadata.namespace)}
        rowKey={vmKey}
        defaultSort="Virtual machine"
        pageSize={20}
        search={{ placeholder: 'Find a VM', text: vmKey }}
        filters={[{ title: 'Status', value: ({ state }) => STATES[state].text }]}
      />
    ),
  };
}
