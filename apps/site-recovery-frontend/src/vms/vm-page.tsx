import { Grid, List, ListItem } from '@patternfly/react-core';
import type { ReactNode } from 'react';
import type { Live } from '../client/live';
import { routes, useAction } from '../client/routes';
import { useZoneNames } from '../client/zones';
import { ActionButton } from '../components/action-button';
import { FactRow } from '../components/facts';
import { ObjectPage, type ObjectRef } from '../components/object-page';
import { PageHeader } from '../components/page-header';
import { PageTabs } from '../components/page-tabs';
import { SectionCard } from '../components/section-card';
import { Detail, Status } from '../components/status';
import { DateTime } from '../components/time';
import { YamlView } from '../components/yaml-view';
import { OperationTable } from '../operations/operation-table';
import { CopiesCard } from '../replicas/copies-card';
import { SnapshotsCard } from '../replicas/snapshots-card';
import { useVmOperations, type VmOperations } from '../replicas/vm-operations';
import { DiskTable } from './disk-table';
import { ProtectWizard } from './protect/protect-wizard';
import { useVmActions } from './vm-actions';
import { Group, Power, Protection } from './vm-cells';
import { useVmRows, type VmRow } from './vm-row';

function Details({ row, operations }: { row: VmRow; operations: VmOperations }): ReactNode {
  const { siteName } = useZoneNames();
  const { zone, cluster, node, request } = row;
  const active = request?.status?.witness?.owner;
  const warnings = request?.status?.warnings?.map(({ message }) => message) ?? row.warnings;
  return (
    <Grid hasGutter>
      <FactRow
        facts={{
          Protection: <Protection row={row} />,
          State: <Power row={row} />,
          Site: (
            <>
              {cluster ? siteName(zone, cluster) : 'Unknown'}
              <Detail>{node}</Detail>
            </>
          ),
          Group: <Group row={row} />,
          'Protected since': <DateTime at={request?.status?.protectedAt} />,
        }}
      />
      {warnings.length > 0 && (
        <SectionCard title="Good to know">
          <List isPlain>
            {warnings.map((warning) => (
              <ListItem key={warning}>
                <Status tone="warning" text={warning} />
              </ListItem>
            ))}
          </List>
        </SectionCard>
      )}
      {active && <CopiesCard row={row} active={active} operations={operations} />}
      <SectionCard title="Disks">
        <DiskTable row={row} />
      </SectionCard>
      <SnapshotsCard row={row} discards={operations.discards} />
    </Grid>
  );
}

function Vm({ row }: { row: VmRow }): ReactNode {
  const { zoneName } = useZoneNames();
  const wizard = useAction('protect');
  const { actionsFor, dialog } = useVmActions([row], wizard.open);
  const operations = useVmOperations(row);
  const history = [...operations.reseeds, ...operations.verifications, ...operations.discards];
  return (
    <>
      <PageHeader
        title={row.vm.name}
        description={`Virtual machine in namespace ${row.vm.namespace}, in zone ${zoneName(row.zone)}`}
        parent={{ title: 'Virtual machines', href: routes.vms }}
        action={actionsFor(row).map(({ title, ...action }) => (
          <ActionButton key={title} variant={action.isDanger ? 'secondary' : 'primary'} {...action}>
            {title}
          </ActionButton>
        ))}
      />
      <PageTabs
        tabs={{
          Details: <Details row={row} operations={operations} />,
          ...(history.length > 0 && {
            Operations: (
              <OperationTable label="Operations" operations={history} without={['Acts on', 'Group']} />
            ),
          }),
          ...(row.request && { YAML: <YamlView objects={[row.request]} name={row.request.metadata.name} /> }),
        }}
      />
      {wizard.isOpen && <ProtectWizard rows={[row]} onClose={wizard.close} />}
      {dialog}
    </>
  );
}

function useVm({ namespace, name }: ObjectRef): Live<VmRow> {
  const { items, problem } = useVmRows({ namespace });
  return { problem, items: items?.filter(({ metadata }) => metadata.name === name) };
}

export function VmPage(): ReactNode {
  return (
    <ObjectPage noun="Virtual machine" useLive={useVm}>
      {(row) => <Vm row={row} />}
    </ObjectPage>
  );
}
