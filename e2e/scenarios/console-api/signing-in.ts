import { ProtectionGroup, SYSTEM_NAMESPACE } from '@site-recovery/api';
import { waitFor } from '@site-recovery/sandbox';
import { describe, expect, onTestFinished, test } from 'vitest';
import { apiClient, first, record, refusal, upgradeStatus } from '../../console/support/api-client';
import { failover, PUBLIC_ORIGIN, RED, shop, type ConsoleApi } from './fixtures';

export function registerSigningIn({ site, tokens, signIn, post, failoverNames }: ConsoleApi) {
  describe('signing in', () => {
    test('nothing is open to someone who has not', async () => {
      const { api, headers } = apiClient(site.url);
      expect(await api.session.get.query()).toEqual({ user: null });
      await expect(api.permissions.get.query({ namespace: RED })).rejects.toMatchObject(
        refusal('UNAUTHORIZED'),
      );
      await expect(api.failovers.abort.mutate(shop)).rejects.toMatchObject(refusal('UNAUTHORIZED'));
      await expect(
        api.failovers.create.mutate({ ...failover, idempotencyKey: 'anonymous' }),
      ).rejects.toMatchObject(refusal('UNAUTHORIZED'));
      expect(await upgradeStatus(site.url, headers)).toBe(401);
      const overHttp = await fetch(`${site.url}/api/trpc/groups.watch?input={}`);
      expect(await overHttp.text()).toContain('UNAUTHORIZED');
    });

    test('the cookie hides the token, from scripts and other sites too, and cannot be altered', async () => {
      const [cookie = ''] = (await post('session.signIn', { token: tokens.viewer })).headers.getSetCookie();
      expect(cookie).toMatch(/; HttpOnly; SameSite=Strict$/);
      const parts = cookie.split(';')[0]!.split('.');
      expect(parts.map((part) => Buffer.from(part, 'base64url')).join()).not.toContain(tokens.viewer);

      const userOf = async () =>
        (await apiClient(site.url, { cookie: parts.join('.') }).api.session.get.query()).user;
      expect(await userOf()).toEqual({ name: `system:serviceaccount:${SYSTEM_NAMESPACE}:viewer` });
      parts[3] = [...parts[3]!].reverse().join('');
      expect(await userOf()).toBeNull();
    });

    test('the public address is accepted whatever the Host, and its TLS makes the cookie Secure', async () => {
      const response = await post('session.signIn', { token: tokens.viewer }, { origin: PUBLIC_ORIGIN });
      expect(response.headers.get('set-cookie')).toContain('; Secure');
    });

    test.each([
      ['not-a-token', 'UNAUTHORIZED', 'does not accept this token'],
      ['Bearer abc', 'BAD_REQUEST', 'token: Paste the token alone'],
      ['', 'BAD_REQUEST', 'token: Paste the token alone'],
      ['x'.repeat(2801), 'BAD_REQUEST', '2800 characters at most'],
      ['x'.repeat(70_000), 'PAYLOAD_TOO_LARGE', '64 KiB at most'],
    ])('bad token %# is refused with the reason', async (token, code, message) => {
      await expect(signIn(token)).rejects.toMatchObject(refusal(code, message));
    });

    test('a flood of bad tokens is refused, whatever address it claims, and locks no valid token out', async () => {
      const attempt = (index: number) =>
        apiClient(site.url, { 'x-forwarded-for': `192.0.2.${index}` })
          .api.session.signIn.mutate({ token: 'wrong' })
          .catch((error) => error);
      // While the API server is frozen, no attempt can leave the queue.
      site.server.pause();
      const flood = Array.from({ length: 40 }, (_, index) => attempt(index));
      const firstAnswer = await Promise.race(flood).finally(() => site.server.resume());
      expect(firstAnswer).toMatchObject(refusal('TOO_MANY_REQUESTS', '20 sign-ins are waiting'));
      await Promise.all(flood);
      await expect(signIn(tokens.viewer)).resolves.toBeDefined();
    });

    test('signing out ends subscriptions, and a copy of the cookie', async () => {
      const { api, headers } = await signIn(tokens.viewer);
      const copy = { ...headers };
      const groups = await first(record(api.groups.watch));
      await api.session.signOut.mutate();
      expect(await upgradeStatus(site.url, copy)).toBe(401);

      await site.admin.patch(ProtectionGroup, shop, { metadata: { labels: { changed: 'after-sign-out' } } });
      expect(await waitFor('the end', () => groups.error)).toMatchObject(refusal('UNAUTHORIZED'));
      expect(groups.events).toHaveLength(1);
    });

    test('a copy of a signed-out cookie is refused by another backend, and after a restart', async () => {
      const [leaving, staying] = [await signIn(tokens.admin), await signIn(tokens.admin)];
      const cookies = [leaving.headers.cookie!, staying.headers.cookie!];
      // A cookie is named after the port that it is for.
      const areSignedIn = (url: string) =>
        Promise.all(
          cookies.map(async (held) => {
            const cookie = held.replace(/-\d+=/, `-${new URL(url).port}=`);
            return (await apiClient(url, { cookie }).api.session.get.query()).user !== null;
          }),
        );
      onTestFinished(site.stopReplica);
      const replica = await site.startReplica();
      expect(await areSignedIn(replica)).toEqual([true, true]);
      await leaving.api.session.signOut.mutate();
      await waitFor(
        'the other backend to refuse it',
        () => areSignedIn(replica),
        ([isIn]) => !isIn,
      );
      expect(await areSignedIn(await site.startReplica())).toEqual([false, true]);
    });
  });

  test('a page of another origin can neither write nor subscribe with the user’s cookie', async () => {
    const { headers } = await signIn(tokens.admin);
    const cookie = headers.cookie!;
    const before = await failoverNames();
    for (const from of [
      { origin: 'http://example.com' },
      { origin: site.url.replace(/\d+$/, '1') },
      { origin: 'null' },
      {},
    ]) {
      const sent = { cookie, ...from } as Record<string, string>;
      expect(
        (await post('failovers.create', { ...failover, idempotencyKey: 'elsewhere' }, sent)).status,
      ).toBe(403);
      expect((await post('session.signIn', { token: tokens.admin }, sent)).status).toBe(403);
      expect(await upgradeStatus(site.url, sent)).toBe(403);
    }
    expect(await failoverNames()).toEqual(before);
    expect(await upgradeStatus(site.url, headers)).toBe(101);
  });

  test('a call that may carry kubeconfigs has more room, up to its own limit', async () => {
    const { api } = await signIn(tokens.admin);
    const send = (length: number) =>
      api.zones.testConnection.mutate({ namespace: RED, kubeconfig: 'x'.repeat(length) });
    await expect(send(1_000_000)).rejects.toMatchObject(refusal('BAD_REQUEST', 'may be 256 KiB at most'));
    const manyKeys = Array.from({ length: 32_000 }, (_, index) => `${index.toString(16)}: 1\n`).join('');
    expect(await api.zones.testConnection.mutate({ namespace: RED, kubeconfig: manyKeys })).toMatchObject({
      checks: [{ result: 'fail', reason: expect.stringContaining('too many entries') }],
    });
    await expect(send(2 ** 20)).rejects.toMatchObject(refusal('PAYLOAD_TOO_LARGE', '1024 KiB at most'));
  });

  test('pages come with a policy that allows no foreign or injected script', async () => {
    for (const [path, status] of [
      ['/groups', 200],
      ['/nowhere', 404],
    ] as const) {
      const response = await fetch(site.url + path);
      expect(response.status).toBe(status);
      const policy = response.headers.get('content-security-policy');
      expect(policy).toMatch(/script-src 'self'( 'sha256-[^']+')+;/);
      expect(policy).toContain("frame-ancestors 'none'");
    }
  });

  test('a browser that takes compressed files gets them, with the same content', async () => {
    const get = (encoding: string) =>
      fetch(`${site.url}/groups`, { headers: { 'accept-encoding': encoding } });
    const plain = await (await get('identity')).text();
    for (const encoding of ['br', 'gzip']) {
      const response = await get(encoding);
      expect(response.headers.get('content-encoding')).toBe(encoding);
      expect(await response.text()).toBe(plain);
    }
  });
}
