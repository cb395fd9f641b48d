// The wizard's form, what is wrong with it, and the zone that it stands for.
import {
  CLUSTER_IDS,
  consoleKubeconfigRef,
  DEFAULT_STORAGE,
  namespaceName,
  otherCluster,
  ProtectionZone,
  type ClusterId,
} from '@site-recovery/api';
import type { ConnectionReport, RouterInputs } from '@site-recovery/backend';
import type { KubeconfigChoice } from '../kubeconfig';

export interface SiteDraft {
  name: string;
  credentials: KubeconfigChoice;
  volumeGroup: string;
  thinPool: string;
  replicationCIDR: string;
  /** The last connection test, and what it was a test of. */
  test?: { of: KubeconfigChoice; report: ConnectionReport; overruled?: boolean };
}

export interface ZoneDraft {
  name: string;
  displayName: string;
  /** Empty for `dr-<name>`. */
  namespace: string;
  sites: Record<ClusterId, SiteDraft>;
  firstPort: string;
  lastPort: string;
  isEncrypted: boolean;
  maxResyncRate: string;
  namespaceLabels: string;
}

type Problems<T> = Partial<Record<keyof T, string>>;

const NEW_SITE = { name: '', credentials: { kubeconfig: '' }, ...DEFAULT_STORAGE, replicationCIDR: '' };
const DEFAULT_PORTS = ProtectionZone.spec.shape.portRange.parse({});

export const NEW_ZONE: ZoneDraft = {
  name: '',
  displayName: '',
  namespace: '',
  sites: { cluster1: NEW_SITE, cluster2: NEW_SITE },
  firstPort: String(DEFAULT_PORTS.from),
  lastPort: String(DEFAULT_PORTS.to),
  isEncrypted: true,
  maxResyncRate: '',
  namespaceLabels: '',
};

const NAME_RULE = 'Use at most 63 lower-case letters, digits and dashes, with no dash at either end.';
const LABEL =
  /^(?:[a-z0-9.-]{1,253}\/)?[a-z0-9](?:[\w.-]{0,61}[a-z0-9])?=(?:[a-z0-9](?:[\w.-]{0,61}[a-z0-9])?)?$/i;

const unless = (holds: boolean, problem: string): string | undefined => (holds ? undefined : problem);
const labelsOf = (text: string): string[] => text.split(/[\s,]+/).filter(Boolean);

export function namespaceOf({ name, namespace }: ZoneDraft): string {
  return namespace.trim() || `dr-${name.trim()}`;
}

export function firstOf(problems: Record<string, string | undefined>): string | undefined {
  return Object.values(problems).find(Boolean);
}

export function detailProblems(draft: ZoneDraft, zones: ProtectionZone[]): Problems<ZoneDraft> {
  const namespace = namespaceOf(draft);
  const holder = zones.find(({ metadata }) => metadata.namespace === namespace);
  const name = draft.name.trim();
  const ofNamespace = holder
    ? `${namespace} already has the zone ${holder.metadata.name}, and a namespace holds only one.`
    : unless(namespaceName.safeParse(namespace).success, NAME_RULE);
  return {
    name: name
      ? (unless(namespaceName.safeParse(name).success, NAME_RULE) ??
        (draft.namespace.trim() ? undefined : ofNamespace))
      : 'Give the zone a name.',
    displayName: displayNameProblem(draft.displayName),
    namespace: ofNamespace,
  };
}

export function displayNameProblem(text: string): string | undefined {
  return unless(text.trim().length <= 128, 'Use at most 128 characters.');
}

export function resyncRateProblem(text: string): string | undefined {
  return unless(
    /^([1-9]\d{0,5}[KMG]i)?$/.test(text.trim()),
    'Write bytes per second with the unit Ki, Mi or Gi, such as 100Mi.',
  );
}

export function siteProblems({ sites }: ZoneDraft, id: ClusterId): Problems<SiteDraft> {
  const { volumeGroup, thinPool, replicationCIDR } = sites[id];
  const name = sites[id].name.trim();
  const lvmProblem = (text: string): string | undefined =>
    unless(/^\w[\w.+-]{0,47}$/.test(text.trim()), 'Give an LVM name of at most 48 characters.');
  return {
    name:
      unless(name.length > 0, 'Give the site a name.') ??
      unless(name.length <= 63, 'Use at most 63 characters.') ??
      unless(name !== otherCluster(id), `${name} is the other site’s ID. Choose another name.`) ??
      unless(name !== sites[otherCluster(id)].name.trim(), 'The other site has that name.'),
    volumeGroup: lvmProblem(volumeGroup),
    thinPool: lvmProblem(thinPool),
    replicationCIDR: unless(
      /^([\da-f:.]{2,45}\/\d{1,3})?$/i.test(replicationCIDR.trim()),
      'Write a network such as 192.0.2.0/24.',
    ),
  };
}

/** Undefined unless the kubeconfig has been tested as it is now. */
export function currentTest({ test, credentials }: SiteDraft): SiteDraft['test'] {
  return test?.of === credentials ? test : undefined;
}

export function isSameCluster({ sites }: ZoneDraft): boolean {
  const [first, second] = CLUSTER_IDS.map((id) => currentTest(sites[id])?.report.clusterUid);
  return first !== undefined && first === second;
}

export function hasFailures({ checks }: ConnectionReport): boolean {
  return checks.some(({ result }) => result === 'fail');
}

/** A zone is also made anew after the loss of a quorum cluster, perhaps with a site away. A wrong file stays wrong. */
export function canOverrule({ checks }: ConnectionReport): boolean {
  const failing = checks.filter(({ result }) => result === 'fail');
  return failing.length > 0 && failing.every(({ name }) => name !== 'Kubeconfig' && name !== 'Identity');
}

export function connectionProblem(draft: ZoneDraft, id: ClusterId): string | undefined {
  const test = currentTest(draft.sites[id]);
  if (!draft.sites[id].credentials.kubeconfig.trim()) return 'Paste or upload the cluster’s kubeconfig.';
  if (!test) return 'Test the connection first.';
  if (id === 'cluster2' && isSameCluster(draft)) return 'Both kubeconfigs lead to the same cluster.';
  return unless(!hasFailures(test.report) || test.overruled === true, 'The connection test failed.');
}

export function replicationProblems(draft: ZoneDraft): Problems<ZoneDraft> {
  const portProblem = (text: string): string | undefined =>
    unless(
      /^\d+$/.test(text.trim()) && Number(text) >= 1024 && Number(text) <= 65_535,
      'Give a port from 1024 to 65535.',
    );
  return {
    firstPort: portProblem(draft.firstPort),
    lastPort:
      portProblem(draft.lastPort) ??
      unless(
        !(Number(draft.firstPort) > Number(draft.lastPort)),
        'The last port must not be below the first.',
      ),
    maxResyncRate: resyncRateProblem(draft.maxResyncRate),
    namespaceLabels: unless(
      labelsOf(draft.namespaceLabels).every((label) => LABEL.test(label)),
      'Write labels as key=value, with commas between them.',
    ),
  };
}

export function requestOf(draft: ZoneDraft): RouterInputs['zones']['create'] {
  const optional = (text: string): string | undefined => text.trim() || undefined;
  const labels = labelsOf(draft.namespaceLabels).map((label) => label.split('='));
  return {
    namespace: namespaceOf(draft),
    name: draft.name.trim(),
    displayName: optional(draft.displayName),
    clusters: CLUSTER_IDS.map((clusterID) => {
      const { name, credentials, volumeGroup, thinPool, replicationCIDR } = draft.sites[clusterID];
      return {
        name: name.trim(),
        clusterID,
        ...credentials,
        storage: { volumeGroup: volumeGroup.trim(), thinPool: thinPool.trim() },
        replicationCIDR: optional(replicationCIDR),
      };
    }),
    portRange: { from: Number(draft.firstPort), to: Number(draft.lastPort) },
    encryption: draft.isEncrypted ? undefined : { mode: 'Disabled' },
    maxResyncRate: optional(draft.maxResyncRate),
    namespaceSelector:
      labels.length > 0
        ? { matchLabels: Object.fromEntries(labels.map(([key = '', value = '']) => [key, value])) }
        : undefined,
  };
}

/** The ProtectionZone that the request will make. It names the Secrets, and holds nothing of them. */
export function manifestOf(draft: ZoneDraft): object {
  const { namespace, name, ...spec } = requestOf(draft);
  const clusters = spec.clusters.map(({ kubeconfig, context, ...site }) => ({
    ...site,
    kubeconfigSecretRef: consoleKubeconfigRef(site.clusterID),
  }));
  const { apiVersion, kind } = ProtectionZone;
  return { apiVersion, kind, metadata: { name, namespace }, spec: { ...spec, clusters } };
}
