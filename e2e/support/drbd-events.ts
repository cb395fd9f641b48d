import { SELF_TEST_RESOURCE } from '@site-recovery/drbd';
import { waitFor, type Machine } from '@site-recovery/sandbox';
import type { Estate } from './estate';

export function machinesOf(estate: Estate) {
  return Object.values(estate.machines).flat();
}

/** `initial` is DRBD's state on these machines now. Until `stop`, `changes` collects every change of it. */
export async function recordDrbd(machines: Machine[]) {
  const initial: string[] = [];
  const changes: string[] = [];
  const stopped = new AbortController();
  const followed = machines.map(async ({ name, host }) => {
    for await (const line of host.follow('drbdsetup', ['events2', 'all'], stopped.signal))
      (line.startsWith('exists') ? initial : changes).push(`${name}: ${line}`);
  });
  const stop = () => (stopped.abort(), Promise.all(followed));
  try {
    await waitFor('every event stream', () =>
      machines.every(({ name }) => initial.includes(`${name}: exists -`)),
    );
  } catch (error) {
    await stop();
    throw error;
  }
  return { initial, changes, stop };
}

/** Runs something, and gives every change of DRBD's state on any node meanwhile. */
export async function drbdChangesDuring(estate: Estate, act: () => Promise<unknown>) {
  const { changes, stop } = await recordDrbd(machinesOf(estate));
  await act().finally(stop);
  // An agent that has just started tests its helper on a resource of its own, at a time that no case controls.
  return changes.filter((line) => !line.split(' ').includes(`name:${SELF_TEST_RESOURCE}`));
}
