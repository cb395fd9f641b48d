// Makes a hook's Job, suspended. That may be repeated freely: only the Job whose uid gets stored is ever resumed.
import type { Hook, HookResult } from '@site-recovery/api';
import { ApiError, isAlreadyExists, Job, Secret, type Client, type Draft } from '@site-recovery/kube';
import { sentence } from '../estate/text';
import type { HookHost } from './host';
import {
  jobFor,
  jobName,
  OPERATION_LABEL,
  shortened,
  standInNames,
  VERSION_ANNOTATION,
  versionOf,
} from './job';
import { failure, type Ending } from './results';
import { BRIEFLY, clientAt, missingRight, placeName } from './rights';

/** Answers that another try would not change. */
const REFUSALS = [400, 403, 404, 422];

function secretsNamedBy({ spec: { job } }: Hook): string[] {
  return [
    ...(job.env ?? []).map(({ valueFrom }) => valueFrom?.secretKeyRef.name),
    job.imagePullSecret,
  ].filter((name) => name !== undefined);
}

/** Reaching a copy is as good as reaching its VM, so it takes rights where each of those VMs lives. */
export function namespacesInDrill(hook: Hook, copied: string[]): string[] {
  return secretsNamedBy(hook).length > 0 ? [...copied, hook.spec.namespace] : copied;
}

export async function launch(host: HookHost, hook: Hook, result: HookResult): Promise<Job | Ending> {
  const { estate } = host;
  const isolation = result.cluster === 'quorum' ? undefined : host.isolation?.();
  const namespaces = isolation ? namespacesInDrill(hook, isolation.copied) : [hook.spec.namespace];
  const missing = await missingRight(estate, hook, result.cluster, namespaces);
  if (missing) return failure('NotAllowed', missing);

  const client = clientAt(estate, result.cluster);
  const place = { name: jobName(host.uid, result), operationUid: host.uid, isolatedIn: isolation?.namespace };
  try {
    const job = await ensureJob(client, jobFor(hook, place, factsFor(host, result)), hook);
    return (isolation && (await copySecrets(client, hook, job))) ?? job;
  } catch (error) {
    if (!(error instanceof ApiError && REFUSALS.includes(error.code))) throw error;
    const where = placeName(estate, result.cluster);
    return failure('JobRefused', `Its Job was refused at ${where}: ${sentence(shortened(error.message))}`);
  }
}

function factsFor(host: HookHost, { name, point, bootBatch }: HookResult): Record<string, string> {
  const { kind, metadata, spec, status } = host.object;
  return {
    SR_HOOK: name,
    SR_POINT: point,
    ...(bootBatch !== undefined && { SR_BOOT_BATCH: String(bootBatch) }),
    SR_ZONE_NAMESPACE: host.estate.namespace,
    SR_GROUP: spec.protectionGroupRef.name,
    SR_OPERATION_KIND: kind,
    SR_OPERATION: metadata.name,
    SR_OPERATION_UID: host.uid,
    SR_TYPE: host.occasion,
    SR_REQUESTED_BY: status?.requestedBy ?? '',
    ...host.facts(bootBatch),
  };
}

async function ensureJob(client: Client, draft: Draft<Job>, hook: Hook): Promise<Job> {
  try {
    return await client.create(Job, draft, BRIEFLY);
  } catch (error) {
    if (!isAlreadyExists(error)) throw error;
  }
  const { name = '', namespace, labels } = draft.metadata ?? {};
  const found = await client.get(Job, { name, namespace }, BRIEFLY);
  if (found && found.metadata.labels?.[OPERATION_LABEL] !== labels?.[OPERATION_LABEL])
    throw new ApiError(403, 'Forbidden', `a Job named ${name} is there already, and is not this operation’s`);
  if (found?.metadata.annotations?.[VERSION_ANNOTATION] === versionOf(hook)) return found;
  // The Hook was edited after an earlier try, whose Job never ran.
  if (found) await client.delete(Job, found, BRIEFLY);
  return client.create(Job, draft, BRIEFLY);
}

/** Brings only the keys that the hook names into the drill's namespace. They go with the Job. */
async function copySecrets(client: Client, hook: Hook, job: Job): Promise<Ending | undefined> {
  const { namespace, job: wanted } = hook.spec;
  const lacking = (what: string): Ending =>
    failure('NoSecret', `${namespace} has no ${what}. Create it at both sites.`);
  const { name, uid = '' } = job.metadata;
  const names = standInNames(hook, name);
  const copy = async (as: string, { type, data }: Pick<Secret, 'type' | 'data'>): Promise<void> => {
    const ownerReferences = [{ apiVersion: Job.apiVersion, kind: Job.kind, name, uid }];
    const metadata = { name: as, namespace: job.metadata.namespace, ownerReferences };
    await client.create(Secret, { metadata, type, data }, BRIEFLY).catch((error: unknown) => {
      if (!isAlreadyExists(error)) throw error;
    });
  };

  const data: Record<string, string> = {};
  for (const variable of wanted.env ?? []) {
    const ref = variable.valueFrom?.secretKeyRef;
    if (!ref) continue;
    const value = (await client.get(Secret, { namespace, name: ref.name }, BRIEFLY))?.data?.[ref.key];
    if (typeof value !== 'string') return lacking(`Secret ${ref.name} with the key ${ref.key}`);
    data[variable.name] = value;
  }
  if (Object.keys(data).length > 0) await copy(names.env, { data });

  if (!wanted.imagePullSecret) return undefined;
  const pull = await client.get(Secret, { namespace, name: wanted.imagePullSecret }, BRIEFLY);
  if (!pull?.type?.startsWith('kubernetes.io/docker'))
    return lacking(`pull Secret ${wanted.imagePullSecret}`);
  await copy(names.pull, pull);
  return undefined;
}
