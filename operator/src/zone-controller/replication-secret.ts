import { randomBytes } from 'node:crypto';
import {
  ENCRYPTION_POLICY_KEY,
  REPLICATION_SECRET_KEY,
  replicationSecretName,
  type EncryptionPolicy,
} from '@site-recovery/api';
import { toBase64, type Manifest } from './manifest';

/** The copies of a zone's replication secret. A missing copy is the empty string. */
interface SecretCopies {
  quorum: string;
  /** Undefined for a site that cannot be read. */
  sites: (string | undefined)[];
}

/**
 * The secret that all three clusters should hold, or undefined while that cannot be known.
 * Running DRBD resources use it, so a new one is made only when no cluster can have one.
 */
export function chooseReplicationSecret({ quorum, sites }: SecretCopies): string | undefined {
  const copies = [...sites, quorum].filter(Boolean);
  const majority = copies.find((copy, index) => copies.indexOf(copy) !== index);
  if (majority) return majority;
  if (sites.includes(undefined)) return copies.length === 1 ? copies[0] : undefined;
  // A site's copy comes first, since that is the one DRBD was given. DRBD takes up to 63 characters.
  return copies[0] ?? randomBytes(24).toString('hex');
}

export function replicationSecret(
  zoneNamespace: string,
  namespace: string,
  value: string,
  policy: EncryptionPolicy,
): Manifest {
  return {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: replicationSecretName(zoneNamespace), namespace },
    data: {
      [REPLICATION_SECRET_KEY]: toBase64(value),
      [ENCRYPTION_POLICY_KEY]: toBase64(JSON.stringify(policy)),
    },
  };
}
