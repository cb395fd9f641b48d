// Deletes each hook's Job once its result is stored, which is also how a cancelled hook is stopped.
import { Hook, Labels, type FailoverRequest, type HookResult, type TestFailover } from '@site-recovery/api';
import { isForbidden, Job, keyOf, Outcome, type Manager } from '@site-recovery/kube';
import type { Estate } from '../estate/estate';
import { instant } from '../operations/step';
import { jobName, KEPT_SECONDS, OPERATION_LABEL } from './job';
import { isOpen } from './results';

type Operation = FailoverRequest | TestFailover;

export function addHookSweeper(manager: Manager, estate: Estate): void {
  const controller = manager.controller({
    name: 'hook-sweeper',
    kind: Hook.kind,
    // A key is one Job, as `cluster/namespace/name`, or a site whose Jobs are all to be looked at.
    reconcile: async (key) => {
      const [cluster, namespace, name] = key.split('/');
      const site = estate.bothSites.find(({ id }) => id === cluster);
      if (site && !site.live) return Outcome.done;
      const { client } = site ?? estate;
      try {
        const jobs = name
          ? [await client.get(Job, { namespace, name })]
          : await client.list(Job, {
              labelSelector: `${Labels.zone}=${estate.namespace},${OPERATION_LABEL}`,
            });
        for (const job of jobs) if (job && isLeftOver(estate, job)) await client.delete(Job, job);
      } catch (error) {
        // Where the zone may not read Jobs, it has made none.
        if (!isForbidden(error)) throw error;
      }
      return Outcome.done;
    },
  });

  const keyFor = ({ metadata }: Operation, result: HookResult): string | undefined => {
    // A Job may have been made, suspended, whose uid was never stored.
    const namespace =
      result.job?.namespace ??
      estate.hooks.get({ name: result.name, namespace: estate.namespace })?.spec.namespace;
    return (
      namespace && `${result.cluster}/${keyOf({ namespace, name: jobName(metadata.uid ?? '', result) })}`
    );
  };
  const follow = (previous: Operation | undefined, current: Operation | undefined): void => {
    const operation = current ?? previous;
    for (const [index, result] of operation?.status?.hooks?.entries() ?? []) {
      const isNews = result.completedAt !== previous?.status?.hooks?.[index]?.completedAt;
      const isRecent = Date.now() - instant(result.completedAt) < KEPT_SECONDS * 1000;
      const key = operation && (current ? isNews && isRecent : isOpen(result)) && keyFor(operation, result);
      if (key) controller.enqueue(key);
    }
  };
  // For their first lists, without which every Job would look left over.
  controller
    .watch(estate.failovers, { keys: () => undefined })
    .watch(estate.drills, { keys: () => undefined });
  for (const operation of [...estate.failovers.list(), ...estate.drills.list()]) follow(undefined, operation);
  estate.failovers.onChange(follow);
  estate.drills.onChange(follow);
  for (const site of estate.bothSites) {
    controller.enqueue(site.id);
    site.onLiveChange(() => controller.enqueue(site.id));
  }
}

function isLeftOver(estate: Estate, { metadata }: Job): boolean {
  const uid = metadata.labels?.[OPERATION_LABEL];
  if (uid === undefined || metadata.labels?.[Labels.zone] !== estate.namespace) return false;
  const [operation] = [...estate.failovers.byIndex('uid', uid), ...estate.drills.byIndex('uid', uid)];
  return !operation?.status?.hooks?.some(
    (result) => isOpen(result) && jobName(uid, result) === metadata.name,
  );
}
