import { presetSpec, VirtualMachine, type PresetSpec, type VmInstanceSpec } from '@site-recovery/api';
import {
  ControllerRevision,
  errorMessage,
  fitName,
  isAlreadyExists,
  type Draft,
  type Informer,
  type KubeObject,
} from '@site-recovery/kube';
import { z } from 'zod';
import { keyIn, type Loops } from '../cluster/loops';
import { controlledBy, unlessExists } from '../cluster/objects';
import { STAND_INS } from '../cluster/stand-in-crds';
import type { KubeVirtRelease } from './release';
import type { Problem } from './status';

export const MATCHERS = ['instancetype', 'preference'] as const;
export type Matcher = (typeof MATCHERS)[number];
export type Presets = Partial<Record<Matcher, PresetSpec>>;

const NOT_FOUND = { instancetype: 'FailedFindInstancetype', preference: 'FailedFindPreference' };
const PRESET_TYPES = STAND_INS.filter(({ apiVersion }) => apiVersion.startsWith('instancetype.'));

const VERSION_LABEL = 'instancetype.kubevirt.io/object-version';
const LATEST_VERSION = 'v1beta1';

const preset = z.object({ spec: presetSpec });
const frozen = z.looseObject({
  metadata: z.object({ name: z.string(), uid: z.string().optional(), generation: z.number().optional() }),
});
const statusRef = z.object({ name: z.string(), controllerRevisionRef: z.object({ name: z.string() }) });

/** A revision in the spec wins. One in the status counts only while the VM still names the same object. */
function revisionOf(vm: VirtualMachine, matcher: Matcher): string | undefined {
  const ref = statusRef.safeParse(vm.status?.[`${matcher}Ref`]).data;
  const { name, revisionName } = vm.spec[matcher] ?? {};
  return revisionName ?? (ref?.name === name ? ref?.controllerRevisionRef.name : undefined);
}

/** The kind may be written in any case, or as a plural, and is the cluster's kind if left out. */
function typeOf(vm: VirtualMachine, matcher: Matcher): (typeof PRESET_TYPES)[number] | undefined {
  const written = (vm.spec[matcher]?.kind ?? `VirtualMachineCluster${matcher}`).toLowerCase();
  return PRESET_TYPES.find(({ kind, plural }) => [kind.toLowerCase(), plural].includes(written));
}

/** Finds the instancetype and preference that a VM names, and freezes them into ControllerRevisions. */
export class Instancetypes {
  private readonly informers: Informer<KubeObject>[];
  private readonly revisions: Informer<ControllerRevision>;

  constructor(
    private readonly loops: Loops,
    private readonly release: KubeVirtRelease,
  ) {
    this.revisions = loops.informer(ControllerRevision);
    this.informers = PRESET_TYPES.map((type) => loops.informer<KubeObject>(type));
  }

  /** Both specs, or which of the two is missing. */
  async resolve(vm: VirtualMachine): Promise<{ presets: Presets; problem?: Problem }> {
    const presets: Presets = {};
    for (const matcher of MATCHERS.filter((candidate) => vm.spec[candidate])) {
      const revision = revisionOf(vm, matcher);
      // A revision has no fallback.
      const found: unknown = revision
        ? (await this.revision(vm, revision))?.data
        : await this.original(vm, matcher);
      if (!found) {
        const message = `${matcher} "${revision ?? vm.spec[matcher]?.name ?? ''}" not found`;
        return { presets, problem: { reason: NOT_FOUND[matcher], message } };
      }
      presets[matcher] = preset.parse(found).spec;
    }
    return { presets };
  }

  /** Up to 1.4 a revision's name is written to the VM's spec, and after that to its status. */
  async freeze(unfrozen: VirtualMachine): Promise<VirtualMachine> {
    const { client } = this.loops;
    let vm = unfrozen;
    for (const matcher of MATCHERS) {
      const original = vm.spec[matcher] && !revisionOf(vm, matcher) && (await this.original(vm, matcher));
      if (!original) continue;
      const revision = this.revisionFor(vm, original);
      const revisionName = revision.metadata.name;
      await unlessExists(client.create(ControllerRevision, revision));
      const ref = {
        name: original.metadata.name,
        kind: original.kind,
        controllerRevisionRef: { name: revisionName },
      };
      const { resourceVersion } = vm.metadata;
      vm =
        this.release === '1.3'
          ? await client.patch(
              VirtualMachine,
              vm,
              { spec: { [matcher]: { revisionName } } },
              { resourceVersion },
            )
          : await client.patchStatus(VirtualMachine, vm, { ...vm.status, [`${matcher}Ref`]: ref });
    }
    return vm;
  }

  /**
   * Replaces each revision that is not labelled as of the latest version. That fails if the new one has its name, and
   * otherwise leaves a VM whose spec names the old one without it.
   */
  async upgrade(vm: VirtualMachine): Promise<Problem | undefined> {
    const { client } = this.loops;
    for (const matcher of MATCHERS.filter((candidate) => vm.spec[candidate])) {
      const name = revisionOf(vm, matcher);
      const old = name === undefined ? undefined : await this.revision(vm, name);
      if (!old || old.metadata.labels?.[VERSION_LABEL] === LATEST_VERSION) continue;
      const revision = this.revisionFor(vm, frozen.parse(old.data));
      try {
        await client.create(ControllerRevision, revision);
      } catch (error) {
        if (!isAlreadyExists(error)) throw error;
        const message = `error encountered while upgrading instancetype.kubevirt.io ControllerRevisions: ${errorMessage(error)}`;
        return { reason: 'FailedCreate', message };
      }
      const revisionName = revision.metadata.name;
      if (this.release === '1.3')
        await client.patch(VirtualMachine, vm, { spec: { [matcher]: { revisionName } } });
      else {
        const status = { [`${matcher}Ref`]: { controllerRevisionRef: { name: revisionName } } };
        await client.patch(VirtualMachine, vm, { status }, { subresource: 'status' });
      }
      await client.delete(ControllerRevision, old);
    }
    return undefined;
  }

  private revisionFor(vm: VirtualMachine, original: KubeObject): Draft<ControllerRevision> & KubeObject {
    const { name, uid = '', generation = 1 } = original.metadata;
    const version = this.release === '1.3' ? '' : `-${LATEST_VERSION}`;
    return {
      metadata: {
        name: fitName(`${vm.metadata.name}-${name}`, `${version}-${uid}-${generation}`, 253),
        namespace: vm.metadata.namespace,
        labels: { [VERSION_LABEL]: LATEST_VERSION },
        ownerReferences: [controlledBy(VirtualMachine, vm)],
      },
      revision: 0,
      data: { ...original, metadata: { name, uid, generation } },
    };
  }

  /** KubeVirt asks the API server for whatever its cache lacks. */
  private async revision(vm: VirtualMachine, name: string): Promise<ControllerRevision | undefined> {
    const ref = { name, namespace: vm.metadata.namespace };
    return this.revisions.get(ref) ?? this.loops.client.get(ControllerRevision, ref);
  }

  private async original(vm: VirtualMachine, matcher: Matcher): Promise<KubeObject | undefined> {
    const informer = this.informers.find(({ type }) => type.kind === typeOf(vm, matcher)?.kind);
    const name = vm.spec[matcher]?.name;
    if (!informer || !name) return undefined;
    const { type } = informer;
    const namespace = type.namespaced ? vm.metadata.namespace : undefined;
    return (
      informer.get(type.namespaced ? keyIn(vm, name) : name) ??
      this.loops.client.get(type, { name, namespace })
    );
  }
}

/** The fields that both a VM and its instancetype set, which KubeVirt refuses. */
export function conflicts({ domain, nodeSelector }: VmInstanceSpec, { instancetype }: Presets): string[] {
  if (!instancetype) return [];
  const clashes = {
    'domain.cpu': domain.cpu,
    'domain.memory': domain.memory,
    'domain.resources.requests.memory': domain.resources?.requests?.memory,
    nodeSelector: instancetype.nodeSelector && nodeSelector,
  };
  return Object.entries(clashes).flatMap(([field, value]) =>
    value === undefined ? [] : [`VM field spec.template.spec.${field} conflicts with selected instance type`],
  );
}

/** An instance's spec: the VM's template, with what its instancetype and preference add. */
export function expand(
  spec: VmInstanceSpec,
  { instancetype = {}, preference = {} }: Presets,
): VmInstanceSpec {
  const { domain } = spec;
  const efi = preference.firmware?.preferredEfi;
  return {
    nodeSelector: instancetype.nodeSelector,
    terminationGracePeriodSeconds: preference.preferredTerminationGracePeriodSeconds,
    ...spec,
    domain: {
      memory: instancetype.memory,
      ...domain,
      devices: {
        gpus: instancetype.gpus,
        hostDevices: instancetype.hostDevices,
        tpm: preference.devices?.preferredTPM,
        ...domain.devices,
      },
      firmware: { bootloader: efi && { efi }, ...domain.firmware },
    },
  };
}
