// Where a failover runs its hooks. Past the point of no return, no hook keeps a VM from starting.
import type { HookPoint } from '@site-recovery/api';
import { listed } from '../estate/text';
import { addressOf, reportedFacts, siteFacts, type HookHost } from '../hooks/host';
import { callOff, isOpen, planHooks } from '../hooks/results';
import { runHooks } from '../hooks/run';
import { done, failed, type StepResult } from '../operations/step';
import { checkReadiness } from './prepare';
import type { FailoverRun } from './run';

/** For creating, polling and reading the log of each run. */
const OVERHEAD_MS = 15_000;

function hostOf(run: FailoverRun, hurry?: string): HookHost {
  const { estate, object, uid, status } = run;
  return {
    estate,
    object,
    uid,
    occasion: object.spec.failoverType,
    results: status.hooks ?? [],
    hurry: hurry ?? (run.outOfTime ? 'The failover could not wait for it.' : undefined),
    facts: (batch) => ({
      ...siteFacts(estate, run.target),
      ...(status.committedAt && { SR_DATA_LOST: String(status.dataLost ?? false) }),
      SR_VMS: JSON.stringify(
        run.entries
          .filter(({ bootBatch }) => bootBatch === (batch ?? bootBatch))
          .map((entry) => {
            const { namespace, name, bootBatch, state } = entry;
            const { source, target } = run.member(entry);
            const address = addressOf((status.committedAt ? target : source).instance);
            return { namespace, name, bootBatch, state, address };
          }),
      ),
    }),
  };
}

/** The hooks are those that the group has when its checks pass. */
export function checkAndPlan(run: FailoverRun): StepResult {
  const { estate, object, status } = run;
  Object.assign(status, reportedFacts(estate, object));
  const result = checkReadiness(run);
  if (result.type !== 'done') return result;
  const hooks = estate.hooks.byIndex('group', object.spec.protectionGroupRef.name);
  status.hooks = planHooks(hooks, object.spec.failoverType, run.target, run.entries);
  return done;
}

/** Whether the step for this point has, or has had, anything to do. */
export function hasHooksAt({ status }: FailoverRun, point: HookPoint): boolean {
  return (status.hooks ?? []).some(
    (it) => it.point === point && (isOpen(it) || it.completedAt !== undefined),
  );
}

/** Its checks passed before these hooks, which may have taken long. No VM is stopped for a target lost since. */
export async function runFirstHooks(run: FailoverRun): Promise<StepResult> {
  const { estate, planned, target } = run;
  const result = await runHooks(hostOf(run), 'BeforeSourceStop');
  if (result.type !== 'done' || !planned || !estate.sites[target].isLost) return result;
  return failed(
    'TargetLost',
    `${estate.nameOf(target)} stopped answering after the checks, so no VM was stopped. Try again when it is back.`,
  );
}

/** What to wait for, if anything. A failure is left for the failover's conclusion. */
export async function awaitHooks(
  run: FailoverRun,
  point: HookPoint,
  { batch, hurry }: { batch?: number; hurry?: string } = {},
): Promise<StepResult | undefined> {
  const result = await runHooks(hostOf(run, hurry), point, batch);
  return result.type === 'waiting' ? result : undefined;
}

export async function runLastHooks(run: FailoverRun): Promise<StepResult> {
  if (run.moving.length === 0) callOff(run.status.hooks, 'NotReached', 'No VM was recovered.');
  return (await awaitHooks(run, 'AfterCompletion')) ?? done;
}

/** How much longer starting the VMs may take for the hooks between their batches. */
export function batchHooksMs({ status }: FailoverRun): number {
  return (status.hooks ?? [])
    .filter((result) => result.bootBatch !== undefined && isOpen(result))
    .reduce((sum, { timeoutSeconds }) => sum + timeoutSeconds * 1000 + OVERHEAD_MS, 0);
}

export function callOffHooks({ status }: FailoverRun): void {
  callOff(status.hooks, 'OperationEnded', 'The failover was undone.');
}

/** A rollback restores VMs and disks, but not what a hook has done to the application or around it. */
export function withHooksThatRan({ status }: FailoverRun, rollback: string): string {
  const names = (status.hooks ?? []).filter(({ job }) => job).map(({ name }) => name);
  return names.length === 0 ? rollback : `${rollback} What these hooks did is not undone: ${listed(names)}.`;
}
