import {
  otherCluster,
  resolveCluster,
  vmKey,
  type ClusterId,
  type ProtectionRequest,
  type ReplicaReseed,
} from '@site-recovery/api';
import { clusterChoices } from '../estate/cluster-choices';
import type { Estate, VmView } from '../estate/estate';
import { sentence } from '../estate/text';
import { isProtected } from '../protection/standing';
import { isGoodSource } from '../witness/record';
import { resourceAt } from '../witness/store';
import { isDown } from './nodes';

export interface Objection {
  reason: string;
  message: string;
}

const AFTER_THE_RESTART = ['Syncing', 'ReadyToActivate', 'Activating'];

/** Whether the VM runs on DRBD and is meant to stay there. A first sync can lose its node too. */
export function isReplicating(request: ProtectionRequest | undefined): boolean {
  const { phase = '', failure } = request?.status ?? {};
  const isOnItsWay = AFTER_THE_RESTART.includes(phase) && !failure && !request?.metadata.deletionTimestamp;
  return isProtected(request) || isOnItsWay;
}

export function unknownCluster(estate: Estate, name: string): Objection {
  return {
    reason: 'UnknownCluster',
    message: `spec.cluster: ${JSON.stringify(name)} is no cluster of this zone. Use one of: ${clusterChoices(estate.zone)}.`,
  };
}

/** Why a re-seed makes no sense. The webhook asks when it is created, and the controller until it commits. */
export function objectionTo(estate: Estate, { spec }: ReplicaReseed): Objection | undefined {
  const site = resolveCluster(estate.zone, spec.cluster);
  if (!site) return unknownCluster(estate, spec.cluster);
  const { request, record } = estate.view(spec.virtualMachineRef);
  const vm = vmKey(spec.virtualMachineRef);
  if (!record || !isReplicating(request)) {
    return {
      reason: 'NotProtected',
      message: `spec.virtualMachineRef: ${vm} is not protected, so it has no copy to replace. Name a VM from \`kubectl get pr -n ${estate.namespace}\`.`,
    };
  }
  if (record.owner !== site) return undefined;
  const other = estate.nameOf(otherCluster(site));
  return {
    reason: 'ActiveCopy',
    message: `spec.cluster: ${vm} is active at ${estate.nameOf(site)}, and that copy is never replaced. Set cluster to ${other}, or fail the VM over to ${other} first.`,
  };
}

/** Why the copy at `source` cannot be shown to be whole and in use, which makes the other one indispensable. */
export function doubtAbout(estate: Estate, view: VmView, source: ClusterId): string | undefined {
  const { site } = view.at[source];
  const there = estate.nameOf(source);
  if (!site.live) return `${there}, where the VM is active, cannot be reached: ${sentence(site.problem)}`;
  const resource = resourceAt(view, source);
  const { placement, replica } = resource?.status ?? {};
  if (!placement || !replica || resource?.metadata.deletionTimestamp)
    return `The VM has no working DRBDResource at ${there}.`;
  if (isDown(site, placement.nodeName)) return `Its node ${placement.nodeName} at ${there} is not Ready.`;
  if (isGoodSource(replica)) return undefined;
  const disks = [...new Set(replica.volumes?.map(({ disk = 'down' }) => disk))].join(', ');
  return `Its active copy on ${placement.nodeName} is not a whole Primary (role ${replica.role ?? 'none'}, disks ${disks || 'down'}).`;
}
