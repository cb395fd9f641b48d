import { clusterId, IGNORABLE_CHECKS, parentOf, type PlanRun, type PlanRunGroup } from '@site-recovery/api';
import type { ReactNode } from 'react';
import { useLiveDrills, useLiveFailovers, useLiveRuns } from '../client/live';
import { useRefusals } from '../client/permissions';
import { useAction } from '../client/routes';
import { useZoneNames } from '../client/zones';
import { ActionButton } from '../components/action-button';
import { Facts } from '../components/facts';
import { ObjectPage } from '../components/object-page';
import { SectionCard } from '../components/section-card';
import { Status } from '../components/status';
import { CleanUpRunAction } from '../drills/clean-up-action';
import { HookResults } from '../hooks/hook-results';
import { OperationView } from '../operations/operation-view';
import { OrderGraph } from '../plans/graph/order-graph';
import { reportTab } from '../reports/report-tab';
import { keepsCopies, runOperation } from './run-operation';
import { dataLossOf, groupsLeft, refusedForDataLoss, runOutcome, showCopies, showGroup } from './run-state';
import { operationHref, RunTimeline } from './run-timeline';
import { RunWizard } from './wizard/run-wizard';

/** A run records a group's VMs and hooks when the group ends. Until then they come from the group's own operation. */
function useGroups({ metadata: { namespace, uid }, status }: PlanRun): PlanRunGroup[] {
  const failovers = useLiveFailovers({ namespace, unfinished: true }).items ?? [];
  const drills = useLiveDrills({ namespace, unfinished: true }).items ?? [];
  const children = [...failovers, ...drills].filter((child) => parentOf(child)?.uid === uid);
  return (status?.groups ?? []).map((group) => {
    const live =
      group.state === 'Running' &&
      children.find(({ spec }) => spec.protectionGroupRef.name === group.name)?.status;
    return live ? { ...group, vmStatuses: live.vmStatuses, hooks: live.hooks } : group;
  });
}

function RunAgain({ run }: { run: PlanRun }): ReactNode {
  const { metadata, spec, status } = run;
  const { namespace = '' } = metadata;
  const { type, planRef, groups, allGroups, cleanupPolicy = 'Automatic', timeout = '30m' } = spec;
  const wizard = useAction('run-again');
  const refusalIn = useRefusals([namespace]);
  const refusal =
    refusalIn(namespace, type === 'drill' ? 'createDrill' : 'createFailover') ??
    refusalIn(namespace, 'createRun');
  // A group that moved and did not come up is no longer at the source, so “all of that site” would pass it over.
  const left = type === 'drill' ? [] : groupsLeft(run).map(({ name }) => ({ name }));
  const targetCluster = status?.targetCluster ?? clusterId.safeParse(spec.targetCluster).data;
  return (
    <>
      <ActionButton
        variant={groupsLeft(run).length > 0 ? 'primary' : 'secondary'}
        disabledBecause={refusal}
        onClick={wizard.open}
      >
        Run again
      </ActionButton>
      {wizard.isOpen && (
        <RunWizard
          title={type === 'drill' ? 'Run the drill again' : 'Run again, for what is left'}
          namespace={namespace}
          refusedBefore={refusedForDataLoss(run)}
          preset={{
            source: planRef
              ? { planRef }
              : groups
                ? { groups }
                : left.length > 0
                  ? { groups: left }
                  : { allGroups },
            type,
            cleanupPolicy,
            timeout,
            ignoreChecks: IGNORABLE_CHECKS.filter((name) => spec.ignoreChecks?.includes(name)),
            drainLimit: String(spec.drainTimeoutSeconds ?? ''),
            bootLimit: String(spec.batchBootTimeoutSeconds ?? ''),
            ...(targetCluster && { targetCluster }),
          }}
          onClose={wizard.close}
        />
      )}
    </>
  );
}

function TestNamespace({ run: { status }, site }: { run: PlanRun; site: string }): ReactNode {
  return (
    <SectionCard title="Test environment">
      <Facts
        columnModifier={{ md: '3Col' }}
        facts={{
          'Test namespace': status?.testNamespace,
          Site: site,
          ...(status?.cleanupMessage
            ? { 'Clean-up': status.cleanupMessage }
            : { Consoles: 'On each group’s own drill, which its name opens.' }),
        }}
      />
    </SectionCard>
  );
}

function RunDetails({ run }: { run: PlanRun }): ReactNode {
  const { metadata, spec, status } = run;
  const { siteName } = useZoneNames();
  const groups = useGroups(run);
  const operation = runOperation(run, siteName);
  const isDrill = spec.type === 'drill';
  const target = siteName(
    metadata.namespace,
    status?.targetCluster ?? spec.targetCluster ?? 'the standby site',
  );
  const from = status?.sourceCluster ? `from ${siteName(metadata.namespace, status.sourceCluster)} ` : '';
  const groupNamed = (name: string): PlanRunGroup | undefined => groups.find((group) => group.name === name);
  const order = (
    <OrderGraph
      groups={groups}
      stateOf={(name) => {
        const group = groupNamed(name);
        return group ? showGroup(group) : { tone: 'unknown', text: 'Unknown' };
      }}
      hrefOf={(name) => {
        const group = groupNamed(name);
        return group && operationHref(run, group);
      }}
    />
  );
  return (
    <OperationView
      operation={operation}
      where={isDrill ? `at ${target}` : `${from}to ${target}`}
      outcome={runOutcome(run, target)}
      facts={isDrill ? { Copies: <Status {...showCopies(run)} /> } : { 'Data loss': dataLossOf(run) }}
      action={
        <>
          {keepsCopies(run) && <CleanUpRunAction run={run} />}
          {(isDrill || status?.phase !== 'Completed') && <RunAgain run={run} />}
        </>
      }
      tabs={{ ...(groups.length > 0 && { Order: order }), ...reportTab(operation) }}
    >
      <RunTimeline run={run} groups={groups} />
      <HookResults
        namespace={metadata.namespace}
        results={groups.flatMap(({ name, hooks = [] }) => hooks.map((hook) => ({ ...hook, group: name })))}
      />
      {keepsCopies(run) && <TestNamespace run={run} site={target} />}
    </OperationView>
  );
}

export function RunPage(): ReactNode {
  return (
    <ObjectPage noun="Run" useLive={useLiveRuns}>
      {(run) => <RunDetails run={run} />}
    </ObjectPage>
  );
}
