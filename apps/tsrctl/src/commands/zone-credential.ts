import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { CLUSTER_IDS, CREDENTIAL_LIFETIME_SECONDS, objectName, ZONE_RULES } from '@site-recovery/api';
import { ClusterRole } from '@site-recovery/kube';
import { Command, InvalidArgumentError, Option } from 'commander';
import { action, age, examples, parseSeconds, printData, table } from '../cli';
import { inspectCredential } from '../credential/inspect';
import { createCredential, type IssueOptions, rotateCredential } from '../credential/issue';
import { removeCredential } from '../credential/remove';
import { findSlot, findTarget, type SiteFlags } from '../credential/target';

type IssueFlags = SiteFlags & Omit<IssueOptions, 'ca'> & { certificateAuthority?: string };

function parseServer(text: string): string {
  const url = URL.parse(text);
  if (url?.protocol === 'https:' && !(url.username || url.password || url.search || url.hash))
    return url.href;
  throw new InvalidArgumentError('Write it like https://api.example.com:6443.');
}

function readAuthority(path: string): string {
  try {
    const pem = readFileSync(path, 'utf8').replace(/^\uFEFF/, '');
    new X509Certificate(pem);
    // Only these, should the file hold a key as well.
    return `${pem.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g)?.join('\n') ?? ''}\n`;
  } catch {
    throw new InvalidArgumentError('Name a readable file of PEM certificates.');
  }
}

function parseLifetime(text: string): number {
  const seconds = parseSeconds(text);
  if (seconds >= 600 && seconds <= 2 ** 32) return seconds;
  throw new InvalidArgumentError('Kubernetes takes from 10m to about 136 years. 90 days are 2160h.');
}

function parseSecretName(text: string): string {
  if (objectName.safeParse(text).success) return text;
  throw new InvalidArgumentError('A Secret’s name has lower-case letters, digits, hyphens and dots.');
}

function atSite(name: string): Command {
  return new Command(name)
    .argument('<site>', 'cluster1 or cluster2, or the site’s name once the zone exists')
    .requiredOption(
      '--site-context <name>',
      'the kubeconfig context of an administrator of that workload cluster',
    )
    .option('--site-kubeconfig <path>', 'the kubeconfig that has that context, if it is another')
    .option(
      '--secret <name>',
      'the Secret (default: the one that the zone names, or SITE-kubeconfig)',
      parseSecretName,
    );
}

function issuing(name: string): Command {
  return atSite(name)
    .option(
      '--server <url>',
      'where the quorum cluster reaches that API server, if not where you do',
      parseServer,
    )
    .option(
      '--certificate-authority <path>',
      'who signed its certificate, if that is not found',
      readAuthority,
    )
    .addOption(
      new Option('--lifetime <duration>', 'how long each token lasts; the zone renews it well before')
        .argParser(parseLifetime)
        .default(CREDENTIAL_LIFETIME_SECONDS, '2160h, or 90 days'),
    )
    .addOption(
      new Option('--no-expiry', 'make a token that lasts until it is revoked').conflicts('lifetime'),
    );
}

function create(): Command {
  return issuing('create')
    .description('make an account at a workload cluster, and store its kubeconfig in the zone’s namespace')
    .action(
      action(async (session, site: string, flags: IssueFlags) => {
        const target = await findTarget(session, site, flags);
        if (target.stored.secret) {
          const rotate = session.commandLine(
            target.namespace,
            'zone-credential',
            'rotate',
            site,
            '--site-context',
            flags.siteContext,
          );
          throw new Error(
            `Secret ${target.ref.name} exists already. To replace its credential, run: ${rotate}`,
          );
        }
        const issued = await createCredential(target, { ...flags, ca: flags.certificateAuthority });
        session.print(issued, `Secret ${issued.secret} reaches ${issued.server} as ${issued.account}.`);
      }),
    );
}

function rotate(): Command {
  return issuing('rotate')
    .description(
      'grant this version’s rules, store a new token, and revoke the old once the zone uses the new',
    )
    .option('--new-cluster', 'the site was lost, and that context leads to the cluster that replaces it')
    .option('--prune-rules', 'also take away rules that this version of tsrctl does not know')
    .addOption(
      new Option('--timeout <duration>', 'how long the zone gets to use the new token')
        .argParser(parseSeconds)
        .default(90, '90s'),
    )
    .action(
      action(async (session, site: string, flags: IssueFlags & { timeout: number }) => {
        const target = await findTarget(session, site, flags);
        if (target.replaces)
          await session.confirm(`Replace the zone’s only credential for the present ${site}?`);
        const issued = await rotateCredential(target, {
          ...flags,
          ca: flags.certificateAuthority,
          timeoutSeconds: flags.timeout,
        });
        session.print(
          issued,
          `Secret ${issued.secret} is rotated. Earlier tokens revoked: ${issued.revokedTokens}.`,
        );
      }),
    );
}

function inspect(): Command {
  return new Command('inspect')
    .description('try a zone’s credentials, and say whose they are, when they expire and what they lack')
    .argument('[site]', 'one site (default: both)')
    .action(
      action(async (session, site: string | undefined) => {
        const inspections = await Promise.all(
          (site ? [site] : CLUSTER_IDS).map(
            async (name) =>
              (await inspectCredential(session.client, await findSlot(session, name))).inspection,
          ),
        );
        const headers = ['Site', 'State', 'Secret', 'Server', 'Age', 'Expires', 'User'];
        const rows = inspections.map((it) => [
          it.site,
          it.state,
          it.secret,
          it.server,
          age(it.issuedAt),
          it.expires,
          it.user,
        ]);
        session.print(inspections, table({ headers, rows }));
        const problems = inspections.flatMap(({ site: id, problem }) =>
          problem ? [`${id}: ${problem}`] : [],
        );
        if (problems.length > 0) throw new Error(`${problems.join('\n')}\n\`tsrctl doctor\` gives the mend.`);
      }),
    );
}

function remove(): Command {
  return atSite('delete')
    .description('delete the account and the Secret, unless a zone uses them')
    .action(
      action(async (session, site: string, flags: SiteFlags) => {
        const deleted = await removeCredential(session, await findTarget(session, site, flags));
        session.print({ deleted }, deleted.map((what) => `${what} deleted`).join('\n'));
      }),
    );
}

function rules(): Command {
  return new Command('rules')
    .description('print what the account may do, as a ClusterRole; needs no cluster')
    .action(
      action((session) => {
        const { apiVersion, kind } = ClusterRole;
        printData(session.flags.output ?? 'yaml', {
          apiVersion,
          kind,
          metadata: { name: 'site-recovery-zone' },
          rules: ZONE_RULES,
        });
        return Promise.resolve();
      }),
    );
}

export function zoneCredentialCommand(): Command {
  const command = new Command('zone-credential').description(
    'manage the accounts that a zone reaches its sites with',
  );
  for (const subcommand of [create(), rotate(), inspect(), remove(), rules()]) command.addCommand(subcommand);
  return command.addHelpText(
    'afterAll',
    examples({
      'Before creating a zone, once for each site':
        'tsrctl -n dr-production zone-credential create cluster1 --site-context east',
      'Replace a token, or grant what an upgrade needs':
        'tsrctl zone-credential rotate cluster1 --site-context east',
      'Check both': 'tsrctl zone-credential inspect',
    }),
  );
}
