import {
  DRBDNode,
  ENCRYPTED,
  findCondition,
  Finalizers,
  GROUP,
  LOGGING_CONFIG_MAP,
  ProtectionZone,
  readTunables,
  REPLICATION_SECRET_KEY,
  replicationSecretName,
  SYSTEM_NAMESPACE,
  ZONE_CONFIG_MAP,
  type ClusterId,
} from '@site-recovery/api';
import { errorMessage, secretText } from '@site-recovery/kube';
import { mirroredLogging } from './config-maps';
import type { Context } from './context';
import { describeCredential } from './credential-status';
import { encryptionConditions } from './encryption/conditions';
import { choosePolicy, type SeenSite } from './encryption/policy';
import { installQuorum, renewCertificate } from './install-quorum';
import { stamp, type Manifest } from './manifest';
import { checkDefinitions, checkNodes, checkWorkloads, ESTABLISHING, isEstablished } from './readiness';
import { chooseReplicationSecret, replicationSecret } from './replication-secret';
import { checkRights, heldUpgrade } from './rights';
import { checkSite } from './site-checks';
import type { SiteConnection } from './site-monitor';
import { sentence, type Finding, type SiteReport, type ZoneReport } from './status';
import type { Site, ZoneSession } from './zone-session';

/** A site, with its connection if the zone may be installed there, or else the reason why not. */
interface CheckedSite {
  site: Site;
  connection?: SiteConnection;
  obstacle?: Finding;
}

export function isInstalled(zone: ProtectionZone): boolean {
  return zone.metadata.finalizers?.includes(Finalizers.uninstall) ?? false;
}

export function reportSite(site: Site, findings: Finding[]): SiteReport {
  const { cluster, probe, secretProblem } = site;
  const facts = secretProblem ? undefined : probe?.facts;
  return {
    cluster,
    reachable: facts !== undefined,
    version: facts?.version,
    credential: describeCredential(site),
    findings,
  };
}

/** Installs or repairs all of a zone that can be reached, and says what is not ready. */
export async function install(
  context: Context,
  session: ZoneSession,
  zone: ProtectionZone,
  sites: Site[],
): Promise<ZoneReport> {
  const checked = sites.map((site): CheckedSite => {
    const obstacle = checkSite(
      site,
      sites.find((other) => other !== site),
      context.quorumUid,
    );
    return obstacle ? { site, obstacle } : { site, connection: site.connection };
  });
  if (!isInstalled(zone)) {
    // A zone with disks at a site is not new: its quorum cluster was rebuilt, perhaps to recover from the other's loss.
    const protectsVms = checked.some(({ site, connection }) => connection && site.holdsDisksOf);
    if (!protectsVms && checked.some(({ obstacle }) => obstacle)) {
      const reports = checked.map(({ site, obstacle }) => reportSite(site, obstacle ? [obstacle] : []));
      return { installed: false, findings: [], sites: reports };
    }
    await context.quorum.client.addFinalizer(ProtectionZone, zone, Finalizers.uninstall);
  }

  const { namespace } = session;
  const held = heldUpgrade(sites, await context.inventory.objects(), {
    namespace,
    version: context.charts.version,
  });
  if (held) {
    const reports = checked.map(({ site, obstacle }) =>
      reportSite(site, obstacle ? [obstacle] : checkRights(site)),
    );
    const findings = await renewCertificate(context, session).catch((error: unknown) => [
      installFailed('the quorum cluster', error),
    ]);
    return { installed: true, findings: [held, ...findings], sites: reports };
  }
  const ownCopy = await session.secret(replicationSecretName(namespace));
  const seen = await Promise.all(checked.map((site) => readSite(site, namespace)));
  const textOf = (copy: Manifest | undefined): string => secretText(copy, REPLICATION_SECRET_KEY);
  const siteCopies = seen.map(({ isRead, copy }) => (isRead ? textOf(copy) : undefined));
  const secret = chooseReplicationSecret({ quorum: textOf(ownCopy), sites: siteCopies });
  const dataIn = (name: string): Record<string, string> | undefined =>
    context.configMaps.get(name)?.get({ namespace, name })?.data;
  const policy = choosePolicy(zone, readTunables(dataIn(ZONE_CONFIG_MAP)).tunables, ownCopy, seen);
  const own = (object: Manifest): Manifest => stamp(object, context.charts.version, namespace);
  // While the secret is undecided, each cluster keeps the copy that it has.
  const secretFor = (copy: string | undefined, site?: ClusterId): Manifest[] => {
    const value = secret ?? copy;
    const home = site ? SYSTEM_NAMESPACE : namespace;
    return value ? [own(replicationSecret(namespace, home, value, { ...policy, site }))] : [];
  };
  const levels = dataIn(LOGGING_CONFIG_MAP);

  const [findings, ...reports] = await Promise.all([
    installQuorum(context, session, zone, secretFor(textOf(ownCopy))).catch((error: unknown) => [
      installFailed('the quorum cluster', error),
    ]),
    ...checked.map((site, index) => {
      const copy = siteCopies[index];
      const extras = [
        own(mirroredLogging(namespace, levels ?? {})),
        ...secretFor(copy, site.site.cluster.clusterID),
      ];
      return installSite(context, namespace, site, copy === undefined ? undefined : extras);
    }),
  ]);
  const unmonitored = await findUnmonitored(context, checked);
  const encryption = encryptionConditions(
    namespace,
    policy.mode,
    seen,
    new Date(),
    findCondition(zone, ENCRYPTED),
  );
  return { installed: true, findings, sites: reports, unmonitored, encryption };
}

async function findUnmonitored(context: Context, checked: CheckedSite[]): Promise<string[]> {
  const clusters = [
    { name: 'the quorum cluster', check: context.userWorkloadMonitoring },
    ...checked.map(({ site, connection }) => ({
      name: site.cluster.name,
      check: connection?.userWorkloadMonitoring,
    })),
  ];
  const areOff = await Promise.all(clusters.map(async ({ check }) => check?.isOff()));
  return clusters.filter((_, at) => areOff[at]).map(({ name }) => name);
}

async function readSite(
  { site, connection }: CheckedSite,
  zoneNamespace: string,
): Promise<SeenSite & { isRead: boolean }> {
  const objects = await connection?.inventory.objects().catch(() => undefined);
  const name = replicationSecretName(zoneNamespace);
  const copy = objects?.find(({ kind, metadata }) => kind === 'Secret' && metadata.name === name);
  const servesNodes = objects?.some(
    (it) => it.metadata.name === `${DRBDNode.plural}.${GROUP}` && isEstablished(it),
  );
  const nodes = servesNodes ? await connection?.nodes().catch(() => undefined) : undefined;
  return { cluster: site.cluster, isRead: objects !== undefined, copy, nodes };
}

/** `extras` are the zone's own objects there, or undefined if they could not be read. */
async function installSite(
  { charts, monitoring }: Context,
  zoneNamespace: string,
  { site, connection, obstacle }: CheckedSite,
  extras: Manifest[] | undefined,
): Promise<SiteReport> {
  if (!connection) return reportSite(site, obstacle ? [obstacle] : []);
  const { inventory } = connection;
  const where = site.cluster.name;
  const report = { ...reportSite(site, []), uid: site.probe?.facts?.uid };
  try {
    // This rejects with the reason, if there still is one.
    await inventory.objects();
    if (!extras) throw new Error('Its objects have not been read yet.');
    const wanted = [...(await charts.workload(await inventory.optionalApis())), ...extras];
    if (!(await inventory.install(wanted, { zoneNamespace, version: charts.version }))) {
      return { ...report, findings: [ESTABLISHING] };
    }
    monitoring.follow(connection.scope, (namespace) => namespace === SYSTEM_NAMESPACE);
    const objects = await inventory.objects();
    const workloads = [...checkDefinitions(objects, where), ...checkWorkloads(objects, where)];
    const { findings, ...counts } = checkNodes(await connection.nodes(), where, zoneNamespace);
    return {
      ...report,
      ...counts,
      findings: [...checkRights(site), ...(workloads.length > 0 ? workloads : findings)],
    };
  } catch (error) {
    return { ...report, findings: [installFailed(where, error), ...checkRights(site)] };
  }
}

function installFailed(where: string, error: unknown): Finding {
  const cause = sentence(errorMessage(error));
  const lacksRights = /cannot \w+ resource|attempting to grant/.test(cause);
  const mend = lacksRights ? ' Give the account that right.' : '';
  return {
    reason: 'InstallFailed',
    message: `Cannot install at ${where}: ${cause}${mend}`,
    stalled: lacksRights,
    polled: true,
  };
}
