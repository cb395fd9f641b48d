import { clusterId, Labels, TestFailover } from '@site-recovery/api';
import { Outcome, type KubeObject, type Manager } from '@site-recovery/kube';
import type { Estate } from '../estate/estate';
import { CLEAN_UP_POLL_MS } from './aftermath';
import { cleanUp } from './clean-up';
import { planRunOf } from './shared';

/** What the things that a drill looks after are labelled with. */
function uidsOf(drill: TestFailover): string[] {
  return [drill.metadata.uid, planRunOf(drill)?.uid].filter((uid) => uid !== undefined);
}

/** Cleans up after drills that went while their site was away, or with the quorum cluster's objects. */
export function addDrillSweeper(manager: Manager, estate: Estate): void {
  const controller = manager.controller({
    name: 'test-failover-sweeper',
    kind: TestFailover.kind,
    reconcile: async (key) => {
      const [id, uid = ''] = key.split('/');
      const site = estate.sites[clusterId.parse(id)];
      const isLookedAfter = estate.drills
        .list()
        .some((drill) => uidsOf(drill).includes(uid) && !drill.status?.cleanedAt);
      if (isLookedAfter || !site.live) return Outcome.done;
      return (await cleanUp(site, uid)) ? Outcome.later(CLEAN_UP_POLL_MS) : Outcome.done;
    },
  });
  controller.watch(estate.drills, {
    keys: (drill) => uidsOf(drill).map((uid) => drill.status?.cluster && `${drill.status.cluster}/${uid}`),
    when: () => false,
  });
  for (const site of estate.bothSites) {
    const keys = ({ metadata }: KubeObject): string => `${site.id}/${metadata.labels?.[Labels.drill] ?? ''}`;
    controller
      .watch(site.drillNamespaces, { keys, waitForSync: false })
      .watch(site.drillSnapshots, { keys, waitForSync: false });
    site.onLiveChange(() => {
      for (const object of [...site.drillNamespaces.list(), ...site.drillSnapshots.list()])
        controller.enqueue(keys(object));
    });
  }
}
