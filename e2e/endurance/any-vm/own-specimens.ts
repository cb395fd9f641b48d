// One VM for each trait that recovery products have tripped over. Several traits share a VM, to keep the run short.
import { vmManifest, type VmOptions } from '../../support';
import { claim, configMap, preset, secret, SMALL, type Specimen } from './specimen';

function vm(
  name: string,
  options: Partial<VmOptions> = {},
  change: (template: any, spec: any) => void = () => {},
) {
  const { spec }: any = vmManifest({ namespace: '', name, disks: [{ size: '16Mi' }], ...options });
  change(spec.template.spec, spec);
  return { apiVersion: 'kubevirt.io/v1', kind: 'VirtualMachine', metadata: { name }, spec };
}

function attach(template: any, name: string, source: object, device: object = { disk: { bus: 'virtio' } }) {
  template.volumes.push({ name, ...source });
  template.domain.devices.disks.push({ name, ...device });
}

const onClaim = (claimName: string, rest = {}) => ({ persistentVolumeClaim: { claimName, ...rest } });
const CD_ROM = { cdrom: { bus: 'sata' } };
const hotplug = (claimName: string) => ({
  name: 'extra',
  disk: { disk: { bus: 'scsi' } },
  volumeSource: onClaim(claimName),
});

function useRunningField(spec: any, running: boolean) {
  Object.assign(spec, { running, runStrategy: undefined });
}

/** `site` goes into the names of what is cluster-wide, so that the other site has nothing of that name. */
export function ownSpecimens(site: string): Specimen[] {
  return [
    {
      objects: [
        secret('ssh-keys'),
        vm(
          'agentless',
          { guest: { noGuestAgent: true }, disks: [{ size: '16Mi', accessMode: 'ReadWriteMany' }] },
          (template, spec) => {
            useRunningField(spec, true);
            template.evictionStrategy = 'LiveMigrate';
            attach(template, 'cloud-init', { cloudInitConfigDrive: { userData: '#cloud-config' } });
            template.accessCredentials = [
              {
                sshPublicKey: {
                  source: { secret: { secretName: 'ssh-keys' } },
                  propagationMethod: { configDrive: {} },
                },
              },
            ];
          },
        ),
      ],
      power: 'Running',
      warns: ['NoLiveMigration'],
      origin: 'cluster1',
    },
    {
      objects: [
        claim('archive', 'Filesystem'),
        vm('switched-off', { disks: [] }, (template, spec) => {
          useRunningField(spec, false);
          attach(template, 'root', onClaim('archive'));
        }),
      ],
      power: 'Stopped',
      origin: 'cluster1',
    },
    {
      objects: [
        {
          apiVersion: 'cdi.kubevirt.io/v1beta1',
          kind: 'DataVolume',
          metadata: { name: 'loose' },
          spec: {
            source: { blank: {} },
            storage: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '16Mi' } } },
          },
        },
        claim('installer', 'Filesystem'),
        configMap('answers'),
        vm('manual', { runStrategy: 'Manual', disks: [] }, (template) => {
          attach(template, 'root', { dataVolume: { name: 'loose' } });
          attach(template, 'installer', onClaim('installer'), CD_ROM);
          attach(template, 'sysprep', { sysprep: { configMap: { name: 'answers' } } }, CD_ROM);
        }),
      ],
      use: (ask) => ask('virtualmachines/start'),
      power: 'Running',
      origin: 'cluster2',
    },
    {
      objects: [claim('plugged'), vm('rerun', { runStrategy: 'RerunOnFailure' })],
      use: async (ask, reach) => {
        await reach('Running');
        await ask('virtualmachines/addvolume', hotplug('plugged'));
      },
      power: 'Running',
      origin: 'cluster2',
    },
    {
      objects: [vm('rerun-stopped', { runStrategy: 'RerunOnFailure' })],
      use: async (ask, reach) => {
        await reach('Running');
        await ask('virtualmachines/stop');
      },
      power: 'Stopped',
      origin: 'cluster2',
    },
    {
      objects: [
        {
          apiVersion: 'k8s.cni.cncf.io/v1',
          kind: 'NetworkAttachmentDefinition',
          metadata: { name: `vlan-${site}` },
        },
        vm(`once.${'eu-central-'.repeat(6)}1`, { runStrategy: 'Once' }, (template) => {
          template.networks.push({ name: 'vlan', multus: { networkName: `vlan-${site}` } });
          template.domain.devices.interfaces.push({ name: 'vlan', bridge: {} });
        }),
      ],
      power: 'Running',
      warns: ['RunsOnce'],
      origin: 'cluster1',
    },
    {
      objects: [vm('paused', { terminationGracePeriodSeconds: 3600 })],
      use: async (ask, reach) => {
        await reach('Running');
        await ask('virtualmachineinstances/pause');
      },
      power: 'Paused',
      origin: 'cluster2',
    },
    {
      objects: [
        preset('ClusterInstancetype', `small-${site}`, SMALL),
        preset('ClusterPreference', `sealed-${site}`, {
          devices: { preferredTPM: { persistent: true } },
        }),
        claim('system', 'Block', {
          'instancetype.kubevirt.io/default-instancetype': `small-${site}`,
          'instancetype.kubevirt.io/default-preference': `sealed-${site}`,
        }),
        vm('windows', { disks: [] }, (template, spec) => {
          delete template.domain.memory;
          attach(template, 'root', onClaim('system'));
          spec.instancetype = spec.preference = { inferFromVolume: 'root' };
        }),
      ],
      power: 'Running',
      seals: true,
    },
    {
      objects: [
        preset('Instancetype', 'ours', SMALL),
        vm('never-started', { runStrategy: 'Manual' }, (template, spec) => {
          delete template.domain.memory;
          template.domain.firmware = { bootloader: { efi: { persistent: true, secureBoot: false } } };
          spec.instancetype = { kind: 'virtualmachineinstancetypes', name: 'ours' };
        }),
      ],
      power: 'Stopped',
    },
    {
      objects: [
        configMap('hook'),
        vm('diskless', { disks: [] }, (template, spec) => {
          attach(template, 'root', { containerDisk: { image: 'registry.example/appliance:1' } });
          spec.template.metadata.annotations['hooks.kubevirt.io/hookSidecars'] =
            '[{"configMap":{"name":"hook","key":"key","hookPath":"/usr/bin/onDefineDomain"}}]';
        }),
      ],
      power: 'Running',
      warns: ['ContainerDisk'],
    },

    {
      objects: [
        claim('exports', 'Filesystem'),
        vm('local', { runStrategy: 'Halted', disks: [] }, (template) => {
          attach(template, 'scratch', { hostDisk: { path: '/data/disk.img', type: 'Disk' } });
          template.volumes.push({ name: 'exports', ...onClaim('exports') });
          template.domain.devices.filesystems = [{ name: 'exports', virtiofs: {} }];
        }),
      ],
      power: 'Stopped',
      refusedFor: /Volume scratch is a hostDisk.*Volume exports is shared through virtiofs/,
    },
    ...['left', 'right'].map((name): Specimen => ({
      objects: [
        claim('common'),
        vm(name, { runStrategy: 'Halted', disks: [] }, (template) =>
          attach(template, 'common', onClaim('common')),
        ),
      ],
      power: 'Stopped',
      refusedFor: /Volume common is a shared disk, also used by \S+\/(left|right)\./,
    })),
    {
      objects: [claim('borrowed'), vm('unsaved')],
      use: async (ask, reach) => {
        await reach('Running');
        await ask('virtualmachineinstances/addvolume', hotplug('borrowed'));
      },
      power: 'Running',
      refusedFor: /Volume extra is a hotplug: attached but not saved/,
    },
  ];
}
