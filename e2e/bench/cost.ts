import type { ClusterName } from '@site-recovery/sandbox';
import { requestsBetween, total, type Reading } from '../support/meters';
import { round } from './figures';
import type { Fleet } from './fleet';

const CPU = 'process_cpu_seconds_total';

export function cpuSecondsBetween(before: Reading, after: Reading) {
  return [...after.processes].map(([name, { component, samples }]) => ({
    component,
    seconds: total(samples, CPU) - total(before.processes.get(name)!.samples, CPU),
  }));
}

/** Runs an operation on this many VMs, and adds what it cost. */
export async function withCost<T>(
  fleet: Fleet,
  { vms, clusters }: { vms: number; clusters?: ClusterName[] },
  operate: () => Promise<T>,
) {
  const before = await fleet.meters(clusters);
  const ownCpu = process.cpuUsage();
  const result = await operate();
  const { user, system } = process.cpuUsage(ownCpu);
  const atEnd = await fleet.meters(clusters);

  const cpuSeconds: Record<string, number> = {
    'kube-apiserver': round(total(atEnd.apiServers, CPU) - total(before.apiServers, CPU), 1),
    simulators: round((user + system) / 1e6, 1),
  };
  for (const { component, seconds } of cpuSecondsBetween(before, atEnd))
    cpuSeconds[component] = round((cpuSeconds[component] ?? 0) + seconds, 1);
  const requests = Object.entries(requestsBetween(before, atEnd));
  const requestsPerVm = Object.fromEntries(requests.map(([key, count]) => [key, round(count / vms, 1)]));
  return { ...result, requestsPerVm, cpuSeconds, reading: atEnd };
}
