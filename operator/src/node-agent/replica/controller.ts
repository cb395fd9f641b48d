import { DRBDResource, type ReplicaStatus } from '@site-recovery/api';
import { isOwnResource, RESOURCES_FOLDER } from '@site-recovery/drbd';
import {
  aborted,
  errorMessage,
  isSameJson,
  Outcome,
  type Informer,
  type Manager,
  type Secret,
} from '@site-recovery/kube';
import { Retirement } from '../retire/retirement';
import { KubeCluster } from './cluster';
import type { Machine } from './context';
import { BY_RESOURCE } from './indexes';
import { intentOf } from './intent';
import { Moves } from './moves';
import { Replica } from './replica';
import { Reporter } from './reporter';

/** Each replica has a worker to itself, so that one blocked in the kernel keeps no other waiting. */
const MAX_REPLICAS_AT_WORK = 512;

interface Dependencies {
  machine: Machine;
  /** Indexed BY_RESOURCE, with only this node's resources in that index. */
  resources: Informer<DRBDResource>;
  secrets: Informer<Secret>;
  allowDrbd8: boolean;
  tunnelProblem: (resource: string) => string | undefined;
}

export async function addReplicaController(
  manager: Manager,
  { machine, resources, secrets, allowDrbd8, tunnelProblem }: Dependencies,
): Promise<{ wake: (resource: string) => void; wakeAll: () => void }> {
  const cluster = new KubeCluster(manager.client, secrets);
  const replicas = new Map<string, Replica>();
  const reporter = new Reporter(manager, resources);
  const publish = reporter.publish.bind(reporter);
  const crowd = (): number => replicas.size;
  const moves = new Moves(() => {
    for (const [name, replica] of replicas) if (replica.hasLitter) controller.enqueue(name);
  });
  const manyAreMoving = (): boolean => moves.areMany;
  resources.onChange((before, after) => {
    if (before && after && before.spec.revision !== after.spec.revision) moves.note(after.spec.resourceName);
  });

  const replicaOf = (resource: string): Replica => {
    const report = (status: ReplicaStatus, passing = false): void => {
      const [object] = resources.byIndex(BY_RESOURCE, resource);
      if (object?.metadata.uid) publish(resource, object.metadata.uid, status, { passing });
    };
    const reported = (): ReplicaStatus | undefined =>
      resources.byIndex(BY_RESOURCE, resource)[0]?.status?.replica;
    const replica =
      replicas.get(resource) ??
      new Replica({
        machine,
        cluster,
        resource,
        allowDrbd8,
        report,
        reported,
        crowd,
        manyAreMoving,
        tunnelProblem,
      });
    replicas.set(resource, replica);
    return replica;
  };

  const forget = async (name: string): Promise<void> => {
    await replicas.get(name)?.close();
    replicas.delete(name);
    reporter.forget(name);
  };
  const { events } = manager;
  const retirement = new Retirement({ machine, cluster, resources, events, allowDrbd8, forget, publish });

  const controller = manager.controller({
    name: 'replica',
    kind: DRBDResource.kind,
    workers: MAX_REPLICAS_AT_WORK,
    backoff: { baseMs: 100, maxMs: 5_000 },
    async reconcile(name, { log }) {
      const [object] = resources.byIndex(BY_RESOURCE, name);
      const retiring = await retirement.step(name, object, log);
      if (retiring) return retiring;
      if (!object && resources.hasSynced) {
        // Only a deletion that this agent sees removes anything. What is left shows in the DRBDNode.
        await forget(name);
        return Outcome.done;
      }
      try {
        const afterMs = await replicaOf(name).step(object && intentOf(object), log);
        return afterMs === undefined ? Outcome.done : Outcome.later(afterMs);
      } catch (error) {
        // Nothing was read, so all else in the status stays as old as it says it is.
        const unread = { observedGeneration: 0, observedRevision: 0, state: 'Reserved' as const };
        const last = reporter.latest(name) ?? object?.status?.replica ?? unread;
        if (object?.metadata.uid)
          publish(name, object.metadata.uid, { ...last, problem: errorMessage(error) });
        return Outcome.retry(error);
      }
    },
  });
  controller.watch(resources, {
    keys: ({ spec }) => spec.resourceName,
    when: (previous, current) => !isSameJson(intentOf(previous), intentOf(current)),
    waitForSync: false,
  });

  manager.add({
    async run(signal) {
      await aborted(signal);
      await Promise.all([...replicas.values()].map((replica) => replica.close()));
    },
  });

  const wakeAll = (): void => {
    for (const name of replicas.keys()) controller.enqueue(name);
  };
  secrets.onChange(wakeAll);
  for (const name of (await machine.host.list(RESOURCES_FOLDER)).filter(isOwnResource))
    controller.enqueue(name);
  return { wake: (resource) => controller.enqueue(resource), wakeAll };
}
