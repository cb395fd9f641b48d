// An API server shows a webhook no credentials unless its administrator sets that up. So it proves itself with a
// secret in the path that it is told to call.
import { randomBytes } from 'node:crypto';
import { WEBHOOK_CALLER_SECRET } from '@site-recovery/api';
import { secretText } from '@site-recovery/kube';
import { toBase64, type Manifest } from './manifest';

/** The stored token, or else a new one, and the Secret that is to hold it. */
export function webhookCaller(
  stored: Manifest | undefined,
  namespace: string,
): { token: string; secret: Manifest } {
  const { name, key } = WEBHOOK_CALLER_SECRET;
  const present = secretText(stored, key);
  const token = /^[0-9a-f]{48}$/.test(present) ? present : randomBytes(24).toString('hex');
  const secret = {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name, namespace },
    data: { [key]: toBase64(token) },
  };
  return { token, secret };
}
