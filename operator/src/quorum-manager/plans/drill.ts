// A plan's drills share one namespace. Whichever is cleaned up first deletes it, so they all go together.
import { Finalizers, PlanRun, stampConditions, TestFailover } from '@site-recovery/api';
import { Outcome } from '@site-recovery/kube';
import { listed, now } from '../estate/text';
import { CLEAN_UP_POLL_MS } from '../test-failover/aftermath';
import type { PlanPass } from './run';

function isLeaving({ metadata, spec, status }: TestFailover): boolean {
  const isCleaning = status?.phase === 'CleaningUp' || status?.phase === 'Cleaned';
  const wantsTo = metadata.deletionTimestamp !== undefined || spec.cleanupPolicy !== 'Manual';
  return status?.cluster !== undefined && (isCleaning || wantsTo);
}

/** Why the namespace is going, if it is. */
export async function lostEnvironment(run: PlanPass): Promise<string | undefined> {
  if (!run.isDrill) return undefined;
  const consequence = 'and with it the namespace that all the copies share.';
  for (const { name, operation } of run.groups) {
    const drill = operation && (await run.drills.find(name));
    if (operation && !drill) return `TestFailover ${operation.name} was deleted, ${consequence}`;
    if (drill && isLeaving(drill))
      return `TestFailover ${drill.metadata.name} is being cleaned up, ${consequence} It says: ${drill.status?.message ?? ''}`;
  }
  return undefined;
}

/** A failover never waits for a drill. One that ends a group's drill ends the plan's. */
export function displacement(run: PlanPass): { name: string; inMs: number; outcome: 'Aborted' } | undefined {
  const displaced = run.drills.list().find(({ status }) => status?.undo?.reason === 'Superseded');
  return displaced && { name: 'A failover', inMs: 0, outcome: 'Aborted' };
}

export async function aftermath(run: PlanPass): Promise<Outcome> {
  const { estate, status, object } = run;
  const deleted = object.metadata.deletionTimestamp !== undefined;
  if (run.isDrill && !status.cleanedAt) {
    const wanted = object.spec.cleanupPolicy === 'Manual' && !deleted && !status.undo;
    const kept = wanted && !status.cleanupMessage && !(await lostEnvironment(run));
    status.inspection = kept ? howToInspect(run) : undefined;
    if (!kept) await cleanUp(run);
    status.observedGeneration = object.metadata.generation;
    status.conditions = stampConditions(object, status.conditions ?? [], new Date());
    run.object = await estate.client.patchStatus(PlanRun, run.object, status, { compareAndSet: true });
    if (kept) return Outcome.done;
    // What a deleted drill leaves at a lost site is swept up when that is back.
    const isAbandoned = deleted && status.targetCluster && estate.sites[status.targetCluster].isLost;
    if (!status.cleanedAt && !isAbandoned) return Outcome.later(CLEAN_UP_POLL_MS);
  }
  await estate.client.removeFinalizer(PlanRun, run.object, Finalizers.operation);
  return Outcome.done;
}

async function cleanUp({ estate, status, drills }: PlanPass): Promise<void> {
  const left = drills.list().filter((drill) => !drill.status?.cleanedAt);
  for (const drill of left.filter(({ spec }) => spec.cleanupPolicy === 'Manual'))
    await estate.client.patch(TestFailover, drill, { spec: { cleanupPolicy: 'Automatic' } });
  const detail = left.find((drill) => drill.status?.cleanupMessage)?.status?.cleanupMessage ?? '';
  const groups = left.map(({ spec }) => spec.protectionGroupRef.name).sort();
  status.cleanupMessage = left.length > 0 ? `Cleaning up ${listed(groups)}. ${detail}`.trim() : undefined;
  if (left.length === 0) status.cleanedAt = now();
}

function howToInspect({ estate, status, drills }: PlanPass): string {
  const removal = 'set cleanupPolicy to Automatic, or delete this PlanRun.';
  const example = drills
    .list()
    .flatMap((drill) => drill.status?.vmStatuses ?? [])
    .flatMap(({ consoleCommand }) => consoleCommand ?? [])
    .sort()[0];
  if (!status.targetCluster || !example) return `No copy was made. To clean up, ${removal}`;
  return `The copies are in namespace ${status.testNamespace ?? ''} at ${estate.nameOf(status.targetCluster)}. Against that cluster, \`${example}\` opens a serial console. To remove them, ${removal}`;
}
