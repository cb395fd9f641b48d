import type { FailoverRequest } from '@site-recovery/api';
import type { ReactNode } from 'react';
import { useLiveFailovers } from '../client/live';
import { useZoneNames } from '../client/zones';
import { CheckList } from '../components/check-list';
import { ObjectPage } from '../components/object-page';
import { SectionCard } from '../components/section-card';
import { HookResults } from '../hooks/hook-results';
import { failoverOperation } from '../operations/operation';
import { OperationView } from '../operations/operation-view';
import { reportTab } from '../reports/report-tab';
import { targetOf } from './failover-state';
import { failoverOutcome } from './outcome';
import { plannedSteps } from './planned-steps';
import { VmProgress } from './vm-progress';

function dataLoss({ spec, status }: FailoverRequest): string {
  if (status?.dataLost === undefined) return spec.acceptDataLoss ? 'Accepted' : 'Not accepted';
  return status.dataLost ? 'Writes may be missing' : 'None';
}

function FailoverDetails({ failover }: { failover: FailoverRequest }): ReactNode {
  const { metadata, status } = failover;
  const { siteName } = useZoneNames();
  const target = siteName(metadata.namespace, targetOf(failover));
  const source = status?.sourceCluster ? siteName(metadata.namespace, status.sourceCluster) : 'the source';
  const findings = status?.checks?.filter(({ result }) => result !== 'pass') ?? [];
  const operation = failoverOperation(failover, siteName);
  return (
    <OperationView
      operation={operation}
      tabs={reportTab(operation)}
      where={status?.sourceCluster ? `from ${source} to ${target}` : `to ${target}`}
      outcome={failoverOutcome(failover, { source, target })}
      plan={plannedSteps(failover)}
      facts={{ 'Data loss': dataLoss(failover) }}
    >
      <div>
        <VmProgress failover={failover} source={source} target={target} />
      </div>
      <HookResults namespace={metadata.namespace} results={status?.hooks} />
      {findings.length > 0 && (
        <SectionCard title="Checks that did not pass">
          <CheckList checks={findings} />
        </SectionCard>
      )}
    </OperationView>
  );
}

export function FailoverPage(): ReactNode {
  return (
    <ObjectPage noun="Failover" useLive={useLiveFailovers}>
      {(failover) => <FailoverDetails failover={failover} />}
    </ObjectPage>
  );
}
