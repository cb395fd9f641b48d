import {
  isPaused,
  VirtualMachine,
  VirtualMachineInstance,
  type ClusterId,
  type VmRef,
} from '@site-recovery/api';
import { PersistentVolumeClaim } from '@site-recovery/kube';
import type { Estate } from '../../support';

export type Power = 'Running' | 'Paused' | 'Stopped';

/** A VM as someone really runs it, with all that it needs. */
export interface Specimen {
  /** What it refers to, then the VM itself. Namespaced objects have no namespace yet. */
  objects: any[];
  /** What its owner does to it once it is there. */
  use?: (
    ask: (path: string, body?: object) => Promise<unknown>,
    reach: (power: Power) => Promise<unknown>,
  ) => Promise<unknown>;
  power: Power;
  /** For one whose traits every KubeVirt stores alike: the only site to start from. */
  origin?: ClusterId;
  /** Whether it has a persistent TPM. */
  seals?: boolean;
  refusedFor?: RegExp;
  warns?: string[];
}

/** A specimen that has been created at one site. */
export interface Subject extends Specimen {
  vm: VmRef;
  origin: ClusterId;
}

export const claim = (name: string, volumeMode = 'Block', labels = {}) => ({
  apiVersion: 'v1',
  kind: PersistentVolumeClaim.kind,
  metadata: { name, labels },
  spec: { accessModes: ['ReadWriteMany'], volumeMode, resources: { requests: { storage: '16Mi' } } },
});
export const secret = (name: string) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name },
  stringData: { key: name },
});
export const configMap = (name: string) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name },
  data: { key: name },
});
export const preset = (kind: string, name: string, spec: object) => ({
  apiVersion: 'instancetype.kubevirt.io/v1beta1',
  kind: `VirtualMachine${kind}`,
  metadata: { name },
  spec,
});
export const SMALL = { cpu: { guest: 1 }, memory: { guest: '192Mi' } };

export function askKubeVirt(estate: Estate, site: ClusterId, vm: VmRef, path: string, body = {}) {
  const [plural, verb] = path.split('/');
  return estate.clients[site].request({
    method: 'PUT',
    path: `/apis/subresources.kubevirt.io/v1/namespaces/${vm.namespace}/${plural}/${vm.name}/${verb}`,
    body,
  });
}

/** All that must be the same about a VM wherever it runs. */
export async function portrait(estate: Estate, site: ClusterId, vm: VmRef) {
  const { spec } = (await estate.clients[site].get(VirtualMachine, vm))!;
  const instance = await estate.clients[site].get(VirtualMachineInstance, vm);
  const { firmware, memory, devices } = instance?.spec.domain ?? {};
  return {
    power: instance ? (isPaused(instance) ? 'Paused' : instance.status?.phase) : 'Stopped',
    running: spec.running,
    runStrategy: spec.runStrategy,
    serial: spec.template.spec.domain.firmware?.serial,
    pciTopology: spec.template.metadata?.annotations?.['kubevirt.io/pci-topology-version'],
    spread: spec.template.spec.topologySpreadConstraints,
    uuid: firmware?.uuid,
    // An interface that KubeVirt attaches unasked gets a new address at every start.
    macAddresses:
      spec.template.spec.domain.devices.interfaces && instance?.status?.interfaces?.map(({ mac }) => mac),
    memory: memory?.guest,
    tpm: devices?.tpm,
    volumes: spec.template.spec.volumes?.map(({ name }) => name),
  };
}
