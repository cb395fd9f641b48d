import {
  DEFAULT_HOOK_NAMESPACE,
  Hook,
  HOOK_OCCASIONS,
  hookOccasions,
  namespaceName,
  objectName,
  type HookOccasion,
  type HookPoint,
  type HookSpec,
} from '@site-recovery/api';
import { durationProblem } from '../../components/form/durations';
import { numberOf, wholeNumberProblem } from '../../components/form/numbers';

export interface Variable {
  name: string;
  value: string;
  /** If given, the value comes from there. */
  secret?: { name: string; key: string };
}

export interface HookDraft extends Pick<HookSpec, 'point' | 'site' | 'onFailure' | 'suspend'> {
  group: string;
  bootBatch: string;
  runOn: HookOccasion[];
  timeout: string;
  image: string;
  runs: 'script' | 'program';
  script: string;
  command: string[];
  args: string[];
  env: Variable[];
  namespace: string;
  serviceAccountName: string;
  imagePullSecret: string;
  runAsUser: string;
  cpu: string;
  memory: string;
  logLines: string;
}

const SHELL = ['sh', '-c'];
const { job } = Hook.spec.shape;

/** The script, if the job is nothing but one. */
export function scriptOf({ command = [], args = [] }: Partial<HookSpec['job']>): string | undefined {
  const isScript =
    command.length === 3 && args.length === 0 && SHELL.every((word, index) => command[index] === word);
  return isScript ? command[2] : undefined;
}

export function draftOf(spec: HookSpec): HookDraft {
  const { point, site, onFailure, suspend, timeout, namespace } = spec;
  const {
    image,
    command = [],
    args = [],
    env = [],
    serviceAccountName = '',
    imagePullSecret = '',
    cpu,
    memory,
  } = spec.job;
  const script = scriptOf(spec.job);
  return {
    ...{ point, site, onFailure, suspend, timeout, namespace },
    ...{ image, command, args, serviceAccountName, imagePullSecret, cpu, memory },
    group: spec.protectionGroupRef.name,
    bootBatch: String(spec.bootBatch ?? ''),
    runOn: hookOccasions(spec),
    runs: script === undefined ? 'program' : 'script',
    script: script ?? '',
    env: env.map(({ name, value = '', valueFrom }) => ({ name, value, secret: valueFrom?.secretKeyRef })),
    runAsUser: String(spec.job.runAsUser ?? ''),
    logLines: String(spec.logLines),
  };
}

export function blankDraft(group: string): HookDraft {
  const defaults = Hook.spec.parse({
    protectionGroupRef: { name: 'any' },
    point: 'AfterCompletion',
    job: { image: 'any' },
  });
  return { ...draftOf(defaults), group, image: '', runs: 'script' };
}

export const hasBatch = (point: HookPoint): boolean =>
  point === 'BeforeBootBatch' || point === 'AfterBootBatch';

/** A drill never stops the source, and a failover has nothing to verify. */
export function occasionsAt(point: HookPoint): HookOccasion[] {
  if (point === 'VerifyDrill') return ['drill'];
  return HOOK_OCCASIONS.filter((occasion) => point !== 'BeforeSourceStop' || occasion !== 'drill');
}

/** A new point keeps the occasions that it can have. One that was made for drills does not carry them over unasked. */
export function atPoint(draft: HookDraft, point: HookPoint): Partial<HookDraft> {
  const kept =
    draft.point === 'VerifyDrill'
      ? []
      : draft.runOn.filter((occasion) => occasionsAt(point).includes(occasion));
  return { point, runOn: kept.length > 0 ? kept : hookOccasions({ point }) };
}

export function specOf(draft: HookDraft): HookSpec {
  const { point, site, onFailure, suspend } = draft;
  const some = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);
  const runOn = HOOK_OCCASIONS.filter((occasion) => draft.runOn.includes(occasion));
  const defaults = blankDraft('');
  return {
    protectionGroupRef: { name: draft.group },
    ...{ point, site, onFailure, suspend },
    bootBatch: hasBatch(point) ? numberOf(draft.bootBatch) : undefined,
    runOn: runOn.join() === hookOccasions({ point }).join() ? undefined : runOn,
    namespace: draft.namespace || DEFAULT_HOOK_NAMESPACE,
    timeout: draft.timeout || defaults.timeout,
    logLines: Number(draft.logLines || defaults.logLines),
    job: {
      image: draft.image,
      ...(draft.runs === 'script'
        ? { command: [...SHELL, draft.script] }
        : { command: some(draft.command), args: some(draft.args) }),
      env: some(
        draft.env.map(({ name, value, secret }) =>
          secret ? { name, valueFrom: { secretKeyRef: secret } } : { name, value },
        ),
      ),
      serviceAccountName: draft.serviceAccountName || undefined,
      imagePullSecret: draft.imagePullSecret || undefined,
      runAsUser: numberOf(draft.runAsUser),
      cpu: draft.cpu || defaults.cpu,
      memory: draft.memory || defaults.memory,
    },
  };
}

function variableProblem({ name, secret }: Variable, index: number, all: Variable[]): string | undefined {
  if (!/^[A-Za-z_]\w*$/.test(name))
    return `Give variable ${index + 1} a name of letters, digits and underscores.`;
  if (name.startsWith('SR_')) return 'Names that begin with SR_ carry the operation’s facts. Choose another.';
  if (all.findIndex((other) => other.name === name) < index) return `There are two variables named ${name}.`;
  const isWhole = !secret || (objectName.safeParse(secret.name).success && secret.key !== '');
  return isWhole ? undefined : `Name the Secret and the key that ${name} comes from.`;
}

const NAME = 'Write a name of lower-case letters, digits and hyphens.';

/** What is wrong with each field. One left empty takes its default. */
export function problemsOf(draft: HookDraft): Partial<Record<keyof HookDraft, string | undefined>> {
  const unless = (
    schema: { safeParse: (value: unknown) => { success: boolean } },
    text: string,
    mend: string,
  ): string | undefined => (text === '' || schema.safeParse(text).success ? undefined : mend);
  const script = draft.script.trim() === '' ? 'Write the script.' : undefined;
  const fits = job.shape.command.safeParse([draft.script]).success;
  return {
    group: draft.group === '' ? 'Choose the group.' : undefined,
    bootBatch: hasBatch(draft.point) ? wholeNumberProblem(draft.bootBatch, 1, 1000) : undefined,
    runOn: draft.runOn.length === 0 ? 'Choose at least one kind of operation to run in.' : undefined,
    site:
      draft.site === 'Source' && draft.runOn.includes('drill')
        ? 'A drill runs nothing at the source. Choose another place, or leave drills out.'
        : undefined,
    image:
      draft.image === ''
        ? 'Name the image.'
        : unless(job.shape.image, draft.image, 'An image’s name has no spaces, and up to 512 characters.'),
    script:
      draft.runs === 'script'
        ? fits
          ? script
          : 'A script has up to 16,384 characters. Put a longer one in the image.'
        : undefined,
    env: draft.env.map(variableProblem).find(Boolean),
    timeout: durationProblem(draft.timeout, 1, 3600),
    namespace: unless(namespaceName, draft.namespace, NAME),
    serviceAccountName: unless(objectName, draft.serviceAccountName, NAME),
    imagePullSecret: unless(objectName, draft.imagePullSecret, NAME),
    runAsUser: wholeNumberProblem(draft.runAsUser, 1, 2_147_483_647),
    cpu: unless(job.shape.cpu, draft.cpu, 'Write an amount of CPU, such as 100m or 2.'),
    memory: unless(job.shape.memory, draft.memory, 'Write an amount of memory, such as 256Mi.'),
    logLines: wholeNumberProblem(draft.logLines, 0, 50),
  };
}
