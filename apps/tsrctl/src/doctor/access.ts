// Whether the zone can reach its sites, and the API server its webhooks.
import { createPrivateKey, X509Certificate } from 'node:crypto';
import { CREDENTIAL_NOTICE_MS, type ProtectionZone } from '@site-recovery/api';
import { type Secret, secretText } from '@site-recovery/kube';
import type { ReachedSite } from '../sites/reach';
import { about, type CommandLine, type Finding } from './finding';

const NOTICE_MS = 30 * 86_400_000;
export const CERTIFICATE_SECRET = 'webhook-server-cert';

export function checkCredential(
  { cluster, inspection, problem = '' }: ReachedSite,
  zone: ProtectionZone,
  tsrctl: CommandLine,
  now: number,
): Finding {
  const { pass, warn, fail, unknown } = about('Credential', cluster.name);
  if (!inspection) return unknown(problem, 'Run this as someone who may read the zone’s Secrets.');
  const { state, secret, server = '', user = '', expires = '' } = inspection;
  const rotate = tsrctl('zone-credential', 'rotate', cluster.clusterID, '--site-context', 'CONTEXT');
  const reported = zone.status?.clusters?.find(({ clusterID }) => clusterID === cluster.clusterID);
  const found = `Secret ${secret}: ${problem}`;
  switch (state) {
    case 'Unreachable':
      return reported?.reachable
        ? unknown(
            `${problem} The zone last reported that it does reach ${server}.`,
            'Run this where that address can be reached, or add --site-context.',
          )
        : about('ApiServer', cluster.name).fail(
            problem,
            `Bring ${server} back, or open the route to it from the quorum cluster. If the site is lost, fail its groups over: ${tsrctl('failover', 'GROUP', '--to', 'SITE', '--unplanned')}`,
          );
    case 'WrongCluster':
      return fail(
        found,
        `If that cluster replaces a lost one, confirm it with a SiteRebuild. Otherwise: ${rotate} --server URL`,
      );
    case 'MissingRights':
      return fail(found, `Grant the rules of this version: ${rotate}`);
    case 'Expired':
    case 'Rejected':
    case 'Untrusted':
    case 'Invalid':
      return fail(found, `Store a new credential: ${rotate}`);
    case 'Working':
      break;
  }
  const lasting = `Store a token that lasts: ${rotate}`;
  if (Date.parse(expires) - now < CREDENTIAL_NOTICE_MS)
    return warn(`Secret ${secret} expires at ${expires}.`, lasting);
  if (!inspection.verifiesServer)
    return warn(
      `Secret ${secret} does not verify ${server}, so an impostor could obtain it.`,
      `Store one that does: ${rotate}`,
    );
  if (expires === 'unknown')
    return warn(
      `Secret ${secret} holds a token of ${user} that does not say when it expires. One from \`oc login\` lasts a day.`,
      lasting,
    );
  return pass(
    `It works, as ${user}, and ${expires === 'never' ? 'does not expire' : `expires at ${expires}`}.`,
  );
}

function readPair(secret: Secret): { certificate: X509Certificate; isPair: boolean } | undefined {
  try {
    const certificate = new X509Certificate(secretText(secret, 'tls.crt'));
    return {
      certificate,
      isPair: certificate.checkPrivateKey(createPrivateKey(secretText(secret, 'tls.key'))),
    };
  } catch {
    return undefined;
  }
}

/** Read here and not from the zone's status, which is stale while the zone controller is down. */
export function checkCertificate(secret: Secret | undefined, namespace: string, now: number): Finding {
  const { pass, warn, fail } = about('WebhookCertificate', namespace);
  if (!secret)
    return fail(
      `There is no Secret ${CERTIFICATE_SECRET}.`,
      'The zone controller makes it once it has reached both sites. Mend what else is reported.',
    );
  const host = `site-recovery-webhook.${namespace}.svc`;
  const mend = `Put a certificate and key for ${host} in it, or have one made: kubectl -n ${namespace} delete secret ${CERTIFICATE_SECRET}`;
  const bad = (what: string): Finding => fail(`Secret ${CERTIFICATE_SECRET} ${what}.`, mend);
  const { certificate, isPair } = readPair(secret) ?? {};
  if (!certificate) return bad('holds no PEM certificate and unencrypted key');
  if (!isPair) return bad('holds the key of another certificate');
  if (!certificate.checkHost(host, { subject: 'never' })) return bad(`does not cover ${host}`);
  const [from, to] = [new Date(certificate.validFrom), new Date(certificate.validTo)];
  if (now < from.getTime()) return bad(`is not valid until ${from.toISOString()}`);
  if (now > to.getTime()) return bad(`expired at ${to.toISOString()}`);
  if (to.getTime() - now < NOTICE_MS)
    return warn(`Secret ${CERTIFICATE_SECRET} expires at ${to.toISOString()}.`, mend);
  return pass(`It is valid until ${to.toISOString()}.`);
}
