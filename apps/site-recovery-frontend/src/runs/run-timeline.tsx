import { Badge, ToggleGroup, ToggleGroupItem } from '@patternfly/react-core';
import { vmKey, type PlanRun, type PlanRunGroup, type PlanRunVm } from '@site-recovery/api';
import { useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { routes, setSearchParams } from '../client/routes';
import { DataTable, type Column } from '../components/data-table';
import {
  countOf,
  formatDuration,
  humanize,
  listOf,
  secondsBetween,
  withLocalTimes,
} from '../components/format';
import { Link } from '../components/link';
import { Detail, Status, type Shown } from '../components/status';
import { VmName } from '../components/vm-table';
import { useTimeline } from '../operations/timeline-table';
import { groupMoments, showGroup, vmMoments } from './run-state';

const STAGE: Column<{ stage: number }> = {
  title: 'Stage',
  width: 10,
  sortBy: ({ stage }) => stage,
  cell: ({ stage }) => (
    <div>
      <Badge isRead>{stage}</Badge>
    </div>
  ),
};

export function operationHref({ metadata }: PlanRun, { operation }: PlanRunGroup): string | undefined {
  return operation && routes.operation(operation.kind, { ...metadata, name: operation.name });
}

function GroupName({ run, group }: { run: PlanRun; group: PlanRunGroup }): ReactNode {
  const href = operationHref(run, group);
  const { name, dependsOn = [], vmCount, vmsUp, state } = group;
  const counted = vmsUp !== undefined && (state === 'Running' || vmsUp < vmCount);
  return (
    <div>
      {href ? <Link href={href}>{name}</Link> : name}
      <Detail>
        {counted ? `${vmsUp} of ${countOf(vmCount, 'VM')} up` : countOf(vmCount, 'VM')}
        {dependsOn.length > 0 && `, after ${listOf(dependsOn, 3)}`}
      </Detail>
    </div>
  );
}

function GroupState({ group }: { group: PlanRunGroup }): ReactNode {
  const { state, message = '', dataLost, hooks = [] } = group;
  const failedHooks = state === 'Completed' ? hooks.filter((hook) => hook.state === 'Failed') : [];
  return (
    <div>
      <Status {...showGroup(group)} detail={state !== 'Completed' && withLocalTimes(message)} />
      {dataLost && <Status tone="warning" text="Writes may be missing" />}
      {failedHooks.length > 0 && (
        <Status tone="warning" text={`${countOf(failedHooks.length, 'hook')} failed`} />
      )}
    </div>
  );
}

function ByGroup({ run, groups }: { run: PlanRun; groups: PlanRunGroup[] }): ReactNode {
  const timeline = useTimeline(run.status, groups, (group) => ({
    moments: groupMoments(run, group),
    committedAt: group.committedAt,
  }));
  return (
    <>
      <DataTable<PlanRunGroup>
        label="Progress of each group"
        id="groups"
        rows={groups}
        rowKey={({ name }) => name}
        defaultSort="Stage"
        columns={[
          STAGE,
          {
            title: 'Group',
            width: 25,
            sortBy: ({ name }) => name,
            cell: (group) => <GroupName run={run} group={group} />,
          },
          {
            title: 'State',
            width: 30,
            sortBy: ({ state }) => state,
            cell: (group) => <GroupState group={group} />,
          },
          timeline.column,
        ]}
      />
      {timeline.legend}
    </>
  );
}

const VM_TONES: Partial<Record<string, Shown['tone']>> = {
  Running: 'good',
  Passed: 'good',
  Failed: 'bad',
  NotRecovered: 'bad',
  Off: 'off',
  Stopped: 'off',
  RolledBack: 'undone',
  Pending: 'waiting',
};

interface VmRow {
  stage: number;
  group: PlanRunGroup;
  vm: PlanRunVm;
}

function ByVm({ run, groups }: { run: PlanRun; groups: PlanRunGroup[] }): ReactNode {
  const rows = groups.flatMap(
    (group) => group.vmStatuses?.map((vm) => ({ stage: group.stage, group, vm })) ?? [],
  );
  const timeline = useTimeline(run.status, rows, ({ group, vm }) => ({
    moments: vmMoments(run, group, vm),
    committedAt: group.committedAt,
  }));
  const stateOf = ({ vm: { state, readyAt, message, dataLost } }: VmRow): ReactNode => {
    const { startedAt } = run.status ?? {};
    const after = startedAt && readyAt ? ` after ${formatDuration(secondsBetween(startedAt, readyAt))}` : '';
    return (
      <div>
        <Status tone={VM_TONES[state] ?? 'busy'} text={humanize(state) + after} detail={message} />
        {dataLost && <Status tone="warning" text="Writes may be missing" />}
      </div>
    );
  };
  const unlisted = groups
    .filter(({ vmStatuses = [], vmCount }) => vmStatuses.length < vmCount)
    .map(({ name }) => name);
  return (
    <>
      <DataTable<VmRow>
        label="Progress of each VM"
        id="vms"
        rows={rows}
        rowKey={({ group, vm }) => `${group.name} ${vm.bootBatch} ${vmKey(vm)}`}
        defaultSort="Stage"
        search={
          rows.length > 20
            ? { placeholder: 'Find a VM or a group', text: ({ group, vm }) => `${group.name}\n${vmKey(vm)}` }
            : undefined
        }
        columns={[
          STAGE,
          {
            title: 'Virtual machine',
            width: 25,
            sortBy: ({ vm }) => vmKey(vm),
            cell: ({ group, vm }) => (
              <div>
                <VmName vm={vm} />
                <Detail>
                  {group.name}, batch {vm.bootBatch}
                </Detail>
              </div>
            ),
          },
          { title: 'State', width: 30, sortBy: ({ vm }) => vm.state, cell: stateOf },
          timeline.column,
        ]}
      />
      {timeline.legend}
      <Detail>{unlisted.length > 0 && `The run has no record of the VMs of ${listOf(unlisted)}.`}</Detail>
    </>
  );
}

/** Every group of a run, or every VM, on one scale. */
export function RunTimeline({ run, groups }: { run: PlanRun; groups: PlanRunGroup[] }): ReactNode {
  const byVm = useSearchParams().get('by') === 'vm';
  if (groups.length === 0)
    return run.status?.completedAt ? 'No group was touched.' : 'The groups are listed once it starts.';
  return (
    <div>
      <ToggleGroup isCompact aria-label="Rows of the timeline">
        <ToggleGroupItem
          text="By group"
          isSelected={!byVm}
          onChange={() => setSearchParams({ by: undefined })}
        />
        <ToggleGroupItem text="By VM" isSelected={byVm} onChange={() => setSearchParams({ by: 'vm' })} />
      </ToggleGroup>
      {byVm ? <ByVm run={run} groups={groups} /> : <ByGroup run={run} groups={groups} />}
    </div>
  );
}
