import { isIP } from 'node:net';
import { Annotations, type DRBDNode } from '@site-recovery/api';
import type { Node } from '@site-recovery/kube';
import ipaddr from 'ipaddr.js';
import { isInNetwork } from '../../common/addresses';

/** DRBD takes no zone (`%eth0`), and ipaddr.js alone would take `10.1` and `0x7f.1`. */
function isPlainAddress(text: string): boolean {
  return isIP(text) !== 0 && !text.includes('%');
}

/** The node's annotation, else its address in the cluster's replication network, else its InternalIP. */
export function replicationAddress(
  node: Node,
  drbdNode: DRBDNode | undefined,
  cidr: string | undefined,
): { address: string } | { reason: string } {
  const annotated = node.metadata.annotations?.[Annotations.replicationAddress];
  if (annotated !== undefined) {
    if (isPlainAddress(annotated)) return { address: annotated };
    return { reason: `its annotation ${Annotations.replicationAddress} is not an IP address` };
  }

  const internal = (node.status?.addresses ?? []).filter(({ type }) => type === 'InternalIP');
  const internalAddresses = internal.map(({ address }) => address).filter(isPlainAddress);
  if (cidr === undefined) {
    const [address] = internalAddresses;
    return address ? { address } : { reason: `it has no InternalIP (set ${Annotations.replicationAddress})` };
  }

  if (!ipaddr.isValidCIDR(cidr)) return { reason: `the zone's replicationCIDR ${cidr} is not a network` };
  // An InternalIP comes first, since the machine's other addresses may include one that floats between nodes.
  const address = [...internalAddresses, ...(drbdNode?.status?.addresses ?? []).filter(isPlainAddress)].find(
    (text) => isInNetwork(text, cidr),
  );
  return address ? { address } : { reason: `it has no address in the zone's replicationCIDR ${cidr}` };
}
