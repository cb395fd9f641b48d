import {
  type DRBDResource,
  Labels,
  PREFER_NO_EVICTION,
  type ResourceVolume,
  STATE_CLAIM_LABEL,
} from '@site-recovery/api';
import type {
  KubeObject,
  Metadata,
  PersistentVolume,
  PersistentVolumeClaim,
  Pod,
  PodDisruptionBudget,
} from '@site-recovery/kube';
import { noEvictionBudget } from '../../common/budget';
import { STATE_MOUNT_OPTIONS } from '../../common/claims';
import { HOSTNAME_LABEL } from '../volumes';

// None of these is owned by its resource: the garbage collector would take a disk from under a running VM.

const MANAGED_BY = 'app.kubernetes.io/managed-by';
const MANAGER = 'site-recovery-workload-manager';
const MAX_LABEL_LENGTH = 63;

export const MANAGER_LABELS = { 'app.kubernetes.io/part-of': 'site-recovery', [MANAGED_BY]: MANAGER };

export function isManaged({ metadata }: KubeObject): boolean {
  return metadata.labels?.[MANAGED_BY] === MANAGER;
}

export function labelsFor({ spec }: DRBDResource): Record<string, string> {
  return {
    ...MANAGER_LABELS,
    [Labels.zone]: spec.zoneNamespace,
    [Labels.resource]: spec.resourceName,
  };
}

/** Whether we made this object for this resource. Anything else is never changed or deleted. */
export function isOurs({ metadata: { labels } }: KubeObject, { spec }: DRBDResource): boolean {
  return labels?.[MANAGED_BY] === MANAGER && labels[Labels.resource] === spec.resourceName;
}

/** The name of a holder pod and of its budget. */
export function holderName({ spec }: DRBDResource, added?: number): string {
  return `${spec.resourceName}-holder${added ?? ''}`;
}

export function frontendVolumeName({ spec }: DRBDResource, { number }: { number: number }): string {
  return `${spec.resourceName}-${number}`;
}

export function frontendVolume(
  resource: DRBDResource,
  volume: ResourceVolume,
  device: { minor: number; hostname: string },
): PersistentVolume {
  const metadata = { name: frontendVolumeName(resource, volume), labels: labelsFor(resource) };
  return localVolume(resource, volume, metadata, { ...device, path: `/dev/drbd${device.minor}` });
}

export function frontendClaim(resource: DRBDResource, volume: ResourceVolume): PersistentVolumeClaim {
  return localClaim(resource, volume, labelsFor(resource));
}

/** A PV on one node's device, reserved for the volume's claim. */
export function localVolume(
  resource: DRBDResource,
  volume: ResourceVolume,
  metadata: Metadata,
  { path, hostname }: { path: string; hostname: string },
): PersistentVolume {
  const onItsNode = { key: HOSTNAME_LABEL, operator: 'In', values: [hostname] };
  return {
    metadata,
    spec: {
      accessModes: ['ReadWriteOnce'],
      volumeMode: modeOf(volume),
      capacity: { storage: String(volume.sizeBytes) },
      persistentVolumeReclaimPolicy: 'Retain',
      local: { path, ...(volume.holdsState && { fsType: 'ext4' }) },
      ...(volume.holdsState && { mountOptions: STATE_MOUNT_OPTIONS }),
      nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions: [onItsNode] }] } },
      claimRef: { namespace: resource.metadata.namespace, name: volume.claimName },
    },
  };
}

/** The claim of a `localVolume` that has these labels. */
export function localClaim(
  { metadata: { namespace }, spec }: DRBDResource,
  volume: ResourceVolume,
  labels: Record<string, string>,
): PersistentVolumeClaim {
  // KubeVirt falls back on the claim's name, which is all there is for a VM whose name fits in no label.
  const isLabelled = volume.holdsState === true && spec.virtualMachineName.length <= MAX_LABEL_LENGTH;
  const stateLabel = isLabelled && { [STATE_CLAIM_LABEL]: spec.virtualMachineName };
  return {
    metadata: { name: volume.claimName, namespace, labels: { ...labels, ...stateLabel } },
    spec: {
      accessModes: ['ReadWriteOnce'],
      volumeMode: modeOf(volume),
      // Empty, not absent, or the default class would be filled in.
      storageClassName: '',
      // The PV's claimRef makes the match, and the selector rules out any other. With volumeName set as well,
      // the binder's two workers race for the PV, and the loser waits 15 s for its next pass.
      selector: { matchLabels: labels },
      resources: { requests: { storage: String(volume.sizeBytes) } },
    },
  };
}

function modeOf({ holdsState }: ResourceVolume): string {
  return holdsState ? 'Filesystem' : 'Block';
}

export function podMetadata(resource: DRBDResource, name: string, component: string): Metadata {
  const labels = { ...labelsFor(resource), 'app.kubernetes.io/component': component };
  return { name, namespace: resource.metadata.namespace, labels };
}

/** Each holder has labels of its own, since Kubernetes answers with an error for a pod that two budgets select. */
export function holderMetadata(resource: DRBDResource, added?: number): Metadata {
  const component = added === undefined ? 'claim-holder' : `claim-holder-${added}`;
  return podMetadata(resource, holderName(resource, added), component);
}

/** Does nothing, so that the kubelet keeps the claims attached where the agent can find them. */
export function holderPod(
  resource: DRBDResource,
  claims: PersistentVolumeClaim[],
  nodeName: string,
  image: string,
  metadata = holderMetadata(resource),
): Pod {
  const disks = claims.map((claim, index) => ({
    name: `disk-${index}`,
    claimName: claim.metadata.name,
    isBlock: claim.spec?.volumeMode === 'Block',
  }));

  const requests = { cpu: '10m', memory: '32Mi' };
  // The runtime's own start is held to the limit, and a VM may be stopped while it waits for this pod.
  const limits = { ...requests, cpu: '100m' };
  return {
    metadata: {
      ...metadata,
      annotations: {
        'cluster-autoscaler.kubernetes.io/safe-to-evict': 'false',
        [PREFER_NO_EVICTION]: 'true',
        'sidecar.istio.io/inject': 'false',
      },
    },
    spec: {
      nodeName,
      tolerations: [{ operator: 'Exists' }],
      // Neither preemption nor eviction under node pressure heeds the disruption budget.
      priorityClassName: 'system-node-critical',
      automountServiceAccountToken: false,
      enableServiceLinks: false,
      // As process 1, sleep ignores SIGTERM.
      terminationGracePeriodSeconds: 1,
      securityContext: {
        runAsNonRoot: true,
        seccompProfile: { type: 'RuntimeDefault' },
        fsGroupChangePolicy: 'OnRootMismatch',
      },
      containers: [
        {
          name: 'holder',
          image,
          command: ['/usr/bin/sleep', 'infinity'],
          resources: { requests, limits },
          securityContext: {
            allowPrivilegeEscalation: false,
            readOnlyRootFilesystem: true,
            capabilities: { drop: ['ALL'] },
          },
          volumeDevices: disks
            .filter(({ isBlock }) => isBlock)
            .map(({ name }) => ({ name, devicePath: `/dev/${name}` })),
          // Read-only for the container alone. The volume itself must be writable, for DRBD.
          volumeMounts: disks
            .filter(({ isBlock }) => !isBlock)
            .map(({ name }) => ({ name, mountPath: `/disks/${name}`, readOnly: true })),
        },
      ],
      volumes: disks.map(({ name, claimName }) => ({ name, persistentVolumeClaim: { claimName } })),
    },
  };
}

export function holderBudget(resource: DRBDResource, added?: number): PodDisruptionBudget {
  return noEvictionBudget(holderMetadata(resource, added));
}
