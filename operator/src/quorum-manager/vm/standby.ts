import {
  Annotations,
  otherCluster,
  type ClusterId,
  type ProtectionZone,
  type VirtualMachine,
} from '@site-recovery/api';
import { digestOf } from '../estate/digest';
import { hasSameIdentity, withIdentity } from './identity';
import { networkKey, revisionName } from './references';
import { isHalted, type RunState } from './run-state';

/** Marks that belong to one cluster's copy of an object. A GitOps tool prunes a copy that carries its own. */
const LOCAL_MARKS =
  /^(kubectl\.kubernetes\.io\/|argocd\.argoproj\.io\/|app\.kubernetes\.io\/instance$|(kustomize|helm)\.toolkit\.fluxcd\.io\/|kubemacpool\.io\/|kubevirt\.io\/(latest|storage)-observed-api-version$|kubernetes\.io\/metadata\.name$|siterecovery\.trilio\.io\/owners$)/;
const OWN_LOCAL_MARKS: string[] = [
  Annotations.vmControlOwner,
  Annotations.savedSpec,
  Annotations.standby,
  Annotations.copyDigest,
];

export function portableMarks(marks: Record<string, string> = {}): Record<string, string> {
  return Object.fromEntries(
    Object.entries(marks).filter(([key]) => !LOCAL_MARKS.test(key) && !OWN_LOCAL_MARKS.includes(key)),
  );
}

/** A secondary network's name at the other site. */
function mapNetwork(zone: ProtectionZone, from: ClusterId, namespace: string, networkName: string): string {
  const key = networkKey(namespace, networkName);
  const mapping = zone.spec.networkMappings?.find((pair) => networkKey(namespace, pair[from]) === key);
  return mapping?.[otherCluster(from)] ?? networkName;
}

/** The halted copy that the other site should hold of a VM. */
export function standbyOf(
  active: VirtualMachine,
  { macAddresses, ...state }: RunState,
  zone: ProtectionZone,
  from: ClusterId,
): VirtualMachine {
  const { name, namespace = '', labels, annotations } = active.metadata;
  // A template would make the standby import a fresh image, and boot from that.
  const { running, dataVolumeTemplates, instancetype, preference, template, ...rest } = active.spec;
  const networks = template.spec.networks?.map((network) => {
    const { multus } = network;
    if (!multus) return network;
    return {
      ...network,
      multus: { ...multus, networkName: mapNetwork(zone, from, namespace, multus.networkName) },
    };
  });
  const volumes = template.spec.volumes?.filter((volume) => !('memoryDump' in volume));
  const domain = withIdentity(active, macAddresses);
  const spec = {
    ...rest,
    runStrategy: 'Halted',
    instancetype: instancetype && { ...instancetype, revisionName: revisionName(active, 'instancetype') },
    preference: preference && { ...preference, revisionName: revisionName(active, 'preference') },
    template: { ...template, spec: { ...template.spec, domain, networks, volumes } },
  };
  const marks = { labels: portableMarks(labels), annotations: portableMarks(annotations) };
  return {
    apiVersion: active.apiVersion,
    kind: active.kind,
    metadata: {
      name,
      namespace,
      labels: marks.labels,
      annotations: {
        ...marks.annotations,
        [Annotations.standby]: JSON.stringify(state),
        [Annotations.copyDigest]: digestOf({ marks, spec }),
      },
    },
    spec,
  };
}

/**
 * Admission at the standby's site may add defaults, so equality would never hold. Containment finds edits to
 * the standby, and the digest in its annotations finds what was removed from the active VM.
 */
export function isCurrentStandby(actual: VirtualMachine, wanted: VirtualMachine): boolean {
  return (
    isHalted(actual) &&
    hasSameIdentity(actual, wanted) &&
    contains(actual.metadata.annotations, wanted.metadata.annotations) &&
    contains(actual.metadata.labels, wanted.metadata.labels) &&
    contains(actual.spec, wanted.spec)
  );
}

/** The standby as it should be stored over what is there, which keeps that site's own marks. */
export function overwrite(actual: VirtualMachine, wanted: VirtualMachine): VirtualMachine {
  const local = (marks: Record<string, string> = {}): Record<string, string> =>
    Object.fromEntries(Object.entries(marks).filter(([key]) => LOCAL_MARKS.test(key)));
  const metadata = {
    ...actual.metadata,
    labels: { ...local(actual.metadata.labels), ...wanted.metadata.labels },
    annotations: { ...local(actual.metadata.annotations), ...wanted.metadata.annotations },
  };
  return { ...wanted, metadata };
}

function contains(actual: unknown, wanted: unknown): boolean {
  if (wanted === undefined || wanted === null) return true;
  if (typeof wanted !== 'object') return actual === wanted;
  if (Array.isArray(wanted) && wanted.length !== (Array.isArray(actual) ? actual.length : 0)) return false;
  const fields = (actual ?? {}) as Record<string, unknown>;
  return Object.entries(wanted).every(([key, value]) => contains(fields[key], value));
}
