import { otherCluster, PlanRun, type PlanRunStep } from '@site-recovery/api';
import { keyOf, Outcome, type Manager } from '@site-recovery/kube';
import { oldestFirst, type Estate } from '../estate/estate';
import { parentKey } from '../operations/children';
import { OperationRunner, type Procedure } from '../operations/runner';
import type { Step } from '../operations/step';
import { aftermath, displacement } from './drill';
import { callOffGroups, fixScope, runGroups } from './groups';
import { outcomeOf } from './outcome';
import { PlanPass } from './run';
import { describeUngrouped } from './scope';

/** They need no deadlines: each group's operation has its own. */
const STEPS: (Step<PlanPass> & { name: PlanRunStep })[] = [
  { name: 'Checking', run: fixScope },
  { name: 'RunningGroups', run: runGroups },
];

const PLAN_RUN: Procedure<PlanRun, PlanPass> = {
  type: PlanRun,
  phases: {
    Queued: 'Pending',
    Running: 'InProgress',
    Succeeded: 'Completed',
    Failed: 'Failed',
    Aborted: 'Aborted',
  },
  queued,
  steps: () => STEPS,
  undo: { name: 'Stopping', run: callOffGroups },
  successor: displacement,
  conclude,
  aftermath,
};

const isOpenAndPlanned = ({ spec, status }: PlanRun): boolean =>
  spec.type === 'planned' && !status?.completedAt;

/** A planned run's failovers hold their groups while they wait, so two such runs could wait for each other. */
function queued({ estate, object }: PlanPass): { behind: string } | undefined {
  if (object.spec.type !== 'planned') return undefined;
  const rank = ({ status }: PlanRun): number => (status?.startedAt ? 0 : 1);
  const [first] = estate.planRuns
    .list()
    .filter(isOpenAndPlanned)
    .sort((a, b) => rank(a) - rank(b) || oldestFirst(a, b));
  return first && first.metadata.uid !== object.metadata.uid
    ? { behind: `PlanRun ${first.metadata.name}` }
    : undefined;
}

function conclude(run: PlanPass): { succeeded: boolean; reason: string; message: string } {
  const { estate, object, status, groups } = run;
  if (!status.targetCluster) return { succeeded: false, reason: 'Undone', message: 'Nothing was changed.' };
  const { recoveryTimeSeconds, ...outcome } = outcomeOf(object.spec.type, groups, estate.nameOf(run.target));
  status.recoveryTimeSeconds = recoveryTimeSeconds;
  if (!run.isDrill) status.dataLost = groups.some(({ dataLost }) => dataLost);
  const ungrouped = object.spec.allGroups && describeUngrouped(estate, otherCluster(run.target));
  return { ...outcome, message: [outcome.message, ungrouped].filter(Boolean).join(' ') };
}

export function addPlanRunController(manager: Manager, estate: Estate): void {
  const controller = manager.controller({
    name: 'plan-run-controller',
    kind: PlanRun.kind,
    backoff: { baseMs: 20, maxMs: 2000 },
    reconcile: async (key, { log }) => {
      const run = estate.planRuns.get(key);
      if (!run) return Outcome.done;
      return new OperationRunner(estate, PLAN_RUN, new PlanPass(estate, run), log).advance();
    },
  });
  const keys = parentKey(PlanRun.kind);
  controller
    .watch(estate.planRuns, {
      keys: (run) => [run, ...estate.planRuns.list().filter(isOpenAndPlanned)].map(keyOf),
    })
    .watch(estate.failovers, { keys })
    .watch(estate.drills, { keys });
}
