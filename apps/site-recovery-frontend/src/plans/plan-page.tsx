import { Alert, Grid, GridItem, PageSection } from '@patternfly/react-core';
import { HistoryIcon } from '@patternfly/react-icons';
import { planStages, type PlanGroup, type ProtectionGroup, type RecoveryPlan } from '@site-recovery/api';
import type { ReactNode } from 'react';
import { useLiveGroups, useLivePlans, useLiveRuns } from '../client/live';
import { routes, useAction } from '../client/routes';
import { useZoneNames } from '../client/zones';
import { ActionButton } from '../components/action-button';
import { ActionsMenu } from '../components/actions-menu';
import { CheckList } from '../components/check-list';
import { DataTable } from '../components/data-table';
import { DeleteEntityDialog } from '../components/entity/entity-actions';
import { FactRow } from '../components/facts';
import { countOf, listOf } from '../components/format';
import { Link } from '../components/link';
import { ObjectPage } from '../components/object-page';
import { PageHeader } from '../components/page-header';
import { Empty, NoSectionData } from '../components/page-states';
import { PageTabs } from '../components/page-tabs';
import { SectionCard } from '../components/section-card';
import { Detail, Status } from '../components/status';
import { YamlView } from '../components/yaml-view';
import { EventTable } from '../groups/event-table';
import { activeSite } from '../groups/group-state';
import { ZoneAlerts } from '../groups/zone-alerts';
import { OperationTable } from '../operations/operation-table';
import { runOperation } from '../runs/run-operation';
import { RunWizard } from '../runs/wizard/run-wizard';
import { OrderGraph } from './graph/order-graph';
import { LastPlanDrill } from './last-plan-drill';
import { usePlanActions } from './plan-actions';
import { byName, PLAN, planSite, showPlanGroup, showReadiness } from './plan-state';

function Groups({
  plan: { metadata, spec, status },
  groups,
}: {
  plan: RecoveryPlan;
  groups: ProtectionGroup[];
}): ReactNode {
  const { siteName } = useZoneNames();
  const named = byName(groups);
  const hrefOf = (name: string): string | undefined =>
    named.has(name) ? routes.group({ ...metadata, name }) : undefined;
  const rows = planStages(spec.groups).flatMap((stage, index) =>
    stage.map((group) => ({ ...group, stage: index + 1 })),
  );
  const unplanned = [...named.keys()]
    .filter((name) => !spec.groups.some((group) => group.name === name))
    .sort();
  const nameOf = ({ name }: PlanGroup): ReactNode => {
    const group = named.get(name);
    if (!group) return name;
    return (
      <div>
        <Link href={routes.group(group.metadata)}>{name}</Link>
        <Detail>
          {countOf(group.spec.virtualMachines.length, 'VM')},{' '}
          {activeSite(group, (id) => siteName(metadata.namespace, id))}
        </Detail>
      </div>
    );
  };
  return (
    <Grid hasGutter>
      <GridItem>
        <SectionCard title="Order">
          <OrderGraph
            groups={spec.groups}
            stateOf={(name) => showPlanGroup(named.get(name))}
            hrefOf={hrefOf}
          />
          <div className="pf-v6-u-mt-md">
            <Detail>
              A group starts as soon as those that point at it are up.{' '}
              {unplanned.length > 0 && `Not in this plan: ${listOf(unplanned)}.`}
            </Detail>
          </div>
        </SectionCard>
      </GridItem>
      <GridItem xl={8}>
        <SectionCard title="Groups">
          <DataTable
            label="Groups of the plan"
            id="groups"
            rows={rows}
            rowKey={({ name }) => name}
            defaultSort="Stage"
            columns={[
              { title: 'Stage', width: 10, sortBy: ({ stage }) => stage, cell: ({ stage }) => stage },
              { title: 'Group', sortBy: ({ name }) => name, cell: nameOf },
              { title: 'Starts after', cell: ({ dependsOn = [] }) => listOf(dependsOn) || '–' },
              { title: 'Failover', cell: ({ name }) => <Status {...showPlanGroup(named.get(name))} /> },
            ]}
          />
        </SectionCard>
      </GridItem>
      <GridItem xl={4}>
        <SectionCard title="Readiness to fail over">
          <CheckList checks={status?.checks ?? []} />
        </SectionCard>
      </GridItem>
    </Grid>
  );
}

function PlanDetails({ plan }: { plan: RecoveryPlan }): ReactNode {
  const { metadata, spec, status } = plan;
  const { namespace = '', name } = metadata;
  const { zoneName, siteName } = useZoneNames();
  const groups = useLiveGroups({ namespace });
  const liveRuns = useLiveRuns({ namespace });
  const runs = liveRuns.items
    ?.filter((run) => run.spec.planRef?.name === name)
    .map((run) => runOperation(run, siteName));
  const { failOver, drill, schedule, edit, remove } = usePlanActions([plan])(plan);
  const [failoverWizard, drillWizard] = [useAction('fail-over'), useAction('drill')];

  const history = (): ReactNode => {
    if (!runs) return <NoSectionData problem={liveRuns.problem} />;
    if (runs.length > 0)
      return <OperationTable label="History" operations={runs} without={['Acts on', 'Group']} />;
    return (
      <Empty icon={HistoryIcon} title="No runs yet">
        Run a drill to learn whether the whole plan would recover, and how fast.
      </Empty>
    );
  };
  return (
    <>
      <PageHeader
        title={name}
        description={spec.description ?? `A recovery plan in zone ${zoneName(namespace)}`}
        parent={PLAN.list}
        action={
          <>
            <ActionButton disabledBecause={failOver.disabledBecause} onClick={failoverWizard.open}>
              {failOver.title}
            </ActionButton>
            <ActionButton
              variant="secondary"
              disabledBecause={drill.disabledBecause}
              onClick={drillWizard.open}
            >
              {drill.title}
            </ActionButton>
            <ActionsMenu actions={[schedule, edit, remove]} />
          </>
        }
      />
      <ZoneAlerts namespace={namespace} />
      <PageSection>
        {runs
          ?.filter(({ finished }) => !finished)
          .map(({ href, activity, object }) => (
            <Alert
              key={href}
              isInline
              variant="info"
              component="h2"
              className="pf-v6-u-mb-md"
              title={<Link href={href}>{activity}</Link>}
            >
              {object.status?.message}
            </Alert>
          ))}
        <FactRow
          facts={{
            'Active site': planSite(plan, (id) => siteName(namespace, id)),
            Failover: <Status {...showReadiness(plan)} detail={undefined} />,
            Groups: spec.groups.length,
            'Virtual machines': status?.vmCount ?? '–',
            'Last good drill': <LastPlanDrill plan={plan} />,
          }}
        />
      </PageSection>
      <PageTabs
        tabs={{
          Details: groups.items ? (
            <Groups plan={plan} groups={groups.items} />
          ) : (
            <NoSectionData problem={groups.problem} />
          ),
          History: history(),
          Events: <EventTable namespace={namespace} about={{ kind: plan.kind, name }} />,
          YAML: <YamlView objects={[plan]} name={name} />,
        }}
      />
      {(failoverWizard.isOpen || drillWizard.isOpen) && (
        <RunWizard
          title={`Run ${name}`}
          namespace={namespace}
          preset={{ source: { planRef: { name } }, ...(drillWizard.isOpen && { type: 'drill' }) }}
          onClose={failoverWizard.close}
        />
      )}
      <DeleteEntityDialog entity={PLAN} object={plan} />
    </>
  );
}

export function PlanPage(): ReactNode {
  return (
    <ObjectPage noun={PLAN.title} useLive={useLivePlans}>
      {(plan) => <PlanDetails plan={plan} />}
    </ObjectPage>
  );
}
