import { describe, expect, it } from 'vitest';
import { createAuthority, issueServingCertificate, readCertificates } from '@site-recovery/kube/certificates';
import { toBase64 } from './manifest';
import { anchorsOf, issueCertificateSecret, judgeCertificate, TrustBundle } from './webhook-certificate';

const now = new Date('2030-01-01T00:00:00Z');
const after = (minutes: number) => new Date(now.getTime() + minutes * 60_000);
const DAY = 24 * 60;
const validity = { notBefore: after(-DAY), notAfter: after(10 * DAY) };

const authority = await createAuthority('Company CA', validity);
const own = await issueServingCertificate(authority, ['site-recovery-webhook.dr-a.svc'], validity);
const elsewhere = await issueServingCertificate(authority, ['site-recovery-webhook.dr-b.svc'], validity);
const generated = await issueCertificateSecret('dr-a', now);

const secret = (certificate: string, key: string, ca = '') => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name: 'webhook-server-cert' },
  data: { 'tls.crt': toBase64(certificate), 'tls.key': toBase64(key), 'ca.crt': toBase64(ca) },
});
const pems = (anchors: any[]) => anchors.map((anchor) => anchor.toString());

describe('a generated certificate', () => {
  it('is made when there is none, used while young, and renewed months before it expires', () => {
    expect(judgeCertificate(undefined, 'dr-a', now).action).toBe('Issue');
    expect(judgeCertificate(generated, 'dr-a', after(240 * DAY)).action).toBe('Use');
    expect(judgeCertificate(generated, 'dr-a', after(250 * DAY)).action).toBe('Issue');
  });

  it('becomes the user’s once they put their certificate in its Secret', () => {
    const data = { ...generated.data, 'tls.crt': toBase64(own.certificate), 'tls.key': toBase64(own.key) };
    const verdict: any = judgeCertificate({ ...generated, data }, 'dr-a', now);
    expect(pems(verdict.anchors)).toEqual([own.certificate]);
    expect(judgeCertificate({ ...generated, data }, 'dr-a', after(11 * DAY)).action).toBe('Report');
  });
});

describe('a user’s certificate', () => {
  it('is trusted through its ca.crt, up to its last day', () => {
    const verdict: any = judgeCertificate(
      secret(own.certificate, own.key, authority.certificate),
      'dr-a',
      after(9 * DAY),
    );
    expect(pems(verdict.anchors)).toEqual([authority.certificate]);
  });

  it.each([
    ['no certificate', secret('hello', own.key), now, 'no PEM certificate'],
    ['another key', secret(own.certificate, elsewhere.key), now, 'not the unencrypted key'],
    ['another name', secret(elsewhere.certificate, elsewhere.key), now, 'DNS names'],
    ['a later start', secret(own.certificate, own.key), after(-2 * DAY), 'not valid until 2029-12-31'],
    ['a past end', secret(own.certificate, own.key), after(11 * DAY), 'expired at 2030-01-11'],
  ])('with %s is reported, never replaced', (_, invalid, at, fault) => {
    expect(judgeCertificate(invalid, 'dr-a', at)).toEqual({
      action: 'Report',
      problem: expect.stringContaining(fault),
    });
  });
});

describe('TrustBundle', () => {
  const older = anchorsOf(generated);
  const newer = readCertificates(authority.certificate);
  const trusted = (bundle: string) => pems(readCertificates(Buffer.from(bundle, 'base64').toString()));

  it('trusts a replaced certificate while pods may still serve it, also across a restart', () => {
    const bundle = new TrustBundle('');
    bundle.next(older, now);
    const both = bundle.next(newer, after(60));
    expect(trusted(both)).toEqual(pems([...older, ...newer]));

    const restarted = new TrustBundle(both);
    expect(restarted.next(newer, after(61))).toBe(both);
    expect(restarted.next(newer, after(65))).toBe(both);
    expect(trusted(restarted.next(newer, after(75)))).toEqual(pems(newer));
  });

  it('keeps what it has while the Secret is invalid', () => {
    const bundle = new TrustBundle('');
    const before = bundle.next(older, now);
    expect(bundle.next(undefined, after(DAY))).toBe(before);
  });
});
