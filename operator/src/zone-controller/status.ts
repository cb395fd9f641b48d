import {
  ALERTS_EVALUATED,
  conditionOf,
  findCondition,
  isExposure,
  kstatus,
  stampConditions,
  type ConditionUpdate,
  type ProtectionZone,
  type ZoneCluster,
  type ZoneClusterStatus,
} from '@site-recovery/api';
import { lastEncryptionConditions } from './encryption/conditions';

/** Something that keeps a zone from being Available. */
export interface Finding {
  reason: string;
  message: string;
  /** It will not pass until a person acts. */
  stalled?: boolean;
  /** No watch will tell when it has passed. */
  polled?: boolean;
  /** The cluster that a SiteRebuild could put in the site's place. */
  replacementUID?: string;
}

export interface SiteReport extends Pick<
  ZoneClusterStatus,
  'reachable' | 'version' | 'uid' | 'credential' | 'nodes' | 'readyNodes'
> {
  cluster: ZoneCluster;
  findings: Finding[];
}

export interface ZoneReport {
  /** Whether installation has begun. */
  installed: boolean;
  /** About the zone as a whole, or the quorum cluster. */
  findings: Finding[];
  sites: SiteReport[];
  /** The clusters at which nothing evaluates our alerts. That keeps no zone from being Available. */
  unmonitored?: string[];
  /** Nor does this. */
  credentialWarning?: ConditionUpdate;
  /** Nor do these. Undefined if they were not looked at. */
  encryption?: ConditionUpdate[];
}

type ZoneStatus = NonNullable<ProtectionZone['status']>;

function phaseOf(
  zone: ProtectionZone,
  { installed, sites }: ZoneReport,
  findings: Finding[],
): ZoneStatus['phase'] {
  if (findings.length === 0) return 'Available';
  const wasUp = zone.status?.phase === 'Available' || zone.status?.phase === 'Degraded';
  if (installed && (wasUp || sites.some((site) => !site.reachable))) return 'Degraded';
  if (findings.some((finding) => finding.stalled)) return 'Failed';
  return installed ? 'Installing' : 'Pending';
}

function explain(findings: Finding[]): string {
  return [...new Set(findings.map((finding) => finding.message))].join(' ');
}

/** The cluster that a zone was installed on, which its kubeconfig must keep leading to. */
export function pinnedUid(zone: ProtectionZone, { clusterID }: ZoneCluster): string | undefined {
  return zone.status?.clusters?.find((site) => site.clusterID === clusterID)?.uid;
}

function warningsOf({ unmonitored = [] }: ZoneReport): ConditionUpdate[] {
  if (unmonitored.length === 0) return [];
  const message = `User workload monitoring is off at ${unmonitored.join(' and ')}, so OpenShift evaluates none of Site Recovery’s alerts there. Set \`enableUserWorkload: true\` in the ConfigMap openshift-monitoring/cluster-monitoring-config.`;
  return [conditionOf(ALERTS_EVALUATED, false, 'UserWorkloadMonitoringOff', message)];
}

export function zoneStatus(zone: ProtectionZone, report: ZoneReport, now: Date): ZoneStatus {
  // What a person must mend comes first.
  const findings = [...report.sites.flatMap((site) => site.findings), ...report.findings].sort(
    (a, b) => Number(b.stalled ?? false) - Number(a.stalled ?? false),
  );
  const [first] = findings;
  const message = first ? explain(findings) : 'Every component is ready at all three clusters.';
  const state = first && (first.stalled ? 'Stalled' : 'Reconciling');
  const warnings = warningsOf(report).concat(report.credentialWarning ?? []);
  const encryption = report.encryption ?? lastEncryptionConditions(zone);
  return {
    observedGeneration: zone.metadata.generation,
    phase: phaseOf(zone, report, findings),
    message: [message, ...[...warnings, ...encryption.filter(isExposure)].map((it) => it.message)].join(' '),
    clusterNames: zone.spec.clusters.map(({ name }) => name).join(','),
    clusters: report.sites.map(({ cluster, findings: own, uid, ...facts }) => ({
      clusterID: cluster.clusterID,
      name: cluster.name,
      ...facts,
      // A site reports a uid only once it has passed as the pinned cluster, or as its confirmed replacement.
      uid: report.installed ? (uid ?? pinnedUid(zone, cluster)) : undefined,
      replacementUID: own.find(({ replacementUID }) => replacementUID)?.replacementUID,
      message: explain(own) || undefined,
    })),
    conditions: stampConditions(
      zone,
      [...kstatus(state ?? 'Ready', first?.reason ?? 'Available', message), ...warnings, ...encryption],
      now,
    ),
  };
}

/** Certificates age with no event, so even a healthy zone is looked at again. That reads only caches. */
const RESYNC_MS = 5 * 60_000;

/** A passing fault is polled quickly at first, and more slowly the longer the zone has not been ready. */
export function recheckAfterMs(zone: ProtectionZone, report: ZoneReport, now: Date): number {
  const findings = [...report.findings, ...report.sites.flatMap((site) => site.findings)];
  if (!findings.some((finding) => finding.polled)) return RESYNC_MS;
  const since = Date.parse(findCondition(zone, 'Ready')?.lastTransitionTime ?? '') || 0;
  return Math.min(Math.max((now.getTime() - since) / 20, 200), 5000);
}

/** Another program's error as one sentence of bounded length. */
export function sentence(text: string): string {
  return `${text
    .replace(/\s+/g, ' ')
    .slice(0, 400)
    .replace(/[. ]+$/, '')}.`;
}
