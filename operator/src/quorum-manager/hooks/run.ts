// Takes the hooks of one point through their lives, one after another.
import { hookOccasions, type Hook, type HookPoint, type HookResult } from '@site-recovery/api';
import { errorMessage, isConflict, Job, Pod, resourcePath, type Client } from '@site-recovery/kube';
import { now, sentence } from '../estate/text';
import { done, failed, instant, waiting, type StepResult } from '../operations/step';
import type { HookHost } from './host';
import {
  CONTAINER,
  containerState,
  endingOf,
  lastLines,
  LOG_LINES_ANNOTATION,
  progressOf,
  shortened,
} from './job';
import { launch } from './launch';
import {
  callOff,
  describeFailure,
  end,
  failure,
  fatalHook,
  isOpen,
  skipped,
  timeoutSecondsOf,
  type Ending,
} from './results';
import { authorOf, BRIEFLY, clientAt, placeName } from './rights';

/** Jobs are polled: the manager has no right to watch them on the quorum cluster, and they are few. */
const POLL_MS = { atFirst: 300, later: 1500, laterAfter: 10_000 };
const MAX_LOG_READ_BYTES = 1024 * 1024;

/** How a run ended, or what it is waiting for. */
type Progress = Ending | string;

/** Fails once any hook has failed under the policy Fail. Whether that stops the operation is up to the caller. */
export async function runHooks(host: HookHost, point: HookPoint, bootBatch?: number): Promise<StepResult> {
  for (const result of host.results) {
    if (result.point !== point || result.bootBatch !== bootBatch || !isOpen(result)) continue;
    const progress = await advance(host, result);
    if (typeof progress === 'string') {
      result.message = progress;
      const isYoung = Date.now() - instant(result.startedAt) < POLL_MS.laterAfter;
      return waiting(
        `Waiting for the hook ${result.name}. ${progress}`,
        isYoung ? POLL_MS.atFirst : POLL_MS.later,
      );
    }
    end(result, progress);
    if (fatalHook([result]))
      callOff(host.results, 'EarlierHookFailed', `The hook ${result.name} failed before it.`);
  }
  const fatal = fatalHook(host.results);
  return fatal ? failed('HookFailed', describeFailure(fatal)) : done;
}

async function advance(host: HookHost, result: HookResult): Promise<Progress> {
  const { estate } = host;
  const site = result.cluster === 'quorum' ? undefined : estate.sites[result.cluster];
  const place = placeName(estate, result.cluster);
  if (site?.isLost) {
    return skipped(
      'SiteLost',
      result.job
        ? `${place} was lost while it ran, so its result is unknown.`
        : `${place} cannot be reached.`,
    );
  }
  const hook = estate.hooks.get({ name: result.name, namespace: estate.namespace });
  const calledOff = host.hurry === undefined ? withdrawal(host, hook, result) : skipped('NoTime', host.hurry);
  if (calledOff && !result.job) return calledOff;

  result.startedAt ??= now();
  const deadline = instant(result.startedAt) + result.timeoutSeconds * 1000;
  const overdue = estate.timeLeftMs(result.startedAt, deadline) <= 0;
  let progress: Progress;
  try {
    // Just after a start, a site that is well has not been listed yet.
    if (site && !site.live) progress = `${place} has not answered yet.`;
    else if (result.job) {
      const leaving = overdue || calledOff !== undefined;
      progress = await observe(clientAt(estate, result.cluster), result, leaving);
    } else if (hook && !overdue) progress = await start(host, hook, result);
    else progress = result.message ?? '';
  } catch (error) {
    progress = `Trying again after an error: ${sentence(shortened(errorMessage(error)))}`;
  }
  if (typeof progress !== 'string') return progress;
  if (calledOff) return { ...calledOff, state: 'Cancelled' };
  return overdue
    ? failure('TimedOut', `It did not end within ${result.timeoutSeconds} s. ${progress}`)
    : progress;
}

/** Suspending or deleting a Hook is the way past one that is stuck. */
function withdrawal(host: HookHost, hook: Hook | undefined, result: HookResult): Ending | undefined {
  if (!hook) return skipped('Deleted', 'The Hook was deleted.');
  const { spec } = hook;
  if (spec.suspend) return skipped('Suspended', 'The Hook was suspended.');
  const stillFits =
    spec.protectionGroupRef.name === host.object.spec.protectionGroupRef.name &&
    hookOccasions(spec).includes(host.occasion) &&
    spec.point === result.point &&
    spec.site === result.site &&
    (spec.bootBatch ?? result.bootBatch) === result.bootBatch;
  return stillFits || result.job
    ? undefined
    : skipped('Changed', 'The Hook was changed, and no longer runs here.');
}

/** The Job is resumed only by a later pass, which finds its uid in the stored status. */
async function start(host: HookHost, hook: Hook, result: HookResult): Promise<Progress> {
  Object.assign(result, {
    author: authorOf(hook),
    image: hook.spec.job.image,
    onFailure: hook.spec.onFailure,
    // A longer one would eat into the time that its step keeps for the VMs.
    timeoutSeconds: Math.min(result.timeoutSeconds, timeoutSecondsOf(hook)),
  });
  const job = await launch(host, hook, result);
  if ('state' in job) return job;
  const { namespace = '', name, uid = '' } = job.metadata;
  Object.assign(result, { state: 'Running', job: { namespace, name, uid } });
  return 'Its Job is starting.';
}

async function observe(client: Client, result: HookResult, leaving: boolean): Promise<Progress> {
  const job = result.job && (await client.get(Job, result.job, BRIEFLY));
  if (!job || job.metadata.uid !== result.job?.uid)
    return failure('JobDeleted', 'Its Job was deleted before its result was read. It is not started again.');
  const { namespace, uid, resourceVersion } = job.metadata;
  // One that someone has suspended again is of a later generation. To resume it would run it twice.
  if (job.spec?.suspend && job.metadata.generation === 1) {
    if (!leaving)
      await client
        .patch(Job, job, { spec: { suspend: false } }, { ...BRIEFLY, resourceVersion })
        .catch(unlessConflict);
    return 'Its Job is starting.';
  }

  const labelSelector = `batch.kubernetes.io/controller-uid=${uid ?? ''}`;
  const pods = await client.list(Pod, { ...BRIEFLY, namespace, labelSelector });
  const pod = pods.find(({ metadata }) => metadata.ownerReferences?.some((owner) => owner.uid === uid));
  const ending = endingOf(job, pod);
  const state = containerState(pod);
  result.exitCode = state?.terminated?.exitCode;
  const logLines = Number(job.metadata.annotations?.[LOG_LINES_ANNOTATION]);
  if (pod && (ending ?? leaving) && (state?.running ?? state?.terminated) && logLines > 0)
    result.log = await readLog(client, pod, logLines);
  return ending ?? progressOf(pod);
}

/** The Job controller has just written its status, and the next pass tries again. */
function unlessConflict(error: unknown): void {
  if (!isConflict(error)) throw error;
}

/** A log that cannot be read changes no result. */
async function readLog(client: Client, pod: Pod, lines: number): Promise<string[]> {
  const path = `${resourcePath(Pod, pod.metadata)}/log`;
  const query = { container: CONTAINER, tailLines: lines, limitBytes: MAX_LOG_READ_BYTES };
  try {
    const log = await client.request({ ...BRIEFLY, path, query });
    return lastLines(typeof log === 'string' ? log : '', lines);
  } catch (error) {
    return lastLines(`(The log could not be read: ${errorMessage(error)})`, 1);
  }
}
