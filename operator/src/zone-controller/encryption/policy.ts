// The zone controller only carries public keys between the sites. The nodes make them, and prove and choose paths.
import {
  Annotations,
  areOlderKeys,
  isSameNode,
  readEncryptionPolicy,
  tunnelsOf,
  type DRBDNode,
  type EncryptionMode,
  type EncryptionPolicy,
  type ListedNode,
  type ProtectionZone,
  type Tunables,
  type ZoneCluster,
} from '@site-recovery/api';
import { canonicalAddress } from '@site-recovery/drbd';
import { isInNetwork } from '../../common/addresses';
import type { Manifest } from '../manifest';

const DEFAULT_PATH_MTU = 1500;

export interface SeenSite {
  cluster: ZoneCluster;
  /** Its copy of the zone's replication Secret. */
  copy?: Manifest;
  /** Undefined if they cannot be read. */
  nodes?: DRBDNode[];
}

/** One with no thin pool holds no replica, so nothing depends on its tunnels. */
export function canHoldReplicas({ status }: DRBDNode): boolean {
  return (status?.pools?.length ?? 0) > 0;
}

/** Every replica is in a tunnel, and every node that could take one can make a tunnel. */
function isProved(namespace: string, { nodes }: SeenSite): boolean {
  const isDone = (node: DRBDNode): boolean => {
    const report = tunnelsOf(node, namespace);
    if (!canHoldReplicas(node)) return !report?.clearPeers;
    return report?.mode === 'Preferred' && report.clearPeers === 0 && !node.status?.encryption?.failure;
  };
  return !!nodes && nodes.every(isDone) && nodes.some((node) => tunnelsOf(node, namespace)?.provedPeers);
}

/** A zone that has replicated in the clear goes on doing so until its tunnels are proved. Any other never does. */
function chooseMode(zone: ProtectionZone, own: Manifest | undefined, sites: SeenSite[]): EncryptionMode {
  if (zone.spec.encryption?.mode === 'Disabled') return 'Disabled';
  if (!own && sites.every(({ copy }) => !copy)) return 'Required';
  const [ownMode, ...siteModes] = [own, ...sites.map(({ copy }) => copy)].map(
    (copy) => readEncryptionPolicy(copy?.data)?.mode,
  );
  // One site alone may have missed an opt-out, so it counts only if the quorum cluster has lost its copy.
  const wasRequired = ownMode
    ? ownMode === 'Required' || siteModes.every((mode) => mode === 'Required')
    : siteModes.includes('Required');
  if (wasRequired && ![ownMode, ...siteModes].includes('Disabled')) return 'Required';
  return sites.every((site) => isProved(zone.metadata.namespace ?? '', site)) ? 'Required' : 'Preferred';
}

function listNode(node: DRBDNode, { clusterID, replicationCIDR }: ZoneCluster): ListedNode | [] {
  const { encryption, address = '', addresses = [] } = node.status ?? {};
  if (!encryption) return [];
  const chosen = replicationCIDR
    ? [address, ...addresses].find((each) => isInNetwork(each, replicationCIDR))
    : address;
  return {
    site: clusterID,
    name: node.metadata.name,
    address: canHoldReplicas(node) ? canonicalAddress(chosen ?? '') : undefined,
    addresses: addresses.flatMap((each) => canonicalAddress(each) ?? []),
    keys: encryption.keys,
  };
}

/** Any copy may have been restored from a backup. */
function newestOf(listed: ListedNode[]): ListedNode[] {
  const newest: ListedNode[] = [];
  for (const node of listed) {
    const at = newest.findIndex((each) => isSameNode(each, node));
    if (at < 0) newest.push(node);
    else if (areOlderKeys(newest[at]?.keys ?? [], node.keys)) newest[at] = node;
  }
  return newest;
}

/** `own` is the quorum cluster's copy of the replication Secret. */
export function choosePolicy(
  zone: ProtectionZone,
  { encryptionKeyLifetime }: Tunables,
  own: Manifest | undefined,
  sites: SeenSite[],
): EncryptionPolicy {
  const copies = [own, ...sites.map(({ copy }) => copy)];
  const last = newestOf(copies.flatMap((it) => readEncryptionPolicy(it?.data)?.nodes ?? []));
  // A site that is away keeps its keys, so that its replicas connect again without this controller.
  const nodesAt = ({ cluster, nodes }: SeenSite): ListedNode[] =>
    nodes
      ? nodes.flatMap((node) => listNode(node, cluster)).sort((a, b) => a.name.localeCompare(b.name))
      : last.filter(({ site }) => site === cluster.clusterID);
  return {
    mode: chooseMode(zone, own, sites),
    portRange: zone.spec.portRange,
    pathMtu: zone.spec.encryption?.pathMTU ?? DEFAULT_PATH_MTU,
    keyLifetimeMs: encryptionKeyLifetime,
    rotation: zone.metadata.annotations?.[Annotations.rotateKeys]?.slice(0, 256),
    nodes: sites.flatMap(nodesAt),
  };
}
