import {
  findCondition,
  otherCluster,
  previewDrain,
  resolveCluster,
  vmKey,
  type ClusterId,
  type DrainPreview,
  type EvacuatedGroup,
  type FailoverRequest,
  type NodeEvacuation,
} from '@site-recovery/api';
import type { Estate } from '../estate/estate';
import { listed } from '../estate/text';
import type { Children } from '../operations/children';
import type { OperationRun } from '../operations/runner';
import { awaitSites, done, failed, waiting, type StepResult } from '../operations/step';
import { objectionTo } from './admission';

export interface EvacuationRun extends OperationRun<NodeEvacuation> {
  estate: Estate;
  failovers: Children<FailoverRequest>;
}

function preview({ estate, object }: EvacuationRun, cluster: ClusterId): DrainPreview {
  const zone = { requests: estate.requests.list(), groups: estate.groups.list(), drills: [] };
  return previewDrain({ cluster, nodeName: object.spec.nodeName }, zone);
}

/** No group is moved until all of them can be: half an evacuation costs outages and frees no node. */
export function checkGroups(run: EvacuationRun): StepResult {
  const { estate, object, status } = run;
  const objection = objectionTo(estate, object);
  if (objection) return failed(objection.reason, objection.message);
  const cluster = resolveCluster(estate.zone, object.spec.cluster);
  if (!cluster) throw new Error('objectionTo let through an evacuation with no cluster');
  Object.assign(status, { cluster, targetCluster: otherCluster(cluster) });
  const away = awaitSites(estate, cluster);
  if (away) return away;

  const { groups, ungrouped, vms } = preview(run, cluster);
  // Just after an upgrade or a placement, a request may not name its nodes yet.
  const known = new Set(vms.map(vmKey));
  const unknown = estate.sites[cluster].resources
    .byIndex('node', object.spec.nodeName)
    .map(({ metadata, spec }) => ({ namespace: metadata.namespace ?? '', name: spec.virtualMachineName }))
    .filter((vm) => !known.has(vmKey(vm)) && estate.view(vm).record);
  if (unknown.length > 0) return waiting(`Waiting to learn where ${listed(unknown.map(vmKey))} runs.`);

  status.groups = groups.map(({ name }) => ({ name, state: 'Pending' }));
  status.ungrouped = ungrouped.length > 0 ? ungrouped : undefined;
  if (ungrouped.length > 0 && !object.spec.leaveUngrouped) {
    return failed(
      'UngroupedVMs',
      `Only a group can fail over, and these VMs on the node are in none: ${listed(ungrouped.map(vmKey))}. Put each in a group, or set leaveUngrouped to leave them to the drain.`,
    );
  }
  const obstacles = groups.flatMap(({ name, obstacles }) =>
    obstacles.map((text) => `${name} cannot fail over: ${text}`),
  );
  if (obstacles.length === 0) return done;
  return run.outOfTime ? failed('CheckFailed', listed(obstacles, ' ')) : waiting(listed(obstacles, ' '));
}

const isOpen = ({ state }: EvacuatedGroup): boolean => state === 'Pending' || state === 'InProgress';

function follow(entry: EvacuatedGroup, child: FailoverRequest | undefined): void {
  if (!child) {
    const message = entry.failoverRequest && 'Its FailoverRequest was deleted.';
    Object.assign(entry, { state: 'Aborted', message });
    return;
  }
  const { phase = 'Pending', message, recoveryTimeSeconds } = child.status ?? {};
  const movedMeanwhile = findCondition(child, 'Ready')?.reason === 'AlreadyThere';
  Object.assign(entry, {
    failoverRequest: child.metadata.name,
    state: movedMeanwhile ? 'Completed' : phase,
    message: movedMeanwhile ? 'Another failover had moved it.' : message,
    recoveryTimeSeconds,
  });
}

function awaitFailovers({ status: { groups = [] } }: EvacuationRun): StepResult {
  const open = groups.filter(isOpen);
  if (open.length === 0) return done;
  const ended = groups.length - open.length;
  return waiting(
    `${ended} of ${groups.length} failovers have ended. Waiting for ${listed(open.map(({ name }) => name))}.`,
  );
}

/** Groups do not depend on each other, so they move side by side, and one that fails stops no other. */
export async function failOverGroups(run: EvacuationRun): Promise<StepResult> {
  const { failovers, status, object } = run;
  const { batchBootTimeoutSeconds, drainTimeoutSeconds } = object.spec;
  for (const entry of (status.groups ?? []).filter(isOpen)) {
    const spec = {
      failoverType: 'planned',
      targetCluster: status.targetCluster,
      protectionGroupRef: { name: entry.name },
      batchBootTimeoutSeconds,
      drainTimeoutSeconds,
    } as const;
    // A failover is history of its group, whatever becomes of the evacuation.
    const child = entry.failoverRequest
      ? failovers.find(entry.name)
      : failovers.ensure(entry.name, spec, { outlives: true });
    follow(entry, await child);
  }
  return awaitFailovers(run);
}

export async function abortFailovers(run: EvacuationRun): Promise<StepResult> {
  for (const entry of (run.status.groups ?? []).filter(isOpen)) {
    const child = await run.failovers.find(entry.name);
    if (child) await run.failovers.abort(child);
    follow(entry, child);
  }
  return awaitFailovers(run);
}

export function conclude(run: EvacuationRun): { succeeded: boolean; reason: string; message: string } {
  const { estate, status, object } = run;
  const { groups = [], cluster, targetCluster } = status;
  const moved = groups.filter(({ state }) => state === 'Completed').map(({ name }) => name);
  const result =
    moved.length > 0 && targetCluster
      ? `Moved ${listed(moved)} to ${estate.nameOf(targetCluster)}.`
      : 'No group was moved.';
  const failures = groups.filter(({ state }) => state === 'Failed' || (state === 'Aborted' && !status.undo));
  if (failures.length > 0) {
    const causes = failures.map(({ name, message = '' }) => `${name}: ${message}`);
    const lead = moved.length > 0 ? `${result} ` : '';
    return {
      succeeded: false,
      reason: 'FailoverFailed',
      message: `${lead}Not completed: ${listed(causes, ' ')}`,
    };
  }
  if (status.undo || !cluster) return { succeeded: false, reason: 'Undone', message: result };

  const left = preview(run, cluster);
  if (left.groups.length > 0) {
    const names = listed(left.groups.map(({ name }) => name));
    return {
      succeeded: false,
      reason: 'NotEmpty',
      message: `${result} Meanwhile ${names} came to the node. Evacuate it again.`,
    };
  }
  status.ungrouped = left.ungrouped.length > 0 ? left.ungrouped : undefined;
  const rest = status.ungrouped
    ? `Left on the node, in no group: ${listed(status.ungrouped.map(vmKey))}. A drain stops or waits for each, by its eviction strategy.`
    : `No VM of this zone is active on ${object.spec.nodeName}, so it can be drained.`;
  return { succeeded: true, reason: 'Completed', message: `${result} ${rest}` };
}
