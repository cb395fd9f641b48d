// What the console needs on OpenShift.
import { z } from 'zod';
import { kindAt, type Kind } from '../kinds';
import { toBase64, type Manifest } from '../manifest';

export const CONSOLE = 'site-recovery-console';
/** The console's pod reads this if it exists. */
export const SIGN_IN_SECRET = 'site-recovery-console-openshift';

export const Route = kindAt('route.openshift.io/v1', 'Route', 'routes', true);
export const ConsoleLink = kindAt('console.openshift.io/v1', 'ConsoleLink', 'consolelinks');
export const OAuthClient = kindAt('oauth.openshift.io/v1', 'OAuthClient', 'oauthclients');
export const Secret = kindAt('v1', 'Secret', 'secrets', true);
export const ConfigMap = kindAt('v1', 'ConfigMap', 'configmaps', true);

const LABELS = { 'app.kubernetes.io/part-of': 'site-recovery', 'app.kubernetes.io/component': 'console' };
const SESSION_SECONDS = 12 * 3600;

function named({ apiVersion, kind }: Kind, name: string, namespace?: string): Manifest {
  return { apiVersion, kind, metadata: { name, namespace, labels: LABELS } };
}

/** It names no host, so OpenShift chooses one. */
export function route(namespace: string): Manifest {
  return {
    ...named(Route, CONSOLE, namespace),
    spec: {
      to: { kind: 'Service', name: CONSOLE },
      port: { targetPort: 'http' },
      tls: { termination: 'edge', insecureEdgeTerminationPolicy: 'Redirect' },
    },
  };
}

const withIngresses = z.object({
  spec: z.object({ tls: z.object({}) }),
  status: z.object({
    ingress: z.array(
      z.object({
        host: z.string().default(''),
        conditions: z.array(z.object({ type: z.string(), status: z.string() })).default([]),
      }),
    ),
  }),
});

/** Only a host that a router has admitted, with TLS. One that it refused may lead to someone else's pages. */
export function originOf(live: Manifest | undefined): string | undefined {
  const admitted = withIngresses
    .safeParse(live)
    .data?.status.ingress.find(({ conditions }) =>
      conditions.some(({ type, status }) => type === 'Admitted' && status === 'True'),
    );
  return admitted?.host ? `https://${admitted.host}` : undefined;
}

export function consoleLink(origin: string): Manifest {
  return {
    ...named(ConsoleLink, CONSOLE),
    spec: {
      href: origin,
      text: 'Site Recovery',
      location: 'ApplicationMenu',
      applicationMenu: { section: 'Disaster recovery' },
    },
  };
}

/** OpenShift fills it with the authorities that the cluster trusts, and the console's pod mounts it. */
export function trustedCaBundle(namespace: string): Manifest {
  const { metadata, ...type } = named(ConfigMap, `${CONSOLE}-trusted-ca`, namespace);
  const labels = { ...LABELS, 'config.openshift.io/inject-trusted-cabundle': 'true' };
  return { ...type, metadata: { ...metadata, labels } };
}

export function signInSecret(namespace: string, origin: string, clientSecret: string): Manifest {
  return {
    ...named(Secret, SIGN_IN_SECRET, namespace),
    data: { method: toBase64('openshift'), url: toBase64(origin), 'client-secret': toBase64(clientSecret) },
  };
}

export function oauthClient(origin: string, clientSecret: string): Manifest {
  return {
    ...named(OAuthClient, CONSOLE),
    secret: clientSecret,
    grantMethod: 'auto',
    accessTokenMaxAgeSeconds: SESSION_SECONDS,
    redirectURIs: [`${origin}/api/auth/callback`],
  };
}
