import { hookSidecarsOf, type VirtualMachine } from '@site-recovery/api';
import { memoize } from '@site-recovery/kube';
import { z } from 'zod';
import { volumesOf } from './disks';

export const DEPENDENCY_KINDS = [
  'Secret',
  'ConfigMap',
  'ServiceAccount',
  'ControllerRevision',
  'VirtualMachineInstancetype',
  'VirtualMachinePreference',
] as const;
export type DependencyKind = (typeof DEPENDENCY_KINDS)[number];

/** An object in the VM's namespace that it uses. */
export interface Dependency {
  kind: DependencyKind;
  name: string;
  /** The VM starts without it too. */
  optional?: boolean;
}

/** Where a volume can name such an object. */
export const VOLUME_PATHS: [DependencyKind, string][] = [
  ['Secret', 'secret.secretName'],
  ['Secret', 'cloudInitNoCloud.secretRef.name'],
  ['Secret', 'cloudInitNoCloud.networkDataSecretRef.name'],
  ['Secret', 'cloudInitConfigDrive.secretRef.name'],
  ['Secret', 'cloudInitConfigDrive.networkDataSecretRef.name'],
  ['Secret', 'sysprep.secret.name'],
  ['Secret', 'containerDisk.imagePullSecret'],
  ['ConfigMap', 'configMap.name'],
  ['ConfigMap', 'sysprep.configMap.name'],
  ['ServiceAccount', 'serviceAccount.serviceAccountName'],
];

/** Where the rest of the VM's template can. A list on the way is walked. */
export const TEMPLATE_PATHS: [DependencyKind, string][] = [
  ['Secret', 'accessCredentials.sshPublicKey.source.secret.secretName'],
  ['Secret', 'accessCredentials.userPassword.source.secret.secretName'],
  ['Secret', 'domain.firmware.kernelBoot.container.imagePullSecret'],
  ['ServiceAccount', 'serviceAccountName'],
];

const optionalVolume = z.object({ optional: z.literal(true) });

export const dependenciesOf = memoize(findDependencies);

function findDependencies(vm: VirtualMachine): readonly Dependency[] {
  const named = (kind: DependencyKind, names: (string | undefined)[]): Dependency[] =>
    names.flatMap((name) => (name ? [{ kind, name }] : []));
  const all = [
    ...volumesOf(vm).flatMap((volume) => {
      const optional = optionalVolume.safeParse(volume.secret ?? volume.configMap).success;
      return VOLUME_PATHS.flatMap(([kind, path]) =>
        stringsAt(volume, path).map((name) => ({ kind, name, optional })),
      );
    }),
    ...TEMPLATE_PATHS.flatMap(([kind, path]) => named(kind, stringsAt(vm.spec.template.spec, path))),
    ...named(
      'ConfigMap',
      hookSidecarsOf(vm).map(({ configMap }) => configMap?.name),
    ),
    ...named('ControllerRevision', [revisionName(vm, 'instancetype'), revisionName(vm, 'preference')]),
    ...namespacedPreset(vm, 'instancetype', 'VirtualMachineInstancetype'),
    ...namespacedPreset(vm, 'preference', 'VirtualMachinePreference'),
  ];
  // An object that is named twice is optional only if both uses are.
  const requiredLast = all.toSorted((a, b) => Number(b.optional ?? false) - Number(a.optional ?? false));
  return [
    ...new Map(
      requiredLast.map((dependency) => [`${dependency.kind}/${dependency.name}`, dependency]),
    ).values(),
  ];
}

/** KubeVirt 1.4 and before keep the frozen revision's name in the spec, and later ones in the status. */
export function revisionName(vm: VirtualMachine, matcher: 'instancetype' | 'preference'): string | undefined {
  if (!vm.spec[matcher]) return undefined;
  return vm.spec[matcher].revisionName ?? stringsAt(vm.status, `${matcher}Ref.controllerRevisionRef.name`)[0];
}

/** The VM starts from the revision alone, but KubeVirt goes back to the object when that is cleared. */
function namespacedPreset(
  vm: VirtualMachine,
  matcher: 'instancetype' | 'preference',
  kind: DependencyKind,
): Dependency[] {
  const { name, kind: written = '' } = vm.spec[matcher] ?? {};
  const matches = written.toLowerCase().replace(/s$/, '') === kind.toLowerCase();
  return name && matches ? [{ kind, name, optional: true }] : [];
}

/** A NetworkAttachmentDefinition's `namespace/name`. A VM may leave its own namespace out. */
export function networkKey(namespace: string, networkName: string): string {
  return networkName.includes('/') ? networkName : `${namespace}/${networkName}`;
}

const anyObject = z.record(z.string(), z.unknown());

function stringsAt(value: unknown, path: string): string[] {
  if (value === undefined) return [];
  if (Array.isArray(value)) return value.flatMap((item) => stringsAt(item, path));
  if (path === '') return typeof value === 'string' ? [value] : [];
  const [head = '', ...rest] = path.split('.');
  return typeof value === 'object' ? stringsAt(anyObject.safeParse(value).data?.[head], rest.join('.')) : [];
}
