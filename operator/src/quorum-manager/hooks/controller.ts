// Says in each Hook's status whether it could run now, so that nobody finds out during a disaster.
import {
  CLUSTER_IDS,
  Hook,
  hookOccasions,
  kstatus,
  stampConditions,
  type HookCluster,
} from '@site-recovery/api';
import { ApiError, Job, keyOf, Outcome, Secret, type Manager } from '@site-recovery/kube';
import type { Estate } from '../estate/estate';
import { sentence } from '../estate/text';
import { noSuchGroup } from '../test-failover/prepare';
import { jobFor, shortened } from './job';
import { namespacesInDrill } from './launch';
import { authorOf, BRIEFLY, clientAt, missingRight, placeName } from './rights';
import { addHookSweeper } from './sweeper';

/** Rights are not watched. */
const RECHECK_MS = { ready: 300_000, notReady: 10_000 };

interface Finding {
  reason: string;
  message: string;
}

export function addHookController(manager: Manager, estate: Estate): void {
  const controller = manager.controller({
    name: 'hook-controller',
    kind: Hook.kind,
    reconcile: async (key) => {
      const hook = estate.hooks.get(key);
      if (!hook) return Outcome.done;
      const obstacle = await obstacleTo(estate, hook);
      const { reason, message } = obstacle ?? readiness(estate, hook);
      await estate.client.patchStatus(Hook, hook, {
        observedGeneration: hook.metadata.generation,
        author: authorOf(hook),
        message,
        conditions: stampConditions(
          hook,
          kstatus(obstacle ? 'Stalled' : 'Ready', reason, message),
          new Date(),
        ),
      });
      return Outcome.later(obstacle ? RECHECK_MS.notReady : RECHECK_MS.ready);
    },
  });
  const versionOf = (hook: Hook): string =>
    JSON.stringify([hook.metadata.generation, hook.metadata.annotations]);
  controller.watch(estate.hooks, { when: (before, after) => versionOf(before) !== versionOf(after) });
  controller.watch(estate.groups, {
    keys: ({ metadata }) => estate.hooks.byIndex('group', metadata.name).map(keyOf),
    when: (before, after) => before.metadata.generation !== after.metadata.generation,
  });
  for (const site of estate.bothSites)
    site.onLiveChange(() => estate.hooks.list().forEach((hook) => controller.enqueue(keyOf(hook))));
  addHookSweeper(manager, estate);
}

/** Either site may be the source or the target next. */
function clustersOf({ spec }: Hook): readonly HookCluster[] {
  return spec.site === 'Quorum' ? ['quorum'] : CLUSTER_IDS;
}

function isAway(estate: Estate, cluster: HookCluster): boolean {
  return cluster !== 'quorum' && !estate.sites[cluster].live;
}

function readiness(estate: Estate, hook: Hook): Finding {
  if (hook.spec.suspend) return { reason: 'Suspended', message: 'It is suspended, and operations skip it.' };
  const sentences = clustersOf(hook).map((cluster) =>
    isAway(estate, cluster)
      ? `${placeName(estate, cluster)} cannot be asked now.`
      : `It may run at ${placeName(estate, cluster)}.`,
  );
  return { reason: 'Allowed', message: sentences.join(' ') };
}

async function obstacleTo(estate: Estate, hook: Hook): Promise<Finding | undefined> {
  const { spec } = hook;
  if (spec.suspend) return undefined;
  const { name } = spec.protectionGroupRef;
  const members = estate.groups.get({ name, namespace: estate.namespace })?.spec.virtualMachines;
  if (!members) return { reason: 'UnknownGroup', message: noSuchGroup(name, estate.namespace) };
  if (spec.bootBatch !== undefined && !members.some(({ bootBatch }) => bootBatch === spec.bootBatch)) {
    const message = `No VM of ${name} is in boot batch ${spec.bootBatch}. Change the hook’s bootBatch.`;
    return { reason: 'UnknownBatch', message };
  }

  const occasions = hookOccasions(spec);
  const isIsolated = spec.site !== 'Quorum' && occasions.includes('drill');
  const usesOwnNamespace = !isIsolated || occasions.some((occasion) => occasion !== 'drill');
  const copied = members.map(({ namespace }) => namespace);
  const namespaces = [
    ...(usesOwnNamespace ? [spec.namespace] : []),
    ...(isIsolated ? namespacesInDrill(hook, copied) : []),
  ];
  for (const cluster of clustersOf(hook).filter((it) => !isAway(estate, it))) {
    const missing = await missingRight(estate, hook, cluster, namespaces);
    if (missing) return { reason: 'NotAllowed', message: missing };
    const finding =
      (usesOwnNamespace ? await refusalOfJob(estate, hook, cluster) : undefined) ??
      (await missingSecret(estate, hook, cluster));
    if (finding) return finding;
  }
  return undefined;
}

async function refusalOfJob(estate: Estate, hook: Hook, cluster: HookCluster): Promise<Finding | undefined> {
  const job = jobFor(hook, { name: 'hook-dry-run', operationUid: 'none' }, {});
  try {
    await clientAt(estate, cluster).create(Job, job, { ...BRIEFLY, dryRun: true });
    return undefined;
  } catch (error) {
    if (!(error instanceof ApiError) || error.code >= 429) throw error;
    const message = `Its Job would be refused at ${placeName(estate, cluster)}: ${sentence(shortened(error.message))}`;
    return { reason: 'JobRefused', message };
  }
}

/** On the quorum cluster the manager may read no Secret outside its zone. */
async function missingSecret(
  estate: Estate,
  { spec }: Hook,
  cluster: HookCluster,
): Promise<Finding | undefined> {
  if (cluster === 'quorum') return undefined;
  for (const { name, key } of (spec.job.env ?? []).flatMap(
    ({ valueFrom }) => valueFrom?.secretKeyRef ?? [],
  )) {
    const secret = await clientAt(estate, cluster).get(Secret, { namespace: spec.namespace, name }, BRIEFLY);
    if (typeof secret?.data?.[key] === 'string') continue;
    const message = `${spec.namespace} at ${placeName(estate, cluster)} has no Secret ${name} with the key ${key}. Create it.`;
    return { reason: 'NoSecret', message };
  }
  return undefined;
}
