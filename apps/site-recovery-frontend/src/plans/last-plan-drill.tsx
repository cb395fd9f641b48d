import type { RecoveryPlan } from '@site-recovery/api';
import type { ReactNode } from 'react';
import { routes } from '../client/routes';
import { formatDuration } from '../components/format';
import { Link } from '../components/link';
import { Detail } from '../components/status';
import { Ago } from '../components/time';

export function LastPlanDrill({ plan: { metadata, status } }: { plan: RecoveryPlan }): ReactNode {
  if (!status?.lastSuccessfulDrill) return <span className="pf-v6-u-text-color-subtle">Never</span>;
  const { name, completedAt, recoveryTimeSeconds } = status.lastSuccessfulDrill;
  return (
    <div>
      <Link href={routes.operation('PlanRun', { ...metadata, name })}>
        <Ago at={completedAt} />
      </Link>
      <Detail>
        {recoveryTimeSeconds !== undefined && `All up in ${formatDuration(recoveryTimeSeconds)}`}
      </Detail>
    </div>
  );
}
