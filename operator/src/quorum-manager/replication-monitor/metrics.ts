import {
  findCondition,
  lapsesOf,
  poolFullness,
  type FailoverRequest,
  type NodePool,
  type ProtectionGroup,
  type ReplicationGroupStatus,
  type RPOEvent,
  type TestFailover,
  type VmReplication,
} from '@site-recovery/api';
import { expiryOf, exportGauge, type Informer, type Manager, type Sample } from '@site-recovery/kube';
import type { Estate } from '../estate/estate';
import { BY_GROUP, UNGROUPED } from './event-controller';
import { earliest, isReachable, rpoSeconds, type Pulses } from './facts';
import { WORST_FIRST } from './group-health';
import type { Pulse } from './heartbeats';
import { startOf } from './lapses';
import { sum } from './sync-progress';

const HOUR_MS = 3_600_000;

interface Sources {
  pulses: Pulses;
  statuses: Informer<ReplicationGroupStatus>;
  events: Informer<RPOEvent>;
}

type Gauge = (name: string, help: string, labels: string[], read: () => Sample[]) => void;

type GroupReader = (vms: VmReplication[], group: string) => Sample['value'];

interface Operation {
  spec: { protectionGroupRef: { name: string } };
  status?: { completedAt?: string };
}

const endedAt = ({ status }: Operation): number => Date.parse(status?.completedAt ?? '');

function lastEnded<T extends Operation>(operations: T[], { metadata }: ProtectionGroup): T | undefined {
  return operations
    .filter(({ spec, status }) => spec.protectionGroupRef.name === metadata.name && status?.completedAt)
    .sort((a, b) => endedAt(b) - endedAt(a))[0];
}

/** The VMs that are in no group are counted under an empty `group`. */
function exportReplication(gauge: Gauge, estate: Estate, { statuses, events }: Sources): void {
  const byGroup = (read: GroupReader): Sample[] => {
    const loners = estate.requests.list().flatMap(({ status }) => status?.replication ?? []);
    const groups = statuses
      .list()
      .map(({ metadata, status }) => ({ group: metadata.name, vms: status?.virtualMachines ?? [] }));
    return [...groups, ...(loners.length > 0 ? [{ group: '', vms: loners }] : [])].map(({ group, vms }) => ({
      labels: { group },
      value: read(vms, group),
    }));
  };
  const perGroup = (name: string, help: string, read: GroupReader): void =>
    gauge(name, help, ['group'], () => byGroup(read));

  perGroup('group_rpo_seconds', 'The time since the group was last paired.', (vms) =>
    rpoSeconds(earliest(vms.map((vm) => vm.unpairedSince)), new Date()),
  );
  perGroup('group_out_of_sync_bytes', 'How much the standbys are known to lack.', (vms) =>
    sum(vms.map((vm) => vm.outOfSyncBytes ?? 0)),
  );
  perGroup('group_stalled_syncs', 'VMs whose sync makes no progress.', (vms) =>
    sum(vms.map(({ reason }) => Number(reason === 'SyncStalled'))),
  );
  perGroup(
    'group_lapses_last_hour',
    'How often the group has fallen behind within an hour.',
    (_vms, group) => {
      const lapses = events.byIndex(BY_GROUP, group || UNGROUPED).flatMap(lapsesOf);
      return lapses.filter((lapse) => startOf(lapse) > Date.now() - HOUR_MS).length;
    },
  );
  gauge('group_vms', 'VMs, by replication health.', ['group', 'health'], () =>
    WORST_FIRST.flatMap((health) =>
      byGroup((vms) => vms.filter((vm) => vm.health === health).length).map(({ labels, value }) => ({
        labels: { ...labels, health },
        value,
      })),
    ),
  );
}

function exportRecovery(gauge: Gauge, estate: Estate): void {
  const perGroup = (name: string, help: string, read: (group: ProtectionGroup) => Sample['value']): void =>
    gauge(name, help, ['group'], () =>
      estate.groups.list().map((group) => ({ labels: { group: group.metadata.name }, value: read(group) })),
    );
  const failovers = (...phases: string[]): FailoverRequest[] =>
    estate.failovers.list().filter(({ status }) => phases.includes(status?.phase ?? ''));
  const drilled = (...results: string[]): TestFailover[] =>
    estate.drills.list().filter(({ status }) => results.includes(status?.result ?? ''));

  perGroup('group_failover_ready', '1 while no check stands in the way of a failover.', (group) => {
    return findCondition(group, 'FailoverReady')?.status === 'True';
  });
  perGroup('group_recovery_time_seconds', 'How long the last completed failover took.', (group) => {
    return lastEnded(failovers('Completed'), group)?.status?.recoveryTimeSeconds;
  });
  perGroup('group_last_failover_failed', '1 if the last failover that was not aborted failed.', (group) => {
    return lastEnded(failovers('Completed', 'Failed'), group)?.status?.phase === 'Failed';
  });
  perGroup('group_last_drill_failed', '1 if the last drill that was not aborted failed.', (group) => {
    return lastEnded(drilled('Succeeded', 'Failed'), group)?.status?.result === 'Failed';
  });
  perGroup(
    'group_drill_age_seconds',
    'The time since a drill passed, or since the group was made.',
    (group) => {
      const since =
        lastEnded(drilled('Succeeded'), group)?.status?.completedAt ?? group.metadata.creationTimestamp;
      return since === undefined
        ? undefined
        : Math.max(0, Math.round((Date.now() - Date.parse(since)) / 1000));
    },
  );
}

/** Repeats what the agents know, so that the quorum cluster's Prometheus needs no other. */
function exportSites(gauge: Gauge, estate: Estate, { pulses }: Sources): void {
  const nodes = (): { labels: Record<string, string>; pulse: Pulse; pools: NodePool[] }[] =>
    estate.bothSites.filter(isReachable).flatMap((site) =>
      site.drbdNodes.list().map(({ metadata: { name: node }, status }) => ({
        labels: { site: estate.nameOf(site.id), node },
        pulse: pulses[site.id].pulse(node),
        pools: status?.pools ?? [],
      })),
    );
  const pools = (read: (pool: NodePool) => number): Sample[] =>
    nodes()
      .filter(({ pulse }) => pulse !== 'Silent')
      .flatMap((node) =>
        node.pools.map((pool) => ({
          labels: { ...node.labels, pool: `${pool.volumeGroup}/${pool.thinPool}` },
          value: read(pool),
        })),
      );

  gauge('site_reachable', '1 while the site’s API server answers.', ['site'], () =>
    estate.bothSites.map((site) => ({ labels: { site: estate.nameOf(site.id) }, value: isReachable(site) })),
  );
  gauge('site_credential_remaining_seconds', 'Until the site’s credential expires.', ['site'], () =>
    estate.bothSites.map(({ id, credentials: { current } }) => {
      const remainingMs = Date.parse(current ? expiryOf(current) : '') - Date.now();
      return {
        labels: { site: estate.nameOf(id) },
        value: Number.isNaN(remainingMs) ? Infinity : remainingMs / 1000,
      };
    }),
  );
  gauge('agent_up', '1 while the node’s agent sends heartbeats.', ['site', 'node'], () =>
    nodes().map(({ labels, pulse }) => ({ labels, value: pulse !== 'Silent' })),
  );
  gauge('pool_size_bytes', 'A thin pool’s size.', ['site', 'node', 'pool'], () =>
    pools((pool) => pool.sizeBytes),
  );
  gauge('pool_used_bytes', 'How much of it holds data.', ['site', 'node', 'pool'], () =>
    pools((pool) => pool.usedBytes),
  );
  gauge('pool_use_ratio', 'The fuller of its data and metadata.', ['site', 'node', 'pool'], () =>
    pools(poolFullness),
  );
}

/** Only the leader exports these. The other replica would repeat statuses that nobody may be keeping current. */
export function exportZoneMetrics(manager: Manager, estate: Estate, sources: Sources): void {
  const gauge: Gauge = (name, help, labels, read) =>
    exportGauge(`site_recovery_${name}`, help, labels, () => (manager.isLeader ? read() : []));
  exportReplication(gauge, estate, sources);
  exportRecovery(gauge, estate);
  exportSites(gauge, estate, sources);
}
