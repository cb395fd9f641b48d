import {
  encryptionObstacle,
  KUBEVIRT_SCHEDULABLE_LABEL,
  type DRBDNode,
  type DRBDResource,
  findCondition,
} from '@site-recovery/api';
import {
  matchesLabelSelector,
  matchesNodeSelectorTerms,
  type Node,
  type PersistentVolume,
  type PersistentVolumeClaim,
  type Pod,
  untoleratedTaints,
} from '@site-recovery/kube';
import { HOSTNAME_LABEL, isFinished } from '../volumes';

/** A claim that holds a disk in place, with its PV and the pods that name it. */
export interface Backing {
  name: string;
  claim?: PersistentVolumeClaim;
  volume?: PersistentVolume;
  users: Pod[];
}

interface Question {
  resource: DRBDResource;
  backings: Backing[];
  node: Node;
  drbdNode?: DRBDNode;
}

const CORDON = { key: 'node.kubernetes.io/unschedulable', effect: 'NoSchedule' };

export function backingVolumes({ node, backings }: Pick<Question, 'node' | 'backings'>): string | undefined {
  const elsewhere = backings.find(({ volume }) => {
    const terms = volume?.spec?.nodeAffinity?.required?.nodeSelectorTerms;
    return terms && !matchesNodeSelectorTerms(terms, node);
  });
  return elsewhere && `the volume of PVC ${elsewhere.name} cannot be attached to it`;
}

/** Each gives the reason why the VM or its disks cannot be on the node, if there is one. */
const FILTERS: ((question: Question) => string | undefined)[] = [
  function ready({ node }) {
    const isReady = node.status?.conditions?.some(
      ({ type, status }) => type === 'Ready' && status === 'True',
    );
    if (node.metadata.deletionTimestamp) return 'it is being deleted';
    return isReady ? undefined : 'it is not Ready';
  },
  function schedulable({ node, resource }) {
    const { tolerations } = resource.spec.constraints;
    if (node.spec?.unschedulable && untoleratedTaints([CORDON], tolerations).length > 0)
      return 'it is cordoned';

    const open = node.metadata.labels?.[KUBEVIRT_SCHEDULABLE_LABEL] === 'true';
    return open ? undefined : 'KubeVirt has not marked it schedulable';
  },
  function encrypts({ drbdNode, resource }) {
    return encryptionObstacle(drbdNode, resource.spec.zoneNamespace);
  },
  function taints({ node, resource }) {
    const keys = untoleratedTaints(node.spec?.taints, resource.spec.constraints.tolerations)
      .map(({ key }) => key)
      .filter((key) => key !== CORDON.key || !node.spec?.unschedulable);
    return keys.length > 0
      ? `the VM does not tolerate its taint ${[...new Set(keys)].join(', ')}`
      : undefined;
  },
  function selector({ node, resource }) {
    const matchLabels = resource.spec.constraints.nodeSelector;
    if (matchesLabelSelector({ matchLabels }, node.metadata.labels)) return undefined;
    return "it does not match the VM's nodeSelector";
  },
  function affinity({ node, resource }) {
    const terms = resource.spec.constraints.nodeSelectorTerms;
    if (!terms?.length || matchesNodeSelectorTerms(terms, node)) return undefined;
    return "it does not match the VM's node affinity";
  },
  function hostname({ node }) {
    return node.metadata.labels?.[HOSTNAME_LABEL] ? undefined : `it has no label ${HOSTNAME_LABEL}`;
  },
  backingVolumes,
  // The holder starts while the VM still runs, so a claim for one node at a time must stay where it is.
  function backingUsers({ node, backings }) {
    for (const { name, claim, users } of backings) {
      if (claim?.spec?.accessModes?.includes('ReadWriteMany')) continue;
      const inUseOn = users.filter((pod) => !isFinished(pod)).flatMap((pod) => pod.spec?.nodeName ?? []);
      const other = inUseOn.find((nodeName) => nodeName !== node.metadata.name);
      if (other) return `PVC ${name} is in use on ${other}, and is not ReadWriteMany`;
    }
    return undefined;
  },
  function agent({ drbdNode }) {
    const ready = findCondition(drbdNode, 'Ready');
    if (!ready) return 'no drbd-node-agent has reported from it';
    if (ready.status === 'True') return undefined;
    return `its DRBDNode is not Ready (${ready.message.replace(/\.$/, '') || ready.reason})`;
  },
];

export function reasonsAgainst(question: Question): string[] {
  return FILTERS.flatMap((filter) => filter(question) ?? []);
}
