// Where a drill runs its hooks: only those that ask for drills, and at the site only in its own namespace.
import type { HookPoint } from '@site-recovery/api';
import type { ObjectRef } from '@site-recovery/kube';
import { addressOf, reportedFacts, siteFacts, type HookHost } from '../hooks/host';
import { callOff, planHooks, withHooks } from '../hooks/results';
import { runHooks } from '../hooks/run';
import { done, type StepResult } from '../operations/step';
import { prepareEnvironment } from './prepare';
import type { DrillRun } from './run';
import { planRunOf } from './shared';

type Conclusion = ReturnType<typeof withHooks>;

function hostOf(run: DrillRun): HookHost {
  const { estate, object, uid, status, namespace } = run;
  return {
    estate,
    object,
    uid,
    occasion: 'drill',
    results: status.hooks ?? [],
    isolation: () => ({ namespace, copied: copiedNamespaces(run) }),
    facts: (batch) => ({
      ...siteFacts(estate, run.site.id),
      SR_TEST_NAMESPACE: namespace,
      SR_VMS: JSON.stringify(
        run.entries
          .filter(({ bootBatch }) => bootBatch === (batch ?? bootBatch))
          .map((entry) => {
            const { name, bootBatch, state, copyName } = entry;
            const address = addressOf(run.copyOf(entry).instance);
            return { namespace: entry.namespace, name, bootBatch, state, copyName, address };
          }),
      ),
    }),
  };
}

/** A plan's groups share one test namespace, and more of them may join while the hook runs. */
function copiedNamespaces({ estate, object, namespace, entries }: DrillRun): string[] {
  const ref = (name: string): ObjectRef => ({ name, namespace: estate.namespace });
  const parent = planRunOf(object);
  const groups = (parent && estate.planRuns.get(ref(parent.name))?.status?.groups) ?? [];
  const expected = groups.flatMap(({ name }) => estate.groups.get(ref(name))?.spec.virtualMachines ?? []);
  const present = estate.drills
    .byIndex('testNamespace', namespace)
    .flatMap(({ status }) => status?.vmStatuses ?? []);
  return [...entries, ...present, ...expected].map((vm) => vm.namespace);
}

export async function prepareAndPlan(run: DrillRun): Promise<StepResult> {
  const { estate, object, status } = run;
  Object.assign(status, reportedFacts(estate, object));
  const result = await prepareEnvironment(run);
  if (result.type !== 'done') return result;
  const hooks = estate.hooks.byIndex('group', object.spec.protectionGroupRef.name);
  status.hooks = planHooks(hooks, 'drill', run.site.id, run.entries);
  return done;
}

/** What to wait for or to fail on, if anything. */
export async function awaitHooks(
  run: DrillRun,
  point: HookPoint,
  batch?: number,
): Promise<StepResult | undefined> {
  const result = await runHooks(hostOf(run), point, batch);
  return result.type === 'done' ? undefined : result;
}

/** Once every copy has been judged. A failure is left for the drill's conclusion. */
export async function runLastHooks(run: DrillRun): Promise<StepResult> {
  if (run.entries.some(({ state }) => state === 'Failed'))
    callOff(run.status.hooks, 'NotReached', 'Not every copy came up.');
  const lastBatch = Math.max(...run.entries.map(({ bootBatch }) => bootBatch));
  const wait =
    (await awaitHooks(run, 'AfterBootBatch', lastBatch)) ??
    (await awaitHooks(run, 'VerifyDrill')) ??
    (await awaitHooks(run, 'AfterCompletion'));
  return wait?.type === 'waiting' ? wait : done;
}

/** A drill is evidence, so it does not pass when a check that it must pass was lost with the site. */
export function concludeWithHooks({ status }: DrillRun, booted: Conclusion): Conclusion {
  const conclusion = withHooks(booted, status.hooks);
  const isUnverified = status.hooks?.some(
    ({ reason, onFailure }) => reason === 'SiteLost' && onFailure === 'Fail',
  );
  return conclusion.succeeded && isUnverified
    ? { ...conclusion, succeeded: false, reason: 'NotVerified' }
    : conclusion;
}
