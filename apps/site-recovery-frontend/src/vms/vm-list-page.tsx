import { PageSection } from '@patternfly/react-core';
import { VirtualMachineIcon } from '@patternfly/react-icons';
import { vmKey } from '@site-recovery/api';
import { lazy, Suspense, use, type ReactNode } from 'react';
import { useLiveSites } from '../client/live';
import { useRefusalInAnyZone } from '../client/permissions';
import { routes, useAction } from '../client/routes';
import { useSelection } from '../client/selection';
import { keyOf } from '../client/watch-events';
import { useZoneNames, ZonesContext } from '../client/zones';
import { ActionButton } from '../components/action-button';
import { DataTable, type Column } from '../components/data-table';
import { Link } from '../components/link';
import { LinkButton } from '../components/link-button';
import { PageHeader } from '../components/page-header';
import { Empty, Loading, NoData } from '../components/page-states';
import { Detail } from '../components/status';
import { protectionState, STANDINGS, whyNotProtect } from './protection-state';
import { StaleSites } from './stale-sites';
import { useVmActions, whyNotUnprotect } from './vm-actions';
import { Group, NO_GROUP, Power, Protection } from './vm-cells';
import { useVmRows, type VmRow } from './vm-row';

const ProtectWizard = lazy(async () => ({
  default: (await import('./protect/protect-wizard')).ProtectWizard,
}));

function NoVms(): ReactNode {
  const hasZone = use(ZonesContext).length > 0;
  const sites = useLiveSites({}).items;
  if (hasZone && (sites?.some(({ state }) => state === 'Connecting') ?? true)) return <Loading />;
  return (
    <Empty
      icon={VirtualMachineIcon}
      title="No virtual machines"
      action={!hasZone && <LinkButton href={routes.overview}>Get started</LinkButton>}
    >
      {hasZone
        ? 'Neither site has a VM in a namespace that the zone may touch. One that is created appears here at once.'
        : 'VMs are listed for the zones that you may read, and there is none yet.'}
    </Empty>
  );
}

export function VmListPage(): ReactNode {
  const { items, problem } = useVmRows({});
  const { zoneName, siteName } = useZoneNames();
  const manyZones = use(ZonesContext).length > 1;
  const selection = useSelection();
  const protectRefusal = useRefusalInAnyZone('protect');
  const wizard = useAction('protect');
  const { actionsFor, unprotect, refusal, dialog } = useVmActions(items ?? [], (row) => {
    wizard.open();
    selection.onChange(new Set([keyOf(row)]));
  });
  if (!items) return <NoData problem={problem} />;

  const candidates = items.filter((row) => !whyNotProtect(row));
  const leaving = items.filter((row) => selection.keys.has(keyOf(row)) && !whyNotUnprotect(row));

  const siteOf = ({ zone, cluster }: VmRow): string => (cluster ? siteName(zone, cluster) : 'Unknown');
  const zoneOf = ({ zone }: VmRow): string => zoneName(zone);

  const columns: Column<VmRow>[] = [
    {
      title: 'Name',
      width: 20,
      breakWord: true,
      sortBy: ({ vm }) => vm.name,
      cell: ({ metadata, vm }) => <Link href={routes.vm(metadata)}>{vm.name}</Link>,
    },
    { title: 'Namespace', sortBy: ({ vm }) => vm.namespace, cell: ({ vm }) => vm.namespace },
    {
      title: 'Site',
      sortBy: siteOf,
      cell: (row) => (
        <div>
          {siteOf(row)}
          <Detail>{manyZones && zoneOf(row)}</Detail>
        </div>
      ),
    },
    { title: 'State', sortBy: ({ status }) => status, cell: (row) => <Power row={row} /> },
    {
      title: 'Protection',
      width: 25,
      sortBy: (row) => STANDINGS.indexOf(protectionState(row).standing),
      cell: (row) => <Protection row={row} />,
    },
    {
      title: 'Group',
      width: 20,
      wideOnly: true,
      sortBy: ({ group }) => group ?? '',
      cell: (row) => <Group row={row} />,
    },
  ];

  return (
    <>
      <PageHeader
        title="Virtual machines"
        description="Every VM at both sites, and whether the other site holds a copy of it."
        action={
          <ActionButton
            disabledBecause={
              protectRefusal ??
              (candidates.length === 0 ? 'There is no VM left that can be protected.' : undefined)
            }
            onClick={wizard.open}
          >
            Protect VMs
          </ActionButton>
        }
      />
      <StaleSites />
      <PageSection>
        {items.length === 0 ? (
          <NoVms />
        ) : (
          <DataTable
            label="Virtual machines"
            rows={items}
            columns={columns}
            rowKey={keyOf}
            rowName={({ vm }) => vmKey(vm)}
            defaultSort="Name"
            search={{
              placeholder: 'Find a VM',
              text: (row) => [vmKey(row.vm), row.group, siteOf(row), row.node].join('\n'),
            }}
            filters={[
              { title: 'Protection', options: STANDINGS, value: (row) => protectionState(row).standing },
              { title: 'Namespace', value: ({ vm }) => vm.namespace },
              { title: 'Site', value: siteOf },
              { title: 'Group', value: ({ group }) => group ?? NO_GROUP },
              ...(manyZones ? [{ title: 'Zone', value: zoneOf }] : []),
            ]}
            selection={selection}
            rowActions={actionsFor}
            toolbar={() =>
              leaving.length > 0 && (
                <ActionButton
                  variant="secondary"
                  isDanger
                  disabledBecause={refusal(leaving, 'unprotect')}
                  onClick={() => unprotect(leaving)}
                >
                  Unprotect {leaving.length}
                </ActionButton>
              )
            }
          />
        )}
      </PageSection>
      <Suspense>
        {wizard.isOpen && <ProtectWizard rows={items} selection={selection} onClose={wizard.close} />}
      </Suspense>
      {dialog}
    </>
  );
}
