import { randomBytes } from 'node:crypto';
import {
  CLUSTER_IDS,
  CREDENTIALS_NAMESPACE,
  DRBDResource,
  Labels,
  otherCluster,
  resolveCluster,
  SYSTEM_NAMESPACE,
  vmKey,
  type ClusterId,
} from '@site-recovery/api';
import { matchesLabelSelector, Namespace } from '@site-recovery/kube';
import type { Estate } from '../estate/estate';
import { clusterChoices } from '../estate/cluster-choices';
import { now } from '../estate/text';
import { awaitSites, done, failed, waiting, type StepResult } from '../operations/step';
import { wantedStandby } from '../pg-sync/standby-plan';
import { blocker } from '../vm/mutex';
import { newRecord } from '../witness/record';
import { pendingPrerequisite, refusals, unknownFields } from './eligibility';
import { obstaclesToRecovery } from './recoverability';
import type { ProtectionRun } from './run';

/** No watch shows an import's progress. */
const POLL_MS = 2000;

export function unknownVmMessage(vm: string): string {
  return `spec.virtualMachineRef: there is no VirtualMachine ${vm} at either cluster. Check its name and namespace, or create it first.`;
}

export function unknownSourceMessage(estate: Estate, source: string): string {
  return `spec.sourceCluster: ${JSON.stringify(source)} is no cluster of this zone. Omit it, or use one of: ${clusterChoices(estate.zone)}.`;
}

/** Finds the VM and checks that it can be protected. It changes nothing. */
export async function inspect(run: ProtectionRun): Promise<StepResult> {
  const { estate, ref } = run;
  const away = awaitSites(estate, ...CLUSTER_IDS);
  if (away) return away;

  const origin = await findOrigin(run);
  if (typeof origin !== 'string') return origin;
  const { site, vm, instance } = run.view.at[origin];
  if (!vm) return waiting('Waiting for the VM to appear in the cache.');

  // A VM may mount any Secret or account of its namespace, and both sites get a copy of it.
  if ([CREDENTIALS_NAMESPACE, SYSTEM_NAMESPACE].includes(ref.namespace)) {
    return failed(
      'NotProtectable',
      `${vmKey(ref)} cannot be protected: its namespace holds Site Recovery’s own credentials. Move the VM to another.`,
    );
  }
  const { namespaceSelector = {} } = estate.zone.spec;
  for (const { client, id } of estate.bothSites) {
    const namespace = await client.get(Namespace, { name: ref.namespace });
    if (namespace && !matchesLabelSelector(namespaceSelector, namespace.metadata.labels)) {
      return failed(
        'NamespaceNotSelected',
        `spec.virtualMachineRef.namespace: the zone’s namespaceSelector does not select ${ref.namespace} at ${estate.nameOf(id)}. Label that namespace, or widen the selector.`,
      );
    }
  }
  const reasons = refusals(site, vm, instance);
  if (reasons.length > 0)
    return failed('NotProtectable', `${vmKey(ref)} cannot be protected. ${reasons.join(' ')}`);

  const holder = blocker(estate, vm, run.owner);
  const prerequisite = holder ? `${holder} to let go of the VM` : await pendingPrerequisite(site, vm);
  if (prerequisite) return waiting(`Waiting for ${prerequisite}.`, POLL_MS);

  const target = estate.sites[otherCluster(origin)];
  const wouldNot = `It would not come up whole at ${estate.nameOf(target.id)}`;
  const unknown = await unknownFields(target, wantedStandby(vm, run.view.at[origin], estate.zone));
  if (unknown) {
    return failed(
      'NotProtectable',
      `${wouldNot}, whose KubeVirt refuses it: ${unknown}. Upgrade KubeVirt there, or remove that from the VM.`,
    );
  }
  const obstacles = obstaclesToRecovery(estate, run.view, origin);
  if (obstacles.length > 0)
    return waiting(`${wouldNot}: ${obstacles.join('; ')}. Protection goes on once that is mended.`, POLL_MS);

  const resourceName = `sr-${randomBytes(8).toString('hex')}`;
  Object.assign(run.findings, {
    originCluster: origin,
    activeCluster: origin,
    resourceName,
    witness: newRecord(origin, now()),
  });
  return done;
}

/** Asks the API servers, since a cache may not yet hold a VM that was applied with its request. */
async function findOrigin({ estate, ref, request }: ProtectionRun): Promise<ClusterId | StepResult> {
  const holders: ClusterId[] = [];
  for (const { id, client, vms } of estate.bothSites) {
    const resource = await client.get(DRBDResource, ref);
    const zone = resource?.metadata.labels?.[Labels.zone];
    if (zone === estate.namespace)
      return waiting(`Waiting for an earlier DRBDResource at ${estate.nameOf(id)} to go.`);
    if (resource)
      return failed(
        'AlreadyProtected',
        `spec.virtualMachineRef: the zone in ${zone ?? 'another namespace'} already protects ${vmKey(ref)}. Unprotect it there first.`,
      );
    if (await client.get(vms.type, ref)) holders.push(id);
  }

  const [found] = holders;
  const { sourceCluster } = request.spec;
  const named = sourceCluster === undefined ? found : resolveCluster(estate.zone, sourceCluster);
  if (!found) return failed('UnknownVM', unknownVmMessage(vmKey(ref)));
  if (!named) return failed('UnknownCluster', unknownSourceMessage(estate, sourceCluster ?? ''));
  if (!holders.includes(named)) {
    return failed(
      'UnknownVM',
      `spec.sourceCluster: ${vmKey(ref)} is at ${estate.nameOf(found)}, not at ${estate.nameOf(named)}. Correct sourceCluster, or omit it.`,
    );
  }
  if (holders.includes(otherCluster(named))) {
    return failed(
      'NameTaken',
      `spec.virtualMachineRef: both clusters have a VirtualMachine ${vmKey(ref)}, and the standby needs that name. Remove or rename one of them.`,
    );
  }
  return named;
}
