import type { X509Certificate } from 'node:crypto';
import { GROUP } from '@site-recovery/api';
import {
  chainsTo,
  createAuthority,
  isKeyOf,
  issueServingCertificate,
  readCertificates,
  validityOf,
} from '@site-recovery/kube/certificates';
import { secretText } from '@site-recovery/kube';
import { digestOf, toBase64, type Manifest } from './manifest';

export const CERTIFICATE_SECRET = 'webhook-server-cert';
/** The digest of a certificate that we made. Whoever replaces the certificate thereby owns the Secret. */
const GENERATED = `${GROUP}/generated-certificate`;

const DAY_MS = 86_400_000;
const LIFETIME_MS = 365 * DAY_MS;
const RENEW_BEFORE_MS = 120 * DAY_MS;
const SERVER_AUTH = '1.3.6.1.5.5.7.3.1';

type CertificateVerdict =
  { action: 'Issue' } | { action: 'Use'; anchors: X509Certificate[] } | { action: 'Report'; problem: string };

function serviceHost(namespace: string): string {
  return `site-recovery-webhook.${namespace}.svc`;
}

export function isGenerated(secret: Manifest): boolean {
  return secret.metadata.annotations?.[GENERATED] === digestOf(secretText(secret, 'tls.crt'));
}

export function judgeCertificate(
  secret: Manifest | undefined,
  namespace: string,
  now: Date,
): CertificateVerdict {
  if (!secret) return { action: 'Issue' };
  const ours = isGenerated(secret);
  const horizon = new Date(now.getTime() + (ours ? RENEW_BEFORE_MS : 0));
  const fault = findFault(secret, serviceHost(namespace), now, horizon);
  if (!fault) return { action: 'Use', anchors: anchorsOf(secret) };
  if (ours) return { action: 'Issue' };
  return {
    action: 'Report',
    problem: `Secret ${CERTIFICATE_SECRET} is invalid: ${fault}. Put a valid certificate and key for ${serviceHost(namespace)} in it, or delete it to have one made.`,
  };
}

function findFault(secret: Manifest, host: string, now: Date, horizon: Date): string | undefined {
  const [leaf] = readCertificates(secretText(secret, 'tls.crt'));
  if (!leaf) return 'tls.crt holds no PEM certificate';
  if (!isKeyOf(leaf, secretText(secret, 'tls.key'))) return 'tls.key is not the unencrypted key of tls.crt';
  // The API server ignores the common name.
  if (!leaf.checkHost(host, { subject: 'never' }))
    return 'the DNS names in tls.crt do not cover the webhook’s Service';
  const usages = leaf.keyUsage as string[] | undefined;
  if (usages && !usages.includes(SERVER_AUTH)) return 'tls.crt does not allow server authentication';
  const { notBefore, notAfter } = validityOf(leaf);
  if (now < notBefore) return `tls.crt is not valid until ${notBefore.toISOString()}`;
  if (horizon > notAfter) return `tls.crt expired at ${notAfter.toISOString()}`;
  return undefined;
}

/** What the API server must trust: `ca.crt` if it signed the chain, or else the chain itself. */
export function anchorsOf(secret: Manifest): X509Certificate[] {
  const chain = readCertificates(secretText(secret, 'tls.crt'));
  const authorities = readCertificates(secretText(secret, 'ca.crt'));
  return chainsTo(chain, authorities) ? authorities : chain;
}

/** Each certificate has an authority of its own, whose key is thrown away. */
export async function issueCertificateSecret(namespace: string, now: Date): Promise<Manifest> {
  // Backdated, for clocks that run behind ours.
  const validity = {
    notBefore: new Date(now.getTime() - DAY_MS),
    notAfter: new Date(now.getTime() + LIFETIME_MS),
  };
  const authority = await createAuthority('Site Recovery webhook CA', validity);
  const { certificate, key } = await issueServingCertificate(authority, [serviceHost(namespace)], validity);
  return {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: CERTIFICATE_SECRET, namespace, annotations: { [GENERATED]: digestOf(certificate) } },
    type: 'kubernetes.io/tls',
    data: {
      'tls.crt': toBase64(certificate),
      'tls.key': toBase64(key),
      'ca.crt': toBase64(authority.certificate),
    },
  };
}

/** Pods serve the old certificate until the kubelet refreshes their mount. This is ample for that. */
const OVERLAP_MS = 10 * 60_000;

/** The certificates that the API server trusts for one zone: the current ones, and lately replaced ones. */
export class TrustBundle {
  /** Each PEM, with the time at which it was first seen to be out of use. */
  private readonly retiredAt = new Map<string, number | undefined>();

  /** `inherited` is the bundle that an earlier process left in the webhook configuration. */
  constructor(inherited: string) {
    for (const anchor of readCertificates(Buffer.from(inherited, 'base64').toString())) {
      this.retiredAt.set(anchor.toString(), undefined);
    }
  }

  /** The `caBundle` to publish. With no `anchors` to go by, all that was trusted stays trusted. */
  next(anchors: X509Certificate[] | undefined, now: Date): string {
    if (anchors) {
      for (const [pem, since] of this.retiredAt) this.retiredAt.set(pem, since ?? now.getTime());
      for (const anchor of anchors) this.retiredAt.set(anchor.toString(), undefined);
      for (const [pem, since] of this.retiredAt) {
        if (since !== undefined && now.getTime() - since > OVERLAP_MS) this.retiredAt.delete(pem);
      }
    }
    return toBase64([...this.retiredAt.keys()].join(''));
  }
}
