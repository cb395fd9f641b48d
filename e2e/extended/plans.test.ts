import {
  DrillSchedule,
  FailoverRequest,
  Hook,
  PlanRun,
  RecoveryPlan,
  TestFailover,
  VirtualMachine,
  ZONE_CONFIG_MAP,
  type DrillScheduleStatus,
} from '@site-recovery/api';
import { ConfigMap, Secret } from '@site-recovery/kube';
import { beforeAll, expect, test } from 'vitest';
import { expectStartedInOrder, Runs, statesOf } from '../plans';
import { addUsers, kubectlAs, registerAdmission } from '../plans/admission';
import { scrape } from '../scenarios/test/monitoring';
import { isTrue, useEstate, vmManifest, type Zone } from '../support';
import { allowHooks, createHook } from '../support/hooks';
import { tsrctl } from '../support/tsrctl';

/** One VM a group. Two have one name, and so have their Secrets. */
const VMS = {
  dns: { namespace: 'east', name: 'dns' },
  db: { namespace: 'east', name: 'main' },
  app: { namespace: 'west', name: 'main' },
  web: { namespace: 'west', name: 'web' },
  wiki: { namespace: 'west', name: 'wiki' },
};
const planRef = { name: 'shop' };

const estate = useEstate();
const quorum = () => estate.clients.quorum;
let zone: Zone;
let runs: Runs;

async function succeed(...args: string[]) {
  const { exitCode, stdout, stderr } = await tsrctl(estate, ...args, '--yes');
  expect(exitCode, stdout + stderr).toBe(0);
  return stdout;
}

async function expectNoWriteLost() {
  for (const vm of Object.values(VMS))
    expect(await estate.waitForWrites(vm), vm.name).toMatchObject({ lost: 0, dualWriters: 0 });
}

function waitForPlanAt(site: string) {
  return estate.waitFor('quorum', RecoveryPlan, zone.ref('shop'), `to be ready at ${site}`, (plan) => {
    return isTrue(plan, 'FailoverReady') && plan.status?.activeCluster === site;
  });
}

async function waitForSchedule(name: string, goal: string, holds: (status: DrillScheduleStatus) => unknown) {
  const ref = zone.ref(name);
  return (await estate.waitFor('quorum', DrillSchedule, ref, goal, ({ status }) => status && holds(status)))
    .status!;
}

beforeAll(async () => {
  zone = await estate.createZone();
  runs = new Runs(estate, zone);
  await quorum().patch(ConfigMap, zone.ref(ZONE_CONFIG_MAP), { data: { drillHoldLimit: '8s' } });
  for (const namespace of ['east', 'west']) {
    await estate.createNamespace(namespace);
    const stringData = { userdata: `#cloud-config of ${namespace}` };
    await estate.clients.cluster1.create(Secret, { metadata: { namespace, name: 'init' }, stringData });
  }
  const groups = Object.entries(VMS).map(async ([group, vm]) => {
    const manifest: any = vmManifest({ ...vm, guest: { bootSeconds: 0.5 } });
    manifest.spec.template.spec.volumes.push({
      name: 'init',
      cloudInitNoCloud: { secretRef: { name: 'init' } },
    });
    await estate.clients.cluster1.create(VirtualMachine, manifest);
    await estate.waitForVm(vm, 'cluster1');
    await zone.protect(vm);
    await zone.createGroup(group, [vm]);
  });
  await Promise.all([...groups, addUsers(estate, zone), allowHooks(estate, zone, ['east', 'west'])]);
  await succeed('plan', 'create', 'shop', 'web:app,dns', 'app:db', 'db:dns', 'dns', 'wiki');

  // It waits for the next minute while the first cases run.
  await createHook(estate, zone, 'check', 'dns', 'echo resolves in $SR_TEST_NAMESPACE', {
    point: 'VerifyDrill',
  });
  await succeed('plan', 'create', 'core', 'dns');
  await waitForPlanAt('cluster1');
  const spec = { planRef: { name: 'core' }, schedule: '* * * * *', timeZone: 'Europe/Berlin' };
  const schedule = { kind: 'DrillSchedule', metadata: { name: 'core' }, spec };
  const created = await kubectlAs(estate, zone, 'olga', ['create', '-f', '-'], schedule);
  expect(created.exitCode, created.stderr).toBe(0);
});

registerAdmission(estate, () => zone);

test('a plan rolls up its groups’ readiness', async () => {
  const { status } = await waitForPlanAt('cluster1');
  expect(status).toMatchObject({ groupCount: 5, vmCount: 5 });
  expect(status!.groups!.map(({ stage, name }) => `${stage} ${name}`).join()).toBe(
    '1 dns,1 wiki,2 db,3 app,4 web',
  );
  expect(await succeed('plan', 'show', 'shop')).toMatch(/^4 +web +app, dns +1 +cluster1 +pass/m);
});

test('a plan’s drill boots its groups in order in one namespace, and removes them as one', async () => {
  await succeed('plan', 'create', 'front', 'db', 'app:db', 'web:db');
  const run = JSON.parse(await succeed('plan', 'drill', 'front', '--keep', '-o', 'json'));
  const status = await runs.waitFor(run, 'to keep its copies', ({ inspection }) => inspection);
  expect(status, status.message).toMatchObject({ phase: 'Completed', targetCluster: 'cluster2' });
  expectStartedInOrder(status);

  const namespace = status.testNamespace!;
  const copies = await estate.clients.cluster2.list(VirtualMachine, { namespace });
  const secretOf = async ({ metadata, spec }: any) => {
    const { name } = spec.template.spec.volumes.at(-1).cloudInitNoCloud.secretRef;
    const secret = await estate.clients.cluster2.get(Secret, { namespace, name });
    return `${metadata.name}: ${atob(secret!.data!.userdata!)}`;
  };
  expect(await Promise.all(copies.map(secretOf))).toEqual([
    'main-east: #cloud-config of east',
    'main-west: #cloud-config of west',
    'web: #cloud-config of west',
  ]);
  await succeed('plan', 'clean-up', run.metadata.name);
  await runs.expectCleaned(run);
  expect(await succeed('plan', 'list')).toMatch(/^front +3 +3 +cluster1 +\d/m);
});

test('a schedule makes up for downtime once, never overlaps, and keeps a short history', async () => {
  await createHook(estate, zone, 'broken', 'wiki', 'exit 3', { point: 'VerifyDrill' });
  await succeed('schedule', 'create', 'wiki', '--group', 'wiki', '--cron', '@yearly', '--history', '1');
  const { nextScheduleTime } = await waitForSchedule('wiki', 'to be set', (it) => it.nextScheduleTime);
  const newYear = new Date(nextScheduleTime!).getUTCFullYear() - 1;
  const dueAt = (year: number, minute: number) => new Date(Date.UTC(year, 0, 1, 0, minute)).toISOString();
  const owe = (time: string) =>
    quorum().patch(
      DrillSchedule,
      zone.ref('wiki'),
      { status: { nextScheduleTime: time } },
      { subresource: 'status' },
    );

  await owe(dueAt(newYear - 3, 0));
  const first = await waitForSchedule('wiki', 'to catch up', ({ active }) => active);
  expect(first).toMatchObject({ lastScheduleTime: dueAt(newYear, 0), history: [{ name: first.active }] });
  const keep = (cleanupPolicy: 'Manual' | 'Automatic') =>
    quorum().patch(TestFailover, zone.ref(first.active!), { spec: { cleanupPolicy } });
  await keep('Manual');
  await owe(dueAt(newYear, 1));
  expect(await waitForSchedule('wiki', 'to miss one', ({ missed }) => missed)).toMatchObject({
    missed: { reason: 'StillRunning' },
    history: [{ name: first.active }],
  });
  expect(await succeed('schedule', 'list')).toMatch(
    /^wiki +group wiki +@yearly +UTC .*(Overdue|DrillFailed): /m,
  );
  await keep('Automatic');
  await waitForSchedule('wiki', 'to be idle', ({ active }) => !active);

  await owe(dueAt(newYear, 2));
  const last = await waitForSchedule('wiki', 'to drop its first drill', ({ history }) => {
    return history![0]!.name !== first.active && history!.length === 1;
  });
  expect([last.lastResult, last.missed]).toEqual(['Failed', undefined]);
  await expect
    .poll(() => quorum().get(TestFailover, zone.ref(first.active!)), { timeout: estate.timeoutMs })
    .toBeUndefined();
  await succeed('schedule', 'suspend', 'wiki');
  expect(await succeed('schedule', 'resume', 'wiki')).toContain(`1 Jan ${newYear + 1}`);
});

test('a scheduled drill fires, is verified by a hook, cleans up and leaves a report', async () => {
  await waitForSchedule('core', 'to fire', ({ lastScheduleTime }) => lastScheduleTime);
  await succeed('schedule', 'suspend', 'core');
  const core = await waitForSchedule('core', 'to be idle', (it) => !it.nextScheduleTime && !it.active);
  expect(core.lastResult).toBe('Succeeded');

  const { name } = core.history![0]!;
  const run = (await quorum().get(PlanRun, zone.ref(name)))!;
  await runs.expectCleaned(run);
  const log = `resolves in ${run.status!.testNamespace}`;
  expect(run.status).toMatchObject({
    requestedBy: 'olga',
    groups: [{ hooks: [{ state: 'Succeeded', log: [log] }] }],
  });
  expect((await runs.drillsOf(run))[0]!.status!.requestedBy).toBe('olga');
  expect(await succeed('schedule', 'show', 'core')).toContain(name);
  expect(await succeed('report', name, '-o', 'json')).toContain(log);

  const metrics = (await scrape(quorum(), zone.namespace)).join('');
  expect(metrics).toContain('site_recovery_schedule_last_drill_failed{schedule="wiki"} 1');
  expect(metrics).toContain('site_recovery_schedule_last_drill_failed{schedule="core"} 0');
  const resume = ['patch', 'drillschedule/core', '--type=merge', '-p', '{"spec":{"suspend":false}}'];
  expect((await kubectlAs(estate, zone, 'vera', resume)).stderr).toContain('makes testfailovers');
});

test('a planned run stops from the top, and a failed group holds back only its dependants', async () => {
  const hook = await createHook(estate, zone, 'veto', 'db', 'exit 1', { point: 'BeforeSourceStop' });
  const status = await runs.run({ type: 'planned', planRef, targetCluster: 'cluster2' });
  expect(statesOf(status), status.message).toEqual({
    dns: 'Completed',
    wiki: 'Completed',
    db: 'Failed',
    app: 'HeldBack',
    web: 'HeldBack',
  });
  expect(status).toMatchObject({ phase: 'Failed', progress: '2/5', dataLost: false });
  const stopped = (group: string) =>
    status.groups!.find(({ name }) => name === group)!.vmStatuses![0]!.stoppedAt!;
  expect([stopped('web') < stopped('app'), stopped('app') < stopped('dns')]).toEqual([true, true]);
  for (const vm of [VMS.db, VMS.app, VMS.web]) await estate.waitForVm(vm, 'cluster1');
  await expect(runs.request({ type: 'drill', planRef })).rejects.toThrow('copies all run at one site');
  await quorum().delete(Hook, hook);
});

test('the next run skips what has moved', async () => {
  const { status } = JSON.parse(await succeed('plan', 'run', 'shop', '--to', 'cluster2', '-o', 'json'));
  expect(statesOf(status)).toEqual({
    dns: 'AlreadyThere',
    wiki: 'AlreadyThere',
    db: 'Completed',
    app: 'Completed',
    web: 'Completed',
  });
  expectStartedInOrder(status);
  await expectNoWriteLost();
});

/** A planned run back to cluster1, in which web has stopped, app is held by a hook, and db still runs. */
async function stallPlannedRun() {
  await waitForPlanAt('cluster2');
  const groups = [{ name: 'db' }, { name: 'app', dependsOn: ['db'] }, { name: 'web', dependsOn: ['app'] }];
  const run = await runs.request({ type: 'planned', groups, targetCluster: 'cluster1' });
  await runs.waitFor(run, 'to stop web', (it) => it.groups?.[2]?.steps?.at(-1)?.name === 'WaitingToMove');
  return run;
}

test('an abort starts what a planned run has stopped', async () => {
  await createHook(estate, zone, 'slow', 'app', 'sleep 600', {
    point: 'BeforeSourceStop',
    runOn: ['planned'],
  });
  const run = await stallPlannedRun();
  await succeed('abort', run.metadata.name);
  expect(statesOf(await runs.waitForEnd(run))).toEqual({ db: 'Aborted', app: 'Aborted', web: 'Aborted' });
  await estate.waitForVm(VMS.web, 'cluster2');
});

test('after a power loss in a planned run, one run recovers all in order, though the manager is killed', async () => {
  const planned = await stallPlannedRun();
  await estate.fault('site-down', 'cluster2');
  const run = JSON.parse(await succeed('recover-site', 'cluster2', '--no-wait', '-o', 'json'));
  expect(run.spec).toMatchObject({ type: 'unplanned', planRef });
  await runs.waitFor(run, 'to reach db', (status) => (statesOf(status).db ?? 'Waiting') !== 'Waiting');
  await estate.fault('kill', 'quorum-manager');
  expect((await quorum().get(PlanRun, run))!.status!.phase).toBe('InProgress');

  const status = await runs.waitForEnd(run);
  expect(status, status.message).toMatchObject({ phase: 'Completed', progress: '5/5', dataLost: false });
  expectStartedInOrder(status);
  const [dns, wiki] = status.groups!;
  expect(wiki!.startedAt! < dns!.completedAt!, 'independent groups go in parallel').toBe(true);
  await expectNoWriteLost();
  expect(await runs.waitForEnd(planned)).toMatchObject({ phase: 'Failed', progress: '0/3' });
  expect(await succeed('follow', run.metadata.name)).toMatch(/web.*Completed/);

  const failovers = await runs.failoversOf(run);
  expect(failovers.map((it) => it.status!.requestedBy)).toEqual(Array(5).fill(status.requestedBy));
  const reference = `planrun/${run.metadata.name}`;
  for (const args of [
    ['delete', reference],
    ['patch', reference, '--type=merge', '-p', '{"metadata":{"labels":{"a":"b"}}}'],
  ])
    expect((await kubectlAs(estate, zone, 'olga', args)).stderr).toContain('makes failoverrequests');

  for (const failover of failovers) await quorum().delete(FailoverRequest, failover);
  expect((await quorum().get(PlanRun, run))!.status).toEqual(status);
  const report = JSON.parse(await succeed('report', reference, '-o', 'json'));
  expect(report).toMatchObject({ result: 'Succeeded', data: 'NoneLost' });
  expect(Object.fromEntries(report.groups.map(({ name, vms }: any) => [name, vms[0]]))).toMatchObject(VMS);
});
