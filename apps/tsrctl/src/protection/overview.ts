import {
  type Check,
  type ClusterId,
  findCondition,
  OWNER_DELETED,
  ProtectionGroup,
  ProtectionRequest,
  type ProtectionZone,
  ReplicationGroupStatus,
  vmKey,
  type VmReplication,
  zoneCluster,
} from '@site-recovery/api';
import type { Client } from '@site-recovery/kube';
import { referenceTo } from '../cli/operation';
import { type FoundOperation, listIfServed, listOperations } from '../kinds';
import { vmOf } from './requests';

/** What the quorum cluster holds of one zone. */
export interface ZoneObjects {
  zone: ProtectionZone;
  groups: ProtectionGroup[];
  requests: ProtectionRequest[];
  health: ReplicationGroupStatus[];
  operations: FoundOperation[];
}

export async function readZoneObjects(client: Client, zone: ProtectionZone): Promise<ZoneObjects> {
  const { namespace } = zone.metadata;
  const [groups, requests, health, operations] = await Promise.all([
    listIfServed(client, ProtectionGroup, { namespace }),
    listIfServed(client, ProtectionRequest, { namespace }),
    listIfServed(client, ReplicationGroupStatus, { namespace }),
    listOperations(client, namespace),
  ]);
  return { zone, groups, requests, health, operations };
}

interface Health {
  health?: string;
  rpoSeconds?: number;
  message?: string;
}

/** What `tsrctl status -o json` prints for each zone. */
export interface Overview {
  namespace?: string;
  name: string;
  phase?: string;
  message?: string;
  sites: {
    clusterID: ClusterId;
    name: string;
    reachable?: boolean;
    readyNodes?: number;
    nodes?: number;
    message?: string;
  }[];
  groups: (Health & {
    name: string;
    activeSite?: string;
    vms: number;
    failoverReady: boolean;
    lastDrillAt?: string;
    checks: Check[];
  })[];
  vms: (Health & { name: string; group?: string; phase: string; activeSite?: string })[];
  /** Those under way. */
  operations: {
    name: string;
    phase?: string;
    step?: string;
    createdAt?: string;
    requestedBy?: string;
    message?: string;
  }[];
}

function healthOf(
  state: Pick<Partial<VmReplication>, 'health' | 'message' | 'unpairedSince'> | undefined,
  now: number,
): Health {
  const { health, message, unpairedSince } = state ?? {};
  // With no time to count from, only a healthy copy is known to be current.
  const unknownOrZero = health === 'Healthy' ? 0 : undefined;
  const rpoSeconds = unpairedSince
    ? Math.max(0, Math.floor((now - Date.parse(unpairedSince)) / 1000))
    : unknownOrZero;
  return { health, rpoSeconds, message: health === 'Healthy' ? undefined : message };
}

export function overviewOf(
  { zone, groups, requests, health, operations }: ZoneObjects,
  now: number,
): Overview {
  const siteName = (id: ClusterId | undefined): string | undefined => id && zoneCluster(zone, id).name;
  const groupOf = new Map(
    groups.flatMap(({ metadata, spec }) => spec.virtualMachines.map((vm) => [vmKey(vm), metadata.name])),
  );
  const memberHealth = new Map(
    health.flatMap(({ status }) => status?.virtualMachines ?? []).map((vm) => [vmKey(vm), vm]),
  );
  const requestOf = new Map(requests.map((request) => [vmOf(request), request]));
  return {
    namespace: zone.metadata.namespace,
    name: zone.metadata.name,
    phase: zone.status?.phase,
    message: zone.status?.message,
    sites: zone.spec.clusters.map(({ clusterID, name }) => {
      const { reachable, readyNodes, nodes, message } =
        zone.status?.clusters?.find((site) => site.clusterID === clusterID) ?? {};
      return { clusterID, name, reachable, readyNodes, nodes, message };
    }),
    groups: groups.map((group) => ({
      name: group.metadata.name,
      activeSite: siteName(group.status?.activeCluster),
      vms: group.spec.virtualMachines.length,
      ...healthOf(health.find(({ metadata }) => metadata.name === group.metadata.name)?.status, now),
      failoverReady: findCondition(group, 'FailoverReady')?.status === 'True',
      lastDrillAt: group.status?.lastSuccessfulDrill?.completedAt,
      checks: group.status?.checks ?? [],
    })),
    vms: [...new Set([...requestOf.keys(), ...groupOf.keys()])].sort().map((name) => {
      const { metadata, status } = requestOf.get(name) ?? {};
      const phase = !metadata
        ? 'Unprotected'
        : metadata.deletionTimestamp
          ? 'Unprotecting'
          : (status?.phase ?? 'Pending');
      const state = healthOf(memberHealth.get(name) ?? status?.replication, now);
      const concern =
        status?.diskChange ??
        status?.obstacles?.[0] ??
        status?.warnings?.find(({ reason }) => reason === OWNER_DELETED)?.message;
      const message = phase === 'Protected' ? (state.message ?? concern) : status?.message;
      return {
        name,
        group: groupOf.get(name),
        phase,
        activeSite: siteName(status?.activeCluster),
        ...state,
        message,
      };
    }),
    operations: operations
      .filter(({ operation }) => !operation.status?.completedAt)
      .map(({ type, operation: { metadata, status } }) => ({
        name: referenceTo(type, metadata.name),
        phase: status?.phase,
        step: status?.step?.state,
        createdAt: metadata.creationTimestamp,
        requestedBy: status?.requestedBy,
        message: status?.message,
      })),
  };
}
