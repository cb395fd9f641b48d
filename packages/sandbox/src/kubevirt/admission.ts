import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { claimNameOf, type VirtualMachine, type VmInstanceSpec } from '@site-recovery/api';
import { annotationProblems } from './behaviour';
import { MATCHERS } from './instancetypes';
import type { KubeVirtRelease } from './release';
import { RUN_STRATEGIES, runStrategyOf } from './run-strategy';

/** The template with what KubeVirt's mutating webhook fills in when a VM is created. */
export function withCreateDefaults(
  { spec }: VirtualMachine,
  release: KubeVirtRelease,
): VirtualMachine['spec']['template'] {
  const { metadata, spec: instance } = spec.template;
  const domain = { machine: { type: 'q35' }, ...instance.domain };
  if (release === '1.3') return { metadata, spec: { architecture: 'amd64', ...instance, domain } };
  const firmware = { uuid: randomUUID(), serial: randomUUID(), ...domain.firmware };
  return {
    metadata: {
      ...metadata,
      annotations: { 'kubevirt.io/pci-topology-version': 'v3', ...metadata?.annotations },
    },
    spec: { architecture: 'amd64', ...instance, domain: { ...domain, firmware } },
  };
}

/** Why KubeVirt's validating webhook would refuse this VM. Its CRD accepts all of these. */
export function vmProblems(vm: VirtualMachine, old?: VirtualMachine): string[] {
  return [
    ...runFieldProblems(vm),
    ...deviceProblems(vm.spec.template.spec),
    ...templateProblems(vm),
    ...annotationProblems(vm.spec.template.metadata?.annotations),
    ...(old ? [...busyProblems(vm, old), ...matcherProblems(vm, old)] : []),
  ];
}

function runFieldProblems({ spec: { running, runStrategy } }: VirtualMachine): string[] {
  if (running !== undefined && runStrategy !== undefined) {
    return ['Running and RunStrategy are mutually exclusive'];
  }
  if (running === undefined && runStrategy === undefined) return ['RunStrategy must be specified'];
  return runStrategy === undefined || RUN_STRATEGIES.includes(runStrategy)
    ? []
    : [`Invalid RunStrategy (${runStrategy})`];
}

function deviceProblems({ domain, volumes = [], networks = [] }: VmInstanceSpec): string[] {
  const field = 'spec.template.spec';
  const problems: string[] = [];
  const requireIn = (path: string, items: { name: string }[], counterparts: { name: string }[]): void => {
    items.forEach(({ name }, index) => {
      if (!counterparts.some((other) => other.name === name)) {
        problems.push(`${field}.${path}[${index}].name '${name}' not found`);
      }
    });
  };
  const { disks = [], interfaces = [] } = domain.devices;
  requireIn('domain.devices.disks', disks, volumes);
  requireIn('domain.devices.interfaces', interfaces, networks);
  requireIn('networks', networks, interfaces);

  volumes.forEach((volume, index) => {
    if (volumes.findIndex(({ name }) => name === volume.name) !== index) {
      problems.push(`${field}.volumes[${index}] repeats the name '${volume.name}'`);
    }
    if (Object.keys(volume).length !== 2) {
      problems.push(`${field}.volumes[${index}] must have exactly one source type set`);
    }
  });
  return problems;
}

function templateProblems({ metadata, spec }: VirtualMachine): string[] {
  const claims = (spec.template.spec.volumes ?? []).map(claimNameOf);
  return (spec.dataVolumeTemplates ?? []).flatMap(({ metadata: { name, namespace } }, index) => {
    const field = `spec.dataVolumeTemplates[${index}]`;
    if (namespace && namespace !== metadata.namespace) {
      return [`Embedded DataVolume namespace in ${field} differs from the VM's namespace`];
    }
    return claims.includes(name)
      ? []
      : [`DataVolumeTemplate entry ${field} must be referenced in the VMI template's 'volumes' list`];
  });
}

function matcherProblems(vm: VirtualMachine, old: VirtualMachine): string[] {
  return MATCHERS.flatMap((matcher) => {
    const [now, before] = [vm.spec[matcher], old.spec[matcher]];
    const stale = now?.revisionName && now.revisionName === before?.revisionName && now.name !== before.name;
    return stale
      ? [`spec.${matcher}: the Matcher Name has been updated without updating the RevisionName`]
      : [];
  });
}

function busyProblems(vm: VirtualMachine, old: VirtualMachine): string[] {
  const { snapshotInProgress: snapshot, restoreInProgress: restore } = old.status ?? {};
  const strategyChanges = runStrategyOf(vm) !== runStrategyOf(old);
  const volumesChange = !isDeepStrictEqual(vm.spec.template.spec.volumes, old.spec.template.spec.volumes);
  if (snapshot && volumesChange)
    return [`Cannot update vm disks or volumes until snapshot "${snapshot}" completes`];
  if (snapshot && (strategyChanges || vm.spec.running !== old.spec.running))
    return [`Cannot update vm running state until snapshot "${snapshot}" completes`];
  return restore && strategyChanges
    ? [`Cannot update VM runStrategy until restore "${restore}" completes`]
    : [];
}
