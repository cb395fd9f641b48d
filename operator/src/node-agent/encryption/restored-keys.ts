// A restored Secret or etcd delivers keys that the peers gave up long ago. But a node that was installed anew with a
// wrong clock delivers keys that look just as old, so when the newer ones fail, both are tried in turn.
import { areOlderKeys, isSameNode, type ListedNode } from '@site-recovery/api';
import type { Zone } from './state';

/** How the keys that are in use for a node fare. */
export type KeyTrial = (node: ListedNode) => 'Works' | 'Fails' | 'Pending' | 'Unused';

export function chooseKeys(
  delivered: ListedNode[],
  saved: Zone | undefined,
  trialOf: KeyTrial,
): { nodes: ListedNode[]; setAside?: ListedNode[] } {
  const setAside: ListedNode[] = [];
  const nodes = delivered.map((node) => {
    const aside = saved?.setAside?.find((each) => isSameNode(each, node));
    const inUse = saved?.policy.nodes.find((each) => isSameNode(each, node));
    const newer = aside ?? inUse;
    if (!inUse || !newer || !areOlderKeys(node.keys, newer.keys)) return node;
    const trial = trialOf(inUse);
    if (trial === 'Unused' || (aside && trial === 'Works')) return node;
    const takesNewer = aside ? trial === 'Fails' : trial !== 'Fails';
    if (takesNewer) return { ...node, keys: newer.keys };
    setAside.push(newer);
    return node;
  });
  return { nodes, ...(setAside.length > 0 && { setAside }) };
}
