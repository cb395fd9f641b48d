// The order of the measurements. Protecting VMs is what takes longest, so the fleet only grows.
import type { Estate } from '../support/estate';
import { findMeters } from '../support/meters';
import { ConsoleBench, measureFirstLoad } from './console';
import { show } from './figures';
import { Fleet } from './fleet';
import { measureMass } from './mass';
import { measureProtectOutage } from './outage';
import { measureGrowth, measureIdle, showMemory, shuttle } from './rest';

const ONE_GROUP_UP_TO = 100;
const GROUP_SIZE = 20;
const SOLO_MOVES = 6;
/** The first VM is in a group of its own, and comes on top of those asked for. */
const SOLO = 'of-1-0';

/** Gives the groups, but for the solo one. */
async function grow(fleet: Fleet, vms: number) {
  const size = vms > ONE_GROUP_UP_TO ? GROUP_SIZE : vms;
  const sizes = Array.from({ length: Math.ceil(vms / size) }, (_, index) =>
    Math.min(size, vms - index * size),
  );
  console.log(`${vms} VMs in ${sizes.length === 1 ? 'one group' : `${sizes.length} groups`}`);
  await fleet.growTo(1 + vms);
  await fleet.regroup([1, ...sizes]);
  return [...fleet.groups.keys()].slice(1);
}

async function measureHundred(fleet: Fleet) {
  const { figures } = await measureMass(fleet, await grow(fleet, ONE_GROUP_UP_TO));
  await fleet.estate.fault('site-up', 'cluster2');
  await fleet.settle();
  fleet.meters = await findMeters(fleet.estate);
  return figures;
}

export async function measureSandbox(estate: Estate, vms: number) {
  const zone = await estate.createZone();
  const fleet = new Fleet(estate, zone, await findMeters(estate));

  console.log('One VM');
  const firstLoadKilobytes = await measureFirstLoad();
  const protectOutageSeconds = await measureProtectOutage(estate, zone);
  await fleet.growTo(1);
  await fleet.regroup([1]);
  const alone = show('Planned failover', (await shuttle(fleet, SOLO, SOLO_MOVES)).seconds, 's', { most: 1 });
  const hundred = vms > ONE_GROUP_UP_TO ? await measureHundred(fleet) : undefined;

  const groups = await grow(fleet, vms);
  const { seconds } = await shuttle(fleet, SOLO, SOLO_MOVES);
  const among = show('One VM’s failover', seconds, 's', { most: 1.5 * alone, is: '1.5 × its time alone' });
  const idle = await measureIdle(fleet);
  const growth = await measureGrowth(fleet, vms > ONE_GROUP_UP_TO ? groups[0]! : SOLO);

  const browser = await ConsoleBench.open(fleet);
  try {
    const atRest = await browser.measure();
    let searchMs = NaN;
    const { figures, readings } = await measureMass(fleet, groups, async (failover) => {
      const searched = await browser.searchDuring(failover);
      searchMs = searched.searchMs;
      return searched.result;
    });
    show('Console, a search during that planned failover (95th p.)', searchMs, 'ms');
    for (const kind of ['planned', 'unplanned'] as const) {
      const key = `${kind}Seconds` as const;
      const most = (1.2 * vms) / ONE_GROUP_UP_TO;
      if (hundred) show(`Against 100 VMs, ${kind}`, figures[key] / hundred[key], '×', { most });
    }
    return {
      ...figures,
      hundred,
      oneVmSeconds: { alone, among },
      protectOutageSeconds,
      idle,
      megabytes: { ...growth, afterMassOperations: showMemory('after these', readings) },
      console: { ...atRest, searchMs, firstLoadKilobytes },
    };
  } finally {
    await browser.close();
  }
}
