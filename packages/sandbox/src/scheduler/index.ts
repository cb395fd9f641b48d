import { keyOf, Outcome, parseKey, Pod, resourcePath, type PersistentVolume } from '@site-recovery/kube';
import { claimKeysOf, isFinished, type Loops } from '../cluster/loops';
import { condition, stamped } from '../cluster/objects';
import { chooseNode } from './fit';

/** Binds pods to nodes by selectors, taints, volumes, devices and memory. */
export function addScheduler(loops: Loops): void {
  const { client, pods, nodes, claims, volumes } = loops;
  /** By pod uid, the bindings that the cache may not show yet. */
  const assumed = new Map<string | undefined, string>();
  const nodeOf = (pod: Pod): string | undefined =>
    isFinished(pod) ? undefined : (pod.spec?.nodeName ?? assumed.get(pod.metadata.uid));
  pods.onChange((previous, current) => {
    if (!current || current.spec?.nodeName) assumed.delete(previous?.metadata.uid);
  });

  function place(pod: Pod): ReturnType<typeof chooseNode> {
    const bound: PersistentVolume[] = [];
    for (const key of claimKeysOf(pod)) {
      const claim = claims.get(key);
      const name = `persistentvolumeclaim "${parseKey(key).name}"`;
      if (!claim) return { problem: `${name} not found` };
      if (claim.metadata.deletionTimestamp) return { problem: `${name} is being deleted` };
      const volume = claim.status?.phase === 'Bound' && volumes.get(claim.spec?.volumeName ?? '');
      if (!volume) return { problem: 'pod has unbound immediate PersistentVolumeClaims' };
      if (claim.spec?.accessModes?.includes('ReadWriteOncePod') && pods.byIndex('claim', key).some(nodeOf)) {
        return { problem: `another pod uses ${name}, which has the ReadWriteOncePod access mode` };
      }
      bound.push(volume);
    }
    const all = pods.list();
    const candidates = nodes
      .list()
      .map((node) => ({ node, pods: all.filter((other) => nodeOf(other) === node.metadata.name) }));
    return chooseNode(pod, bound, candidates);
  }

  async function reconcile(key: string): Promise<Outcome> {
    const pod = pods.get(key);
    if (!pod || pod.spec?.nodeName || assumed.has(pod.metadata.uid) || pod.metadata.deletionTimestamp) {
      return Outcome.done;
    }
    const { name, namespace, uid } = pod.metadata;
    const choice = place(pod);
    if ('problem' in choice) {
      const message = `0/${nodes.list().length} nodes are available: ${choice.problem}.`;
      const previous = pod.status?.conditions ?? [];
      if (previous.some((it) => it.message === message)) return Outcome.done;
      const conditions = [
        ...previous.filter(({ type }) => type !== 'PodScheduled'),
        ...stamped([condition('PodScheduled', false, 'Unschedulable', message)]),
      ];
      await client.patchStatus(Pod, pod, { ...pod.status, conditions }, { compareAndSet: true });
      return Outcome.done;
    }

    assumed.set(uid, choice.nodeName);
    try {
      await client.request({
        method: 'POST',
        path: `${resourcePath(Pod, { name, namespace })}/binding`,
        body: {
          apiVersion: 'v1',
          kind: 'Binding',
          metadata: { name, uid },
          target: { name: choice.nodeName },
        },
      });
    } catch (error) {
      assumed.delete(uid);
      throw error;
    }
    return Outcome.done;
  }

  const waiting = (): string[] => pods.byIndex('unscheduled', '').map(keyOf);
  const users = (claimKey: string): string[] => pods.byIndex('claim', claimKey).map(keyOf);
  const controller = loops
    .controller({ name: 'scheduler', kind: Pod.kind, reconcile })
    .watch(pods)
    .watch(nodes, { keys: waiting })
    .watch(claims, { keys: (claim) => users(keyOf(claim)) })
    .watch(volumes, {
      keys: ({ spec }) => users(`${spec?.claimRef?.namespace ?? ''}/${spec?.claimRef?.name ?? ''}`),
    });
  pods.onChange((previous, current) => {
    const madeRoom = previous && !isFinished(previous) && (!current || isFinished(current));
    if (madeRoom) for (const key of waiting()) controller.enqueue(key);
  });
}
