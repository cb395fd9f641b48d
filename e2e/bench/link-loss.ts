import { DRBDResource, sameTicket, type ClusterId } from '@site-recovery/api';
import { keyOf } from '@site-recovery/kube';
import { round } from './figures';
import type { Fleet } from './fleet';
import { follow } from './follow';

/** DRBD's `ping-int` and `ping-timeout`: how long it takes to miss its peer, with guests stalled all the while. */
const DETECTION_SECONDS = 3;

/** Cuts the link. Gives the seconds from DRBD's noticing until the last VM's grant is at its site. */
export async function cutLink({ estate, vms }: Fleet, active: ClusterId) {
  const resources = await follow(estate.clients[active], DRBDResource);
  const oldGrants = new Map(vms.map((vm) => [keyOf(vm), resources.cache.get(vm)!.spec.grant]));
  const cutAt = performance.now();
  await estate.fault('link-down');
  await resources.until((changed) => {
    if (changed?.spec.grant && !sameTicket(changed.spec.grant, oldGrants.get(keyOf(changed))))
      oldGrants.delete(keyOf(changed));
    return oldGrants.size === 0;
  });
  resources.stop();
  return { seconds: round((performance.now() - cutAt) / 1000 - DETECTION_SECONDS, 3) };
}
