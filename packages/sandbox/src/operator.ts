import { join } from 'node:path';
import { SYSTEM_NAMESPACE } from '@site-recovery/api';
import {
  ClusterRoleBinding,
  Namespace,
  Pod,
  requestToken,
  ServiceAccount,
  type Client,
} from '@site-recovery/kube';
import type { Cluster } from './cluster';
import { holds } from './cluster/objects';
import type { Workplace } from './control-plane/etcd';
import { logTail } from './system/log-tail';
import { REPOSITORY } from './system/paths';
import { run } from './system/run';
import { Hopeless, waitFor } from './system/wait';

export const CONSOLE_SERVICE = { namespace: SYSTEM_NAMESPACE, name: 'site-recovery-console' };

const NOTICE =
  'Sandbox: the API servers and Site Recovery’s own processes are real. Nodes, VMs, disks and DRBD are simulated.';
export const USERS_NAMESPACE = 'sandbox-users';
const MAX_RESTARTS = 3;
const TOKEN_SECONDS = 365 * 86_400;

export type Tokens = Record<'admin' | 'operator' | 'viewer', string>;

/** Installs the operator's chart as a user would. */
export async function installOperator(quorum: Cluster, place: Workplace, signal: AbortSignal): Promise<void> {
  const args = [
    'install',
    'site-recovery',
    join(REPOSITORY, 'charts/site-recovery-operator'),
    `--kubeconfig=${quorum.api.kubeconfigPath}`,
    `--namespace=${SYSTEM_NAMESPACE}`,
    '--create-namespace',
    `--set-literal=console.notice=${NOTICE}`,
    // Pods share this machine's network, so none may listen on every address.
    '--set-literal=console.bindAddress=$(POD_IP)',
  ];
  await run(place.toolchain.helm, args, { signal, env: { HOME: place.dir } });
}

/** Waits for the zone controller and the console. One that keeps crashing ends the wait with its last words. */
export async function waitForOperator(quorum: Cluster, signal: AbortSignal): Promise<void> {
  async function read(): Promise<{ pod: string; ready: boolean; states: unknown[] }[]> {
    const pods = await quorum.client.list(Pod, { namespace: SYSTEM_NAMESPACE });
    return pods.map((pod) => {
      const containers = quorum.containersNamed(pod.metadata.name);
      const crashing = containers.find(({ status }) => status.restartCount >= MAX_RESTARTS);
      if (crashing) {
        const lastWords = crashing.status.lastState?.terminated?.message ?? logTail(crashing.logFile, 5);
        throw new Hopeless(`${crashing.spec.name} keeps crashing:\n${lastWords}`);
      }
      return {
        pod: pod.metadata.name,
        ready: holds(pod, 'Ready'),
        states: containers.map(({ status }) => status.state),
      };
    });
  }
  const bothReady = (pods: { ready: boolean }[]): boolean => pods.filter(({ ready }) => ready).length >= 2;
  await waitFor('the zone controller and the console to be ready', read, bothReady, {
    signal,
    timeoutMs: 180_000,
    intervalMs: 250,
  });
}

/** One account for each of the chart's three roles. */
export async function createUsers(quorum: Client): Promise<Tokens> {
  await quorum.create(Namespace, { metadata: { name: USERS_NAMESPACE } });
  async function createUser(name: keyof Tokens): Promise<string> {
    const account = { namespace: USERS_NAMESPACE, name };
    await quorum.create(ServiceAccount, { metadata: account });
    await quorum.create(ClusterRoleBinding, {
      metadata: { name: `sandbox-${name}` },
      roleRef: { kind: 'ClusterRole', name: `site-recovery-${name}` },
      subjects: [{ kind: 'ServiceAccount', ...account }],
    });
    return requestToken(quorum, account, { expirationSeconds: TOKEN_SECONDS });
  }
  return {
    admin: await createUser('admin'),
    operator: await createUser('operator'),
    viewer: await createUser('viewer'),
  };
}
