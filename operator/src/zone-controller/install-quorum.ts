import {
  DRBDReplicationPolicy,
  kstatus,
  stampConditions,
  WEBHOOK_CALLER_SECRET,
  type ProtectionZone,
} from '@site-recovery/api';
import {
  ConfigMap,
  isAlreadyExists,
  MutatingWebhookConfiguration,
  Secret,
  ValidatingWebhookConfiguration,
} from '@site-recovery/kube';
import { z } from 'zod';
import { defaultConfigMaps } from './config-maps';
import type { Context } from './context';
import { stamp, zoneOf, type Manifest } from './manifest';
import { checkDefinitions, checkWorkloads, ESTABLISHING } from './readiness';
import type { Finding } from './status';
import { webhookCaller } from './webhook-caller';
import {
  anchorsOf,
  CERTIFICATE_SECRET,
  issueCertificateSecret,
  judgeCertificate,
  TrustBundle,
} from './webhook-certificate';
import type { ZoneSession } from './zone-session';

const webhookConfiguration = z.object({
  webhooks: z.array(z.object({ clientConfig: z.object({ caBundle: z.string() }) })),
});

function publishedBundle(objects: Manifest[]): string {
  const [webhook] = objects.flatMap((object) => webhookConfiguration.safeParse(object).data?.webhooks ?? []);
  return webhook?.clientConfig.caBundle ?? '';
}

interface CertificatePlan {
  stored: Manifest | undefined;
  verdict: ReturnType<typeof judgeCertificate>;
  /** To be stored once the API server trusts `caBundle`. */
  next: Manifest | undefined;
  caBundle: string;
}

async function planCertificate(session: ZoneSession, installed: Manifest[]): Promise<CertificatePlan> {
  const { namespace } = session;
  const now = new Date();
  const stored = await session.secret(CERTIFICATE_SECRET);
  const verdict = judgeCertificate(stored, namespace, now);
  const next =
    verdict.action === 'Issue'
      ? (session.nextCertificate ?? (await issueCertificateSecret(namespace, now)))
      : undefined;
  session.nextCertificate = next;
  session.trust ??= new TrustBundle(publishedBundle(installed));
  const caBundle = session.trust.next(
    verdict.action === 'Use' ? verdict.anchors : next && anchorsOf(next),
    now,
  );
  return { stored, verdict, next, caBundle };
}

/** For a zone whose chart may not be applied. Under an expired certificate nobody could call its webhooks. */
export async function renewCertificate(context: Context, session: ZoneSession): Promise<Finding[]> {
  const { client, signal } = context.quorum;
  const ours = (await context.inventory.objects()).filter((object) => zoneOf(object) === session.namespace);
  const { stored, verdict, next, caBundle } = await planCertificate(session, ours);
  for (const type of [MutatingWebhookConfiguration, ValidatingWebhookConfiguration]) {
    for (const object of ours.filter(({ kind }) => kind === type.kind)) {
      const webhooks = webhookConfiguration.safeParse(object).data?.webhooks ?? [];
      if (!caBundle || webhooks.every(({ clientConfig }) => clientConfig.caBundle === caBundle)) continue;
      const operations = webhooks.map((_webhook, index) => ({
        op: 'replace' as const,
        path: `/webhooks/${index}/clientConfig/caBundle`,
        value: caBundle,
      }));
      await client.jsonPatch<unknown>(type, object, operations, { signal });
    }
  }
  if (next) await storeCertificate(context, next, stored);
  session.nextCertificate = undefined;
  return certificateFindings(verdict);
}

function certificateFindings(verdict: CertificatePlan['verdict']): Finding[] {
  return verdict.action === 'Report'
    ? [{ reason: 'CertificateInvalid', message: verdict.problem, stalled: true }]
    : [];
}

/** Installs or repairs a zone's part of the quorum cluster, `extras` included, and says what is not ready. */
export async function installQuorum(
  context: Context,
  session: ZoneSession,
  zone: ProtectionZone,
  extras: Manifest[],
): Promise<Finding[]> {
  const { charts, inventory } = context;
  const { namespace } = session;
  const ours = async (): Promise<Manifest[]> =>
    (await inventory.objects()).filter((object) => zoneOf(object) === namespace);

  const { stored, verdict, next, caBundle } = await planCertificate(session, await ours());
  const inUse = await session.hasRequests();
  const kubeconfigSecrets = zone.spec.clusters.map(({ kubeconfigSecretRef }) => kubeconfigSecretRef.name);
  const caller = webhookCaller(await session.secret(WEBHOOK_CALLER_SECRET.name), namespace);
  const values = {
    zoneName: zone.metadata.name,
    caBundle,
    callerToken: caller.token,
    inUse,
    kubeconfigSecrets,
  };
  const chart = await charts.quorum(namespace, values);
  const installed = await inventory.install(
    [...chart, stamp(caller.secret, charts.version, namespace), ...extras],
    {
      zoneNamespace: namespace,
      version: charts.version,
      beforeWorkloads: async () => {
        await createConfigMaps(context, zone);
        // Only now, so that no pod serves a certificate before the API server trusts it.
        if (next) await storeCertificate(context, next, stored);
        session.nextCertificate = undefined;
      },
    },
  );
  if (!installed) return [ESTABLISHING];

  const objects = await ours();
  await markPolicyReady(context, objects);
  const findings = [
    ...checkDefinitions(await inventory.objects(), 'the quorum cluster'),
    ...checkWorkloads(objects, 'the quorum cluster'),
    ...certificateFindings(verdict),
  ];
  if (findings.length > 0) return findings;
  return session.admission.run(zone, objects.map(({ metadata }) => metadata.resourceVersion).join());
}

async function createConfigMaps({ quorum, configMaps }: Context, zone: ProtectionZone): Promise<void> {
  for (const configMap of defaultConfigMaps(zone)) {
    if (configMaps.get(configMap.metadata.name)?.get(configMap)) continue;
    try {
      await quorum.client.create(ConfigMap, configMap, { signal: quorum.signal });
    } catch (error) {
      if (!isAlreadyExists(error)) throw error;
    }
  }
}

/** Both writes are conditional, so a Secret that a user has just supplied is never overwritten. */
async function storeCertificate(
  { quorum }: Context,
  next: Manifest,
  replaced: Manifest | undefined,
): Promise<void> {
  const { client, signal, log } = quorum;
  if (replaced) {
    const patch = { metadata: { annotations: next.metadata.annotations }, data: next.data };
    await client.patch(Secret, replaced, patch, {
      resourceVersion: replaced.metadata.resourceVersion,
      signal,
    });
  } else {
    await client.create(Secret, next, { signal });
  }
  log.info(
    { key: next.metadata.namespace },
    `Stored a new webhook certificate in Secret ${CERTIFICATE_SECRET}`,
  );
}

async function markPolicyReady({ quorum }: Context, objects: Manifest[]): Promise<void> {
  for (const object of objects.filter(({ kind }) => kind === DRBDReplicationPolicy.kind)) {
    const policy = DRBDReplicationPolicy.parse(object);
    const ready = kstatus('Ready', 'InEffect', 'Every VM of the zone replicates with protocol C.');
    const status = {
      observedGeneration: policy.metadata.generation,
      conditions: stampConditions(policy, ready, new Date()),
    };
    await quorum.client.patchStatus(DRBDReplicationPolicy, policy, status, { signal: quorum.signal });
  }
}
