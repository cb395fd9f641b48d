import {
  DRBDResource,
  encryptionObstacle,
  findCondition,
  tunnelsOf,
  type DRBDNode,
} from '@site-recovery/api';
import { z } from 'zod';
import type { Manifest } from './manifest';
import type { Finding } from './status';

const count = z.number().default(0);

const deployment = z.object({
  spec: z.object({ replicas: count }),
  status: z
    .object({ observedGeneration: count, updatedReplicas: count, availableReplicas: count })
    .prefault({}),
});
const daemonSet = z.object({
  status: z
    .object({
      observedGeneration: count,
      desiredNumberScheduled: count,
      updatedNumberScheduled: count,
      numberAvailable: count,
    })
    .prefault({}),
});
const withConditions = z.object({
  status: z.object({ conditions: z.array(z.object({ type: z.string(), status: z.string() })) }),
});

function rollout(workload: Manifest): { observedGeneration: number; wanted: number; ready: number } {
  if (workload.kind === 'Deployment') {
    const { spec, status } = deployment.parse(workload);
    return {
      ...status,
      wanted: spec.replicas,
      ready: Math.min(status.updatedReplicas, status.availableReplicas),
    };
  }
  const { status } = daemonSet.parse(workload);
  const ready = Math.min(status.updatedNumberScheduled, status.numberAvailable);
  return { ...status, wanted: status.desiredNumberScheduled, ready };
}

export function isWorkload({ kind }: Manifest): boolean {
  return kind === 'Deployment' || kind === 'DaemonSet';
}

export function checkWorkloads(objects: Manifest[], where: string): Finding[] {
  return objects.filter(isWorkload).flatMap((workload) => {
    const { name, namespace = '', generation = 0 } = workload.metadata;
    const { observedGeneration, wanted, ready } = rollout(workload);
    const seen = observedGeneration >= generation;
    if (seen && wanted > 0 && ready >= wanted) return [];
    const progress = seen ? `${ready} of ${wanted} pods are ready` : 'its rollout has not begun';
    return {
      reason: 'ComponentNotReady',
      message: `Waiting for ${workload.kind} ${namespace}/${name} at ${where}: ${progress}.`,
    };
  });
}

export function isEstablished(crd: Manifest): boolean {
  const conditions = withConditions.safeParse(crd).data?.status.conditions ?? [];
  return conditions.some(({ type, status }) => type === 'Established' && status === 'True');
}

/** A CRD that was deleted past its guard stays for as long as any of its objects has a finalizer. */
export function checkDefinitions(objects: Manifest[], where: string): Finding[] {
  return objects
    .filter(({ kind, metadata }) => kind === 'CustomResourceDefinition' && metadata.deletionTimestamp)
    .map(({ metadata: { name } }) => {
      const outlook = name.startsWith(`${DRBDResource.plural}.`)
        ? `The VMs run on, but none can be protected or re-seeded. Remove the CRD’s own finalizer, and it is installed again with its objects: kubectl patch crd ${name} --type merge -p '{"metadata":{"finalizers":null}}'`
        : 'It is installed again once they have gone. Then apply your manifests again.';
      const message = `The CRD ${name} at ${where} is being deleted, with every object of its kind. ${outlook}`;
      return { reason: 'CRDDeleted', message, stalled: true };
    });
}

const NODES_NAMED = 3;

/** Why the zone can put no volume on this node. */
function obstacleOn(node: DRBDNode, zoneNamespace: string): string | undefined {
  const ready = findCondition(node, 'Ready');
  if (ready?.status !== 'True') return ready?.message ?? 'no report yet';
  return tunnelsOf(node, zoneNamespace)
    ? encryptionObstacle(node, zoneNamespace)
    : 'its agent has not read the zone’s encryption policy yet';
}

export function checkNodes(
  nodes: DRBDNode[],
  where: string,
  zoneNamespace: string,
): { nodes: number; readyNodes: number; findings: Finding[] } {
  const readyNodes = nodes.filter((node) => obstacleOn(node, zoneNamespace) === undefined).length;
  if (readyNodes > 0) return { nodes: nodes.length, readyNodes, findings: [] };
  const reasons = nodes
    .map((node) => `${node.metadata.name}: ${obstacleOn(node, zoneNamespace) ?? ''}`)
    .sort()
    .slice(0, NODES_NAMED);
  const why = reasons.join('; ') || 'no agent has reported yet';
  const message = `No node at ${where} can take volumes (${why}). See \`kubectl get drbdnodes\` there.`;
  return { nodes: nodes.length, readyNodes, findings: [{ reason: 'NoReadyNode', message }] };
}

export const ESTABLISHING: Finding = {
  reason: 'ComponentNotReady',
  message: 'Waiting for the CustomResourceDefinitions to be established.',
};
