import { readFile } from 'node:fs/promises';
import { managerCommand, parsePort, type ManagerFlags } from '@site-recovery/kube';
import { InvalidArgumentError, Option } from 'commander';
import type { ProviderOptions } from './auth/provider';
import { fetchTrusting } from './auth/provider-fetch';
import { CALLBACK_PATH } from './auth/redirect-flow';

interface Flags extends ManagerFlags {
  port: number;
  cookieKeyFile: string;
  notice?: string;
  publicUrl?: string;
  signIn: 'token' | ProviderOptions['method'];
  signInName?: string;
  issuer?: URL;
  clientId?: string;
  clientSecretFile?: string;
  scopes?: string;
  providerCaFile?: string;
}

const DEFAULTS = {
  oidc: { name: 'single sign-on', scopes: 'openid email profile' },
  // Changes are made with the user's token, which a narrower scope would not allow in a zone's namespace.
  openshift: { name: 'OpenShift', scopes: 'user:full' },
};

function parseOrigin(text: string): string {
  if (/^https?:\/\//.test(text) && URL.canParse(text)) return new URL(text).origin;
  throw new InvalidArgumentError('Give a URL such as https://recovery.example.com.');
}

function parseIssuer(text: string): URL {
  if (text.startsWith('https://') && URL.canParse(text)) return new URL(text);
  throw new InvalidArgumentError('Give an https URL: the one that the quorum cluster’s API server trusts.');
}

export function parseFlags(): Flags {
  return managerCommand('site-recovery-backend')
    .description(
      'The console’s API: sign-in, live objects from all three clusters, and changes made as the user.',
    )
    .option('--port <port>', 'the port of the API', parsePort, 8090)
    .requiredOption('--cookie-key-file <path>', 'a file with the secret that seals session cookies')
    .addOption(
      new Option('--notice <text>', 'a banner for every page, the sign-in page included').env(
        'CONSOLE_NOTICE',
      ),
    )
    .addOption(
      new Option(
        '--public-url <url>',
        'the console’s address, for a provider or behind a proxy that rewrites the Host header',
      )
        .env('CONSOLE_URL')
        .argParser(parseOrigin),
    )
    .addOption(
      new Option('--sign-in <method>', 'what is offered besides a pasted token')
        .env('CONSOLE_SIGN_IN')
        .choices(['token', 'oidc', 'openshift'])
        .default('token'),
    )
    .option('--sign-in-name <text>', 'the provider’s name on the sign-in button')
    .option('--issuer <url>', 'the OIDC issuer', parseIssuer)
    .option('--client-id <id>', 'the console’s client at the provider')
    .option('--client-secret-file <path>', 'a file with that client’s secret, unless it is a public client')
    .option(
      '--provider-ca-file <path>',
      'a file, if it exists, with more certificates to trust for the provider',
    )
    .option('--scopes <scopes>', 'the scopes to ask for, with spaces between them')
    .parse()
    .opts<Flags>();
}

/** Undefined if a pasted token is the only way in. */
export async function providerOptions(flags: Flags): Promise<ProviderOptions | undefined> {
  const { signIn: method, publicUrl, clientId, clientSecretFile } = flags;
  if (method === 'token') return undefined;
  const needs = (flag: string): Error => new Error(`--sign-in=${method} needs ${flag}.`);
  if (!publicUrl) throw needs('--public-url, to which the provider sends people back');
  if (!clientId) throw needs('--client-id');
  if (method === 'oidc' && !flags.issuer) throw needs('--issuer');
  return {
    method,
    name: flags.signInName ?? DEFAULTS[method].name,
    issuer: method === 'oidc' ? flags.issuer : undefined,
    clientId,
    clientSecret: clientSecretFile && (await readFile(clientSecretFile, 'utf8')).trim(),
    scopes: flags.scopes ?? DEFAULTS[method].scopes,
    redirectUri: publicUrl + CALLBACK_PATH,
    fetch: fetchTrusting(
      [flags.providerCaFile, process.env.NODE_EXTRA_CA_CERTS].filter((path) => path !== undefined),
    ),
  };
}
