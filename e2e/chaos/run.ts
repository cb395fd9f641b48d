import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  DRBDResource,
  FailoverRequest,
  otherCluster,
  ProtectionGroup,
  ZONE_CONFIG_MAP,
  type ClusterId,
} from '@site-recovery/api';
import { ApiError, ConfigMap } from '@site-recovery/kube';
import { waitFor, type Fault } from '@site-recovery/sandbox';
import { Application } from '../disasters/application';
import type { Estate } from '../support';
import { isAccountedFor, outcomeOf, type Disturbance } from './causes';
import { planRounds, type Action } from './plan';

/** Short, so that failovers run out of time as well as succeed. */
const TUNABLES = {
  checkTimeout: '3s',
  drainTimeout: '10s',
  roleChangeTimeout: '10s',
  batchBootTimeout: '10s',
  rollbackTimeout: '10s',
  takeoverDelay: '2s',
};

const MENDS: Record<string, string> = {
  'link-down': 'link-up',
  'site-down': 'site-up',
  'api-down': 'api-up',
  isolate: 'rejoin',
};
/** A group's status may still be from before a fault for this long. */
const NOTICED_WITHIN_MS = 10_000;

/** Random faults and failovers, none with consent to lose data. It rejects at the first broken promise. */
export async function runChaos(estate: Estate, seed: number, rounds: number, say: (line: string) => void) {
  const zone = await estate.createZone('dr-chaos');
  const { quorum } = estate.clients;
  await quorum.patch(ConfigMap, zone.ref(ZONE_CONFIG_MAP), { data: TUNABLES });
  const apps = await Promise.all([
    Application.create(estate, zone, 'shop', [
      { name: 'db', disks: [{}, { mode: 'Filesystem' }] },
      { name: 'web', runStrategy: 'RerunOnFailure' },
    ]),
    Application.create(estate, zone, 'mail', [{ name: 'imap', cluster: 'cluster2' }]),
  ]);
  const appNamed = (group: string) => apps.find(({ name }) => name === group)!;
  const failovers = () => quorum.list(FailoverRequest, { namespace: zone.namespace });
  const unpowered = new Set<string>();
  const disturbances: Disturbance[] = [];
  const now = () => new Date().toISOString();
  const disturb = (
    name: string,
    subject?: string,
    { lasts = false, group = undefined as string | undefined } = {},
  ) => disturbances.push({ name, subject, group, from: now(), mendedAt: lasts ? undefined : now() });

  function noteFault([name, subject]: Fault) {
    const mended = disturbances.find(
      (each) => !each.mendedAt && MENDS[each.name] === name && each.subject === subject,
    );
    if (mended) mended.mendedAt = now();
    else disturb(name, subject, { lasts: name in MENDS });
  }

  /** Faults that were mended a while ago are over once nothing is left of them. */
  async function noteRecovery() {
    const open = disturbances.filter(({ until }) => !until);
    const old = open.filter(({ mendedAt }) => Date.parse(mendedAt ?? '') < Date.now() - NOTICED_WITHIN_MS);
    if (old.length === 0 || open.some(({ mendedAt }) => !mendedAt)) return;
    const groups = await quorum.list(ProtectionGroup, { namespace: zone.namespace });
    if (!groups.every(({ status }) => status?.checks?.every(({ result }) => result === 'pass'))) return;
    for (const each of old) each.until = now();
  }

  /** A request may well be refused: the group is there already, it is too late, or no webhook is up. */
  async function ask(request: () => Promise<unknown>) {
    if (unpowered.has('quorum')) return 'the quorum cluster is down';
    return request().then(
      () => 'accepted',
      (error) => (error instanceof ApiError ? 'refused' : Promise.reject(error)),
    );
  }

  /** Only a standby's disk, and only where the active one is whole: two failed disks are beyond any promise. */
  async function detach(app: Application, site: ClusterId) {
    const resources = await Promise.all(app.vms.map((vm) => estate.clients[site].get(DRBDResource, vm)));
    const idle = (await failovers()).every(({ status }) => status?.completedAt);
    const isStandby = resources.every(
      (resource) =>
        resource?.spec.owner !== site &&
        resource?.status?.replica?.volumes?.every(
          ({ disk, peerDisk }) => disk === 'UpToDate' && peerDisk === 'UpToDate',
        ),
    );
    if (!idle || !isStandby) return 'not a settled standby';
    disturb('detach', site, { group: app.name });
    return app.detachDisks(site).then(() => 'detached');
  }

  async function converge() {
    const wait = { timeoutMs: 2 * estate.timeoutMs };
    const open = async () =>
      (await failovers())
        .filter(({ status }) => !status?.completedAt)
        .map(({ metadata, status }) => [metadata.name, status?.message]);
    await waitFor('every failover to end', open, (names) => names.length === 0, wait);
    for (const app of apps) {
      // A member with no usable copy is left behind by an unplanned failover, so a group may have been split.
      await app.waitForGroup(
        'to be paired',
        ({ members, checks }) =>
          members?.every(({ paired }) => paired) && checks?.every(({ result }) => result === 'pass'),
      );
      const owners = (await app.records()).map(({ owner }) => owner);
      if (new Set(owners).size > 1)
        await waitFor('the group to be joined', () => app.failover(owners[0]!).catch(() => undefined));
      await app.expectHealthyAt(owners[0]!);
    }
    for (const each of disturbances) each.until ??= now();
    return 'converged';
  }

  function perform(action: Action) {
    switch (action.type) {
      case 'fault': {
        const [name, subject = ''] = action.fault;
        noteFault(action.fault);
        if (name === 'site-down') unpowered.add(subject);
        if (name === 'site-up') unpowered.delete(subject);
        const absent = (error: Error) =>
          name === 'kill' && error.message.startsWith('Nothing named')
            ? 'not running'
            : Promise.reject(error);
        return estate.fault(...action.fault).then(() => 'done', absent);
      }
      case 'failover':
        return ask(async () => {
          const [record] = await appNamed(action.group).records();
          const target = action.target === 'standby' ? otherCluster(record!.owner) : action.target;
          const { metadata } = await zone.requestFailover(action.group, target, {
            failoverType: action.failoverType,
          });
          if (action.failoverType === 'unplanned')
            disturb('unplanned failover', metadata.name, { group: action.group });
        });
      case 'abort':
        return ask(async () => {
          const open = (await failovers()).find(({ status }) => !status?.completedAt);
          if (open) await quorum.patch(FailoverRequest, open, { spec: { abort: true } });
        });
      case 'detach':
        return detach(appNamed(action.group), action.site);
      case 'calm':
        return converge();
    }
  }

  for (const [index, { action, pauseMs }] of planRounds(seed, rounds).entries()) {
    const result = await perform(action);
    say(
      `${new Date().toISOString()} ${String(index + 1).padStart(4)} ${Object.values(action).flat().join(' ')}: ${result}`,
    );
    await sleep(pauseMs);
    for (const app of apps) await app.expectPromisesKept();
    await noteRecovery();
  }

  const ended = await failovers();
  assert.deepEqual(
    ended.filter(({ status }) => status?.dataLost),
    [],
  );
  const unexplained = ended.filter((failover) => !isAccountedFor(failover, ended, disturbances));
  assert.deepEqual(
    unexplained.map(
      (it) => `${it.status!.completedAt} ${it.spec.failoverType} ${outcomeOf(it)}: ${it.status!.message}`,
    ),
    [],
  );
  const outcomes: Record<string, number> = {};
  for (const outcome of ended.map(outcomeOf)) outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
  const acknowledged = (await Promise.all(apps.map((app) => app.acknowledged())))
    .flat()
    .reduce((a, b) => a + b);
  return { seed, rounds, failovers: outcomes, acknowledged };
}
