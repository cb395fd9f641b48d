import {
  DRBDNode,
  DRBDResource,
  ProtectionRequest,
  ProtectionZone,
  replicationSecretName,
} from '@site-recovery/api';
import { DaemonSet, Deployment, Secret, ValidatingWebhookConfiguration } from '@site-recovery/kube';
import { describe, expect, test } from 'vitest';
import { Zone, type Estate } from '../../support';
import { zoneActions } from './actions';
import { agent, atSite, disks, here, link, namespace, quorumManager, zone, zoneManifest } from './fixtures';

export function registerRemoving(estate: Estate) {
  const { kubectl, apply, zoneReports, expectWebhookToAnswer, linkSecrets } = zoneActions(estate);

  describe('a zone with disks at a site', () => {
    test('keeps running when it is deleted', async () => {
      await estate.clients.quorum.delete(ProtectionZone, zone);
      await zoneReports('ZoneInUse', /cluster1 still has its DRBDResource apps\/survivor/);
      await expectWebhookToAnswer();
    });

    test('is rebuilt from its manifest with the other site away, and keeps its replication secret', async () => {
      const { quorum, cluster1 } = estate.clients;
      const before = await linkSecrets();
      await quorum.patch(ProtectionZone, zone, { metadata: { finalizers: null } });
      await estate.waitForGone('quorum', Secret, here(link));
      await estate.waitForGone('quorum', Deployment, quorumManager);
      await estate.fault('api-down', 'cluster2');

      await apply(zoneManifest());
      await estate.waitFor(
        'quorum',
        Deployment,
        quorumManager,
        'to be ready',
        (it) => it.status?.availableReplicas === 2,
      );
      expect((await zoneReports('ClusterUnreachable')).status?.phase).toBe('Degraded');
      await estate.fault('api-up', 'cluster2');
      await zoneReports('Available');
      expect(await linkSecrets()).toEqual(before);

      await cluster1.delete(DRBDResource, disks);
      await estate.waitForGone('cluster1', DRBDResource, disks);
    });
  });

  describe('two zones on the same clusters', () => {
    test('each protect a VM of their own, and neither takes the other’s', async () => {
      const [host, guest] = [new Zone(estate, namespace), await estate.createZone('dr-guest')];
      const [ours, theirs] = await Promise.all([
        estate.createVm({ name: 'ours' }),
        estate.createVm({ name: 'theirs' }),
      ]);
      await Promise.all([host.protect(ours), guest.protect(theirs)]);

      await host.requestProtection(theirs);
      const { status } = await host.waitForProtection(theirs, 'Failed');
      expect(status!.message).toContain('the zone in dr-guest already protects apps/theirs');

      const requests = [host.requestRef(ours), host.requestRef(theirs), guest.requestRef(theirs)];
      for (const request of requests) await estate.clients.quorum.delete(ProtectionRequest, request);
      for (const request of requests) await estate.waitForGone('quorum', ProtectionRequest, request);
      for (const vm of [ours, theirs])
        expect(await estate.waitForWrites(vm)).toMatchObject({ lost: 0, dualWriters: 0 });
    });
  });

  describe('removal', () => {
    test('of a zone’s whole namespace leaves what another zone shares', async () => {
      const shared = await estate.clients.cluster1.get(DaemonSet, agent);
      await kubectl(['delete', 'namespace', 'dr-guest', '--wait=false']);
      await estate.waitForGone('quorum', ProtectionZone, { namespace: 'dr-guest', name: 'guest' });

      const { quorum, cluster1 } = estate.clients;
      expect(await cluster1.get(Secret, atSite(replicationSecretName('dr-guest')))).toBeUndefined();
      expect(
        await quorum.get(ValidatingWebhookConfiguration, { name: 'site-recovery-dr-guest' }),
      ).toBeUndefined();
      expect((await cluster1.get(DaemonSet, agent))?.metadata.uid).toBe(shared?.metadata.uid);
    });

    test('waits for a site that is away until it is abandoned, and then leaves nothing elsewhere', async () => {
      const { quorum, cluster1 } = estate.clients;
      await estate.fault('api-down', 'cluster2');
      await quorum.delete(ProtectionZone, zone);
      await zoneReports('UninstallBlocked', /abandon-sites=cluster2/);
      expect(await cluster1.get(DaemonSet, agent)).toBeDefined();

      await kubectl([
        'annotate',
        'protectionzone',
        zone.name,
        'siterecovery.trilio.io/abandon-sites=cluster2',
      ]);
      await estate.waitForGone('quorum', ProtectionZone, zone);
      const kinds =
        'deploy,ds,svc,sa,cm,secret,pdb,netpol,role,rolebinding,clusterrole,clusterrolebinding,validatingwebhookconfiguration,mutatingwebhookconfiguration,validatingadmissionpolicy,validatingadmissionpolicybinding';
      for (const context of ['quorum', 'cluster1'] as const) {
        const ours = 'app.kubernetes.io/managed-by=protection-zone-controller';
        expect(await estate.kubectl(context, ['get', kinds, '-A', '-l', ours, '-o', 'name'])).toBe('');
      }
      expect(await cluster1.list(DRBDNode)).toEqual([]);
      expect((await quorum.list(Secret, { namespace })).map(({ metadata }) => metadata.name)).toEqual([
        'cluster1-kubeconfig',
        'cluster2-kubeconfig',
      ]);
    });
  });
}
