// The nodes of a re-seed: the one that the copy leaves, and the one that it may go to.
import {
  DRBDResource,
  Labels,
  replicaVolume,
  sectorBytesOf,
  zoneCluster,
  type ClusterId,
  type DRBDResourceSpec,
  type ProtectionZone,
  type ResourceVolume,
  type VmRef,
} from '@site-recovery/api';
import { Pod } from '@site-recovery/kube';
import { place } from '../../workload-manager/placement/place';
import type { Site } from '../estate/site';
import { withNodeName } from '../vm/node-terms';
import type { Orders } from '../witness/record';

/** Kubernetes has lost touch with it, so nothing on it will answer. */
export function isDown(site: Site, name: string): boolean {
  const conditions = site.nodes.get(name)?.status?.conditions ?? [];
  return !conditions.some(({ type, status }) => type === 'Ready' && status === 'True');
}

type Particulars = Orders &
  Pick<DRBDResourceSpec, 'resourceName' | 'volumes' | 'constraints' | 'pairing' | 'resumesAt'>;

/** A standby copy that is yet to be placed. */
export function reservedCopy(
  vm: VmRef,
  zone: ProtectionZone,
  site: ClusterId,
  particulars: Particulars,
): DRBDResource {
  const zoneNamespace = zone.metadata.namespace ?? '';
  const { storage, replicationCIDR } = zoneCluster(zone, site);
  const { portRange, maxResyncRate } = zone.spec;
  const labels = { [Labels.zone]: zoneNamespace, [Labels.resource]: particulars.resourceName };
  return {
    apiVersion: DRBDResource.apiVersion,
    kind: DRBDResource.kind,
    metadata: { name: vm.name, namespace: vm.namespace, labels },
    spec: {
      ...{ zoneNamespace, site, virtualMachineName: vm.name, state: 'Reserved' },
      ...{ storage, replicationCIDR, portRange, maxResyncRate },
      ...particulars,
    },
  };
}

/** A copy's volumes on thin LVs, with everything of its own site left out. */
export function blankVolumes(copy: DRBDResource): ResourceVolume[] {
  return copy.spec.volumes.map((volume) => ({
    ...replicaVolume(volume),
    sectorBytes: sectorBytesOf(copy, volume),
  }));
}

export function narrowed(copy: DRBDResource, operator: 'In' | 'NotIn', node: string): DRBDResource {
  const { constraints } = copy.spec;
  const nodeSelectorTerms = withNodeName(constraints.nodeSelectorTerms, operator, node);
  return { ...copy, spec: { ...copy.spec, constraints: { ...constraints, nodeSelectorTerms } } };
}

export interface Aim {
  copy: DRBDResource;
  /** Whether the copy may be placed on this node. */
  admits: (node: string) => boolean;
  /** Why no node would take it now. */
  problem?: string;
}

/**
 * Limits a new copy to the chosen node, or keeps it off as many of the first of `avoid` as it can. It asks the workload
 * manager's own rules, so that no copy is given up with nowhere to go.
 */
export function aim(
  site: Pick<Site, 'nodes' | 'drbdNodes' | 'resources'>,
  copy: DRBDResource,
  { chosen, avoid }: { chosen?: string; avoid: string[] },
): Aim {
  const problemAmong = (admits: (node: string) => boolean): string | undefined => {
    const candidates = site.nodes
      .list()
      .filter(({ metadata }) => admits(metadata.name))
      .map((node) => ({
        node,
        drbdNode: site.drbdNodes.get(node.metadata.name),
        placed: site.resources
          .byIndex('node', node.metadata.name)
          .filter(({ spec }) => spec.resourceName !== copy.spec.resourceName),
      }));
    const decision = place({ resource: copy, backings: [], candidates, drbdVolumes: [] });
    return 'problem' in decision ? decision.problem : undefined;
  };
  if (chosen !== undefined) {
    const isChosen = (node: string): boolean => node === chosen;
    return { copy: narrowed(copy, 'In', chosen), admits: isChosen, problem: problemAmong(isChosen) };
  }
  const admits = (node: string): boolean => !avoid.includes(node);
  const problem = problemAmong(admits);
  if (problem && avoid.length > 0) return aim(site, copy, { avoid: avoid.slice(0, -1) });
  return { copy: avoid.reduce((sofar, node) => narrowed(sofar, 'NotIn', node), copy), admits, problem };
}

/**
 * With no kubelet to confirm their end, a dead node's pods would keep the old copy's claims for ever. Whatever
 * still runs there can acknowledge no write: the witness grants its site nothing.
 */
export async function forgetPods(site: Site, { metadata, spec }: DRBDResource, node: string): Promise<void> {
  const claims = spec.volumes.map(({ claimName }) => claimName);
  const fieldSelector = `spec.nodeName=${node}`;
  for (const pod of await site.client.list(Pod, { namespace: metadata.namespace, fieldSelector })) {
    const isInTheWay =
      pod.metadata.labels?.[Labels.resource] === spec.resourceName ||
      pod.spec?.volumes?.some((volume) => claims.includes(volume.persistentVolumeClaim?.claimName ?? ''));
    if (isInTheWay) await site.client.delete(Pod, pod, { gracePeriodSeconds: 0 });
  }
}
