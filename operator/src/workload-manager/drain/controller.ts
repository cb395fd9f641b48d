import { DRBDNode, DRBDResource, DrillSnapshot, type NodeDrain } from '@site-recovery/api';
import {
  isAlreadyExists,
  isNotFound,
  keyOf,
  type Logger,
  type Manager,
  Node,
  Outcome,
  Pod,
  PodDisruptionBudget,
  type ReconcileContext,
} from '@site-recovery/kube';
import type { Caches } from '../caches';
import { isManaged, isOurs } from '../claims/objects';
import { deletion, type Write } from '../claims/observed';
import { backingClaimsOf, claimsOf, isFinished } from '../volumes';
import {
  DRAIN_LABEL,
  isDraining,
  ownedBy,
  postWatchers,
  removeWatchers,
  watcherName,
  type Watchers,
} from './guard';
import { type Held, nextDrain, nodeDrain } from './plan';

const GATHER_PER_REPLICA_MS = 3;

/** Notices that a node is drained, has its replicas let go, and gives them their disks back after the uncordon. */
export function addDrainController(manager: Manager, caches: Caches, image: string): void {
  const { client, events, namespace } = manager;
  const { resources, nodes, drbdNodes, pods } = caches;
  const budgets = manager.informer(PodDisruptionBudget, { namespace, labelSelector: DRAIN_LABEL });
  const snapshots = manager.informer(DrillSnapshot, { optional: true });

  function watchersOf(nodeName: string): Watchers {
    const guard = { name: watcherName('drain-guard', nodeName), namespace };
    const sentinel = pods.get({ name: watcherName('drain-sentinel', nodeName), namespace });
    return { sentinel, guard: pods.get(guard), budget: budgets.get(guard) };
  }

  function observe(resource: DRBDResource, nodeName: string): Held {
    const { volumes, resourceName } = resource.spec;
    const using = (claims: string[]): Pod[] =>
      claims.flatMap((name) =>
        pods.byIndex('claim', keyOf({ name, namespace: resource.metadata.namespace })),
      );
    const inDrill = snapshots.list().some(({ spec, status }) => {
      const isOver = ['Taken', 'Failed', 'Removed'].includes(status?.nodes?.[nodeName]?.state ?? '');
      return !spec.remove && !isOver && spec.replicas.some((it) => it.resourceName === resourceName);
    });
    return {
      resource,
      users: using(volumes.map(({ claimName }) => claimName)).filter(
        (pod) => pod.spec?.nodeName === nodeName && !isFinished(pod),
      ),
      holders: using(backingClaimsOf(volumes)).filter((pod) => isOurs(pod, resource)),
      inDrill,
    };
  }

  async function send(write: Write | undefined, log: Logger): Promise<void> {
    if (!write) return;
    const { verb, type, object } = write;
    try {
      if (write.verb === 'patch') await client.patch(type, object, write.patch);
      else await (verb === 'create' ? client.create(type, object) : client.delete(type, object));
    } catch (error) {
      // The cache has not shown the last pass's write yet. When it does, the node is looked at again.
      if (isAlreadyExists(error)) return;
      throw error;
    }
    log.info({ verb, object: `${type.kind}/${object.metadata.name}` }, 'Changed an object');
  }

  async function adoptPods(node: Node): Promise<void> {
    const orphans = pods
      .byIndex('managedOn', node.metadata.name)
      .filter((pod) => !pod.metadata.ownerReferences);
    for (const pod of orphans) {
      await client
        .patch(Pod, pod, { metadata: { ownerReferences: ownedBy(node) } })
        .catch((error: unknown) => {
          if (!isNotFound(error)) throw error;
        });
    }
  }

  async function publish(node: Node, drain: NodeDrain | undefined): Promise<void> {
    const drbdNode = drbdNodes.get(node.metadata.name);
    const before = drbdNode?.status?.drain;
    if (!drbdNode || (before?.state === drain?.state && before?.message === drain?.message)) return;
    await client.patchStatus(DRBDNode, drbdNode, { ...drbdNode.status, drain });
    const subject = { ...node, apiVersion: Node.apiVersion, kind: Node.kind };
    if (drain) events.normal(subject, `Replicas${drain.state}`, drain.message);
    else events.normal(subject, 'ReplicasReturning', 'The drain is over, and DRBD takes its disks back.');
  }

  async function reconcile(name: string, { log }: ReconcileContext): Promise<Outcome> {
    if (![resources, nodes, pods, budgets].every(({ live }) => live)) return Outcome.later(1000);
    let node = nodes.get(name);
    const watchers = watchersOf(name);
    // The cache may show the eviction before the cordon, and a new sentinel would hide the drain for good.
    if (node && watchers.budget && !watchers.sentinel && !node.spec?.unschedulable)
      node = await client.get(Node, { name });
    if (!node) return Outcome.done;

    const draining = isDraining(node, watchers);
    const nodeReady =
      node.status?.conditions?.some((it) => it.type === 'Ready' && it.status === 'True') ?? false;
    const circumstances = { draining, nodeReady, now: new Date().toISOString() };
    const replicas = resources.byIndex('node', name).map((resource) => {
      const held = observe(resource, name);
      return { held, drain: nextDrain(held, circumstances) };
    });
    // The agent's answer counts only in the version of the resource in which it was seen.
    await Promise.all(
      replicas.map(({ held: { resource }, drain }) =>
        client.patchStatus(DRBDResource, resource, { ...resource.status, drain }, { compareAndSet: true }),
      ),
    );
    const resource = replicas[0]?.held.resource;
    const drain = draining && resource ? nodeDrain(replicas) : undefined;
    await publish(node, drain);
    await adoptPods(node);

    if (!resource) await send(removeWatchers(watchers), log);
    else if (!drain) await send(postWatchers(watchers, { node, namespace, image, resource }), log);
    else if (drain.state === 'Drained' && watchers.guard)
      await send(deletion(Pod, watchers.guard).write, log);
    return Outcome.done;
  }

  const standing = ({ spec, status }: Node): string =>
    JSON.stringify([spec?.unschedulable, status?.conditions]);
  manager
    .controller({
      name: 'drain',
      kind: Node.kind,
      workers: 4,
      backoff: { baseMs: 20, maxMs: 5000 },
      // A pass looks at every replica of its node.
      patienceMs: () => GATHER_PER_REPLICA_MS * resources.size,
      isUrgent: (name) => nodes.get(name)?.spec?.unschedulable === true,
      reconcile,
    })
    .watch(nodes, { when: (before, after) => standing(before) !== standing(after) })
    .watch(drbdNodes, { when: () => false })
    .watch(resources, { keys: ({ status }) => status?.placement?.nodeName })
    .watch(pods, {
      keys: (pod) => (isManaged(pod) || claimsOf(pod).length > 0 ? pod.spec?.nodeName : undefined),
    })
    .watch(budgets, { keys: ({ metadata }) => metadata.ownerReferences?.[0]?.name })
    .watch(snapshots, {
      keys: ({ spec }) => spec.replicas.map(({ nodeName }) => nodeName),
      waitForSync: false,
    });
}
