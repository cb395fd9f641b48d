import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { Annotations, Labels, VirtualMachine } from '@site-recovery/api';
import { ConfigMap, Secret } from '@site-recovery/kube';
import { vmManifest, type Estate } from '../support';

const marker = (place: string) => `PLANTED-${place}-7f3a`;
export const SECRET_MARKER = marker('secret');

/** Puts a marker wherever people put secrets, in objects that are gathered. Every one begins with PLANTED. */
export async function plantMarkers(estate: Estate, zoneNamespace: string) {
  const { quorum, cluster1 } = estate.clients;
  const secret = {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 'mine' },
    stringData: { key: SECRET_MARKER },
  };
  await estate.kubectl('quorum', ['-n', zoneNamespace, 'apply', '-f', '-'], JSON.stringify(secret));
  await quorum.create(ConfigMap, {
    metadata: { namespace: zoneNamespace, name: 'notes' },
    data: { note: marker('configmap') },
  });
  await cluster1.create(Secret, {
    metadata: { namespace: 'apps', name: 'boot' },
    stringData: { userdata: marker('vm-secret') },
  });
  await cluster1.create(ConfigMap, {
    metadata: { namespace: 'apps', name: 'site-recovery-answers' },
    data: { 'autounattend.xml': `<Password>${marker('sysprep')}</Password>` },
  });

  const vm: any = vmManifest({ namespace: 'apps', name: 'planted', disks: [], runStrategy: 'Halted' });
  Object.assign(vm, { apiVersion: VirtualMachine.apiVersion, kind: VirtualMachine.kind });
  vm.metadata.labels = { [Labels.zone]: 'elsewhere' };
  vm.metadata.annotations = {
    description: marker('annotation'),
    [Annotations.savedSpec]: JSON.stringify({ runStrategy: 'Always', userData: marker('saved-spec') }),
  };
  vm.spec.template.metadata.annotations = { note: marker('template') };
  const { spec } = vm.spec.template;
  spec.volumes = [
    {
      name: 'init',
      cloudInitNoCloud: {
        userData: `#cloud-config\npassword: ${marker('cloud-init')}`,
        networkDataBase64: btoa(marker('network')),
      },
    },
    { name: 'answers', sysprep: { configMap: { name: 'site-recovery-answers' } } },
    { name: 'boot', secret: { secretName: 'boot' } },
  ];
  spec.domain.devices.disks = spec.volumes.map(({ name }: any) => ({ name, disk: { bus: 'sata' } }));
  await estate.kubectl('cluster1', ['apply', '-f', '-'], JSON.stringify(vm));

  const job = {
    image: 'example.com/notify',
    command: ['notify', marker('command')],
    env: [{ name: 'KEY', value: marker('env') }],
  };
  const hook = {
    apiVersion: 'siterecovery.trilio.io/v1alpha1',
    kind: 'Hook',
    metadata: { name: 'planted' },
    spec: { protectionGroupRef: { name: 'shop' }, point: 'AfterCompletion', suspend: true, job },
  };
  await estate.kubectl('quorum', ['-n', zoneNamespace, 'apply', '-f', '-'], JSON.stringify(hook));
}

/** Every file's text, by its path in the folder. */
export function readFolder(dir: string): Record<string, string> {
  const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [relative(dir, path), readFileSync(path, 'utf8')]));
}
