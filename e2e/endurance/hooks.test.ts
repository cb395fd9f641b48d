import {
  DEFAULT_HOOK_NAMESPACE,
  FailoverRequest,
  findCondition,
  Hook,
  ProtectionGroup,
  VirtualMachineInstance,
  ZONE_CONFIG_MAP,
  type VmRef,
} from '@site-recovery/api';
import { ConfigMap, Job, Pod, RoleBinding, Secret } from '@site-recovery/kube';
import { beforeAll, describe, expect, test } from 'vitest';
import { Drills } from '../drills';
import { Hooks, outcomes } from '../hooks';
import { registerReports } from '../hooks/reports';
import { registerRights } from '../hooks/rights';
import { useEstate, type Zone } from '../support';
import { allowHooks } from '../support/hooks';

const MANAGER = 'quorum-control-plane';
const estate = useEstate();
let zone: Zone;
let drills: Drills;
let shop: Hooks;
let solo: Hooks;
let db: VmRef;
let web: VmRef;
let mail: VmRef;

beforeAll(async () => {
  [zone, db, web, mail] = await Promise.all([
    estate.createZone(),
    estate.createVm({ name: 'db' }),
    estate.createVm({ name: 'web' }),
    estate.createVm({ name: 'mail' }),
  ]);
  const { quorum } = estate.clients;
  await quorum.patch(ConfigMap, zone.ref(ZONE_CONFIG_MAP), {
    data: { drillHoldLimit: '8s', takeoverDelay: '1s' },
  });
  await Promise.all([allowHooks(estate, zone), ...[db, web, mail].map((vm) => zone.protect(vm))]);
  await Promise.all([
    zone.createGroup('shop', [db, { ...web, bootBatch: 2 }]),
    zone.createGroup('solo', [mail]),
  ]);
  await quorum.patch(ProtectionGroup, zone.ref('shop'), { spec: { recoveryTimeTargetSeconds: 600 } });
  await quorum.create(ProtectionGroup, { metadata: zone.ref('idle'), spec: { virtualMachines: [] } });
  drills = new Drills(estate, zone);
  [shop, solo] = [new Hooks(estate, zone, 'shop'), new Hooks(estate, zone, 'solo')];
});

const reasonOf = (failover: FailoverRequest) => findCondition(failover, 'Ready')?.reason;
const instanceOf = (vm: VmRef, site: 'cluster1' | 'cluster2') =>
  estate.clients[site].get(VirtualMachineInstance, vm);

async function ended(group: string, target: string) {
  await zone.waitForGroup(group);
  return zone.waitForFailover(await zone.requestFailover(group, target));
}

describe.concurrent('on groups of their own', () => {
  describe.sequential('rights', () => registerRights(estate, () => zone, 'idle'));

  describe.sequential('two batches', () => {
    test('a drill is verified by a hook beside its copies, and runs no production hook', async () => {
      await estate.clients.cluster2.create(Secret, {
        metadata: { namespace: DEFAULT_HOOK_NAMESPACE, name: 'probe' },
        stringData: { password: 'sesame', other: 'not asked for' },
      });
      const env = [{ name: 'PASSWORD', valueFrom: { secretKeyRef: { name: 'probe', key: 'password' } } }];
      const gate = shop.gate('verify');
      await shop.add('dns', 'true', { point: 'AfterCompletion' });
      await shop.add('warm', 'true', { point: 'AfterBootBatch', runOn: ['drill'] });
      await shop.add('verify', `${gate.script}; [ "$PASSWORD" = sesame ] && echo "$SR_VMS"`, {
        point: 'VerifyDrill',
        job: { env, serviceAccountName: 'default' },
      });
      const drill = await drills.request('shop', { cleanupPolicy: 'Manual' });
      await shop.waitForRun('verify');
      const { testNamespace: namespace, hooks } = await drills.waitFor(drill, 'to exist', () => true);
      const labelSelector = `job-name=${hooks!.at(-1)!.job!.name}`;
      const [pod] = await estate.clients.cluster2.list(Pod, { namespace, labelSelector });
      expect(pod!.spec).toMatchObject({
        automountServiceAccountToken: false,
        securityContext: { runAsNonRoot: true },
      });
      expect(pod!.spec!.volumes).toBeUndefined();
      const secrets = await estate.clients.cluster2.list(Secret, { namespace });
      expect(secrets.map(({ data }) => Object.keys(data!))).toEqual([['PASSWORD']]);
      gate.open();

      const status = await drills.expectSuccess(drill);
      expect(outcomes(status)).toEqual(['warm1 Succeeded', 'warm2 Succeeded', 'verify Succeeded']);
      expect(shop.runs).toEqual(['warm1', 'warm2', 'verify']);
      const copies = await estate.clients.cluster2.list(VirtualMachineInstance, { namespace });
      expect(JSON.parse(status.hooks!.at(-1)!.log!.at(-1)!)).toMatchObject(
        copies.map(({ metadata, status }) => ({
          copyName: metadata.name,
          state: 'Passed',
          address: status!.interfaces![0]!.ipAddress as string,
        })),
      );
      expect(copies).toHaveLength(2);
      await shop.waitForNoJobs(drill);
      await drills.edit(drill, { cleanupPolicy: 'Automatic' });
      await drills.expectCleaned(drill);
    });

    test('a failover runs each point in order at each cluster, and goes past a failure under Continue', async () => {
      await shop.clear();
      const facts = 'echo "$SR_TYPE $SR_GROUP $SR_SOURCE>$SR_TARGET $SR_OPERATION $SR_DATA_LOST"';
      await shop.add('quiesce', 'true', { point: 'BeforeSourceStop', site: 'Source' });
      await shop.add('before', 'echo "$SR_VMS"', { point: 'BeforeBootBatch' });
      await shop.add('check', 'seq 100; echo oops >&2; exit 3', {
        point: 'AfterBootBatch',
        bootBatch: 1,
        onFailure: 'Continue',
        logLines: 3,
      });
      await shop.add('dns', facts, { point: 'AfterCompletion', site: 'Quorum' });
      await shop.add('verify', 'true', { point: 'VerifyDrill' });
      const failover = await ended('shop', 'cluster2');
      const { phase, message, hooks, vmStatuses } = failover.status!;

      expect(phase, message).toBe('Completed');
      expect(message).toContain('Hooks that failed, and were gone past: check (ExitCode).');
      expect(shop.runs).toEqual(['quiesce', 'before1', 'check1', 'before2', 'dns']);
      const [quiesce, before1, check, before2, dns] = hooks!;
      expect(quiesce).toMatchObject({ state: 'Succeeded', cluster: 'cluster1', exitCode: 0 });
      expect(JSON.parse(before1!.log![0]!)).toMatchObject([{ name: 'db', state: 'Promoted' }]);
      expect(check).toMatchObject({
        state: 'Failed',
        cluster: 'cluster2',
        exitCode: 3,
        log: ['99', '100', 'oops'],
      });
      expect(dns).toMatchObject({
        cluster: 'quorum',
        log: [`planned shop cluster1>cluster2 ${failover.metadata.name} false`],
      });
      const [first, second] = vmStatuses!;
      const times = [
        quiesce!.completedAt,
        second!.stoppedAt,
        before1!.completedAt,
        first!.startedAt,
        first!.readyAt,
      ];
      times.push(check!.startedAt, before2!.completedAt, second!.startedAt, second!.readyAt, dns!.startedAt);
      expect(times.toSorted()).toEqual(times);
      await shop.waitForNoJobs(failover);
    });

    test('past the point of no return, Fail fails the failover and skips later hooks, and every VM starts', async () => {
      await shop.clear();
      await shop.add('check', 'exit 1', { point: 'BeforeBootBatch', bootBatch: 1 });
      await shop.add('dns', 'true', { point: 'AfterCompletion' });
      const failover = await ended('shop', 'cluster1');

      expect(failover.status).toMatchObject({
        phase: 'Failed',
        vmStatuses: [{ state: 'Running' }, { state: 'Running' }],
      });
      expect(reasonOf(failover)).toBe('HookFailed');
      expect(outcomes(failover.status)).toEqual(['check1 Failed ExitCode', 'dns Skipped EarlierHookFailed']);
      expect(shop.runs).toEqual(['check1']);
      for (const vm of [db, web]) expect(await estate.writes(vm)).toMatchObject({ lost: 0, dualWriters: 0 });
    });
  });

  describe.sequential('one VM', () => {
    const first = { point: 'BeforeSourceStop' } as const;

    test('before that point, Fail undoes the failover: an exit code, a time-out, or a lack of rights', async () => {
      const running = (await instanceOf(mail, 'cluster1'))!.metadata.uid;
      await solo.add('a-slow', 'sleep 600', { ...first, timeout: '1s', onFailure: 'Continue' });
      await solo.add('b-barred', 'true', { ...first, namespace: 'kube-system', onFailure: 'Continue' });
      await solo.add('c-fatal', 'echo no; exit 7', first);
      const failover = await ended('solo', 'cluster2');

      expect(failover.status!.message).toMatch(
        /^The hook c-fatal failed at BeforeSourceStop\. It exited with 7\..* is not undone: .*c-fatal\.$/,
      );
      expect([failover.status!.phase, reasonOf(failover)]).toEqual(['Failed', 'HookFailed']);
      expect(outcomes(failover.status)).toEqual([
        'a-slow Failed TimedOut',
        'b-barred Failed NotAllowed',
        'c-fatal Failed ExitCode',
      ]);
      expect(solo.runs).not.toContain('b-barred');
      expect((await instanceOf(mail, 'cluster1'))!.metadata.uid).toBe(running);
      await solo.waitForNoJobs(failover);
    });

    test('suspending a hook goes past it, and an abort ends the one that runs', async () => {
      await solo.clear();
      const stuck = await solo.add('a-stuck', solo.gate('never').script, first);
      await solo.add('b-stuck', solo.gate('never').script, first);
      await solo.add('later', 'true', { point: 'AfterCompletion' });
      const request = await zone.requestFailover('solo', 'cluster2');
      await solo.waitForRun('a-stuck');
      await estate.clients.quorum.patch(Hook, stuck, { spec: { suspend: true } });
      await solo.waitForRun('b-stuck');
      await estate.clients.quorum.patch(FailoverRequest, request, { spec: { abort: true } });
      const { status } = await zone.waitForFailover(request);

      expect(status!.phase).toBe('Aborted');
      expect(outcomes(status)).toEqual([
        'a-stuck Cancelled Suspended',
        'b-stuck Cancelled OperationEnded',
        'later Skipped OperationEnded',
      ]);
      await solo.waitForNoJobs(request);
    });

    test('a drill fails with its verify hook', async () => {
      await solo.clear();
      await solo.add('probe', 'echo "HTTP 503"; exit 22', { point: 'VerifyDrill' });
      const status = await drills.expectFailure(
        await drills.request('solo'),
        'HookFailed',
        /The hook probe failed at VerifyDrill/,
      );
      expect(status.hooks).toMatchObject([{ exitCode: 22, log: ['HTTP 503'] }]);
    });
  });
});

test('a drill’s hook is refused once the VMs’ namespace withdraws its consent', async () => {
  await estate.clients.cluster2.delete(RoleBinding, {
    namespace: 'apps',
    name: `hooks-of-${zone.namespace}`,
  });
  const drill = await drills.request('solo');
  await drills.expectFailure(drill, 'HookFailed', /may not create Jobs and read their logs in apps/);
  expect(solo.runs).toEqual(['probe']);
  await drills.expectCleaned(drill);
});

registerReports(estate, () => zone, 'shop');

test('a hook runs once though the manager is killed, even if its Job is deleted meanwhile', async () => {
  await Promise.all([shop.clear(), solo.clear()]);
  const gate = shop.gate('restart');
  await shop.add('kept', gate.script, { point: 'BeforeSourceStop' });
  await solo.add('deleted', solo.gate('never').script, { point: 'BeforeSourceStop' });
  await zone.waitForGroup('shop');
  const [kept, deleted] = await Promise.all([
    zone.requestFailover('shop', 'cluster2'),
    zone.requestFailover('solo', 'cluster2'),
  ]);
  await Promise.all([shop.waitForRun('kept'), solo.waitForRun('deleted')]);
  const { job } = await solo.waitForResult(deleted, 'deleted', 'Running');

  await estate.fault('hang', MANAGER);
  await estate.clients.cluster2.delete(Job, job!);
  await estate.fault('kill', MANAGER);
  expect(outcomes((await zone.waitForFailover(deleted)).status)).toEqual(['deleted Failed JobDeleted']);
  gate.open();
  expect((await zone.waitForFailover(kept)).status).toMatchObject({
    phase: 'Completed',
    hooks: [{ state: 'Succeeded', log: ['waiting', 'through'] }],
  });
  expect([shop.runs, solo.runs]).toEqual([['kept'], ['deleted']]);
});

test('a hook whose site dies is skipped, as are the source’s in the unplanned failover that takes over', async () => {
  await solo.clear();
  await solo.add('quiesce', solo.gate('never').script, {
    point: 'BeforeSourceStop',
    site: 'Source',
    timeout: '1h',
  });
  await solo.add('redirect', 'true', { point: 'AfterCompletion' });
  await solo.add('tidy', 'true', { point: 'AfterCompletion', site: 'Source' });
  await zone.waitForGroup('solo');
  const planned = await zone.requestFailover('solo', 'cluster2');
  await solo.waitForRun('quiesce');
  // A kubelet that loses power before it has reported a container's start runs it again when it is back.
  await estate.waitFor(
    'quorum',
    FailoverRequest,
    planned,
    'to see its hook run',
    ({ status }) => status?.hooks?.[0]?.message === 'It is running.',
  );
  await estate.fault('site-down', 'cluster1');
  expect(await solo.waitForResult(planned, 'quiesce', 'Skipped')).toMatchObject({
    reason: 'SiteLost',
    message: 'cluster1 was lost while it ran, so its result is unknown.',
  });

  const unplanned = await zone.failover('solo', 'cluster2', { failoverType: 'unplanned' });
  expect(outcomes(unplanned.status)).toEqual([
    'quiesce Skipped SiteLost',
    'redirect Succeeded',
    'tidy Skipped SiteLost',
  ]);
  expect(unplanned.status!.message).toContain('Hooks skipped: quiesce (SiteLost), tidy (SiteLost).');
  expect(reasonOf(await zone.waitForFailover(planned))).toBe('Superseded');
  expect(await estate.writes(mail)).toMatchObject({ lost: 0, dualWriters: 0 });

  await estate.fault('site-up', 'cluster1');
  await solo.waitForNoJobs(planned);
  expect(solo.runs).toEqual(['quiesce', 'redirect']);
});
