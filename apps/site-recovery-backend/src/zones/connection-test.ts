import { VirtualMachine, REQUIRED_ZONE_RULES, type Check } from '@site-recovery/api';
import {
  ApiError,
  Client,
  describeRights,
  errorMessage,
  extractContext,
  isForbidden,
  isNotFound,
  isUnauthorized,
  missingRights,
  Namespace,
} from '@site-recovery/kube';
import { TRPCError } from '@trpc/server';
import { z } from 'zod';

const TIMEOUT_MS = 8000;
const MAX_TESTS_AT_ONCE = 8;

const ADMINISTER =
  'Use the account that `tsrctl zone-credential create` makes, or one that may administer the cluster.';

const identity = z.object({ metadata: z.object({ uid: z.uuid() }) });
const about = z.object({ gitVersion: z.string().regex(/^v[\w.+-]{1,64}$/) });

type ConnectionCheck = Omit<Check, 'name'> & {
  name: 'Kubeconfig' | 'Connection' | 'Identity' | 'Rights' | 'Virtualization';
};

export interface ConnectionReport {
  /** Absent if the kubeconfig cannot be used at all. */
  server?: string;
  /** The uid of its `kube-system` namespace, which tells clusters apart. */
  clusterUid?: string;
  checks: ConnectionCheck[];
}

function verdict(
  name: ConnectionCheck['name'],
  passes: boolean,
  good: string,
  bad: string,
  remedy: string,
): ConnectionCheck {
  return passes ? { name, result: 'pass', reason: good } : { name, result: 'fail', reason: bad, remedy };
}

/** It never quotes an answer: the address may be that of any server that the backend can reach. */
function explain(error: unknown, server: string): ConnectionCheck {
  const fail = (reason: string, remedy: string): ConnectionCheck => ({
    name: 'Connection',
    result: 'fail',
    reason,
    remedy,
  });
  if (isUnauthorized(error)) {
    return fail(
      `${server} rejects the credentials.`,
      'They may have expired. Use a token that lasts, such as a ServiceAccount’s.',
    );
  }
  if (isForbidden(error)) return fail(`${server} does not let this account read namespaces.`, ADMINISTER);
  const cause = error instanceof Error ? error.cause : undefined;
  if (error instanceof ApiError || error instanceof z.ZodError || cause instanceof SyntaxError) {
    return fail(
      `${server} answers, but not as a Kubernetes API server does.`,
      'Correct `server`, with its port and path.',
    );
  }
  return fail(
    errorMessage(error),
    'Check `server` and `certificate-authority-data`, and that the quorum cluster can reach that address.',
  );
}

async function checkRights(client: Client): Promise<ConnectionCheck> {
  const missing = await missingRights(client, REQUIRED_ZONE_RULES);
  return verdict(
    'Rights',
    missing.length === 0,
    'The account has every right that a zone needs.',
    `The account may not ${describeRights(missing)}.`,
    ADMINISTER,
  );
}

async function checkKubeVirt(client: Client): Promise<ConnectionCheck> {
  const isServed = await client.request({ path: `/apis/${VirtualMachine.apiVersion}` }).then(
    () => true,
    (error: unknown) => {
      if (isNotFound(error)) return false;
      throw error;
    },
  );
  return verdict(
    'Virtualization',
    isServed,
    'KubeVirt is installed.',
    'KubeVirt is not installed.',
    'Install KubeVirt or OpenShift Virtualization there.',
  );
}

/** Tries a kubeconfig from the quorum cluster, as a zone would use it. It changes and stores nothing. */
export class ConnectionTester {
  private running = 0;

  constructor(private readonly quorum: Client) {}

  async test(file: string, context: string | undefined): Promise<ConnectionReport> {
    const { credentials, problem } = extractContext(file, context);
    if (!credentials) return { checks: [{ name: 'Kubeconfig', result: 'fail', reason: problem }] };
    const { server, tls } = credentials;
    const kubeconfig: ConnectionCheck = tls?.rejectUnauthorized
      ? { name: 'Kubeconfig', result: 'pass', reason: 'It is self-contained.' }
      : {
          name: 'Kubeconfig',
          result: 'warn',
          reason: 'It does not verify the server’s certificate, so an impostor could obtain the credentials.',
          remedy: 'Replace `insecure-skip-tls-verify` with `certificate-authority-data`.',
        };

    const quorumUid = (await this.quorum.get(Namespace, { name: 'kube-system' }))?.metadata.uid;
    if (this.running >= MAX_TESTS_AT_ONCE) {
      const message = `${MAX_TESTS_AT_ONCE} connection tests are under way already. Try again in a few seconds.`;
      throw new TRPCError({ code: 'TOO_MANY_REQUESTS', message });
    }
    const client = new Client(credentials, { timeoutMs: TIMEOUT_MS, userAgent: 'site-recovery-backend' });
    this.running++;
    try {
      const { uid } = identity.parse(
        await client.request({ path: '/api/v1/namespaces/kube-system' }),
      ).metadata;
      const { gitVersion } = about.parse(await client.request({ path: '/version' }));
      const checks: ConnectionCheck[] = [
        kubeconfig,
        { name: 'Connection', result: 'pass', reason: `${server} answers, with Kubernetes ${gitVersion}.` },
        verdict(
          'Identity',
          uid !== quorumUid,
          'It is not the quorum cluster.',
          'It is the quorum cluster, which must be a third cluster.',
          'Use the kubeconfig of a cluster that runs VMs.',
        ),
        ...(await Promise.all([checkRights(client), checkKubeVirt(client)])),
      ];
      return { server, clusterUid: uid, checks };
    } catch (error) {
      return { server, checks: [kubeconfig, explain(error, server)] };
    } finally {
      this.running--;
      await client.close();
    }
  }
}
