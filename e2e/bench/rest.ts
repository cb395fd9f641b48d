// What the processes use while nothing happens, and whether failovers leave anything in their memory.
import { sleep } from '@site-recovery/kube';
import { requestsBetween, total, type Reading } from '../support/meters';
import { cpuSecondsBetween } from './cost';
import { median, round, show } from './figures';
import type { Fleet } from './fleet';

/** Long enough for everything that a process does once a minute. */
const IDLE_MS = 65_000;
const FAILOVERS = 20;
const MOST_MEGABYTES: Record<string, number> = {
  'quorum-manager': 300,
  'workload-manager': 300,
  'site-recovery-backend': 300,
  'drbd-node-agent': 150,
};

function largestByComponent(figures: { component: string; value: number }[]) {
  const largest: Record<string, number> = {};
  for (const { component, value } of figures) largest[component] = Math.max(largest[component] ?? 0, value);
  return largest;
}

/** The resident memory of each component's largest process, in any of these readings. */
function megabytesIn(readings: Reading[]) {
  const processes = readings.flatMap(({ processes }) => [...processes.values()]);
  return largestByComponent(
    processes.map(({ component, samples }) => ({
      component,
      value: round(total(samples, 'process_resident_memory_bytes') / 1e6, 0),
    })),
  );
}

export function showMemory(when: string, readings: Reading[]) {
  const megabytes = megabytesIn(readings);
  for (const [component, most] of Object.entries(MOST_MEGABYTES))
    show(`Memory ${when}, ${component}`, megabytes[component]!, 'MB', { most });
  return megabytes;
}

export async function measureIdle(fleet: Fleet) {
  const before = await fleet.meters();
  await sleep(IDLE_MS);
  const after = await fleet.meters();
  const cpuPercent = largestByComponent(
    cpuSecondsBetween(before, after).map(({ component, seconds }) => ({
      component,
      value: round((100_000 * seconds) / (after.at - before.at)),
    })),
  );
  const writes = show('Idle, writes but leases', requestsBetween(before, after).allWrites, '', { most: 0 });
  for (const [component, percent] of Object.entries(cpuPercent))
    show(`Idle, ${component}`, percent, '%', { most: 2 });
  return { writes, cpuPercent, megabytes: showMemory('at rest', [before, after]) };
}

/** Moves a group there and back. Gives the median time, and the memory over the first and the last few moves. */
export async function shuttle(fleet: Fleet, group: string, times = FAILOVERS) {
  const [seconds, readings]: [number[], Reading[]] = [[], []];
  for (let index = 0; index < times; index++) {
    seconds.push((await fleet.failOver([group], index % 2 === 0 ? 'cluster2' : 'cluster1')).seconds);
    await fleet.settle(group);
    readings.push(await fleet.meters());
  }
  const few = Math.ceil(times / 4);
  return {
    seconds: median(seconds),
    megabytes: { first: megabytesIn(readings.slice(0, few)), last: megabytesIn(readings.slice(-few)) },
  };
}

export async function measureGrowth(fleet: Fleet, group: string) {
  const { megabytes } = await shuttle(fleet, group);
  for (const component of Object.keys(MOST_MEGABYTES))
    show(
      `Growth over ${FAILOVERS} failovers, ${component}`,
      megabytes.last[component]! - megabytes.first[component]!,
      'MB',
    );
  return megabytes;
}
