// How long a guest goes without having a write acknowledged.
import { ProtectionRequest, VirtualMachine, vmKey, type VmRef } from '@site-recovery/api';
import { waitFor } from '@site-recovery/sandbox';
import type { Estate } from '../support/estate';
import type { Zone } from '../support/zone';
import { median, round, show } from './figures';

const SAMPLE_MS = 5;
const TRIES = 3;

/** The longest gap between two writes, in seconds, from the start of `cause` until the guest writes after it. */
export async function longestStall(estate: Estate, vm: VmRef, cause: () => Promise<unknown>) {
  const count = () => estate.sandbox.hardware.acknowledged(vmKey(vm));
  let last = { count: count(), at: performance.now() };
  let longestMs = 0;
  const timer = setInterval(() => {
    if (count() === last.count) return;
    longestMs = Math.max(longestMs, performance.now() - last.at);
    last = { count: count(), at: performance.now() };
  }, SAMPLE_MS);
  try {
    await cause();
    const goal = count() + 2;
    await waitFor(`${vmKey(vm)} to write`, () => last.count >= goal, Boolean, {
      timeoutMs: estate.timeoutMs,
    });
  } finally {
    clearInterval(timer);
  }
  return round(longestMs / 1000);
}

async function protectOnce(estate: Estate, zone: Zone, name: string, size: string) {
  const vm = await estate.createVm({ name, namespace: 'outage', disks: [{ size }] });
  const request = zone.requestRef(vm);
  const seconds = await longestStall(estate, vm, async () => {
    await zone.requestProtection(vm);
    await estate.waitFor('quorum', ProtectionRequest, request, 'to have restarted its VM', ({ status }) =>
      ['Syncing', 'ReadyToActivate', 'Activating', 'Protected'].includes(status?.phase ?? ''),
    );
  });
  await estate.clients.quorum.delete(ProtectionRequest, request);
  await estate.waitForGone('quorum', ProtectionRequest, request);
  await estate.clients.cluster1.delete(VirtualMachine, vm);
  return seconds;
}

export async function measureProtectOutage(estate: Estate, zone: Zone) {
  const [small, large]: [number[], number[]] = [[], []];
  for (let index = 0; index < TRIES; index++) {
    small.push(await protectOnce(estate, zone, `small-${index}`, '1Gi'));
    large.push(await protectOnce(estate, zone, `large-${index}`, '1Ti'));
  }
  return {
    gibibyte: show('Outage while being protected, 1 GiB', median(small), 's'),
    tebibyte: show('Outage while being protected, 1 TiB', median(large), 's'),
  };
}
