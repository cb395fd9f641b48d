// The two times that DRBD itself decides, on real kernels.
import { ProtectionGroup } from '@site-recovery/api';
import type { Estate } from '../support/estate';
import { isTrue } from '../support/objects';
import { show } from './figures';
import { longestStall } from './outage';

const GROUP = 'lab';

export async function measureLab(estate: Estate) {
  estate.timeoutMs = 240_000;
  const zone = await estate.createZone();
  const vm = await estate.createVm({ name: 'writer', disks: [{ size: '32Mi' }] });
  await zone.protect(vm);
  await zone.createGroup(GROUP, [vm]);

  const linkCut = await longestStall(estate, vm, async () => {
    await estate.fault('link-down');
    const isBehind = (group: ProtectionGroup) => !isTrue(group, 'Protected');
    await estate.waitFor('quorum', ProtectionGroup, zone.ref(GROUP), 'to be behind', isBehind);
  });
  show('Write stall on a link cut', linkCut, 's');
  await estate.fault('link-up');
  await zone.waitForGroup(GROUP, 'Protected');
  await zone.waitForGroup(GROUP);

  const powerLoss = await longestStall(estate, vm, async () => {
    await estate.fault('site-down', 'cluster1');
    await zone.failover(GROUP, 'cluster2', { failoverType: 'unplanned' });
  });
  show('Power loss to the first write at the other site', powerLoss, 's');

  const { lost, dualWriters } = await estate.writes(vm);
  if (lost > 0 || dualWriters > 0)
    throw new Error(`${lost} writes were lost, with ${dualWriters} double writers.`);
  return { linkCutStallSeconds: linkCut, powerLossToFirstWriteSeconds: powerLoss };
}
