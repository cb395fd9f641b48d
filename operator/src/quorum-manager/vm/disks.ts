import {
  Annotations,
  claimNameOf,
  Labels,
  vmKey,
  type ResourceVolume,
  type VirtualMachine,
  type VmVolume,
} from '@site-recovery/api';
import { z } from 'zod';
import { readAnnotation } from '../../common/annotations';
import { deschedulerOptOut, withoutDeschedulerOptOut } from './descheduler';
import { withIdentity } from './identity';
import type { RunState } from './run-state';

/** Release 0.2.0 put this in the place of LiveMigrate and of no strategy, so that a drain shut the VM down. */
const IMPOSED_STRATEGY = 'LiveMigrateIfPossible';

const originalDisks = z.object({
  /** By the frontend claim that took each one's place. */
  volumes: z.record(z.string(), z.looseObject({ name: z.string() })),
  dataVolumeTemplates: z.array(z.unknown()).optional(),
  /** Present if release 0.2.0 changed it. Null if there was none. */
  evictionStrategy: z.string().nullable().optional(),
});

export interface Disk {
  /** The VM's volume. */
  name: string;
  claimName: string;
}

export function volumesOf(vm: VirtualMachine): VmVolume[] {
  return vm.spec.template.spec.volumes ?? [];
}

export function disksOf(vm: VirtualMachine): Disk[] {
  return volumesOf(vm).flatMap((volume) => {
    const claimName = claimNameOf(volume);
    return claimName === undefined ? [] : [{ name: volume.name, claimName }];
  });
}

/** Whether the VM has been pointed at the frontend claims of this DRBD resource. */
export function isSwitched(vm: VirtualMachine | undefined, resourceName: string | undefined): boolean {
  return resourceName !== undefined && vm?.metadata.labels?.[Labels.resource] === resourceName;
}

/** Disks that DRBD does not carry: added, or pointed elsewhere, since the VM was protected. */
export function unreplicatedDisks(volumes: VmVolume[], replicated: ResourceVolume[]): string[] {
  const strays = volumes.filter((volume) => {
    const claim = claimNameOf(volume);
    return claim !== undefined && !replicated.some(({ claimName }) => claimName === claim);
  });
  return [...new Set(strays.map(({ name }) => name))].sort();
}

/**
 * Points a stopped VM at its frontend claims, or at more of them. It is one write because KubeVirt refuses a
 * DataVolume template that no volume uses. The identity is pinned too, or the other site would choose its own.
 */
export function switchPatch(
  vm: VirtualMachine,
  { resourceName, volumes }: { resourceName: string; volumes: ResourceVolume[] },
  { macAddresses }: Pick<RunState, 'macAddresses'>,
): object {
  const frontendOf = (volume: VmVolume): string | undefined => {
    const claim = claimNameOf(volume);
    return claim && volumes.find(({ backingClaimName }) => backingClaimName === claim)?.claimName;
  };
  const moving = volumesOf(vm).flatMap((volume) => {
    const frontend = frontendOf(volume);
    return frontend ? [{ frontend, volume }] : [];
  });
  const moves = ({ metadata }: { metadata: { name: string } }): boolean =>
    moving.some(({ volume }) => claimNameOf(volume) === metadata.name);
  const { dataVolumeTemplates = [] } = vm.spec;
  const remaining = dataVolumeTemplates.filter((candidate) => !moves(candidate));

  const earlier = readAnnotation(vm, Annotations.originalDisks, originalDisks);
  const original = {
    ...earlier,
    volumes: { ...earlier?.volumes, ...Object.fromEntries(moving.map((it) => [it.frontend, it.volume])) },
    dataVolumeTemplates: [...(earlier?.dataVolumeTemplates ?? []), ...dataVolumeTemplates.filter(moves)],
  };
  // Only a claim that is in the launcher's own pod brings the VM to the node that has its devices.
  const anchored = volumesOf(vm).some((volume) => claimNameOf(volume) && !isHotpluggable(volume));
  const switched = volumesOf(vm).map((volume) => {
    const claimName = frontendOf(volume);
    const hotpluggable = (anchored && isHotpluggable(volume)) || undefined;
    return claimName
      ? {
          name: volume.name,
          persistentVolumeClaim: { ...volume.persistentVolumeClaim, hotpluggable, claimName },
        }
      : volume;
  });
  const { name, namespace = '' } = vm.metadata;
  return {
    metadata: {
      labels: { [Labels.resource]: resourceName },
      annotations: {
        [Annotations.originalDisks]: JSON.stringify(original),
        [Annotations.protectedAs]: vmKey({ name, namespace }),
      },
    },
    spec: {
      dataVolumeTemplates: remaining.length > 0 ? remaining : null,
      template: {
        metadata: moving.length > 0 ? deschedulerOptOut(vm) : undefined,
        spec: { domain: withIdentity(vm, macAddresses), volumes: switched },
      },
    },
  };
}

/** The strategy to put back, or null for none. Undefined if the VM has its owner's. */
function replacedStrategy(vm: VirtualMachine): string | null | undefined {
  return vm.spec.template.spec.evictionStrategy === IMPOSED_STRATEGY
    ? readAnnotation(vm, Annotations.originalDisks, originalDisks)?.evictionStrategy
    : undefined;
}

/** The eviction strategy that the VM's owner chose, if any. */
export function ownEvictionStrategy(vm: VirtualMachine): string | undefined {
  const replaced = replacedStrategy(vm);
  return replaced === undefined ? vm.spec.template.spec.evictionStrategy : (replaced ?? undefined);
}

/** Gives a VM that release 0.2.0 protected its own eviction strategy back. Undefined for any other. */
export function evictionStrategyMigration(vm: VirtualMachine): object | undefined {
  const { evictionStrategy, ...rest } = readAnnotation(vm, Annotations.originalDisks, originalDisks) ?? {};
  if (evictionStrategy === undefined) return undefined;
  return {
    metadata: { annotations: { [Annotations.originalDisks]: JSON.stringify(rest) } },
    spec: { template: { spec: { evictionStrategy: replacedStrategy(vm) } } },
  };
}

function isHotpluggable({ persistentVolumeClaim, dataVolume }: VmVolume): boolean {
  return (persistentVolumeClaim ?? dataVolume)?.hotpluggable === true;
}

/**
 * Points a stopped VM back at its own claims, keeping every other edit made since. `handedOver` gives, by frontend
 * claim, the plain claims that take the place of those which are at the other site.
 */
export function unswitchPatch(
  vm: VirtualMachine,
  handedOver: ReadonlyMap<string, string> = new Map(),
): object {
  const original = readAnnotation(vm, Annotations.originalDisks, originalDisks);
  if (!original)
    throw new Error(
      `the VM has lost its annotation ${Annotations.originalDisks}; put it back from the standby`,
    );
  const restored = volumesOf(vm).map((volume) => {
    const claimName = handedOver.get(claimNameOf(volume) ?? '');
    if (claimName)
      return { ...volume, persistentVolumeClaim: { ...volume.persistentVolumeClaim, claimName } };
    const before = original.volumes[claimNameOf(volume) ?? ''];
    return before ? { ...before, name: volume.name } : volume;
  });
  const claims = new Set(restored.map(claimNameOf));
  for (const plain of handedOver.values()) claims.delete(plain);
  const inUse = z.object({ metadata: z.object({ name: z.string().refine((name) => claims.has(name)) }) });
  const templates = [
    ...(original.dataVolumeTemplates ?? []).filter((template) => inUse.safeParse(template).success),
    ...(vm.spec.dataVolumeTemplates ?? []),
  ];
  const evictionStrategy = replacedStrategy(vm);
  return {
    metadata: {
      labels: { [Labels.resource]: null },
      annotations: {
        [Annotations.originalDisks]: null,
        [Annotations.protectedAs]: null,
        [Annotations.standby]: null,
        [Annotations.copyDigest]: null,
      },
    },
    spec: {
      dataVolumeTemplates: templates.length > 0 ? templates : null,
      template: { metadata: withoutDeschedulerOptOut(vm), spec: { volumes: restored, evictionStrategy } },
    },
  };
}
