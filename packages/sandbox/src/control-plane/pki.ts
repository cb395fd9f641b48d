// @peculiar/x509 needs this loaded first.
import 'reflect-metadata';
import { KeyObject, webcrypto } from 'node:crypto';
import { isIP } from 'node:net';
import * as x509 from '@peculiar/x509';

export interface KeyPair {
  cert: string;
  key: string;
}

export interface Authority {
  cert: string;
  /** A certificate for these DNS names and IP addresses: a server's, unless told otherwise. */
  issue(names: string[], options?: { commonName?: string; usage?: 'server' | 'client' }): Promise<KeyPair>;
}

const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
const DAY_MS = 86_400_000;

const newKeys = (): Promise<webcrypto.CryptoKeyPair> =>
  webcrypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify']);

const toPem = (key: webcrypto.CryptoKey): string =>
  KeyObject.from(key).export({ type: 'pkcs8', format: 'pem' }).toString();

export async function createAuthority(name: string): Promise<Authority> {
  const common = {
    notBefore: new Date(Date.now() - DAY_MS),
    notAfter: new Date(Date.now() + 365 * DAY_MS),
    signingAlgorithm: ALGORITHM,
  };
  const keys = await newKeys();
  const root = await x509.X509CertificateGenerator.createSelfSigned({
    ...common,
    name: `CN=${name}`,
    keys,
    extensions: [
      new x509.BasicConstraintsExtension(true, 0, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign, true),
    ],
  });
  return {
    cert: `${root.toString('pem')}\n`,
    async issue(names, { commonName = `${name}-server`, usage = 'server' } = {}) {
      const { publicKey, privateKey } = await newKeys();
      const cert = await x509.X509CertificateGenerator.create({
        ...common,
        subject: [{ CN: [commonName] }],
        issuer: root.subject,
        publicKey,
        signingKey: keys.privateKey,
        extensions: [
          new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage[`${usage}Auth`]]),
          ...(names.length > 0
            ? [
                new x509.SubjectAlternativeNameExtension(
                  names.map((value) => ({ type: isIP(value) ? 'ip' : 'dns', value })),
                ),
              ]
            : []),
        ],
      });
      return { cert: `${cert.toString('pem')}\n`, key: toPem(privateKey) };
    },
  };
}
