// Once a drill has its result, its copies are kept for inspection or removed.
import { Finalizers, stampConditions, TestFailover } from '@site-recovery/api';
import { errorMessage, Outcome } from '@site-recovery/kube';
import { now, sentence } from '../estate/text';
import type { Wait } from '../operations/members';
import { callOffHold, cleanUp, haltCopies } from './clean-up';
import { removeProbes } from './proof';
import { crowdedFailover, failoverOfGroup } from './queue';
import type { DrillRun } from './run';

/** PVs and VolumeSnapshots are not watched. */
export const CLEAN_UP_POLL_MS = 1000;

export async function aftermath(run: DrillRun): Promise<Outcome> {
  const { estate, status, object } = run;
  const deleted = object.metadata.deletionTimestamp !== undefined;
  if (status.phase === 'Succeeded' || status.phase === 'Failed') {
    const shortage = status.cluster && run.poolShortage;
    if (object.spec.cleanupPolicy === 'Manual' && !deleted && !shortage) return keep(run);
    if (shortage && object.spec.cleanupPolicy === 'Manual') {
      const message = `The copies are removed to keep the replicas safe. ${shortage}`;
      estate.events.warning(object, 'NoRoomInPool', message);
      status.message = `${status.message ?? ''} ${message}`;
    }
    Object.assign(status, { phase: 'CleaningUp', inspection: undefined });
  }

  if (status.phase === 'CleaningUp') {
    for (const entry of run.entries) entry.consoleCommand = undefined;
    // Stored first, so that a policy edited back to Manual cannot promise copies that are half gone.
    await save(run);
    const wait = await nextWait(run);
    status.cleanupMessage = wait && sentence(`Waiting for ${wait}`);
    if (!wait) Object.assign(status, { phase: 'Cleaned', cleanedAt: now() });
  }
  await save(run);
  // What a deleted drill leaves at a lost site is swept up when that is back.
  if (status.phase === 'Cleaned' || (deleted && run.site.isLost)) {
    await estate.client.removeFinalizer(TestFailover, run.object, Finalizers.operation);
    return Outcome.done;
  }
  return Outcome.later(CLEAN_UP_POLL_MS);
}

async function nextWait(run: DrillRun): Promise<Wait> {
  if (!run.status.cluster) return undefined;
  const { site } = run;
  if (!site.live) return `${run.estate.nameOf(site.id)}, which cannot be reached`;
  try {
    return await cleanUp(site, run.uid, run.namespaceUid);
  } catch (error) {
    return `another try after an error: ${errorMessage(error)}`;
  }
}

async function keep(run: DrillRun): Promise<Outcome> {
  const { estate, status, object } = run;
  if (status.cluster && run.site.live) {
    await callOffHold(run.site, run.uid);
    await removeProbes(run.site, run.uid);
    const own = failoverOfGroup(estate, object);
    const failover = own?.status?.targetCluster === status.cluster ? own : crowdedFailover(estate, object);
    if (failover && (await haltCopies(run.site, run.uid, run.namespace))) {
      status.inspection = `The copies were stopped to make way for FailoverRequest ${failover.metadata.name}; \`virtctl start\` starts one again. ${howToInspect(run)}`;
    }
  }
  await save(run);
  return Outcome.done;
}

export function howToInspect({ estate, status, entries, namespace }: DrillRun): string {
  const removal = 'set cleanupPolicy to Automatic, or delete this TestFailover.';
  const example = entries.find(({ consoleCommand }) => consoleCommand)?.consoleCommand;
  if (!status.cluster || !example) return `No copy was made. To clean up, ${removal}`;
  return `The copies are in namespace ${namespace} at ${estate.nameOf(status.cluster)}. Against that cluster, \`${example}\` opens a serial console, and \`virtctl vnc\` a screen. To remove them, ${removal}`;
}

async function save(run: DrillRun): Promise<void> {
  const { status, object } = run;
  status.observedGeneration = object.metadata.generation;
  status.conditions = stampConditions(object, status.conditions ?? [], new Date());
  run.object = await run.estate.client.patchStatus(TestFailover, object, status, { compareAndSet: true });
}
