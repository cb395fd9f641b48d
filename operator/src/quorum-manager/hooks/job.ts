// The Job that a hook becomes, and what its state means. Nothing here does I/O.
import { stripVTControlCharacters } from 'node:util';
import { GROUP, Labels, PREFER_NO_EVICTION, type Hook, type HookResult } from '@site-recovery/api';
import { fitName, type Draft, type Job, type Pod } from '@site-recovery/kube';
import { digestOf } from '../estate/digest';
import { sentence } from '../estate/text';
import { failure, timeoutSecondsOf, type Ending } from './results';

/** On a hook's Job: the operation's uid. */
export const OPERATION_LABEL = `${GROUP}/hook-of`;
/** On a hook's Job: which version of which Hook it was made from. */
export const VERSION_ANNOTATION = `${GROUP}/hook-version`;
/** On a hook's Job, so that no later edit of the Hook shows more of this run's log than its author chose. */
export const LOG_LINES_ANNOTATION = `${GROUP}/hook-log-lines`;
export const CONTAINER = 'hook';

/** The cluster's own limits are for when no manager is there. The manager comes first, to save the log. */
const DEADLINE_MARGIN_SECONDS = 15;
export const KEPT_SECONDS = 24 * 3600;

const MAX_LOG_BYTES = 2048;
const MAX_LINE_LENGTH = 400;

export function jobName(operationUid: string, { name, point, bootBatch }: HookResult): string {
  return fitName(`hook-${name}`, `-${digestOf([operationUid, name, point, bootBatch]).slice(0, 8)}`);
}

export function versionOf({ metadata }: Hook): string {
  return digestOf([metadata.uid, metadata.generation]).slice(0, 8);
}

export interface JobPlace {
  name: string;
  operationUid: string;
  /** A drill's namespace. It holds the copies' own Secrets, so there a hook can name only those made for it. */
  isolatedIn?: string;
}

/** The Secrets that stand in for the hook's own in a drill's namespace. */
export function standInNames(hook: Hook, job: string): { env: string; pull: string } {
  const stem = `${job}-${versionOf(hook)}`;
  return { env: `${stem}-env`, pull: `${stem}-pull` };
}

/** It is made suspended, and meets the restricted Pod Security level whatever its namespace allows. */
export function jobFor(hook: Hook, place: JobPlace, facts: Record<string, string>): Draft<Job> {
  const { image, command, args, env = [], runAsUser, cpu, memory, ...own } = hook.spec.job;
  const standIns = place.isolatedIn === undefined ? undefined : standInNames(hook, place.name);
  const serviceAccountName = standIns ? undefined : own.serviceAccountName;
  const labels = { [Labels.zone]: hook.metadata.namespace ?? '', [OPERATION_LABEL]: place.operationUid };
  const variables = [
    // Kubernetes would expand `$(NAME)` in them.
    ...Object.entries(facts).map(([name, value]) => ({ name, value: value.split('$').join('$$') })),
    ...env.map((variable) =>
      standIns && variable.valueFrom
        ? { name: variable.name, valueFrom: { secretKeyRef: { name: standIns.env, key: variable.name } } }
        : variable,
    ),
  ];
  const activeDeadlineSeconds = timeoutSecondsOf(hook) + DEADLINE_MARGIN_SECONDS;
  const container = {
    name: CONTAINER,
    image,
    command,
    args,
    env: variables,
    resources: { requests: { cpu, memory }, limits: { memory } },
    securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } },
  };
  return {
    metadata: {
      name: place.name,
      namespace: place.isolatedIn ?? hook.spec.namespace,
      labels,
      annotations: {
        [VERSION_ANNOTATION]: versionOf(hook),
        [LOG_LINES_ANNOTATION]: String(hook.spec.logLines),
      },
    },
    spec: {
      suspend: true,
      backoffLimit: 0,
      podReplacementPolicy: 'Failed',
      activeDeadlineSeconds,
      ttlSecondsAfterFinished: KEPT_SECONDS,
      template: {
        // An evicted hook has failed, since it never runs twice.
        metadata: { labels, annotations: { [PREFER_NO_EVICTION]: 'true' } },
        spec: {
          restartPolicy: 'Never',
          // The kubelet enforces this one, also on a node that is cut off or comes back before its control plane.
          activeDeadlineSeconds,
          terminationGracePeriodSeconds: 5,
          serviceAccountName,
          automountServiceAccountToken: serviceAccountName !== undefined,
          enableServiceLinks: false,
          imagePullSecrets: own.imagePullSecret
            ? [{ name: standIns?.pull ?? own.imagePullSecret }]
            : undefined,
          securityContext: { runAsNonRoot: true, runAsUser, seccompProfile: { type: 'RuntimeDefault' } },
          containers: [container],
        },
      },
    },
  };
}

type ContainerState = NonNullable<NonNullable<Pod['status']>['containerStatuses']>[number]['state'];

export function containerState(pod: Pod | undefined): ContainerState {
  return pod?.status?.containerStatuses?.find(({ name }) => name === CONTAINER)?.state;
}

/** How it ended, if it has. The container speaks first, since an injected sidecar may never exit. */
export function endingOf(job: Job, pod: Pod | undefined): Ending | undefined {
  const condition = (...types: string[]): { reason?: string; message?: string } | undefined =>
    job.status?.conditions?.find(({ type, status }) => types.includes(type) && status === 'True');
  const failed = condition('Failed', 'FailureTarget');
  if ([failed?.reason, pod?.status?.reason].includes('DeadlineExceeded'))
    return failure('TimedOut', 'It did not end in time.');

  const exit = containerState(pod)?.terminated;
  // One that is told to stop may well exit with 0.
  if (exit && pod?.metadata.deletionTimestamp)
    return failure('PodDeleted', 'Its pod was deleted while it ran.');
  if (exit?.exitCode === 0 || condition('Complete'))
    return { state: 'Succeeded', message: 'It exited with 0.' };
  if (exit) {
    const cause = [exit.reason === 'Error' ? undefined : exit.reason, exit.message]
      .filter(Boolean)
      .join(': ');
    return failure('ExitCode', `It exited with ${exit.exitCode}${cause && ` (${shortened(cause)})`}.`);
  }
  return (
    failed && failure('JobFailed', sentence(shortened(pod?.status?.message ?? failed.message ?? 'It failed')))
  );
}

/** What a Job that has not ended is doing. */
export function progressOf(pod: Pod | undefined): string {
  if (!pod) return 'Its Job has no pod yet; the Job’s events say why.';
  const state = containerState(pod);
  if (state?.running) return 'It is running.';
  const unplaced = pod.status?.conditions?.find(
    ({ type, status }) => type === 'PodScheduled' && status === 'False',
  );
  const { reason = 'Pending', message } = state?.waiting ?? unplaced ?? {};
  return sentence(`Its pod has not started: ${shortened([reason, message].filter(Boolean).join(': '))}`);
}

export function shortened(line: string): string {
  return line.length > MAX_LINE_LENGTH
    ? `${line.slice(0, MAX_LINE_LENGTH).replace(/\p{Surrogate}$/u, '')}…`
    : line;
}

/** The last lines that fit, as plain text: no colours, and nothing that would steer a terminal. */
export function lastLines(log: string, most: number): string[] {
  const lines = log === '' ? [] : log.replace(/\r?\n$/, '').split(/\r?\n/);
  const kept: string[] = [];
  let room = MAX_LOG_BYTES;
  for (const raw of lines.reverse().slice(0, most)) {
    const line = shortened(stripVTControlCharacters(raw).replace(/[^\P{Cc}\t]|\p{Bidi_Control}/gu, ' '));
    room -= Buffer.byteLength(line);
    if (room < 0) break;
    kept.unshift(line);
  }
  return kept;
}
