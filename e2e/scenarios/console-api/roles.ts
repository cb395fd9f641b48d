import {
  Annotations,
  FailoverRequest,
  ProtectionGroup,
  ProtectionRequest,
  SYSTEM_NAMESPACE,
} from '@site-recovery/api';
import { Secret } from '@site-recovery/kube';
import { waitFor } from '@site-recovery/sandbox';
import { describe, expect, test } from 'vitest';
import { first, record, refusal } from '../../console/support/api-client';
import { BLUE, failover, RED, shop, WATCHES, type ConsoleApi } from './fixtures';

export function registerRoles({ site, tokens, signIn }: ConsoleApi) {
  describe('RBAC', () => {
    test('a viewer cannot write, and is told so in the API server’s words', async () => {
      const { api } = await signIn(tokens.viewer);
      const before = await site.admin.list(FailoverRequest);
      expect(Object.values(await api.permissions.get.query({ namespace: RED }))).not.toContain(true);
      await expect(
        api.failovers.create.mutate({ ...failover, idempotencyKey: 'by-a-viewer' }),
      ).rejects.toMatchObject(refusal('FORBIDDEN', /viewer" cannot create resource "failoverrequests"/));
      await expect(api.failovers.abort.mutate(shop)).rejects.toMatchObject(
        refusal('FORBIDDEN', 'cannot patch'),
      );
      expect(await site.admin.list(FailoverRequest)).toEqual(before);
    });

    test.each(WATCHES)('one zone’s user sees none of another’s %s', async (kind) => {
      const { api } = await signIn(tokens.blueAdmin);
      const all = await first(record(api[kind].watch));
      expect([...all.objects.keys()]).toEqual(['dr-blue/shop']);
      const red = await first(record(api[kind].watch, { namespace: RED }));
      expect(red).toMatchObject({ events: [], error: refusal('FORBIDDEN', 'site-recovery-viewer') });
    });

    test('one zone’s admin neither hears of changes in another, nor makes any', async () => {
      const { api } = await signIn(tokens.blueAdmin);
      const groups = await first(record(api.groups.watch));
      for (const namespace of [RED, BLUE]) {
        await site.admin.patch(
          ProtectionGroup,
          { namespace, name: 'shop' },
          { metadata: { labels: { changed: 'both' } } },
        );
      }
      await waitFor('its own change', () => groups.objects.get('dr-blue/shop').metadata.labels);
      expect(JSON.stringify(groups.events)).not.toContain(RED);
      await expect(
        api.failovers.create.mutate({ ...failover, idempotencyKey: 'next-door' }),
      ).rejects.toMatchObject(refusal('FORBIDDEN'));
    });

    test('an operator may change a VM’s protection, but only an admin may name its owner', async () => {
      const operator = site.admin.withToken(await site.addUser('operator', 'operator', RED));
      const name = (owner: string | null) => ({
        metadata: { annotations: { [Annotations.confirmOwner]: owner } },
      });
      await expect(operator.patch(ProtectionRequest, shop, name('cluster2'))).rejects.toThrow(
        'Only someone who may fail over',
      );
      await site.admin.withToken(tokens.admin).patch(ProtectionRequest, shop, name('cluster1'));
      await operator.patch(ProtectionRequest, shop, { metadata: { labels: { changed: 'by-an-operator' } } });
      await operator.patch(ProtectionRequest, shop, name(null));
    });

    test('an admin cannot get at a zone’s kubeconfig by any verb', async () => {
      const client = site.admin.withToken(tokens.admin);
      for (const name of ['site-recovery-cluster1-kubeconfig', 'site-recovery-cluster2-kubeconfig']) {
        const metadata = { namespace: RED, name };
        await expect(site.admin.create(Secret, { metadata, type: 'example.com/other' })).rejects.toThrow(
          'Give it the type Opaque',
        );
        await site.admin.create(Secret, { metadata, stringData: { kubeconfig: 'private' } });
        for (const attempt of [
          () => client.get(Secret, metadata),
          () => client.list(Secret, { namespace: RED, fieldSelector: `metadata.name=${name}` }),
          () => client.patch(Secret, metadata, {}, { dryRun: true }),
          () => client.delete(Secret, metadata, { propagationPolicy: 'Foreground', dryRun: true }),
        ])
          await expect(attempt()).rejects.toThrow(/cannot \w+ resource "secrets"/);
      }
    });

    test('losing a role, or the account, ends a quiet subscription', async () => {
      const demoted = await signIn(await site.addUser('demoted', 'viewer', RED));
      const deleted = await signIn(await site.addUser('deleted', 'viewer', RED));
      const ofZone = await first(record(demoted.api.groups.watch, { namespace: RED }));
      const ofAll = await first(record(demoted.api.groups.watch));
      const ofDeleted = await first(record(deleted.api.groups.watch));
      expect([ofZone, ofAll, ofDeleted].map(({ objects }) => objects.size)).toEqual([1, 1, 1]);

      await site.server.kubectl(['delete', 'rolebinding', 'demoted', '-n', RED]);
      await site.server.kubectl(['delete', 'serviceaccount', 'deleted', '-n', SYSTEM_NAMESPACE]);
      await waitFor('all three to end', () => ofZone.error && ofAll.objects.size === 0 && ofDeleted.error);
      expect(ofZone.error).toMatchObject(refusal('FORBIDDEN'));
      expect(ofDeleted.error).toMatchObject(refusal('UNAUTHORIZED'));
      expect((await deleted.api.session.get.query()).user).toBeNull();
    });
  });
}
