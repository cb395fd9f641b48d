import {
  ENCRYPTED,
  findCondition,
  isExposure,
  OPTED_OUT,
  zoneCluster,
  type ClusterId,
  type NodePool,
  type ProtectionZone,
} from '@site-recovery/api';
import type { ZoneNode } from '@site-recovery/backend';
import type { ObjectRef } from '../components/object-page';
import type { Shown } from '../components/status';

const PHASE_TONES = {
  Pending: 'waiting',
  Installing: 'busy',
  Available: 'good',
  Degraded: 'warning',
  Failed: 'bad',
} as const;

export function refOf({ metadata: { namespace = '', name } }: ProtectionZone): ObjectRef {
  return { namespace, name };
}

export function titleOf({ spec, metadata }: ProtectionZone): string {
  return spec.displayName || metadata.name;
}

export function showZone({ metadata, status: { phase = 'Pending' } = {} }: ProtectionZone): Shown {
  return metadata.deletionTimestamp
    ? { tone: 'busy', text: 'Deleting' }
    : { tone: PHASE_TONES[phase], text: phase };
}

export function showEncryption(zone: ProtectionZone): Shown {
  const condition = findCondition(zone, ENCRYPTED);
  if (condition?.status === 'True') return { tone: 'good', text: 'WireGuard' };
  if (isExposure(condition)) return { tone: 'warning', text: 'Not encrypted' };
  return condition?.reason === OPTED_OUT
    ? { tone: 'absent', text: 'Opted out' }
    : { tone: 'unknown', text: 'Unknown' };
}

export function zonePool(zone: ProtectionZone, { clusterID, pools }: ZoneNode): NodePool | undefined {
  const { storage } = zoneCluster(zone, clusterID);
  return pools.find(
    ({ volumeGroup, thinPool }) => volumeGroup === storage.volumeGroup && thinPool === storage.thinPool,
  );
}

/** A site as the zone controller last found it. */
export function showSite({ status }: ProtectionZone, id: ClusterId): Shown {
  const site = status?.clusters?.find(({ clusterID }) => clusterID === id);
  if (!site) return { tone: 'waiting', text: 'Connecting' };
  if (site.replacementUID) return { tone: 'warning', text: 'A different cluster' };
  if (!site.reachable) return { tone: 'bad', text: 'Unreachable' };
  if (!site.message) return { tone: 'good', text: 'Ready' };
  return status?.phase === 'Installing'
    ? { tone: 'busy', text: 'Installing' }
    : { tone: 'warning', text: 'Not ready' };
}
