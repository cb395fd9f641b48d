import { Alert, Grid, GridItem, PageSection } from '@patternfly/react-core';
import { HistoryIcon } from '@patternfly/react-icons';
import type { ProtectionGroup } from '@site-recovery/api';
import type { ReactNode } from 'react';
import { useLiveGroups, useLiveProtections, type Live } from '../client/live';
import { routes, useAction } from '../client/routes';
import { useZoneNames } from '../client/zones';
import { CheckList } from '../components/check-list';
import { FactRow } from '../components/facts';
import { countOf, formatDuration } from '../components/format';
import { ObjectPage, type ObjectRef } from '../components/object-page';
import { PageHeader } from '../components/page-header';
import { Empty, NoSectionData } from '../components/page-states';
import { PageTabs } from '../components/page-tabs';
import { SectionCard } from '../components/section-card';
import { Status } from '../components/status';
import { YamlView } from '../components/yaml-view';
import { LastDrill } from '../drills/last-drill';
import { StartDrillDialog } from '../drills/start-drill-dialog';
import { FailoverWizard } from '../failovers/wizard/failover-wizard';
import { recommendedType } from '../failovers/wizard/plan';
import { GroupHooks } from '../hooks/group-hooks';
import type { Operation } from '../operations/operation';
import { OperationTable } from '../operations/operation-table';
import { useOperations } from '../operations/use-operations';
import { CurrentOperationAlert } from './current-operation';
import { DeleteGroupDialog } from './delete-group-dialog';
import { DiskTable } from './disk-table';
import { EventTable } from './event-table';
import { GroupPageActions } from './group-actions';
import { activeSite, isAway, showCondition, whyNoFailover } from './group-state';
import { MemberTable } from './member-table';
import { ZoneAlerts } from './zone-alerts';

function History({ operations: { items, problem } }: { operations: Live<Operation> }): ReactNode {
  if (!items) return <NoSectionData problem={problem} />;
  if (items.length > 0)
    return <OperationTable label="History" operations={items} without={['Acts on', 'Group']} />;
  return (
    <Empty icon={HistoryIcon} title="No failovers or drills yet">
      Run a drill to learn whether this group would recover, and how fast.
    </Empty>
  );
}

function GroupDetails({ group, namespace, name }: { group: ProtectionGroup } & ObjectRef): ReactNode {
  const { zoneName, siteName } = useZoneNames();
  const operations = useOperations({ namespace, group: name });
  const protections = useLiveProtections({ namespace }).items ?? [];
  const wizard = useAction('fail-over');
  const drill = useAction('drill');
  const remove = useAction('delete');
  const failback = isAway(group, protections) && recommendedType(group) === 'planned';
  const target = group.spec.recoveryTimeTargetSeconds;
  const impossible = whyNoFailover(group);

  return (
    <>
      <PageHeader
        title={name}
        description={`${countOf(group.spec.virtualMachines.length, 'virtual machine')} in zone ${zoneName(namespace)}`}
        parent={{ title: 'Protection groups', href: routes.groups }}
        action={<GroupPageActions group={group} failback={failback} />}
      />
      <ZoneAlerts namespace={namespace} />
      <PageSection>
        <CurrentOperationAlert group={group} operations={operations.items ?? []} />
        {wizard.isOpen && impossible && (
          <Alert
            isInline
            variant="warning"
            component="h2"
            className="pf-v6-u-mb-md"
            title="This group cannot fail over"
          >
            {impossible}
          </Alert>
        )}
        <FactRow
          facts={{
            'Active site': activeSite(group, (id) => siteName(namespace, id)),
            Protection: <Status {...showCondition(group, 'Protected')} detail={undefined} />,
            Failover: <Status {...showCondition(group, 'FailoverReady')} detail={undefined} />,
            State: <Status {...showCondition(group, 'Running')} detail={undefined} />,
            'Last good drill': <LastDrill group={group} />,
            ...(target !== undefined && { 'Recovery-time target': formatDuration(target) }),
          }}
        />
      </PageSection>
      <PageTabs
        tabs={{
          Details: (
            <Grid hasGutter>
              <GridItem xl={8}>
                <SectionCard title="Virtual machines">
                  <MemberTable group={group} />
                </SectionCard>
              </GridItem>
              <GridItem xl={4}>
                <SectionCard title="Readiness to fail over">
                  <CheckList checks={group.status?.checks ?? []} />
                </SectionCard>
              </GridItem>
            </Grid>
          ),
          Disks: <DiskTable group={{ namespace, name }} />,
          Hooks: <GroupHooks namespace={namespace} group={name} />,
          History: <History operations={operations} />,
          Events: <EventTable namespace={namespace} group={name} />,
          YAML: <YamlView objects={[group]} name={name} />,
        }}
      />
      {wizard.isOpen && !impossible && (operations.items ?? operations.problem) && (
        <FailoverWizard
          group={group}
          operations={operations.items ?? []}
          failback={failback}
          onClose={wizard.close}
        />
      )}
      {drill.isOpen && <StartDrillDialog groups={[group]} onClose={drill.close} />}
      {remove.isOpen && <DeleteGroupDialog group={group} onClose={remove.close} />}
    </>
  );
}

export function GroupPage(): ReactNode {
  return (
    <ObjectPage noun="Protection group" useLive={useLiveGroups} needsCurrent={useAction('fail-over').isOpen}>
      {(group, { namespace, name }) => <GroupDetails group={group} namespace={namespace} name={name} />}
    </ObjectPage>
  );
}
