import { isOwnResource } from '@site-recovery/drbd';
import { waitFor } from '@site-recovery/sandbox';
import type { Estate } from './estate';

/** Runs something, and gives every change of a replica's state in DRBD, on any node, meanwhile. */
export async function replicaEventsDuring(estate: Estate, act: () => Promise<unknown>) {
  const machines = Object.values(estate.machines).flat();
  const events: string[] = [];
  const stop = new AbortController();
  const followed = machines.map(async ({ host }) => {
    for await (const line of host.follow('drbdsetup', ['events2', 'all'], stop.signal)) events.push(line);
  });
  try {
    await waitFor(
      'every event stream',
      () => events.filter((line) => line === 'exists -').length === machines.length,
    );
    await act();
  } finally {
    stop.abort();
    await Promise.all(followed);
  }
  // An agent that has just started tests its helper on a resource of its own, at a time that no case controls.
  const isOfReplica = (line: string) => isOwnResource(/name:(\S+)/.exec(line)?.[1] ?? '');
  return events.filter((line) => !line.startsWith('exists') && isOfReplica(line));
}
