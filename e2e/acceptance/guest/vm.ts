import { readFileSync } from 'node:fs';
import { SYSTEM_NAMESPACE, VirtualMachine, type VmRef } from '@site-recovery/api';
import { ConfigMap, Deployment, PersistentVolumeClaim, Pod } from '@site-recovery/kube';
import { Hopeless, type VolumeMode } from '@site-recovery/sandbox';
import type { Clusters } from '../clusters';

export const BOOT_SECTOR = Buffer.from(
  readFileSync(new URL('counter.hex', import.meta.url), 'utf8').replaceAll('\n', ''),
  'hex',
);

export interface DiskChoice {
  storageClass?: string;
  volumeMode: VolumeMode;
}

/** Writes the boot sector, and zeros where the records go. It uses Site Recovery's image, which the site can pull. */
async function writeBootSector(clusters: Clusters, metadata: VmRef, isBlock: boolean) {
  const { source } = clusters.clients;
  const manager = await source.get(Deployment, {
    namespace: SYSTEM_NAMESPACE,
    name: 'site-recovery-workload-control-plane',
  });
  if (!manager) throw new Error(`The context ${clusters.contexts.source} is not a site of the zone.`);
  await source.create(ConfigMap, { metadata, binaryData: { sector: BOOT_SECTOR.toString('base64') } });
  const disk = isBlock ? '/dev/root-disk' : '/disk/disk.img';
  const allowance = { cpu: '250m', memory: '64Mi' };
  await source.create(Pod, {
    metadata,
    spec: {
      restartPolicy: 'Never',
      automountServiceAccountToken: false,
      nodeSelector: { 'kubevirt.io/schedulable': 'true' },
      securityContext: {
        runAsNonRoot: true,
        seccompProfile: { type: 'RuntimeDefault' },
        fsGroup: isBlock ? undefined : 107,
      },
      containers: [
        {
          name: 'write',
          image: manager.spec!.template.spec!.containers[0]!.image,
          command: ['/usr/bin/dd', 'if=/guest/sector', `of=${disk}`, 'bs=16M', 'conv=sync,fsync'],
          resources: { requests: allowance, limits: allowance },
          securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } },
          terminationMessagePolicy: 'FallbackToLogsOnError',
          volumeDevices: isBlock ? [{ name: 'disk', devicePath: disk }] : [],
          volumeMounts: [
            { name: 'guest', mountPath: '/guest' },
            ...(isBlock ? [] : [{ name: 'disk', mountPath: '/disk' }]),
          ],
        },
      ],
      volumes: [
        { name: 'guest', configMap: { name: metadata.name } },
        { name: 'disk', persistentVolumeClaim: { claimName: metadata.name } },
      ],
    },
  });
  await clusters.waitFor<Pod>('source', Pod, metadata, 'to write the boot sector', ({ status }) => {
    const why = status?.containerStatuses?.[0]?.state?.terminated?.message ?? status?.message;
    if (status?.phase === 'Failed') throw new Hopeless(`The boot sector could not be written: ${why}`);
    return status?.phase === 'Succeeded';
  });
  await source.delete(Pod, metadata);
}

/** A running VM on these claims, with a persistent TPM, a logged console and no network. */
export function counterVm(metadata: VmRef, claims: string[]) {
  return {
    metadata,
    spec: {
      runStrategy: 'Always',
      template: {
        spec: {
          // The guest has no power button.
          terminationGracePeriodSeconds: 1,
          evictionStrategy: 'None',
          domain: {
            memory: { guest: '128Mi' },
            devices: {
              disks: claims.map((name) => ({ name, disk: { bus: 'virtio' } })),
              tpm: { persistent: true },
              logSerialConsole: true,
              autoattachPodInterface: false,
              autoattachGraphicsDevice: false,
            },
          },
          volumes: claims.map((name) => ({ name, persistentVolumeClaim: { claimName: name } })),
        },
      },
    },
  };
}

export async function createCounterVm(
  clusters: Clusters,
  vm: VmRef,
  { storageClass, volumeMode }: DiskChoice,
) {
  const { source } = clusters.clients;
  await source.create(PersistentVolumeClaim, {
    metadata: vm,
    spec: {
      accessModes: ['ReadWriteOnce'],
      storageClassName: storageClass,
      volumeMode,
      resources: { requests: { storage: '32Mi' } },
    },
  });
  await writeBootSector(clusters, vm, volumeMode === 'Block');
  await source.create(VirtualMachine, counterVm(vm, [vm.name]));
}
