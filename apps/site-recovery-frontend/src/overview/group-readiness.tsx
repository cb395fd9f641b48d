import type { CheckName, ProtectionGroup } from '@site-recovery/api';
import type { ReactNode } from 'react';
import { routes } from '../client/routes';
import { keyOf } from '../client/watch-events';
import { useZoneNames } from '../client/zones';
import { DataTable } from '../components/data-table';
import { countOf } from '../components/format';
import { Link } from '../components/link';
import { SectionCard } from '../components/section-card';
import { Detail, Status } from '../components/status';
import { LastDrill } from '../drills/last-drill';
import { activeSite, showCondition } from '../groups/group-state';
import { useCurrentReplication } from '../rpo/current-replication';
import { RpoNow } from '../rpo/rpo-now';

interface GroupReadinessProps {
  groups: ProtectionGroup[];
  unready: ProtectionGroup[];
  /** Whether all this is current. */
  live: boolean;
}

/** A failing check in a few words. The group's page has the operator's own, VM by VM. */
const FAILURES: Partial<Record<CheckName, string>> = {
  MembersProtected: 'Not every VM is protected.',
  CopiesPaired: 'The other site’s copy is behind.',
  TargetReachable: 'The other site cannot be reached.',
  TargetDisksUsable: 'A disk at the other site cannot be booted.',
  StandbyCurrent: 'A standby is not current.',
  NetworksMapped: 'A network is missing at the other site.',
  VMsUnlocked: 'A KubeVirt restore or snapshot holds a VM.',
  TargetCapacity: 'The other site cannot run every VM.',
};

function Readiness({ group, ready }: { group: ProtectionGroup; ready: boolean }): ReactNode {
  const reported = showCondition(group, 'FailoverReady');
  if (ready || reported.tone === 'unknown') return <Status {...reported} />;
  const failures = (group.status?.checks ?? [])
    .filter(({ result }) => result === 'fail')
    .map(({ name, reason }) => FAILURES[name] ?? reason);
  const otherCause =
    group.spec.virtualMachines.length === 0 ? 'It lists no VM.' : 'Its quorum manager is down.';
  return <Status tone="bad" text="Not ready" detail={failures.join(' ') || otherCause} />;
}

export function GroupReadiness({ groups, unready, live }: GroupReadinessProps): ReactNode {
  const { siteName } = useZoneNames();
  const statuses = new Map(useCurrentReplication().items?.map((object) => [keyOf(object), object.status]));
  const siteOf = (group: ProtectionGroup): string =>
    activeSite(group, (id) => siteName(group.metadata.namespace, id));
  return (
    <SectionCard title="Readiness by group">
      <DataTable
        label="Readiness by group"
        rows={groups}
        rowKey={keyOf}
        defaultSort="Failover"
        pageSize={10}
        columns={[
          {
            title: 'Group',
            nowrap: true,
            sortBy: ({ metadata }) => metadata.name,
            cell: ({ metadata, spec }) => (
              <div>
                <Link href={routes.group(metadata)}>{metadata.name}</Link>
                <Detail>{countOf(spec.virtualMachines.length, 'VM')}</Detail>
              </div>
            ),
          },
          { title: 'Active site', cell: siteOf },
          {
            title: 'Failover',
            sortBy: (group) => Number(!unready.includes(group)),
            cell: (group) =>
              live ? (
                <Readiness group={group} ready={!unready.includes(group)} />
              ) : (
                <Status
                  tone="unknown"
                  text="Unknown"
                  detail={`Last seen ${unready.includes(group) ? 'not ready' : 'ready'}`}
                />
              ),
          },
          {
            title: 'RPO now',
            nowrap: true,
            sortBy: (group) => statuses.get(keyOf(group))?.rpoSeconds ?? 0,
            cell: (group) => <RpoNow status={statuses.get(keyOf(group))} />,
          },
          {
            title: 'Last good drill',
            nowrap: true,
            sortBy: ({ status }) => status?.lastSuccessfulDrill?.completedAt ?? '',
            cell: (group) => <LastDrill group={group} />,
          },
        ]}
      />
    </SectionCard>
  );
}
