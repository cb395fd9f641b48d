import {
  findCondition,
  ProtectionRequest,
  ReplicationGroupStatus,
  vmKey,
  type ProtectionGroup,
  type VmHealth,
  type VmReplication,
} from '@site-recovery/api';
import { keyOf, Outcome, sleep, type Controller, type Informer, type Manager } from '@site-recovery/kube';
import type { Estate } from '../estate/estate';
import { refOfKey, requestedVms, watchReplication, type KeysOfVm } from '../estate/watches';
import { isFirstContact, observeVm, type Pulses } from './facts';
import { assessGroup, POOLS_HAVE_ROOM, type GroupHealth } from './group-health';
import { Throttle } from './throttle';
import { assessVm, type Moment } from './vm-health';

const PULSE_CHECK_MS = 500;
const FIRST_CONTACT_RETRY_MS = 250;

type Summary = Partial<Pick<VmReplication, 'health' | 'reason' | 'unpairedSince'>> & { sync?: object };

const gist = (health: Summary | undefined): string =>
  [health?.health, health?.reason, health?.unpairedSince].join();
const isMoving = (health: Summary | undefined): boolean =>
  health?.unpairedSince !== undefined || health?.sync !== undefined;
const groupGist = (status: GroupHealth | undefined): string =>
  [status, ...(status?.virtualMachines ?? [])].map(gist).join();

/** Publishes each group's health in its ReplicationGroupStatus, and that of a VM in no group in its request. */
export function addHealthControllers(
  manager: Manager,
  estate: Estate,
  pulses: Pulses,
  statuses: Informer<ReplicationGroupStatus>,
): void {
  const { client, namespace } = estate;
  const moment = (): Moment => ({ now: new Date(), stallMs: estate.tunables.syncStallTimeout });
  const [groupThrottle, vmThrottle] = [newThrottle(estate), newThrottle(estate)];

  const groups = manager.controller({
    name: 'replication-monitor',
    kind: ReplicationGroupStatus.kind,
    patienceMs: estate.precedence.groupReportMs,
    async reconcile(key) {
      const group = estate.groups.get(key);
      const stored = statuses.get(key);
      if (!group && stored) await client.delete(ReplicationGroupStatus, stored);
      if (!group || (!stored && group.metadata.deletionTimestamp)) return Outcome.done;
      if (estate.bothSites.some(isFirstContact)) return Outcome.later(FIRST_CONTACT_RETRY_MS);

      const { apiVersion, kind, metadata } = group;
      const { name, uid = '' } = metadata;
      const object =
        stored ??
        (await client.create(ReplicationGroupStatus, {
          metadata: { name, namespace, ownerReferences: [{ apiVersion, kind, name, uid, controller: true }] },
          spec: { protectionGroupRef: { name, namespace } },
        }));
      const members = group.spec.virtualMachines.map((vm) => observeVm(estate, pulses, vm));
      const status = assessGroup(object, members, moment());
      const isNews = groupGist(status) !== groupGist(object.status);
      return groupThrottle.pace(key, { isNews, isMoving: isMoving(status) }, async () => {
        await client.patchStatus(ReplicationGroupStatus, object, status);
        warn(estate, group, object.status, status);
      });
    },
  });
  groups.watch(estate.groups, {
    when: (before, after) => before.metadata.generation !== after.metadata.generation,
  });
  groups.watch(statuses, { when: () => false });

  const loners = manager.controller({
    name: 'replication-monitor-ungrouped',
    kind: ProtectionRequest.kind,
    patienceMs: estate.precedence.vmReportMs,
    async reconcile(key) {
      if (estate.bothSites.some(isFirstContact)) return Outcome.later(FIRST_CONTACT_RETRY_MS);
      const facts = observeVm(estate, pulses, refOfKey(key));
      const { request } = facts;
      if (!request) return Outcome.done;
      const previous = request.status?.replication;
      const isLoner = facts.copies !== undefined && !estate.groupOf(facts.ref);
      const replication = isLoner ? assessVm(facts, previous, moment()) : undefined;
      const isNews = gist(replication) !== gist(previous);
      const status = { ...request.status, replication };
      // A verdict on a record that has changed since is void, and its retries would race the witness's.
      return vmThrottle.pace(key, { isNews, isMoving: isMoving(replication) }, () =>
        client.patchStatus(ProtectionRequest, request, status, { compareAndSet: true }),
      );
    },
  });
  loners.watch(estate.groups, {
    keys: ({ spec }) => spec.virtualMachines.map(vmKey),
    when: (before, after) => before.metadata.generation !== after.metadata.generation,
  });

  followAgents(manager, estate, pulses, [
    [groups, (vm) => estate.groups.byIndex('vm', vm).map(keyOf)],
    [loners, requestedVms(estate)],
  ]);
}

function newThrottle(estate: Estate): Throttle {
  return new Throttle(() => estate.tunables.healthUpdateInterval);
}

/** Wakes each controller for its VMs' replicas, and for the pools and heartbeats of their nodes. */
function followAgents(
  manager: Manager,
  estate: Estate,
  pulses: Pulses,
  controllers: [Controller, KeysOfVm][],
): void {
  for (const [controller, keysOf] of controllers) watchReplication(controller, estate, keysOf);
  const wake = (vms: string[]): void => {
    for (const [controller, keysOf] of controllers)
      for (const key of new Set(vms.flatMap(keysOf))) controller.enqueue(key);
  };
  for (const site of estate.bothSites) {
    const wakeNode = (node = ''): void => wake(site.resources.byIndex('node', node).map(keyOf));
    site.drbdNodes.onChange((previous, current) => wakeNode((current ?? previous)?.metadata.name));
    site.heartbeats.onLiveChange(() =>
      wake(estate.requests.list().map(({ spec }) => vmKey(spec.virtualMachineRef))),
    );
    manager.add({
      async run(signal) {
        while (!signal.aborted) {
          pulses[site.id].changedNodes().forEach((node) => wakeNode(node));
          await sleep(PULSE_CHECK_MS, signal);
        }
      },
    });
  }
}

/** The two faults that make no noise of their own each get an Event when they begin. */
function warn(
  estate: Estate,
  group: ProtectionGroup,
  before: GroupHealth | undefined,
  after: GroupHealth,
): void {
  const stalled = (status: GroupHealth | undefined): VmHealth | undefined =>
    status?.virtualMachines?.find(({ reason }) => reason === 'SyncStalled');
  const vm = stalled(after);
  if (vm && !stalled(before))
    estate.events.warning(group, 'SyncStalled', `${vmKey(vm)}: ${vm.message ?? ''}`);

  const [was, is] = [before, after].map((status) => findCondition({ status }, POOLS_HAVE_ROOM));
  if (is?.status === 'False' && was?.status !== 'False') estate.events.warning(group, is.reason, is.message);
}
