// The manifests in UPSTREAM_DATA's `vms/`, with what each expects to find in its cluster.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { onRealKubeVirt } from '../../support';
import { claim, configMap, preset, secret, SMALL, type Specimen } from './specimen';

/** The machine type that one of them asks for. */
export const PUBLISHED_NODE_LABELS = { 'machine-type.node.kubevirt.io/pc-q35-rhel8.4.0': 'true' };

/** By the stem of a namespace, since several VMs have one name. */
export function publishedSpecimens(upstream: string, site: string): Record<string, Specimen[]> {
  const folder = join(upstream, 'vms');
  const unread = new Set(readdirSync(folder).filter((file) => file.endsWith('.yaml')));
  /** Only what is a cluster's own changes: the storage class, the namespace, and sizes that would take long to sync. */
  const read = (file: string, stem = '') => {
    unread.delete(`${file}.yaml`);
    const text = readFileSync(join(folder, `${file}.yaml`), 'utf8')
      .replace(/storageClassName: .*/g, 'storageClassName: standard')
      .replace(/ namespace: default$/gm, ` namespace: ${stem}-${site}`)
      .replace(/storage: \d+Gi/g, 'storage: 32Mi');
    return parse(text);
  };

  const windows11 = read('clusterpreference-windows.11');
  const dataSource = (stem: string) => ({
    apiVersion: 'cdi.kubevirt.io/v1beta1',
    kind: 'DataSource',
    metadata: {
      name: 'cirros-datasource',
      labels: {
        'instancetype.kubevirt.io/default-instancetype': 'server.tiny',
        'instancetype.kubevirt.io/default-preference': windows11.metadata.name,
      },
    },
    spec: { source: { pvc: { name: 'cirros-image', namespace: `${stem}-${site}` } } },
  });
  const image = (stem: string) => [claim('cirros-image'), dataSource(stem)];
  const tiny = preset('ClusterInstancetype', 'server.tiny', { cpu: { guest: 2 }, memory: { guest: '4Gi' } });

  const frozen = read('derived-revisionname', 'revision');
  const revision = (name: string, data: object) => ({
    apiVersion: 'apps/v1',
    kind: 'ControllerRevision',
    // Without the label KubeVirt replaces the revision, and the VM's own reference then leads nowhere.
    metadata: { name, labels: { 'instancetype.kubevirt.io/object-version': 'v1beta1' } },
    revision: 0,
    data,
  });

  // As published, its volumes miss one of its own DataVolume templates, and KubeVirt refuses it.
  const sysprep = read('sysprep-windows-filesystem', 'sysprep');
  const [iso, system] = sysprep.spec.template.spec.volumes;
  [iso.dataVolume.name, system.dataVolume.name] = sysprep.spec.dataVolumeTemplates.map(
    ({ metadata }: any) => metadata.name,
  );

  // As published, its interface has no binding, and KubeVirt 1.9 refuses it.
  const bridged = (file: string) => {
    const vm = read(file);
    vm.spec.template.spec.domain.devices.interfaces[0].bridge = {};
    return vm;
  };

  const refusedFor = /Volume block-disk is a shared disk, also used by/;
  const specimens: Record<string, Specimen[]> = {
    ramen: [{ objects: [secret('my-public-key'), bridged('ramen-dr-sample-dvt')], power: 'Running' }],
    long: [{ objects: [secret('my-public-key'), bridged('derived-long-name')], power: 'Running' }],
    inferred: [
      {
        objects: [tiny, windows11, ...image('inferred'), read('infer-from-volume', 'inferred')],
        use: (ask) => ask('virtualmachines/start'),
        power: 'Running',
        seals: true,
      },
    ],
    revision: [
      {
        objects: [
          revision(
            frozen.spec.instancetype.revisionName,
            preset('ClusterInstancetype', 'server.tiny', SMALL),
          ),
          revision(frozen.spec.preference.revisionName, preset('ClusterPreference', 'cirros', {})),
          ...image('revision'),
          frozen,
        ],
        power: 'Stopped',
      },
    ],
    sysprep: [
      { objects: [claim('windows10-iso'), configMap('win10-template-configmap'), sysprep], power: 'Running' },
    ],
    sidecar: [{ objects: [configMap('my-config-map'), read('sidecar-hook-configmap')], power: 'Stopped' }],
    shareable: ['a', 'b'].map((which) => ({
      objects: [claim('block-pvc'), read(`shareable-disk-${which}`)],
      power: 'Running',
      refusedFor,
    })),
  };
  if (site === 'cluster2' && !onRealKubeVirt) {
    // Only the real schemas know that 1.3 lacks this field.
    const tooNew = read('sidecar-hook-configmap');
    tooNew.spec.template.spec.domain.devices.panicDevices = [{ model: 'isa' }];
    specimens.newer = [
      {
        objects: [configMap('my-config-map'), tooNew],
        power: 'Stopped',
        refusedFor: /unknown field .*panicDevices.*Upgrade KubeVirt/,
      },
    ];
  }
  assert.deepEqual([...unread], [], 'Every published manifest needs a specimen.');
  return specimens;
}
