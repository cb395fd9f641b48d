// Reads the clusters, and hands what it finds to the checks.
import {
  ALERTS_EVALUATED,
  CREDENTIALS_CURRENT,
  DRBDNode,
  DRBDResource,
  findCondition,
  Labels,
  ProtectionGroup,
  SYSTEM_NAMESPACE,
  VirtualMachine,
  type ProtectionZone,
} from '@site-recovery/api';
import {
  ApiError,
  type Client,
  DaemonSet,
  Deployment,
  errorMessage,
  isNotFound,
  isUnauthorized,
  Secret,
} from '@site-recovery/kube';
import { z } from 'zod';
import type { Session } from '../cli';
import { listIfServed } from '../kinds';
import { readZoneObjects } from '../protection/overview';
import { type OwnContext, reachContexts, type ReachedSite, reachSites } from '../sites/reach';
import { CERTIFICATE_SECRET, checkCertificate, checkCredential } from './access';
import { checkEncryption } from './encryption';
import { about, attempt, type CommandLine, type Finding } from './finding';
import { checkNodes, checkVersion, checkWorkloads, type Workloads } from './platform';
import { checkSectors, type SiteStorage } from './sectors';
import { checkWork } from './work';

const OURS = 'app.kubernetes.io/part-of=site-recovery';
const BY_ZONE_CONTROLLER = 'The zone controller installs it. Mend what the zone’s status names.';

async function examineVersion(cluster: string, client: Client): Promise<Finding> {
  const { gitVersion } = z
    .object({ gitVersion: z.string() })
    .parse(await client.request({ path: '/version', timeoutMs: 8000 }));
  return checkVersion(cluster, gitVersion);
}

function examineWorkloads(
  client: Client,
  where: Omit<Workloads, 'deployments' | 'daemonSets'>,
): Promise<Finding[]> {
  return attempt('Components', `${where.cluster}/${where.namespace}`, async () => {
    const selection = { namespace: where.namespace, labelSelector: OURS };
    const [deployments, daemonSets] = await Promise.all([
      client.list(Deployment, selection),
      client.list(DaemonSet, selection),
    ]);
    return checkWorkloads({ ...where, deployments, daemonSets });
  });
}

function examinePrerequisites(site: string, client: Client): Promise<Finding[]> {
  return attempt('ApiServer', site, async () => {
    const { pass, fail } = about('Virtualization', site);
    const kubeVirt = client.request({ path: `/apis/${VirtualMachine.apiVersion}` }).then(
      () => pass('KubeVirt is installed.'),
      (error: unknown) => {
        if (!isNotFound(error)) throw error;
        return fail('KubeVirt is not installed.', 'Install KubeVirt or OpenShift Virtualization there.');
      },
    );
    return Promise.all([examineVersion(site, client), kubeVirt]);
  });
}

async function examineSite({ cluster: { name, storage }, client }: ReachedSite): Promise<Finding[]> {
  if (!client) {
    return [
      about('Nodes', name).unknown(
        'Its components and nodes were not checked.',
        'Mend what else is reported of it, or add --site-context.',
      ),
    ];
  }
  const expected = ['site-recovery-workload-control-plane', 'drbd-node-agent'];
  const findings = await Promise.all([
    examinePrerequisites(name, client),
    examineWorkloads(client, {
      cluster: name,
      namespace: SYSTEM_NAMESPACE,
      expected,
      howToInstall: BY_ZONE_CONTROLLER,
    }),
    attempt('Nodes', name, async () => checkNodes(name, await listIfServed(client, DRBDNode), storage)),
  ]);
  return findings.flat();
}

function examineSectors(namespace: string, sites: ReachedSite[]): Promise<Finding[]> {
  const read = async ({
    cluster: { name, storage },
    client,
  }: ReachedSite): Promise<SiteStorage | undefined> =>
    client && {
      name,
      storage,
      nodes: await listIfServed(client, DRBDNode),
      resources: await listIfServed(client, DRBDResource, { labelSelector: `${Labels.zone}=${namespace}` }),
    };
  return attempt('SectorSize', namespace, async () => {
    const [one, other] = await Promise.all(sites.map(read));
    return one && other ? checkSectors(namespace, one, other) : [];
  });
}

/** A dry run, since only the API server can tell whether it reaches and trusts the webhook. */
async function examineWebhook(client: Client, namespace: string): Promise<Finding[]> {
  const { pass, fail } = about('Webhook', namespace);
  try {
    const group = { metadata: { namespace, generateName: 'doctor-' }, spec: { virtualMachines: [] } };
    await client.create(ProtectionGroup, group, { dryRun: true });
    return [pass('The API server admits a new group.')];
  } catch (error) {
    if (!(error instanceof ApiError && error.message.includes('failed calling webhook'))) throw error;
    const mend = /x509|certificate/.test(error.message)
      ? `Mend the Secret ${CERTIFICATE_SECRET}, and check that the zone controller runs: it tells the API server whom to trust.`
      : 'Get a quorum manager pod ready, and let the API server reach its port 9443.';
    return [fail(`No failover can be requested. ${error.message}`, mend)];
  }
}

function checkZone({ metadata, status }: ProtectionZone): Finding {
  const { pass, warn, fail } = about('Zone', metadata.namespace ?? '');
  if (!status?.phase)
    return fail('The zone controller has not looked at it.', 'Get the operator’s pod running.');
  if (status.phase === 'Available') return pass('It is Available.');
  return (status.phase === 'Installing' ? warn : fail)(
    `It is ${status.phase}.`,
    status.message ?? 'Read the zone controller’s log.',
  );
}

function checkAlerts(zone: ProtectionZone): Finding[] {
  const condition = findCondition(zone, ALERTS_EVALUATED);
  const fix = 'Turn it on, unless a Prometheus of your own scrapes that cluster (docs/monitor.md).';
  return condition ? [about('Alerts', zone.metadata.namespace ?? '').warn(condition.message, fix)] : [];
}

function checkRenewal(zone: ProtectionZone): Finding[] {
  const condition = findCondition(zone, CREDENTIALS_CURRENT);
  const fix = 'Rotate it, with --site-context for an administrator of that site (docs/zone-credentials.md).';
  return condition ? [about('Credential', zone.metadata.namespace ?? '').warn(condition.message, fix)] : [];
}

async function examineZone(
  session: Session,
  zone: ProtectionZone,
  contexts: OwnContext[],
): Promise<Finding[]> {
  const { client } = session;
  const { namespace = '' } = zone.metadata;
  const tsrctl: CommandLine = (...words) => session.commandLine(namespace, ...words);
  const now = Date.now();
  const expected = ['site-recovery-quorum-control-plane'];
  const findings = await Promise.all([
    examineWorkloads(client, { cluster: 'quorum', namespace, expected, howToInstall: BY_ZONE_CONTROLLER }),
    attempt('WebhookCertificate', namespace, async () => [
      checkCertificate(await client.get(Secret, { namespace, name: CERTIFICATE_SECRET }), namespace, now),
    ]),
    attempt('Webhook', namespace, () => examineWebhook(client, namespace)),
    reachSites(client, zone, contexts).then(async (sites) => {
      const each = sites.map(async (site) => [
        checkCredential(site, zone, tsrctl, now),
        ...(await examineSite(site)),
      ]);
      return (await Promise.all([...each, examineSectors(namespace, sites)])).flat();
    }),
    attempt('Progress', namespace, async () => checkWork(await readZoneObjects(client, zone), tsrctl, now)),
  ]);
  return [
    checkZone(zone),
    ...checkAlerts(zone),
    ...checkRenewal(zone),
    ...checkEncryption(zone),
    ...findings.flat(),
  ];
}

async function examineQuorum(session: Session): Promise<{ findings: Finding[]; zones: ProtectionZone[] }> {
  const { client } = session;
  const findings: Finding[] = [];
  try {
    findings.push(await examineVersion('quorum', client));
  } catch (error) {
    const mend = isUnauthorized(error)
      ? 'Your own credentials were refused. Log in again.'
      : 'Check --context, and bring the cluster back. Meanwhile no failover is possible, and VMs freeze if the link drops (docs/runbook.md).';
    return { findings: [about('ApiServer', 'quorum').fail(errorMessage(error), mend)], zones: [] };
  }
  const howToInstall =
    'Choose the quorum cluster with --context, or install the operator there (docs/install.md).';
  findings.push(
    ...(await examineWorkloads(client, {
      cluster: 'quorum',
      namespace: SYSTEM_NAMESPACE,
      expected: ['protection-zone-controller'],
      howToInstall,
    })),
  );
  const { warn, fail } = about('Zone', session.flags.namespace ?? 'quorum');
  try {
    const zones = await session.zones();
    if (zones.length === 0)
      findings.push(
        (session.flags.namespace ? fail : warn)(
          'There is no zone.',
          'Create one (docs/zones.md), or check -n.',
        ),
      );
    return { findings, zones };
  } catch (error) {
    return { findings: [...findings, fail(errorMessage(error), howToInstall)], zones: [] };
  }
}

export async function examine(session: Session, siteContexts: string[] | undefined): Promise<Finding[]> {
  const [contexts, { findings, zones }] = await Promise.all([
    reachContexts(session, siteContexts),
    examineQuorum(session),
  ]);
  const known = new Set(zones.flatMap(({ status }) => status?.clusters ?? []).map(({ uid }) => uid));
  const rest = await Promise.all([
    ...zones.map((zone) => examineZone(session, zone, contexts)),
    ...contexts.map(async ({ name, client, uid, problem = '' }) => {
      if (uid === undefined)
        return [about('ApiServer', name).fail(problem, 'Bring that cluster back, or log in to it again.')];
      return known.has(uid) ? [] : examinePrerequisites(name, client);
    }),
  ]);
  return [...findings, ...rest.flat()];
}
