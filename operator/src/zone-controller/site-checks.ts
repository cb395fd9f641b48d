import type { ClusterId, ZoneCluster } from '@site-recovery/api';
import { kubeconfigField } from '../common/zone-kubeconfig';
import { sentence, type Finding } from './status';

export interface SiteFacts {
  /** The uid of `kube-system`, which tells clusters apart. */
  uid: string;
  version: string;
  hasKubeVirt: boolean;
  /** The rights that the zone needs and its account lacks, in words. */
  lacks?: string;
}

interface ProbeFailure {
  server: string;
  /** The HTTP status, if there was an answer. */
  code: number | undefined;
  detail: string;
}

export type SiteProbe =
  { facts: SiteFacts; failure?: undefined } | { facts?: undefined; failure: ProbeFailure };

export interface SiteObservation {
  cluster: ZoneCluster;
  /** The cluster that the zone was installed on. */
  pinnedUid?: string;
  probe?: SiteProbe;
  /** Why the Secret gives no credentials. */
  secretProblem?: Finding;
  /** The site that this zone's DRBDResources there say it is. Read only at a cluster that is not pinned. */
  holdsDisksOf?: ClusterId;
  /** An object of this zone's, at a cluster that is not the pinned one. */
  remnant?: string;
}

function finding({ cluster }: SiteObservation, reason: string, text: string, stalled = true): Finding {
  const secret = cluster.kubeconfigSecretRef.name;
  return {
    reason,
    stalled,
    polled: true,
    message: `${kubeconfigField(cluster)}: the kubeconfig in Secret ${secret} ${text}`,
  };
}

function explainFailure(site: SiteObservation, { server, code, detail }: ProbeFailure): Finding {
  if (code === 401) {
    const text = `has invalid or expired credentials: ${server} rejected them. Put new ones in the Secret, as \`tsrctl zone-credential rotate ${site.cluster.clusterID}\` does.`;
    return finding(site, 'CredentialsRejected', text);
  }
  if (code === 403) {
    const text = `has too few rights: ${sentence(detail)} Use an account that may administer the cluster.`;
    return finding(site, 'CredentialsRejected', text);
  }
  const text = `leads to ${server}, which is unreachable: ${sentence(detail)} Bring the cluster back, or correct \`server\` and \`certificate-authority-data\`.`;
  return finding(site, 'ClusterUnreachable', text, false);
}

/** Why this is not, or may not be, the cluster that the zone means. Nothing is written to it until there is no reason. */
export function checkIdentity(
  site: SiteObservation,
  other: SiteObservation | undefined,
  quorumUid: string,
): Finding | undefined {
  const { cluster, pinnedUid, probe, holdsDisksOf, remnant } = site;
  if (!probe) return site.secretProblem ?? finding(site, 'Connecting', 'is being tried.', false);
  if (probe.failure) return site.secretProblem ?? explainFailure(site, probe.failure);
  const { uid } = probe.facts;
  if (uid === pinnedUid) return undefined;

  const mend = `Put the kubeconfig of ${cluster.name} in it.`;
  if (uid === quorumUid) {
    return finding(
      site,
      'WrongCluster',
      `leads to the quorum cluster, which must be a third cluster. ${mend}`,
    );
  }
  if (other && uid === other.probe?.facts?.uid) {
    const text = `leads to the same cluster as that of ${other.cluster.clusterID}. Give each site the kubeconfig of a cluster of its own.`;
    return finding(site, 'SameCluster', text);
  }
  if (other && (uid === other.pinnedUid || holdsDisksOf === other.cluster.clusterID)) {
    return finding(
      site,
      'WrongCluster',
      `leads to this zone’s ${other.cluster.clusterID}. Are the two swapped? ${mend}`,
    );
  }
  if (pinnedUid === undefined) return undefined;
  const another = 'leads to another cluster than the one the zone was installed on';
  if (remnant) {
    const text = `${another}, which already holds this zone’s ${remnant}. ${mend} Only a cluster with no DRBDResource, PVC or PV of this zone can replace a site.`;
    return finding(site, 'WrongCluster', text);
  }
  const text = `${another}. ${mend} Or, if ${cluster.name} was lost and this cluster replaces it, confirm that with a SiteRebuild: tsrctl rebuild-site ${cluster.clusterID} --uid ${uid}`;
  return { ...finding(site, 'WrongCluster', text), replacementUID: uid };
}

/** Why nothing may be installed at a site. */
export function checkSite(
  site: SiteObservation,
  other: SiteObservation | undefined,
  quorumUid: string,
): Finding | undefined {
  if (site.secretProblem) return site.secretProblem;
  const identity = checkIdentity(site, other, quorumUid);
  if (site.probe?.facts?.hasKubeVirt !== false) return identity;
  const text =
    'leads to a cluster without KubeVirt. Install KubeVirt or OpenShift Virtualization there, or use the kubeconfig of a cluster that has it.';
  return finding(site, 'KubeVirtMissing', text);
}
