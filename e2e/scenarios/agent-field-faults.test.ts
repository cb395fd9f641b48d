// Faults that other products have had, against the agent's reconciler on two simulated machines.
import { DEFAULT_STORAGE } from '@site-recovery/api';
import { dataVolumeName, resourceFolder } from '@site-recovery/drbd';
import { describe, it } from 'vitest';
import { watchKernel } from './test/agent-flows';
import { newPair, SAFE } from './test/agent-pair';
import { RESOURCE } from './test/agent-site';

describe('an agent', { concurrent: true }, () => {
  it.for(['with', 'without'])(
    'does not trust old metadata over a replica that is made anew, %s its own notes',
    async (notes, context) => {
      const pair = await newPair(context);
      const { a, b } = pair;
      await pair.protect();
      await pair.stopVm(a);
      await b.losePower();
      await b.machine.powerOn();
      await b.shell('lvremove', '--yes', `${DEFAULT_STORAGE.volumeGroup}/${dataVolumeName(RESOURCE, 0)}`);
      if (notes === 'without') await b.machine.host.remove(resourceFolder(RESOURCE));
      const events = watchKernel(b);
      await b.boot();
      await pair.paired();

      const states = events.flatMap((line) => / device .*volume:0 .*\bdisk:(\w+)/.exec(line)?.[1] ?? []);
      context.expect(states.find((state) => !['Diskless', 'Attaching'].includes(state))).toBe('Inconsistent');
      await pair.plannedFailover(a, b);
      context.expect(await pair.writes()).toMatchObject(SAFE);
    },
  );

  it('reports the sector size of a volume whose spec has none, and makes no replica with another', async (context) => {
    const pair = await newPair(context);
    const { b } = pair;
    await pair.protect();
    await pair.reports(b, (status) => status.volumes?.every(({ sectorBytes }) => sectorBytes === 512));

    await b.losePower();
    await b.machine.powerOn();
    await b.shell('lvremove', '--yes', `${DEFAULT_STORAGE.volumeGroup}/${dataVolumeName(RESOURCE, 0)}`);
    (b.machine as any).chassis.volumeGroup.sectorBytes = 4096;
    b.orderVolume(0, { sectorBytes: 512 });
    await b.boot();
    await pair.reports(b, (status) => status.problem?.includes('has 4096-byte sectors'));
    context.expect(await b.volumeNames()).not.toContain(dataVolumeName(RESOURCE, 0));
  });

  it('starts nothing on a node that has come back with DRBD 8.4, and goes on once it has 9', async (context) => {
    const pair = await newPair(context);
    const { a, b } = pair;
    await pair.protect();
    await b.losePower();
    b.drbdVersion = '8.4.11';
    await b.boot();
    await pair.reports(b, (status) => status.problem?.includes('has loaded DRBD 8.4.11. Load DRBD 9'));
    context.expect(b.status?.usable).toBe('No');
    context.expect(await b.shell('drbdsetup', 'events2', '--now', 'all')).toBe('exists -\n');

    await b.losePower();
    b.drbdVersion = undefined;
    await b.boot();
    await pair.paired();
    await pair.plannedFailover(a, b);
    context.expect(await pair.writes()).toMatchObject(SAFE);
  });
});
