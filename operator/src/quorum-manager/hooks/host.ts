import {
  otherCluster,
  type ClusterId,
  type FailoverRequest,
  type FailoverRequestStatus,
  type HookOccasion,
  type HookResult,
  type TestFailover,
  type VirtualMachineInstance,
} from '@site-recovery/api';
import type { Estate } from '../estate/estate';

/** What hooks need of the failover or drill that they are part of. */
export interface HookHost {
  estate: Estate;
  object: FailoverRequest | TestFailover;
  uid: string;
  occasion: HookOccasion;
  /** The status's own list, which is edited in place. */
  results: HookResult[];
  /** Why it cannot wait for a hook any longer, if so. */
  hurry?: string;
  /** The variables that depend on the kind of operation. */
  facts: (bootBatch: number | undefined) => Record<string, string>;
  /** A drill's namespace, and the namespaces of the VMs whose copies can be reached from there. */
  isolation?: () => { namespace: string; copied: string[] };
}

export function siteFacts(estate: Estate, target: ClusterId): Record<string, string> {
  const source = otherCluster(target);
  return {
    SR_SOURCE: estate.nameOf(source),
    SR_SOURCE_ID: source,
    SR_TARGET: estate.nameOf(target),
    SR_TARGET_ID: target,
  };
}

/** What a report needs of the group and the zone, which may both change later. */
export function reportedFacts(
  estate: Estate,
  { spec }: FailoverRequest | TestFailover,
): Pick<FailoverRequestStatus, 'recoveryTimeTargetSeconds' | 'clusterNames'> {
  const group = estate.groups.get({ name: spec.protectionGroupRef.name, namespace: estate.namespace });
  return {
    recoveryTimeTargetSeconds: group?.spec.recoveryTimeTargetSeconds,
    clusterNames: { cluster1: estate.nameOf('cluster1'), cluster2: estate.nameOf('cluster2') },
  };
}

/** A VM's address on the pod network, or else its first. */
export function addressOf(instance: VirtualMachineInstance | undefined): string | undefined {
  const pod = instance?.spec.networks?.find((network) => network.pod)?.name;
  const interfaces = instance?.status?.interfaces ?? [];
  const { ipAddress } = interfaces.find(({ name }) => name === pod) ?? interfaces[0] ?? {};
  return typeof ipAddress === 'string' ? ipAddress : undefined;
}
