import { SELF_TEST_RESOURCE } from '@site-recovery/drbd';
import { waitFor, type Machine } from '@site-recovery/sandbox';
import type { Estate } from './estate';

export function machinesOf(estate: Estate) {
  return Object.values(estate.machines).flat();
}

/** From its return until `stop`, `changes` collects every change of DRBD's state on these machines. */
export async function recordDrbd(machines: Machine[]) {
  const changes: string[] = [];
  const listening = new Set<string>();
  const stopped = new AbortController();
  const followed = machines.map(async ({ name, host }) => {
    for await (const line of host.follow('drbdsetup', ['events2', 'all'], stopped.signal)) {
      if (line === 'exists -') listening.add(name);
      // An agent that has just started tests its helper on a resource of its own, at a time that no case controls.
      const isSelfTest = line.split(' ').includes(`name:${SELF_TEST_RESOURCE}`);
      if (!line.startsWith('exists') && !isSelfTest) changes.push(line);
    }
  });
  await waitFor('every event stream', () => listening.size === machines.length);
  return { changes, stop: () => (stopped.abort(), Promise.all(followed)) };
}

/** Runs something, and gives every change of DRBD's state on any node meanwhile. */
export async function drbdChangesDuring(estate: Estate, act: () => Promise<unknown>) {
  const { changes, stop } = await recordDrbd(machinesOf(estate));
  await act().finally(stop);
  return changes;
}
