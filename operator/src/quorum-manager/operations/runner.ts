// Drives any operation through its table of steps. Each step's end is stored by compare-and-set before the
// next begins, so an abort and the point of no return can never both win.
import {
  Annotations,
  Finalizers,
  kstatus,
  OperationEvents,
  stampConditions,
  type CustomObject,
  type OperationStatus,
} from '@site-recovery/api';
import { Outcome, type Logger, type ResourceType } from '@site-recovery/kube';
import type { Estate } from '../estate/estate';
import { now } from '../estate/text';
import { attempt, entering, instant, RETRY_MS, wakeAfter, type Step } from './step';

type Status = OperationStatus & { phase?: string };
type Operation = CustomObject<{ abort: boolean }, Status>;

/** One reconciliation of an operation. Steps edit `status`, and the runner stores it. */
export interface OperationRun<T extends Operation> {
  object: T;
  status: NonNullable<T['status']>;
  /** The step's time is up. Past the point of no return, a step must then settle for what it has. */
  outOfTime: boolean;
}

export type Ending = 'Succeeded' | 'Failed' | 'Aborted';
type Phase<T extends Operation> = NonNullable<T['status']>['phase'];

export interface Procedure<T extends Operation, Run extends OperationRun<T>> {
  type: ResourceType<T>;
  /** Without `Running`, each step's name is the phase. */
  phases: Record<'Queued' | Ending, Phase<T>> & { Running?: Phase<T> };
  /** Defined while it may not start yet, with the operation that it waits for once that is known. */
  queued: (run: Run) => { behind?: string } | undefined;
  steps: (run: Run) => Step<Run>[];
  /** The end of this step is the point of no return, if there is one. */
  commitsAfter?: string;
  /** Puts everything back, from any point before that. Without it, a failure or an abort is the end. */
  undo?: Step<Run>;
  /** Another operation that is to take over, in how long, and how this one then ends: Failed unless it says. */
  successor: (run: Run) => { name: string; inMs: number; outcome?: 'Aborted' } | undefined;
  /** How it ended, once every step has run. */
  conclude: (run: Run) => { succeeded: boolean; reason: string; message: string };
  /** Adds to the status that records its end. */
  onEnd?: (run: Run, ending: Ending) => void;
  /** What follows its end. This then removes the finalizer, in the runner's place. */
  aftermath?: (run: Run) => Promise<Outcome>;
}

export class OperationRunner<T extends Operation, Run extends OperationRun<T>> {
  private readonly status: Status;
  private readonly announcements: (() => void)[] = [];

  constructor(
    private readonly estate: Estate,
    private readonly procedure: Procedure<T, Run>,
    private readonly run: Run,
    private readonly log: Logger,
  ) {
    this.status = run.status;
  }

  async advance(): Promise<Outcome> {
    const { client } = this.estate;
    const { run, status, procedure } = this;
    if (!status.completedAt && !run.object.metadata.deletionTimestamp) {
      run.object = await client.addFinalizer(procedure.type, run.object, Finalizers.operation);
    }
    while (!status.completedAt) {
      const pause = status.startedAt ? await this.runStep() : this.leaveQueue();
      await this.save();
      if (pause) return pause;
    }
    if (procedure.aftermath) return procedure.aftermath(run);
    await client.removeFinalizer(procedure.type, run.object, Finalizers.operation);
    return Outcome.done;
  }

  private get isCalledOff(): boolean {
    const { spec, metadata } = this.run.object;
    return spec.abort || metadata.deletionTimestamp !== undefined;
  }

  private leaveQueue(): Outcome | undefined {
    const { status, procedure, run } = this;
    status.requestedBy = run.object.metadata.annotations?.[Annotations.requestedBy];
    if (this.isCalledOff) {
      this.finish('Aborted', 'Aborted', 'Aborted before it started. Nothing was changed.');
      return undefined;
    }
    const queued = procedure.queued(run);
    if (queued) {
      const message = queued.behind ? `Waiting for ${queued.behind} to end.` : 'Waiting for its turn.';
      if (queued.behind && message !== status.message)
        this.announce('normal', OperationEvents.queued, message);
      Object.assign(status, { phase: procedure.phases.Queued, message });
      return Outcome.done;
    }
    Object.assign(status, { startedAt: now(), message: 'Started.' });
    this.announce(
      'normal',
      OperationEvents.started,
      `Started for ${status.requestedBy ?? 'an unknown user'}.`,
    );
    this.enter(procedure.steps(run)[0]);
    return undefined;
  }

  /** Gives how to pause, or undefined to go straight on. */
  private async runStep(): Promise<Outcome | undefined> {
    const { status, procedure, run } = this;
    const reversible = !status.committedAt && !status.undo;
    const successor = procedure.successor(run);
    const superseded = successor !== undefined && successor.inMs <= 0;
    if (reversible && (this.isCalledOff || superseded)) {
      if (superseded && !this.isCalledOff)
        this.beginUndo(successor.outcome ?? 'Failed', 'Superseded', `${successor.name} took over.`);
      else this.beginUndo('Aborted', 'Aborted', 'Aborted on request.');
      return undefined;
    }

    const steps = (): Step<Run>[] =>
      status.undo && procedure.undo ? [procedure.undo] : procedure.steps(run);
    const step = steps().find(({ name }) => name === status.step?.state);
    if (!step)
      throw new Error(
        `status.step.state is ${status.step?.state ?? 'missing'}, which is no step of this operation`,
      );
    const timeLeftMs = this.estate.timeLeftMs(
      status.steps?.at(-1)?.startedAt,
      instant(status.step?.deadline),
    );
    const overdue = timeLeftMs <= 0;
    run.outOfTime = overdue || superseded;
    const result = await attempt(step, run, this.log);

    if (result.type === 'done') {
      if (step.name === procedure.commitsAfter) status.committedAt = now();
      // Asked again, since a step may decide which ones follow it.
      const all = steps();
      this.enter(all[all.findIndex(({ name }) => name === step.name) + 1]);
    } else if (result.type === 'failed' && reversible) {
      this.beginUndo('Failed', result.reason, result.message);
    } else if (overdue && reversible && result.message !== undefined) {
      const message = `${step.name} passed its deadline. ${result.message}`;
      this.announce('warning', OperationEvents.deadlineExceeded, message);
      this.beginUndo('Failed', OperationEvents.deadlineExceeded, message);
    } else {
      status.message = result.message ?? status.message;
      const timers = run.outOfTime ? [RETRY_MS] : [timeLeftMs, successor?.inMs];
      return wakeAfter(result.type === 'waiting' ? result.wakeInMs : undefined, ...timers);
    }
    return undefined;
  }

  private beginUndo(outcome: 'Failed' | 'Aborted', reason: string, message: string): void {
    this.closeStep(true);
    Object.assign(this.status, { undo: { outcome, reason, message }, message });
    this.enter(this.procedure.undo);
  }

  /** With no step left, the operation ends. */
  private enter(step: Step<Run> | undefined): void {
    const { status, run } = this;
    this.closeStep(false);
    if (step) {
      status.step = entering(step, run);
      status.phase = this.procedure.phases.Running ?? step.name;
      status.steps = [...(status.steps ?? []), { name: step.name, startedAt: now() }];
      this.log.info({ step: step.name }, 'Entering a step');
      return;
    }
    const { succeeded, reason, message } = this.procedure.conclude(run);
    if (status.undo)
      this.finish(status.undo.outcome, status.undo.reason, `${status.undo.message} ${message}`.trim());
    else this.finish(succeeded ? 'Succeeded' : 'Failed', reason, message);
  }

  private closeStep(failed: boolean): void {
    const last = this.status.steps?.at(-1);
    if (last && !last.completedAt) Object.assign(last, { completedAt: now(), failed: failed || undefined });
  }

  private finish(ending: Ending, reason: string, message: string): void {
    const { status, run } = this;
    Object.assign(status, {
      phase: this.procedure.phases[ending],
      step: undefined,
      completedAt: now(),
      message,
    });
    this.procedure.onEnd?.(run, ending);
    const state = ending === 'Succeeded' ? 'Ready' : 'Stalled';
    status.conditions = stampConditions(run.object, kstatus(state, reason, message), new Date());
    const { succeeded, failed, aborted } = OperationEvents;
    const event = { Succeeded: succeeded, Failed: failed, Aborted: aborted }[ending];
    this.announce(ending === 'Failed' ? 'warning' : 'normal', event, message);
  }

  /** Events wait for the status that they tell of, which may yet lose its compare-and-set. */
  private announce(type: 'normal' | 'warning', reason: string, message: string): void {
    this.announcements.push(() => {
      this.estate.events[type](this.run.object, reason, message);
      this.log.info({ reason }, message);
    });
  }

  private async save(): Promise<void> {
    const { status, run } = this;
    status.observedGeneration = run.object.metadata.generation;
    if (!status.completedAt) {
      const updates = kstatus('Reconciling', status.step?.state ?? 'Queued', status.message ?? '');
      status.conditions = stampConditions(run.object, updates, new Date());
    }
    run.object = await this.estate.client.patchStatus(this.procedure.type, run.object, run.status, {
      compareAndSet: true,
    });
    for (const announcement of this.announcements.splice(0)) announcement();
  }
}
