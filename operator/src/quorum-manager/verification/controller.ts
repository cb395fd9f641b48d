import { isDeepStrictEqual } from 'node:util';
import { DRBDResource, ReplicaVerification, vmKey, type ClusterId, type VmRef } from '@site-recovery/api';
import {
  isAlreadyExists,
  keyOf,
  Outcome,
  type AdmissionRequest,
  type Informer,
  type Manager,
  type Verdict,
} from '@site-recovery/kube';
import { oldestFirst, type Estate, type VmView } from '../estate/estate';
import { refOfKey, requestedVms, watchReplication } from '../estate/watches';
import { OperationRunner } from '../operations/runner';
import { isProtected } from '../protection/standing';
import { objectionToChange } from '../webhooks/operations';
import { resourceAt } from '../witness/store';
import { needsRecheck, orderFor } from './orders';
import { notProtected, VERIFICATION } from './steps';

const OPEN_FOR_VM = 'openForVm';
const vmOf = ({ spec }: ReplicaVerification): string => vmKey(spec.virtualMachineRef);

export function addVerificationController(manager: Manager, estate: Estate): void {
  const verifications = manager.informer(ReplicaVerification, {
    namespace: estate.namespace,
    indexes: { [OPEN_FOR_VM]: (object) => (object.status?.completedAt ? undefined : vmOf(object)) },
  });
  const operations = manager.controller({
    name: 'replica-verification',
    kind: ReplicaVerification.kind,
    workers: 4,
    backoff: { baseMs: 20, maxMs: 2000 },
    reconcile: async (key, { log }) => {
      const object = verifications.get(key);
      if (!object) return Outcome.done;
      const ref = object.spec.virtualMachineRef;
      const status = structuredClone(object.status ?? {});
      const first = firstFor(verifications, ref);
      const run = { estate, object, status, first, view: estate.view(ref), outOfTime: false };
      return new OperationRunner(estate, VERIFICATION, run, log).advance();
    },
  });
  const openFor = (vm: string): string[] => verifications.byIndex(OPEN_FOR_VM, vm).map(keyOf);
  operations.watch(verifications, { keys: (object) => [keyOf(object), ...openFor(vmOf(object))] });
  watchReplication(operations, estate, openFor);

  // Apart from the operation, which so can end while a site is away. Its order is withdrawn when that is back.
  const orders = manager.controller({
    name: 'replica-verification-orders',
    kind: ReplicaVerification.kind,
    workers: 4,
    reconcile: async (key) => {
      const view = estate.view(refOfKey(key));
      const first = firstFor(verifications, view.ref);
      await Promise.all(estate.bothSites.map(({ id }) => deliver(view, first, id)));
      if (!first && needsRecheck(view)) await requestRecheck(estate, view);
      return Outcome.done;
    },
  });
  orders.watch(verifications, { keys: vmOf });
  watchReplication(orders, estate, requestedVms(estate));
}

/** The one that is under way, or else the oldest that waits. */
function firstFor(verifications: Informer<ReplicaVerification>, vm: VmRef): ReplicaVerification | undefined {
  const open = verifications.byIndex(OPEN_FOR_VM, vmKey(vm)).sort(oldestFirst);
  return open.find(({ status }) => status?.startedAt) ?? open[0];
}

async function deliver(view: VmView, first: ReplicaVerification | undefined, id: ClusterId): Promise<void> {
  const { site } = view.at[id];
  const resource = resourceAt(view, id);
  if (!resource || !site.resources.live) return;
  const order = orderFor(view, first, id);
  const whole = (given: typeof order): object | null =>
    given
      ? { ...given, keepSnapshot: given.keepSnapshot ?? null, standbySnapshot: given.standbySnapshot ?? null }
      : null;
  if (isDeepStrictEqual(whole(order), whole(resource.spec.verification))) return;
  await site.client.patch(DRBDResource, resource, { spec: { verification: whole(order) } });
}

/** Named after the witness record, so that there is one for each time that the link has come back. */
async function requestRecheck(
  { client, namespace }: Estate,
  { ref, request, record }: VmView,
): Promise<void> {
  const name = `recheck-${request?.status?.resourceName ?? ''}-${record?.revision ?? 0}`;
  try {
    await client.create(ReplicaVerification, {
      metadata: { namespace, name },
      spec: { virtualMachineRef: ref, reportOnly: true, onlyKnownDifferences: true },
    });
  } catch (error) {
    if (!isAlreadyExists(error)) throw error;
  }
}

export function validateVerification(
  estate: Estate,
  { object, oldObject }: AdmissionRequest<ReplicaVerification>,
): Verdict {
  if (oldObject) {
    const again = 'Create a new ReplicaVerification.';
    return { deny: objectionToChange(object, oldObject, { noun: 'verification', instead: 'keep', again }) };
  }
  const view = object && estate.view(object.spec.virtualMachineRef);
  return view && !isProtected(view.request) ? { deny: `spec.virtualMachineRef: ${notProtected(view)}` } : {};
}
