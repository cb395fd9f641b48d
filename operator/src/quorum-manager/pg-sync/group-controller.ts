import { ProtectionGroup, type FailoverRequest, type TestFailover } from '@site-recovery/api';
import { keyOf, Outcome, Priority, type Controller, type Manager } from '@site-recovery/kube';
import type { Estate } from '../estate/estate';
import type { Site } from '../estate/site';
import { watchVms, type KeysOfVm } from '../estate/watches';
import { nextFailover } from '../failover/queue';
import { lastSuccessfulDrill, nextDrill } from '../test-failover/queue';
import { nodeFault } from './capacity';
import { groupStatus } from './group-status';

type Operation = FailoverRequest | TestFailover;

/** No watch shows that a standby was refused. */
const STANDBY_REVIEW_MS = 5000;

/** Keeps each group's status current. As its only writer, it also hands the group to one operation at a time. */
export function addGroupController(manager: Manager, estate: Estate): void {
  const controller = manager.controller({
    name: 'pg-sync-controller',
    kind: 'ProtectionGroup',
    workers: 8,
    patienceMs: estate.precedence.groupReportMs,
    reconcile: async (key) => {
      const group = estate.groups.get(key);
      if (!group) return Outcome.done;
      const next = nextFailover(estate, group) ?? nextDrill(estate, group);
      const activeOperationRef = next && {
        kind: next.kind,
        name: next.metadata.name,
        uid: next.metadata.uid ?? '',
      };
      const status = {
        ...groupStatus(estate, group, new Date()),
        activeOperationRef,
        lastSuccessfulDrill: lastSuccessfulDrill(estate, group),
      };
      await estate.client.patchStatus(ProtectionGroup, group, status, { compareAndSet: true });
      const isStale = status.checks?.some(
        ({ name, result }) => name === 'StandbyCurrent' && result === 'fail',
      );
      return isStale ? Outcome.later(STANDBY_REVIEW_MS) : Outcome.done;
    },
  });
  const groupsOf: KeysOfVm = (vm) => estate.groups.byIndex('vm', vm).map(keyOf);
  controller.watch(estate.groups);
  const whenItEnds = {
    priority: Priority.high,
    keys: ({ spec }: Operation) => keyOf({ name: spec.protectionGroupRef.name, namespace: estate.namespace }),
    when: (before: Operation, after: Operation) => before.status?.completedAt !== after.status?.completedAt,
  };
  controller.watch(estate.failovers, whenItEnds).watch(estate.drills, whenItEnds);
  watchVms(controller, estate, groupsOf);
  for (const site of estate.bothSites) watchSurroundings(controller, estate, site);
}

/** What the checks read beyond the VMs themselves. */
function watchSurroundings(controller: Controller, estate: Estate, site: Site): void {
  const away = { waitForSync: false };
  const everyGroup = (): string[] => estate.groups.list().map(keyOf);
  // A node may hold hundreds of replicas, and finding their groups for each pod would cost more than it saves.
  const groupsOn = (node = ''): string[] =>
    site.resources.byIndex('node', node).length > 0 ? everyGroup() : [];
  site.onLiveChange(() => everyGroup().forEach((key) => controller.enqueue(key)));
  controller
    .watch(site.networks, { ...away, keys: everyGroup })
    .watch(site.storageClasses, { ...away, keys: everyGroup })
    .watch(site.snapshotClasses, { ...away, keys: everyGroup })
    .watch(site.drbdNodes, { ...away, keys: ({ metadata }) => groupsOn(metadata.name) })
    .watch(site.nodes, {
      ...away,
      keys: ({ metadata }) => groupsOn(metadata.name),
      when: (before, after) =>
        nodeFault(before) !== nodeFault(after) ||
        before.status?.allocatable?.memory !== after.status?.allocatable?.memory,
    })
    .watch(site.pods, {
      ...away,
      keys: ({ nodeName }) => groupsOn(nodeName),
      when: (before, after) => before.nodeName !== after.nodeName || before.memoryBytes !== after.memoryBytes,
    });
}
