import {
  Finalizers,
  LOGGING_CONFIG_MAP,
  ProtectionZone,
  REPLICATION_SECRET_KEY,
  replicationSecretName,
  SYSTEM_NAMESPACE,
} from '@site-recovery/api';
import { errorMessage } from '@site-recovery/kube';
import { mirroredLogging } from './config-maps';
import type { Context } from './context';
import { installQuorum, renewCertificate } from './install-quorum';
import { secretText, stamp, type Manifest } from './manifest';
import { checkNodes, checkWorkloads, ESTABLISHING } from './readiness';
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

export function reportSite({ cluster, probe, secretProblem }: Site, findings: Finding[]): SiteReport {
  const facts = secretProblem ? undefined : probe?.facts;
  return { cluster, reachable: facts !== undefined, version: facts?.version, findings };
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
  const ownCopy = secretText(await session.secret(replicationSecretName(namespace)), REPLICATION_SECRET_KEY);
  const siteCopies = await Promise.all(checked.map(({ connection }) => readSiteCopy(connection, namespace)));
  const secret = chooseReplicationSecret({ quorum: ownCopy, sites: siteCopies });
  const own = (object: Manifest): Manifest => stamp(object, context.charts.version, namespace);
  // While the secret is undecided, each cluster keeps the copy that it has.
  const secretFor = (home: string, copy: string | undefined): Manifest[] => {
    const value = secret ?? copy;
    return value ? [own(replicationSecret(namespace, home, value))] : [];
  };
  const levels = context.configMaps
    .get(LOGGING_CONFIG_MAP)
    ?.get({ namespace, name: LOGGING_CONFIG_MAP })?.data;

  const [findings, ...reports] = await Promise.all([
    installQuorum(context, session, zone, secretFor(namespace, ownCopy)).catch((error: unknown) => [
      installFailed('the quorum cluster', error),
    ]),
    ...checked.map((site, index) => {
      const copy = siteCopies[index];
      const extras = [own(mirroredLogging(namespace, levels ?? {})), ...secretFor(SYSTEM_NAMESPACE, copy)];
      return installSite(context, namespace, site, copy === undefined ? undefined : extras);
    }),
  ]);
  return { installed: true, findings, sites: reports, unmonitored: await findUnmonitored(context, checked) };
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

/** Undefined if the site cannot be read. */
async function readSiteCopy(
  connection: SiteConnection | undefined,
  zoneNamespace: string,
): Promise<string | undefined> {
  const objects = await connection?.inventory.objects().catch(() => undefined);
  const name = replicationSecretName(zoneNamespace);
  const secret = objects?.find(({ kind, metadata }) => kind === 'Secret' && metadata.name === name);
  return objects && secretText(secret, REPLICATION_SECRET_KEY);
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
    const workloads = checkWorkloads(await inventory.objects(), where);
    const { findings, ...counts } = checkNodes(await connection.nodes(), where);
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
