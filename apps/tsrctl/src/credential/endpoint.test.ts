import { expiryOf } from '@site-recovery/kube';
import { ZONE_RULES } from '@site-recovery/api';
import { expect, it } from 'vitest';
import { chooseEndpoint } from './endpoint';

const pem = (...names: string[]) =>
  names.map((name) => `-----BEGIN CERTIFICATE-----\n${name}\n-----END CERTIFICATE-----\n`).join('');
const at = (server: string, ca?: string, rejectUnauthorized = true) => ({
  server,
  tls: { ca, rejectUnauthorized },
});

it.each([
  ['the administrator’s own', { admin: at('https://a/', pem('A')) }, 'https://a', pem('A')],
  ['a public authority', { admin: at('https://a') }, 'https://a', undefined],
  [
    'the cluster’s, if the administrator verifies nothing',
    { admin: at('https://a', undefined, false) },
    'https://a',
    pem('C'),
  ],
  [
    'either, at another address',
    { admin: at('https://a', pem('A', 'C')), server: 'https://b' },
    'https://b',
    pem('A', 'C'),
  ],
  [
    'the zone’s address, and a renewed authority',
    { admin: at('https://a', pem('A')), stored: at('https://b', pem('B')) },
    'https://b',
    pem('B', 'A', 'C'),
  ],
  ['the one given', { admin: at('https://a', pem('A')), ca: pem('G') }, 'https://a', pem('G')],
])('trusts %s', (_case, choices, server, ca) => {
  expect(chooseEndpoint({ clusterCa: pem('C'), ...choices })).toEqual({ server, tls: { ca } });
});

it('reads when a token expires', () => {
  const jwt = (claims: object) => `h.${Buffer.from(JSON.stringify(claims)).toString('base64url')}.s`;
  expect(
    [jwt({ exp: 86_400 }), jwt({ sub: 's' }), 'sha256~opaque'].map((token) =>
      expiryOf({ server: '', token }),
    ),
  ).toEqual(['1970-01-02T00:00:00.000Z', 'never', 'unknown']);
});

it('grants no wildcard, and no way to grant more', () => {
  expect(JSON.stringify(ZONE_RULES)).not.toMatch(/\*|"(escalate|bind|impersonate)"/);
});
