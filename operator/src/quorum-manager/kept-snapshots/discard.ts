import { DRBDResource, mayBeOnlyCopy, objectionToDiscard, SnapshotDiscard, vmKey } from '@site-recovery/api';
import { keyOf, Outcome, type AdmissionRequest, type Manager, type Verdict } from '@site-recovery/kube';
import type { Estate, VmView } from '../estate/estate';
import { listed } from '../estate/text';
import { watchReplication } from '../estate/watches';
import { OperationRunner, type OperationRun, type Procedure } from '../operations/runner';
import { awaitSites, done, failed, waiting, type StepResult } from '../operations/step';
import { objectionToChange } from '../webhooks/operations';
import { resourceAt } from '../witness/store';
import { keptSnapshots } from './list';

interface DiscardRun extends OperationRun<SnapshotDiscard> {
  estate: Estate;
  view: VmView;
}

function objectionTo(view: VmView, { spec }: SnapshotDiscard): string | undefined {
  const vm = vmKey(view.ref);
  if (!view.request) return `${vm} has no ProtectionRequest in this zone. Check its name and namespace.`;
  const kept = keptSnapshots(view);
  const snapshot = kept.find(({ name }) => name === spec.snapshotName);
  if (snapshot) return objectionToDiscard(snapshot, spec.acceptDataLoss);
  const others = kept.length > 0 ? `It has ${listed(kept.map(({ name }) => name))}.` : 'It has none.';
  return `${vm} has no kept snapshot ${spec.snapshotName}. ${others}`;
}

function check({ estate, view, object, status }: DiscardRun): StepResult {
  const objection = objectionTo(view, object);
  const snapshot = keptSnapshots(view).find(({ name }) => name === object.spec.snapshotName);
  if (objection || !snapshot) return failed('Refused', objection ?? '');
  status.snapshot = snapshot;
  return awaitSites(estate, snapshot.cluster) ?? done;
}

/** What the node still has of the snapshot. */
function remains({ view, status: { snapshot } }: DiscardRun): boolean {
  if (!snapshot) return false;
  const replica = resourceAt(view, snapshot.cluster)?.status?.replica;
  const { snapshots = [], removingSnapshots = [] } = replica ?? {};
  return !replica || [...snapshots.map(({ name }) => name), ...removingSnapshots].includes(snapshot.name);
}

/** A snapshot that is not in use never comes to be, and the agent checks that again for itself. */
async function discard(run: DiscardRun): Promise<StepResult> {
  const { estate, view, status, outOfTime } = run;
  if (!status.snapshot || outOfTime) return done;
  const { name, cluster, node = 'its node' } = status.snapshot;
  const away = awaitSites(estate, cluster);
  const resource = resourceAt(view, cluster);
  if (away || !resource || !remains(run)) return away ?? done;

  const { snapshots = [], problem } = resource.status?.replica ?? {};
  const isKept = (set: string): boolean => snapshots.some((snapshot) => snapshot.name === set);
  const { discardSnapshots = [] } = resource.spec;
  if (isKept(name) && !discardSnapshots.includes(name)) {
    const spec = { discardSnapshots: [...discardSnapshots.filter(isKept), name] };
    const { resourceVersion } = resource.metadata;
    await view.at[cluster].site.client.patch(DRBDResource, resource, { spec }, { resourceVersion });
  }
  return waiting(`Waiting for the agent on ${node} to remove it.${problem ? ` ${problem}` : ''}`);
}

function conclude(run: DiscardRun): { succeeded: boolean; reason: string; message: string } {
  const { estate, view, status } = run;
  const { snapshot } = status;
  if (status.undo || !snapshot) return { succeeded: false, reason: 'Kept', message: 'Nothing was removed.' };
  const { name, cluster, purpose, createdAt } = snapshot;
  if (remains(run)) {
    const isOrdered = resourceAt(view, cluster)?.spec.discardSnapshots?.includes(name);
    const next = isOrdered
      ? 'It has the order, and removes it as soon as it can.'
      : 'Try again when it is back.';
    const message = `The agent at ${estate.nameOf(cluster)} has not removed ${name}. ${next}`;
    return { succeeded: false, reason: 'NotRemoved', message };
  }
  const loss = mayBeOnlyCopy({ purpose }) ? ' What only it held is gone for good.' : '';
  const message = `Removed ${name}, of ${createdAt}, at ${estate.nameOf(cluster)}.${loss}`;
  return { succeeded: true, reason: 'Discarded', message };
}

const DISCARD: Procedure<SnapshotDiscard, DiscardRun> = {
  type: SnapshotDiscard,
  phases: {
    Queued: 'Pending',
    Running: 'InProgress',
    Succeeded: 'Completed',
    Failed: 'Failed',
    Aborted: 'Aborted',
  },
  queued: () => undefined,
  steps: () => [
    { name: 'Checking', run: check, timeoutMs: ({ estate }) => estate.tunables.checkTimeout },
    { name: 'Discarding', run: discard, timeoutMs: ({ estate }) => estate.tunables.roleChangeTimeout },
  ],
  commitsAfter: 'Checking',
  successor: () => undefined,
  conclude,
};

export function addDiscardController(manager: Manager, estate: Estate): void {
  const discards = manager.informer(SnapshotDiscard, {
    namespace: estate.namespace,
    indexes: {
      openForVm: ({ spec, status }) => (status?.completedAt ? undefined : vmKey(spec.virtualMachineRef)),
    },
  });
  const controller = manager.controller({
    name: 'snapshot-discard',
    kind: SnapshotDiscard.kind,
    workers: 4,
    backoff: { baseMs: 20, maxMs: 2000 },
    reconcile: async (key, { log }) => {
      const object = discards.get(key);
      if (!object) return Outcome.done;
      const view = estate.view(object.spec.virtualMachineRef);
      const run = { estate, object, view, status: structuredClone(object.status ?? {}), outOfTime: false };
      return new OperationRunner(estate, DISCARD, run, log).advance();
    },
  });
  controller.watch(discards);
  watchReplication(controller, estate, (vm) => discards.byIndex('openForVm', vm).map(keyOf));
}

export function validateDiscard(
  estate: Estate,
  { object, oldObject }: AdmissionRequest<SnapshotDiscard>,
): Verdict {
  if (!oldObject) return { deny: object && objectionTo(estate.view(object.spec.virtualMachineRef), object) };
  const wording = { noun: 'discard', instead: 'keep', again: 'A snapshot cannot be brought back.' };
  return { deny: objectionToChange(object, oldObject, wording) };
}
