import {
  Labels,
  otherCluster,
  type CheckName,
  type ClusterId,
  type DrillVmStatus,
  type GroupMember,
} from '@site-recovery/api';
import { Namespace, NetworkPolicy } from '@site-recovery/kube';
import { done, failed, instant, waiting, type StepResult } from '../operations/step';
import { readinessChecks } from '../pg-sync/checks';
import { lacksPrimaryNetwork } from '../vm/primary-network';
import { evidenceOffered } from './evidence';
import { isolationPolicy } from './isolation';
import { sharedNames } from './names';
import type { DrillRun } from './run';
import { neighboursOf, sharedSiteOf } from './shared';
import { planReplicas } from './snapshot-plan';

/** A drill uses no production network, and finds out about capacity by trying. */
const NEEDED_CHECKS: CheckName[] = [
  'MembersProtected',
  'CopiesPaired',
  'TargetReachable',
  'TargetDisksUsable',
  'StandbyCurrent',
];

export function noSuchGroup(name: string, namespace: string): string {
  return `There is no ProtectionGroup ${name} in ${namespace}. Create it, or name one from \`kubectl get pg -n ${namespace}\`.`;
}

export async function prepareEnvironment(run: DrillRun): Promise<StepResult> {
  const { estate, status } = run;
  const { name } = run.object.spec.protectionGroupRef;
  const group = estate.groups.get({ name, namespace: estate.namespace });
  if (!group) return failed('UnknownGroup', noSuchGroup(name, estate.namespace));
  const members = status.vmStatuses ?? group.spec.virtualMachines;
  if (members.length === 0) return failed('EmptyGroup', `${name} has no VMs to boot. Add some to it.`);

  const views = members.map((member) => estate.view(member));
  const [owner = 'cluster1', otherOwner] = new Set(views.flatMap(({ record }) => record?.owner ?? []));
  if (otherOwner)
    return failed('SplitGroup', `The VMs of ${name} run at both sites. Fail the group over to one of them.`);
  const cluster = otherCluster(owner);
  // It waited behind a failover, and its copies could not reach those of the run's other groups.
  if (views.some(({ record }) => record) && sharedSiteOf(estate, run.object) === owner)
    return failed(
      'GroupMoved',
      `${name} now runs at ${estate.nameOf(owner)}, where this run’s copies are. Drill again.`,
    );

  // A copy would boot without the primary network, and the VM itself would not.
  const lacksNetwork = members.some(({ namespace }) =>
    lacksPrimaryNetwork(estate.sites[owner], estate.sites[cluster], namespace),
  );
  status.checks = readinessChecks(estate, views, cluster).filter(
    (check) => NEEDED_CHECKS.includes(check.name) || (check.name === 'NetworksMapped' && lacksNetwork),
  );
  const failing = status.checks.find(({ result }) => result === 'fail');
  if (failing) {
    const leftMs = estate.timeLeftMs(
      status.startedAt,
      instant(status.startedAt) + estate.tunables.checkTimeout,
    );
    const message = `The check ${failing.name} fails: ${failing.reason}`;
    return leftMs > 0
      ? waiting(message, leftMs)
      : failed(failing.name, `${message} Run the drill again once it passes.`);
  }

  if (status.cluster !== cluster) {
    const plan = await planReplicas(run.uid, views, cluster);
    if ('refusal' in plan) return plan.refusal;
    // Stored before anything is made, so that the clean-up knows where to look.
    Object.assign(status, {
      cluster,
      testNamespace: run.namespace,
      vmStatuses: entriesFor(run, members, cluster),
    });
    return waiting(`Creating ${run.namespace} at ${estate.nameOf(cluster)}.`, 0);
  }
  return createNamespace(run);
}

function entriesFor(
  { estate, object }: DrillRun,
  members: GroupMember[],
  cluster: ClusterId,
): DrillVmStatus[] {
  const copyName = sharedNames([...members, ...neighboursOf(estate, object)]);
  return members.map((member) => {
    const { at } = estate.view(member);
    const evidence = evidenceOffered(member, at[otherCluster(cluster)], at[cluster].vm);
    return { ...member, copyName: copyName(member), state: 'Pending', evidence };
  });
}

/** It gets none of production's labels, by which policies there might let it in. */
async function createNamespace(run: DrillRun): Promise<StepResult> {
  const { namespace: name } = run;
  const labels = { [Labels.drill]: run.namespaceUid };
  await run.ensure(Namespace, { metadata: { name, labels: { ...run.rootLabels, ...labels } } });
  const stored = await run.site.client.get(Namespace, { name });
  if (stored?.metadata.labels?.[Labels.drill] !== run.namespaceUid)
    return failed(
      'NamespaceTaken',
      `The namespace ${name} is not this drill’s, and was left alone. Create a new TestFailover.`,
    );
  await run.ensure(NetworkPolicy, isolationPolicy(name, labels));
  return done;
}
