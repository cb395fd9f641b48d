import {
  ENCRYPTED,
  findCondition,
  isExposure,
  OPTED_OUT,
  TUNNELS_READY,
  type ProtectionZone,
} from '@site-recovery/api';
import { about, type Finding } from './finding';

const FIX = 'docs/encryption.md says what each node and the network need.';

export function checkEncryption(zone: ProtectionZone): Finding[] {
  const { pass, warn, unknown } = about('Encryption', zone.metadata.namespace ?? '');
  const encrypted = findCondition(zone, ENCRYPTED);
  if (!encrypted) return [];
  if (isExposure(encrypted)) return [warn(encrypted.message, FIX)];
  const isAsWished = encrypted.status === 'True' || encrypted.reason === OPTED_OUT;
  const tunnels = findCondition(zone, TUNNELS_READY);
  return [
    isAsWished ? pass(encrypted.message) : unknown(encrypted.message, 'Get the agents there running.'),
    ...(tunnels ? [warn(tunnels.message, FIX)] : []),
  ];
}
