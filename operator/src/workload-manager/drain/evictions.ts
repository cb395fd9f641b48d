import { DRBDResource } from '@site-recovery/api';
import { keyOf, Outcome, type Manager } from '@site-recovery/kube';
import { instanceUidOf, isEvicted } from '../../common/launcher';
import { claimKeysOf, resourcesNaming, type Caches } from '../caches';
import { isFinished } from '../volumes';

/**
 * Records that a VM was evicted. Once its launcher has gone nothing else tells that from a shutdown by its guest,
 * and the quorum manager, which starts it again, may not have been watching.
 */
export function addEvictionRecorder(manager: Manager, caches: Caches): void {
  const { resources, pods } = caches;

  async function reconcile(key: string): Promise<Outcome> {
    const resource = resources.get(key);
    if (!resource) return Outcome.done;
    const { namespace } = resource.metadata;
    const launchers = resource.spec.volumes
      .flatMap(({ claimName: name }) => pods.byIndex('claim', keyOf({ name, namespace })))
      .filter(instanceUidOf);
    const evicted = launchers.find(isEvicted);
    const hasSuccessor = launchers.some(
      (pod) => !isEvicted(pod) && !pod.metadata.deletionTimestamp && !isFinished(pod),
    );
    if (!evicted && !hasSuccessor) return Outcome.done;
    const evictedInstance = evicted && !hasSuccessor ? instanceUidOf(evicted) : undefined;
    await manager.client.patchStatus(DRBDResource, resource, { ...resource.status, evictedInstance });
    return Outcome.done;
  }

  manager
    .controller({ name: 'evictions', kind: DRBDResource.kind, workers: 8, reconcile })
    .watch(resources, { when: () => false })
    .watch(pods, { keys: (pod) => (instanceUidOf(pod) ? resourcesNaming(caches, claimKeysOf(pod)) : []) });
}
