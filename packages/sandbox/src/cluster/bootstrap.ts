import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ZONE_RULES } from '@site-recovery/api';
import {
  ClusterRole,
  ClusterRoleBinding,
  CustomResourceDefinition,
  Node,
  StorageClass,
  VolumeSnapshotClass,
  type Client,
} from '@site-recovery/kube';
import { ZONE_USER } from '../control-plane/api-server';
import type { Worker } from '../kubelet/types';
import { VM_NODE } from '../kubevirt/launcher-pod';
import type { KubeVirtRelease } from '../kubevirt/release';
import { CSI_DRIVER, DEFAULT_STORAGE_CLASS } from '../storage/csi';
import { DEFAULT_SNAPSHOT_CLASS_ANNOTATION } from '../storage/snapshots';
import { waitFor } from '../system/wait';
import { TOOLS } from '../toolchain/tools';
import { condition, stamped } from './objects';
import { groupOf, STAND_INS, standInCrd } from './stand-in-crds';

export const KUBELET_PORT = 10_250;

const CAPACITY = { cpu: '128', memory: '512Gi', 'ephemeral-storage': '1Ti', pods: '4000' };

export function registerNode(
  client: Client,
  { name, address, machine, role = 'worker' }: Worker,
): Promise<Node> {
  const labels = {
    'kubernetes.io/hostname': name,
    'kubernetes.io/os': 'linux',
    'kubernetes.io/arch': 'amd64',
    [`node-role.kubernetes.io/${role}`]: '',
    ...(machine && VM_NODE.labels),
  };
  const capacity = { ...CAPACITY, ...(machine && VM_NODE.devices) };
  return client.create(Node, {
    metadata: { name, labels },
    status: {
      capacity,
      allocatable: capacity,
      addresses: [
        { type: 'InternalIP', address },
        { type: 'Hostname', address: name },
      ],
      conditions: stamped([condition('Ready', true)]),
      daemonEndpoints: { kubeletEndpoint: { Port: KUBELET_PORT } },
      nodeInfo: { kubeletVersion: `v${TOOLS['kube-apiserver'].version}`, osImage: 'Simulated' },
    },
  });
}

/** The projects' own CRDs, when UPSTREAM_DATA names a folder that has them in `crds/` and `crds-kubevirt-1.3/`. */
export function upstreamCrdFiles(kubeVirt?: KubeVirtRelease, types = STAND_INS): string[] | undefined {
  const folder = process.env.UPSTREAM_DATA;
  if (!folder) return undefined;
  const files = types.map((type) => {
    const isOld = kubeVirt === '1.3' && groupOf(type) === 'kubevirt.io';
    return join(
      resolve(folder),
      isOld ? 'crds-kubevirt-1.3' : 'crds',
      `${groupOf(type)}_${type.plural}.yaml`,
    );
  });
  const missing = files.find((file) => !existsSync(file));
  if (missing)
    throw new Error(`UPSTREAM_DATA is set, but ${missing} does not exist. Correct it or unset it.`);
  return files;
}

/** Makes a bare API server look like a cluster that runs VMs. It keeps the CRDs that real programs brought. */
export async function equipSite(
  client: Client,
  kubectl: (args: string[]) => Promise<unknown>,
  signal: AbortSignal,
  kubeVirt?: KubeVirtRelease,
): Promise<void> {
  const present = (await client.list(CustomResourceDefinition)).map(({ metadata }) => metadata.name);
  const missing = STAND_INS.filter((type) => !present.includes(`${type.plural}.${groupOf(type)}`));
  const upstream = upstreamCrdFiles(kubeVirt, missing);
  if (upstream)
    await kubectl(['create', '--validate=false', ...upstream.map((file) => `--filename=${file}`)]);
  else await Promise.all(missing.map((type) => client.create(CustomResourceDefinition, standInCrd(type))));
  for (const type of STAND_INS) {
    await waitFor(`${type.kind} to be served`, () => client.listRaw(type), Boolean, { signal });
  }

  await client.create(StorageClass, {
    metadata: {
      name: DEFAULT_STORAGE_CLASS,
      annotations: { 'storageclass.kubernetes.io/is-default-class': 'true' },
    },
    provisioner: CSI_DRIVER,
    allowVolumeExpansion: true,
  });
  await client.create(VolumeSnapshotClass, {
    metadata: { name: DEFAULT_STORAGE_CLASS, annotations: { [DEFAULT_SNAPSHOT_CLASS_ANNOTATION]: 'true' } },
    driver: CSI_DRIVER,
    deletionPolicy: 'Delete',
  });
  await client.create(ClusterRole, { metadata: { name: ZONE_USER }, rules: ZONE_RULES });
  await client.create(ClusterRoleBinding, {
    metadata: { name: ZONE_USER },
    roleRef: { kind: 'ClusterRole', name: ZONE_USER },
    subjects: [{ kind: 'User', name: ZONE_USER }],
  });
}
