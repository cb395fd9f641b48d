import type { VirtualMachine } from '@site-recovery/api';
import type { Draft } from '@site-recovery/kube';
import type { VolumeMode } from '../hardware';
import { behaviourAnnotations, type GuestBehaviour } from '../kubevirt/behaviour';

export interface DiskOptions {
  /** The volume's name. Its DataVolume and PVC are `<vm>-<name>`. */
  name?: string;
  size?: string;
  mode?: VolumeMode;
  accessMode?: 'ReadWriteOnce' | 'ReadWriteMany' | 'ReadWriteOncePod';
  storageClassName?: string;
}

export interface VmOptions {
  namespace: string;
  name: string;
  disks?: DiskOptions[];
  memory?: string;
  runStrategy?: 'Always' | 'RerunOnFailure' | 'Manual' | 'Once' | 'Halted';
  guest?: Partial<GuestBehaviour>;
  terminationGracePeriodSeconds?: number;
  evictionStrategy?: 'None' | 'LiveMigrate' | 'LiveMigrateIfPossible' | 'External';
}

/** A VM whose disks come from DataVolume templates: by default one of 64Mi, Block and ReadWriteOnce. */
export function vmManifest(options: VmOptions): Draft<VirtualMachine> {
  const { namespace, name, memory = '256Mi', runStrategy = 'Always', guest = {} } = options;
  const disks = (options.disks ?? [{}]).map((disk, index) => {
    const volume = disk.name ?? (index === 0 ? 'root' : `data${index}`);
    return { ...disk, volume, claim: `${name}-${volume}` };
  });
  return {
    metadata: { namespace, name },
    spec: {
      runStrategy,
      dataVolumeTemplates: disks.map((disk) => ({
        metadata: { name: disk.claim },
        spec: {
          source: { blank: {} },
          storage: {
            accessModes: [disk.accessMode ?? 'ReadWriteOnce'],
            volumeMode: disk.mode ?? 'Block',
            storageClassName: disk.storageClassName,
            resources: { requests: { storage: disk.size ?? '64Mi' } },
          },
        },
      })),
      template: {
        metadata: { annotations: behaviourAnnotations(guest) },
        spec: {
          terminationGracePeriodSeconds: options.terminationGracePeriodSeconds,
          evictionStrategy: options.evictionStrategy,
          domain: {
            memory: { guest: memory },
            devices: {
              disks: disks.map(({ volume }) => ({ name: volume, disk: { bus: 'virtio' } })),
              interfaces: [{ name: 'default', masquerade: {} }],
            },
          },
          networks: [{ name: 'default', pod: {} }],
          volumes: disks.map(({ volume, claim }) => ({ name: volume, dataVolume: { name: claim } })),
        },
      },
    },
  };
}
