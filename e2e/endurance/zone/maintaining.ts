import { DRBDReplicationPolicy, DRBDResource, ProtectionRequest, ProtectionZone } from '@site-recovery/api';
import { ConfigMap, Deployment, Secret, Service, ValidatingWebhookConfiguration } from '@site-recovery/kube';
import { describe, expect, test } from 'vitest';
import { createAuthority, issueServingCertificate } from '@site-recovery/kube/certificates';
import { waitFor, type Estate } from '../../support';
import { zoneActions } from './actions';
import {
  atSite,
  base64,
  disks,
  here,
  link,
  namespace,
  survivingDisks,
  workloadManager,
  zone,
  zoneManifest,
} from './fixtures';

export function registerMaintaining(estate: Estate) {
  const { apply, putSecret, zoneReports, expectWebhookToAnswer, linkSecrets } = zoneActions(estate);

  describe('an installed zone', () => {
    test('refuses a second zone and edits to observed kinds', async () => {
      await expect(apply(zoneManifest({}, here('second')))).rejects.toThrow(
        /already has ProtectionZone zone1.*namespace of its own/,
      );
      const edit = estate.clients.quorum.patch(DRBDReplicationPolicy, here('zone1-default'), {
        spec: { isDefault: false },
      });
      await expect(edit).rejects.toThrow(/it alone writes them/);
    });

    test('cannot be deleted, nor its namespace, while it has a ProtectionRequest', async () => {
      const vm = await estate.createVm({ name: 'db', runStrategy: 'Halted' });
      await estate.clients.quorum.create(ProtectionRequest, {
        metadata: here('db'),
        spec: { virtualMachineRef: vm },
      });
      const refusal = (kind: string, name: string) => async () =>
        (await estate.tryKubectl('quorum', ['-n', namespace, 'delete', kind, name, '--dry-run=server']))
          .stderr;
      const inUse = (text: string) => /ProtectionRequest db\. Unprotect its VMs first/.test(text);
      await waitFor('the namespace to be guarded', refusal('namespace', namespace), inUse);
      await waitFor('the zone to be guarded', refusal('protectionzone', zone.name), inUse);

      await estate.clients.quorum.delete(ProtectionRequest, here('db'));
      await estate.waitForGone('quorum', ProtectionRequest, here('db'));
    });

    test('repairs drift on every cluster, and keeps the replication secret', async () => {
      const { quorum, cluster1, cluster2 } = estate.clients;
      const before = await linkSecrets();
      const webhooks = { name: `site-recovery-${namespace}` };
      await quorum.delete(ValidatingWebhookConfiguration, webhooks);
      await quorum.delete(Secret, here(link));
      await quorum.patch(Service, here('site-recovery-webhook'), { spec: { selector: { app: 'other' } } });
      await cluster1.patch(Deployment, workloadManager, { spec: { replicas: 0 } });

      await estate.waitFor('quorum', ValidatingWebhookConfiguration, webhooks, 'to be back', () => true);
      await estate.waitFor(
        'quorum',
        Service,
        here('site-recovery-webhook'),
        'to select its pods',
        (it) => !it.spec?.selector?.app,
      );
      await estate.waitFor(
        'cluster1',
        Deployment,
        workloadManager,
        'to have its replica',
        (it) => it.spec?.replicas === 1,
      );
      await estate.waitFor('quorum', Secret, here(link), 'to be recovered from the sites', () => true);
      await cluster2.patch(Secret, atSite(link), { data: { sharedSecret: base64('edited') } });
      await expect.poll(linkSecrets, { timeout: 60_000 }).toEqual(before);
      await zoneReports('Available');
    });

    test('keeps the user’s tunables, and carries the log level to the sites', async () => {
      const { quorum } = estate.clients;
      await quorum.patch(ConfigMap, here('site-recovery-zone-config'), { data: { drainTimeout: '90s' } });
      await quorum.patch(ConfigMap, here('site-recovery-logging'), { data: { level: 'trace' } });
      await estate.waitFor(
        'cluster2',
        ConfigMap,
        atSite(`site-recovery-logging-${namespace}`),
        'to follow',
        (it) => it.data?.level === 'trace',
      );
      await estate.clients.cluster1.create(DRBDResource, survivingDisks());
      await waitFor('a trace line at a site', async () => {
        await estate.clients.cluster1.patch(DRBDResource, disks, {
          metadata: { labels: { poke: String(Date.now()) } },
        });
        return (await estate.logs('cluster1/workload-control-plane')).includes('"level":"trace"');
      });
      expect((await quorum.get(ConfigMap, here('site-recovery-zone-config')))?.data?.drainTimeout).toBe(
        '90s',
      );
    });

    test('uses a user’s certificate untouched, names an invalid one, and makes a new one with no outage', async () => {
      const { quorum } = estate.clients;
      const target = here('webhook-server-cert');
      const validity = {
        notBefore: new Date(Date.now() - 60_000),
        notAfter: new Date(Date.now() + 86_400_000),
      };
      const authority = await createAuthority('Company CA', validity);
      const supply = async (host: string) => {
        const { certificate, key } = await issueServingCertificate(authority, [host], validity);
        return putSecret(target.name, {
          'tls.crt': certificate,
          'tls.key': key,
          'ca.crt': authority.certificate,
        });
      };

      const own = await supply(`site-recovery-webhook.${namespace}.svc`);
      await estate.waitFor(
        'quorum',
        ValidatingWebhookConfiguration,
        { name: `site-recovery-${namespace}` },
        'to trust it',
        (it) =>
          Buffer.from(it.webhooks![0]!.clientConfig.caBundle!, 'base64').includes(authority.certificate),
      );
      await zoneReports('Available');
      await expectWebhookToAnswer();
      expect(await quorum.get(Secret, target)).toEqual(own);

      const invalid = await supply('elsewhere.example');
      await zoneReports('CertificateInvalid', /webhook-server-cert is invalid.*DNS names/);
      await waitFor('the log to name it', async () =>
        (await estate.logs('zone-controller')).includes('webhook-server-cert is invalid'),
      );
      expect(await quorum.get(Secret, target)).toEqual(invalid);

      await quorum.delete(Secret, target);
      await zoneReports('Available');
      await expectWebhookToAnswer();
    });

    test('writes nothing when its controller restarts', async () => {
      const settled = await zoneReports('Available');
      const logged = (await estate.logs('zone-controller')).length;
      await estate.fault('kill', 'zone-controller');
      const log = await waitFor(
        'a full pass',
        async () => (await estate.logs('zone-controller')).slice(logged),
        (text) => /Became the leader[^]*"outcome":"later"/.test(text),
      );
      expect(log).not.toMatch(/"msg":"(Applied|Removed|Stored)/);
      expect(await estate.clients.quorum.get(ProtectionZone, zone)).toEqual(settled);
    });

    test('is Degraded while a site is silent, and still maintains the rest', async () => {
      await estate.fault('isolate', 'cluster2');
      const { status } = await zoneReports('ClusterUnreachable', /clusters\[cluster2\]/);
      expect(status).toMatchObject({
        phase: 'Degraded',
        clusters: [{ reachable: true }, { reachable: false }],
      });
      await estate.clients.cluster1.delete(Secret, atSite(link));
      await estate.waitFor('cluster1', Secret, atSite(link), 'to be back', () => true);

      await estate.fault('rejoin', 'cluster2');
      await zoneReports('Available');
    });
  });
}
