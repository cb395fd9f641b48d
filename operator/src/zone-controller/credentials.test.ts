import { CredentialAnnotations, zoneAccountUser } from '@site-recovery/api';
import { expect, it, vi } from 'vitest';
import { CredentialRenewer, renewalOf } from './credential-renewal';
import { credentialWarning } from './credential-status';

const DAY = 86_400;
const ISSUED = 2_000_000_000;
const tokenOf = (claims: object) => ({
  server: 'https://east.example',
  token: `e30.${Buffer.from(JSON.stringify(claims)).toString('base64url')}.c2ln`,
});
const own = {
  sub: zoneAccountUser('dr'),
  iat: ISSUED,
  exp: ISSUED + 90 * DAY,
  'kubernetes.io': { secret: { name: 'one' } },
};

it('renews its own token after a day, and no other', () => {
  const credentials = tokenOf(own);
  expect(renewalOf({ credentials }, 'dr')).toEqual({
    dueAtMs: (ISSUED + DAY) * 1000,
    lifetimeSeconds: 90 * DAY,
    boundTo: 'one',
    expires: true,
  });
  expect(renewalOf({ credentials }, 'another-zone')).toBeUndefined();
});

it('replaces a token with no expiry at once, unless that was asked for', () => {
  const credentials = tokenOf({ ...own, exp: undefined });
  const secret = { metadata: { name: 'east', annotations: { [CredentialAnnotations.noExpiry]: 'true' } } };
  expect(renewalOf({ credentials }, 'dr')).toMatchObject({ dueAtMs: 0, expires: false });
  expect(renewalOf({ credentials, secret }, 'dr')).toBeUndefined();
});

it('pauses between renewals at a site whose clock is days behind', async () => {
  let iat = Math.floor(Date.now() / 1000) - 2 * DAY;
  const issue = () => tokenOf({ ...own, iat: ++iat, exp: iat + 90 * DAY });
  const get = () => Promise.resolve(undefined);
  const request = () => Promise.resolve({ status: issue() });
  const patch = vi.fn();
  const log = { child: () => log, info: vi.fn(), error: vi.fn() };
  const renewer = new CredentialRenewer({ client: { patch }, log } as any, 'dr');
  const siteWith = (credentials: { token: string }): any => ({
    cluster: { clusterID: 'cluster1', kubeconfigSecretRef: { key: 'config' } },
    credentials,
    secret: { metadata: {}, data: { config: btoa(credentials.token) } },
    connection: { scope: { client: { get, request, withToken: () => ({ get }) } } },
    probe: { facts: { uid: 'east' } },
    pinnedUid: 'east',
  });
  await renewer.renew(siteWith(issue()));
  await renewer.renew(siteWith({ token: patch.mock.calls[0]![2].stringData.config }));
  expect(patch).toHaveBeenCalledOnce();
});

it.each<[string, object, { day?: number; problem?: string; noExpiry?: string }, string | undefined]>([
  ['a site that has been away for 59 days', own, { day: 59 }, undefined],
  ['one that has been away for 61', own, { day: 61 }, 'ExpiresSoon'],
  ['one that has been away for 91', own, { day: 91 }, 'Expired'],
  ['the first renewal that fails', own, { day: 1, problem: 'forbidden' }, 'NotRenewed'],
  ['a token with no expiry', { sub: own.sub }, {}, 'NeverExpires'],
  ['one that is meant to have none', { sub: own.sub }, { noExpiry: 'true' }, undefined],
])('judges %s', (_case, claims, { day = 0, problem, noExpiry }, reason) => {
  const site: any = {
    cluster: { name: 'east', clusterID: 'cluster1' },
    credentials: tokenOf(claims),
    secret: { metadata: { annotations: { [CredentialAnnotations.noExpiry]: noExpiry } } },
  };
  const warning = credentialWarning([site], () => problem, new Date((ISSUED + day * DAY) * 1000));
  expect(warning?.reason).toBe(reason);
  if (reason) expect(warning!.message).toContain('tsrctl zone-credential rotate cluster1');
});
