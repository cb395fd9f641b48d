import {
  Annotations,
  DRBDResource,
  Finalizers,
  findCondition,
  formerStatus,
  kstatus,
  stampConditions,
  type DRBDResourceStatus,
  type Placement,
} from '@site-recovery/api';
import { keyOf, type Manager, Outcome, type ReconcileContext } from '@site-recovery/kube';
import { readAnnotation } from '../../common/annotations';
import { type Caches, claimKeysOf, resourcesNaming, YES } from '../caches';
import { backingClaimsOf, unplacedVolumes } from '../volumes';
import { type Observed, place, placeAdded } from './place';
import { UnconfirmedPlacements } from './unconfirmed';

const RETRY_ADDED_MS = 5_000;

/** Gives each DRBDResource its finalizers, and then its node, address, port and minors. Only minors are added later. */
export function addPlacementController(manager: Manager, caches: Caches): void {
  const { client, events } = manager;
  const { resources, nodes, drbdNodes, pods, claims, volumes } = caches;
  const unconfirmed = new UnconfirmedPlacements((resource) => resources.get(resource));

  function observe(resource: DRBDResource): Observed {
    const { namespace } = resource.metadata;
    const unplaced = unplacedVolumes(resource);
    // The state's PVC is attached too, for a moment. One that is still unbound is made where the node is.
    const sources = unplaced
      .flatMap(({ sourceClaimName }) => sourceClaimName ?? [])
      .filter((name) => claims.get({ name, namespace })?.status?.phase === 'Bound');
    return {
      resource,
      backings: [...backingClaimsOf(unplaced), ...sources].map((name) => {
        const claim = claims.get({ name, namespace });
        const volumeName = claim?.status?.phase === 'Bound' ? claim.spec?.volumeName : undefined;
        const volume = volumeName ? volumes.get(volumeName) : undefined;
        return { name, claim, volume, users: pods.byIndex('claim', keyOf({ name, namespace })) };
      }),
      candidates: nodes.list().map((node) => {
        const { name } = node.metadata;
        const placed = [...resources.byIndex('node', name), ...unconfirmed.on(name, resource)];
        return { node, drbdNode: drbdNodes.get(name), placed };
      }),
      drbdVolumes: volumes.byIndex('drbd', YES),
    };
  }

  async function amend(resource: DRBDResource, changes: DRBDResourceStatus): Promise<void> {
    await client.patchStatus(
      DRBDResource,
      resource,
      { ...resource.status, ...changes },
      { compareAndSet: true },
    );
  }

  async function extend(resource: DRBDResource, placed: Placement): Promise<Outcome> {
    const decision = placeAdded(observe(resource), placed);
    if ('problem' in decision) {
      await amend(resource, { placementProblem: decision.problem });
      return Outcome.later(RETRY_ADDED_MS);
    }
    unconfirmed.add(resource, decision.placement);
    await amend(resource, { ...decision, placementProblem: undefined });
    return Outcome.done;
  }

  async function reconcile(key: string, { log }: ReconcileContext): Promise<Outcome> {
    const cached = resources.get(key);
    if (!cached || cached.metadata.deletionTimestamp) return Outcome.done;
    const resource = await client.addFinalizer(DRBDResource, cached, Finalizers.claims, Finalizers.node);
    const placed = resource.status?.placement;
    if (placed && unplacedVolumes(resource).length === 0) {
      if (resource.status?.placementProblem) await amend(resource, { placementProblem: undefined });
      return Outcome.done;
    }
    // Its node, port and minors are still in use, so no choice is left to make.
    const former = placed ? undefined : readAnnotation(resource, Annotations.formerStatus, formerStatus);
    if (former) {
      await amend(resource, former);
      return Outcome.done;
    }
    // A placement is for good, so it is never made from a stale cache.
    if (![resources, nodes, drbdNodes, pods, claims, volumes].every(({ live }) => live))
      return Outcome.later(1000);

    if (placed) return extend(resource, placed);

    const decision = place(observe(resource));
    if ('problem' in decision) {
      if (!findCondition(resource, 'Ready')) events.warning(resource, 'NoNodeFits', decision.problem);
      const conditions = stampConditions(
        resource,
        kstatus('Stalled', 'NoNodeFits', decision.problem),
        new Date(),
      );
      await amend(resource, { conditions });
      return Outcome.done;
    }

    const { placement } = decision;
    unconfirmed.add(resource, placement);
    await amend(resource, { placement, conditions: undefined });
    log.info({ placement }, 'Placed');
    events.normal(
      resource,
      'Placed',
      `Placed on ${placement.nodeName}, at ${placement.address} port ${placement.port}.`,
    );
    return Outcome.done;
  }

  const unplaced = (): string[] => resources.byIndex('unplaced', YES).map(keyOf);
  manager
    // One worker: each choice has to see the one before it.
    .controller({ name: 'placement', kind: DRBDResource.kind, workers: 1, reconcile })
    .watch(resources)
    // A resource that has synced or gone leaves room, a port and minors to those that wait.
    .watch(resources, { keys: ({ status }) => (status?.placement ? unplaced() : []) })
    .watch(nodes, { keys: unplaced })
    .watch(drbdNodes, { keys: unplaced })
    .watch(volumes, { keys: unplaced })
    .watch(claims, { keys: (claim) => resourcesNaming(caches, [keyOf(claim)]) })
    .watch(pods, { keys: (pod) => resourcesNaming(caches, claimKeysOf(pod)) });
}
