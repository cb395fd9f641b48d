import {
  ENCRYPTED,
  findCondition,
  isExposure,
  ROTATION_STALLED,
  TUNNELS_READY,
  type ProtectionZone,
} from '@site-recovery/api';
import { exportGauge, type Informer } from '@site-recovery/kube';

export function exportZoneMetrics(zones: Informer<ProtectionZone>): void {
  const perZone = (name: string, help: string, read: (zone: ProtectionZone) => boolean): void =>
    exportGauge(name, help, ['zone_namespace', 'zone'], () =>
      zones.list().map((zone) => ({
        labels: { zone_namespace: zone.metadata.namespace ?? '', zone: zone.metadata.name },
        value: read(zone),
      })),
    );

  perZone(
    'site_recovery_zone_available',
    '1 while the zone is Available.',
    ({ status }) => status?.phase === 'Available',
  );
  perZone(
    'site_recovery_zone_unencrypted',
    '1 while disks may cross in the clear, though the zone has not opted out.',
    (zone) => isExposure(findCondition(zone, ENCRYPTED)),
  );
  perZone(
    'site_recovery_zone_key_rotation_stalled',
    '1 while a rotation of WireGuard keys has lasted over an hour.',
    (zone) => findCondition(zone, TUNNELS_READY)?.reason === ROTATION_STALLED,
  );
}
