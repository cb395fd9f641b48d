import {
  matchesLabelSelector,
  matchesNodeSelectorTerms,
  parseQuantity,
  requestedMemory,
  untoleratedTaints,
  type Node,
  type PersistentVolume,
  type Pod,
} from '@site-recovery/kube';

export interface Candidate {
  node: Node;
  /** The unfinished pods that are bound to it. */
  pods: Pod[];
}

const memoryRequests = new WeakMap<Pod, number>();

function memoryOf(pod: Pod): number {
  const bytes = memoryRequests.get(pod) ?? requestedMemory(pod);
  memoryRequests.set(pod, bytes);
  return bytes;
}

/** In kube-scheduler's words, since the product shows them to users. */
function objection(pod: Pod, volumes: PersistentVolume[], { node, pods }: Candidate): string | undefined {
  const { nodeSelector, affinity, tolerations } = pod.spec ?? {};
  const cordon = node.spec?.unschedulable
    ? [{ key: 'node.kubernetes.io/unschedulable', effect: 'NoSchedule' }]
    : [];
  if (untoleratedTaints(cordon, tolerations).length > 0) return 'node(s) were unschedulable';
  const [taint] = untoleratedTaints(node.spec?.taints, tolerations);
  if (taint) return `node(s) had untolerated taint {${taint.key}: ${taint.value ?? ''}}`;

  const allows = (required?: {
    nodeSelectorTerms: Parameters<typeof matchesNodeSelectorTerms>[0];
  }): boolean => !required || matchesNodeSelectorTerms(required.nodeSelectorTerms, node);
  if (
    !matchesLabelSelector({ matchLabels: nodeSelector }, node.metadata.labels) ||
    !allows(affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution)
  ) {
    return "node(s) didn't match Pod's node affinity/selector";
  }
  if (!volumes.every((volume) => allows(volume.spec?.nodeAffinity?.required))) {
    return "node(s) didn't match PersistentVolume's node affinity";
  }

  const spread =
    pod.spec?.topologySpreadConstraints?.filter((it) => it.whenUnsatisfiable === 'DoNotSchedule') ?? [];
  if (spread.some(({ topologyKey }) => node.metadata.labels?.[topologyKey] === undefined))
    return "node(s) didn't match pod topology spread constraints (missing required label)";
  const device = (pod.spec?.containers ?? [])
    .flatMap(({ resources }) => Object.keys(resources?.limits ?? {}))
    .find((name) => name.includes('/') && parseQuantity(node.status?.allocatable?.[name] ?? 0) === 0);
  if (device) return `Insufficient ${device}`;

  const requested = pods.reduce((sum, other) => sum + memoryOf(other), memoryOf(pod));
  const allocatable = parseQuantity(node.status?.allocatable?.memory ?? 0);
  return memoryOf(pod) > 0 && requested > allocatable ? 'Insufficient memory' : undefined;
}

/** The emptiest node that fits the pod and its volumes, or why none does. */
export function chooseNode(
  pod: Pod,
  volumes: PersistentVolume[],
  candidates: Candidate[],
): { nodeName: string } | { problem: string } {
  const objections = new Map<string, number>();
  for (const candidate of candidates.toSorted((a, b) => a.pods.length - b.pods.length)) {
    const reason = objection(pod, volumes, candidate);
    if (!reason) return { nodeName: candidate.node.metadata.name };
    objections.set(reason, (objections.get(reason) ?? 0) + 1);
  }
  return { problem: [...objections].map(([reason, count]) => `${count} ${reason}`).join(', ') };
}
