import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import {
  Client,
  contextFromKubeconfigFiles,
  type Credentials,
  errorMessage,
  inClusterCredentials,
} from '@site-recovery/kube';

const SERVICE_ACCOUNT_DIR = '/var/run/secrets/kubernetes.io/serviceaccount';

export interface ConnectionFlags {
  kubeconfig?: string;
  context?: string;
}

export interface Connection {
  client: Client;
  credentials: Credentials;
  /** The context's own. */
  namespace?: string;
}

export function clientOf(credentials: Credentials): Client {
  return new Client(credentials, { userAgent: 'tsrctl' });
}

/** Looks where kubectl does: --kubeconfig, the files in KUBECONFIG, ~/.kube/config, and then the pod's account. */
export function connect({ kubeconfig, context }: ConnectionFlags, env = process.env): Connection {
  const listed = env.KUBECONFIG?.split(delimiter).filter(Boolean) ?? [];
  const candidates = kubeconfig
    ? [kubeconfig]
    : listed.length > 0
      ? listed
      : [join(homedir(), '.kube', 'config')];
  const paths = candidates.filter((path) => existsSync(path));
  if (paths.length === 0) {
    if (kubeconfig || context || listed.length > 0 || !env.KUBERNETES_SERVICE_HOST) {
      throw new Error(
        `There is no kubeconfig at ${candidates.join(' or ')}. Log in to the cluster, or pass --kubeconfig.`,
      );
    }
    const credentials = inClusterCredentials(SERVICE_ACCOUNT_DIR, env);
    return { client: clientOf(credentials), credentials };
  }
  try {
    const { credentials, namespace } = contextFromKubeconfigFiles(paths, { context: context || undefined });
    return { client: clientOf(credentials), credentials, namespace };
  } catch (cause) {
    throw new Error(`Cannot use the kubeconfig ${paths.join(delimiter)}: ${errorMessage(cause)}`, { cause });
  }
}
