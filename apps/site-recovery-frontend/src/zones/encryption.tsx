import { Alert, Checkbox } from '@patternfly/react-core';
import {
  ENCRYPTED,
  findCondition,
  isExposure,
  TUNNELS_READY,
  type Condition,
  type ProtectionZone,
} from '@site-recovery/api';
import type { ReactNode } from 'react';
import { titleOf } from './zone-state';

export function encryptionWarning(zone: ProtectionZone): Condition | undefined {
  const encrypted = findCondition(zone, ENCRYPTED);
  return isExposure(encrypted) ? encrypted : findCondition(zone, TUNNELS_READY);
}

export function EncryptionAlert({ zone }: { zone: ProtectionZone }): ReactNode {
  const warning = encryptionWarning(zone);
  if (!warning) return null;
  const what = warning.type === ENCRYPTED ? 'replicates in the clear' : 'has a problem with a tunnel';
  return (
    <Alert isInline component="h2" variant="warning" title={`Zone ${titleOf(zone)} ${what}`}>
      {warning.message}
    </Alert>
  );
}

interface FieldProps {
  isEncrypted: boolean;
  onChange: (isEncrypted: boolean) => void;
}

export function EncryptionField({ isEncrypted, onChange }: FieldProps): ReactNode {
  return (
    <Checkbox
      id="is-encrypted"
      label="Encrypt replication with WireGuard"
      description={
        isEncrypted
          ? 'Open UDP ports 9782 and 9783 between the sites’ nodes. The nodes make and rotate their own keys.'
          : 'Disks cross the link in the clear. Use this only on a network that encrypts by itself.'
      }
      isChecked={isEncrypted}
      onChange={(_event, checked) => onChange(checked)}
    />
  );
}
