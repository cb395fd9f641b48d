// What happens to every VM at once.
import { DRBDResource, type ClusterId } from '@site-recovery/api';
import { keyOf } from '@site-recovery/kube';
import { withCost } from './cost';
import { median, show } from './figures';
import type { Fleet } from './fleet';
import { measureFloor } from './floor';
import { follow } from './follow';
import { cutLink } from './link-loss';

type Cost = Awaited<ReturnType<typeof withCost<object>>>;

function showCost({ requestsPerVm: { ourWrites, allWrites, reads }, cpuSeconds }: Cost) {
  const cpu = Object.entries(cpuSeconds).filter(([, seconds]) => seconds > 0);
  console.log(`    per VM: ${ourWrites} writes of ours, ${allWrites} in all, ${reads} reads`);
  console.log(`    CPU seconds: ${cpu.map((entry) => entry.join(' ')).join(', ')}`);
}

/** Nobody asks for a failover before the loss shows. */
async function loseSite({ estate, vms }: Fleet, lost: ClusterId, survivor: ClusterId) {
  const resources = await follow(estate.clients[survivor], DRBDResource);
  const connected = new Set(vms.map(keyOf));
  await estate.fault('site-down', lost);
  await resources.until((changed) => {
    if (changed && changed.status?.replica?.connection !== 'Connected') connected.delete(keyOf(changed));
    return connected.size === 0;
  });
  resources.stop();
}

/**
 * Loses the link, moves the groups to cluster2, and recovers them from its loss. It begins with all VMs at
 * cluster1 and ends so, with cluster2 down. `watched` wraps the planned failover.
 */
export async function measureMass(
  fleet: Fleet,
  groups: string[],
  watched: <T>(failover: () => Promise<T>) => Promise<T> = (failover) => failover(),
) {
  const { estate } = fleet;
  const vms = groups.flatMap((group) => fleet.groups.get(group)!).length;
  const floors = [];
  for (let index = 0; index < (vms > 300 ? 1 : 3); index++)
    floors.push(await measureFloor(estate, fleet.vms[0]!, vms));
  const floorSeconds = show('The floor', median(floors), 's');
  const times = (factor: number) => ({ most: factor * floorSeconds, is: `${factor} × the floor` });

  const linkLoss = await withCost(fleet, { vms }, () => cutLink(fleet, 'cluster1'));
  show('Link loss, until the last grant', linkLoss.seconds, 's', times(0.6));
  showCost(linkLoss);
  await fleet.checkWrites();
  await estate.fault('link-up');
  await fleet.settle();

  const planned = await withCost(fleet, { vms }, () => watched(() => fleet.failOver(groups, 'cluster2')));
  show('Planned failover', planned.seconds, 's', times(2.5));
  if (groups.length > 1) show('A group of those, once it is let in', planned.groupSeconds, 's');
  showCost(planned);
  await fleet.settle();
  await fleet.checkWrites();

  await loseSite(fleet, 'cluster2', 'cluster1');
  const unplanned = await withCost(fleet, { vms, clusters: ['quorum', 'cluster1'] }, () =>
    fleet.failOver(groups, 'cluster1', 'unplanned'),
  );
  show('Unplanned failover', unplanned.seconds, 's', times(2.5));
  if (groups.length > 1) show('A group of those, once it is let in', unplanned.groupSeconds, 's');
  showCost(unplanned);
  await fleet.checkWrites();

  const costs = { linkLoss, planned, unplanned };
  const each = <T>(pick: (cost: Cost) => T) =>
    Object.fromEntries(Object.entries(costs).map(([name, cost]) => [name, pick(cost)]));
  return {
    figures: {
      vms,
      groups: groups.length,
      floorSeconds,
      plannedSeconds: planned.seconds,
      unplannedSeconds: unplanned.seconds,
      grantSeconds: linkLoss.seconds,
      groupSeconds: { planned: planned.groupSeconds, unplanned: unplanned.groupSeconds },
      requestsPerVm: each(({ requestsPerVm }) => requestsPerVm),
      cpuSeconds: each(({ cpuSeconds }) => cpuSeconds),
    },
    readings: Object.values(costs).map(({ reading }) => reading),
  };
}
