import { drillNodes, DrillSnapshot, isPaired, vmKey, type VmRef } from '@site-recovery/api';
import { listed, sentence } from '../estate/text';
import { done, failed, waiting, type StepResult } from '../operations/step';
import type { DrillRun } from './run';
import { TEST_NAMESPACE_LABEL } from './shared';
import { pairingOf, planReplicas } from './snapshot-plan';

/** Orders the snapshots and judges the result. The hold itself is the agents' alone. */
export async function createSnapshots(run: DrillRun): Promise<StepResult> {
  const { estate, status, snapshot } = run;
  if (!snapshot) return order(run);

  const nodes = drillNodes(snapshot);
  const reports = nodes.flatMap(({ report }) => report ?? []);
  const pauses = reports.flatMap(({ heldSeconds }) => heldSeconds ?? []);
  if (pauses.length > 0) status.writePauseSeconds = Math.max(...pauses);

  // A node that was called off only followed another's failure.
  const failures = nodes.filter(({ report }) => report?.state === 'Failed');
  const culprit = failures.find(({ report }) => report?.reason !== 'CalledOff') ?? failures[0];
  if (culprit?.report) {
    const { reason = 'SnapshotFailed', message = '' } = culprit.report;
    return failed(reason, `The snapshots failed on ${culprit.nodeName}. ${sentence(message)}`);
  }
  const silent = nodes.filter(({ report }) => !report).map(({ nodeName }) => nodeName);
  if (silent.length > 0)
    return waiting(`Waiting for the node agent on ${listed(silent)}. No write is paused.`);
  const busy = nodes.filter(({ report }) => report?.state !== 'Taken').map(({ nodeName }) => nodeName);
  if (busy.length > 0) return waiting(`Waiting for the snapshots on ${listed(busy)}.`);

  const lapsed = snapshot.spec.replicas.filter((vm) => pairingOf(estate.view(vm).record) !== vm.pairing);
  if (lapsed.length > 0) return fellBehind(lapsed);
  status.snapshotAt = reports
    .flatMap(({ heldAt }) => heldAt ?? [])
    .sort()
    .at(-1);
  for (const entry of run.entries) entry.state = 'Snapshotted';
  return done;
}

async function order(run: DrillRun): Promise<StepResult> {
  const { estate, site } = run;
  const views = run.entries.map((entry) => estate.view(entry));
  const behind = views.filter(({ record }) => !record || !isPaired(record));
  if (behind.length > 0) return fellBehind(behind.map(({ ref }) => ref));

  const plan = await planReplicas(run.uid, views, site.id);
  if ('refusal' in plan) return plan.refusal;
  if (plan.replicas.length === 0) return done;
  await run.ensure(DrillSnapshot, {
    metadata: { name: run.ownName, labels: { ...run.rootLabels, [TEST_NAMESPACE_LABEL]: run.namespace } },
    spec: { holdLimitMs: Math.ceil(estate.tunables.drillHoldLimit), replicas: plan.replicas },
  });
  return waiting('Waiting for the node agents.');
}

function fellBehind(vms: VmRef[]): StepResult {
  return failed(
    'NotInSync',
    `The standby of ${listed(vms.map(vmKey))} fell behind, so the snapshots would not show one moment. Run the drill again once it is in sync.`,
  );
}
