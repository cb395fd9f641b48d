import { DRBDResource, Finalizers, stampConditions, type ReplicaStatus } from '@site-recovery/api';
import {
  isSameJson,
  Outcome,
  Priority,
  Rush,
  type Controller,
  type Informer,
  type Manager,
} from '@site-recovery/kube';
import { BY_RESOURCE } from './indexes';
import { replicaConditions } from './status';

/** How long a status is kept back when the node is about to change what it says. */
const PASSING = { leastMs: 1000, perResourceMs: 30, longestMs: 10_000 };
/** How long other statuses give way while many replicas ask the witness. */
const GIVE_WAY_MS = 60_000;
/** A Secondary cannot see the other site's grants, which follow a lost link. It allows this long for each. */
const GRANT_MS = 50;

/** What the witness and a failover decide by. */
function testimony({ request, released, overridden, usable, differs }: Partial<ReplicaStatus> = {}): unknown {
  return { request, released, overridden, usable, differs };
}

/** Writes statuses apart from the work on the node, which so goes on while the API server is away. */
export class Reporter {
  /** The newest status of each resource, the object that it is about, and from when it is worth a write. */
  private readonly reports = new Map<string, { uid: string; replica: ReplicaStatus; dueAt: number }>();
  private readonly asking = Rush.ofNews();
  private readonly losingLinks = new Rush();
  private otherSiteAsksUntil = 0;
  private readonly controller: Controller;

  constructor(
    private readonly manager: Manager,
    private readonly resources: Informer<DRBDResource>,
  ) {
    this.controller = manager
      .controller({
        name: 'replica-status',
        kind: DRBDResource.kind,
        workers: 16,
        backoff: { baseMs: 50, maxMs: 2_000 },
        patienceMs: () =>
          this.asking.size > 0 || performance.now() < this.otherSiteAsksUntil ? GIVE_WAY_MS : 0,
        isUrgent: (name) => this.isAwaited(name),
        reconcile: (name) => this.write(name),
      })
      .watch(resources, {
        keys: ({ spec }) => (this.reports.has(spec.resourceName) ? spec.resourceName : []),
      });
    resources.onChange((previous, current) => {
      if (current && !isSameJson(previous?.spec.grant, current.spec.grant))
        this.asking.note(current.spec.resourceName);
    });
  }

  /** A `passing` status is written only if the next one is long in coming, or if it changes the testimony. */
  publish(name: string, uid: string, replica: ReplicaStatus, { passing = false } = {}): void {
    const stored = this.stored(name, uid)?.status?.replica;
    const earlier = this.reports.get(name);
    const mayWait = passing && isSameJson(testimony(stored), testimony(replica));
    const isOwed = earlier !== undefined && !isSameJson(earlier.replica, stored);
    const dueAt = mayWait ? (isOwed ? earlier.dueAt : performance.now() + this.passingMs) : 0;
    this.reports.set(name, { uid, replica, dueAt });

    if (
      replica.role === 'Secondary' &&
      earlier?.replica.connection === 'Connected' &&
      replica.connection !== 'Connected'
    ) {
      this.losingLinks.note(name);
      if (this.losingLinks.size > 0)
        this.otherSiteAsksUntil = performance.now() + GRANT_MS * this.resources.size;
    }
    const asks = !isSameJson(stored?.request, replica.request);
    if (asks) this.asking.note(name);
    this.controller.enqueue(name, { priority: asks ? Priority.high : Priority.normal });
  }

  latest(name: string): ReplicaStatus | undefined {
    return this.reports.get(name)?.replica;
  }

  forget(name: string): void {
    this.reports.delete(name);
  }

  private get passingMs(): number {
    return Math.min(PASSING.longestMs, PASSING.leastMs + PASSING.perResourceMs * this.resources.size);
  }

  private stored(name: string, uid: string | undefined): DRBDResource | undefined {
    return this.resources.byIndex(BY_RESOURCE, name).find(({ metadata }) => metadata.uid === uid);
  }

  /** A failover waits to hear of a new role, and of the fresh read that answers its hold. */
  private isAwaited(name: string): boolean {
    const { uid, replica } = this.reports.get(name) ?? {};
    const stored = this.stored(name, uid)?.status?.replica;
    return (
      !isSameJson(testimony(stored), testimony(replica)) ||
      stored?.role !== replica?.role ||
      (!stored?.frozen && stored?.observedRevision !== replica?.observedRevision)
    );
  }

  private async write(name: string): Promise<Outcome> {
    const { client } = this.manager;
    const report = this.reports.get(name);
    const object = this.stored(name, report?.uid);
    if (!report || !object) return Outcome.done;
    const { replica, dueAt } = report;
    if (dueAt > performance.now()) return Outcome.later(dueAt - performance.now());

    // Conditions for a new spec would be a write of their own, and its real answer is a moment away.
    const awaitsAnswer =
      replica.observedGeneration !== object.metadata.generation &&
      isSameJson(replica, object.status?.replica);
    if (awaitsAnswer && replica.state !== 'Removed') return Outcome.done;

    const conditions = stampConditions(object, replicaConditions(object, replica), new Date());
    const status = { ...object.status, replica, conditions, observedGeneration: replica.observedGeneration };
    // A difference from an older status could mix the fields of two requests.
    const written = await client.patchStatus(DRBDResource, object, status, { compareAndSet: true });
    if (replica.state === 'Removed' && written.metadata.deletionTimestamp)
      await client.removeFinalizer(DRBDResource, written, Finalizers.node);
    return Outcome.done;
  }
}
