import { resolveCluster, type NodeEvacuation } from '@site-recovery/api';
import type { AdmissionRequest, Verdict } from '@site-recovery/kube';
import { clusterChoices } from '../estate/cluster-choices';
import type { Estate } from '../estate/estate';
import { listed } from '../estate/text';
import { objectionToChange } from '../webhooks/operations';

/** Why an evacuation makes no sense. The webhook asks when it is created, and the controller when its turn comes. */
export function objectionTo(
  estate: Estate,
  { spec }: NodeEvacuation,
): { reason: string; message: string } | undefined {
  const cluster = resolveCluster(estate.zone, spec.cluster);
  if (!cluster) {
    return {
      reason: 'UnknownCluster',
      message: `spec.cluster: ${JSON.stringify(spec.cluster)} is no cluster of this zone. Use one of: ${clusterChoices(estate.zone)}.`,
    };
  }
  const { live, nodes } = estate.sites[cluster];
  if (!live || nodes.get(spec.nodeName)) return undefined;
  const names = nodes.list().map(({ metadata }) => metadata.name);
  return {
    reason: 'UnknownNode',
    message: `spec.nodeName: ${estate.nameOf(cluster)} has no node ${spec.nodeName}. Use one of: ${listed(names.sort())}.`,
  };
}

export function validateEvacuation(
  estate: Estate,
  { object, oldObject }: AdmissionRequest<NodeEvacuation>,
): Verdict {
  if (!oldObject) return { deny: object && objectionTo(estate, object)?.message };
  const wording = {
    noun: 'evacuation',
    instead: 'fail the groups back',
    again: 'To move a group back, create a FailoverRequest.',
  };
  return { deny: objectionToChange(object, oldObject, wording) };
}
