import { PageSection } from '@patternfly/react-core';
import { CubesIcon } from '@patternfly/react-icons';
import { vmKey, type ProtectionGroup } from '@site-recovery/api';
import { useRouter } from 'next/navigation';
import { use, type ReactNode } from 'react';
import { useLiveGroups } from '../client/live';
import { useRefusalInAnyZone } from '../client/permissions';
import { routes } from '../client/routes';
import { keyOf } from '../client/watch-events';
import { useZoneNames, ZonesContext } from '../client/zones';
import { ActionButton } from '../components/action-button';
import { DataTable, type Column } from '../components/data-table';
import { countOf } from '../components/format';
import { Link } from '../components/link';
import { LinkButton } from '../components/link-button';
import { PageHeader } from '../components/page-header';
import { Empty, NoData } from '../components/page-states';
import { Detail, Status } from '../components/status';
import { LastDrill } from '../drills/last-drill';
import { useOperations } from '../operations/use-operations';
import { CurrentOperation } from './current-operation';
import { useGroupActions } from './group-actions';
import { activeSite, showCondition, type GroupCondition } from './group-state';
import { ZoneAlerts } from './zone-alerts';

function conditionColumn(title: string, type: GroupCondition): Column<ProtectionGroup> {
  return {
    title,
    nowrap: true,
    sortBy: (group) => showCondition(group, type).text,
    cell: (group) => <Status {...showCondition(group, type)} detail={undefined} />,
  };
}

function CreateGroup(): ReactNode {
  const router = useRouter();
  return (
    <ActionButton
      disabledBecause={useRefusalInAnyZone('createGroup')}
      onClick={() => router.push(routes.newGroup)}
    >
      Create group
    </ActionButton>
  );
}

function NoGroups(): ReactNode {
  if (use(ZonesContext).length > 0) {
    return (
      <Empty icon={CubesIcon} title="No protection groups" action={<CreateGroup />}>
        Only a group can fail over or run a drill. Put the VMs of one application in one, in the order that
        they boot.
      </Empty>
    );
  }
  return (
    <Empty
      icon={CubesIcon}
      title="No protection groups"
      action={<LinkButton href={routes.zones}>Go to zones</LinkButton>}
    >
      Groups live in a zone, and there is none that you may read. Create one, or ask for the
      site-recovery-viewer role in one that exists.
    </Empty>
  );
}

function GroupTable({ groups }: { groups: ProtectionGroup[] }): ReactNode {
  const operations = useOperations({ unfinished: true }).items ?? [];
  const actionsOf = useGroupActions(groups);
  const { zoneName, siteName } = useZoneNames();
  const zoneOf = (group: ProtectionGroup): string => zoneName(group.metadata.namespace);
  const siteOf = (group: ProtectionGroup): string =>
    activeSite(group, (id) => siteName(group.metadata.namespace, id));

  const columns: Column<ProtectionGroup>[] = [
    {
      title: 'Name',
      nowrap: true,
      sortBy: ({ metadata }) => metadata.name,
      cell: (group) => (
        <div>
          <Link href={routes.group(group.metadata)}>{group.metadata.name}</Link>
          <Detail>
            {countOf(group.spec.virtualMachines.length, 'VM')} in {zoneOf(group)}
          </Detail>
        </div>
      ),
    },
    { title: 'Active site', sortBy: siteOf, cell: siteOf },
    { ...conditionColumn('Protection', 'Protected'), wideOnly: true },
    conditionColumn('Failover', 'FailoverReady'),
    conditionColumn('State', 'Running'),
    {
      title: 'Last good drill',
      wideOnly: true,
      sortBy: ({ status }) => status?.lastSuccessfulDrill?.completedAt ?? '',
      cell: (group) => <LastDrill group={group} />,
    },
    { title: 'Operation', cell: (group) => <CurrentOperation group={group} operations={operations} /> },
  ];
  return (
    <DataTable
      label="Protection groups"
      rows={groups}
      columns={columns}
      rowKey={keyOf}
      rowName={({ metadata }) => metadata.name}
      rowActions={(group) => Object.values(actionsOf(group))}
      defaultSort="Name"
      filters={[
        { title: 'Zone', value: zoneOf },
        { title: 'Site', value: siteOf },
        { title: 'Failover', value: (group) => showCondition(group, 'FailoverReady').text },
      ]}
      search={{
        placeholder: 'Find a group, site or VM',
        text: (group) =>
          [keyOf(group), zoneOf(group), siteOf(group), ...group.spec.virtualMachines.map(vmKey)].join('\n'),
      }}
    />
  );
}

export function GroupListPage(): ReactNode {
  const { items, problem } = useLiveGroups({});
  if (!items) return <NoData problem={problem} />;
  return (
    <>
      <PageHeader
        title="Protection groups"
        description="Virtual machines that fail over together, in boot order."
        action={items.length > 0 && <CreateGroup />}
      />
      <ZoneAlerts />
      <PageSection>{items.length === 0 ? <NoGroups /> : <GroupTable groups={items} />}</PageSection>
    </>
  );
}
