// What the processes and the API servers have used, read from their own metrics.
import { Pod, type Client } from '@site-recovery/kube';
import { CLUSTER_NAMES, type ClusterName } from '@site-recovery/sandbox';
import type { Estate } from './estate';
import { readMetrics } from './metrics';

interface Sample {
  name: string;
  labels: Record<string, string>;
  value: number;
}

export interface Reading {
  at: number;
  /** Ours, by `cluster/pod`. */
  processes: Map<string, { component: string; samples: Sample[] }>;
  apiServers: Sample[];
}

const WANTED = /^(process_\w+|rest_client_requests_total|apiserver_(request_total|longrunning_requests))[{ ]/;

function parseMetrics(text: string): Sample[] {
  return text
    .split('\n')
    .filter((line) => WANTED.test(line))
    .map((line) => ({
      name: /^\w+/.exec(line)![0],
      labels: Object.fromEntries(
        [...line.matchAll(/(\w+)="([^"]*)"/g)].map(([, key, value]) => [key, value]),
      ),
      value: Number(line.slice(line.lastIndexOf(' '))),
    }));
}

export function total(samples: Sample[], name: string, keep = (_labels: Sample['labels']) => true) {
  return samples.filter((it) => it.name === name && keep(it.labels)).reduce((sum, it) => sum + it.value, 0);
}

/** Finds our processes once, so that a reading lists nothing. */
export async function findMeters(estate: Estate) {
  const targets: {
    cluster: ClusterName;
    name: string;
    component: string;
    address: { host: string; port: number };
  }[] = [];
  for (const cluster of CLUSTER_NAMES) {
    const labelSelector = 'app.kubernetes.io/part-of=site-recovery';
    for (const { metadata, spec, status } of await estate.clients[cluster].list(Pod, { labelSelector })) {
      for (const { ports, command = [] } of spec?.containers ?? []) {
        const port = ports?.find(({ name }) => name === 'metrics')?.containerPort;
        const component = command[0]!.slice(1);
        if (port)
          targets.push({
            cluster,
            name: `${cluster}/${metadata.name}`,
            component,
            address: { host: status!.podIP!, port },
          });
      }
    }
  }

  return async function read(clusters: readonly ClusterName[] = CLUSTER_NAMES): Promise<Reading> {
    const processes = targets
      .filter(({ cluster }) => clusters.includes(cluster))
      .map(async ({ cluster, name, component, address }) => {
        const samples = parseMetrics(await readMetrics(address, estate.clients[cluster].credentials.token));
        return [name, { component, samples }] as const;
      });
    // First, so that both sides have counted the reviews of this very reading.
    const pages = new Map(await Promise.all(processes));
    const apiServers = clusters.map(async (cluster) =>
      parseMetrics(String(await estate.clients[cluster].request({ path: '/metrics' }))),
    );
    return {
      processes: pages,
      apiServers: (await Promise.all(apiServers)).flat(),
      at: performance.now(),
    };
  };
}

export type Meters = Awaited<ReturnType<typeof findMeters>>;

const isWrite = (verb = '') => ['POST', 'PUT', 'PATCH', 'APPLY', 'DELETE'].includes(verb);
/** These are questions, and store nothing. */
const isReview = (resource = '') => resource.endsWith('reviews');

/** Requests between two readings. Leases are renewed whatever happens, so they are left out. */
export function requestsBetween(before: Reading, after: Reading) {
  const served = (keep: (labels: Sample['labels']) => boolean) =>
    total(after.apiServers, 'apiserver_request_total', keep) -
    total(before.apiServers, 'apiserver_request_total', keep);
  const sent = ({ processes }: Reading) =>
    total(
      [...processes.values()].flatMap(({ samples }) => samples),
      'rest_client_requests_total',
      ({ method }) => isWrite(method),
    );
  const isRoutine = (resource?: string) => !resource || resource === 'leases' || isReview(resource);
  const ourWrites = sent(after) - sent(before) - served((it) => isWrite(it.verb) && isRoutine(it.resource));
  const allWrites = served((it) => isWrite(it.verb) && !isRoutine(it.resource));
  return {
    /** Those of our processes, with the ones that lost a compare-and-set. */
    ourWrites,
    /** With those of KubeVirt, the kubelets and Kubernetes' own controllers. */
    allWrites,
    /** Anyone's gets and lists. */
    reads: served((it) => ['GET', 'LIST'].includes(it.verb!) && !isRoutine(it.resource)),
  };
}

/**
 * How many writes, dry runs and refused ones included, an API server has been sent for each resource. Reviews are
 * left out: the zone controller asks for its own rights twice a minute.
 */
export async function writeCounts(client: Client) {
  const counts: Record<string, number> = {};
  for (const { name, labels, value } of parseMetrics(
    (await client.request({ path: '/metrics' })) as string,
  )) {
    const { verb = '', resource = '' } = labels;
    if (name !== 'apiserver_request_total' || ['GET', 'LIST', 'WATCH'].includes(verb) || isReview(resource))
      continue;
    counts[resource] = (counts[resource] ?? 0) + value;
  }
  return counts;
}
