import { CLUSTER_IDS, ProtectionGroup } from '@site-recovery/api';
import { Secret } from '@site-recovery/kube';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { first, record, refusal } from '../../console/support/api-client';
import { at, db, namespace, PLANTED, red, routesOf, shop, type ConsoleEstate } from './fixtures';

export function registerAccess({ estate, kubeconfigs, tokens, as, kubectl, newZone }: ConsoleEstate) {
  test('a viewer, and another zone’s admin, can change nothing through any route', async () => {
    const name = (
      await kubectl('get', 'pr', '-n', namespace, '-o=jsonpath={.items[0].metadata.name}')
    ).trim();
    const request = { namespace, name };
    const operation = { namespace, group: 'shop', idempotencyKey: 'not-allowed' };
    const failover = { ...operation, failoverType: 'planned', targetCluster: 'cluster2' };
    const { generation } = (await estate.clients.quorum.get(ProtectionGroup, shop))!.metadata;
    const once = { namespace, idempotencyKey: 'not-allowed' };
    const protectionGroupRef = { name: 'shop' };
    // An edit reads first, so there has to be something to edit.
    const specs = {
      plans: { groups: [protectionGroupRef] },
      hooks: { protectionGroupRef, point: 'AfterCompletion', job: { image: 'none' }, suspend: true },
      schedules: { protectionGroupRef, schedule: '0 3 * * *', timeZone: 'Europe/Berlin', suspend: true },
    };
    const admin = await as('admin');
    for (const [kind, spec] of Object.entries(specs)) await at(admin, kind).create.mutate({ ...shop, spec });
    const newOperations = {
      failovers: failover,
      drills: operation,
      runs: { ...once, type: 'planned', planRef: { name: 'shop' }, targetCluster: 'cluster2' },
      evacuations: { ...once, cluster: 'cluster1', nodeName: 'worker' },
      reseeds: { ...once, vm: db, cluster: 'cluster2' },
      rebuilds: { ...once, cluster: 'cluster2', clusterUID: 'new' },
      verifications: { ...once, vm: db },
      discards: { ...once, vm: db, snapshotName: 'kept' },
    };
    const calls = {
      'zones.testConnection': { namespace, kubeconfig: kubeconfigs.cluster1 },
      'zones.create': newZone(),
      'zones.update': { ...red, generation: 1, displayName: 'Mine' },
      'zones.replaceKubeconfig': { ...red, clusterID: 'cluster1', kubeconfig: kubeconfigs.cluster1 },
      'zones.delete': red,
      'zones.abandonSite': { ...red, site: 'cluster1' },
      'settings.setTunables': { namespace, tunables: { drainTimeout: '1s' } },
      'settings.setLogLevels': { namespace, levels: { level: 'error' } },
      'protections.create': { namespace, vms: [{ ...db, name: 'local' }] },
      'protections.scheduleRestart': request,
      'protections.includeDisks': { ...request, disks: ['more'] },
      'protections.abandonSite': { ...request, site: 'cluster1' },
      'protections.delete': request,
      'groups.create': { namespace, name: 'mine', virtualMachines: [] },
      'groups.update': { ...shop, generation, virtualMachines: [] },
      'groups.delete': shop,
      'drills.cleanUp': shop,
      'runs.cleanUp': shop,
      'hooks.suspend': { ...shop, suspend: false },
      'schedules.suspend': { ...shop, suspend: false },
      ...Object.fromEntries([
        ...Object.entries(newOperations).flatMap(([kind, input]) => [
          [`${kind}.create`, input],
          [`${kind}.abort`, shop],
          [`${kind}.delete`, shop],
        ]),
        ...Object.entries(specs).flatMap(([kind, spec]) => [
          [`${kind}.create`, { namespace, name: 'mine', spec }],
          [`${kind}.update`, { ...shop, generation: 1, spec }],
          [`${kind}.delete`, shop],
        ]),
      ]),
    };
    expect(Object.keys(calls).sort()).toEqual(
      routesOf('mutation')
        .filter((route) => !route.startsWith('session.'))
        .sort(),
    );
    const adminOnly =
      /^(zones|settings|failovers|hooks|evacuations|reseeds|rebuilds|discards)\.|^runs\.create$/;
    for (const user of ['viewer', 'neighbour', 'operator'] as const) {
      const api = await as(user);
      for (const [route, input] of Object.entries(calls)) {
        if (user === 'operator' && !adminOnly.test(route)) continue;
        await expect(at(api, route).mutate(input), `${user} ${route}`).rejects.toMatchObject(
          refusal('FORBIDDEN'),
        );
      }
    }
    for (const kind of Object.keys(specs).reverse()) await at(admin, kind).delete.mutate(shop);
  });

  test('another zone’s admin sees nothing of this one through any route', async () => {
    const api = await as('neighbour');
    for (const route of routesOf('subscription')) {
      expect(await first(record(at(api, route), { namespace })), route).toMatchObject({
        events: [],
        error: refusal('FORBIDDEN'),
      });
      if (route !== 'events.watch')
        expect((await first(record(at(api, route)))).events, route).toEqual([
          { type: 'snapshot', items: [] },
        ]);
    }
    await expect(api.settings.get.query({ namespace })).rejects.toMatchObject(refusal('FORBIDDEN'));
  });

  test('a kubeconfig is replaced only by one that leads to the same cluster', async () => {
    const api = await as('admin');
    const replace = (kubeconfig: string) =>
      api.zones.replaceKubeconfig.mutate({ ...red, clusterID: 'cluster1', kubeconfig });
    await expect(replace(kubeconfigs.cluster2)).rejects.toMatchObject(
      refusal('BAD_REQUEST', 'another cluster'),
    );
    const renewed = parse(kubeconfigs.cluster1);
    renewed.contexts[0].name = renewed['current-context'] = 'renewed';
    await replace(stringify(renewed));
    const secret = await estate.clients.quorum.get(Secret, {
      namespace,
      name: 'site-recovery-cluster1-kubeconfig',
    });
    expect(atob(secret!.data!.kubeconfig!)).toContain('renewed');
  });

  test('no kubeconfig, Secret or cloud-init text reaches a browser or a log', async () => {
    const api = await as('admin');
    const seen = await Promise.all(
      routesOf('subscription').map((route) => first(record(at(api, route), { namespace }))),
    );
    const answers = [
      seen,
      await api.settings.get.query({ namespace }),
      await api.zones.testConnection.mutate({ namespace, kubeconfig: `${kubeconfigs.cluster1}]` }),
    ];
    const shown = JSON.stringify(answers) + (await estate.logs('console'));
    for (const expected of [
      'db-root',
      'drbd-node-agent',
      'drbdVersion',
      'does not parse',
      'Tested a connection',
    ]) {
      expect(shown).toContain(expected);
    }
    const zoneTokens = CLUSTER_IDS.map((id) => parse(kubeconfigs[id]).users[0].user.token);
    for (const secret of [...PLANTED, ...PLANTED.map(btoa), ...zoneTokens, tokens.admin])
      expect(shown).not.toContain(secret);
  });
}
