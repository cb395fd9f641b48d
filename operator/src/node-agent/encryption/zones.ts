// What the node remembers of its zones. It forgets late, since DRBD may still hold a peer that no spec names.
import type { DRBDResource, EncryptionPolicy, ListedNode } from '@site-recovery/api';
import { canonicalAddress, echoPortOf, LAST_PORT, type PortRange } from '@site-recovery/drbd';
import { chooseKeys, type KeyTrial } from './restored-keys';
import type { Link, State, Zone } from './state';

export interface Delivered {
  /** By zone namespace. */
  policies: Map<string, EncryptionPolicy>;
  /** Those placed on this node. */
  resources: DRBDResource[];
  /** The node has files of a resource that no DRBDResource accounts for, and so of any zone. */
  hasLeftovers: boolean;
}

export function linkOf({ spec, status }: DRBDResource): Link | undefined {
  const local = canonicalAddress(status?.placement?.address ?? '');
  const peer = canonicalAddress(spec.peer?.address ?? '');
  return local && peer ? { local, peer, port: spec.peer?.port } : undefined;
}

export function ownerOf(nodes: ListedNode[], address: string): ListedNode | undefined {
  const holders = nodes.filter(({ addresses }) => addresses.includes(address));
  const chosen = holders.filter((node) => node.address === address);
  // A node that was installed anew under another name has the newer key.
  const madeAt = ({ keys }: ListedNode): string => keys.at(-1)?.createdAt ?? '';
  return (chosen.length > 0 ? chosen : holders).sort((a, b) => madeAt(b).localeCompare(madeAt(a)))[0];
}

/** A replica keeps its port when the zone's range changes. */
function portsOf(policy: EncryptionPolicy, resources: DRBDResource[], kept: PortRange[]): PortRange[] {
  const ranges: PortRange[] = [];
  const add = ({ from, to }: PortRange): void => {
    const isCovered = (range: PortRange): boolean =>
      from === LAST_PORT ? range.from === from : range.from <= from && to <= range.to;
    if (!ranges.some(isCovered)) ranges.push({ from, to });
  };
  [...kept, policy.portRange, ...resources.map(({ spec }) => spec.portRange)].forEach(add);
  for (const { spec, status } of resources) {
    for (const port of [status?.placement?.port, spec.peer?.port]) if (port) add({ from: port, to: port });
  }
  return ranges;
}

function updateZone(policy: EncryptionPolicy, resources: DRBDResource[], kept: Zone | undefined): Zone {
  const former = (kept?.links ?? []).map(({ local, peer }): Link => ({ local, peer }));
  const current = resources.flatMap((resource) => linkOf(resource) ?? []);
  const links = new Map([...former, ...current].map((link) => [`${link.local} ${link.peer}`, link]));
  // Deleting a DRBDNode must not cut the replicas that are paired with that node.
  const unlisted = current.flatMap(({ peer }) =>
    ownerOf(policy.nodes, peer) ? [] : (ownerOf(kept?.policy.nodes ?? [], peer) ?? []),
  );
  return {
    policy: { ...policy, nodes: [...policy.nodes, ...new Set(unlisted)] },
    links: [...links.values()],
    ports: portsOf(policy, resources, kept?.ports ?? []),
  };
}

/** Takes in what the API server says. A zone whose Secret is gone keeps its policy while it has a replica here. */
export function takeIn(
  state: State,
  { policies, resources, hasLeftovers }: Delivered,
  trialOf: KeyTrial = () => 'Pending',
): State {
  const zones: State['zones'] = {};
  let rotate = false;
  for (const namespace of [...new Set([...Object.keys(state.zones), ...policies.keys()])].sort()) {
    const own = resources.filter(({ spec }) => spec.zoneNamespace === namespace);
    const saved = state.zones[namespace];
    const kept = own.length > 0 || hasLeftovers ? saved : undefined;
    const policy = policies.get(namespace) ?? kept?.policy;
    if (!policy) continue;
    const { nodes, ...aside } = chooseKeys(policy.nodes, saved, trialOf);
    zones[namespace] = { ...updateZone({ ...policy, nodes }, own, kept), ...aside };
    if (saved && policy.rotation && policy.rotation !== saved.policy.rotation) rotate = true;
  }
  const withoutPolicy = resources.flatMap((resource) => {
    const { zoneNamespace, portRange } = resource.spec;
    const peer = zoneNamespace in zones ? undefined : linkOf(resource)?.peer;
    return peer ? { peer, echoPort: echoPortOf(portRange) } : [];
  });
  return {
    ...state,
    zones,
    withoutPolicy,
    keys: rotate ? state.keys.map((key) => ({ ...key, expired: true })) : state.keys,
  };
}
