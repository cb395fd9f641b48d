import { PlanRun, TestFailover, VirtualMachineInstance, ZONE_CONFIG_MAP } from '@site-recovery/api';
import { ConfigMap } from '@site-recovery/kube';
import { beforeAll, expect, test } from 'vitest';
import { Runs, statesOf } from '../plans';
import { addUsers, kubectlAs } from '../plans/admission';
import { useEstate, type Zone } from '../support';
import { allowHooks, createHook } from '../support/hooks';
import { tsrctl } from '../support/tsrctl';

const vmOf = (name: string) => ({ namespace: 'apps', name });
const groups = [{ name: 'db' }, { name: 'app', dependsOn: ['db'] }];

const estate = useEstate();
const quorum = () => estate.clients.quorum;
let zone: Zone;
let runs: Runs;

beforeAll(async () => {
  zone = await estate.createZone();
  runs = new Runs(estate, zone);
  await quorum().patch(ConfigMap, zone.ref(ZONE_CONFIG_MAP), { data: { drillHoldLimit: '8s' } });
  const created = ['db', 'app', 'mute'].map(async (name) => {
    const vm = await estate.createVm({ name, guest: { noGuestAgent: name === 'mute' } });
    await zone.protect(vm);
    await zone.createGroup(name, [{ ...vm, readyWhen: 'GuestAgent' }]);
  });
  await Promise.all(created);
  await Promise.all([addUsers(estate, zone), allowHooks(estate, zone)]);
});

test('an abort starts what was stopped again, and the next planned run waits for it', async () => {
  await createHook(estate, zone, 'slow', 'db', 'sleep 600', {
    point: 'BeforeSourceStop',
    runOn: ['planned'],
  });
  const run = await runs.request({ type: 'planned', groups, targetCluster: 'cluster2' });
  await runs.waitFor(
    run,
    'to stop app',
    (status) => status.groups?.[1]?.steps?.at(-1)?.name === 'WaitingToMove',
  );
  const next = await runs.request({ type: 'planned', groups, targetCluster: 'cluster2' });
  await runs.waitFor(next, 'to queue', ({ message }) => message?.includes(run.metadata.name));
  await quorum().delete(PlanRun, next);

  const abort = ['patch', `planrun/${run.metadata.name}`, '--type=merge', '-p', '{"spec":{"abort":true}}'];
  expect((await kubectlAs(estate, zone, 'olga', abort)).stderr).toContain('makes failoverrequests');
  await quorum().patch(PlanRun, run, { spec: { abort: true } });
  const status = await runs.waitForEnd(run);
  expect([status.phase, statesOf(status)]).toEqual(['Aborted', { db: 'Aborted', app: 'Aborted' }]);
  await estate.waitForVm(vmOf('app'), 'cluster1');

  await quorum().delete(PlanRun, run);
  await expect.poll(() => runs.failoversOf(run), { timeout: estate.timeoutMs }).toEqual([]);
});

test('deleting one drill of a run removes all its copies', async () => {
  const run = await runs.request({ type: 'drill', groups, cleanupPolicy: 'Manual' });
  await runs.waitFor(run, 'to keep its copies', ({ inspection }) => inspection);
  await quorum().delete(TestFailover, (await runs.drillsOf(run))[0]!);
  await runs.expectCleaned(run);
  expect(await estate.clients.cluster2.list(VirtualMachineInstance)).toEqual([]);
});

test('a failover of one group ends the plan’s drill, and a group that moved and is not up holds others back', async () => {
  const behindMute = [{ name: 'mute' }, { name: 'app', dependsOn: ['mute'] }];
  const drill = await runs.request({ type: 'drill', groups: [...behindMute, { name: 'db' }] });
  await runs.waitFor(drill, 'to pass db', (status) => statesOf(status).db === 'Completed');

  const spec = {
    type: 'unplanned',
    groups: behindMute,
    targetCluster: 'cluster2',
    batchBootTimeoutSeconds: 3,
  } as const;
  expect(statesOf(await runs.run(spec))).toEqual({ mute: 'Failed', app: 'HeldBack' });
  expect(await runs.waitForEnd(drill)).toMatchObject({ phase: 'Aborted' });
  await runs.expectCleaned(drill);

  const again = await runs.run(spec);
  expect(again.groups).toMatchObject([{ state: 'Failed', reason: 'NotUp' }, { state: 'HeldBack' }]);
  expect(again.groups![0]!.operation).toBeUndefined();
});

test('a site is recovered with no plan, and data is given up only for the groups that are named', async () => {
  await estate.fault('link-down');
  for (const name of ['db', 'app']) await estate.waitForWrites(vmOf(name), 10);
  await estate.fault('site-down', 'cluster1');

  const first = await tsrctl(
    estate,
    'recover-site',
    'cluster1',
    '--accept-data-loss-for',
    'db',
    '--yes',
    '-o',
    'json',
  );
  expect(first.exitCode, first.stderr).toBe(1);
  expect(first.stderr).toContain('--accept-data-loss-for app');
  expect(JSON.parse(first.stdout).status).toMatchObject({
    dataLost: true,
    groups: [
      { name: 'app', state: 'Failed', reason: 'WouldLoseData' },
      { name: 'db', state: 'Completed', dataLost: true },
    ],
  });
  const second = await runs.run({
    type: 'unplanned',
    allGroups: true,
    targetCluster: 'cluster2',
    acceptDataLossFor: ['app'],
  });
  expect(statesOf(second)).toEqual({ app: 'Completed' });
});
