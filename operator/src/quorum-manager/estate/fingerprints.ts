// A site's Secrets, ConfigMaps and pods are many and large. Its cache keeps only what decisions need of each.
import {
  Annotations,
  Labels,
  presetSpec,
  VirtualMachineInstancetype,
  VirtualMachinePreference,
  type PresetSpec,
} from '@site-recovery/api';
import {
  ConfigMap,
  ControllerRevision,
  requestedMemory,
  Secret,
  ServiceAccount,
  type KubeObject,
  type Pod,
  type ResourceType,
} from '@site-recovery/kube';
import { z } from 'zod';
import { instanceUidOf, isEvicted } from '../../common/launcher';
import type { DependencyKind } from '../vm/references';
import { digestOf } from './digest';

export const DEPENDENCY_TYPES: Record<DependencyKind, ResourceType<KubeObject>> = {
  Secret,
  ConfigMap,
  ServiceAccount,
  ControllerRevision,
  VirtualMachineInstancetype,
  VirtualMachinePreference,
};

export interface Fingerprint extends KubeObject {
  digest: string;
  /** On a copy of ours: the digest that both sites had when it was last copied. */
  copiedDigest?: string;
  /** Of an instancetype's or a preference's revision. */
  frozen?: PresetSpec;
}

/** The fields that make up a dependency. A ServiceAccount has none that mean anything at another cluster. */
const content = z.object({
  type: z.string().optional(),
  data: z.unknown().optional(),
  binaryData: z.unknown().optional(),
  revision: z.number().optional(),
  spec: z.unknown().optional(),
});

export function contentOf(object: KubeObject): z.infer<typeof content> {
  return content.parse(object);
}

const frozenPreset = z.object({ spec: presetSpec });

export function fingerprintType(kind: DependencyKind): ResourceType<Fingerprint> {
  return { ...DEPENDENCY_TYPES[kind], parse: (raw) => fingerprint(raw as KubeObject) };
}

function fingerprint(object: KubeObject): Fingerprint {
  const fields = contentOf(object);
  const frozen =
    object.kind === 'ControllerRevision' ? frozenPreset.safeParse(fields.data).data?.spec : undefined;
  return {
    metadata: identity(object),
    digest: digestOf(fields),
    copiedDigest: object.metadata.annotations?.[Annotations.copyDigest],
    frozen,
  };
}

export interface PodLoad extends KubeObject {
  nodeName?: string;
  memoryBytes: number;
  /** Of a launcher pod: its VM's name, and its instance's uid once it is evicted. */
  launcher?: { vm: string; evictedInstance?: string };
}

export function podLoad(pod: Pod): PodLoad {
  // A drill's copies make way for a failover.
  const isCopy = Boolean(pod.metadata.labels?.[Labels.drill]);
  const vm = pod.metadata.annotations?.['kubevirt.io/domain'];
  return {
    metadata: identity(pod),
    launcher:
      vm === undefined ? undefined : { vm, evictedInstance: isEvicted(pod) ? instanceUidOf(pod) : undefined },
    nodeName: pod.spec?.nodeName,
    memoryBytes: isCopy ? 0 : requestedMemory(pod),
  };
}

function identity({
  metadata: { name, namespace, uid, resourceVersion },
}: KubeObject): KubeObject['metadata'] {
  return { name, namespace, uid, resourceVersion };
}
