import { ProjectDiagramIcon } from '@patternfly/react-icons';
import type { RecoveryPlan } from '@site-recovery/api';
import type { ReactNode } from 'react';
import { useLiveRuns } from '../client/live';
import { routes } from '../client/routes';
import { keyOf } from '../client/watch-events';
import { useZoneNames } from '../client/zones';
import { DataTable, type Column } from '../components/data-table';
import { EntityListPage } from '../components/entity/entity-list-page';
import { countOf } from '../components/format';
import { Link } from '../components/link';
import { Detail, Status } from '../components/status';
import { runOperation } from '../runs/run-operation';
import { LastPlanDrill } from './last-plan-drill';
import { usePlanActions } from './plan-actions';
import { PLAN, planSite, showReadiness } from './plan-state';

function PlanTable({ plans }: { plans: RecoveryPlan[] }): ReactNode {
  const runs = useLiveRuns({ unfinished: true }).items ?? [];
  const actionsOf = usePlanActions(plans);
  const { zoneName, siteName } = useZoneNames();
  const zoneOf = ({ metadata }: RecoveryPlan): string => zoneName(metadata.namespace);
  const siteOf = (plan: RecoveryPlan): string =>
    planSite(plan, (id) => siteName(plan.metadata.namespace, id));
  const runOf = ({ metadata: { namespace, name } }: RecoveryPlan): ReactNode => {
    const run = runs.find(
      ({ metadata, spec }) => metadata.namespace === namespace && spec.planRef?.name === name,
    );
    if (!run) return <span className="pf-v6-u-text-color-subtle">None</span>;
    const { href, activity, finished, state } = runOperation(run, siteName);
    return (
      <Status
        tone={finished ? 'waiting' : 'busy'}
        text={<Link href={href}>{activity}</Link>}
        detail={finished ? 'Not cleaned up' : state.detail}
      />
    );
  };

  const columns: Column<RecoveryPlan>[] = [
    {
      title: 'Name',
      sortBy: ({ metadata }) => metadata.name,
      cell: (plan) => (
        <div>
          <Link href={routes.plan(plan.metadata)}>{plan.metadata.name}</Link>
          <Detail>
            {countOf(plan.spec.groups.length, 'group')} in {zoneOf(plan)}
          </Detail>
        </div>
      ),
    },
    { title: 'Active site', sortBy: siteOf, cell: siteOf },
    {
      title: 'Failover',
      width: 30,
      sortBy: (plan) => showReadiness(plan).text,
      cell: (plan) => <Status {...showReadiness(plan)} />,
    },
    {
      title: 'Last good drill',
      wideOnly: true,
      sortBy: ({ status }) => status?.lastSuccessfulDrill?.completedAt ?? '',
      cell: (plan) => <LastPlanDrill plan={plan} />,
    },
    { title: 'Run', cell: runOf },
  ];
  return (
    <DataTable
      label="Recovery plans"
      rows={plans}
      columns={columns}
      rowKey={keyOf}
      rowName={({ metadata }) => metadata.name}
      rowActions={(plan) => Object.values(actionsOf(plan))}
      defaultSort="Name"
      filters={[
        { title: 'Zone', value: zoneOf },
        { title: 'Failover', value: (plan) => showReadiness(plan).text },
      ]}
      search={{
        placeholder: 'Find a plan or a group',
        text: (plan) =>
          [keyOf(plan), plan.spec.description, ...plan.spec.groups.map(({ name }) => name)].join('\n'),
      }}
    />
  );
}

export function PlanListPage(): ReactNode {
  return (
    <EntityListPage
      entity={PLAN}
      description="Groups that are recovered with one run, in the order that they need each other."
      empty={{
        icon: ProjectDiagramIcon,
        text: 'A plan says which groups must be up before which. Without one you can still recover a whole site from the Overview, with all its groups at once.',
      }}
    >
      {(plans) => <PlanTable plans={plans} />}
    </EntityListPage>
  );
}
