import { VirtualMachine, vmKey, type DrillVmStatus, type VmRef } from '@site-recovery/api';
import {
  CustomResourceDefinition,
  errorMessage,
  fitName,
  isInvalid,
  type KubeObject,
} from '@site-recovery/kube';
import { contentOf, DEPENDENCY_TYPES } from '../estate/fingerprints';
import { refOfKey } from '../estate/watches';
import { forEachMember, type Wait } from '../operations/members';
import type { StepResult } from '../operations/step';
import { hasPrimaryNetwork } from '../vm/primary-network';
import { dependenciesOf, networkKey, type DependencyKind } from '../vm/references';
import { copyOf } from './copy';
import { Attachment, isolatedNetwork, OVN_CRD } from './isolation';
import { sharedNames } from './names';
import { RENAMED_KINDS, renameDependencies } from './rename';
import type { DrillRun } from './run';
import { neighboursOf } from './shared';
import { claimNameFor } from './volume-objects';
import { copiedVolumes } from './volumes';

/** The names that things from the members' namespaces have in the test namespace. */
interface Naming {
  dependency: (kind: DependencyKind, ref: VmRef) => string;
  /** Undefined where no isolated network can be made. */
  network: (ref: VmRef) => string | undefined;
}

const networkRef = (networkName: string, { metadata }: VirtualMachine): VmRef =>
  refOfKey(networkKey(metadata.namespace ?? '', networkName));

const networksOf = (vm: VirtualMachine): VmRef[] =>
  vm.spec.template.spec.networks?.flatMap(({ multus }) =>
    multus ? networkRef(multus.networkName, vm) : [],
  ) ?? [];

/** Without these KubeVirt takes a revision for an old one, fails to replace it, and starts no VM from it. */
function presetLabels({ metadata }: KubeObject): Record<string, string> {
  return Object.fromEntries(
    Object.entries(metadata.labels ?? {}).filter(([key]) => key.startsWith('instancetype.kubevirt.io/')),
  );
}

/** Copies are made from the standbys and what is beside them, since that is all that a failover would have. */
export async function createVms(run: DrillRun): Promise<StepResult> {
  const naming = await namingFor(
    run,
    [...run.entries, ...neighboursOf(run.estate, run.object)].flatMap((vm) => run.site.vms.get(vm) ?? []),
  );
  const pending = run.entries.filter(({ state }) => state === 'VolumesReady');
  return forEachMember(pending, (entry) => createVm(run, entry, naming));
}

async function namingFor({ site }: DrillRun, standbys: VirtualMachine[]): Promise<Naming> {
  const used = standbys.flatMap((vm) =>
    dependenciesOf(vm).map(({ kind, name }) => ({ kind, name, namespace: vm.metadata.namespace ?? '' })),
  );
  const byKind = new Map(
    RENAMED_KINDS.map((kind) => [kind, sharedNames(used.filter((other) => other.kind === kind))]),
  );
  const networks = standbys.flatMap(networksOf);
  const networkName = sharedNames(networks);
  const hasOvn = networks.length > 0 && (await site.client.get(CustomResourceDefinition, { name: OVN_CRD }));
  return {
    dependency: (kind, ref) => byKind.get(kind)?.(ref) ?? ref.name,
    network: (ref) => (hasOvn ? fitName(networkName(ref)) : undefined),
  };
}

async function createVm(run: DrillRun, entry: DrillVmStatus, naming: Naming): Promise<Wait> {
  const { site, namespace, labels } = run;
  const standby = site.vms.get(entry);
  if (!standby) return 'it has no standby VM';

  for (const { kind, name, optional } of dependenciesOf(standby)) {
    const ref = { name, namespace: entry.namespace };
    const original = await site.client.get(DEPENDENCY_TYPES[kind], ref);
    if (!original && optional) continue;
    if (!original) {
      Object.assign(entry, {
        state: 'Failed',
        message: `${kind} ${vmKey(ref)} is missing at the standby site`,
      });
      return undefined;
    }
    const metadata = {
      name: naming.dependency(kind, ref),
      namespace,
      labels: { ...presetLabels(original), ...labels },
    };
    await run.ensure(DEPENDENCY_TYPES[kind], { ...contentOf(original), metadata });
  }
  for (const name of networksOf(standby).flatMap((ref) => naming.network(ref) ?? [])) {
    await run.ensure(Attachment, isolatedNetwork(name, namespace, labels));
  }

  const volumes = copiedVolumes(run, entry);
  const { vm, changes } = copyOf(
    renameDependencies(standby, (kind, name) =>
      naming.dependency(kind, { name, namespace: entry.namespace }),
    ),
    {
      name: entry.copyName,
      namespace,
      drillUid: run.uid,
      labels,
      claims: new Map(volumes.map((volume) => [volume.source.claimName, claimNameFor(volume)])),
      hasState: volumes.some(({ source }) => source.holdsState),
      nodeName: volumes[0]?.replica.nodeName,
      standIn: (networkName) => naming.network(networkRef(networkName, standby)),
    },
  );
  try {
    await run.ensure(VirtualMachine, vm);
  } catch (error) {
    if (!isInvalid(error)) throw error;
    Object.assign(entry, { state: 'Failed', message: `its copy was refused: ${errorMessage(error)}` });
    return undefined;
  }
  if (hasPrimaryNetwork(site, entry.namespace))
    changes.unshift(
      `It is not on the primary user-defined network of ${entry.namespace}, so that is not tested.`,
    );
  const consoleCommand = `virtctl console --namespace ${namespace} ${entry.copyName}`;
  Object.assign(entry, { state: 'Created', changes, consoleCommand });
  return undefined;
}
