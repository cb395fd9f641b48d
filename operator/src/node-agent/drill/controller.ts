import { DrillSnapshot, TestFailover, type DrillNodeReport, type DrillReplica } from '@site-recovery/api';
import { GateHolds, gateName, Lvm, type LogicalVolume } from '@site-recovery/drbd';
import {
  aborted,
  errorMessage,
  Outcome,
  sleep,
  type Informer,
  type Manager,
  type ReconcileContext,
} from '@site-recovery/kube';
import type { Machine } from '../replica/context';
import {
  isCalledOff,
  nextMove,
  nodesNotHolding,
  overlayFailure,
  poolFailure,
  replicaFailure,
} from './decide';
import { endAbandonedHolds, holdGates } from './hold';
import { drillOf, takeThinSnapshots, takeVolumeSnapshots } from './snapshots';

/** How long a new agent attends to nothing but abandoned gates. Frozen VMs may be waiting for it too. */
const GATES_FIRST_MS = 2_000;

/** This node's part of each drill. The nodes agree on the moment among themselves, through the status. */
class DrillAgent {
  private readonly holds: GateHolds;
  /** Its own, so that a hold does not queue behind the replicas' commands. */
  private readonly lvm: Lvm;
  /** How each hold ended, by uid, until the API server has heard. */
  private readonly unreported = new Map<string | undefined, DrillNodeReport>();

  constructor(
    private readonly manager: Manager,
    private readonly machine: Machine,
    private readonly nodeName: string,
    private readonly snapshots: Informer<DrillSnapshot>,
  ) {
    this.holds = new GateHolds(machine.host);
    this.lvm = new Lvm(machine.host);
  }

  async reconcile(name: string, context: ReconcileContext): Promise<Outcome> {
    const snapshot = this.snapshots.get(name);
    if (!snapshot) {
      if (this.snapshots.live) await this.lvm.remove(await this.volumesOf(name));
      return this.snapshots.live ? Outcome.done : Outcome.later(1000);
    }
    const { uid } = snapshot.metadata;
    const report = this.unreported.get(uid) ?? (await this.move(snapshot, context));
    if (!report) return Outcome.done;
    this.unreported.set(uid, report);
    await this.report(snapshot, report);
    this.unreported.delete(uid);
    context.log.info(report, `Reported ${report.state}`);
    return Outcome.done;
  }

  private async move(
    snapshot: DrillSnapshot,
    context: ReconcileContext,
  ): Promise<DrillNodeReport | undefined> {
    const replicas = snapshot.spec.replicas.filter(({ nodeName }) => nodeName === this.nodeName);
    switch (nextMove(snapshot, this.nodeName)) {
      case 'check': {
        const failure =
          replicaFailure(replicas, await this.machine.drbd.freshState()) ??
          overlayFailure(replicas, await this.machine.devices.gates()) ??
          poolFailure(replicas, await this.lvm.list());
        return { state: failure ? 'Failed' : 'Ready', ...failure };
      }
      case 'hold':
        return this.take(snapshot, replicas, context.signal);
      case 'interrupted': {
        const message = 'Its agent restarted during the hold, and let the writes go on. Run the drill again.';
        return { state: 'Failed', reason: 'HoldInterrupted', message };
      }
      case 'keep':
        await this.expose(await this.volumesOf(snapshot.metadata.name));
        return undefined;
      case 'remove':
        return this.remove(snapshot);
      case 'wait':
        return undefined;
    }
  }

  private async take(
    snapshot: DrillSnapshot,
    replicas: DrillReplica[],
    shutdown: AbortSignal,
  ): Promise<DrillNodeReport> {
    const calledOff = new AbortController();
    const allHolding = new AbortController();
    const look = (): void => {
      const current = this.snapshots.get(snapshot);
      if (shutdown.aborted || isCalledOff(current)) calledOff.abort();
      else if (current && nodesNotHolding(current).length === 0) allHolding.abort();
    };
    const unsubscribe = this.snapshots.onChange(look);
    shutdown.addEventListener('abort', look);
    look();
    try {
      const { failure, ...times } = await holdGates(this.holds, {
        gates: replicas.flatMap(({ resourceName, volumes }) =>
          volumes.map(({ number }) => gateName(resourceName, number)),
        ),
        limitMs: snapshot.spec.holdLimitMs,
        calledOff: calledOff.signal,
        work: async (over, awaiting) => {
          awaiting('the API server');
          const seen = await this.report(snapshot, { state: 'Holding' }, over);
          awaiting(`the gates on ${nodesNotHolding(seen).join(', ')}`);
          await Promise.race([aborted(allHolding.signal), aborted(over)]);
          over.throwIfAborted();
          awaiting('the snapshots');
          const taking = { snapshot, replicas, over };
          const parts = [
            takeThinSnapshots(this.lvm, taking),
            takeVolumeSnapshots(this.manager.client, taking),
          ];
          await Promise.allSettled(parts);
          await Promise.all(parts);
        },
      });
      const flaw =
        failure ??
        replicaFailure(replicas, await this.machine.drbd.freshState()) ??
        overlayFailure(replicas, await this.machine.devices.gates());
      return { state: flaw ? 'Failed' : 'Taken', ...times, ...flaw };
    } finally {
      unsubscribe();
      shutdown.removeEventListener('abort', look);
    }
  }

  /** A reboot may leave LVs inactive, and the host's udev may remove a new one's device file. */
  private async expose(volumes: LogicalVolume[]): Promise<void> {
    await this.lvm.activate(volumes.filter(({ active }) => !active));
    await this.lvm.makeDeviceFiles(volumes);
  }

  private async remove(snapshot: DrillSnapshot): Promise<DrillNodeReport> {
    try {
      await this.lvm.remove(await this.volumesOf(snapshot.metadata.name));
      return { state: 'Removed' };
    } catch (error) {
      await this.report(snapshot, { state: 'Failed', reason: 'NotRemoved', message: errorMessage(error) });
      throw error;
    }
  }

  private async volumesOf(name: string): Promise<LogicalVolume[]> {
    return (await this.lvm.list()).filter((volume) => drillOf(volume) === name);
  }

  /** Each node patches only its own key, so none ever has to try again during a hold. */
  private report(
    snapshot: DrillSnapshot,
    report: DrillNodeReport,
    signal?: AbortSignal,
  ): Promise<DrillSnapshot> {
    const status = { nodes: { [this.nodeName]: report } };
    return this.manager.client.patch(DrillSnapshot, snapshot, { status }, { subresource: 'status', signal });
  }
}

/** Before anything else, and with no need of the API server, it opens the gates that a killed agent left closed. */
export async function addDrillController(
  manager: Manager,
  machine: Machine,
  nodeName: string,
): Promise<void> {
  let gatesAreOpen = false;
  const opening = endAbandonedHolds(new GateHolds(machine.host), manager.log).then(() => {
    gatesAreOpen = true;
  });
  await Promise.race([opening, sleep(GATES_FIRST_MS)]);

  const snapshots = manager.informer(DrillSnapshot, { optional: true });
  const agent = new DrillAgent(manager, machine, nodeName, snapshots);
  const controller = manager
    .controller({
      name: 'drill',
      kind: DrillSnapshot.kind,
      // A hold that waited for a worker would keep the other nodes' gates closed.
      workers: 64,
      backoff: { baseMs: 100, maxMs: 2_000 },
      // A new hold would be taken for an abandoned one.
      reconcile: async (name, context) =>
        gatesAreOpen
          ? agent.reconcile(name, { ...context, log: context.log.child({ for: TestFailover.kind }) })
          : Outcome.later(500),
    })
    .watch(snapshots, {
      keys: ({ metadata, spec }) =>
        spec.replicas.some((replica) => replica.nodeName === nodeName) ? metadata.name : undefined,
    });

  // A DrillSnapshot may have gone while this agent was away. A node with no LVM has no snapshots.
  void machine.lvm.list().then(
    (volumes) =>
      volumes.flatMap((volume) => drillOf(volume) ?? []).forEach((name) => controller.enqueue(name)),
    () => undefined,
  );
}
