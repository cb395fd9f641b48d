// DRBD does not see what another pod writes to a backing claim. The node agent is told of every such pod.
import { DRBDResource } from '@site-recovery/api';
import { isSameJson, keyOf, Outcome, Pod, type Manager } from '@site-recovery/kube';
import { claimKeysOf, resourcesNaming, type Caches } from '../caches';
import { isFinished } from '../volumes';
import { isManaged } from './objects';

/** Until DRBD has taken a claim's data as the first copy, the VM's own pod may have it. */
function claimsBeneathDrbd({ spec, status }: DRBDResource): string[] {
  if (spec.state !== 'Up' || spec.seed) return [];
  return spec.volumes.flatMap(({ number, seed, backingClaimName }) => {
    const state = status?.replica?.volumes?.find((volume) => volume.number === number);
    return backingClaimName && !seed && state && !state.joining ? backingClaimName : [];
  });
}

function mayWriteTo(pod: Pod | undefined, claims: string[]): boolean {
  if (!pod?.spec?.nodeName || isFinished(pod) || isManaged(pod)) return false;
  return (pod.spec.volumes ?? []).some(
    ({ persistentVolumeClaim: use }) => use && !use.readOnly && claims.includes(use.claimName),
  );
}

export function addClaimUsersController(manager: Manager, caches: Caches): void {
  const { client } = manager;
  const { resources, pods } = caches;

  async function reconcile(key: string): Promise<Outcome> {
    const resource = resources.get(key);
    if (!resource) return Outcome.done;
    const { namespace } = resource.metadata;
    const claims = claimsBeneathDrbd(resource);
    const { pods: known = [], count = 0 } = resource.status?.claimUsers ?? {};
    const users = new Set(claims.flatMap((name) => pods.byIndex('claim', keyOf({ name, namespace }))));

    const names: string[] = [];
    for (const pod of [...users].filter((user) => mayWriteTo(user, claims))) {
      const { name } = pod.metadata;
      // The cache may still show the pod that the VM had before it was protected.
      if (known.includes(name) || mayWriteTo(await client.get(Pod, pod), claims)) names.push(name);
    }
    if (isSameJson(names.sort(), known)) return Outcome.done;
    const claimUsers = { pods: names.length > 0 ? names : undefined, count: count + 1 };
    await client.patchStatus(
      DRBDResource,
      resource,
      { ...resource.status, claimUsers },
      { compareAndSet: true },
    );
    if (names.length > 0) {
      const message = `These pods can write to the VM’s own PVCs past DRBD: ${names.join(', ')}. Stop them.`;
      manager.events.warning(resource, 'ClaimInUse', message);
    }
    return Outcome.done;
  }

  manager
    .controller({ name: 'claim-users', kind: DRBDResource.kind, workers: 2, reconcile })
    .watch(resources, {
      when: (before, after) => !isSameJson(claimsBeneathDrbd(before), claimsBeneathDrbd(after)),
    })
    .watch(pods, { keys: (pod) => resourcesNaming(caches, claimKeysOf(pod)) });
}
