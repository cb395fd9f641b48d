import {
  claimNameOf,
  GROUP,
  type VirtualMachine,
  type VmInstanceSpec,
  type VmVolume,
} from '@site-recovery/api';
import { v5 as uuidV5 } from 'uuid';
import { volumesOf } from '../vm/disks';
import { withNodeName } from '../vm/node-terms';
import { portableMarks } from '../vm/standby';
import { isolateNetworks, NETWORK_ANNOTATIONS } from './isolation';

export interface CopyOptions {
  name: string;
  namespace: string;
  drillUid: string;
  labels: Record<string, string>;
  /** The copy's claim for each frontend claim. */
  claims: ReadonlyMap<string, string>;
  /** Whether it has TPM or EFI state, which libvirt files under the firmware UUID. */
  hasState: boolean;
  /** That of its replica, if it has one. A failover would run it there, and the isolation was proved there. */
  nodeName: string | undefined;
  standIn: (networkName: string) => string | undefined;
}

/** The halted VM that a drill boots in a standby's place, and how it differs. */
export function copyOf(
  standby: VirtualMachine,
  options: CopyOptions,
): { vm: VirtualMachine; changes: string[] } {
  const { name, namespace, labels, claims, hasState } = options;
  const { running, dataVolumeTemplates, template, ...rest } = standby.spec;
  // With a priority it could preempt what really runs at this site, and a host device may be a network card.
  const { priorityClassName, startStrategy, resourceClaims, ...spec } = template.spec;
  const { hostDevices = [], gpus = [], disks, filesystems, ...devices } = spec.domain.devices;
  const passedThrough = [...hostDevices, ...gpus.filter(({ deviceName }) => !deviceName)];

  const left = volumesOf(standby).filter((volume) => isOutOfReach(volume, claims));
  const isKept = (item: { name: string }): boolean => !left.some((volume) => volume.name === item.name);
  const volumes = spec.volumes?.filter(isKept).map((volume) => {
    const claimName = claims.get(claimNameOf(volume) ?? '');
    return claimName
      ? { name: volume.name, persistentVolumeClaim: { ...volume.persistentVolumeClaim, claimName } }
      : volume;
  });
  const { networks, interfaces, changes } = isolateNetworks(template.spec, options.standIn);

  const { uuid, serial } = spec.domain.firmware ?? {};
  const fresh = (what: string): string => uuidV5(`${name}/${what}`, options.drillUid);
  const firmware = {
    ...spec.domain.firmware,
    uuid: hasState ? uuid : fresh('uuid'),
    serial: serial && fresh('serial'),
  };
  const vm = {
    apiVersion: standby.apiVersion,
    kind: standby.kind,
    metadata: {
      name,
      namespace,
      labels: { ...harmless(standby.metadata.labels), ...labels },
      annotations: harmless(standby.metadata.annotations),
    },
    spec: {
      ...rest,
      runStrategy: 'Halted',
      template: {
        metadata: {
          labels: { ...harmless(template.metadata?.labels), ...labels },
          annotations: harmless(template.metadata?.annotations),
        },
        spec: {
          ...spec,
          hostname: spec.hostname ?? (name === standby.metadata.name ? undefined : hostnameOf(standby)),
          // Its disks are thrown away, so nothing need wait for it: not a drain, and not a failover.
          evictionStrategy: 'None',
          terminationGracePeriodSeconds: 0,
          affinity: options.nodeName ? onlyOn(options.nodeName, spec.affinity) : spec.affinity,
          networks,
          volumes,
          domain: {
            ...spec.domain,
            firmware,
            devices: {
              ...devices,
              gpus: gpus.length > 0 ? gpus.filter(({ deviceName }) => deviceName) : undefined,
              interfaces,
              disks: disks?.filter(isKept),
              filesystems: filesystems?.filter(isKept),
            },
          },
        },
      },
    },
  };
  return {
    vm,
    changes: [
      ...changes,
      hasState ? 'It keeps its firmware UUID, to which its TPM state is tied.' : 'Its firmware UUID is new.',
      ...left.map((volume) => `Volume ${volume.name} is not replicated, and is left out.`),
      ...passedThrough.map((device) => `Host device ${String(device.name)} is left out.`),
    ],
  };
}

function onlyOn(nodeName: string, affinity: VmInstanceSpec['affinity']): VmInstanceSpec['affinity'] {
  const own = affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms;
  const nodeSelectorTerms = withNodeName(own, 'In', nodeName);
  const required = { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } };
  return { ...affinity, nodeAffinity: { ...affinity?.nodeAffinity, ...required } };
}

/** Storage that was not snapshotted: it is in another namespace now, or shared with production. */
function isOutOfReach(volume: VmVolume, claims: CopyOptions['claims']): boolean {
  const claim = claimNameOf(volume);
  if (claim !== undefined) return !claims.has(claim);
  return [volume.hostDisk, volume.ephemeral, volume.memoryDump].some(Boolean);
}

/** Without the marks that would make it a protected VM, a GitOps tool's, or a member of another network. */
function harmless(marks: Record<string, string> | undefined): Record<string, string> {
  return Object.fromEntries(
    Object.entries(portableMarks(marks)).filter(
      ([key]) => !key.startsWith(`${GROUP}/`) && !NETWORK_ANNOTATIONS.test(key),
    ),
  );
}

/** As KubeVirt derives it. */
function hostnameOf({ metadata }: VirtualMachine): string {
  return metadata.name.replace(/\..*/, '').slice(0, 63).replace(/-+$/, '');
}
