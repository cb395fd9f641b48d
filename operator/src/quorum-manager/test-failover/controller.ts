import { Labels, parseDuration, TestFailover, type DrillStep } from '@site-recovery/api';
import { keyOf, Outcome, type Controller, type KubeObject, type Manager } from '@site-recovery/kube';
import type { Estate } from '../estate/estate';
import type { Site } from '../estate/site';
import { callOff } from '../hooks/results';
import { OperationRunner, type Ending, type Procedure } from '../operations/runner';
import { awaitSites, failed, instant, type Step } from '../operations/step';
import { aftermath, howToInspect } from './aftermath';
import { conclude, startVms, verify } from './boot';
import { createVms } from './create-vms';
import { concludeWithHooks, prepareAndPlan, runLastHooks } from './hooks';
import { proveIsolation, removeProbes } from './proof';
import { crowdedFailover, failoverOfGroup } from './queue';
import { DrillRun } from './run';
import { createSnapshots } from './snapshots';
import { addDrillSweeper } from './sweeper';
import { createVolumes } from './volumes';

type Work = Step<DrillRun>['run'];

/** The steps share the drill's one timeout. */
const timeoutMs = ({ object, status }: DrillRun): number =>
  instant(status.startedAt) + (parseDuration(object.spec.timeout) ?? 0) - Date.now();

const atSite =
  (work: Work): Work =>
  (run) => {
    const shortage = run.poolShortage;
    return awaitSites(run.estate, run.site.id) ?? (shortage ? failed('NoRoomInPool', shortage) : work(run));
  };

const verifyWithHooks: Work = (run) => {
  const isJudged = run.entries.every(({ state }) => state !== 'Starting');
  // Hooks do not wait for a lost site, as copies do.
  if (run.status.hooks && isJudged && run.site.isLost) return runLastHooks(run);
  return atSite(async () => {
    const result = await verify(run);
    return result.type === 'done' ? runLastHooks(run) : result;
  })(run);
};

/** The probes start only now, so that they take no time from a node while production's writes are paused. */
const createVolumesAndProbe: Work = async (run) => {
  const [volumes, proof] = await Promise.all([createVolumes(run), proveIsolation(run)]);
  return proof.type === 'failed' ? proof : volumes;
};

const createIsolatedVms: Work = async (run) => {
  const proof = await proveIsolation(run);
  return proof.type === 'done' ? createVms(run) : proof;
};

const startWithoutProbes: Work = async (run) => {
  await removeProbes(run.site, run.uid);
  return startVms(run);
};

const STEPS: (Step<DrillRun> & { name: DrillStep })[] = [
  { name: 'PreparingEnvironment', run: prepareAndPlan, timeoutMs },
  { name: 'CreatingSnapshots', run: atSite(createSnapshots), timeoutMs },
  { name: 'CreatingVolumes', run: atSite(createVolumesAndProbe), timeoutMs },
  { name: 'CreatingVMs', run: atSite(createIsolatedVms), timeoutMs },
  { name: 'StartingVMs', run: atSite(startWithoutProbes), timeoutMs },
  { name: 'Verifying', run: verifyWithHooks, timeoutMs },
];

const DRILL: Procedure<TestFailover, DrillRun> = {
  type: TestFailover,
  phases: { Queued: 'Queued', Succeeded: 'Succeeded', Failed: 'Failed', Aborted: 'CleaningUp' },
  queued,
  steps: () => STEPS,
  successor: ({ estate, object }) => {
    const failover = failoverOfGroup(estate, object) ?? crowdedFailover(estate, object);
    return failover && { name: `FailoverRequest ${failover.metadata.name}`, inMs: 0, outcome: 'Aborted' };
  },
  conclude: (run) =>
    run.status.undo
      ? { succeeded: false, reason: 'Undone', message: '' }
      : concludeWithHooks(run, conclude(run)),
  onEnd,
  aftermath,
};

function queued({ estate, object, uid }: DrillRun): { behind?: string } | undefined {
  const group = estate.groups.get({ name: object.spec.protectionGroupRef.name, namespace: estate.namespace });
  const active = group?.status?.activeOperationRef;
  // With no such group there is no queue, and the first step says what is wrong.
  if (!group) return undefined;
  if (active?.uid === uid) return failoverOfGroup(estate, object) ? {} : undefined;
  return { behind: active && `${active.kind} ${active.name}` };
}

function onEnd(run: DrillRun, ending: Ending): void {
  const { status, object, entries } = run;
  status.result = ending;
  callOff(status.hooks, 'OperationEnded', 'The drill ended first.');
  if (ending === 'Aborted') return;
  for (const entry of entries) {
    const wasAwaited =
      entry.state === 'Starting' || (entry.state !== 'Passed' && entry.message !== undefined);
    if (wasAwaited) entry.state = 'Failed';
  }
  if (object.spec.cleanupPolicy === 'Manual') status.inspection = howToInspect(run);
}

export function addTestFailoverController(manager: Manager, estate: Estate): void {
  const controller = manager.controller({
    name: 'test-failover-controller',
    kind: TestFailover.kind,
    workers: 8,
    backoff: { baseMs: 20, maxMs: 2000 },
    reconcile: async (key, { log }) => {
      const drill = estate.drills.get(key);
      if (!drill) return Outcome.done;
      return new OperationRunner(estate, DRILL, new DrillRun(estate, drill), log).advance();
    },
  });
  controller
    .watch(estate.drills)
    .watch(estate.groups, {
      keys: ({ metadata }) => uncleaned(estate.drills.byIndex('group', metadata.name)),
    })
    .watch(estate.failovers, { keys: () => uncleaned(estate.drills.list()) });
  for (const site of estate.bothSites) watchSite(controller, estate, site);
  addDrillSweeper(manager, estate);
}

function uncleaned(drills: TestFailover[]): string[] {
  return drills.filter(({ status }) => !status?.cleanedAt).map(keyOf);
}

function watchSite(controller: Controller, estate: Estate, site: Site): void {
  const away = { waitForSync: false };
  const using = (namespace = ''): string[] => estate.drills.byIndex('testNamespace', namespace).map(keyOf);
  const byName = { ...away, keys: ({ metadata }: KubeObject) => using(metadata.name) };
  const byNamespace = { ...away, keys: ({ metadata }: KubeObject) => using(metadata.namespace) };
  const ownerOf = ({ metadata }: KubeObject): string[] =>
    estate.drills.byIndex('uid', metadata.labels?.[Labels.drill] ?? '').map(keyOf);
  site.onLiveChange(() => uncleaned(estate.drills.list()).forEach((key) => controller.enqueue(key)));
  controller
    .watch(site.drillSnapshots, { ...away, keys: ownerOf })
    .watch(site.probes, { ...away, keys: ownerOf })
    .watch(site.drillNamespaces, byName)
    .watch(site.claims, byNamespace)
    .watch(site.vms, byNamespace)
    .watch(site.instances, byNamespace)
    .watch(site.drbdNodes, { ...away, keys: () => site.drillSnapshots.list().flatMap(ownerOf) });
}
