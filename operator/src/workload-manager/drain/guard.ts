// Kubernetes tells nobody that a node is being drained, and a cordon alone must change nothing. So a node with
// replicas runs two idle pods. A drain evicts the sentinel at once, which is the signal. A budget keeps the
// guard, and so the drain, until every replica has let go.
import { GROUP, type DRBDResource } from '@site-recovery/api';
import { fitName, type Metadata, type Node, Pod, PodDisruptionBudget } from '@site-recovery/kube';
import { noEvictionBudget } from '../../common/budget';
import { migrateBudget } from '../claims/budget';
import { holderPod, MANAGER_LABELS } from '../claims/objects';
import { deletion, type Write } from '../claims/observed';
import { isFinished } from '../volumes';

/** On a node's sentinel, guard and budget. Its value tells one node's from another's. */
export const DRAIN_LABEL = `${GROUP}/drain-watch`;
const MAX_NAME_LENGTH = 253;

type Part = 'drain-sentinel' | 'drain-guard';

export interface Watchers {
  sentinel?: Pod;
  guard?: Pod;
  budget?: PodDisruptionBudget;
}

/** The chart's policy `drain-progress` finds a guard's node by this name. */
export function watcherName(part: Part, nodeName: string): string {
  const name = `${part}-${nodeName}`;
  return name.length <= MAX_NAME_LENGTH ? name : fitName(name);
}

/** `kubectl drain` refuses to start while a pod has no controller, and a pod does not outlive its node anyway. */
export function ownedBy({ metadata: { name, uid = '' } }: Node): Metadata['ownerReferences'] {
  return [{ apiVersion: 'v1', kind: 'Node', name, uid, controller: true }];
}

/** The budget is made after the sentinel and removed before it, so it proves that there was one. */
export function isDraining(node: Node, { sentinel, budget }: Watchers): boolean {
  const isEvicted = !sentinel || sentinel.metadata.deletionTimestamp !== undefined;
  return node.spec?.unschedulable === true && budget !== undefined && isEvicted;
}

export interface Post {
  node: Node;
  namespace: string;
  image: string;
  /** Any of the node's resources. */
  resource: DRBDResource;
}

function metadataOf(part: Part, { node, namespace }: Post): Metadata {
  const { name } = node.metadata;
  const labels = { ...MANAGER_LABELS, 'app.kubernetes.io/component': part, [DRAIN_LABEL]: fitName(name) };
  return { name: watcherName(part, name), namespace, labels, ownerReferences: ownedBy(node) };
}

function keepPod(part: Part, pod: Pod | undefined, post: Post): Write | undefined {
  const { node, resource, image } = post;
  if (!pod) {
    const object = holderPod(resource, [], node.metadata.name, image, metadataOf(part, post));
    return { verb: 'create', type: Pod, object };
  }
  // On a cordoned node, a sentinel that we deleted would be taken for a drain.
  return isFinished(pod) && !node.spec?.unschedulable ? deletion(Pod, pod).write : undefined;
}

/** The next write towards a node on which a drain is noticed and held. */
export function postWatchers({ sentinel, guard, budget }: Watchers, post: Post): Write | undefined {
  const write = keepPod('drain-sentinel', sentinel, post);
  if (write || sentinel?.metadata.deletionTimestamp) return write;
  if (budget) return keepPod('drain-guard', guard, post) ?? migrateBudget(budget);
  // The guard of a dead node is not Ready, and there is nothing for it to wait for.
  const object = noEvictionBudget(metadataOf('drain-guard', post), {
    unhealthyPodEvictionPolicy: 'AlwaysAllow',
  });
  return { verb: 'create', type: PodDisruptionBudget, object };
}

/** The next write for a node that holds no replica any more. */
export function removeWatchers({ sentinel, guard, budget }: Watchers): Write | undefined {
  if (budget) return deletion(PodDisruptionBudget, budget).write;
  const pod = [guard, sentinel].find((it) => it && !it.metadata.deletionTimestamp);
  return pod && deletion(Pod, pod).write;
}
