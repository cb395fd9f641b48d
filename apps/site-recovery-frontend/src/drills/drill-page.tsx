import { DRILL_STEPS, type DrillVmStatus, type TestFailover } from '@site-recovery/api';
import type { ReactNode } from 'react';
import { useLiveDrills } from '../client/live';
import { useZoneNames } from '../client/zones';
import { formatDuration } from '../components/format';
import { ObjectPage } from '../components/object-page';
import { Status } from '../components/status';
import { HookResults } from '../hooks/hook-results';
import { drillOperation } from '../operations/operation';
import { OperationView } from '../operations/operation-view';
import { TimelineTable } from '../operations/timeline-table';
import { reportTab } from '../reports/report-tab';
import { CleanUpAction } from './clean-up-action';
import { drillMoments, drillOutcome, EVIDENCE, hasCopies, showCopies, showCopy } from './drill-state';
import { TestEnvironment } from './test-environment';

function CopyState({ drill, vm }: { drill: TestFailover; vm: DrillVmStatus }): ReactNode {
  const { tone, text } = showCopy(drill, vm);
  const passed = vm.state === 'Passed';
  const time = passed && vm.bootTimeSeconds !== undefined ? ` in ${formatDuration(vm.bootTimeSeconds)}` : '';
  return (
    <Status
      tone={tone}
      text={text + time}
      detail={passed && vm.evidence ? EVIDENCE[vm.evidence] : vm.message}
    />
  );
}

function DrillDetails({ drill }: { drill: TestFailover }): ReactNode {
  const { metadata, status } = drill;
  const { siteName } = useZoneNames();
  const site = status?.cluster ? siteName(metadata.namespace, status.cluster) : 'the standby site';
  const operation = drillOperation(drill, siteName);
  return (
    <OperationView
      operation={operation}
      tabs={reportTab(operation)}
      where={`at ${site}`}
      outcome={drillOutcome(drill, site)}
      plan={DRILL_STEPS}
      facts={{ Copies: <Status {...showCopies(drill)} /> }}
      action={hasCopies(drill) && <CleanUpAction drill={drill} />}
    >
      <div>
        <TimelineTable
          status={status}
          vms={status?.vmStatuses ?? []}
          momentsOf={(vm) => drillMoments(drill, vm)}
          columns={[{ title: 'Copy', width: 30, cell: (vm) => <CopyState drill={drill} vm={vm} /> }]}
        />
      </div>
      <HookResults namespace={metadata.namespace} results={status?.hooks} />
      <TestEnvironment drill={drill} siteName={site} />
    </OperationView>
  );
}

export function DrillPage(): ReactNode {
  return (
    <ObjectPage noun="Drill" useLive={useLiveDrills}>
      {(drill) => <DrillDetails drill={drill} />}
    </ObjectPage>
  );
}
