import { fileURLToPath } from 'node:url';
import { FailoverRequest, RPOEvent, vmKey } from '@site-recovery/api';
import { Lease } from '@site-recovery/kube';
import { tryRun } from '@site-recovery/sandbox';
import { beforeAll, expect, test } from 'vitest';
import { Application, expectFrozen, registerDisasters, UNPLANNED } from '../disasters';
import { useEstate, waitFor } from '../support';

const estate = useEstate();
let app: Application;

beforeAll(async () => {
  const zone = await estate.createZone();
  app = await Application.create(estate, zone, 'shop', [
    { name: 'db', disks: [{}, { mode: 'Filesystem' }] },
    { name: 'web', runStrategy: 'RerunOnFailure' },
  ]);
});

const isAsking = ({ frozen, request, released }: any) =>
  frozen && request && request.number !== released?.number;

function tsrctl(...args: string[]) {
  const program = fileURLToPath(new URL('../../apps/tsrctl/dist/tsrctl.mjs', import.meta.url));
  return tryRun(process.execPath, [
    program,
    '--kubeconfig',
    estate.sandbox.kubeconfigPath,
    '--context',
    'cluster1',
    ...args,
  ]);
}

test('the quorum manager restarts while the active site is dead, and still recovers it', async () => {
  await estate.fault('site-down', 'cluster1');
  await estate.fault('kill', 'quorum-manager');
  const request = await waitFor('the webhooks to be back', () =>
    app.zone.requestFailover(app.name, 'cluster2', UNPLANNED).catch(() => undefined),
  );
  expect((await app.zone.waitForFailover(request!)).status).toMatchObject({
    phase: 'Completed',
    dataLost: false,
  });
  await app.expectWritingAt('cluster2');
  await estate.fault('site-up', 'cluster1');
  await app.expectHealthyAt('cluster2');
});

test('only the active site’s API server is down: an unplanned failover takes over from a planned one, and from the live VMs', async () => {
  await estate.fault('api-down', 'cluster2');
  await app.waitForWrites();
  const planned = await app.zone.requestFailover(app.name, 'cluster1');
  await estate.waitFor('quorum', FailoverRequest, planned, 'to start', ({ status }) => status?.startedAt);

  const { metadata, status } = await app.failover('cluster1', UNPLANNED);
  expect(status?.dataLost).toBe(false);
  expect((await app.zone.waitForFailover(planned)).status).toMatchObject({
    phase: 'Failed',
    message: expect.stringContaining(`${metadata.name} took over`),
  });
  await app.expectWritingAt('cluster1');
  await estate.fault('api-up', 'cluster2');
  await app.expectHealthyAt('cluster1');
});

test('the standby site dies: production goes on', async () => {
  await estate.fault('site-down', 'cluster2');
  await app.waitForDegraded();
  await app.expectWritingAt('cluster1');
  await estate.fault('site-up', 'cluster2');
  await app.expectHealthyAt('cluster1');
});

test('the leading quorum manager hangs, then the link is cut: the other replica grants', async () => {
  const lease = await estate.clients.quorum.get(Lease, app.zone.ref('site-recovery-quorum-manager'));
  const [leader] = lease!.spec!.holderIdentity!.split('_');
  await estate.fault('hang', leader!);
  await estate.fault('link-down');
  await waitFor(
    'both grants',
    () => app.records(),
    (records) => records.every(({ unpairedSince }) => unpairedSince),
  );
  await app.expectWritingAt('cluster1');
  expect((await estate.clients.quorum.get(Lease, lease!))!.spec!.holderIdentity).toBe(
    lease!.spec!.holderIdentity,
  );

  await estate.fault('resume', leader!);
  await estate.fault('link-up');
  await app.expectHealthyAt('cluster1');
});

test('the quorum cluster dies: production goes on; with the link lost too it is frozen, until either returns or force-resume', async () => {
  const frozen = async () => {
    await estate.fault('link-down');
    await app.waitForReplicas('cluster1', 'to freeze and ask', isAsking);
    await expectFrozen(app);
  };
  await estate.fault('site-down', 'quorum');
  await app.expectWritingAt('cluster1');
  expect(await tsrctl('force-resume', '-A', '--reason', 'why not', '--yes')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('nothing to resume'),
  });

  await frozen();
  await estate.fault('link-up');
  await app.expectWritingAt('cluster1');
  await app.waitForReplicas(
    'cluster1',
    'to release',
    ({ request, released }) => request.number === released?.number,
  );

  await frozen();
  const [db, web] = app.vms;
  const reason = 'WAN down; <b>site 2</b> is "idle" $(true)';
  const command = ['force-resume', '-n', db!.namespace, db!.name, '--reason', reason];
  expect(await tsrctl(...command)).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('add --yes'),
  });
  await expectFrozen(app);
  expect(await tsrctl(...command, '--yes')).toMatchObject({
    exitCode: 0,
    stderr: expect.stringContaining('DO NOT fail them over'),
  });
  const { acknowledged } = await estate.writes(web!);
  await estate.waitForWrites(db!, 10);
  expect((await estate.writes(web!)).acknowledged).toBe(acknowledged);

  await estate.fault('site-up', 'quorum');
  await app.expectWritingAt('cluster1');
  const events = () => estate.clients.quorum.list(RPOEvent, { namespace: app.zone.namespace });
  const isOverride = ({ spec }: RPOEvent) => spec.violationReason === 'EmergencyOverride';
  const reported = (await waitFor('the override’s RPOEvent', events, (all) => all.some(isOverride))).filter(
    isOverride,
  );
  expect(reported.map(({ spec }) => spec.message)).toEqual([
    `${vmKey(db!)} was resumed at cluster1 without the witness: ${reason}`,
  ]);

  await estate.fault('link-up');
  await app.expectHealthyAt('cluster1');
  await estate.waitFor(
    'quorum',
    RPOEvent,
    reported[0]!,
    'to be resolved',
    ({ status }) => status?.resolvedAt,
  );
});

test('one member gets a grant just before its group is held, or asks for one just after: none moves, or all do', async () => {
  const one = new Application(estate, app.zone, app.name, [app.vms[0]!]);
  const owners = async () => (await app.records()).map(({ owner }) => owner);
  const heldFailover = async () => {
    const request = await app.zone.requestFailover(app.name, 'cluster2', UNPLANNED);
    await waitFor(
      'both holds',
      () => app.records(),
      (records) => records.every(({ heldBy }) => heldBy),
    );
    return request;
  };

  // While the target's agents hang, the failover stays before its point of no return.
  await app.limitResync('1Ki');
  await estate.fault('hang', 'cluster2/drbd-node-agent');
  await one.disconnect('cluster2');
  await waitFor(
    'the grant',
    () => one.records(),
    ([record]) => record!.unpairedSince,
  );
  await one.waitForWrites(10);
  const refused = await heldFailover();
  await estate.fault('resume', 'cluster2/drbd-node-agent');
  expect((await app.zone.waitForFailover(refused)).status).toMatchObject({
    undo: { reason: 'WouldLoseData' },
  });
  expect(await owners()).toEqual(['cluster1', 'cluster1']);
  await app.limitResync(null);
  await app.expectHealthyAt('cluster1');

  await estate.fault('hang', 'cluster2/drbd-node-agent');
  const moving = await heldFailover();
  await one.disconnect('cluster2');
  await one.waitForReplicas('cluster1', 'to freeze and ask', isAsking);
  await expectFrozen(one);
  await estate.fault('link-down');
  await estate.fault('resume', 'cluster2/drbd-node-agent');
  expect((await app.zone.waitForFailover(moving)).status).toMatchObject({
    phase: 'Completed',
    dataLost: false,
  });
  expect(await owners()).toEqual(['cluster2', 'cluster2']);
  await estate.fault('link-up');
  await app.expectHealthyAt('cluster2');
  await app.failover('cluster1');
  await app.expectHealthyAt('cluster1');
});

registerDisasters(() => app);
